#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod endgame;
mod error;
mod estimate;
mod estimation;
mod estimator;
mod in_line;
mod layout;
mod remainder;
mod resampler;
mod sampler;
mod schedule;
mod stage;
mod tally;
mod tree;
mod wide;

pub use error::Error;
pub use estimate::{Doubt, Estimate};
pub use estimation::{Estimation, Goal};
pub use estimator::{Estimator, MAX_SIDE, MAX_SIDE_WITH_NO_THREE_IN_LINE};
pub use sampler::{MOST_LISTED, Sampler};
pub use stage::Arithmetic;

// What a caller needs besides, so that this crate is the only dependency.
#[doc(no_inline)]
pub use nqueens_board::{Placement, Problem, ProblemError, Rules, Size, SizeError, Square};
#[doc(no_inline)]
pub use nqueens_search::{Cancel, Seed};
