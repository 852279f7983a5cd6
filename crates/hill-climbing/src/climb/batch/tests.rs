//! Checks that a batch gives the same trials as the general hill climber, on every instruction set.

use std::cell::Cell;
use std::time::Duration;

use nqueens_board::{Placement, Size, Square};
use nqueens_search::{Cancel, Clocks, Restarts, Solver, Stop, WithCutoff};

use super::*;
use crate::Order;
use crate::climb::simd::{Portable, Words};

fn climbers() -> Vec<HillClimb> {
    let mut climbers = vec![HillClimb::random_best(), HillClimb::stochastic()];
    for order in [Order::Outward, Order::TopDown, Order::Random] {
        climbers.push(HillClimb::steepest().order(order));
        climbers.push(HillClimb::first_choice().order(order));
    }
    climbers
}

fn seeds(problem: &Problem, count: u64) -> Vec<Seed> {
    (0..count).map(Seed::new(1).trials(problem)).collect()
}

fn singly(climb: HillClimb, problem: &Problem, seeds: &[Seed], budget: &Budget) -> Vec<Run> {
    let mut general = climb.prepare_general(problem).unwrap();
    seeds.iter().map(|&seed| general.run(seed, budget, None)).collect()
}

/// Returns the results of the trials.
fn assert_twins(climb: HillClimb, n: u32, trials: u64, budget: &Budget) -> Vec<Run> {
    fn check(simd: impl Simd, climb: HillClimb, n: u32, budget: &Budget, expected: &[Run]) {
        let problem = Problem::square(n).unwrap();
        let lanes = Lanes { simd, climb, problem: problem.clone() };
        let mut runs = Vec::new();
        let mut single = climb.prepare(&problem).unwrap();
        let seeds = Seed::new(1).trials(&problem);
        let seeds: Vec<_> = (0..expected.len() as u64).map(seeds).collect();
        lanes.run(&mut *single, &seeds, budget, &mut runs).unwrap();
        assert_eq!(runs.len(), expected.len());
        for (index, (run, expected)) in runs.iter().zip(expected).enumerate() {
            assert_eq!(run, expected, "trial {index}, n = {n}, {climb:?}, {budget:?}");
        }
    }

    let problem = Problem::square(n).unwrap();
    let expected = singly(climb, &problem, &seeds(&problem, trials), budget);
    check(Portable, climb, n, budget, &expected);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::climb::simd::Avx2::detect() {
        check(avx2, climb, n, budget, &expected);
    }
    expected
}

#[test]
fn lanes_agree_at_every_size() {
    for n in 4..=18 {
        for climb in climbers() {
            for climb in [climb, climb.sideways(20), climb.sideways(1).restarts(3)] {
                assert_twins(climb, n, 200, &Budget::unlimited());
            }
        }
    }
}

#[test]
fn lanes_agree_on_larger_boards() {
    for n in [23, 24, 25, 32, 33, 41, 65, large::MAX_SIDE as u32] {
        for climb in climbers() {
            assert_twins(climb.sideways(4), n, if n < 50 { 70 } else { 40 }, &Budget::unlimited());
        }
    }
}

/// They are the only boards whose counts come near to the limits of a byte.
#[test]
fn large_boards_take_queens_that_are_all_on_one_row() {
    use super::climbers::{Boards, Climbers};

    let side = large::MAX_SIDE;
    for climb in climbers() {
        let mut boards = LargeBoards::new(Portable, side);
        let mut lanes = Climbers::new(Portable, climb, side as u32);
        // A generator whose state is all zeros draws only zeros.
        let mut zeros = lanes.rng_at_halt(0);
        boards.start(0, &mut zeros);
        lanes.allowance[0] = 20;
        let problem = Problem::square(side as u32).unwrap();
        let mut cost = (side * (side - 1) / 2) as u64;
        assert_eq!(u64::from(boards.cost(0)), cost);
        for _ in 0..20 {
            boards.step(&mut lanes);
            let recount = problem.strip().view(&boards.queens(0)).cost(problem.rules());
            assert!(recount < cost, "{climb:?}");
            assert_eq!(u64::from(boards.cost(0)), recount);
            cost = recount;
        }
    }
}

#[test]
fn lanes_agree_wherever_a_budget_ends() {
    let mut stops = std::collections::BTreeSet::new();
    for (n, moves) in [(4, 12), (9, 72), (17, 272)] {
        let around = |scans: u64| scans * moves..=scans * moves + 3;
        let steps = (0..6).map(|steps| Budget::unlimited().max_steps(steps));
        let evaluations = [0, 1, 3, 4, 8].into_iter().flat_map(around);
        let evaluations = evaluations.map(|limit| Budget::unlimited().max_evaluations(limit));
        let both = Budget::unlimited().max_steps(7).max_evaluations(9 * moves);
        for budget in steps.chain(evaluations).chain([both]) {
            let first_choice = HillClimb::first_choice().sideways(2);
            let random = HillClimb::random_best().sideways(2);
            for climb in
                [HillClimb::steepest(), random, first_choice, first_choice.order(Order::Random)]
            {
                for restarts in [0.into(), 1.into(), Restarts::Unlimited] {
                    let runs = assert_twins(climb.restarts(restarts), n, 100, &budget);
                    stops.extend(runs.iter().map(|run| run.stop));
                }
            }
        }
    }
    assert_eq!(stops, [Stop::Solved, Stop::LocalMinimum, Stop::SidewaysLimit, Stop::Budget].into());
}

#[test]
fn lanes_agree_on_attempts_longer_than_a_byte_can_count() {
    for climb in [HillClimb::steepest(), HillClimb::random_best(), HillClimb::first_choice()] {
        for sideways in [255, 256, 600] {
            let climb = climb.sideways(sideways).restarts(1);
            let runs = assert_twins(climb, 6, 100, &Budget::unlimited());
            assert!(runs.iter().any(|run| run.steps > 2 * u64::from(sideways)));
            for steps in [255, 256, 510] {
                assert_twins(climb, 6, 100, &Budget::unlimited().max_steps(steps));
            }
        }
    }
}

#[test]
fn a_long_batch_returns_early_with_its_first_trials() {
    let problem = Problem::square(6).unwrap();
    let budget = Budget::unlimited();
    let climb = HillClimb::steepest().sideways(65_535);
    let seeds = seeds(&problem, 1000);
    let mut runner = climb.prepare(&problem).unwrap();
    let mut runs = Vec::new();
    runner.run_batch(&seeds, &budget, &mut runs).unwrap();
    assert!(runs.len() < seeds.len());
    assert!(seeds.iter().zip(runs).all(|(&seed, run)| run == runner.run(seed, &budget, None)));
}

#[test]
fn scaling_declines_where_later_bits_could_carry() {
    fn check(simd: impl Simd) {
        for (lane, number) in (0..LANES).zip((1..10_000_u16).step_by(311)) {
            for fraction in (0..=u16::MAX).step_by(7) {
                let mut fractions = [0; LANES];
                fractions[lane] = fraction;
                let least = u32::from(number) * u32::from(fraction);
                let mut wholes = [0; LANES];
                wholes[lane] = (least >> 16) as u16;
                let is_sure = least % 65_536 + u32::from(number) < 65_535;
                let scaled =
                    simd.load_words(&[number; LANES]).scaled(&fractions).map(Words::to_array);
                assert_eq!(scaled, is_sure.then_some(wholes), "{number} × {fraction}");
            }
        }
    }
    check(Portable);
    #[cfg(target_arch = "x86_64")]
    crate::climb::simd::Avx2::detect().into_iter().for_each(check);
}

/// A runner of single trials that raises the cancel flag at its third trial.
struct Cancelling {
    runner: Box<dyn Runner>,
    cancel: Cancel,
    trials: u32,
}

impl Runner for Cancelling {
    fn run(&mut self, seed: Seed, budget: &Budget, _: Option<&mut dyn Observer>) -> Run {
        self.trials += 1;
        if self.trials == 3 {
            self.cancel.cancel();
        }
        self.runner.run(seed, budget, None)
    }

    fn board(&self) -> BoardView<'_> {
        self.runner.board()
    }
}

#[test]
fn a_cancelled_batch_leaves_its_first_trials() {
    let problem = Problem::square(8).unwrap();
    let cancel = Cancel::new();
    let climb = HillClimb::random_best().sideways(100);
    let seeds = seeds(&problem, 300);
    let budget = Budget::unlimited().cancelled_by(&cancel);
    let expected = singly(climb, &problem, &seeds, &budget);
    let lanes = Lanes::new(climb, Portable, &problem).unwrap();
    let mut single = Cancelling { runner: climb.prepare(&problem).unwrap(), cancel, trials: 0 };
    let mut runs = vec![];

    lanes.run(&mut single, &seeds, &budget, &mut runs).unwrap();
    let finished = runs.len();
    assert!((1..seeds.len()).contains(&finished));
    // Now that the flag is up, nothing is added and nothing is lost.
    lanes.run(&mut single, &seeds, &budget, &mut runs).unwrap();
    assert_eq!(runs, expected[..finished]);
}

#[test]
fn the_verifier_sees_every_solution() {
    let plain = Problem::square(8).unwrap();
    let budget = Budget::unlimited();
    let climb = HillClimb::random_best();
    let seeds = seeds(&plain, 300);
    let expected = singly(climb, &plain, &seeds, &budget);
    // The lanes know nothing of this rule, so most of their solutions are false.
    let problem = plain.clone().with_rules(nqueens_board::Rules::NoThreeInLine);
    let lanes = Lanes { simd: Portable, climb, problem };
    let mut runs = Vec::new();
    let ran = lanes.run(&mut *climb.prepare(&plain).unwrap(), &seeds, &budget, &mut runs);
    assert!(matches!(ran, Err(RunError::FalseSolution)));
    assert_eq!(runs, expected[..runs.len()]);
    assert_eq!(expected[runs.len()].stop, Stop::Solved);
}

#[test]
fn only_what_the_lanes_cover_is_batched() {
    let taken = |solver: &dyn Solver, problem: &Problem, budget: &Budget| {
        let mut runner = solver.prepare(problem).unwrap();
        let mut runs = Vec::new();
        runner.run_batch(&seeds(problem, 100), budget, &mut runs).unwrap();
        runs.len()
    };
    let square = |n| Problem::square(n).unwrap();
    let climb = HillClimb::random_best();
    let budget = Budget::unlimited();
    let has_lanes = Portable::HAS_LOOK_UP;
    #[cfg(target_arch = "x86_64")]
    let has_lanes = has_lanes || crate::climb::simd::Avx2::detect().is_some();
    assert_eq!(taken(&climb, &square(8), &budget), if has_lanes { 100 } else { 0 });

    let start = Placement::new(square(8).size(), (0..8).map(|column| Square::new(0, column)));
    for problem in [
        square(3),
        square(101),
        square(8).with_queens(7).unwrap(),
        square(8).with_start(start.unwrap()).unwrap(),
        square(8).with_rules(nqueens_board::Rules::NoThreeInLine),
        Problem::new(Size::new(9, 8).unwrap()),
    ] {
        assert_eq!(taken(&climb, &problem, &budget), 0, "{problem:?}");
    }
    let others: [&dyn Solver; 3] = [
        &climb.sideways(65_536),
        &climb.moves(crate::Moves::Swap),
        &WithCutoff::new(Box::new(climb), Cutoff::Constant(3)),
    ];
    assert!(others.into_iter().all(|solver| taken(solver, &square(8), &budget) == 0));
    for (limit, is_batched) in [(Duration::from_secs(60), has_lanes), (Duration::ZERO, false)] {
        let timed = budget.clone().timeout(limit);
        assert_eq!(taken(&climb, &square(8), &timed), if is_batched { 100 } else { 0 });
    }
}

#[test]
fn a_batch_ends_before_any_trial_could_be_late() {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    // A millisecond passes between any two readings.
    let thread = || Duration::from_millis(READINGS.replace(READINGS.get() + 1));
    let clocks = Clocks { thread, ..Clocks::SYSTEM };
    let budget = Budget::unlimited().timeout(Duration::from_millis(9)).timed_by(clocks);
    let problem = Problem::square(8).unwrap();
    let climb = HillClimb::random_best().sideways(1000);
    let seeds = seeds(&problem, 1000);
    let lanes = Lanes::new(climb, Portable, &problem).unwrap();
    let mut runs = Vec::new();

    let ending = lanes.run(&mut *climb.prepare(&problem).unwrap(), &seeds, &budget, &mut runs);
    assert_eq!(ending.unwrap(), Ending::NearTimeLimit);
    let expected = singly(climb, &problem, &seeds, &Budget::unlimited());
    assert_eq!(runs, expected[..runs.len()]);
    // The limit is nine readings, of sixteen steps each.
    assert!(runs.iter().all(|run| run.steps < 9 * 16));
    assert!(!runs.is_empty() && expected[runs.len()].steps > 3 * 16);
}
