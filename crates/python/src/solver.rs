//! A Python function as a solver.
//!
//! The function claims nothing. Whatever it returns is costed here, and that decides how its trial
//! ended.

use std::sync::Arc;
use std::time::Duration;

use nqueens_harness::{
    BoardView, Budget, Observer, Problem, Run, RunError, Runner, Seed, Solver, SolverError, Stop,
    Unobserved,
};
use nqueens_model::{Domain, Moves};
use nqueens_search::Answer;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::costs::CostedBoard;
use crate::meter::METER;
use crate::statement::Statement;
use crate::trial::{BudgetEnded, Trial};

/// A longer board would take gigabytes as a Python list.
pub(crate) const MAX_SIDE: u32 = 10_000_000;

/// A Python callable. It is called with the text of its setting, and a [`Trial`].
#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) callable: Arc<Py<PyAny>>,
    pub(crate) config: String,
}

struct FunctionRunner {
    function: Function,
    domain: Domain,
    /// The board that the latest trial reports.
    best: Vec<u32>,
    returned: Returned,
    /// The time of the trials that were ended in another process.
    ended_time: Duration,
}

/// What the function handed back.
enum Returned {
    Board(CostedBoard),
    GaveUp,
    /// Its budget ended first.
    Unfinished,
    /// It has proved that there is no solution.
    Unsolvable,
    /// It was not called. The trial has this stop, and has taken this time.
    Ended(Stop, Duration),
}

impl Solver for Function {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        SolverError::require_within(problem, MAX_SIDE)?;
        let is_off_strip =
            problem.start().is_some_and(|start| problem.strip().queens_of(start.view()).is_none());
        if is_off_strip {
            let reason = "a function needs a start with one queen in each column";
            return Err(SolverError::Unsupported(reason.to_owned()));
        }
        Ok(Box::new(FunctionRunner {
            function: self.clone(),
            domain: Domain::new(problem, Moves::Shift)?,
            best: Vec::new(),
            returned: Returned::Unfinished,
            ended_time: Duration::ZERO,
        }))
    }
}

impl FunctionRunner {
    fn run_observed(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: impl Observer,
    ) -> Result<Run, RunError> {
        let problem = self.domain.problem();
        let Function { callable, config } = &self.function;
        let mut meter = nqueens_harness::Trial::new(problem, seed, budget, observer);
        let mut rows = vec![0; problem.queens() as usize];
        self.domain.start(&mut meter, &mut rows);
        let start = CostedBoard::new(problem, rows);
        meter.report_start(problem.strip().view(&start.rows), start.cost);

        let ending = Python::attach(|py| {
            let trial = Bound::new(py, Trial::new(&self.domain, seed, start))?;
            let returned = METER.set(&mut meter, || callable.bind(py).call1((config, &trial)));
            trial.borrow_mut().is_over = true;
            let trial = trial.borrow();
            let returned = Returned::read(py, problem, &trial, returned)?;
            PyResult::Ok(Ending::new(&trial, returned))
        });
        let Ending { stop, best, returned, restarts } =
            ending.map_err(|error| RunError::Failed(error.into()))?;
        self.best = best.rows;
        if let Returned::Ended(_, time) = returned {
            self.ended_time += time;
        }
        self.returned = returned;
        let mut run = meter.finish(stop, self.board(), best.cost);
        run.restarts = restarts;
        Ok(run)
    }
}

impl Returned {
    fn read(
        py: Python<'_>,
        problem: &Problem,
        trial: &Trial,
        returned: PyResult<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let has_ended = trial.stop.is_some();
        match returned {
            Err(error) if has_ended && error.is_instance_of::<BudgetEnded>(py) => {
                Ok(Self::Unfinished)
            }
            Err(error) => Err(error),
            // What comes after the budget does not count, even if the function caught its end.
            Ok(_) if has_ended => Ok(Self::Unfinished),
            Ok(value) if value.is_none() || value.is(&*PyBool::new(py, false)) => Ok(Self::GaveUp),
            Ok(value) => match value.cast::<Statement>().map(Bound::get) {
                Ok(&Statement { ended: Some((stop, time)), .. }) => Ok(Self::Ended(stop, time)),
                Ok(Statement { is_unsolvable: true, .. }) => Ok(Self::Unsolvable),
                _ => CostedBoard::read(problem, &value).map(Self::Board),
            },
        }
    }
}

/// How a trial ended.
struct Ending {
    stop: Stop,
    /// The board that the trial reports.
    best: CostedBoard,
    returned: Returned,
    restarts: u64,
}

impl Ending {
    fn new(trial: &Trial, returned: Returned) -> Self {
        // A failed trial reports the best board that it saw. But if that board was a solution and
        // the function did not return it, then the function has not solved the problem.
        let has_seen_solution = trial.best.cost == 0;
        let best = match &returned {
            Returned::Board(board) if has_seen_solution || board.cost <= trial.best.cost => board,
            Returned::GaveUp | Returned::Unsolvable if has_seen_solution => &trial.current,
            _ => &trial.best,
        };
        let stop = match returned {
            Returned::Ended(stop, _) => stop,
            _ if best.cost == 0 => Stop::Solved,
            Returned::Unsolvable => Stop::NoSolution,
            _ => trial.stop.unwrap_or(Stop::LocalMinimum),
        };
        Self { stop, best: best.clone(), returned, restarts: trial.restarts }
    }
}

impl Runner for FunctionRunner {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.try_run(seed, budget, observer).expect("the harness calls `try_run`")
    }

    fn try_run(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Run, RunError> {
        match observer {
            Some(observer) => self.run_observed(seed, budget, observer),
            None => self.run_observed(seed, budget, Unobserved),
        }
    }

    fn board(&self) -> BoardView<'_> {
        self.domain.strip().view(&self.best)
    }

    fn time_elsewhere(&self) -> Duration {
        self.ended_time + time_of_children()
    }

    fn answer(&self) -> Answer<'_> {
        match &self.returned {
            Returned::Board(board) if board.rows == self.best => Answer::Best,
            Returned::Board(board) => Answer::Other(self.domain.strip().view(&board.rows)),
            Returned::GaveUp | Returned::Unsolvable => Answer::GaveUp,
            Returned::Unfinished | Returned::Ended(..) => Answer::Unfinished,
        }
    }
}

/// A function may hand its work to another program. The system adds up the time of every child
/// process that has ended.
#[cfg(unix)]
pub(crate) fn time_of_children() -> Duration {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Duration::ZERO };
    let time = usage.user_time() + usage.system_time();
    Duration::from_micros(time.num_microseconds().unsigned_abs())
}

/// Windows keeps no such sum.
#[cfg(not(unix))]
pub(crate) fn time_of_children() -> Duration {
    Duration::ZERO
}
