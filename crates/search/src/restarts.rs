//! Turns one attempt of a local search into a whole trial.
//!
//! Every local search needs the same things around its attempts: restarts, a cutoff, the best board
//! of all attempts, and a quick end when there is no solution. They are written once, here.

use std::fmt;

use nqueens_board::{BoardView, Placement, Problem, Square};

use crate::budget::Counter;
use crate::stall::Stall;
use crate::{
    Budget, Cutoff, Observer, Run, RunError, Runner, Seed, SolverError, Stop, Trial, Unobserved,
};

/// How often a local search may start again from a fresh board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Restarts {
    /// At most this many times.
    AtMost(u64),
    /// Until it succeeds or the budget ends.
    Unlimited,
}

impl From<u64> for Restarts {
    fn from(limit: u64) -> Self {
        Self::AtMost(limit)
    }
}

impl fmt::Display for Restarts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(limit) => limit.fmt(f),
            Self::Unlimited => f.pad("unlimited"),
        }
    }
}

/// How one attempt of a [`LocalSearch`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    stop: Stop,
    cost: u64,
}

impl Attempt {
    /// An attempt that may take more steps than this counts as [endless](LocalSearch::is_endless).
    /// On a board with no solution, such as 3 × 3, the trial then says so at once. A shorter
    /// attempt takes only a moment, so it is run and the user can watch it fail.
    #[doc(hidden)]
    pub const ENDLESS: u64 = 100_000;

    /// An attempt that ended for the reason `stop`, and whose best board has this `cost`.
    #[inline]
    pub fn new(stop: Stop, cost: u64) -> Self {
        Self { stop, cost }
    }
}

/// One attempt at a problem. [`Restarting`] turns it into a [`Runner`].
pub trait LocalSearch: Send {
    /// Whether the search keeps one queen in each column of the problem's
    /// [`Strip`](nqueens_board::Strip). A given start must then do so too.
    const USES_STRIP: bool = true;

    /// Makes a first board and searches from it. The caller has already counted that board as one
    /// evaluation.
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt;

    /// The best board of the latest attempt.
    fn best(&self) -> BoardView<'_>;

    /// Whether an attempt can end only with a solution or with the budget.
    fn is_endless(&self, _budget: &Budget) -> bool {
        false
    }

    /// How many solutions the trial has collected, for a search that goes on after the first.
    fn collected_count(&self) -> Option<u64> {
        None
    }

    /// The solutions that the trial has collected.
    fn collected(&self) -> Vec<Placement> {
        Vec::new()
    }

    /// The boards that the latest attempt ended with, for a search that keeps a population.
    fn final_population(&self) -> Vec<Placement> {
        Vec::new()
    }
}

/// Runs a [`LocalSearch`] again after each failure, and keeps the best board of all attempts.
#[derive(Debug)]
pub struct Restarting<S> {
    search: S,
    problem: Problem,
    restarts: Restarts,
    cutoff: Option<Cutoff>,
    /// Whether the size is known to have no solution, as 2 × 2 and 3 × 3 are.
    is_known_unsolvable: bool,
    /// Whether the fixed queens and blocked squares are known to leave no solution.
    is_ruled_out: bool,
    /// The best board of the earlier attempts. It is empty if the latest attempt's is as good.
    earlier_best: Vec<Square>,
}

impl<S: LocalSearch> Restarting<S> {
    /// For a search that takes no fixed queens or blocked squares. It refuses a problem that has
    /// any, and a start that the search cannot hold.
    pub fn new(search: S, problem: &Problem, restarts: Restarts) -> Result<Self, SolverError> {
        if problem.is_constrained() {
            let reason =
                "this algorithm takes no fixed queens or blocked squares. Use another algorithm.";
            return Err(SolverError::Unsupported(reason.to_owned()));
        }
        Self::keeping_constraints(search, problem, restarts, false)
    }

    /// For a search that respects fixed queens and blocked squares.
    ///
    /// Pass `is_ruled_out` if they are known to leave no solution. A trial then makes only its
    /// first board, and ends as [`Stop::NoSolution`]. That board may have queens on blocked
    /// squares, and each of those adds 1 to its cost.
    pub fn keeping_constraints(
        search: S,
        problem: &Problem,
        restarts: Restarts,
        is_ruled_out: bool,
    ) -> Result<Self, SolverError> {
        if S::USES_STRIP
            && let Some(start) = problem.start()
            && problem.strip().queens_of(start.view()).is_none()
        {
            let size = problem.size();
            let lines = if size.columns() > size.rows() { "rows" } else { "columns" };
            let queens = problem.queens();
            return Err(SolverError::Unsupported(format!(
                "the start must have one queen in each of the first {queens} {lines}. \
                 Give another start, or leave it out."
            )));
        }
        Ok(Self {
            search,
            problem: problem.clone(),
            restarts,
            cutoff: None,
            is_known_unsolvable: problem.is_known_unsolvable(),
            is_ruled_out,
            earlier_best: Vec::new(),
        })
    }

    #[cold]
    fn queens_on_blocked_squares(&self) -> u64 {
        let is_blocked = |queen: &Square| self.problem.blocked().binary_search(queen).is_ok();
        self.board().squares().filter(is_blocked).count() as u64
    }

    fn is_endless(&self, budget: &Budget) -> bool {
        self.restarts == Restarts::Unlimited
            || (self.cutoff.is_none() && self.search.is_endless(budget))
    }

    #[inline]
    fn run_observed(
        &mut self,
        seed: Seed,
        budget: &Budget,
        observer: impl Observer,
    ) -> Result<Run, RunError> {
        let skips_search =
            self.is_ruled_out || (self.is_known_unsolvable && self.is_endless(budget));
        // The first board is made even then, so that there is a board to report.
        let start_only;
        let budget = if skips_search {
            start_only = budget.clone().max_steps(0);
            &start_only
        } else {
            budget
        };

        let mut trial = Trial::new(&self.problem, seed, budget, observer);
        trial.count_first_board();
        self.earlier_best.clear();
        let mut earlier_cost = u64::MAX;
        let mut stall = Stall::default();
        let last = loop {
            if let Some(cutoff) = self.cutoff {
                trial.cut_off(cutoff);
            }
            let attempt = self.search.attempt(&mut trial);
            let is_final = attempt.stop == Stop::Solved
                || attempt.stop.is_cut_short()
                || self.restarts == Restarts::AtMost(trial.restarts());
            if is_final {
                break attempt;
            }
            if budget.sole_limit() == Some(Counter::Steps)
                && stall.length(trial.steps(), trial.evaluations())
                    > Stall::limit_of_attempts(&self.problem)
            {
                break Attempt { stop: Stop::Budget, ..attempt };
            }
            if let Err(stop) = trial.restart(attempt.stop) {
                break Attempt { stop, ..attempt };
            }
            if attempt.cost < earlier_cost {
                earlier_cost = attempt.cost;
                self.earlier_best.clear();
                self.earlier_best.extend(self.search.best().squares());
            }
        };
        if last.cost <= earlier_cost {
            self.earlier_best.clear();
        }

        let stop = if skips_search { Stop::NoSolution } else { last.stop };
        let penalty = if self.is_ruled_out { self.queens_on_blocked_squares() } else { 0 };
        let cost = last.cost.min(earlier_cost) + penalty;
        let run = trial.verified_run(stop, self.board(), cost)?;
        Ok(Run { solutions: self.search.collected_count().unwrap_or(run.solutions), ..run })
    }
}

impl<S: LocalSearch> Runner for Restarting<S> {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        self.try_run(seed, budget, observer).unwrap_or_else(|error| panic!("{error}"))
    }

    #[inline]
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

    fn set_cutoff(&mut self, cutoff: Cutoff) -> Result<(), SolverError> {
        self.cutoff = Some(cutoff);
        Ok(())
    }

    #[inline]
    fn board(&self) -> BoardView<'_> {
        match self.earlier_best.as_slice() {
            [] => self.search.best(),
            squares => BoardView::anywhere(self.problem.size(), squares),
        }
    }

    fn collected(&self) -> Vec<Placement> {
        self.search.collected()
    }

    fn final_population(&self) -> Vec<Placement> {
        self.search.final_population()
    }
}
