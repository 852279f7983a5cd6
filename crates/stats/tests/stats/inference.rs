//! Tests and intervals: against SciPy 1.17, and against known truths by simulation.

use nqueens_stats::{Effort, Estimate, Interval, Moments, holm};

const A: [u64; 7] = [12, 15, 9, 22, 17, 14, 30];
const B: [u64; 9] = [25, 31, 19, 44, 28, 36, 27, 40, 33];

fn moments(values: &[u64]) -> Moments {
    values.iter().copied().collect()
}

fn squares(count: u64, modulus: u64) -> Moments {
    (0..count).map(|index| index * index % modulus).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 1e-7, "{found} is not {expected}");
}

/// From `ttest_ind(equal_var=False)` and `ttest_1samp`.
#[test]
fn welch_agrees_with_scipy() {
    let mean = |values| Estimate::mean(&values).unwrap();
    assert_close(mean(moments(&A)).welch(mean(moments(&B))), 0.001_697_002_195_038_122_6);
    assert_close(mean(moments(&A)).welch(Estimate::exact(10.0)), 0.038_705_884_732_447_6);
    let large = mean(squares(20_000, 1009)).welch(mean(squares(30_000, 1031)));
    assert_close(large, 2.767_480_474_197_431e-19);
}

/// The ends are built from `binomtest().proportion_ci("wilson")` and `t.ppf`. The p-value is
/// `t.sf` of `ttest_ind`'s statistic on each trial's `log(R) + work / mean(work) - solved /
/// mean(solved)`, with a quarter of the degrees of freedom.
#[test]
fn effort_agrees_with_scipy() {
    let quick = Effort::new(moments(&A), moments(&B));
    let slow = Effort::new(moments(&B[..3]), squares(40, 1009));
    for (effort, [value, low, high]) in [
        (quick, [57.428_571_428_571_43, 31.905_430_215_905_813, 123.731_323_752_923_93]),
        (slow, [4181.0, 1_338.817_403_750_088_5, 13_160.299_331_752_516]),
    ] {
        assert_close(effort.per_success().unwrap(), value);
        assert_close(effort.interval().unwrap().low, low);
        assert_close(effort.interval().unwrap().high, high);
    }
    let p = quick.logarithm().unwrap().welch(slow.logarithm().unwrap());
    assert_close(p, 3.3777081340e-05);
}

#[test]
fn holm_steps_down_and_allows_for_comparisons_not_made() {
    let p_values = [0.01, 0.04, 0.03, 0.005];
    for (family, expected) in [(0, [0.03, 0.06, 0.06, 0.02]), (40, [0.39, 1.0, 1.0, 0.2])] {
        holm(&p_values, family).into_iter().zip(expected).for_each(|(p, it)| assert_close(p, it));
    }
}

#[test]
fn little_data_proves_little() {
    let none = Moments::default();
    let lone = Effort::new(moments(&[5]), none);
    assert_eq!((lone.per_success(), lone.interval(), lone.logarithm()), (Some(5.0), None, None));

    let log = |solved: &[u64]| Effort::new(moments(solved), none).logarithm().unwrap();
    assert!(log(&[113, 113]).welch(log(&[169, 169])) > 0.5);
    assert_eq!(log(&[0, 0]).welch(log(&[0, 0, 0])), 1.0);
    assert_eq!(Estimate::exact(1.0).welch(Estimate::exact(2.0)), 0.0);

    // No success in 100 trials leaves rates up to 3.7% open.
    let hopeless = Effort::new(none, moments(&[10; 100]));
    let interval = hopeless.interval().unwrap();
    assert_eq!((hopeless.per_success(), interval.high), (None, f64::INFINITY));
    assert_eq!(interval.low.round(), 270.0);
    assert!(hopeless.logarithm().unwrap().welch(log(&[10; 100])) < 0.001);
}

#[test]
fn a_lone_trial_does_not_drag_the_low_end_below_every_trial() {
    let lone = moments(&[1121]);
    let others = moments(&[393, 505, 841, 1345]);
    for effort in [Effort::new(others, lone), Effort::new(lone, others)] {
        let low = effort.interval().unwrap().low;
        assert!((300.0..effort.per_success().unwrap()).contains(&low), "{low}");
    }
}

/// Trials that succeed at some rate, and whose work is exponential: as skewed as restarts make it.
struct Trials {
    state: u64,
}

impl Trials {
    const SUCCESS: f64 = 1000.0;
    const FAILURE: f64 = 3000.0;

    /// From Knuth's 64-bit congruential generator.
    fn uniform(&mut self) -> f64 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn draw(&mut self, count: u64, rate: f64) -> (u64, Effort) {
        let mut solved = Moments::default();
        let mut failed = Moments::default();
        for _ in 0..count {
            let length = -(1.0 - self.uniform()).ln();
            if self.uniform() < rate {
                solved.record((Self::SUCCESS * length).round() as u64);
            } else {
                failed.record((Self::FAILURE * length).round() as u64);
            }
        }
        (solved.count(), Effort::new(solved, failed))
    }
}

const REPEATS: u32 = 2000;
/// Trials and their rate of success: from one success expected to nothing else.
const CASES: [(u64, f64); 8] = [
    (500, 0.002),
    (300, 0.01),
    (10, 0.3),
    (30, 0.14),
    (500, 0.14),
    (200, 0.94),
    (10, 1.0),
    (200, 1.0),
];

#[test]
fn intervals_cover_the_truth() {
    let mut trials = Trials { state: 1 };
    for (count, rate) in CASES {
        let truth = Trials::SUCCESS + Trials::FAILURE * (1.0 - rate) / rate;
        let mut rates = 0;
        let mut works = 0;
        for _ in 0..REPEATS {
            let (successes, effort) = trials.draw(count, rate);
            rates += u32::from(Interval::wilson(successes, count).unwrap().contains(rate));
            works += u32::from(effort.interval().unwrap().contains(truth));
        }
        let [rates, works] = [rates, works].map(|hits| f64::from(hits) / f64::from(REPEATS));
        println!("{count} trials at {rate}: Wilson covers {rates}, effort {works}");
        assert!(rates > 0.9, "{count} trials at {rate}: {rates}");
        assert!((0.9..0.98).contains(&works), "{count} trials at {rate}: {works}");
    }
}

#[test]
fn the_low_end_is_seldom_too_high_with_a_handful_of_trials() {
    let mut trials = Trials { state: 3 };
    for (count, rate) in [(2, 0.5), (2, 1.0), (3, 0.7), (5, 0.2), (5, 0.8)] {
        let truth = Trials::SUCCESS + Trials::FAILURE * (1.0 - rate) / rate;
        let misses = |_: &u32| trials.draw(count, rate).1.interval().unwrap().low > truth;
        let share = (0..REPEATS).filter(misses).count() as f64 / f64::from(REPEATS);
        assert!(share < 0.05, "{count} trials at {rate}: {share}");
        println!("{count} trials at {rate}: too high in {share}");
    }
}

#[test]
fn equal_efforts_are_seldom_told_apart_and_unequal_ones_usually() {
    let mut trials = Trials { state: 2 };
    let mut alarms = |count, rates: [f64; 2]| {
        let differ = |_: &u32| {
            let [a, b] = rates.map(|rate| trials.draw(count, rate).1.logarithm().unwrap());
            a.welch(b) < 0.05
        };
        (0..REPEATS).filter(differ).count() as f64 / f64::from(REPEATS)
    };
    for (count, rate) in CASES {
        let share = alarms(count, [rate, rate]);
        println!("{count} trials at {rate}: false alarms {share}");
        assert!(share < 0.07, "{count} trials at {rate}: {share}");
    }
    assert!(alarms(500, [0.1, 0.2]) > 0.9);
}

/// A correction for many comparisons rests on the far tail, where skew does the most harm.
#[test]
fn small_p_values_are_rare_against_an_exact_value() {
    let mut trials = Trials { state: 3 };
    let truth = Estimate::exact(Trials::SUCCESS.ln());
    for count in [5, 20, 100] {
        let is_alarm =
            |_: &u32| trials.draw(count, 1.0).1.logarithm().unwrap().welch(truth) < 0.001;
        let alarms = (0..20_000).filter(is_alarm).count();
        assert!(alarms < 35, "{count} trials: {alarms} in 20,000");
    }
}

#[test]
fn a_shifted_estimate_keeps_its_error() {
    let values: Moments = [10, 20, 30, 40].into_iter().collect();
    let mean = Estimate::mean(&values).unwrap();
    let shifted = mean.shifted(-5.0);
    assert_eq!(shifted.value(), 20.0);
    assert!((shifted.standard_error() - (500.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    assert_eq!(shifted.welch(Estimate::exact(0.0)), mean.welch(Estimate::exact(5.0)));
}
