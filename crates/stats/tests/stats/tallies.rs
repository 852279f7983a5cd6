//! Tallies merge exactly, and their statistics match direct calculation.

use nqueens_stats::{Histogram, Interval, Moments};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn tally<T: FromIterator<u64>>(values: &[u64]) -> T {
    values.iter().copied().collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_split_merges_to_the_whole(
        values in prop::collection::vec(prop_oneof![0..300_u64, 0..1_u64 << 50], 0..60),
        cut in 0..60_usize,
    ) {
        let (first, second) = values.split_at(cut.min(values.len()));
        let mut moments: Moments = tally(second);
let mut histogram: Histogram = tally(second);
        moments.merge(&tally(first));
        histogram.merge(&tally(first));
        prop_assert_eq!(moments, tally(&values));
        prop_assert_eq!(&histogram, &tally(&values));
        let stored = serde_json::to_string(&(moments, &histogram))?;
        prop_assert_eq!(serde_json::from_str::<(Moments, Histogram)>(&stored)?, (moments, histogram));
    }
}

#[test]
fn variance_survives_a_large_mean() {
    let moments: Moments = [1, 2, 4].into_iter().map(|value| value + 10_u64.pow(15)).collect();
    assert!((moments.variance().unwrap() - 7.0 / 3.0).abs() < 1e-12);
}

#[test]
fn nothing_has_no_statistics() {
    assert_eq!(Moments::default().mean(), None);
    assert_eq!(tally::<Moments>(&[5]).variance(), None);
    assert_eq!(Histogram::default().quantile(0.5), None);
    assert_eq!(Interval::wilson(0, 0), None);
}

#[test]
fn quantiles_interpolate_and_large_values_are_binned() {
    let histogram: Histogram = tally(&[1, 2, 4, 4095, 4127, 4128]);
    assert_eq!([0.0, 0.3, 1.0].map(|share| histogram.quantile(share).unwrap()), [1.0, 3.0, 4128.0]);
    assert_eq!(histogram.bins().skip(3).collect::<Vec<_>>(), [(4095, 1), (4096, 1), (4128, 1)]);
}

#[test]
fn a_rate_of_zero_or_one_has_a_sound_interval() {
    let none = Interval::wilson(0, 100).unwrap();
    let all = Interval::wilson(100, 100).unwrap();
    assert_eq!((none.low, all.high), (0.0, 1.0));
    assert!((none.high - 0.036_993_5).abs() < 1e-7 && (all.low - 0.963_006_5).abs() < 1e-7);
}
