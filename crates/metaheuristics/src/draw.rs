//! Random draws that several searches share.

use nqueens_search::Rng;

/// The number at `index` in the list 0, 1, 2, … from which `excluded` is left out.
#[inline]
pub(crate) fn skipping(excluded: u32, index: u32) -> u32 {
    index + u32::from(index >= excluded)
}

/// Two different numbers below `bound`, which is at least 2.
#[inline]
pub(crate) fn distinct_below(rng: &mut Rng, bound: u32) -> (u32, u32) {
    let (first, second) = rng.pair_below(bound, bound - 1);
    (first, skipping(first, second))
}

/// Draws indices in proportion to their weights.
#[derive(Debug, Default)]
pub(crate) struct RouletteWheel {
    running_totals: Vec<f64>,
}

impl RouletteWheel {
    pub(crate) fn reset(&mut self, weights: impl Iterator<Item = f64>) {
        let mut total = 0.0;
        self.running_totals.clear();
        self.running_totals.extend(weights.map(|weight| {
            total += weight;
            total
        }));
    }

    /// Draws an index. If every weight is 0, all are equally likely.
    #[inline]
    pub(crate) fn spin(&self, rng: &mut Rng) -> usize {
        let totals = &self.running_totals;
        let total = totals[totals.len() - 1];
        if total == 0.0 {
            return rng.below(totals.len() as u32) as usize;
        }
        let pointer = rng.unit() * total;
        totals.partition_point(|&reached| reached <= pointer)
    }
}
