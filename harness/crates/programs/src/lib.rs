//! Runs another program as a solver.
//!
//! The [`supervisor`] runs other people's code in a child process, within a limit. It knows nothing
//! of queens. A [`Program`] is built on it: a command that becomes an algorithm of the registry. A
//! command may take its problem as a model in a file, and the [`GeneralSolvers`] are such commands.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.

mod by_model;
mod command;
mod digest;
mod general;
mod notes;
mod one_shot;
mod output;
mod program;
mod question;
mod resident;
mod solver;
pub mod supervisor;
mod template;

pub use general::GeneralSolvers;
pub use program::{Mode, Program};
pub use solver::{DEFAULT_TIME_LIMIT, cost_of_any_board};
