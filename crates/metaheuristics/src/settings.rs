//! Checks and defaults for the parameters that several algorithms share.

use std::ops::RangeInclusive;

use nqueens_search::{Restarts, SolverError};

/// The temperature 1 / ln m, for a board with m `moves`.
///
/// At this temperature, a move that raises the cost by 1 is taken once in m proposals. The searches
/// are quickest near it. Below three moves the formula would be too large or infinite.
pub(crate) fn default_temperature(moves: u64) -> f64 {
    1.0 / libm::log(moves.max(3) as f64)
}

/// The restarts of a search whose user has not set them. A user who says where an attempt ends
/// wants to see that ending, and so gets no restarts.
pub(crate) fn default_restarts(end_is_given: bool) -> Restarts {
    if end_is_given { Restarts::AtMost(0) } else { Restarts::Unlimited }
}

/// The value that a solver uses for a parameter whose default depends on the problem.
pub(crate) struct AutoValue {
    name: &'static str,
    value: f64,
    /// Whether the solver chose the value and uses it. If not, it is not reported.
    is_chosen: bool,
}

impl AutoValue {
    pub(crate) fn new(name: &'static str, value: f64) -> Self {
        Self { name, value, is_chosen: true }
    }

    /// Leaves the value out if the user has `given` one.
    pub(crate) fn unless_given<T>(self, given: Option<T>) -> Self {
        self.only_if(given.is_none())
    }

    /// Leaves the value out unless the search has a use for it.
    pub(crate) fn only_if(self, is_used: bool) -> Self {
        Self { is_chosen: self.is_chosen && is_used, ..self }
    }
}

pub(crate) fn scaled_restarts(given: Option<Restarts>, in_use: Restarts) -> AutoValue {
    let limit = match in_use {
        Restarts::AtMost(limit) => limit as f64,
        Restarts::Unlimited => f64::INFINITY,
    };
    AutoValue::new("restarts", limit).unless_given(given)
}

/// The list for [`Solver::scaled_settings`](nqueens_search::Solver::scaled_settings).
pub(crate) fn chosen_values(
    values: impl IntoIterator<Item = AutoValue>,
) -> Vec<(&'static str, f64)> {
    let chosen = values.into_iter().filter(|auto| auto.is_chosen);
    chosen.map(|auto| (auto.name, auto.value)).collect()
}

/// Refuses the parameter `name` unless a condition `holds`. The message is "`name` must be
/// `wanted`, not `value`".
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    wanted: impl std::fmt::Display,
    value: impl std::fmt::Display,
) -> Result<(), SolverError> {
    if holds {
        return Ok(());
    }
    Err(SolverError::setting(name, format_args!("must be {wanted}, not {value}")))
}

pub(crate) fn require_chance(name: &'static str, value: f64) -> Result<(), SolverError> {
    require((0.0..=1.0).contains(&value), name, "from 0 to 1", value)
}

pub(crate) fn require_positive(name: &'static str, value: f64) -> Result<(), SolverError> {
    require(value > 0.0 && value.is_finite(), name, "a finite number above 0", value)
}

pub(crate) fn require_between(
    name: &'static str,
    range: RangeInclusive<u32>,
    value: u32,
) -> Result<(), SolverError> {
    let wanted = format_args!("from {} to {}", range.start(), range.end());
    require(range.contains(&value), name, wanted, value)
}
