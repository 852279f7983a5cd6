//! Confidence intervals, and Wilson's interval for a rate.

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
        Self::score(successes, trials, 0.0)
    }

    /// [Wilson's interval](Self::wilson) with a continuity correction. Use it for trials that a
    /// [`StoppingRule`](crate::StoppingRule) has ended. Such a rule tends to stop where the plain
    /// interval is too narrow. Near 0 and 1, that one would then miss the true rate one time in
    /// nine.
    pub fn wilson_corrected(successes: u64, trials: u64) -> Option<Self> {
        Self::score(successes, trials, 0.5)
    }

    /// Each end is worked out as if the successes were further towards that end by `correction`.
    fn score(successes: u64, trials: u64, correction: f64) -> Option<Self> {
        let failures = trials.checked_sub(successes).filter(|_| trials > 0)?;
        let total = trials as f64;
        let z_squared = Z_95 * Z_95;
        let end = |side: f64| {
            let shift = side * correction;
            let hits = successes as f64 + shift;
            let misses = failures as f64 - shift;
            let reach = Z_95 * (hits * misses / total + z_squared / 4.0).sqrt();
            (hits + z_squared / 2.0 + side * reach) / (total + z_squared)
        };
        Some(Self {
            low: if successes == 0 { 0.0 } else { end(-1.0) },
            high: if failures == 0 { 1.0 } else { end(1.0) },
        })
    }

    /// Whether `value` lies within it.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
