//! A histogram with fixed bins, so that histograms merge exactly and in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Values below this, which the quickest trials produce, are counted without a search.
const DENSE_BELOW: u64 = 128;
/// The leading bits that a large value keeps.
const SIGNIFICANT_BITS: u32 = 8;

/// How often each whole number was seen.
///
/// Values below 4,096 are kept exactly. Larger ones are rounded down
/// to 8 significant bits: 128 fixed bins for each doubling, none wider than 0.8% of its value.
/// It is stored as a list of `[value, count]` pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    dense: Vec<u64>,
    sparse: BTreeMap<u64, u64>,
}

impl Histogram {
    /// The first value that shares its bin with others.
    pub const EXACT_BELOW: u64 = 4096;

    /// The highest value in the bin that begins at `lowest`.
    pub(crate) fn top_of_bin(lowest: u64) -> u64 {
        if lowest < Self::EXACT_BELOW {
            return lowest;
        }
        lowest | u64::MAX >> (lowest.leading_zeros() + SIGNIFICANT_BITS)
    }

    /// Adds one value.
    #[inline]
    pub fn record(&mut self, value: u64) {
        self.record_many(value, 1);
    }

    /// Adds one value several times.
    #[inline]
    pub fn record_many(&mut self, value: u64, times: u64) {
        match usize::try_from(value).ok().and_then(|index| self.dense.get_mut(index)) {
            Some(count) => *count += times,
            None => self.add_to_bin(value, times),
        }
    }

    fn add_to_bin(&mut self, value: u64, times: u64) {
        if times == 0 {
            return;
        }
        let count = if value < DENSE_BELOW {
            let index = value as usize;
            self.dense.resize(self.dense.len().max(index + 1), 0);
            &mut self.dense[index]
        } else {
            self.sparse.entry(bin_of(value)).or_default()
        };
        *count = count.saturating_add(times);
    }

    /// Adds all the values of `other`.
    pub fn merge(&mut self, other: &Self) {
        for (value, count) in other.bins() {
            self.add_to_bin(value, count);
        }
    }

    /// The lowest value and the count of each occupied bin, in ascending order.
    pub fn bins(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        let dense = (0..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.bins().fold(0, |total, (_, count)| total.saturating_add(count))
    }

    /// The number of values up to a threshold, which must rise from call to call.
    pub(crate) fn count_up_to(&self) -> impl FnMut(u64) -> u64 {
        let mut bins = self.bins().peekable();
        let mut seen = 0_u64;
        move |threshold| {
            while let Some((_, count)) = bins.next_if(|&(value, _)| value <= threshold) {
                seen = seen.saturating_add(count);
            }
            seen
        }
    }

    /// The mean of the values as they are kept, if there are any.
    pub fn mean(&self) -> Option<f64> {
        let sum: f64 = self.bins().map(|(value, count)| value as f64 * count as f64).sum();
        let count = self.count();
        (count > 0).then(|| sum / count as f64)
    }

    /// The quantile at `share`, from 0 to 1, if there are any values. It interpolates between
    /// neighbours, as NumPy, pandas and R do by default.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let last = self.count().checked_sub(1)?;
        let position = share.clamp(0.0, 1.0) * last as f64;
        let below = self.nth((position.floor() as u64).min(last))? as f64;
        let above = self.nth((position.ceil() as u64).min(last))? as f64;
        Some(below + (above - below) * position.fract())
    }

    fn nth(&self, rank: u64) -> Option<u64> {
        let mut seen = 0_u64;
        for (value, count) in self.bins() {
            seen = seen.saturating_add(count);
            if seen > rank {
                return Some(value);
            }
        }
        None
    }
}

fn bin_of(value: u64) -> u64 {
    if value < Histogram::EXACT_BELOW {
        return value;
    }
    let dropped = value.ilog2() + 1 - SIGNIFICANT_BITS;
    value >> dropped << dropped
}

impl FromIterator<u64> for Histogram {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut histogram = Self::default();
        for value in values {
            histogram.record(value);
        }
        histogram
    }
}

impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bins().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Histogram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut histogram = Self::default();
        for (value, count) in Vec::<(u64, u64)>::deserialize(deserializer)? {
            histogram.add_to_bin(value, count);
        }
        Ok(histogram)
    }
}
