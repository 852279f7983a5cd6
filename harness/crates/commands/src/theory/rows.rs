//! The rows of what `theory` finds.

use nqueens_landscape::Moves;
use serde::Serialize;

/// The exact rates of one hill climber. Those that begin with `trial_` are of a whole trial, with
/// its restarts. `success_rate` and the two means after it are of one attempt.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "each is the method of `Rates` that has the same name")]
pub struct ExactRates {
    pub n: u32,
    /// The setting without its sideways limit, which has a column of its own.
    pub algorithm: String,
    pub sideways: u64,
    pub success_rate: f64,
    pub steps_success_mean: Option<f64>,
    pub steps_failure_mean: Option<f64>,
    pub expected_restarts: Option<f64>,
    pub expected_steps_with_restarts: Option<f64>,
    pub config: String,
    pub trial_success_rate: f64,
    pub trial_restarts_mean: Option<f64>,
    pub trial_steps_mean: Option<f64>,
    /// Whether a trial may restart, but only so many times.
    #[serde(skip)]
    pub has_limited_restarts: bool,
    #[serde(skip)]
    pub moves: Moves,
}

/// The boards of one cost.
#[derive(Debug, Serialize)]
pub struct Level {
    /// The cost.
    pub cost: u64,
    /// All the boards that have it.
    pub boards: u64,
    /// Those that are solutions.
    pub solutions: u64,
    /// Those from which every move raises the cost.
    pub local_minima: u64,
    /// Those from which no move lowers the cost, but some keep it the same.
    pub plateaus: u64,
}
