//! Division and greatest common divisors of small numbers.
//!
//! With no three in line, each move reduces a slope to its lowest terms for every other queen. The
//! processor's division is too slow for that. So we multiply by reciprocals, and find many common
//! divisors at once.

/// Every number must be below this, so that it fits in an `i16` and the reciprocals are exact.
pub(super) const LIMIT: u32 = 1 << 15;

/// How many common divisors are found at once. That many `i16`s fill two AVX2 vectors.
pub(super) const LANES: usize = 32;

/// Divides by multiplying with a reciprocal.
#[derive(Debug)]
pub(super) struct Divider {
    /// 2³¹ divided by 1, 2, 3 and so on, rounded up.
    reciprocals: Vec<u32>,
}

impl Divider {
    pub(super) fn new(largest_divisor: u32) -> Self {
        let reciprocal = |divisor| (1_u32 << 31).div_ceil(divisor);
        Self { reciprocals: (1..=largest_divisor).map(reciprocal).collect() }
    }

    #[inline]
    pub(super) fn divide(&self, dividend: u32, divisor: u32) -> u32 {
        ((u64::from(dividend) * u64::from(self.reciprocals[divisor as usize - 1])) >> 31) as u32
    }
}

/// Euclid's algorithm, for a single pair.
#[inline]
pub(super) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The greatest common divisor of each pair of numbers. No number in `positive` may be 0.
///
/// This is the binary algorithm. It has no branches, so the compiler turns it into vector code.
#[inline]
pub(super) fn gcds(positive: [u16; LANES], others: [u16; LANES]) -> [u16; LANES] {
    // The numbers are signed, because every x86-64 processor has a vector maximum for those.
    let mut odd = [0_i16; LANES];
    let mut rest = [0_i16; LANES];
    for lane in 0..LANES {
        odd[lane] = (positive[lane] >> positive[lane].trailing_zeros()) as i16;
        rest[lane] = others[lane] as i16;
    }
    let mut all_bits = 0;
    for lane in 0..LANES {
        all_bits |= odd[lane] | rest[lane];
    }
    // Each round takes a bit off one of the two numbers.
    for _ in 0..2 * (i16::BITS - all_bits.leading_zeros()) {
        for (odd, rest) in odd.iter_mut().zip(&mut rest) {
            // If both are odd, they become their minimum and their difference.
            let both_odd = -(*rest & 1);
            let excess = (*odd - *rest).max(0) & both_odd;
            *odd -= excess;
            *rest = (*rest + excess - (*odd & both_odd)) >> 1;
        }
    }
    std::array::from_fn(|lane| {
        let either = positive[lane] | others[lane];
        let common_power_of_two = either & either.wrapping_neg();
        odd[lane] as u16 * common_power_of_two
    })
}

#[cfg(test)]
mod tests {
    use nqueens_search::{Rng, Seed};

    use super::*;

    #[test]
    fn the_divider_is_exact_on_both_sides_of_every_multiple() {
        let divider = Divider::new(LIMIT);
        for divisor in 1..LIMIT {
            for multiple in (0..LIMIT).step_by(divisor as usize) {
                for dividend in [multiple, (multiple + divisor).min(LIMIT) - 1] {
                    assert_eq!(divider.divide(dividend, divisor), dividend / divisor);
                }
            }
        }
    }

    #[test]
    fn common_divisors_are_euclids() {
        let mut rng = Rng::new(Seed::new(1));
        for bound in [2, 4, 9, 64, 1000, LIMIT].repeat(2000) {
            let positive = std::array::from_fn(|_| 1 + rng.below(bound - 1) as u16);
            let others = std::array::from_fn(|_| rng.below(bound) as u16);
            let plain =
                std::array::from_fn(|lane| gcd(positive[lane].into(), others[lane].into()) as u16);
            assert_eq!(gcds(positive, others), plain);
        }
    }
}
