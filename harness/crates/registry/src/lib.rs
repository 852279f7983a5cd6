//! The one table of algorithms and their parameters.
//!
//! The table drives the reading of a setting such as `tabu:tenure=5`, and all that
//! `harness algorithms` prints. So no other crate needs to know an algorithm by name. To add an
//! algorithm, write a file in `standard/`, introduce it in `standard/introductions.rs`, and list it
//! in `standard.rs`.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod algorithm;
#[cfg(test)]
mod brute_force;
mod config;
mod cutoff;
mod defaults;
mod distinct;
mod formula;
mod general_solvers;
mod interning;
mod introduction;
pub mod panics;
mod parameter;
mod registry;
mod resolved;
mod standard;
mod value;

pub use algorithm::{Algorithm, Config, Name};
pub use defaults::{ALL_SOLUTIONS, DEFAULT_SWEEP};
pub use distinct::USUAL_SIDEWAYS;
pub use formula::Formula;
pub use interning::interned;
pub use introduction::Introduction;
pub use parameter::Parameter;
pub use registry::Registry;
pub use resolved::Resolved;
pub use value::Value;
