//! Tests of values against a baseline, checked by enumeration where that is possible.

use std::iter::repeat_n;

use nqueens_stats::{Baseline, Histogram};
use statrs::distribution::{Binomial, Discrete};

fn histogram(bins: &[(u64, u64)]) -> Histogram {
    bins.iter().flat_map(|&(value, count)| repeat_n(value, count as usize)).collect()
}

fn p_value(baseline: Baseline<'_>, values: &Histogram) -> f64 {
    baseline.test(values).map_or(1.0, |found| found.p_value(1))
}

/// The exact chance that `trials` with the success rate `truth` reject the exact `rate`.
fn chance_of_rejecting(rate: f64, truth: f64, trials: u64) -> f64 {
    let sample = coins((rate * 1000.0) as u64, 1000);
    let baseline = Baseline::new(&sample, Some(rate));
    let chances = Binomial::new(truth, trials).unwrap();
    let rejected = (0..=trials).filter(|&hits| p_value(baseline, &coins(hits, trials)) < 0.05);
    rejected.map(|hits| chances.pmf(hits)).sum()
}

fn coins(hits: u64, trials: u64) -> Histogram {
    histogram(&[(0, trials - hits), (1, hits)])
}

#[test]
fn a_true_rate_is_seldom_rejected_however_near_it_is_to_0_or_1() {
    for rate in [1e-6, 0.002, 0.14, 0.5, 0.94, 0.9999] {
        for trials in [1, 2, 10, 100, 700] {
            let chance = chance_of_rejecting(rate, rate, trials);
            assert!(chance <= 0.025, "{rate} in {trials}: {chance}");
        }
    }
}

#[test]
fn the_level_holds_over_every_split_of_a_pool() {
    let skewed = [1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8, 30, 103, 104, 3000];
    let nearly_constant = [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 900];
    let even = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
    for (pool, size) in [(skewed, 2), (skewed, 12), (nearly_constant, 1), (even, 5)] {
        let part = |mask: u32| (0..15).filter(|i| mask >> i & 1 == 1).map(|i| pool[i]).collect();
        let splits = (0..1_u32 << 15).filter(|mask| mask.count_ones() == size);
        let p_values: Vec<f64> =
            splits.map(|mask| p_value(Baseline::new(&part(!mask), None), &part(mask))).collect();
        for level in [0.05, 0.2, 0.9] {
            let rejected = p_values.iter().filter(|&&p| p < level).count();
            assert!(rejected as f64 <= level * p_values.len() as f64, "{pool:?}, {size}, {level}");
        }
    }
}

#[test]
fn equal_means_do_not_hide_another_shape() {
    let sample = histogram(&[(3, 2500), (4, 5000), (5, 2500)]);
    let found = Baseline::new(&sample, Some(4.0)).test(&histogram(&[(4, 200)])).unwrap();
    assert_eq!((found.above, found.observed, found.expected), (Some(3), 1.0, 0.75));
    assert!(found.p_value(1) < 1e-9);
}

#[test]
fn constant_values_differ_only_from_another_constant() {
    let sample = histogram(&[(8, 1000)]);
    for exact_mean in [None, Some(8.0), Some(8.0 + 1e-14)] {
        let baseline = Baseline::new(&sample, exact_mean);
        assert_eq!(baseline.test(&histogram(&[(8, 50)])), None);
        assert_eq!(baseline.test(&Histogram::default()), None);
        assert!(p_value(baseline, &histogram(&[(9, 3)])) < 1e-6);
    }
    assert_eq!(p_value(Baseline::new(&sample, Some(8.0001)), &histogram(&[(8, 50)])), 1.0);
}

#[test]
fn rounded_values_are_not_held_to_an_exact_mean() {
    let values = histogram(&[(10_003, 500)]);
    assert_eq!(p_value(Baseline::new(&values, Some(10_003.0)), &values), 1.0);
}

#[test]
fn the_advised_number_of_values_is_about_enough() {
    let seldom = coins(140, 1000);
    let often = coins(200, 1000);
    let other = Baseline::new(&seldom, Some(0.14));
    let truth = Baseline::new(&often, Some(0.2));
    let advised = other.values_to_reject(&truth, 0.05).unwrap();
    let power = chance_of_rejecting(0.14, 0.2, advised as u64);
    assert!((0.8..0.97).contains(&power), "{advised}: {power}");

    let alike = coins(143, 1000);
    let noise = Baseline::new(&seldom, None).values_to_reject(&Baseline::new(&alike, None), 0.05);
    assert_eq!(noise, None);
}
