//! The G-test of whether two samples have the same distribution.

use libm::log;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::Histogram;

/// The chi-squared law needs each sample to expect this many values in each class.
const LEAST_EXPECTED: f64 = 5.0;
/// It also needs the classes to be few, when they are that small.
const MOST_CLASSES: f64 = 30.0;

/// The p-value, never 0, of the G-test that two samples have one distribution. `None` unless they
/// fill three classes: two would be the test of one share.
pub(crate) fn g_test(first: &Histogram, second: &Histogram) -> Option<f64> {
    let sizes = [first, second].map(|sample| sample.count() as f64);
    let classes = classes(first, second);
    let term = |count: f64, expected: f64| {
        if count == 0.0 { 0.0 } else { 2.0 * count * log(count / expected) }
    };
    let of_class = |&[in_first, in_second]: &[f64; 2]| {
        let share = (in_first + in_second) / (sizes[0] + sizes[1]);
        term(in_first, share * sizes[0]) + term(in_second, share * sizes[1])
    };
    if classes.len() < 3 {
        return None;
    }
    let freedom = classes.len() - 1;
    let law = ChiSquared::new(freedom as f64).ok()?;
    Some(law.sf(classes.iter().map(of_class).sum()).max(f64::MIN_POSITIVE))
}

/// Each sample's count in classes of neighbouring values. Only the two together decide where a
/// class ends, so the choice favours neither.
fn classes(first: &Histogram, second: &Histogram) -> Vec<[f64; 2]> {
    let mut pool = first.clone();
    pool.merge(second);
    let total = pool.count() as f64;
    let smaller = first.count().min(second.count()) as f64;
    let least = total * (LEAST_EXPECTED / smaller).max(1.0 / MOST_CLASSES);

    let mut in_first = first.count_up_to();
    let mut in_second = second.count_up_to();
    let mut classes = Vec::new();
    // Each sample's count in the classes that are complete.
    let mut closed = [0.0; 2];
    for (value, _) in pool.bins() {
        let so_far = [in_first(value) as f64, in_second(value) as f64];
        let class = [so_far[0] - closed[0], so_far[1] - closed[1]];
        // What is left must be nothing, or enough for a class.
        let left = total - so_far[0] - so_far[1];
        if class[0] + class[1] >= least && (left == 0.0 || left >= least) {
            classes.push(class);
            closed = so_far;
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(counts: &[usize]) -> Histogram {
        (0..).zip(counts).flat_map(|(value, &count)| std::iter::repeat_n(value, count)).collect()
    }

    #[test]
    fn three_classes_match_the_closed_form() {
        // With two degrees of freedom, the p-value is exp(-G / 2).
        let half_g = 2.0 * (10.0 * log(10.0 / 20.0) + 30.0 * log(30.0 / 20.0));
        let p_value = g_test(&histogram(&[10, 20, 30]), &histogram(&[30, 20, 10])).unwrap();
        assert!((log(p_value) + half_g).abs() < 1e-9);
    }

    #[test]
    fn rare_values_join_their_neighbours() {
        let first = histogram(&[1, 9, 10, 1]);
        let second = histogram(&[2, 18, 20, 2]);
        assert_eq!(classes(&first, &second), [[10.0, 20.0], [11.0, 22.0]]);
        assert_eq!(g_test(&first, &second), None);
    }
}
