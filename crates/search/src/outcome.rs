//! The result of a trial.
//!
//! A [`Run`] has only numbers, so a sweep can handle millions of them quickly. An [`Outcome`] adds
//! the best board, for a caller who runs one trial.

use nqueens_board::{BoardView, Placement, Problem};

use crate::{RunError, Stop};

/// What one trial measured. [`Trial::finish`](crate::Trial::finish) makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run {
    /// Why the last attempt ended.
    pub stop: Stop,
    /// Moves, proposals, generations or queens placed, over all attempts.
    pub steps: u64,
    /// Failed attempts before the last.
    pub restarts: u64,
    /// Candidates whose cost the algorithm looked at, over all attempts.
    pub evaluations: u64,
    /// The cost of the best board reached.
    pub cost: u64,
    /// Distinct solutions found: 0 or 1, unless the solver collects them.
    pub solutions: u64,
    /// Queens taken back, over all attempts. Only a backtracking search counts them.
    pub backtracks: Option<u64>,
    /// What the solver said about the trial, if it is another program.
    #[doc(hidden)]
    pub reported: Option<Reported>,
}

/// Which counts a user's program has printed. A count that it did not print is 0 in the [`Run`].
///
/// This type is for the crates of this workspace, and may change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reported {
    pub steps: bool,
    pub restarts: bool,
    pub evaluations: bool,
    /// Whether it said that it had found a solution.
    pub claim: Option<bool>,
}

/// The counters of a trial that runs without a [`Trial`](crate::Trial), as those of a batch do.
///
/// This type is for the crates of this workspace, and may change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub steps: u64,
    pub restarts: u64,
    pub evaluations: u64,
}

impl Counts {
    /// Ends the trial. If it claims a solution, the verifier must accept `board`.
    #[inline(always)]
    pub fn finish(
        self,
        problem: &Problem,
        stop: Stop,
        board: BoardView<'_>,
        cost: u64,
    ) -> Result<Run, RunError> {
        if stop == Stop::Solved && !problem.is_solved_by(board) {
            return Err(RunError::FalseSolution);
        }
        let Self { steps, restarts, evaluations } = self;
        let solutions = (stop == Stop::Solved).into();
        Ok(Run {
            stop,
            steps,
            restarts,
            evaluations,
            cost,
            solutions,
            backtracks: None,
            reported: None,
        })
    }
}

/// A trial's measures together with its best board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    run: Run,
    board: Placement,
    solutions: Vec<Placement>,
}

impl Outcome {
    pub(crate) fn new(run: Run, board: Placement, solutions: Vec<Placement>) -> Self {
        Self { run, board, solutions }
    }

    /// Whether the trial reached its goal.
    pub fn is_solved(&self) -> bool {
        self.run.stop == Stop::Solved
    }

    /// Why the last attempt ended.
    pub fn stop(&self) -> Stop {
        self.run.stop
    }

    /// Moves, proposals, generations or queens placed, over all attempts.
    pub fn steps(&self) -> u64 {
        self.run.steps
    }

    /// Failed attempts before the last.
    pub fn restarts(&self) -> u64 {
        self.run.restarts
    }

    /// Candidates whose cost the algorithm looked at, over all attempts.
    pub fn evaluations(&self) -> u64 {
        self.run.evaluations
    }

    /// Queens taken back, over all attempts. Only a backtracking search counts them.
    pub fn backtracks(&self) -> Option<u64> {
        self.run.backtracks
    }

    /// The cost of [`board`](Self::board).
    pub fn cost(&self) -> u64 {
        self.run.cost
    }

    /// The best board reached.
    pub fn board(&self) -> &Placement {
        &self.board
    }

    /// The solutions of a solver that collects them; empty for one that stops at the first.
    pub fn collected(&self) -> &[Placement] {
        &self.solutions
    }
}
