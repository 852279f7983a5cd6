//! Why a problem cannot be estimated or sampled.

use nqueens_board::{Problem, ProblemError};

/// Why there is no estimate, or no random solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was given is no problem.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The problem is outside what the method takes. The text says why.
    #[error("{0}")]
    Unsupported(String),
    /// The work was cancelled before it had anything to show.
    #[error("the work was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn cannot_estimate(problem: &Problem, reason: &str) -> Self {
        Self::Unsupported(format!("cannot estimate the solutions of {problem}: {reason}"))
    }

    pub(crate) fn cannot_sample(problem: &Problem, reason: &str) -> Self {
        Self::Unsupported(format!("cannot sample the solutions of {problem}: {reason}"))
    }
}
