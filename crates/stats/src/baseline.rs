//! Tests whether some whole numbers come from a known distribution.
//!
//! The audit uses this on the steps of a student's hill climber. Those are often few, skewed and
//! full of ties, so the usual tests would raise false alarms. These tests use Hoeffding's
//! inequality, which holds for any distribution and any number of values.

use libm::{exp, log, log1p};

use crate::Histogram;
use crate::homogeneity::g_test;

/// How the significance level is shared among the three tests. The test of the shape gets least,
/// because the other two are more cautious than their level says.
const FOR_MEAN: f64 = 0.4;
const FOR_SHARES: f64 = 0.4;
const FOR_SHAPE: f64 = 0.2;

/// Exact means that are closer than this are the same.
const ROUNDING: f64 = 1e-9;

/// What is known of a distribution of whole numbers: a sample of it, and perhaps its exact mean.
///
/// Other values are compared with it in three ways:
///
/// - by their mean;
/// - by the share of them that is above each value, which shows a wrong tail;
/// - by their whole shape, which adds up many small differences.
#[derive(Clone, Copy, Debug)]
pub struct Baseline<'a> {
    sample: &'a Histogram,
    exact_mean: Option<f64>,
}

/// Where some values differ most from a [`Baseline`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Discrepancy {
    /// If this is `Some(x)`, what differs is the share of the values above x. Otherwise it is the
    /// mean.
    pub above: Option<u64>,
    /// That share or mean, among the values.
    pub observed: f64,
    /// The same in the baseline.
    pub expected: f64,
    /// Minus the logarithm of the whole test's p-value. The p-value itself may be too small for an
    /// `f64`.
    pub surprise: f64,
}

impl<'a> Baseline<'a> {
    /// An `exact_mean` is ignored if the sample has values that a [`Histogram`] rounds.
    pub fn new(sample: &'a Histogram, exact_mean: Option<f64>) -> Self {
        let is_unrounded = || sample.bins().all(|(value, _)| value < Histogram::EXACT_BELOW);
        Self { sample, exact_mean: exact_mean.filter(|_| is_unrounded()) }
    }

    /// The exact mean, or else the sample's.
    pub fn mean(&self) -> Option<f64> {
        self.exact_mean.or_else(|| self.sample.mean())
    }

    /// Tests whether `values` come from this distribution.
    ///
    /// If they do, they are a random part of the two samples put together. Hoeffding's inequality
    /// limits how far the mean or a share of such a part can be from that of the whole. So those
    /// tests can only be too cautious. Against an exact mean, they take the spread of both samples
    /// to be the true spread. The shape gets a G-test, if there are enough values.
    ///
    /// It returns `None` if there is nothing to compare. That is so if one side has no values, or
    /// if all the values are the same and no exact mean differs from them.
    pub fn test(&self, values: &Histogram) -> Option<Discrepancy> {
        let mut strongest: Option<Discrepancy> = None;
        for contrast in contrasts(values, self.sample) {
            if let Some(found) = self.discrepancy(contrast, values.count())
                && strongest.is_none_or(|strongest| found.surprise > strongest.surprise)
            {
                strongest = Some(found);
            }
        }
        let strongest = strongest?;
        let by_shape = g_test(values, self.sample).map_or(0.0, |p_value| log(FOR_SHAPE / p_value));
        Some(Discrepancy { surprise: strongest.surprise.max(by_shape).max(0.0), ..strongest })
    }

    /// Tests one contrast, whose observed side has `count` values.
    fn discrepancy(&self, contrast: Contrast, count: u64) -> Option<Discrepancy> {
        let Contrast { above, observed, mut expected, pool, correction } = contrast;
        let evidence = if let (None, Some(exact_mean)) = (above, self.exact_mean) {
            expected = exact_mean;
            count as f64 * pool.centred_on(exact_mean).exponent(observed)
        } else {
            let by_sample = self.sample.count() as f64 * pool.exponent(expected);
            by_sample.max(count as f64 * pool.exponent(observed))
        };
        if pool.low == pool.high && (expected - observed).abs() < ROUNDING {
            return None;
        }
        Some(Discrepancy { above, observed, expected, surprise: evidence - log(correction) })
    }

    /// About how many values from `other` it takes for [`test`](Self::test) to give a p-value below
    /// `level` nine times in ten. `None` if the two differ too little for their samples to say.
    pub fn values_to_reject(&self, other: &Self, level: f64) -> Option<f64> {
        let smaller_sample = self.sample.count().min(other.sample.count()) as f64;
        let exact_gap = self.exact_mean.zip(other.exact_mean).map(|(ours, theirs)| ours - theirs);
        let needed = |Contrast { above, observed, expected, pool, correction }| {
            let exact_gap = exact_gap.filter(|_| above.is_none());
            let gap = exact_gap.unwrap_or(observed - expected);
            // By the normal approximation, half of this number would be enough half of the time.
            let values = 4.0 * log(correction / level) * pool.variance / (gap * gap);
            let is_real = gap.abs() > ROUNDING && (exact_gap.is_some() || values <= smaller_sample);
            (is_real && values > 0.0).then_some(values)
        };
        contrasts(other.sample, self.sample).into_iter().filter_map(needed).reduce(f64::min)
    }
}

impl Discrepancy {
    /// The p-value, corrected for there being `tests` such tests.
    pub fn p_value(&self, tests: usize) -> f64 {
        (tests as f64 * exp(-self.surprise)).min(1.0)
    }
}

/// The mean of one score in two samples.
#[derive(Clone, Copy)]
struct Contrast {
    /// The score is 1 for a value above this, and 0 for any other. Without it, it is the value.
    above: Option<u64>,
    observed: f64,
    expected: f64,
    pool: Spread,
    /// Bonferroni's factor, for both directions and for the other contrasts.
    correction: f64,
}

/// The mean, then the share above each value but the greatest.
fn contrasts(values: &Histogram, sample: &Histogram) -> Vec<Contrast> {
    let (Some(observed), Some(expected)) = (values.mean(), sample.mean()) else {
        return Vec::new();
    };
    let mut pool = values.clone();
    pool.merge(sample);
    // With two values, the only share says what the mean does.
    let thresholds = pool.bins().count() - 1;
    let shares = if thresholds > 1 { thresholds } else { 0 };
    let correction = if shares > 0 { 2.0 / FOR_MEAN } else { 2.0 };
    let mut contrasts =
        vec![Contrast { above: None, observed, expected, pool: Spread::of(&pool), correction }];
    let [mut in_values, mut in_sample, mut in_pool] = [values, sample, &pool].map(share_above);
    for (value, _) in pool.bins().take(shares) {
        contrasts.push(Contrast {
            above: Some(value),
            observed: in_values(value),
            expected: in_sample(value),
            pool: Spread::of_share(in_pool(value)),
            correction: 2.0 * shares as f64 / FOR_SHARES,
        });
    }
    contrasts
}

/// The share of `values` above a threshold, which must rise from call to call.
fn share_above(values: &Histogram) -> impl FnMut(u64) -> f64 {
    let mut up_to = values.count_up_to();
    let count = values.count();
    move |threshold| (count - up_to(threshold)) as f64 / count as f64
}

/// What Hoeffding's inequality needs to know of a population.
#[derive(Clone, Copy)]
struct Spread {
    mean: f64,
    variance: f64,
    low: f64,
    high: f64,
}

impl Spread {
    fn of(values: &Histogram) -> Self {
        let bins = || values.bins().map(|(value, count)| (value as f64, count as f64));
        let mean = values.mean().unwrap_or_default();
        let squares: f64 = bins().map(|(value, count)| count * (value - mean).powi(2)).sum();
        let value_of = |bin: Option<(f64, f64)>| bin.map_or(mean, |(value, _)| value);
        let variance = squares / values.count() as f64;
        Self { mean, variance, low: value_of(bins().next()), high: value_of(bins().last()) }
    }

    fn of_share(share: f64) -> Self {
        Self { mean: share, variance: share * (1.0 - share), low: 0.0, high: 1.0 }
    }

    /// The nearest spread that whole numbers with this `mean` can have.
    fn centred_on(self, mean: f64) -> Self {
        let low = self.low.min(mean.floor());
        let high = self.high.max(mean.ceil());
        let variance_within = |low: f64, high: f64| (mean - low) * (high - mean);
        let variance = self.variance.min(variance_within(low, high));
        Self { mean, variance: variance.max(variance_within(mean.floor(), mean.ceil())), low, high }
    }

    /// The mean of n draws gets as far as `reached` with a chance of at most exp(−n × this), with
    /// or without replacement (Hoeffding 1963, theorems 3 and 4). The worst case is a population of
    /// two values, one of them as far out on that side as any can be.
    fn exponent(self, reached: f64) -> f64 {
        let Self { mean, variance, low, high } = self;
        let distance = (reached - mean).abs();
        let reach = if reached > mean { high - mean } else { mean - low };
        if distance < ROUNDING {
            return 0.0;
        }
        let share_far_out =
            |distance: f64| (variance + reach * distance) / (variance + reach * reach);
        divergence(share_far_out(distance).min(1.0), share_far_out(0.0))
    }
}

/// The Kullback–Leibler divergence of a `share` from a lower `chance`.
fn divergence(share: f64, chance: f64) -> f64 {
    let rest = if share < 1.0 { (1.0 - share) * (log1p(-share) - log1p(-chance)) } else { 0.0 };
    share * log(share / chance) + rest
}
