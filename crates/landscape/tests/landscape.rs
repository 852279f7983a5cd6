//! Exact rates and the census, against reference values, brute force and sampling.

use std::collections::BTreeMap;

use nqueens_board::{Board, Conflicts, Problem, Rules, Size};
use nqueens_hill_climbing::{HillClimb, Moves, Order, RandomNeighbour};
use nqueens_landscape::{Climber, Landscape, LandscapeError};
use nqueens_search::{Budget, Restarts, Seed, Solver};

/// Checks the reference rows whose size, algorithm and sideways limit are wanted, and counts them.
fn check_rows(is_wanted: impl Fn(u32, &str, u32) -> bool) -> usize {
    let climbers = BTreeMap::from([
        ("first-choice", HillClimb::first_choice()),
        ("first-choice:order=top-down", HillClimb::first_choice().order(Order::TopDown)),
        ("random-best", HillClimb::random_best()),
        ("steepest", HillClimb::steepest()),
        ("steepest:order=top-down", HillClimb::steepest().order(Order::TopDown)),
        ("stochastic", HillClimb::stochastic()),
    ]);
    let mut landscapes = BTreeMap::new();
    let mut checked = 0;
    for row in csv::Reader::from_reader(&include_bytes!("data/exact-rates.csv")[..]).records() {
        let row = row.unwrap();
        let n = row[0].parse().unwrap();
        let limit = row[2].parse().unwrap();
        if !is_wanted(n, &row[1], limit) {
            continue;
        }
        let landscape = landscapes.entry(n).or_insert_with(|| Landscape::new(n).unwrap());
        let rates = landscape.rates(&climbers[&row[1]].sideways(limit)).unwrap();
        let means = [
            rates.steps_success_mean(),
            // The reference leaves this out where failure is rare.
            rates.steps_failure_mean().filter(|_| rates.success_rate() <= 0.99999),
            rates.expected_restarts(),
            rates.expected_steps_with_restarts(),
        ];
        let means = means.map(|mean| mean.map_or(String::new(), |mean| format!("{mean:.6}")));
        assert_eq!(format!("{:.8}", rates.success_rate()), row[3], "{row:?}");
        assert_eq!(means, [&row[4], &row[5], &row[6], &row[7]], "{row:?}");
        checked += 1;
    }
    checked
}

#[test]
fn small_boards_match_the_reference_to_the_digit() {
    assert_eq!(check_rows(|n, _, _| n <= 6), 72);
}

#[test]
fn the_textbook_case_matches_the_reference_to_the_digit() {
    assert_eq!(
        check_rows(|n, algorithm, limit| (n, algorithm, limit) == (8, "random-best", 100)),
        1
    );
}

#[test]
#[ignore = "slow; run it with --release"]
fn eight_queens_match_the_reference_to_the_digit() {
    assert_eq!(check_rows(|n, _, _| n == 8), 24);
}

#[test]
fn a_random_order_has_the_rates_of_a_random_pick() {
    let landscape = Landscape::new(5).unwrap();
    let rates = |climber: HillClimb| landscape.rates(&climber.sideways(3)).unwrap();
    assert_eq!(rates(HillClimb::steepest().order(Order::Random)), rates(HillClimb::random_best()));
    assert_eq!(
        rates(HillClimb::first_choice().order(Order::Random)),
        rates(HillClimb::stochastic())
    );
}

#[test]
fn the_census_matches_brute_force() {
    for n in 1..=7_u32 {
        let mut expected = BTreeMap::<u64, [u64; 3]>::new();
        let mut conflicts = Conflicts::new(n, n);
        for index in 0..n.pow(n) {
            let queens: Vec<u32> = (0..n).map(|column| index / n.pow(column) % n).collect();
            conflicts.reset(&queens);
            let mut best = i64::MAX;
            for (column, &from) in (0..).zip(&queens) {
                let others = (0..n).filter(|&to| to != from);
                best = others.map(|to| conflicts.change(column, from, to)).fold(best, i64::min);
            }
            let [boards, minima, plateaus] = expected.entry(conflicts.cost()).or_default();
            *boards += 1;
            *minima += u64::from(conflicts.cost() > 0 && best > 0);
            *plateaus += u64::from(conflicts.cost() > 0 && best == 0);
        }
        let census = Landscape::new(n).unwrap().census().into_iter();
        let counts =
            census.map(|level| (level.cost, [level.boards, level.local_minima, level.plateaus]));
        assert_eq!(counts.collect::<Vec<_>>(), Vec::from_iter(expected), "n = {n}");
    }
}

#[test]
fn the_thread_count_changes_no_bit() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let climber = HillClimb::stochastic().sideways(20);
        pool.install(|| Landscape::new(7).unwrap().rates(&climber).unwrap())
    };
    assert_eq!([on_threads(2), on_threads(7)], [on_threads(1); 2]);
}

#[test]
fn whole_trials_match_a_sample() {
    let landscape = Landscape::new(7).unwrap();
    for restarts in [Restarts::AtMost(0), Restarts::AtMost(3), Restarts::Unlimited] {
        let climber = HillClimb::steepest().sideways(1).restarts(restarts);
        let neighbour = RandomNeighbour::new().patience(30).restarts(restarts);
        assert_matches_a_sample(&landscape, 7, climber);
        assert_matches_a_sample(&landscape, 7, climber.moves(Moves::Swap));
        assert_matches_a_sample(&landscape, 7, neighbour.moves(Moves::Swap));
    }
    assert_matches_a_sample(&landscape, 7, RandomNeighbour::new().patience(30).restarts(9));
}

#[test]
fn swaps_reach_ten_queens_and_shifts_do_not() {
    let landscape = Landscape::with_moves(10, Moves::Swap).unwrap();
    let climber = HillClimb::random_best().sideways(2).restarts(2);
    assert_matches_a_sample(&landscape, 10, climber.moves(Moves::Swap));
    let census = landscape.census();
    let boards: u64 = census.iter().map(|level| level.boards).sum();
    assert_eq!((census[0].boards, boards), (724, 3_628_800));
    assert_eq!(landscape.rates(&climber), Err(LandscapeError::TooLarge(10)));
    assert_eq!(Landscape::with_moves(11, Moves::Swap).unwrap_err(), LandscapeError::TooLarge(11));
}

#[test]
fn the_smallest_boards_have_rates_for_every_climber() {
    for (n, moves) in (1..=3).flat_map(|n| [(n, Moves::Shift), (n, Moves::Swap)]) {
        let climbers: [Climber; 2] = [
            HillClimb::steepest().sideways(2).moves(moves).into(),
            RandomNeighbour::new().patience(u64::MAX).moves(moves).into(),
        ];
        for climber in climbers {
            let rates = Landscape::new(n).unwrap().rates_of(climber).unwrap();
            assert_eq!(rates.success_rate(), f64::from(n == 1));
            assert!(rates.steps_mean() < 6.0, "{n}: {climber:?}");
        }
    }
}

#[track_caller]
fn assert_matches_a_sample(landscape: &Landscape, n: u32, climber: impl Solver + Into<Climber>) {
    const TRIALS: u64 = 40_000;
    let problem = Problem::square(n).unwrap();
    let mut runner = climber.prepare(&problem).unwrap();
    let mut totals = [0; 3];
    for seed in 0..TRIALS {
        let trial = runner.run(Seed::new(seed), &Budget::unlimited(), None);
        totals = [totals[0] + trial.solutions, totals[1] + trial.restarts, totals[2] + trial.steps];
    }
    let climber = climber.into();
    let rates = landscape.rates_of(climber).unwrap();
    let exact =
        [Some(rates.trial_success_rate()), rates.trial_restarts_mean(), rates.trial_steps_mean()];
    for (total, exact) in totals.into_iter().zip(exact.map(Option::unwrap)) {
        let mean = total as f64 / TRIALS as f64;
        assert!((mean - exact).abs() <= 0.025 * exact, "{climber:?}: {mean} against {exact}");
    }
}

#[test]
fn a_mean_of_nothing_is_none() {
    let climber = HillClimb::random_best().sideways(5);
    let solved = Landscape::new(1).unwrap().rates(&climber.restarts(2)).unwrap();
    assert_eq!((solved.success_rate(), solved.trial_success_rate()), (1.0, 1.0));
    assert_eq!((solved.steps_success_mean(), solved.steps_failure_mean()), (Some(0.0), None));

    // Every board of two queens costs 1.
    let pair = Landscape::new(2).unwrap();
    let limited = pair.rates(&climber.restarts(2)).unwrap();
    assert_eq!((limited.steps_success_mean(), limited.steps_failure_mean()), (None, Some(5.0)));
    assert_eq!((limited.expected_restarts(), limited.trial_steps_mean()), (None, Some(15.0)));
    let endless = pair.rates(&climber.restarts(Restarts::Unlimited)).unwrap();
    assert_eq!((endless.trial_success_rate(), endless.trial_steps_mean()), (0.0, None));
}

#[test]
fn the_largest_sideways_limit_runs_and_a_larger_is_refused() {
    let landscape = Landscape::new(5).unwrap();
    let rates = |climber: HillClimb| landscape.rates(&climber.sideways(10_000)).unwrap();
    // The reference has 11.797030 at a limit of 10, and 101.797030 at 100.
    let failure_steps = rates(HillClimb::steepest()).steps_failure_mean().unwrap();
    assert_eq!(format!("{failure_steps:.6}"), "10001.797030");
    let certain = rates(HillClimb::random_best());
    assert_eq!((certain.success_rate(), certain.steps_failure_mean()), (1.0, None));

    let refusal = landscape.rates(&HillClimb::steepest().sideways(10_001)).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "exact rates take a sideways limit of at most 10000, not 10001"
    );
}

#[test]
fn a_larger_board_is_refused_with_the_memory_it_would_need() {
    for (n, memory) in [(9, "3 GB"), (10, "90 GB"), (12, "80 TB"), (1000, "10^3001 bytes")] {
        let refusal = Landscape::new(n).unwrap_err().to_string();
        assert!(refusal.contains(memory) && refusal.contains("limit is n = 8"), "{refusal}");
    }
}

#[test]
fn any_other_problem_is_refused() {
    let four = || Problem::square(4).unwrap();
    let others = [
        Problem::new(Size::new(5, 4).unwrap()),
        four().with_queens(3).unwrap(),
        four().with_rules(Rules::NoThreeInLine),
        four().with_start(Board::new(vec![0; 4]).unwrap().view()).unwrap(),
    ];
    for problem in others {
        assert_eq!(Landscape::new(problem).unwrap_err(), LandscapeError::Unsupported);
    }
    assert!(matches!(Landscape::new(0), Err(LandscapeError::Problem(_))));
}

#[test]
fn cancelled_rates_are_an_error_and_never_a_wrong_figure() {
    let cancel = nqueens_landscape::Cancel::new();
    let landscape = Landscape::new(5).unwrap().cancelled_by(&cancel);
    let climber = HillClimb::random_best().sideways(10);
    assert!(landscape.rates(&climber).is_ok());
    cancel.cancel();
    assert_eq!(landscape.rates(&climber), Err(nqueens_landscape::LandscapeError::Cancelled));
}
