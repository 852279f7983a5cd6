//! Sums from which a mean and a variance follow. They are whole numbers, so they merge exactly.

use serde::{Deserialize, Serialize};

/// The count, sum and sum of squares of some whole numbers.
///
/// They are exact while the sum of squares is below 2¹²⁸, and saturate there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    count: u64,
    sum: u128,
    sum_of_squares: u128,
}

impl Moments {
    /// Adds one value.
    #[inline]
    pub fn record(&mut self, value: u64) {
        self.record_many(value, 1);
    }

    /// Adds one value several times.
    #[inline]
    pub fn record_many(&mut self, value: u64, times: u64) {
        self.count += times;
        let value = u128::from(value);
        let times = u128::from(times);
        self.sum += value * times;
        let squares = (value * value).saturating_mul(times);
        self.sum_of_squares = self.sum_of_squares.saturating_add(squares);
    }

    /// Adds all the values of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.sum_of_squares = self.sum_of_squares.saturating_add(other.sum_of_squares);
    }

    /// The same without this many values of 0, which only stood in for missing ones.
    #[doc(hidden)]
    #[must_use]
    pub fn without_zeros(self, zeros: u64) -> Self {
        Self { count: self.count.saturating_sub(zeros), ..self }
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their sum.
    pub fn sum(&self) -> u128 {
        self.sum
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// Their sample variance, if there are at least two.
    pub fn variance(&self) -> Option<f64> {
        let count = u128::from(self.count);
        (count > 1).then(|| {
            // Centring on the whole part of the mean in integers avoids cancellation in floats.
            let centre = self.sum / count;
            let excess = self.sum % count;
            let shift = centre.saturating_mul(self.sum.saturating_add(excess));
            let centred = self.sum_of_squares.saturating_sub(shift) as f64;
            (centred - (excess * excess) as f64 / count as f64).max(0.0) / (count - 1) as f64
        })
    }

    /// Their sample standard deviation, if there are at least two.
    pub fn standard_deviation(&self) -> Option<f64> {
        self.variance().map(f64::sqrt)
    }
}

impl FromIterator<u64> for Moments {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut moments = Self::default();
        for value in values {
            moments.record(value);
        }
        moments
    }
}
