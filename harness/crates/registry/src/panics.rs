//! Turns a panic in a solver into an ordinary error.
//!
//! A solver may be a student's own code, and `Trial::finish` panics at a false claim of a solution.
//! The trials that have finished must not be lost then. So commands call a solver through here.

use std::any::Any;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use nqueens_board::Problem;
use nqueens_search::{RunError, Runner, Seed, Solver};
use nqueens_text::{Error, Result};

/// Runs a solver's code, and turns a panic in it into its failure.
pub fn catching_panics<T>(run: impl FnOnce() -> Result<T, RunError>) -> Result<T, RunError> {
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(result) => result,
        Err(payload) => Err(RunError::Failed(message_of(&*payload).into())),
    }
}

/// Makes `solver` ready for `problem`. If it panics, the error names its setting, `config`, and
/// the `seed` of the first trial.
pub fn prepare(
    solver: &dyn Solver,
    config: impl Display,
    problem: &Problem,
    seed: Seed,
) -> Result<Box<dyn Runner>> {
    match catching_panics(|| Ok(solver.prepare(problem))) {
        Ok(prepared) => prepared.map_err(Error::input),
        Err(cause) => Err(Error::solver(config, problem, seed, cause)),
    }
}

/// `panic!` carries a `String` if its message has arguments, and a `&str` if it has none.
fn message_of(payload: &(dyn Any + Send)) -> &str {
    if let Some(formatted) = payload.downcast_ref::<String>() {
        return formatted;
    }
    payload.downcast_ref::<&str>().copied().unwrap_or("it panicked")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_of_a_panic_is_kept() {
        let row = 9;
        let formatted = catching_panics::<()>(|| panic!("there is no row {row}"));
        assert!(formatted.unwrap_err().to_string().contains("there is no row 9"));
        let plain = catching_panics::<()>(|| panic!("no board"));
        assert!(plain.unwrap_err().to_string().contains("no board"));
    }
}
