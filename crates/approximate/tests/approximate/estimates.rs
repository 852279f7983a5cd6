use nqueens_approximate::{Arithmetic, Cancel, Doubt, Estimate, Estimator, Goal, Problem, Seed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{blocked, no_three, open, with_fixed};

fn estimate(problem: &Problem, goal: Goal, seed: u64) -> Estimate {
    Estimator::new(problem).unwrap().estimate(goal, Seed::new(seed))
}

/// How many standard errors an estimate is from the truth.
fn distance(estimate: &Estimate, solutions: f64) -> f64 {
    let error = 10_f64.powf(estimate.log10.unwrap() - solutions.log10()) - 1.0;
    error.abs() / estimate.standard_error.unwrap()
}

#[test]
fn estimates_agree_with_exact_counts() {
    let problems = [
        open("9"),
        open("13"),
        open("7x12"),
        open("12x7"),
        open("2x90"),
        open("10x11"),
        blocked("14", 0.3, 1),
        blocked("18", 0.55, 1),
        blocked("9x14", 0.4, 1),
        with_fixed(open("16"), &[(0, 3), (7, 0), (12, 9)]),
        with_fixed(open("13x10"), &[(12, 1)]),
        no_three("10"),
        no_three("6x9"),
        with_fixed(no_three("12"), &[(0, 3), (5, 0)]),
    ];
    for problem in problems {
        let solutions = nqueens_exact::count(&problem).unwrap() as f64;
        let estimate = estimate(&problem, Goal::Precision(0.06), 1);
        assert!(estimate.precision().unwrap() <= 0.06, "{problem}: {estimate:?}");
        assert!(distance(&estimate, solutions) < 3.5, "{problem} has {solutions}: {estimate:?}");
    }
}

#[test]
fn the_estimate_for_27_agrees_with_the_published_count() {
    let estimate = estimate(&open("27"), Goal::Precision(0.02), 1);
    assert!(distance(&estimate, 234_907_967_154_122_528.0) < 3.0, "{estimate:?}");
}

#[test]
fn a_count_beyond_f64_is_near_an_independent_estimate() {
    // Plain importance sampling gives 1.07e2158, to 3%. One sample is within a factor of ten.
    let log10 = estimate(&open("1000"), Goal::Samples(1), 1).log10.unwrap();
    assert!((log10 - 2158.03).abs() < 1.0, "{log10}");
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_say() {
    for problem in [open("10"), blocked("13", 0.3, 1)] {
        let truth = (nqueens_exact::count(&problem).unwrap() as f64).log10();
        let estimator = Estimator::new(&problem).unwrap();
        let holds = |&seed: &u64| {
            let estimate = estimator.estimate(Goal::Precision(0.5), Seed::new(seed));
            estimate.interval.unwrap().contains(&truth)
        };
        let held = (0..400).filter(holds).count();
        assert!((368..=392).contains(&held), "{problem}: {held} of 400");
    }
}

#[test]
fn a_tight_board_gets_no_interval() {
    let estimate = estimate(&blocked("48", 0.75, 1), Goal::Samples(500), 1);
    assert!(estimate.doubt.is_some() && estimate.interval.is_none(), "{estimate:?}");
    assert_eq!((estimate.standard_error, estimate.exact), (None, None));
}

#[test]
fn an_estimate_that_missed_the_largest_values_gets_no_interval() {
    // This estimate has over 100 effective samples and a light tail, but is 2.4 standard errors too
    // low.
    let estimate = estimate(&no_three("20"), Goal::Samples(900), 24);
    assert!(estimate.effective_samples > 100.0, "{estimate:?}");
    assert!(estimate.log10.unwrap() < (0.85 * 21_887_710_f64).log10(), "{estimate:?}");
    assert_eq!((estimate.doubt, estimate.interval), (Some(Doubt::TooFewSamples), None));
}

#[test]
fn no_solution_is_claimed_only_where_it_is_proved() {
    let unproved = estimate(&no_three("7"), Goal::Samples(300), 1);
    assert_eq!((unproved.doubt, unproved.exact), (Some(Doubt::NothingFound), None));

    let three_in_line = with_fixed(no_three("12"), &[(0, 0), (1, 2), (2, 4)]);
    for problem in [open("2"), open("3"), blocked("40", 1.0, 1), three_in_line] {
        assert_eq!(estimate(&problem, Goal::Samples(1), 1).exact, Some(0), "{problem}");
    }
}

#[test]
fn small_boards_are_counted_exactly() {
    let whole = with_fixed(open("4"), &[(1, 0), (3, 1), (0, 2), (2, 3)]);
    for (problem, count) in
        [(open("1"), 1), (open("4"), 2), (open("8"), 92), (open("1x500"), 500), (whole, 1)]
    {
        assert_eq!(estimate(&problem, Goal::Precision(0.01), 1).exact, Some(count), "{problem}");
    }
}

#[test]
fn the_threads_change_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| estimate(&open("20"), Goal::Precision(0.04), 7))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_seed_gives_the_same_estimate_on_every_platform() {
    assert_eq!(estimate(&open("27"), Goal::Samples(600), 0).log10, Some(17.362076963509804));
}

#[test]
fn a_cancelled_run_keeps_its_samples() {
    let estimator = Estimator::new(12).unwrap();
    let mut estimation = estimator.start(Goal::Precision(0.001), Seed::new(1));
    let cancel = Cancel::new();
    estimation.advance(&cancel);
    cancel.cancel();
    estimation.advance(&cancel);
    assert!(!estimation.is_finished() && estimation.expected_samples() > 100_000);
    assert_eq!(
        estimation.estimate(),
        estimator.estimate(Goal::Samples(estimation.samples()), Seed::new(1))
    );
}

#[test]
fn refusals_name_the_cause() {
    let fewer = open("30").with_queens(20).unwrap();
    for (problem, cause) in
        [(open("5001"), "5000x5000"), (no_three("21"), "20x20"), (fewer, "needs 30 queens")]
    {
        let message = Estimator::new(problem).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_arithmetic_draws_the_same_samples(
        rows in 6..45_u32,
        more_columns in prop_oneof![Just(0), 0..5_u32],
        chance in prop_oneof![Just(0.0), 0.0..0.6],
        seed: u64,
    ) {
        let problem = blocked(&format!("{rows}x{}", rows + more_columns), chance, seed);
        let with = |arithmetic| {
            let estimator = Estimator::new(&problem).unwrap().with_arithmetic(arithmetic);
            estimator.estimate(Goal::Samples(2), Seed::new(seed)).log10
        };
        let fastest = with(Arithmetic::Fastest);
        prop_assert_eq!(fastest, with(Arithmetic::Portable));
        let double = with(Arithmetic::Double);
        prop_assert_eq!(fastest.is_some(), double.is_some());
        prop_assert!((fastest.unwrap_or(0.0) - double.unwrap_or(0.0)).abs() < 1e-4);
    }

    #[test]
    fn an_exact_answer_is_the_true_count(
        rows in 1..13_u32,
        columns in 1..13_u32,
        chance in 0.3..0.8,
        seed: u64,
    ) {
        let problem = blocked(&format!("{rows}x{columns}"), chance, seed);
        let solutions = nqueens_exact::count(&problem).unwrap();
        let estimate = estimate(&problem, Goal::Samples(5), seed);
        prop_assert!(estimate.exact.is_none_or(|count| u128::from(count) == solutions));
        prop_assert!(solutions > 0 || estimate.log10.is_none());
    }
}
