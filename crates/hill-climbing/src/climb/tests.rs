//! Checks that every kernel makes the same moves as the general hill climber, on every instruction
//! set.

use nqueens_board::{Placement, Problem, Rules, Size, Square};
use nqueens_search::{Budget, Cancel, Change, Event, Rng, Run, Runner, Seed, Solver, Stop};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::simd::{Portable, Simd};
use super::{HillClimb, Order, Pick};

/// Each event's change, cost, steps and evaluations; then the measures and the best board.
type Record = (Vec<(Change, u64, u64, u64)>, Run, Vec<Square>);

fn record(runner: &mut dyn Runner, seed: Seed, budget: &Budget) -> Record {
    let mut events = Vec::new();
    let mut observer = |event: &Event<'_>| {
        assert_eq!(event.cost, event.board.cost(Rules::Classic), "cost against a recount");
        events.push((event.change, event.cost, event.steps, event.evaluations));
    };
    let run = runner.run(seed, budget, Some(&mut observer));
    (events, run, runner.board().squares().collect())
}

fn assert_twins(climb: HillClimb, problem: &Problem, seed: u64, budget: &Budget) {
    let seed = Seed::new(seed);
    let expected = record(&mut *climb.prepare_general(problem).unwrap(), seed, budget);
    let runners = [
        ("portable", Some(climb.prepare_for(Portable, problem))),
        #[cfg(target_arch = "x86_64")]
        ("avx2", crate::climb::simd::Avx2::detect().map(|avx2| climb.prepare_for(avx2, problem))),
    ];
    for (name, runner) in runners {
        let Some(mut runner) = runner.transpose().unwrap() else { continue };
        let case = format!("{name}, {climb:?}, {}, seed {seed}", problem.size());
        // The second trial also shows that the first left nothing behind.
        assert_eq!(runner.run(seed, budget, None), expected.1, "{case}");
        assert_eq!(record(&mut *runner, seed, budget), expected, "{case}");
    }
}

fn climbers() -> Vec<HillClimb> {
    let ordered = [Order::Outward, Order::TopDown, Order::Random].into_iter().flat_map(|order| {
        [Pick::Steepest, Pick::FirstChoice].map(|pick| HillClimb::new(pick).order(order))
    });
    ordered.chain([HillClimb::random_best(), HillClimb::stochastic()]).collect()
}

fn starting_from(problem: Problem, row_of: impl Fn(u32) -> u32) -> Problem {
    let strip = problem.strip();
    let squares = (0..strip.columns()).map(|column| strip.square(row_of(column), column));
    let start = Placement::new(problem.size(), squares).unwrap();
    problem.with_start(start).unwrap()
}

#[test]
fn kernels_agree_at_every_width() {
    for n in (1..=66).chain([96, 97]) {
        for climb in climbers() {
            let problem = Problem::square(n).unwrap();
            assert_twins(climb.sideways(8), &problem, n.into(), &Budget::unlimited());
        }
    }
}

#[test]
fn kernels_agree_when_all_queens_start_on_one_line() {
    for n in [8, 10, 16, 32, 33] {
        let lines: [&dyn Fn(u32) -> u32; 4] =
            [&|_| 0, &|_| n - 1, &|column| column, &|column| n - 1 - column];
        for row_of in lines {
            let problem = starting_from(Problem::square(n).unwrap(), row_of);
            for climb in climbers() {
                assert_twins(climb.sideways(2), &problem, 1, &Budget::unlimited());
            }
        }
    }
}

/// Each start has a line, or two that cross, with more queens than a byte can count. The steps
/// bring those counts back down through 255.
#[test]
fn kernels_agree_when_counts_overflow_a_byte() {
    let starts = [
        (300, 50, (|_| 7) as fn(u32) -> u32),
        (260, 8, |column| column),
        (530, 2, |column| if column % 2 == 0 { column } else { 1 }),
    ];
    for (n, steps, row_of) in starts {
        let problem = starting_from(Problem::square(n).unwrap(), row_of);
        for climb in climbers() {
            assert_twins(climb, &problem, 3, &Budget::unlimited().max_steps(steps));
        }
    }
}

#[test]
fn kernels_agree_on_the_tallest_board() {
    let problem = Problem::new(Size::new(HillClimb::MAX_SIDE, 4).unwrap());
    let problem = starting_from(problem, |_| HillClimb::MAX_SIDE - 1);
    for climb in climbers() {
        assert_twins(climb, &problem, 5, &Budget::unlimited());
    }
}

/// A start that attacks none of the columns that only fill up a vector, and ends that attack them.
#[test]
fn no_trial_leaves_a_trace_on_the_next() {
    for n in [5, 9, 13, 17, 33] {
        let problem = starting_from(Problem::square(n).unwrap(), |_| 1);
        let mut runner = HillClimb::steepest().prepare(&problem).unwrap();
        let mut run = || runner.run(Seed::new(1), &Budget::unlimited(), None);
        let first = run();
        assert!((0..45_000).all(|_| run() == first), "n = {n}");
    }
}

#[test]
fn every_climber_notices_cancellation_at_its_next_step_on_a_large_board() {
    let problem = Problem::square(400).unwrap();
    for climb in climbers() {
        let cancel = Cancel::new();
        let budget = Budget::unlimited().cancelled_by(&cancel);
        let mut observer = |_: &Event<'_>| cancel.cancel();
        let run = climb.prepare(&problem).unwrap().run(Seed::new(1), &budget, Some(&mut observer));
        let stops_early = climb.pick == Pick::FirstChoice && climb.order != Order::Random;
        assert_eq!(run.stop, Stop::Cancelled, "{climb:?}");
        assert!(if stops_early { run.evaluations < 10_000 } else { run.steps == 0 }, "{climb:?}");
    }
}

#[test]
fn the_portable_selection_finds_every_bit() {
    let mut rng = Rng::new(Seed::new(1));
    let random = (0..500).flat_map(|_| [rng.bits(), rng.bits() & rng.bits() & rng.bits()]);
    for word in random.chain([1, 1 << 63, u64::MAX]) {
        for (rank, bit) in (0..).zip((0..64).filter(|bit| word >> bit & 1 == 1)) {
            assert_eq!(Portable.nth_bit(word, rank), bit, "{word:#x}");
        }
    }
}

fn problems() -> impl Strategy<Value = Problem> {
    let side = || prop_oneof![4 => 1..=17_u32, 1 => 1..=40_u32];
    (side(), side(), any::<bool>(), prop_oneof![Just(0), 0..8_u32]).prop_map(
        |(rows, columns, is_square, spare)| {
            let size = Size::new(rows, if is_square { rows } else { columns }).unwrap();
            Problem::new(size)
                .with_queens(size.shorter_side().saturating_sub(spare).max(1))
                .unwrap()
        },
    )
}

fn budgets() -> impl Strategy<Value = Budget> {
    prop_oneof![
        Just(Budget::unlimited()),
        (0..30_u64).prop_map(|steps| Budget::unlimited().max_steps(steps)),
        (0..3000_u64).prop_map(|evaluations| Budget::unlimited().max_evaluations(evaluations)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn kernels_agree_on_any_problem_and_budget(
        climb in select(climbers()),
        sideways in select(&[0, 1, 3, 20]),
        restarts in 0..3_u64,
        problem in problems(),
        budget in budgets(),
        seed: u64,
    ) {
        assert_twins(climb.sideways(sideways).restarts(restarts), &problem, seed, &budget);
    }
}
