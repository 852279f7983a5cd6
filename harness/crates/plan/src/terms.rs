//! The part of a plan that applies to every combination: the trials, the seed, the budget, and what
//! is recorded. `summary.json` stores it under the key `plan`.

use nqueens_text::show::counted;
use serde::{Deserialize, Serialize};

use crate::combination::Combination;
use crate::given_limits::GivenLimits;
use crate::limits::Limits;
use crate::precision::Precision;
use crate::setup::Setups;

/// What applies to every combination.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The command line that repeats the experiment.
    pub command: String,
    /// The text of `experiment.toml`.
    pub experiment: String,
    /// The trials of each combination. With a precision, it is the most that a combination may run.
    pub trials: u64,
    /// How narrow a combination's intervals must be for it to stop early.
    #[serde(default, skip_serializing_if = "Precision::is_unset")]
    pub precision: Precision,
    /// The seed of the sweep. Each trial's own seed is made from it.
    pub seed: u64,
    /// The limits that the user put on each trial.
    pub budget: GivenLimits,
    /// Whether `trials.csv` is left out.
    pub summary_only: bool,
    /// Whether the best cost is recorded against the evaluations.
    pub curves: bool,
    /// Whether each trial records its start, its new bests and its end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub history: bool,
    /// Whether each trial records its best board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub boards: bool,
    /// Whether the exact values are worked out, for the combinations that have them.
    pub theory: bool,
    /// The parameters, other than `sideways`, that get a column.
    pub swept: Vec<String>,
    /// The squares and starts of the problems that have any.
    #[serde(default, skip_serializing_if = "Setups::is_empty")]
    pub given: Setups,
}

/// What follows the row in each record of a sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Whether the trial's history follows.
    pub has_history: bool,
    /// Whether the trial's boards follow.
    pub has_boards: bool,
}

impl Terms {
    /// Whether each trial leaves a record in the store.
    pub fn keeps_rows(&self) -> bool {
        !self.summary_only || self.history
    }

    /// The limits that the user put on each trial of `combination`, as numbers.
    pub fn limits_of(&self, combination: &Combination) -> Limits {
        self.budget.on(combination.problem.board())
    }

    /// What each trial's record holds.
    pub fn layout(&self) -> Layout {
        Layout { has_history: self.history, has_boards: self.boards }
    }

    /// How many trials the combinations get, in words.
    pub fn trials_each(&self) -> String {
        let trials = counted(self.trials, "trial");
        if self.precision.is_unset() {
            format!("{trials} each")
        } else {
            format!("each until {} or {trials}", self.precision)
        }
    }
}
