//! Growth laws, restart advice and trials to settle, on data whose truth is known.

use nqueens_stats::{
    Attempts, Effort, Estimate, Growth, Histogram, Moments, RestartAdvice, TrialBudget,
};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

fn waits() -> impl FnMut(f64) -> u64 {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    move |mean| (-mean * (1.0 - rng.random::<f64>()).ln()).ceil() as u64
}

fn exact(work: impl Fn(f64) -> f64) -> Growth {
    Growth::fit(&[8.0, 16.0, 32.0, 64.0, 128.0].map(|n| (n, Estimate::exact(work(n).ln()))))
        .unwrap()
}

/// With `start` more work than steps in each attempt.
fn advice(steps: &[u64], start: u64) -> Option<RestartAdvice> {
    let work: Moments = steps.iter().map(|steps| start + steps).collect();
    let steps: Histogram = steps.iter().copied().collect();
    let none = (Histogram::default(), Moments::default());
    RestartAdvice::new(Attempts::new(&steps, &work), Attempts::new(&none.0, &none.1))
}

#[test]
fn each_law_is_told_from_the_other() {
    let fits = |it: Growth| [it.power_law.fits, it.exponential.fits];
    assert_eq!(fits(exact(|n| 3.0 * n * n + n)), [true, false]);
    assert_eq!(fits(exact(|n| 5.0 * 1.1_f64.powf(n))), [false, true]);
    assert_eq!(fits(exact(|n| (n - 40.0).abs())), [false, false]);
    let base = exact(|n| 5.0 * 1.1_f64.powf(n)).exponential.slope.value().exp();
    assert!((base - 1.1).abs() < 1e-9);
    assert_eq!(Growth::fit(&[1.0, 2.0, 3.0].map(|n| (n, Estimate::exact(n)))), None);
}

#[test]
fn exact_values_get_scipys_regression() {
    let work = [900.0, 5200.0, 19_000.0, 99_000.0, 370_000.0];
    let slope = exact(|n| work[n.log2() as usize - 3]).power_law.slope;
    assert!((slope.value() - 2.161761).abs() < 1e-6);
    assert!((slope.interval().high - slope.value() - 0.192596).abs() < 1e-6);
}

#[test]
fn the_exponents_interval_covers_it() {
    let mut wait = waits();
    let lines = (0..400).map(|_| {
        let values = [8.0, 16.0, 32.0, 64.0, 128.0].map(|n: f64| {
            let work = (0..30).map(|_| wait(n.powi(3))).collect();
            (n, Effort::new(work, Moments::default()).logarithm().unwrap())
        });
        Growth::fit(&values).unwrap().power_law
    });
    let lines: Vec<_> = lines.collect();
    assert!(lines.iter().filter(|line| line.slope.interval().contains(3.0)).count() >= 380);
    assert!(lines.iter().filter(|line| line.fits).count() >= 380);
}

#[test]
fn a_long_tail_is_cut_off_unless_starting_is_dear() {
    let steps = [[10; 500], [1000; 500]].concat();
    let Some(RestartAdvice::Cutoff { steps: 10, interval, .. }) = advice(&steps, 0) else {
        panic!()
    };
    assert!(interval.contains(1.0 - 20.0 / 505.0) && interval.high - interval.low < 0.02);
    assert_eq!(advice(&steps, 1000), Some(RestartAdvice::NoGain));
    assert_eq!(advice(&steps[..19], 0), None);

    // Large values share bins, and the cutoff must let all of one finish.
    let steps = [[100_001; 500], [9_000_000; 500]].concat();
    assert!(matches!(advice(&steps, 0), Some(RestartAdvice::Cutoff { steps: 100_351, .. })));
}

#[test]
fn a_cutoff_saves_only_what_the_budget_lets_the_next_attempt_use() {
    // Half of the attempts succeed after 60 steps, and the rest fail after 100.
    let tally = |steps: u64| {
        let mut histogram = Histogram::default();
        let mut work = Moments::default();
        histogram.record_many(steps, 1_000_000);
        work.record_many(steps, 1_000_000);
        (histogram, work)
    };
    let solved = tally(60);
    let failed = tally(100);
    let saving_within = |steps| {
        let solved = Attempts::new(&solved.0, &solved.1);
        let failed = Attempts::new(&failed.0, &failed.1);
        match RestartAdvice::within(TrialBudget { steps, work: None }, solved, failed).unwrap() {
            RestartAdvice::Cutoff { saving, .. } => Some(saving),
            RestartAdvice::NoGain => None,
        }
    };
    // A success costs 160 steps without a cutoff, and 120 with a cutoff of 60.
    assert!((saving_within(None).unwrap() - 0.25).abs() < 0.005);
    assert_eq!(saving_within(Some(100)), None);
    // Two whole attempts fit, and a quarter of the trials then waste 30 steps.
    let work_per_success = (60.0 + 0.5 * 60.0 + 0.25 * 30.0) / 0.75;
    assert!((saving_within(Some(150)).unwrap() - (1.0 - work_per_success / 160.0)).abs() < 0.005);
}

#[test]
fn a_search_without_memory_gains_nothing() {
    let mut wait = waits();
    let gains = (0..400).filter(|_| {
        let steps: Vec<_> = (0..500).map(|_| wait(200.0)).collect();
        advice(&steps, 0) != Some(RestartAdvice::NoGain)
    });
    assert!(gains.count() <= 20);
    let few: Vec<_> = (0..30).map(|_| wait(200.0)).collect();
    assert_eq!(advice(&few, 0), None);
}

#[test]
fn the_trials_to_settle_a_gap_do_so_four_times_in_five() {
    // Ten values with a mean of 100 or 130, and a standard deviation of 100 or so.
    let pilot = |mean: u64| Estimate::mean(&[mean - 95, mean + 95].repeat(5).into_iter().collect());
    let factor = pilot(100).unwrap().factor_to_settle(pilot(130).unwrap(), 0.01).unwrap();
    let mut wait = waits();
    let mut sample = |shift: u64| {
        Estimate::mean(&(0..(10.0 * factor) as u64).map(|_| shift + wait(100.0)).collect()).unwrap()
    };
    let settled = (0..500).filter(|_| sample(0).welch(sample(30)) < 0.01).count();
    assert!((375..=440).contains(&settled), "{settled}");
    assert_eq!(sample(0).factor_to_settle(Estimate::exact(f64::INFINITY), 0.05), None);
}
