//! The two kinds of failure: a solver refuses to start, or a trial gives no result.

use std::error::Error;
use std::fmt::Display;

use nqueens_board::{Problem, ProblemError, Rules};

/// Why a solver cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// The size or the queens do not make a valid problem.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The solver does not take this kind or size of problem.
    #[error("{0}")]
    Unsupported(String),
    /// The solver needs something that this machine lacks, such as a program.
    #[error("{0}")]
    Unavailable(String),
    /// A parameter is out of range, or it contradicts another one.
    #[error("`{name}` {reason}")]
    #[non_exhaustive]
    Setting {
        /// The parameter, as the command line spells it.
        name: &'static str,
        /// What is wrong, in words that continue the sentence after the name.
        reason: String,
    },
}

impl SolverError {
    /// An error for a bad parameter. The `reason` continues the sentence after the `name`, as in
    /// "must be at least 2, not 1".
    pub fn setting(name: &'static str, reason: impl Display) -> Self {
        Self::Setting { name, reason: reason.to_string() }
    }

    /// Refuses a board with more than `max_side` rows or columns.
    pub fn require_within(problem: &Problem, max_side: u32) -> Result<(), Self> {
        if problem.size().longer_side() <= max_side {
            return Ok(());
        }
        Err(Self::Unsupported(format!(
            "{} is too large for this algorithm. Its limit is {max_side} rows or columns. \
             Use a smaller board or another algorithm.",
            problem.size()
        )))
    }

    /// Refuses a board with more than `max_side` rows or columns, and any rules but the classic
    /// ones.
    pub fn require_plain(problem: &Problem, max_side: u32) -> Result<(), Self> {
        match problem.rules() {
            Rules::Classic => Self::require_within(problem, max_side),
            other => Err(Self::Unsupported(format!(
                "this algorithm takes only the classic rules, not {other}. Use another algorithm."
            ))),
        }
    }
}

/// Why a trial has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The solver claimed a solution that the verifier rejects.
    #[error("the solver claimed a false solution")]
    FalseSolution,
    /// The solver failed for a reason of its own.
    #[error(transparent)]
    Failed(Box<dyn Error + Send + Sync>),
}
