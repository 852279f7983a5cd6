//! What the unit tests share.

use std::collections::BTreeMap;
use std::fmt::Debug;

use nqueens_search::{Rng, Seed};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// Asserts that `draw` gives just these outcomes, in proportion to their weights.
#[track_caller]
pub(crate) fn assert_distribution<T: Ord + Debug>(
    weights: impl IntoIterator<Item = (T, f64)>,
    mut draw: impl FnMut(&mut Rng) -> T,
) {
    const DRAWS: u32 = 100_000;
    let mut tally = BTreeMap::<T, (f64, f64)>::new();
    for (outcome, weight) in weights {
        tally.entry(outcome).or_default().0 += weight;
    }
    let total: f64 = tally.values().map(|(weight, _)| weight).sum();
    let mut rng = Rng::new(Seed::new(1));
    for _ in 0..DRAWS {
        tally.entry(draw(&mut rng)).or_default().1 += 1.0;
    }
    for (outcome, (weight, seen)) in tally {
        let chance = weight / total;
        let expected = chance * f64::from(DRAWS);
        let tolerance = 4.5 * (expected * (1.0 - chance)).sqrt();
        assert!((seen - expected).abs() <= tolerance, "{outcome:?}: {seen}, not about {expected}");
    }
}
