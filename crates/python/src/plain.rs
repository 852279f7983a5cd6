//! A plain Python function as a solver: one that takes the size, and returns a board.
//!
//! Its search cannot be watched, so it is treated as a program is. Its board may lack queens, or
//! have two in a column. That board is costed and verified here, which decides how the trial ended.

use std::time::Duration;

use nqueens_board::{BoardView, Problem, Reader, Size, Square};
use nqueens_model::{Domain, Moves};
use nqueens_programs::cost_of_any_board;
use nqueens_search::{
    Answer, Budget, Counts, Event, Observer, Run, RunError, Runner, Seed, Solver, SolverError,
    Stop, Unobserved,
};
use pyo3::prelude::*;

use crate::costs::CostedBoard;
use crate::error::bad_input;
use crate::solver::{Function, MAX_SIDE, time_of_children};
use crate::statement::Statement;
use crate::trial::Trial;

/// The row and the column of each queen, and whether the text shows a whole board.
type ReadBoard = (Vec<(u32, u32)>, bool);

/// Every board in `text`, as `harness check -n` reads them.
#[pyfunction]
pub(crate) fn read_boards(text: &str, n: u32) -> PyResult<Vec<ReadBoard>> {
    let size = Size::square(n).map_err(bad_input)?;
    let mut boards = Vec::new();
    for reading in Reader::new().size(size).boards(text) {
        let reading = reading.map_err(bad_input)?;
        let queens = reading.placement().squares();
        let is_whole = reading.shows_size() || queens.len() == n as usize;
        boards.push((queens.iter().map(|queen| (queen.row, queen.column)).collect(), is_whole));
    }
    Ok(boards)
}

/// Its callable takes only the size and the seed from the trial, and returns a [`Statement`].
pub(crate) struct PlainFunction(pub(crate) Function);

impl Solver for PlainFunction {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        SolverError::require_within(problem, MAX_SIDE)?;
        let is_n_by_n = Size::square(problem.queens()).is_ok_and(|size| size == problem.size());
        if !is_n_by_n || problem.start().is_some() {
            let reason = "this function is told only n, so it cannot use a given start, or a board \
                          that is not n by n. Write a function that takes a `Trial`";
            return Err(SolverError::Unsupported(reason.to_owned()));
        }
        Ok(Box::new(PlainRunner {
            function: self.0.clone(),
            domain: Domain::new(problem, Moves::Shift)?,
            board: None,
            is_cut_short: false,
            ended_time: Duration::ZERO,
        }))
    }
}

struct PlainRunner {
    function: Function,
    domain: Domain,
    /// The board of the latest trial, if it gave one.
    board: Option<Vec<Square>>,
    is_cut_short: bool,
    /// The time of the trials that were ended in another process.
    ended_time: Duration,
}

impl PlainRunner {
    fn call(&self, py: Python<'_>, seed: Seed) -> PyResult<Py<Statement>> {
        let Function { callable, config } = &self.function;
        let no_start = CostedBoard { rows: Vec::new(), cost: 0 };
        let trial = Trial::new(&self.domain, seed, no_start);
        Ok(callable.bind(py).call1((config, trial))?.cast_into::<Statement>()?.unbind())
    }

    /// Keeps the board of `statement`, and says how the trial stopped.
    fn judge(&mut self, statement: &Statement, budget: &Budget) -> Stop {
        self.board = None;
        if let Some((stop, time)) = statement.ended {
            self.ended_time += time;
            return stop;
        }
        // The function cannot be stopped at a count, so an answer that took more is not accepted.
        if budget.is_given() && exceeds(statement.counts, budget) {
            return Stop::Budget;
        }
        self.board.clone_from(&statement.board);
        if self.domain.problem().is_solved_by(self.board()) {
            Stop::Solved
        } else if statement.is_unsolvable {
            Stop::NoSolution
        } else {
            Stop::LocalMinimum
        }
    }
}

fn exceeds(counts: Counts, budget: &Budget) -> bool {
    budget.step_limit().is_some_and(|limit| counts.steps > limit)
        || budget.evaluation_limit().is_some_and(|limit| counts.evaluations > limit)
}

impl Runner for PlainRunner {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.try_run(seed, budget, observer).expect("the harness calls `try_run`")
    }

    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        let domain = self.domain.clone();
        let problem = domain.problem();
        // This trial counts nothing. It only finds out whether the answer came too late.
        let timer = nqueens_search::Trial::new(problem, seed, budget, Unobserved);
        let statement = Python::attach(|py| self.call(py, seed))
            .map_err(|error| RunError::Failed(error.into()))?;
        let statement = statement.get();
        let stop = self.judge(statement, budget);
        let cost = cost_of_any_board(problem, self.board());
        let mut run = timer.finish(stop, self.board(), cost);
        run.steps = statement.counts.steps;
        run.restarts = statement.counts.restarts;
        run.evaluations = statement.counts.evaluations;
        self.is_cut_short = stop.is_cut_short();
        if let Some(observer) = observer {
            observer.observe(&Event::of_result(&run, self.board()));
        }
        Ok(run)
    }

    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.domain.problem().size(), self.board.as_deref().unwrap_or_default())
    }

    fn answer(&self) -> Answer<'_> {
        match self.board {
            Some(_) => Answer::Best,
            None if self.is_cut_short => Answer::Unfinished,
            None => Answer::GaveUp,
        }
    }

    fn time_elsewhere(&self) -> Duration {
        self.ended_time + time_of_children()
    }
}
