//! The exact least and most steps of a combination.
//!
//! The histogram of steps has the exact length of every short trial, and rounds the long ones. So a
//! tally keeps the two extremes of its long trials apart, which costs a short trial nothing.

use nqueens_stats::Histogram;
use serde::{Deserialize, Serialize};

use crate::tally::Measures;

/// The trials whose steps are too many for the histogram to keep exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongTrials {
    /// Stored formats 1 and 2 have none of this, so it may be fewer than the histogram has.
    count: u64,
    least_steps: u64,
    most_steps: u64,
}

impl LongTrials {
    /// Adds some trials of so many `steps`, if that makes them long.
    #[inline]
    pub(crate) fn record(&mut self, steps: u64, times: u64) {
        if steps >= Histogram::EXACT_BELOW && times > 0 {
            self.merge(Self { count: times, least_steps: steps, most_steps: steps });
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            self.count = self.count.saturating_add(other.count);
            self.least_steps = self.least_steps.min(other.least_steps);
            self.most_steps = self.most_steps.max(other.most_steps);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The least steps among `all` the trials, unless that number was not stored.
    pub(crate) fn least_steps(self, all: &Measures) -> Option<u64> {
        let (lowest_bin, _) = all.steps_distribution.bins().next()?;
        exact_steps(lowest_bin, self.has_every_one(all).then_some(self.least_steps), all)
    }

    /// The most steps among `all` the trials, unless that number was not stored.
    pub(crate) fn most_steps(self, all: &Measures) -> Option<u64> {
        let (highest_bin, _) = all.steps_distribution.bins().last()?;
        exact_steps(highest_bin, self.has_every_one(all).then_some(self.most_steps), all)
    }

    /// Whether it has recorded every long trial among `all`.
    fn has_every_one(self, all: &Measures) -> bool {
        let bins = all.steps_distribution.bins();
        let long_bins = bins.filter(|&(steps, _)| steps >= Histogram::EXACT_BELOW);
        long_bins.map(|(_, count)| u128::from(count)).sum::<u128>() == u128::from(self.count)
    }
}

/// The steps of the extreme trial, which is in `bin`. They are `recorded` if it is a long one.
fn exact_steps(bin: u64, recorded: Option<u64>, all: &Measures) -> Option<u64> {
    if bin < Histogram::EXACT_BELOW {
        Some(bin)
    } else if all.steps.count() == 1 {
        all.steps.sum().try_into().ok()
    } else {
        recorded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The extremes of trials that were `stored` in format 1 or 2, together with some `new` ones.
    fn extremes(stored: &[u64], new: &[u64]) -> [Option<u64>; 2] {
        let steps = || stored.iter().chain(new).copied();
        let all = Measures {
            steps: steps().collect(),
            steps_distribution: steps().collect(),
            ..Measures::default()
        };
        let mut long = LongTrials::default();
        for &steps in new {
            long.record(steps, 1);
        }
        [long.least_steps(&all), long.most_steps(&all)]
    }

    #[test]
    fn an_extreme_is_exact_or_missing() {
        assert_eq!(extremes(&[], &[]), [None, None]);
        assert_eq!(extremes(&[], &[70_001, 4_097, 9_999]), [Some(4_097), Some(70_001)]);
        assert_eq!(extremes(&[4_095, 0], &[70_001]), [Some(0), Some(70_001)]);
        assert_eq!(extremes(&[70_001], &[]), [Some(70_001), Some(70_001)]);
        assert_eq!(extremes(&[70_001, 5], &[70_000]), [Some(5), None]);
        assert_eq!(extremes(&[70_001, 5_001], &[]), [None, None]);
    }
}
