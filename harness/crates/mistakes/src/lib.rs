//! Hill climbers with the usual mistakes, and the marks that those leave on a board.
//!
//! An audit runs a [`FaultyClimber`] many thousands of times, and makes an [`Inspection`] of every
//! board that it is given. These are its inner loops, so they have a crate that is fully optimised.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod climber;
mod inspection;
mod lines;

pub use climber::{Fault, FaultyClimber, FaultyTrial, Start, Ties};
pub use inspection::{BetterMoves, Inspection, has_better_swap};
