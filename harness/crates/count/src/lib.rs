//! Long counts of solutions: running them in tasks, and saying what they find.
//!
//! A count is cut into numbered tasks. They depend only on the problem, so a count can continue on
//! another machine, or with another number of threads. Its [`State`] says which tasks are finished.
//! After a stop, only the tasks that were under way are done again.
//!
//! Shard I of K has every K-th task, and its total is marked as partial. The totals of all K shards
//! add up to the whole count. A shard can hold a fraction of a class of symmetric solutions, such
//! as 223.375. Those fractions add up too.
//!
//! This crate opens no files. Its caller hands it a [`Checkpoint`].
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.

#![forbid(unsafe_code)]

mod answer;
mod approximation;
mod forecast;
mod plan;
mod run;
mod state;
mod table;

pub use answer::{Answer, SHARD_KIND};
pub use approximation::Approximation;
pub use forecast::Forecast;
pub use plan::{Plan, Question};
pub use run::{Checkpoint, run};
pub use state::State;
pub use table::{Row, Table};
