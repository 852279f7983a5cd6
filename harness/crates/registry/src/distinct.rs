//! The hill climbers that an audit tells apart.
//!
//! Several settings move in exactly the same way. These lists have one setting of each kind.

use nqueens_hill_climbing::Moves;
use nqueens_search::Restarts;
use nqueens_text::Result;

use crate::algorithm::Config;
use crate::registry::Registry;

/// The limits on sideways moves that courses and papers set.
pub const USUAL_SIDEWAYS: [u64; 3] = [0, 10, 100];

/// In a random order, `steepest` moves as `random-best` does, and `first-choice` as `stochastic`.
const DISTINCT_SHIFTS: &[&str] = &[
    "steepest",
    "random-best",
    "stochastic",
    "first-choice",
    "steepest:order=top-down",
    "first-choice:order=top-down",
];

const DISTINCT_SWAPS: &[&str] = &[
    "steepest:moves=swap",
    "random-best:moves=swap",
    "stochastic:moves=swap",
    "first-choice:moves=swap",
];

impl Registry {
    /// Every hill climber that moves in a way of its own, with these limits.
    #[doc(hidden)]
    pub fn climbers(
        &self,
        moves: Moves,
        sideways: u64,
        restarts: Restarts,
    ) -> Result<Vec<Config<'_>>> {
        let limited =
            |name| self.config(&format!("{name}:sideways={sideways}:restarts={restarts}"));
        let distinct = match moves {
            Moves::Shift => DISTINCT_SHIFTS,
            Moves::Swap => DISTINCT_SWAPS,
        };
        distinct.iter().map(limited).collect()
    }
}
