#![doc = include_str!("../README.md")]

mod join;

pub use join::{Join, TooLarge, Worker};

mod backtracking;
mod construction;
mod cpu;
mod geometry;
mod mask;
mod search;
mod unfinished;

use nqueens_board::Problem;
use nqueens_search::SolverError;

pub use backtracking::{Backtracking, Branching};
pub use construction::Construction;
pub use mask::MAX_SIDE;

fn require_no_start(problem: &Problem) -> Result<(), SolverError> {
    match problem.start() {
        None => Ok(()),
        Some(_) => Err(SolverError::Unsupported(
            "exact search builds up from an empty board and takes no start; \
             fix the queens that must stay, or use a local search"
                .into(),
        )),
    }
}
