/// The standard normal's 97.5th percentile.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval for a rate. It stays within 0 to 1, and has a width even when every
    /// trial ends the same way. `None` without trials, or with more successes than trials.
    pub fn wilson(successes: u64, trials: u64) -> Option<Self> {
        let failures = trials.checked_sub(successes).filter(|_| trials > 0)?;
        let (hits, misses, total) = (successes as f64, failures as f64, trials as f64);
        let z_squared = Z_95 * Z_95;
        let centre = hits + z_squared / 2.0;
        let reach = Z_95 * (hits * misses / total + z_squared / 4.0).sqrt();
        Some(Self {
            low: if successes == 0 { 0.0 } else { (centre - reach) / (total + z_squared) },
            high: if failures == 0 { 1.0 } else { (centre + reach) / (total + z_squared) },
        })
    }

    /// Whether `value` lies within it.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
