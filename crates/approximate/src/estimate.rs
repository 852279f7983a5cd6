//! What the samples say about the number of solutions.

use std::ops::RangeInclusive;

/// A normal variable is within this many standard errors of its mean 95% of the time.
pub(crate) const NORMAL_95: f64 = 1.959_963_984_540_054;

/// The fewest effective samples that can support an interval, even if the samples vary little.
const FEWEST_EFFECTIVE_SAMPLES: f64 = 100.0;

/// An estimate of a number of solutions. It is given as a logarithm, as few counts fit in an `f64`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The logarithm of the estimate, to base 10. It is `None` if no solution was found.
    pub log10: Option<f64>,
    /// The logarithms of the ends of a 95% interval. It is `None` if there is a
    /// [`doubt`](Self::doubt), or no solution.
    pub interval: Option<RangeInclusive<f64>>,
    /// The standard error, as a share of the estimate. It is given only with an interval. It is
    /// raised if the samples vary a lot and are only just enough, because it is then too low.
    pub standard_error: Option<f64>,
    /// The number of independent samples.
    pub samples: u64,
    /// How many samples of equal value would carry as much information. It is the square of the
    /// sum of the values, divided by the sum of their squares.
    pub effective_samples: f64,
    /// The number itself, if the board was so small that no samples were needed. Only `Some(0)`
    /// proves that there is no solution.
    pub exact: Option<u32>,
    /// Why the samples cannot support an interval, if they cannot. The estimate may then be far too
    /// low.
    pub doubt: Option<Doubt>,
}

/// Why there is no interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// No sample found a solution. There may still be some.
    NothingFound,
    /// There are fewer effective samples than [`Estimate::effective_samples_needed`].
    TooFewSamples,
    /// The largest values are so far apart that much larger ones may not have come up yet. The test
    /// is that Hill's index is 0.5 or more.
    HeavyTail,
}

impl Estimate {
    pub(crate) fn of_exact(count: u32) -> Self {
        let log10 = (count > 0).then(|| libm::log10(count.into()));
        Self {
            log10,
            interval: log10.map(|log10| log10..=log10),
            standard_error: log10.map(|_| 0.0),
            samples: 0,
            effective_samples: 0.0,
            exact: Some(count),
            doubt: None,
        }
    }

    /// How far the interval reaches above the estimate, as a share of it. It reaches a little less
    /// far below.
    pub fn precision(&self) -> Option<f64> {
        self.standard_error.map(|standard_error| libm::expm1(NORMAL_95 * standard_error))
    }

    /// The effective samples that an interval needs: 100 times the relative variance of a sample,
    /// and at least 100. The more the samples vary, the more of the mean comes from values that are
    /// rarely seen.
    pub fn effective_samples_needed(&self) -> f64 {
        if self.effective_samples == 0.0 {
            return FEWEST_EFFECTIVE_SAMPLES;
        }
        FEWEST_EFFECTIVE_SAMPLES * self.relative_variance().max(1.0)
    }

    /// The variance of one sample's value, divided by the square of the mean.
    pub(crate) fn relative_variance(&self) -> f64 {
        (self.samples as f64 / self.effective_samples - 1.0).max(0.0)
    }
}
