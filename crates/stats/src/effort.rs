//! The work that one success takes, when trials may fail.
//!
//! It is a ratio of two sums, and it is very skewed when successes are few. So its interval is
//! built from its parts, and its tests use its logarithm.

use libm::{exp, hypot, log};

use crate::significance::Noise;
use crate::{Estimate, Interval, Moments};

/// One waiting time in 40 is longer than this many times the mean: ln 40.
const LONG_WAIT: f64 = 3.688_879_454_113_936;

/// The work of trials that may fail.
///
/// The *work per success* is all their work, with that of the failures, divided by the number of
/// successes. It is also called the expected running time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    solved: Moments,
    failed: Moments,
}

impl Effort {
    /// From the work of each trial that succeeded, and of each that failed.
    pub fn new(solved: Moments, failed: Moments) -> Self {
        Self { solved, failed }
    }

    /// The work per success, if there was one.
    pub fn per_success(&self) -> Option<f64> {
        (self.solved.count() > 0).then(|| self.total() / self.solved.count() as f64)
    }

    /// The 95% interval of the work per success. It needs at least two trials. Without a success it
    /// has no upper end, so `high` is infinite.
    ///
    /// The work per success is the mean work of a success, plus the mean work of a failure times
    /// the odds of failing. The odds get Wilson's interval, which is sound even with very few
    /// successes. The means get Student's t. The two margins are combined on the log scale, as the
    /// root of the sum of their squares (Zou and Donner's MOVER).
    ///
    /// An uncertain mean cannot cancel the other one. So the low end is never less than the work
    /// with both means and the odds at their own low ends.
    pub fn interval(&self) -> Option<Interval> {
        if self.trials() < 2 {
            return None;
        }
        let rate = Interval::wilson(self.successes(), self.trials())?;
        // The kind of trial that was never seen is taken to be as long as the other.
        let success = self.solved.mean().or(self.failed.mean())?;
        let failure = self.failed.mean().unwrap_or(success);
        let work_at = |rate: f64| success + failure * (1.0 - rate) / rate;
        let Some(work) = self.per_success() else {
            let low = least_mean(&self.failed) / rate.high;
            return Some(Interval { low, high: f64::INFINITY });
        };
        if work == 0.0 {
            return Some(Interval { low: 0.0, high: 0.0 });
        }
        let means = noise_of_sum(&self.solved).plus(noise_of_sum(&self.failed));
        let factor = |rate| exp(hypot(log(work_at(rate) / work), means.margin() / self.total()));
        let least =
            least_mean(&self.solved) + least_mean(&self.failed) * (1.0 - rate.high) / rate.high;
        Some(Interval { low: least.max(work / factor(rate.high)), high: work * factor(rate.low) })
    }

    /// The logarithm of the work per success, with its error by the delta method. It needs at least
    /// two trials.
    ///
    /// On this scale, [`Estimate::welch`] is cautious when successes are few. The estimate has a
    /// quarter of the usual degrees of freedom, because running times have long tails. If every
    /// trial failed, they are counted as having one success, so the value is then a lower bound.
    pub fn logarithm(&self) -> Option<Estimate> {
        let trials = self.trials();
        if trials < 2 {
            return None;
        }
        let estimate = match self.per_success().filter(|&work| work > 0.0) {
            Some(work) => {
                // A trial's residual is its work, less the work per success if it succeeded.
                let residuals =
                    squares_about(&self.solved, work) + squares_about(&self.failed, 0.0);
                let mean = self.total() / trials as f64;
                let variance = residuals / (trials - 1) as f64 / (mean * mean);
                Estimate::sampled(log(work), variance, trials)
            }
            None => Estimate::sampled(log(self.total()), trials as f64, trials),
        };
        Some(estimate.long_tailed())
    }

    pub(crate) fn successes(&self) -> u64 {
        self.solved.count()
    }

    pub(crate) fn trials(&self) -> u64 {
        self.solved.count().saturating_add(self.failed.count())
    }

    pub(crate) fn total(&self) -> f64 {
        self.solved.sum().saturating_add(self.failed.sum()) as f64
    }
}

/// The error of the sum of `values`. With only one value, its standard deviation is taken to equal
/// the value, as it does for a waiting time.
fn noise_of_sum(values: &Moments) -> Noise {
    let Some(mean) = values.mean() else { return Noise::NONE };
    let count = values.count() as f64;
    let variance = values.variance().unwrap_or(mean * mean);
    Noise { variance: count * variance, freedom: (count - 1.0).max(1.0) }
}

/// The low end of the mean's 95% interval. One or two values say little of their spread, so they
/// are taken to vary no more than a waiting time does.
fn least_mean(values: &Moments) -> f64 {
    let Some(mean) = values.mean().filter(|&mean| mean > 0.0) else { return 0.0 };
    let factor = exp(noise_of_sum(values).margin() / values.sum() as f64);
    mean / if values.count() > 2 { factor } else { factor.min(LONG_WAIT) }
}

fn squares_about(values: &Moments, centre: f64) -> f64 {
    let count = values.count() as f64;
    let offset = values.mean().map_or(0.0, |mean| mean - centre);
    values.variance().map_or(0.0, |variance| variance * (count - 1.0)) + count * offset * offset
}
