//! Checks and defaults that the algorithms' settings share.

use std::ops::RangeInclusive;

use nqueens_search::{Restarts, SolverError};

/// An attempt of more steps than this counts as endless, so that a size without a solution is
/// reported at once.
pub(crate) const ENDLESS: u64 = 100_000;

/// Whoever sets where an attempt ends wants to see how it ends, and so gets no restarts unasked.
pub(crate) fn default_restarts(end_is_given: bool) -> Restarts {
    if end_is_given { Restarts::AtMost(0) } else { Restarts::Unlimited }
}

/// Refuses the setting `name` unless `holds`; it must be `wanted`.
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
