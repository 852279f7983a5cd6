//! Fits a power law, `a·n^k`, and an exponential, `a·b^n`, to work at several sizes.
//!
//! Both are straight lines through the logarithm of the work. Each size has its own error, so the
//! fit is weighted. The sizes also scatter about any law, and the intervals allow for that too. A
//! law fits unless a chi-squared test at 5% finds the sizes further from it than their errors and a
//! tolerance of 10% explain.

use libm::{exp, log};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::Estimate;
use crate::significance::Noise;

/// The standard deviation that a law may leave unexplained, on the log scale. Real work has lower
/// terms too, so enough trials would refute any law that had to be exact.
const TOLERANCE: f64 = 0.1;
/// Keeps the weight of an exact value finite.
const LEAST_VARIANCE: f64 = 1e-18;

/// The rounds of bisection that find the scatter. They leave its logarithm exact to 10⁻¹⁰.
const BISECTIONS: usize = 40;
/// A law does not fit if the p-value of its misfit is below this.
const LEVEL: f64 = 0.05;

/// How a quantity grows with size: a power law and an exponential, fitted to the same values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The quantity's logarithm against that of the size. Its slope is the exponent.
    pub power_law: Line,
    /// The quantity's logarithm against the size. Its slope is the logarithm of the base.
    pub exponential: Line,
}

/// A straight line through values that have errors of their own, and scatter about it besides.
///
/// It is fitted by weighted least squares, with Paule and Mandel's estimate of the scatter. For
/// exact values that is ordinary least squares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// With an error that allows for the scatter.
    pub slope: Estimate,
    /// Its height at 0.
    pub intercept: f64,
    /// Whether the values lie within their errors and about 10% of it, by a chi-squared test at 5%.
    pub fits: bool,
}

impl Growth {
    /// The fewest sizes that can tell the two laws apart.
    const LEAST_SIZES: usize = 4;

    /// From distinct positive sizes, each with the logarithm of the quantity there, such as
    /// [`Effort::logarithm`](crate::Effort::logarithm) gives.
    pub fn fit(values: &[(f64, Estimate)]) -> Option<Self> {
        let logarithmic: Vec<_> = values.iter().map(|&(size, value)| (log(size), value)).collect();
        Some(Self { power_law: Line::fit(&logarithmic)?, exponential: Line::fit(values)? })
    }
}

impl Line {
    fn fit(points: &[(f64, Estimate)]) -> Option<Self> {
        if points.len() < Growth::LEAST_SIZES {
            return None;
        }
        let freedom = (points.len() - 2) as f64;
        let misfit = Regression::new(points, TOLERANCE * TOLERANCE).misfit;
        if !misfit.is_finite() {
            return None;
        }
        let Regression { slope, intercept, variance, .. } =
            Regression::new(points, scatter(points, freedom));
        Some(Self {
            slope: Estimate { value: slope, noise: Noise { variance, freedom } },
            intercept,
            fits: ChiSquared::new(freedom).ok()?.sf(misfit) >= LEVEL,
        })
    }
}

/// Paule and Mandel's estimate: the extra variance at which the misfit equals its degrees of
/// `freedom`. The misfit falls as that variance grows, so bisection on its logarithm finds it.
fn scatter(points: &[(f64, Estimate)], freedom: f64) -> f64 {
    let mut low = log(LEAST_VARIANCE);
    let mut high = -log(LEAST_VARIANCE);
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        if Regression::new(points, exp(middle)).misfit > freedom {
            low = middle;
        } else {
            high = middle;
        }
    }
    exp(high)
}

/// A line by weighted least squares.
struct Regression {
    slope: f64,
    intercept: f64,
    /// Of the slope.
    variance: f64,
    /// The weighted sum of the squared residuals.
    misfit: f64,
}

impl Regression {
    /// With the variance `scatter` added to each point's own.
    fn new(points: &[(f64, Estimate)], scatter: f64) -> Self {
        let weighted_sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            points.iter().map(|(x, y)| term(*x, y.value) / (y.noise.variance + scatter)).sum()
        };
        let weight = weighted_sum(&|_, _| 1.0);
        let mean_x = weighted_sum(&|x, _| x) / weight;
        let mean_y = weighted_sum(&|_, y| y) / weight;
        let spread = weighted_sum(&|x, _| (x - mean_x).powi(2));
        let slope = weighted_sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
        let intercept = mean_y - slope * mean_x;
        let misfit = weighted_sum(&|x, y| (y - intercept - slope * x).powi(2));
        Self { slope, intercept, variance: spread.recip(), misfit }
    }
}
