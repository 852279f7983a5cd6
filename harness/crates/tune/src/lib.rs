//! Finds the setting of an algorithm that needs the fewest evaluations per solution.
//!
//! A [`Tuning`] names a problem and a [`Space`] of settings, and [`search()`] races settings from
//! that space against each other. In a race, each setting gets the same number of evaluations, and
//! the worse ones drop out. Work is counted in evaluations and never in time, so the [`Outcome`]
//! depends only on the seed.
//!
//! In this crate, the *work* of a setting is its evaluations per solution, with those of failed
//! trials included.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod allowance;
mod candidate;
mod dimension;
mod outcome;
mod record;
mod rounds;
mod scale;
mod search;
mod space;
mod tuning;

pub use outcome::Outcome;
pub use search::search;
pub use space::Space;
pub use tuning::{EFFORTS, Tuning};
