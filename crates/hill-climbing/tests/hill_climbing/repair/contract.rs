//! What both searches promise.

use std::time::Duration;

use nqueens_board::{Problem, Square};
use nqueens_hill_climbing::{MinConflicts, Moves, Start, SwapRepair};
use nqueens_search::{Budget, Cancel, Change, Event, Run, Seed, Solver, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{assert_always_solves, no_three, rectangle, refusal, square, starting_from, watch};

fn defaults() -> [Box<dyn Solver>; 2] {
    [Box::new(MinConflicts::new()), Box::new(SwapRepair::new())]
}

/// Every way through the code, each with a problem of the given shape that it takes.
fn variants(problem: &Problem) -> [(Box<dyn Solver>, Problem); 8] {
    let noisy = MinConflicts::new().start(Start::Random).noise(0.3).patience(9);
    [
        (Box::new(SwapRepair::new()), problem.clone()),
        (Box::new(MinConflicts::new()), problem.clone()),
        (Box::new(MinConflicts::new()), no_three(problem.clone())),
        (Box::new(noisy), problem.clone()),
        (Box::new(noisy), no_three(problem.clone())),
        (Box::new(SwapRepair::new()), no_three(problem.clone())),
        (Box::new(MinConflicts::new().moves(Moves::Swap)), no_three(problem.clone())),
        (Box::new(noisy.moves(Moves::Swap)), no_three(problem.clone())),
    ]
}

fn shapes() -> impl Strategy<Value = Problem> {
    (1..24_u32, 0..3_u32, 0..3_u32, any::<bool>()).prop_map(|(queens, more, taller, is_wide)| {
        let short = queens + more / 2;
        let long = queens + more / 2 + taller / 2;
        if is_wide { rectangle(short, long, queens) } else { rectangle(long, short, queens) }
    })
}

/// The board after `change`, in the order of `queens`.
fn apply(change: Change, queens: &[Square], is_wide: bool) -> Vec<Square> {
    let cross = |own: Square, other: Square| {
        if is_wide {
            Square::new(own.row, other.column)
        } else {
            Square::new(other.row, own.column)
        }
    };
    let moved = |queen: &Square| match change {
        Change::Move(from, to) if *queen == from => to,
        Change::Swap(first, second) if *queen == first => cross(first, second),
        Change::Swap(first, second) if *queen == second => cross(second, first),
        _ => *queen,
    };
    queens.iter().map(moved).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn events_tell_the_whole_trial(problem in shapes(), seed: u64, limit in 0..1500_u64) {
        let budget = Budget::unlimited().max_evaluations(limit);
        let is_wide = problem.size().columns() > problem.size().rows();
        for (solver, problem) in variants(&problem) {
            let (run, frames) = watch(&*solver, &problem, seed, &budget);
            prop_assert_eq!(frames[0].change, Change::Start);
            prop_assert_eq!(frames.len() as u64, 1 + run.restarts + run.steps);
            prop_assert_eq!(Some(run.cost), frames.iter().map(|frame| frame.cost).min());
            for pair in frames.windows(2).filter(|pair| pair[1].change != Change::Restart) {
                prop_assert_eq!(&apply(pair[1].change, &pair[0].queens, is_wide), &pair[1].queens);
            }
        }
    }

    #[test]
    fn budgets_are_kept(problem in shapes(), seed: u64, limit in 0..200_u64) {
        for (solver, problem) in variants(&problem) {
            let run = |budget| watch(&*solver, &problem, seed, &budget).0;
            let by_steps = run(Budget::unlimited().max_steps(limit));
            prop_assert!(by_steps.steps <= limit);
            prop_assert!(by_steps.stop != Stop::Budget || by_steps.steps == limit);

            let Run { stop, evaluations, .. } = run(Budget::unlimited().max_evaluations(limit));
            let largest_step = u64::from(problem.size().longer_side());
            prop_assert!(evaluations <= limit.max(1));
            prop_assert!(stop != Stop::Budget || evaluations + largest_step > limit);
        }
    }

    #[test]
    fn a_trial_depends_on_its_seed_alone(problem in shapes(), seed: u64, earlier in 0..99_u64) {
        let budget = Budget::unlimited().max_steps(60);
        for (solver, problem) in variants(&problem) {
            let mut used = solver.prepare(&problem).unwrap();
            used.run(Seed::new(earlier), &Budget::unlimited().max_evaluations(earlier), None);
            let run = used.run(Seed::new(seed), &budget, None);
            prop_assert_eq!(run, watch(&*solver, &problem, seed, &budget).0);
        }
    }
}

#[test]
fn the_defaults_solve_every_size() {
    for solver in defaults() {
        for n in (1..=140).filter(|n| !matches!(n, 2 | 3)) {
            assert_always_solves(&*solver, &square(n), if n <= 50 { 100 } else { 5 });
        }
        assert_always_solves(&*solver, &square(50_000), 1);
    }
}

#[test]
fn the_defaults_solve_rectangles_and_fewer_queens() {
    let shapes =
        [(2, 3, 2), (3, 3, 2), (4, 3, 3), (1, 9, 1), (6, 10, 6), (65, 64, 64), (9, 999, 5)];
    for solver in defaults() {
        for (rows, columns, queens) in shapes {
            assert_always_solves(&*solver, &rectangle(rows, columns, queens), 50);
        }
    }
}

#[test]
fn sizes_without_a_solution_end() {
    let limited: [Box<dyn Solver>; 2] =
        [Box::new(MinConflicts::new().restarts(2)), Box::new(SwapRepair::new().restarts(2))];
    for problem in [square(2), square(3)] {
        for solver in defaults() {
            assert_eq!(watch(&*solver, &problem, 1, &Budget::unlimited()).0.stop, Stop::NoSolution);
        }
        for solver in &limited {
            let (run, _) = watch(&**solver, &problem, 1, &Budget::unlimited());
            assert_eq!((run.stop, run.restarts), (Stop::LocalMinimum, 2));
        }
    }
}

#[test]
fn an_attempt_ends_when_its_patience_does() {
    let solvers: [Box<dyn Solver>; 2] = [
        Box::new(MinConflicts::new().patience(7).restarts(0)),
        Box::new(SwapRepair::new().patience(7).restarts(0)),
    ];
    for solver in solvers {
        let trials = (0..40).map(|seed| watch(&*solver, &square(12), seed, &Budget::unlimited()));
        let stalled: Vec<_> = trials.filter(|(run, _)| run.stop == Stop::LocalMinimum).collect();
        assert!(stalled.len() > 10);
        for (run, frames) in stalled {
            assert_eq!(frames.iter().filter(|frame| frame.cost == run.cost).count(), 1 + 7);
        }
    }
}

#[test]
fn a_start_notices_the_clock_and_the_cancel_flag() {
    let cancel = Cancel::new();
    cancel.cancel();
    let budgets = [
        (Budget::unlimited().timeout(Duration::ZERO), Stop::Timeout),
        (Budget::unlimited().cancelled_by(&cancel), Stop::Cancelled),
    ];
    let greedy = MinConflicts::new();
    let random = MinConflicts::new().start(Start::Random);
    for (budget, stop) in budgets {
        let cases: [(&dyn Solver, _); 5] = [
            (&SwapRepair::new(), square(20_000)),
            (&greedy, square(20_000)),
            (&random, square(20_000)),
            (&greedy, no_three(square(300))),
            (&random, no_three(square(300))),
        ];
        for (solver, problem) in cases {
            let (run, _) = watch(solver, &problem, 1, &budget);
            assert_eq!((run.stop, run.steps), (stop, 0), "{problem}");
            assert!(run.evaluations < 10_000);
        }
    }
}

#[test]
fn a_start_that_time_cuts_short_anywhere_has_a_true_cost() {
    for (solver, problem) in [square(300), rectangle(200, 330, 150)].iter().flat_map(variants) {
        let mut runner = solver.prepare(&problem).unwrap();
        for micros in [0, 1000, 3, 300, 10, 100, 30, 0] {
            let budget = Budget::unlimited().timeout(Duration::from_micros(micros));
            let run = runner.run(Seed::new(micros), &budget, None);
            assert_eq!(runner.board().squares().len(), problem.queens() as usize);
            assert_eq!(run.cost, runner.board().cost(problem.rules()), "{problem}");
        }
    }
}

#[test]
fn with_no_time_to_count_them_the_queens_go_on_the_first_row() {
    let budget = Budget::unlimited().timeout(Duration::ZERO);
    for (solver, problem) in variants(&square(50)) {
        let (run, frames) = watch(&*solver, &problem, 1, &budget);
        assert_eq!(run.stop, Stop::Timeout);
        assert!(frames[0].queens.iter().all(|queen| queen.row == 0), "{problem}");
    }
}

#[test]
fn a_repair_notices_the_cancel_flag() {
    let diagonal: Vec<u32> = (0..5000).collect();
    for solver in defaults() {
        let cancel = Cancel::new();
        let mut observer = |event: &Event<'_>| {
            if event.steps == 10 {
                cancel.cancel();
            }
        };
        let budget = Budget::unlimited().cancelled_by(&cancel);
        let mut runner = solver.prepare(&starting_from(&diagonal)).unwrap();
        assert_eq!(runner.run(Seed::new(1), &budget, Some(&mut observer)).stop, Stop::Cancelled);
    }
}

#[test]
fn a_given_start_is_the_first_board() {
    for solver in defaults() {
        let (run, frames) = watch(&*solver, &starting_from(&[1, 3, 0, 2]), 1, &Budget::unlimited());
        assert_eq!((run.stop, run.steps, run.evaluations), (Stop::Solved, 0, 1));
        assert_eq!(frames.len(), 1);

        let diagonal = starting_from(&[0, 1, 2, 3, 4, 5, 6, 7]);
        let (run, frames) = watch(&*solver, &diagonal, 1, &Budget::unlimited());
        assert_eq!((frames[0].cost, frames[0].evaluations, run.stop), (28, 1, Stop::Solved));
    }
}

#[test]
fn what_cannot_run_is_refused_with_its_cause() {
    let fixed = rectangle(8, 8, 7).with_fixed([Square::new(0, 0)]).unwrap();
    let lacking = starting_from(&[0, 1, 2, 3]).with_fixed([Square::new(1, 0)]).unwrap();
    let blocked = starting_from(&[0, 1, 2, 3]).with_blocked([Square::new(1, 1)]).unwrap();
    let cases = [
        (refusal(MinConflicts::new(), &fixed), "needs all 8 queens"),
        (refusal(SwapRepair::new(), &fixed), "needs all 8 queens"),
        (
            refusal(MinConflicts::new(), &lacking),
            "not have the fixed queen at (row, column) = (1, 0)",
        ),
        (refusal(SwapRepair::new(), &blocked), "on the blocked square at (row, column) = (1, 1)"),
        (refusal(MinConflicts::new().patience(0), &square(8)), "`patience` must be at least 1"),
        (refusal(SwapRepair::new().patience(0), &square(8)), "`patience` must be at least 1"),
        (refusal(MinConflicts::new().noise(1.5), &square(8)), "`noise` must be from 0 to 1"),
        (refusal(MinConflicts::new().noise(-0.1), &square(8)), "`noise` must be from 0 to 1"),
        (refusal(MinConflicts::new().noise(f64::NAN), &square(8)), "not NaN"),
        (refusal(MinConflicts::new(), &square(5_000_001)), "limit is 5000000 "),
        (refusal(MinConflicts::new(), &no_three(square(10_001))), "limit is 10000 "),
        (refusal(SwapRepair::new(), &square(100_000_001)), "limit is 100000000 "),
        (refusal(SwapRepair::new(), &no_three(square(10_001))), "limit is 10000 "),
        (refusal(SwapRepair::new(), &starting_from(&[0, 2, 2, 3])), "two queens in row 2"),
    ];
    for (message, cause) in cases {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn only_a_patience_left_to_scale_is_shown() {
    let shown = |solver: &dyn Solver, n| solver.scaled_settings(&square(n), &Budget::unlimited());
    for solver in defaults() {
        let small = shown(&*solver, 8);
        let large = shown(&*solver, 800);
        assert!(small[0].0 == "patience" && small[0].1 < large[0].1);
    }
    assert_eq!(shown(&MinConflicts::new().patience(5), 8), []);
    assert_eq!(shown(&SwapRepair::new().patience(5), 8), []);
}
