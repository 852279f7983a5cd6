//! What is asked of a tuning.

use std::ops::RangeInclusive;

use nqueens_board::Problem;
use nqueens_registry::Registry;

use crate::space::Space;

/// The efforts that a tuning takes. An `f64` still counts the largest exactly.
pub const EFFORTS: RangeInclusive<u64> = 1_000..=1_000_000_000_000_000;

/// The default effort is this many times n², as a scan of all moves takes about n² evaluations.
const DEFAULT_SCANS: u64 = 100_000;
/// A small board still gets a precise answer, and a large one still gets it in minutes.
const DEFAULT_EFFORTS: RangeInclusive<u64> = 100_000_000..=10_000_000_000;

/// What to tune, and with how much effort.
#[derive(Debug)]
pub struct Tuning<'a> {
    /// It makes the solver for each setting.
    pub registry: &'a Registry,
    /// The problem that every trial solves.
    pub problem: Problem,
    /// The settings that may be tried.
    pub space: Space<'a>,
    /// The most evaluations to spend in all.
    pub effort: u64,
    /// Every draw and every trial is derived from it.
    pub seed: u64,
}

impl Tuning<'_> {
    /// Enough for some thousands of solutions by most local searches.
    pub fn default_effort(problem: &Problem) -> u64 {
        let scan = u64::from(problem.queens()).pow(2);
        scan.saturating_mul(DEFAULT_SCANS).clamp(*DEFAULT_EFFORTS.start(), *DEFAULT_EFFORTS.end())
    }
}
