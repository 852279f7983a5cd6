//! Runs the trials of a plan, and adds them up.
//!
//! A *trial* is one algorithm on one problem with one seed. A *combination* is one setting of an
//! algorithm on one problem, and it has many trials. A *sweep* runs the trials of many
//! combinations.
//!
//! This crate touches no file and no terminal. Finished work goes to a [`Store`](store::Store), and
//! messages go to a listener. A trial takes this way through the crate:
//!
//! 1. [`dispatch`] cuts the missing trials of a [`State`](state::State) into [jobs](job::Job).
//! 2. A [`worker`] runs a job. It encodes a [`row`] for each trial, and adds up a [`tally`].
//! 3. The tally and the [`times`] join the [`progress`] of the combination, and the rows go to the
//!    store.
//! 4. A [`summary`] turns the tallies into estimates.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.

#![forbid(unsafe_code)]

mod boards;
pub mod by_step;
pub mod counted;
pub mod curve;
pub mod dependence;
pub mod dispatch;
pub mod find;
pub mod finds;
pub mod history;
pub mod job;
pub mod known;
mod leb128;
mod long_trials;
pub mod machine;
pub mod progress;
pub mod repeat;
pub mod reports;
mod rounds;
pub mod row;
mod schedule;
pub mod state;
pub mod store;
pub mod summary;
pub mod tally;
pub mod theory;
pub mod threads;
pub mod times;
mod update;
mod verdicts;
pub mod worker;

pub use boards::{Boards, board_as_text};
pub use update::Update;
