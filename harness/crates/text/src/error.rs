//! The one error type of the harness.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use nqueens_search::{RunError, Seed};

/// Why the harness could not do what was asked. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request, or a file that it names, is wrong. Nothing was run or changed.
    #[error("{0}")]
    Input(Refusal),
    /// A file or a stream failed.
    #[error("cannot {action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done: "write runs/summary.csv".
        action: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A solver failed, or it claimed that a board is a solution when it is not.
    #[error("{config} failed on {problem} with seed {seed}: {cause}")]
    #[non_exhaustive]
    Solver {
        /// The setting, as `--algorithm` takes them.
        config: String,
        /// The problem, in words.
        problem: String,
        /// The seed that repeats the trial.
        seed: Seed,
        /// What went wrong.
        cause: RunError,
    },
    /// The work was cancelled before it had anything to show.
    #[error("the work was interrupted")]
    Interrupted,
}

/// What is wrong with a request.
///
/// It displays as the command line says it. Python and the lab have their own names for the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The field that is at fault, such as `max-steps`, if it is a single one.
    pub field: Option<String>,
    /// What is wrong, and how to fix it.
    pub cause: String,
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.field {
            // The cause names the parameter, which may have been given without `--set`.
            Some(field) if field != "set" => write!(f, "--{field}: {}", self.cause),
            _ => f.write_str(&self.cause),
        }
    }
}

/// A result whose error is the harness's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error::Input`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::input(format!($($message)*)))
    };
}

#[doc(hidden)]
impl Error {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(Refusal { field: None, cause: cause.to_string() })
    }

    pub fn io(action: impl Display, cause: io::Error) -> Self {
        // One of our own errors may have passed through a writer.
        cause.downcast().unwrap_or_else(|cause| Self::Io { action: action.to_string(), cause })
    }

    pub fn solver(
        config: impl Display,
        problem: impl Display,
        seed: Seed,
        cause: RunError,
    ) -> Self {
        Self::Solver { config: config.to_string(), problem: problem.to_string(), seed, cause }
    }

    /// Says where bad input was found, such as in which file or on which line.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        self.amended(|refusal| refusal.cause = format!("{place}: {}", refusal.cause))
    }

    /// Says which field of the request is at fault, unless that is known already.
    #[must_use]
    pub fn in_field(self, field: &str) -> Self {
        self.amended(|refusal| {
            refusal.field.get_or_insert_with(|| field.to_owned());
        })
    }

    /// Says that the field was given at `origin`, a line of a file. It then has its name in that
    /// file, whoever reads the message.
    #[must_use]
    pub fn given_at(self, origin: &str) -> Self {
        self.amended(|refusal| {
            refusal.cause = match refusal.field.take() {
                Some(field) => format!("{origin}: {field}: {}", refusal.cause),
                None => format!("{origin}: {}", refusal.cause),
            };
        })
    }

    /// Adds `advice` to the end of the message about bad input.
    #[must_use]
    pub fn advising(self, advice: &str) -> Self {
        self.amended(|refusal| refusal.cause += advice)
    }

    fn amended(mut self, amend: impl FnOnce(&mut Refusal)) -> Self {
        if let Self::Input(refusal) = &mut self {
            amend(refusal);
        }
        self
    }
}

/// Names the file in an I/O error.
pub trait OnFile<T> {
    /// The error then reads "cannot `verb` `path`".
    fn on_file(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T> OnFile<T> for io::Result<T> {
    fn on_file(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(format_args!("{verb} {}", path.display()), cause))
    }
}
