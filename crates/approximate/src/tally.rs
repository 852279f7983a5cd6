//! Adds up the values of samples, and judges whether they can support an interval.
//!
//! On a tight board, such as one with most of its squares blocked, nearly all samples find nothing
//! and a few are huge. If the huge ones have not come up yet, the estimate is far too low, and its
//! own standard error does not show that. So an interval is given only if the samples pass two
//! tests.
//!
//! 1. There are at least 100 effective samples, and at least 100 times the *relative variance*.
//!    That is the variance of a sample, divided by the square of the mean. It is about 0.4 on an
//!    open board, and 7 with no three in line at n = 20.
//! 2. The largest values thin out fast enough for a finite variance: Hill's index is below 0.5. It
//!    is taken over the √N largest of N values, and over at most 200.
//!
//! Samples that have missed the largest values pass these tests more easily, and their estimate is
//! too low. So if the relative variance v is above 0.7, the interval is widened. The variance of
//! the estimate is multiplied by 1 + 600 (v − 0.7) / effective samples, which falls towards 1 as
//! the samples add up.
//!
//! No test can rule out a value that has never been seen. So the tests are checked on boards with
//! known counts, and the crate's README has the results.

use std::f64::consts::LOG10_E;

use crate::estimate::{Doubt, Estimate, NORMAL_95};
use crate::wide::Wide;

/// A power-law tail has a finite variance if Hill's index is below this.
const HEAVIEST_TAIL: f64 = 0.5;

/// The most values that the test of the tail looks at.
const TAIL_LENGTH: usize = 200;

/// An interval is widened if the relative variance of a sample is above this. An open board's is
/// about 0.4.
const MILD_VARIANCE: f64 = 0.7;

/// With one unit of variance beyond that, the variance is doubled at this many effective samples.
/// The number was tuned on tight boards with known counts.
const WIDENING_SAMPLES: f64 = 600.0;

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) samples: u64,
    pub(crate) work: u64,
    sum: Wide,
    sum_of_squares: Wide,
    /// The largest values that are not 0, from the largest down.
    largest: Vec<Wide>,
}

impl Tally {
    pub(crate) const EMPTY: Self = Self {
        samples: 0,
        work: 0,
        sum: Wide::ZERO,
        sum_of_squares: Wide::ZERO,
        largest: Vec::new(),
    };

    pub(crate) fn add(&mut self, value: Wide, work: u64) {
        self.samples += 1;
        self.work += work;
        self.sum = self.sum + value;
        self.sum_of_squares = self.sum_of_squares + value * value;
        if value > self.largest.get(TAIL_LENGTH).copied().unwrap_or(Wide::ZERO) {
            self.largest.insert(self.largest.partition_point(|&other| other >= value), value);
            self.largest.truncate(TAIL_LENGTH + 1);
        }
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let mut estimate = Estimate {
            log10: None,
            interval: None,
            standard_error: None,
            samples: self.samples,
            effective_samples: 0.0,
            exact: None,
            doubt: Some(Doubt::NothingFound),
        };
        if self.sum.is_zero() {
            return estimate;
        }
        let samples = self.samples as f64;
        let log10 = (self.sum * samples.recip()).log10();
        estimate.log10 = Some(log10);
        estimate.effective_samples = (self.sum * self.sum).share_of(self.sum_of_squares);
        let needed = estimate.effective_samples_needed();
        estimate.doubt = if estimate.effective_samples < needed {
            Some(Doubt::TooFewSamples)
        } else {
            (self.tail_index() >= HEAVIEST_TAIL).then_some(Doubt::HeavyTail)
        };
        if estimate.doubt.is_none() {
            // The last term is the variance that one more sample would add if it were 0. Without
            // it, samples that happen to agree would claim to be exact.
            let relative_variance = estimate.relative_variance() + samples.recip();
            let excess = (estimate.relative_variance() - MILD_VARIANCE).max(0.0);
            let widening = 1.0 + WIDENING_SAMPLES * excess / estimate.effective_samples;
            let standard_error = (widening * relative_variance / (samples - 1.0)).sqrt();
            let margin = NORMAL_95 * standard_error * LOG10_E;
            estimate.standard_error = Some(standard_error);
            estimate.interval = Some(log10 - margin..=log10 + margin);
        }
        estimate
    }

    /// Hill's estimate of how heavy the tail is: the mean logarithm of the largest values, each
    /// divided by the next value below them all.
    fn tail_index(&self) -> f64 {
        let length = (self.samples.isqrt() as usize).min(self.largest.len() - 1);
        let threshold = self.largest[length];
        let excesses =
            self.largest[..length].iter().map(|value| libm::log(value.share_of(threshold)));
        excesses.sum::<f64>() / length as f64
    }
}

#[cfg(test)]
mod tests {
    use nqueens_search::{Rng, Seed};

    use super::*;

    /// The estimate from values whose chance of exceeding x is x^(-1 / `index`).
    fn of_power_law(index: f64, samples: u64) -> Estimate {
        let mut rng = Rng::new(Seed::new(1));
        let mut tally = Tally::EMPTY;
        for _ in 0..samples {
            tally.add(Wide::ONE * (1.0 - rng.unit()).powf(-index), 0);
        }
        tally.estimate()
    }

    #[test]
    fn a_light_tail_gets_an_interval_around_its_mean() {
        let interval = of_power_law(0.2, 10_000).interval.unwrap();
        assert!(interval.contains(&1.25_f64.log10()), "{interval:?}");
        assert!(interval.end() - interval.start() < 0.006, "{interval:?}");
    }

    #[test]
    fn an_infinite_variance_gets_no_interval() {
        let estimate = of_power_law(0.65, 100_000);
        assert_eq!((estimate.doubt, estimate.interval), (Some(Doubt::HeavyTail), None));
    }

    #[test]
    fn few_samples_get_no_interval() {
        assert_eq!(of_power_law(0.2, 50).doubt, Some(Doubt::TooFewSamples));
    }

    /// The estimate from values that are 1 once in every ten, and otherwise 0. Their relative
    /// variance is 9.
    fn of_one_in_ten(samples: u64) -> Estimate {
        let mut tally = Tally::EMPTY;
        for number in 0..samples {
            tally.add(if number % 10 == 0 { Wide::ONE } else { Wide::ZERO }, 0);
        }
        tally.estimate()
    }

    #[test]
    fn samples_that_vary_more_need_more_effective_samples() {
        let estimate = of_one_in_ten(8_900);
        assert_eq!(estimate.effective_samples_needed().round(), 900.0);
        assert_eq!(estimate.doubt, Some(Doubt::TooFewSamples));
        assert_eq!(of_one_in_ten(9_100).doubt, None);
    }

    #[test]
    fn an_interval_is_widened_less_as_the_samples_add_up() {
        for (samples, expected) in [(10_000, 5.98), (498_000, 1.1)] {
            let variance = of_one_in_ten(samples).standard_error.unwrap().powi(2);
            let widening = variance / (9.0 / samples as f64);
            assert!((widening - expected).abs() < 0.01, "{samples} samples: {widening}");
        }
    }

    #[test]
    fn samples_that_agree_do_not_claim_to_be_exact() {
        let standard_error = of_power_law(0.0, 1_000).standard_error.unwrap();
        assert!((standard_error - 0.001).abs() < 1e-5, "{standard_error}");
    }
}
