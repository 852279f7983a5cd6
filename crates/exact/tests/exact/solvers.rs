//! Backtracking and construction, through the `Solver` contract.

use std::cell::Cell;
use std::time::Duration;

use nqueens_board::{Board, BoardView, Problem, Rules, Size, Square};
use nqueens_exact::{Backtracking, Branching, Construction, Csp, Inference, MAX_SIDE};
use nqueens_search::{Budget, Cancel, Change, Clocks, Detail, Event, Seed, Solver, Stop};
use proptest::prelude::*;

use crate::support;

const SEED: Seed = Seed::new(0);

fn most_constrained() -> Backtracking {
    Backtracking::new().order(Branching::MostConstrained)
}

fn solvers() -> impl Iterator<Item = Box<dyn Solver>> {
    searches().into_iter().chain([Box::new(Construction::new()) as _])
}

fn searches() -> [Box<dyn Solver>; 4] {
    let csp = |inference| Box::new(Csp::new().inference(inference));
    [
        Box::new(Backtracking::new()),
        Box::new(most_constrained()),
        csp(Inference::Forward),
        csp(Inference::Mac),
    ]
}

/// A solution of `n` queens, less those of the columns that are `left_out`.
fn completion(n: u32, left_out: impl Fn(u32) -> bool) -> Problem {
    let solution = Construction::new().solve(n, SEED).unwrap();
    let fixed = solution.board().squares().iter().copied().filter(|queen| !left_out(queen.column));
    Problem::square(n).unwrap().with_fixed(fixed).unwrap()
}

#[test]
fn left_to_right_has_the_textbook_measures() {
    for (n, steps, evaluations) in [(1, 1, 1), (4, 8, 26), (5, 5, 15), (8, 113, 876)] {
        let outcome = Backtracking::new().solve(n, SEED).unwrap();
        assert_eq!((outcome.steps(), outcome.evaluations()), (steps, evaluations));
    }
}

#[test]
fn most_constrained_solves_every_size_quickly() {
    let budget = Budget::unlimited().max_steps(100_000);
    for n in 4..=MAX_SIDE {
        let outcome = most_constrained().solve_within(&Problem::square(n).unwrap(), SEED, &budget);
        assert!(outcome.unwrap().is_solved(), "n = {n}");
    }
}

#[test]
fn most_constrained_sees_that_pigeons_outnumber_holes() {
    let squares = || (0..64).flat_map(|row| (0..64).map(move |column| Square::new(row, column)));
    let crowded_rows = |at: &Square| at.column < 30 && at.row >= 29;
    let crowded_diagonals = |at: &Square| at.row.abs_diff(at.column) > 31;
    for blocked in [crowded_rows, crowded_diagonals] {
        let problem = Problem::square(64).unwrap().with_blocked(squares().filter(blocked)).unwrap();
        let budget = Budget::unlimited().max_steps(100_000);
        let outcome = most_constrained().solve_within(&problem, SEED, &budget).unwrap();
        assert_eq!(outcome.stop(), Stop::NoSolution);
    }
}

#[test]
fn construction_solves_whatever_has_a_solution() {
    let squares = (1..=300).map(|n| (n, n, n));
    let rectangles = (1..=9).flat_map(|k| [(k, k + 1, k), (k + 1, k, k), (k + 1, k + 1, k)]);
    for (rows, columns, queens) in squares.chain(rectangles) {
        let problem = Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap();
        let outcome = Construction::new().solve(&problem, SEED).unwrap();
        let is_impossible = problem.is_full_square() && matches!(queens, 2 | 3);
        assert_eq!(outcome.stop(), if is_impossible { Stop::NoSolution } else { Stop::Solved });
        assert_eq!(outcome.cost() > 0, is_impossible);
    }
}

#[test]
fn a_trial_cut_short_reports_a_whole_board_and_its_cost() {
    let problem = Problem::square(8).unwrap();
    for solver in solvers() {
        let whole = solver.solve_within(&problem, SEED, &Budget::unlimited()).unwrap();
        let by_steps = (0..whole.steps()).map(|most| Budget::unlimited().max_steps(most));
        let by_evaluations =
            (0..whole.evaluations()).map(|most| Budget::unlimited().max_evaluations(most));
        for budget in by_steps.chain(by_evaluations) {
            let outcome = solver.solve_within(&problem, SEED, &budget).unwrap();
            assert_eq!(outcome.stop(), Stop::Budget);
            assert!(budget.step_limit().is_none_or(|most| outcome.steps() == most));
            assert!(budget.evaluation_limit().is_none_or(|most| outcome.evaluations() <= most));
            let board = outcome.board().to_board().unwrap();
            assert_eq!(outcome.cost(), board.view().cost(Rules::Classic));
            assert!(outcome.cost() > 0);
        }
    }
}

#[test]
fn a_construction_cut_short_costs_1_to_3() {
    for (n, spare) in (2..=120).flat_map(|n| [(n, 0), (n, 1)]) {
        let problem = Problem::new(Size::new(n + spare, n).unwrap());
        for steps in [0, n / 2, n - 1] {
            let budget = Budget::unlimited().max_steps(steps.into());
            let outcome = Construction::new().solve_within(&problem, SEED, &budget).unwrap();
            assert_eq!(outcome.board().squares().len(), n as usize);
            assert_eq!(outcome.cost(), outcome.board().view().cost(Rules::Classic));
            assert!((1..=3).contains(&outcome.cost()), "{problem}");
        }
    }
}

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Clocks that move only when a test moves them.
const CLOCKS: Clocks = Clocks { thread: || NOW.get(), process: || NOW.get(), wall: || NOW.get() };

#[test]
fn a_search_that_outlasts_its_limit_is_a_timeout_with_a_true_cost() {
    let problem = Problem::square(8).unwrap();
    let limit = Duration::from_millis(2);
    for solver in solvers() {
        let mut runner = solver.prepare(&problem).unwrap();
        for queens in [8, 0, 5] {
            let mut dawdler = |event: &Event<'_>| {
                if event.board.squares().len() == queens {
                    NOW.set(NOW.get() + limit);
                }
            };
            let result = runner.run(
                SEED,
                &Budget::unlimited().timeout(limit).timed_by(CLOCKS),
                Some(&mut dawdler),
            );
            assert_eq!((result.stop, result.solutions), (Stop::Timeout, 0));
            assert_eq!(result.cost, runner.board().cost(Rules::Classic));
        }
    }
}

#[test]
fn a_board_that_is_completed_in_haste_has_a_true_cost() {
    for solver in solvers() {
        let mut runner = solver.prepare(&Problem::square(100).unwrap()).unwrap();
        for nanos in [0, 1_000_000, 300, 5000, 1000, 2000, 0] {
            let budget = Budget::unlimited().timeout(Duration::from_nanos(nanos));
            let result = runner.run(SEED, &budget, None);
            assert_eq!(runner.board().squares().len(), 100);
            assert_eq!(result.cost, runner.board().cost(Rules::Classic));
            assert!(nanos > 0 || result.cost == 100 * 99 / 2);
        }
    }
}

#[test]
fn a_runner_can_be_cancelled_watched_and_reused() {
    let cancel = Cancel::new();
    cancel.cancel();
    for solver in solvers() {
        let mut runner = solver.prepare(&Problem::square(10).unwrap()).unwrap();
        let unwatched = runner.run(SEED, &Budget::unlimited(), None);
        let cancelled = runner.run(SEED, &Budget::unlimited().cancelled_by(&cancel), None);
        assert_eq!(cancelled.stop, Stop::Cancelled);
        let mut events = 0;
        let mut observer = |event: &Event<'_>| {
            match event.change {
                Change::Place(queen) => assert_eq!(event.board.squares().last(), Some(queen)),
                other => assert_eq!((other, events), (Change::Start, 0)),
            }
            assert_eq!((event.steps, event.cost), (events, event.board.cost(Rules::Classic)));
            events += 1;
        };
        assert_eq!(runner.run(Seed::new(9), &Budget::unlimited(), Some(&mut observer)), unwatched);
        assert_eq!(events, unwatched.steps + 1);
    }
}

#[test]
fn what_cannot_be_taken_is_refused_with_the_cause() {
    let refusal =
        |solver: &dyn Solver, problem| solver.prepare(&problem).err().unwrap().to_string();
    let four = || Problem::square(4).unwrap();
    for solver in solvers() {
        let started = four().with_start(Board::new(vec![0; 4]).unwrap()).unwrap();
        assert!(refusal(&*solver, started).contains("no start"));
        assert!(refusal(&*solver, Problem::square(100_000_001).unwrap()).contains("too large"));
    }
    assert!(refusal(&Backtracking::new(), Problem::square(129).unwrap()).contains("128"));
    assert!(
        refusal(&Construction::new(), four().with_rules(Rules::NoThreeInLine)).contains("classic")
    );
    let blocked = four().with_blocked([Square::new(0, 0)]).unwrap();
    assert!(refusal(&Construction::new(), blocked).contains("blocked"));
}

#[test]
fn three_fixed_queens_in_line_have_no_solution() {
    for queens in [3, 5] {
        let problem = Problem::square(7).unwrap().with_rules(Rules::NoThreeInLine);
        let in_line = (0..3).map(|column| Square::new(2 * column, column));
        let problem = problem.with_queens(queens).unwrap().with_fixed(in_line).unwrap();
        for order in [Branching::LeftToRight, Branching::MostConstrained] {
            let outcome = Backtracking::new().order(order).solve(&problem, SEED).unwrap();
            assert_eq!(outcome.stop(), Stop::NoSolution);
        }
    }
    let in_line = [(0, 0), (2, 1), (4, 2)].map(|(row, column)| Square::new(row, column));
    let full = Problem::new(Size::new(5, 3).unwrap()).with_fixed(in_line).unwrap();
    let outcome = Csp::new().solve(full.with_rules(Rules::NoThreeInLine), SEED).unwrap();
    assert_eq!(outcome.stop(), Stop::NoSolution);
}

#[test]
fn large_boards_are_completed_as_brute_force_does() {
    for problem in support::nearly_full_boards() {
        assert_agrees_with_brute_force(&problem);
        assert_open_squares_are_the_legal_ones(&problem);
    }
}

#[test]
fn the_limit_is_on_the_queens_that_are_missing() {
    let lacking =
        |missing| completion(100_000, move |column| column % 700 == 0 && column / 700 < missing);
    let refusal =
        |problem: Problem| most_constrained().prepare(&problem).err().unwrap().to_string();
    assert!(most_constrained().solve(lacking(MAX_SIDE), SEED).unwrap().is_solved());
    assert!(
        refusal(lacking(MAX_SIDE + 2))
            .ends_with("without a fixed queen. Add 2 more to the fixed queens")
    );
    assert!(
        refusal(lacking(1).with_rules(Rules::NoThreeInLine))
            .contains("128 rows or columns with no three in line")
    );
}

#[test]
fn left_to_right_tries_every_row_of_a_large_board() {
    let problem = completion(1000, |column| column == 7);
    let outcome = Backtracking::new().solve(&problem, SEED).unwrap();
    assert_eq!(outcome.evaluations(), u64::from(outcome.board().squares()[7].row) + 1);
}

#[test]
fn a_large_board_cut_short_is_whole_and_no_solution() {
    let budgets = [Budget::unlimited().max_steps(0), Budget::unlimited().timeout(Duration::ZERO)];
    for problem in [1, 10].map(|missing| completion(1000, |column| column < missing)) {
        for (solver, budget) in
            budgets.iter().flat_map(|budget| searches().map(|solver| (solver, budget)))
        {
            let outcome = solver.solve_within(&problem, SEED, budget).unwrap();
            assert_eq!(outcome.board().squares().len(), 1000);
            assert_eq!(outcome.cost(), outcome.board().view().cost(Rules::Classic));
            assert!(outcome.stop().is_cut_short() && outcome.cost() > 0);
        }
    }
}

fn assert_agrees_with_brute_force(problem: &Problem) {
    let all = support::brute_force(problem);
    for order in [Branching::LeftToRight, Branching::MostConstrained] {
        let outcome = Backtracking::new().order(order).solve(problem, SEED).unwrap();
        assert_eq!(outcome.stop(), if all.is_empty() { Stop::NoSolution } else { Stop::Solved });
        assert_eq!(outcome.cost(), outcome.board().view().cost(problem.rules()));
        if outcome.is_solved() {
            assert!(order != Branching::LeftToRight || *outcome.board() == all[0]);
        } else if problem.queens() > 1 {
            assert_eq!(outcome.board().squares().len(), problem.queens() as usize);
            assert!(outcome.cost() > 0);
        }
    }
}

/// Only on a full square, where no line may be passed over.
fn assert_open_squares_are_the_legal_ones(problem: &Problem) {
    let cost =
        |queens: &[Square]| BoardView::anywhere(problem.size(), queens).cost(problem.rules());
    if !problem.is_full_square() || cost(problem.fixed()) > 0 {
        return;
    }
    let mut observer = |event: &Event<'_>| {
        let queens: Vec<Square> = event.board.squares().collect();
        let mut legal = support::safe_squares(problem, &queens);
        legal.retain(|at| {
            !problem.blocked().contains(at) && cost(&[&queens[..], &[*at]].concat()) == 0
        });
        assert_eq!(event.detail, Some(Detail::Open(&legal)), "{problem}");
    };
    let [left_to_right, most_constrained, forward, _] = searches();
    // Left to right overlooks the lines between fixed queens that leave the board stuck anyway.
    let is_exact = problem.rules() == Rules::Classic || problem.fixed().len() < 2;
    for solver in [most_constrained, forward].into_iter().chain(is_exact.then_some(left_to_right)) {
        solver.prepare(problem).unwrap().run(SEED, &Budget::unlimited(), Some(&mut observer));
    }
}

proptest! {
    #![proptest_config(support::config(1500))]

    #[test]
    fn backtracking_agrees_with_brute_force(problem in support::problems()) {
        assert_agrees_with_brute_force(&problem);
    }

    #[test]
    fn open_squares_are_the_legal_ones(problem in support::problems()) {
        assert_open_squares_are_the_legal_ones(&problem);
    }
}
