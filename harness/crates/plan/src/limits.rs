//! The limits on a trial's steps, evaluations and time.
//!
//! A [`Budget`] is what a running search obeys. [`Limits`] holds only the numbers, so that a plan
//! can store them and compare them. Each limit is for a whole trial, with all its restarts. A step
//! that would pass a limit is not started.
//!
//! If the user gives no limit, a trial gets its solver's default budget. That is usually
//! [`Budget::standard`]: 10⁶ + 200 × min(n, 64)⁴ + 10 × n³ evaluations, where n is the board's
//! longer side. Any limit that the user gives replaces the default. It also lifts the default limit
//! on generations, and a default cooling schedule stretches to fill it.
//!
//! An exact search has no default limit, but a sweep gives it the standard one. So to repeat a
//! trial of backtracking that a sweep cut short, `solve` needs the limit from `summary.json`.

use std::fmt;
use std::time::Duration;

use nqueens_board::Problem;
use nqueens_search::{Budget, Solver};
use nqueens_text::show::exact_time;
use serde::{Deserialize, Serialize};

/// Readers of JSON round numbers above this, and no trial gets this far. So a larger default is
/// stored as `null`.
const UNREACHABLE: u64 = 1 << 53;

/// The budget flags, in a form that can be stored and compared. A count `C` is a number, except in
/// [`GivenLimits`](crate::given_limits::GivenLimits), where it may be a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits<C = u64> {
    /// The most steps that a trial may take.
    pub max_steps: Option<C>,
    /// The most evaluations that a trial may make.
    pub max_evaluations: Option<C>,
    /// The longest time that a trial may take.
    #[serde(with = "timeout_text")]
    pub timeout: Option<Duration>,
}

impl<C> Default for Limits<C> {
    fn default() -> Self {
        Self { max_steps: None, max_evaluations: None, timeout: None }
    }
}

impl Limits {
    /// The limits that `budget` has.
    pub fn of(budget: &Budget) -> Self {
        Self {
            max_steps: budget.step_limit(),
            max_evaluations: budget.evaluation_limit(),
            timeout: budget.time_limit(),
        }
    }

    /// The limits that a combination records for its `budget`, where `self` has those that the user
    /// gave. A default that no trial can reach is recorded as no limit.
    pub fn recorded(self, budget: Self) -> Self {
        let reachable = |limit: Option<u64>, given: Option<u64>| {
            if limit == given { limit } else { limit.filter(|&default| default <= UNREACHABLE) }
        };
        Self {
            max_steps: reachable(budget.max_steps, self.max_steps),
            max_evaluations: reachable(budget.max_evaluations, self.max_evaluations),
            ..budget
        }
    }

    /// The `default` budget, with each of these limits in place of its own.
    pub fn or(self, default: Budget) -> Budget {
        let mut budget = default;
        if let Some(steps) = self.max_steps {
            budget = budget.max_steps(steps);
        }
        if let Some(evaluations) = self.max_evaluations {
            budget = budget.max_evaluations(evaluations);
        }
        if let Some(timeout) = self.timeout {
            budget = budget.timeout(timeout);
        }
        budget
    }

    /// The budget of a sweep's trial. Unlike `solve`, a sweep never runs a search without one.
    pub fn in_sweep(self, solver: &dyn Solver, problem: &Problem) -> Budget {
        let default = solver.default_budget(problem);
        let is_unlimited = Self::of(&default) == Self::default();
        self.or(if is_unlimited { Budget::standard(problem) } else { default })
    }
}

impl<C: Copy + PartialEq + fmt::Display> Limits<C> {
    /// The name and value of each flag that was given.
    pub fn flags(self) -> impl Iterator<Item = (&'static str, String)> {
        [
            ("max-steps", self.max_steps.map(|steps| steps.to_string())),
            ("max-evaluations", self.max_evaluations.map(|evaluations| evaluations.to_string())),
            ("timeout", self.timeout.map(exact_time)),
        ]
        .into_iter()
        .filter_map(|(flag, value)| Some((flag, value?)))
    }

    /// What to tell a user whose trials were cut short.
    pub fn remedy(self) -> String {
        if self == Self::default() {
            "the default budget ran out; give a larger one with --max-evaluations".to_owned()
        } else {
            format!("the budget ({self}) ran out; give a larger one")
        }
    }
}

impl<C: Copy + PartialEq + fmt::Display> fmt::Display for Limits<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags: Vec<_> = self.flags().map(|(flag, value)| format!("--{flag} {value}")).collect();
        if flags.is_empty() { f.pad("the default") } else { f.pad(&flags.join(" ")) }
    }
}

/// Stores a timeout as the user would type it, which loses no digit.
mod timeout_text {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(super) fn serialize<S: Serializer>(
        time: &Option<Duration>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        time.map(super::exact_time).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Duration>, D::Error> {
        let Some(text) = Option::<String>::deserialize(deserializer)? else { return Ok(None) };
        humantime::parse_duration(&text).map(Some).map_err(de::Error::custom)
    }
}
