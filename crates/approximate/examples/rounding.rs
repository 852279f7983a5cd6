//! Bounds the bias from rounding, by working out the same samples in single and in double
//! precision.
//!
//! Run it with `cargo run --release --example rounding`.

use std::f64::consts::LN_10;

use nqueens_approximate::{Arithmetic, Error, Estimator, Goal, Seed};

/// Rounding can tip the choice of a survivor. The two trees then differ, and cannot be compared.
const DIFFERENT_TREES: f64 = 1e-3;

fn main() -> Result<(), Error> {
    println!("n,samples,different_trees,mean_difference,largest_difference");
    for (n, samples) in [(27, 4_000), (100, 2_000), (1_000, 40)] {
        let single = Estimator::new(n)?;
        let double = Estimator::new(n)?.with_arithmetic(Arithmetic::Double);
        let mut differences = Vec::new();
        let mut different_trees = 0;
        for seed in (0..samples).map(Seed::new) {
            let log_value =
                |estimator: &Estimator| estimator.estimate(Goal::Samples(1), seed).log10;
            match (log_value(&single), log_value(&double)) {
                (None, None) => {}
                (Some(single), Some(double)) if (single - double).abs() < DIFFERENT_TREES => {
                    differences.push((single - double) * LN_10);
                }
                _ => different_trees += 1,
            }
        }
        let mean = differences.iter().sum::<f64>() / differences.len() as f64;
        let largest = differences.iter().map(|difference| difference.abs()).fold(0.0, f64::max);
        println!("{n},{samples},{different_trees},{mean:.1e},{largest:.1e}");
    }
    Ok(())
}
