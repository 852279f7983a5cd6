//! A smooth estimate of the work per success, over all the settings that a tuner could try.
//!
//! Successes are taken to arrive at a steady rate for each unit of work. The logarithm of that rate
//! is a Gaussian process over the settings, with a Matérn 5/2 kernel. Counts of successes are not
//! normal, so they are replaced by normal observations that have the same peak and curvature
//! (Laplace's approximation). Newton's method finds those.

use libm::{exp, log};

use crate::Effort;

/// The steps of Newton's method. It starts close to the answer, so a few are enough.
const NEWTON_STEPS: usize = 5;
/// The most that one step may raise the logarithm of a rate. A longer step could overshoot.
const LONGEST_STEP: f64 = 2.0;
/// The fewest successes that a setting is expected to have, which keeps its variance finite.
const LEAST_EXPECTED: f64 = 1e-6;

/// A scale of the kernel: its first value, and the limits within which it is fitted.
struct Scale {
    first: f64,
    least: f64,
    most: f64,
}

/// How much the logarithm of the rate varies over the whole surface.
const HEIGHT: Scale = Scale { first: 1.0, least: 0.1, most: 6.0 };
/// How much one setting differs from its neighbours for reasons of its own.
const ROUGHNESS: Scale = Scale { first: 0.02, least: 0.002, most: 2.0 };
/// The distance along one axis over which the surface changes.
const REACH: Scale = Scale { first: 0.6, least: 0.1, most: 8.0 };
/// Each call of [`Surface::learn`] may multiply or divide a scale by this.
const SCALE_STEP: f64 = 1.5;

/// The work per success over a space of settings, learnt from noisy trials at some of them.
///
/// Settings that are near each other are taken to be alike. So one lucky setting does not stand out
/// from its neighbours. Trials that never succeeded still count, as a lower bound on the work.
#[derive(Clone, Debug)]
pub struct Surface {
    /// For each axis, whether neighbours along it are alike. If not, values are just equal or not.
    ordered: Vec<bool>,
    /// The height, the roughness, and then the reach along each axis.
    scales: Vec<f64>,
    points: Vec<Vec<f64>>,
    /// The logarithm of the rate where nothing is known.
    level: f64,
    fit: Fit,
}

#[derive(Clone, Debug, Default)]
struct Fit {
    /// The rows of the Cholesky factor of the observations' covariance.
    factor: Vec<Vec<f64>>,
    /// The observations, [whitened](whiten) by that factor.
    values: Vec<f64>,
}

/// What the trials at one point found.
struct Counts {
    successes: f64,
    work: f64,
}

/// The normal observation that stands for the [`Counts`] of a point.
struct Observation {
    log_rate: f64,
    variance: f64,
}

impl Counts {
    /// The observation to start from. Half a success is added, so that none is no problem.
    fn first_observation(&self) -> Observation {
        let successes = self.successes + 0.5;
        Observation { log_rate: log(successes / self.work), variance: successes.recip() }
    }

    /// One step of Newton's method, from the surface's present `log_rate` at this point.
    fn next_observation(&self, log_rate: f64) -> Observation {
        // A rate that is far below the successes starts again from nearer to them.
        let least = (self.successes / (1.0 + LONGEST_STEP)).max(LEAST_EXPECTED);
        let expected = (self.work * exp(log_rate)).max(least);
        Observation {
            log_rate: log(expected / self.work) + self.successes / expected - 1.0,
            variance: expected.recip(),
        }
    }
}

impl Surface {
    /// A surface of which nothing is known yet. `ordered` has an item for each axis. It is true for
    /// a scale from 0 to 1, and false for a choice among things that have no order.
    pub fn new(ordered: Vec<bool>) -> Self {
        let mut scales = vec![HEIGHT.first, ROUGHNESS.first];
        scales.extend(ordered.iter().map(|_| REACH.first));
        Self { ordered, scales, points: Vec::new(), level: 0.0, fit: Fit::default() }
    }

    /// Learns from all the `trials` so far, each with its own point. Each call also adjusts, by one
    /// step, how smooth the surface is taken to be. The time grows as the cube of the points.
    pub fn learn(&mut self, trials: impl IntoIterator<Item = (Vec<f64>, Effort)>) {
        self.points.clear();
        let mut counts = Vec::new();
        for (point, effort) in trials {
            if effort.total() > 0.0 {
                self.points.push(point);
                counts.push(Counts { successes: effort.successes() as f64, work: effort.total() });
            }
        }
        let mut observations: Vec<_> = counts.iter().map(Counts::first_observation).collect();
        let sum: f64 = observations.iter().map(|observation| observation.log_rate).sum();
        self.level = sum / counts.len().max(1) as f64;

        let covariance = self.covariance();
        for _ in 0..NEWTON_STEPS {
            let weights = self.fitted(&covariance, &observations).weights();
            for (index, observation) in observations.iter_mut().enumerate() {
                let on_surface = observation.log_rate - observation.variance * weights[index];
                *observation = counts[index].next_observation(on_surface);
            }
        }
        self.rescale(&observations);
    }

    /// The logarithm of the work per success at `point`, and its standard error.
    pub fn at(&self, point: &[f64]) -> (f64, f64) {
        let covariances = self.points.iter().map(|other| self.kernel(point, other));
        let covariances = whiten(&self.fit.factor, covariances);
        let variance = self.kernel(point, point) - dot(&covariances, &covariances);
        (-(self.level + dot(&covariances, &self.fit.values)), variance.max(0.0).sqrt())
    }

    /// Tries each scale larger and smaller, and keeps what makes the observations likelier.
    fn rescale(&mut self, observations: &[Observation]) {
        self.fit = self.fitted(&self.covariance(), observations);
        for index in 0..self.scales.len() {
            let Scale { least, most, .. } = match index {
                0 => HEIGHT,
                1 => ROUGHNESS,
                _ => REACH,
            };
            let before = self.scales[index];
            for factor in [SCALE_STEP, 1.0 / SCALE_STEP] {
                self.scales[index] = (before * factor).clamp(least, most);
                let fit = self.fitted(&self.covariance(), observations);
                if fit.negative_log_likelihood() < self.fit.negative_log_likelihood() {
                    self.fit = fit;
                    break;
                }
                self.scales[index] = before;
            }
        }
    }

    /// The covariance of the surface at two points.
    fn kernel(&self, one: &[f64], other: &[f64]) -> f64 {
        let mut squares = 0.0;
        for (axis, (&is_ordered, reach)) in self.ordered.iter().zip(&self.scales[2..]).enumerate() {
            let gap = one[axis] - other[axis];
            let gap = if is_ordered || gap == 0.0 { gap / reach } else { 1.0 / reach };
            squares += gap * gap;
        }
        let distance = (5.0 * squares).sqrt();
        let height = self.scales[0];
        let roughness = self.scales[1];
        let smooth = (1.0 + distance + distance * distance / 3.0) * exp(-distance);
        height * height * smooth + if squares == 0.0 { roughness * roughness } else { 0.0 }
    }

    /// The lower triangle of the covariance of the points.
    fn covariance(&self) -> Vec<Vec<f64>> {
        let mut rows = Vec::new();
        for (index, point) in self.points.iter().enumerate() {
            rows.push(
                self.points[..=index].iter().map(|other| self.kernel(point, other)).collect(),
            );
        }
        rows
    }

    /// Builds the Cholesky factor row by row, with each observation's variance on the diagonal.
    fn fitted(&self, covariance: &[Vec<f64>], observations: &[Observation]) -> Fit {
        let mut factor: Vec<Vec<f64>> = Vec::with_capacity(covariance.len());
        for (index, entries) in covariance.iter().enumerate() {
            let variance = observations[index].variance;
            let mut row = whiten(&factor, entries.iter().copied());
            // Only rounding can take this below the variance.
            row.push((entries[index] + variance - dot(&row, &row)).max(variance).sqrt());
            factor.push(row);
        }
        let centred = observations.iter().map(|observation| observation.log_rate - self.level);
        let values = whiten(&factor, centred);
        Fit { factor, values }
    }
}

impl Fit {
    /// A constant term is left out.
    fn negative_log_likelihood(&self) -> f64 {
        let spread: f64 = self.factor.iter().enumerate().map(|(index, row)| log(row[index])).sum();
        spread + dot(&self.values, &self.values) / 2.0
    }

    /// The values, divided by their covariance.
    fn weights(self) -> Vec<f64> {
        let Self { factor, values: mut weights } = self;
        for (index, row) in factor.iter().enumerate().rev() {
            weights[index] /= row[index];
            for earlier in 0..index {
                weights[earlier] -= row[earlier] * weights[index];
            }
        }
        weights
    }
}

/// Solves `factor` × result = `values`, where `factor` is a lower triangular matrix.
fn whiten(factor: &[Vec<f64>], values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut whitened = Vec::with_capacity(factor.len() + 1);
    for (index, (row, value)) in factor.iter().zip(values).enumerate() {
        whitened.push((value - dot(row, &whitened)) / row[index]);
    }
    whitened
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
