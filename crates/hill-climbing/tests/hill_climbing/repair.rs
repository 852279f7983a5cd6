//! Min-conflicts and swap repair, seen from outside.

mod contract;
mod min_conflicts;
mod swap_repair;

use nqueens_board::{Board, Problem, Rules, Size, Square};
use nqueens_search::{Budget, Change, Event, Run, Seed, Solver};

/// What an observer saw at one event.
#[derive(Debug)]
struct Frame {
    change: Change,
    queens: Vec<Square>,
    cost: u64,
    evaluations: u64,
}

/// Runs a trial, and checks each cost that it reports against a fresh count.
fn watch(solver: &dyn Solver, problem: &Problem, seed: u64, budget: &Budget) -> (Run, Vec<Frame>) {
    let mut frames = Vec::new();
    let mut observer = |&Event { change, board, cost, evaluations, .. }: &Event<'_>| {
        assert_eq!(cost, board.cost(problem.rules()), "{problem}, seed {seed}");
        frames.push(Frame { change, queens: board.squares().collect(), cost, evaluations });
    };
    let mut runner = solver.prepare(problem).unwrap();
    let run = runner.run(Seed::new(seed), budget, Some(&mut observer));
    assert_eq!(run.cost, runner.board().cost(problem.rules()), "{problem}, seed {seed}");
    (run, frames)
}

fn assert_always_solves(solver: &dyn Solver, problem: &Problem, trials: u64) {
    let mut runner = solver.prepare(problem).unwrap();
    let budget = Budget::standard(problem);
    for seed in 0..trials {
        let run = runner.run(Seed::new(seed), &budget, None);
        assert!(problem.is_solved_by(runner.board()), "{problem}, seed {seed}: {run:?}");
        assert_eq!((run.stop.name(), run.cost), ("solved", 0));
    }
}

fn refusal(solver: impl Solver, problem: &Problem) -> String {
    solver.prepare(problem).err().expect("it is refused").to_string()
}

fn square(n: u32) -> Problem {
    Problem::square(n).unwrap()
}

fn rectangle(rows: u32, columns: u32, queens: u32) -> Problem {
    Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap()
}

fn no_three(problem: Problem) -> Problem {
    problem.with_rules(Rules::NoThreeInLine)
}

fn starting_from(queens: &[u32]) -> Problem {
    square(queens.len() as u32).with_start(Board::new(queens.to_vec()).unwrap()).unwrap()
}
