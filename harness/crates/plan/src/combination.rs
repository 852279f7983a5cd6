//! A combination is one setting on one problem, and becomes one row of `summary.csv`.
//!
//! It records everything that decides its trials, so that stored work can be compared with a new
//! plan.

use std::fmt;

use nqueens_registry::{Formula, Resolved};
use nqueens_stats::Interval;
use serde::{Deserialize, Serialize};

use crate::hash::fnv_1a;
use crate::limits::Limits;
use crate::precision::Precision;
use crate::problem::CombinationProblem;

/// One setting on one problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combination {
    /// The setting in its canonical spelling, as `--algorithm` takes it.
    pub config: String,
    /// The name of the algorithm, as the user listed it.
    pub algorithm: String,
    /// The listed name, with the values that differ from its defaults.
    pub label: String,
    /// What its trials solve.
    #[serde(flatten)]
    pub problem: CombinationProblem,
    /// The limit on sideways moves, or 0 if the algorithm has none.
    pub sideways: u64,
    /// Every parameter, with what the solver chose for those left at `auto`.
    pub parameters: Resolved,
    /// The limits on each trial, with the solver's defaults filled in.
    pub budget: Limits,
    /// Whether the solver uses no random numbers.
    pub deterministic: bool,
    /// Its number of trials. With a precision, a plan has the upper limit here, and a summary has
    /// the number that is known to be needed.
    pub trials_planned: u64,
    /// How narrow its intervals must be for it to stop early.
    #[serde(default, skip_serializing_if = "Precision::is_unset")]
    pub precision: Precision,
    /// A warning about the setting.
    pub advice: Option<String>,
    /// The version of the algorithm's code, where that may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code_version: Option<String>,
    /// Whether the algorithm is a user's own. Not every stored plan has it, so ask
    /// [`is_custom`](Self::is_custom).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub custom: bool,
    /// Whether the algorithm is another program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
    /// Whether it is a program that is given no seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseeded: bool,
    /// Whether it is a program that is given a model, which each trial's seed shuffles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shuffled: bool,
}

/// What the estimates of a combination tend to, by exact theory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exact {
    /// The chance that a trial finds a solution.
    pub success_rate: f64,
    /// The mean steps of a trial that succeeds, if one can.
    pub steps_success_mean: Option<f64>,
    /// The mean steps of a trial that fails, if one can.
    pub steps_failure_mean: Option<f64>,
    /// The mean steps of all trials.
    pub steps_mean: f64,
    /// The mean restarts of all trials.
    pub restarts_mean: f64,
}

impl Combination {
    /// Identifies the combination in stored files, whatever its place in a plan: FNV-1a of its
    /// setting and its problem.
    pub fn id(&self) -> u64 {
        fnv_1a([self.config.as_str(), " ", self.problem.id().as_str()].concat().bytes())
    }

    /// Whether its solver is other people's code: a user's own algorithm, or any program.
    pub fn is_custom(&self) -> bool {
        self.custom || self.code_version.is_some()
    }

    /// Whether its algorithm is another program that is known by name, such as a SAT solver.
    pub fn is_built_in_program(&self) -> bool {
        self.program && !self.custom
    }

    /// Whether its solver either solves an instance or shows that it has no solution, given time.
    pub fn is_complete_search(&self) -> bool {
        self.deterministic || self.shuffled
    }

    /// Whether one trial says everything, as neither the solver nor the problem leaves it to
    /// chance.
    pub fn is_certain(&self) -> bool {
        self.deterministic && !self.problem.varies()
    }

    /// The 95% interval of the success rate, unless the combination leaves nothing to chance.
    ///
    /// With a precision it has a continuity correction. The module [`precision`](crate::precision)
    /// says why.
    pub fn rate_interval(&self, successes: u64, trials: u64) -> Option<Interval> {
        if self.is_certain() {
            None
        } else if self.precision.is_unset() {
            Interval::wilson(successes, trials)
        } else {
            Interval::wilson_corrected(successes, trials)
        }
    }

    /// The formula that `config` gives for a parameter, whose value is among the `parameters`.
    pub fn formula(&self, key: &str) -> Option<Formula> {
        self.parameters.get(key)?.whole()?;
        let mut assignments = self.config.split(':').filter_map(|part| part.split_once('='));
        let (_, value) = assignments.find(|(name, _)| *name == key)?;
        Formula::parse(value)
    }
}

impl fmt::Display for Combination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.label, self.problem)
    }
}
