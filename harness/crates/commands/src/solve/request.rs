//! What `solve` is asked.

use std::time::Duration;

use nqueens_plan::given_limits::Limit;
use nqueens_player::TraceLength;
use nqueens_search::Seed;
use nqueens_text::boards::Boards;
use nqueens_text::settings::Settings;
use nqueens_text::value;
use serde::Deserialize;

use crate::problem::{ProblemRequest, RandomRequest};

/// Which search to run, on which problem.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct SolveRequest {
    /// A setting, such as `tabu` or `tabu:tenure=5`. The default is an algorithm that suits the
    /// problem.
    #[serde(with = "value")]
    pub algorithm: Option<String>,
    /// It decides every random choice. The default is to draw one.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The board to start from.
    #[serde(with = "value")]
    pub start: Option<Boards>,
    /// How much of the trace to keep, if any.
    #[serde(with = "value")]
    pub trace: Option<TraceLength>,
    /// Whether to collect every solution, by genetic search.
    #[serde(with = "value")]
    pub all: bool,
    /// The problem.
    pub problem: ProblemRequest,
    /// The random squares that each trial adds to the problem.
    pub random: RandomRequest,
    /// The most steps.
    #[serde(with = "value")]
    pub max_steps: Option<Limit>,
    /// The most evaluations.
    #[serde(with = "value")]
    pub max_evaluations: Option<Limit>,
    /// The most time.
    #[serde(with = "value")]
    pub timeout: Option<Duration>,
    /// Values for some of the algorithm's parameters.
    #[serde(with = "value")]
    pub set: Settings,
}
