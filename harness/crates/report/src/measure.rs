//! The two measures of the work that a solution takes: evaluations and time.
//!
//! Each is the total of all the trials of a combination, failed ones included, divided by its
//! successes. The ranking and the scaling fits work in the same way on both, and use only what this
//! module gives them.
//!
//! | Value | Its 95% interval |
//! |---|---|
//! | A success rate | Wilson's |
//! | Evaluations per solution | Wilson's for the odds of failing and Student's t for the mean work, combined on the log scale. It never starts lower than with each part at its own low end. With no success, it is only a lower bound |
//! | Time per solution | It allows for the luck of the trials, and for changes in the computer's speed. So a deterministic algorithm has an interval too |
//!
//! Every time has an error of at least 5% ([`TimePerSuccess::LEAST_ERROR`]), which more trials do
//! not remove. A gap must exceed [`TIME_MARGIN`] by more than its error. So one pair of times needs
//! a gap of about 40% to be called real, and a pair in a large sweep needs more.

use nqueens_charts::Bounds;
use nqueens_stats::{Estimate, TimePerSuccess};
use nqueens_text::show::{amount, time};

use crate::study::Entry;

/// Two combinations that do the same work can differ in time by this share, because of such things
/// as where their data lie in memory. So a smaller gap says nothing about the algorithms.
pub(crate) const TIME_MARGIN: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Evaluations,
    Time,
}

impl Measure {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Evaluations => "evaluations per solution",
            Self::Time => "time per solution",
        }
    }

    /// The title, over a column.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Evaluations => "Evaluations per solution",
            Self::Time => "Time per solution",
        }
    }

    /// The name of an exported chart or table, such as `ranking` or `time-ranking`.
    pub(crate) fn export_name(self, stem: &str) -> String {
        match self {
            Self::Evaluations => stem.to_owned(),
            Self::Time => format!("time-{stem}"),
        }
    }

    pub(crate) fn is_time(self) -> bool {
        self == Self::Time
    }

    /// A gap is real only if it is clearly more than this share of the smaller value.
    pub(crate) fn margin(self) -> f64 {
        match self {
            Self::Evaluations => 0.0,
            Self::Time => TIME_MARGIN,
        }
    }

    /// The function that writes one of its values.
    pub(crate) fn show(self) -> fn(f64) -> String {
        match self {
            Self::Evaluations => amount,
            Self::Time => time,
        }
    }

    /// Whether the combination can be compared with others by this measure.
    pub(crate) fn applies_to(self, entry: &Entry<'_>) -> bool {
        match self {
            Self::Evaluations => entry.counts_evaluations(),
            Self::Time => entry.result.has_comparable_times(),
        }
    }

    /// Whether the combination's value does not depend on chance. A time is never exact.
    pub(crate) fn is_exact(self, entry: &Entry<'_>) -> bool {
        self == Self::Evaluations && entry.combination.is_certain()
    }

    /// The total of all the trials, failed ones included, divided by the successes.
    pub(crate) fn per_solution(self, entry: &Entry<'_>) -> Option<f64> {
        match self {
            Self::Evaluations => entry.result.evaluations_per_solution(),
            Self::Time => entry.result.seconds_per_solution(),
        }
    }

    /// The 95% interval of that.
    pub(crate) fn interval(self, entry: &Entry<'_>) -> Option<Bounds> {
        let (low, high) = match self {
            Self::Evaluations => entry.result.evaluations_interval()?,
            Self::Time => entry.result.seconds_interval()?,
        };
        Some(Bounds { low, high })
    }

    /// Its logarithm, which is what is tested and fitted. One random trial is too few to give it.
    pub(crate) fn logarithm(self, entry: &Entry<'_>) -> Option<Estimate> {
        if self.is_exact(entry) {
            return Some(Estimate::exact(self.per_solution(entry).map_or(f64::INFINITY, f64::ln)));
        }
        match self {
            // Trials that repeat each other say no more than one does.
            Self::Evaluations if entry.result.dependence.is_some() => None,
            Self::Evaluations => entry.effort.logarithm(),
            Self::Time => entry.result.log_seconds_per_solution(),
        }
    }

    /// The part of the standard error of the combination's `logarithm` that more trials would not
    /// remove.
    pub(crate) fn lasting_error(self, entry: &Entry<'_>, logarithm: Estimate) -> f64 {
        match self {
            Self::Evaluations => 0.0,
            // It runs one trial, however many are asked for.
            Self::Time if entry.combination.is_certain() => logarithm.standard_error(),
            Self::Time => TimePerSuccess::LEAST_ERROR,
        }
    }
}
