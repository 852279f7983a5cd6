#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cli;
mod count;
mod curve;
mod error;
mod experiment;
mod files;
mod folder;
mod limits;
mod merge;
mod output;
mod plan;
mod publish;
mod registry;
mod report;
mod shard;
mod store;
mod sweep;
mod tally;
mod text;
mod threads;

pub use cli::run_command_line;
pub use error::Error;
pub use experiment::Experiment;
pub use output::{CellSummary, Summary};
pub use registry::{Algorithm, Config, Parameter, Registry};
pub use shard::Shard;
pub use sweep::{Sweep, Update};

// What a caller needs besides, so that this crate is the only dependency.
#[doc(no_inline)]
pub use nqueens_board::{Rules, Size};
#[doc(no_inline)]
pub use nqueens_search::{Cancel, Seed};
#[doc(no_inline)]
pub use nqueens_stats::Interval;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../tests/crates.md")]
struct Manual;
