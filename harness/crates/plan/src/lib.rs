//! What a sweep is asked to do, and the checked list of combinations that does it.
//!
//! A user writes an [`Experiment`](experiment::Experiment). An [`Expansion`] checks it and makes a
//! [`Plan`], which has one [`Combination`] for each setting on each problem. A plan is plain
//! data, and is stored with the results.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.

#![forbid(unsafe_code)]

pub mod assemble;
mod ceiling;
mod combination;
mod configs;
mod draw;
pub mod experiment;
mod format;
pub mod given_limits;
mod grid;
mod hash;
pub mod limits;
mod plan;
pub mod precision;
mod problem;
mod problems;
mod setup;
pub mod shard;
mod terms;

pub use ceiling::Ceiling;
pub use combination::{Combination, Exact};
pub use draw::{Draw, Drawn};
pub use format::{FIRST_FORMAT, LATEST_FORMAT};
pub use grid::Expansion;
pub use plan::Plan;
pub use problem::{CombinationProblem, Instances};
pub use setup::{Setup, Setups};
pub use terms::{Layout, Terms};
