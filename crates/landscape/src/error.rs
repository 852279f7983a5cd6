//! The reasons why there are no exact rates.

use nqueens_board::ProblemError;

use crate::limits::{MAX_SIDE, MAX_SIDE_FOR_SWAPS, MAX_SIDEWAYS};
use crate::prospect::Prospect;

/// Why there are no exact rates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LandscapeError {
    /// What was given is not a problem at all.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The problem is not the plain one.
    #[error(
        "exact rates need n queens on an empty n × n board, with the classic rules and a random \
         start. For any other problem, run a sweep"
    )]
    Unsupported,
    /// This many queens are more than 8, or more than 10 for swaps.
    #[error(
        "n = {0} is too large for exact rates. Shifts reach {0}^{0} boards, which would need about \
         {memory} of memory. For shifts the limit is n = {MAX_SIDE}, and for swaps n = \
         {MAX_SIDE_FOR_SWAPS}. For a larger board, run a sweep",
        memory = memory_needed(*.0)
    )]
    TooLarge(u32),
    /// This sideways limit is more than 10,000.
    #[error("exact rates take a sideways limit of at most {MAX_SIDEWAYS}, not {0}")]
    TooManySideways(u32),
    /// The work was asked to stop.
    #[error("the exact rates were cancelled")]
    Cancelled,
}

/// Each of the nⁿ boards has a byte for its cost, and shares a prospect with its three reflections.
fn memory_needed(n: u32) -> String {
    let per_board = (1 + size_of::<Prospect>() / 4) as f64;
    let digits = f64::from(n) * f64::from(n).log10() + per_board.log10();
    let thousands = (digits / 3.0).floor();
    match ["B", "kB", "MB", "GB", "TB", "PB"].get(thousands as usize) {
        Some(unit) => format!("{:.0} {unit}", 10_f64.powf(digits - 3.0 * thousands)),
        None => format!("10^{digits:.0} bytes"),
    }
}
