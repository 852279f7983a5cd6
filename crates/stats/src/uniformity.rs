//! Do some outcomes all have the same chance?

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The chi-squared law needs each outcome to be expected this many times.
const LEAST_EXPECTED: f64 = 5.0;

/// The p-value, never 0, of Pearson's chi-squared test that every outcome has the same chance.
/// `counts` says how often each came up, with a 0 for those that never did.
///
/// It is `None` unless there are two outcomes or more, and five draws for each.
///
/// ```
/// use nqueens_stats::uniformity;
///
/// assert!(uniformity(&[98, 104, 101, 97]).unwrap() > 0.9);
/// assert!(uniformity(&[60, 140, 100, 100]).unwrap() < 1e-6);
/// assert_eq!(uniformity(&[1, 2, 3]), None);
/// ```
pub fn uniformity(counts: &[u64]) -> Option<f64> {
    let expected = counts.iter().map(|&count| count as f64).sum::<f64>() / counts.len() as f64;
    if counts.len() < 2 || expected < LEAST_EXPECTED {
        return None;
    }
    let squares: f64 = counts.iter().map(|&count| (count as f64 - expected).powi(2)).sum();
    let law = ChiSquared::new((counts.len() - 1) as f64).ok()?;
    Some(law.sf(squares / expected).max(f64::MIN_POSITIVE))
}
