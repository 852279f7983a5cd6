//! How many proposals are made at each temperature.
//!
//! The proposals at one temperature are a *level*. Their numbers are a geometric series, so the
//! level of any proposal comes from a formula, with no counting.

use libm::{ceil, expm1, log, log1p};

/// A relative margin for rounding errors. With it, 10 proposals that double give levels of exactly
/// 10, 20 and 40.
pub(super) const ROUNDING_MARGIN: f64 = 1e-12;

/// How many proposals are made at each temperature: `first` × `growth`ᵏ at the k-th.
#[derive(Clone, Copy, Debug)]
pub(super) struct Levels {
    pub(super) first: u64,
    pub(super) growth: f64,
}

impl Levels {
    /// The number of temperatures that come before a proposal's.
    pub(super) fn level_of(self, proposal: u64) -> u64 {
        if self.growth == 1.0 {
            return proposal / self.first;
        }
        let scaled = proposal as f64 / self.first as f64 * (self.growth - 1.0);
        (log1p(scaled.min(f64::MAX)) / log(self.growth) * (1.0 + ROUNDING_MARGIN)) as u64
    }

    /// The proposals of the first `levels` together.
    pub(super) fn proposals_in(self, levels: u64) -> u64 {
        if self.growth == 1.0 {
            return levels.saturating_mul(self.first);
        }
        let series = expm1(levels as f64 * log(self.growth)) / (self.growth - 1.0);
        ceil(self.first as f64 * series * (1.0 - ROUNDING_MARGIN)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_has_its_share_of_the_proposals() {
        for (first, growth, lengths) in
            [(10, 2.0, [10, 20, 40, 80]), (3, 1.0, [3; 4]), (4, 1.5, [4, 6, 9, 14])]
        {
            let levels = Levels { first, growth };
            let level_of_each: Vec<_> =
                (0..levels.proposals_in(4)).map(|proposal| levels.level_of(proposal)).collect();
            assert!(level_of_each.chunk_by(u64::eq).map(<[_]>::len).eq(lengths), "{levels:?}");
        }
    }
}
