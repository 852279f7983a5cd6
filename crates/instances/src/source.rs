//! The random numbers of a draw, and a limit on its work.

use nqueens_search::{Rng, Seed};

/// This is mixed into the seed, so that a solver with the same seed gets other random numbers.
const SALT: u64 = u64::from_be_bytes(*b"instance");

/// Random choices, and the work that may still be spent on looking for a rare instance.
pub(crate) struct Source {
    rng: Rng,
    allowance: u64,
}

impl Source {
    /// Each `count` has a stream of its own, so that the combinations of a sweep are independent.
    pub(crate) fn new(seed: Seed, count: u64, allowance: u64) -> Self {
        let key = Rng::new(Seed::new(seed.get() ^ SALT)).bits();
        Self { rng: Rng::new(Seed::new(key ^ count)), allowance }
    }

    /// `None` once the allowance is used up.
    pub(crate) fn spend(&mut self, work: u64) -> Option<()> {
        self.allowance = self.allowance.saturating_sub(work);
        (self.allowance > 0).then_some(())
    }

    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.rng.below_u64(bound)
    }

    /// A place in `items`, which must not be empty.
    pub(crate) fn place_in<T>(&mut self, items: &[T]) -> usize {
        self.below(items.len() as u64) as usize
    }
}
