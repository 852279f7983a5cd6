//! Worked cases, counting, stop reasons and limits.

use std::collections::HashMap;
use std::time::Duration;

use nqueens_board::{Board, Problem, Rules, Size, Square};
use nqueens_hill_climbing::{HillClimb, Order};
use nqueens_search::{Budget, Cancel, Change, Event, Outcome, Restarts, Seed, Solver, Stop};

const CLIMBERS: [HillClimb; 4] = [
    HillClimb::steepest(),
    HillClimb::random_best(),
    HillClimb::stochastic(),
    HillClimb::first_choice(),
];

/// Russell and Norvig's board of cost 17: of its 56 moves, 48 improve and 8 reach the best, 12.
const FIGURE: [u32; 8] = [4, 5, 6, 3, 4, 5, 6, 5];

fn starting_from(queens: &[u32]) -> Problem {
    let start = Board::new(queens.to_vec()).unwrap();
    Problem::new(start.size()).with_start(start.view()).unwrap()
}

fn climb(climber: HillClimb, problem: &Problem, budget: Budget) -> Outcome {
    climber.solve_within(problem, Seed::new(1), &budget).unwrap()
}

/// The square moved to, the cost and the evaluations, after one step from [`FIGURE`], for each
/// seed.
fn first_steps(climber: HillClimb, seeds: u64) -> Vec<(Square, u64, u64)> {
    let mut runner = climber.prepare(&starting_from(&FIGURE)).unwrap();
    let mut steps = Vec::new();
    let mut observer = |event: &Event<'_>| match event.change {
        Change::Move(_, to) => steps.push((to, event.cost, event.evaluations)),
        change => assert_eq!((change, event.cost, event.evaluations), (Change::Start, 17, 1)),
    };
    for seed in 0..seeds {
        runner.run(Seed::new(seed), &Budget::unlimited().max_steps(1), Some(&mut observer));
    }
    steps
}

#[test]
fn fixed_orders_take_the_first_move_of_the_figure() {
    // The figure's first two columns read 18 14 14 15 Q 17 18 14 and 12 16 12 14 14 Q 14 14.
    let cases = [
        (HillClimb::steepest(), Square::new(2, 1), 12, 1 + 56),
        (HillClimb::steepest().order(Order::TopDown), Square::new(0, 1), 12, 1 + 56),
        (HillClimb::first_choice(), Square::new(3, 0), 15, 1 + 1),
        (HillClimb::first_choice().order(Order::TopDown), Square::new(1, 0), 14, 1 + 2),
    ];
    for (climber, to, cost, evaluations) in cases {
        assert_eq!(first_steps(climber, 1), [(to, cost, evaluations)], "{climber:?}");
    }
}

#[test]
fn random_picks_are_uniform_on_the_figure() {
    let cases = [
        (HillClimb::random_best(), 8, 12),
        (HillClimb::steepest().order(Order::Random), 8, 12),
        (HillClimb::stochastic(), 48, 16),
        (HillClimb::first_choice().order(Order::Random), 48, 16),
    ];
    for (climber, moves, highest_cost) in cases {
        let mut counts = HashMap::new();
        for (to, cost, _) in first_steps(climber, 900 * moves) {
            assert!((12..=highest_cost).contains(&cost));
            *counts.entry(to).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, moves);
        assert!(counts.values().all(|count| (765..1035).contains(count)), "{counts:?}");
    }
}

#[test]
fn a_random_order_looks_at_no_move_twice() {
    let steps = first_steps(HillClimb::first_choice().order(Order::Random), 400_000);
    let mean = steps.iter().map(|step| step.2 - 1).sum::<u64>() as f64 / steps.len() as f64;
    // With repeats it would be 56 / 48, which is 0.0034 more. The standard error is 0.0007.
    assert!((mean - 57.0 / 49.0).abs() < 0.002, "{mean}");
}

#[test]
fn a_strict_local_minimum_ends_after_one_scan() {
    let problem = starting_from(&[7, 2, 6, 3, 1, 4, 0, 5]);
    for climber in CLIMBERS {
        for limit in [0, 1, u32::MAX] {
            let outcome = climb(climber.sideways(limit), &problem, Budget::unlimited());
            assert_eq!((outcome.stop(), outcome.cost()), (Stop::LocalMinimum, 1));
            assert_eq!((outcome.steps(), outcome.evaluations()), (0, 1 + 56));
        }
    }
}

#[test]
fn a_solved_start_takes_no_step() {
    for problem in [starting_from(&[1, 3, 0, 2]), Problem::square(1).unwrap()] {
        for climber in CLIMBERS {
            let outcome = climb(climber, &problem, Budget::unlimited().max_steps(0));
            assert_eq!(
                (outcome.stop(), outcome.steps(), outcome.evaluations()),
                (Stop::Solved, 0, 1)
            );
        }
    }
}

#[test]
fn a_plateau_ends_at_the_sideways_limit() {
    // Every board of two queens costs 1.
    let problem = Problem::square(2).unwrap();
    for climber in CLIMBERS {
        for (limit, stop) in [(0, Stop::LocalMinimum), (5, Stop::SidewaysLimit)] {
            let outcome = climb(climber.sideways(limit), &problem, Budget::unlimited());
            assert_eq!((outcome.stop(), outcome.steps()), (stop, limit.into()));
            assert_eq!(outcome.evaluations(), 1 + 2 * (outcome.steps() + 1));
        }
    }
}

#[test]
fn boards_with_no_solution_end() {
    for n in [2, 3] {
        let endless = HillClimb::random_best().restarts(Restarts::Unlimited);
        assert_eq!(endless.solve(n, Seed::new(1)).unwrap().stop(), Stop::NoSolution);
        let outcome = endless.restarts(4).solve(n, Seed::new(1)).unwrap();
        assert_eq!((outcome.stop(), outcome.restarts()), (Stop::LocalMinimum, 4));
    }
}

#[test]
fn budgets_and_cancellation_cut_a_trial_short() {
    let climber = HillClimb::steepest().sideways(u32::MAX);
    let problem = Problem::square(2).unwrap();
    let ending = |budget| {
        let outcome = climb(climber, &problem, budget);
        (outcome.stop(), outcome.steps(), outcome.evaluations())
    };
    assert_eq!(ending(Budget::unlimited().max_steps(3)), (Stop::Budget, 3, 7));
    assert_eq!(ending(Budget::unlimited().max_evaluations(7)), (Stop::Budget, 3, 7));
    assert_eq!(ending(Budget::unlimited().max_evaluations(6)), (Stop::Budget, 2, 5));
    assert_eq!(ending(Budget::unlimited().timeout(Duration::ZERO)).0, Stop::Timeout);
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(ending(Budget::unlimited().cancelled_by(&cancel)), (Stop::Cancelled, 0, 1));
}

#[test]
fn rectangles_and_fewer_queens_are_solved() {
    for (rows, columns, queens) in [(6, 10, 6), (10, 6, 6), (40, 40, 35), (1, 50, 1)] {
        let problem = Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap();
        for climber in CLIMBERS {
            let outcome = climb(climber.restarts(1000), &problem, Budget::unlimited());
            assert!(problem.is_solved_by(outcome.board().view()), "{climber:?} on {problem:?}");
        }
    }
}

#[test]
fn the_largest_board_runs_and_a_larger_is_refused() {
    let largest = Problem::square(20_000).unwrap();
    for climber in [HillClimb::random_best(), HillClimb::first_choice()] {
        let outcome = climb(climber, &largest, Budget::unlimited().max_steps(20));
        assert_eq!(outcome.steps(), 20);
        assert_eq!(outcome.cost(), outcome.board().view().cost(Rules::Classic));
    }
    let refusal = HillClimb::steepest().solve(20_001, Seed::new(1)).unwrap_err();
    assert!(refusal.to_string().contains("limit is 20000"), "{refusal}");
    assert!(HillClimb::steepest().prepare(&largest.with_rules(Rules::NoThreeInLine)).is_err());
}
