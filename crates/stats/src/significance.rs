//! Tests whether two measured values differ, and corrects for making many such tests.
//!
//! The test is Welch's t-test, because two algorithms seldom have the same variance. The correction
//! is Holm's, which assumes nothing about how the tests depend on each other.

use std::cell::Cell;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::{Interval, Moments};

/// Beyond this Student's t is as good as normal, and its series only lose accuracy.
const MAX_FREEDOM: f64 = 1e5;
/// The 80th percentile of the standard normal distribution. It gives a test a power of four in
/// five.
const Z_POWER: f64 = 0.841_621_233_572_914_3;

/// The search for the number of trials raises it by 5% at a time, and gives up after this many
/// steps.
const FACTOR_STEP: f64 = 1.05;
const MOST_FACTOR_STEPS: usize = 200;

/// A measured value with its standard error, ready to be tested against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) noise: Noise,
}

/// The sampling variance of an estimate, and the degrees of freedom behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise {
    pub(crate) variance: f64,
    pub(crate) freedom: f64,
}

impl Estimate {
    /// A value that has no random error.
    pub fn exact(value: f64) -> Self {
        Self { value, noise: Noise::NONE }
    }

    /// The mean of at least two values.
    pub fn mean(values: &Moments) -> Option<Self> {
        Some(Self::sampled(values.mean()?, values.variance()?, values.count()))
    }

    /// A few trials that happen to agree prove little, so the standard error is never less than
    /// 1/`trials`: what one trial that differed by 1 would make it.
    pub(crate) fn sampled(value: f64, variance_per_trial: f64, trials: u64) -> Self {
        let trials = trials as f64;
        let variance = variance_per_trial.max(1.0 / trials) / trials;
        Self { value, noise: Noise { variance, freedom: trials - 1.0 } }
    }

    /// The sample variance of exponential values is as uncertain as that of a quarter as many
    /// normal ones.
    pub(crate) fn long_tailed(mut self) -> Self {
        self.noise.freedom /= 4.0;
        self
    }

    /// The value itself.
    pub fn value(self) -> f64 {
        self.value
    }

    /// Its standard error.
    pub fn standard_error(self) -> f64 {
        self.noise.variance.sqrt()
    }

    /// The estimate of a value that is greater by `offset`. Moving one estimate towards another
    /// turns a test of whether they differ into a test of whether they differ by more than that.
    pub fn shifted(self, offset: f64) -> Self {
        Self { value: self.value + offset, ..self }
    }

    /// Its 95% interval, by Student's t.
    pub fn interval(self) -> Interval {
        let margin = self.noise.margin();
        Interval { low: self.value - margin, high: self.value + margin }
    }

    /// The two-sided p-value of Welch's unpaired t-test that both measure the same thing.
    pub fn welch(self, other: Self) -> f64 {
        if self.value == other.value {
            return 1.0;
        }
        let noise = self.noise.plus(other.noise);
        let t = (self.value - other.value).abs() / noise.variance.sqrt();
        if t.is_finite() { (2.0 * noise.distribution().sf(t)).min(1.0) } else { 0.0 }
    }

    /// How many times as many trials would bring the p-value of [`welch`](Self::welch) below
    /// `level` four times in five, if the gap is what it seems. `None` if there is no gap, or if
    /// both are exact.
    pub fn factor_to_settle(self, other: Self, level: f64) -> Option<f64> {
        let noise = self.noise.plus(other.noise);
        let t = (self.value - other.value).abs() / noise.variance.sqrt();
        let z = -Normal::standard().inverse_cdf((level / 2.0).clamp(0.0, 0.5));
        let mut factor = ((z + Z_POWER) / t).powi(2);
        if !factor.is_normal() {
            return None;
        }
        // That is the answer for a normal distribution. Student's t needs a few more trials.
        for _ in 0..MOST_FACTOR_STEPS {
            let grown = Noise { freedom: noise.freedom * factor, ..noise };
            if 2.0 * grown.distribution().sf(t * factor.sqrt() - Z_POWER) <= level {
                return Some(factor);
            }
            factor *= FACTOR_STEP;
        }
        None
    }
}

impl Noise {
    pub(crate) const NONE: Self = Self { variance: 0.0, freedom: MAX_FREEDOM };

    /// The error of a sum of independent estimates, by the Welch–Satterthwaite equation.
    pub(crate) fn plus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let weight = |part: Self| (part.variance / variance).powi(2) / part.freedom;
        if variance > 0.0 {
            Self { variance, freedom: (weight(self) + weight(other)).recip() }
        } else {
            Self::NONE
        }
    }

    /// Half the width of the 95% interval.
    pub(crate) fn margin(self) -> f64 {
        self.critical_value() * self.variance.sqrt()
    }

    /// The t that a 95% interval needs. Finding it takes a long search, and the combinations of a
    /// large sweep ask for the same ones again and again. So the latest few are kept, each with its
    /// degrees of freedom.
    fn critical_value(self) -> f64 {
        // A prime spreads the bits of the degrees of freedom over all the slots.
        const SLOTS: usize = 251;
        thread_local! {
            static KEPT: [Cell<(f64, f64)>; SLOTS] =
                const { [const { Cell::new((f64::NAN, 0.0)) }; SLOTS] };
        }
        KEPT.with(|kept| {
            let slot = &kept[(self.freedom.to_bits() % SLOTS as u64) as usize];
            if slot.get().0 != self.freedom {
                slot.set((self.freedom, self.distribution().inverse_cdf(0.975)));
            }
            slot.get().1
        })
    }

    fn distribution(self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom.clamp(1.0, MAX_FREEDOM))
            .expect("the degrees of freedom are positive")
    }
}

/// Holm's correction for many tests. It returns an adjusted p-value for each of `p_values`. If
/// those below 0.05 are called real, the chance of even one false call is at most 5%.
///
/// `family` is the number of comparisons that could have been made, and it is at least the number
/// of p-values. If the data chose the comparisons, as in "the best against the rest", it is the
/// number of all pairs. Give a p-value for each of them if you can. One that is left out counts
/// as 1. That is safe, but it makes the others larger than they need to be.
pub fn holm(p_values: &[f64], family: u64) -> Vec<f64> {
    let family = family.max(p_values.len() as u64);
    let mut ascending: Vec<usize> = (0..p_values.len()).collect();
    ascending.sort_by(|&first, &second| p_values[first].total_cmp(&p_values[second]));
    let mut adjusted = vec![1.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (index, remaining) in ascending.into_iter().zip((1..=family).rev()) {
        highest = highest.max((p_values[index] * remaining as f64).min(1.0));
        adjusted[index] = highest;
    }
    adjusted
}
