//! A low and a high end: of an interval, a whisker, a bar or an axis.

use nqueens_stats::Interval;

/// Two ends, with all values between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least value.
    pub low: f64,
    /// It is infinite where only a lower bound is known.
    pub high: f64,
}

impl Bounds {
    /// From the least of `values` to the greatest, if there are any.
    pub fn around(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let low = values.clone().reduce(f64::min)?;
        let high = values.reduce(f64::max)?;
        Some(Self { low, high })
    }

    /// Writes the two ends for a table, as in `3–5` or `over 3`. `show` writes each number.
    pub fn shown(self, show: fn(f64) -> String) -> String {
        if self.high.is_finite() {
            format!("{}–{}", show(self.low), show(self.high))
        } else {
            format!("over {}", show(self.low))
        }
    }
}

impl From<Interval> for Bounds {
    fn from(interval: Interval) -> Self {
        Self { low: interval.low, high: interval.high }
    }
}
