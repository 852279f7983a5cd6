//! Passes the values of parameters to the builder of a solver.

use nqueens_search::Solver;

/// Lets a builder skip a value that is `auto`:
/// `Tabu::new().with(config.whole("tenure"), Tabu::tenure)`.
pub(super) trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<S: Solver> With for S {}
