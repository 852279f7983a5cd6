//! The random number generator.
//!
//! A stored seed must give the same trial on every platform and in every later version. So the
//! generator and every way of drawing from it are written here, where no library update can change
//! them.

mod streams;

use std::hint::black_box;

use crate::Seed;
pub use streams::Streams;

/// Random numbers that depend only on the seed, and not on the platform or on a crate's features.
///
/// A draw below a bound multiplies 64 random bits by the bound, and never draws again. The chance
/// of each outcome is therefore wrong by less than 2⁻⁶⁴.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng([u64; 4]);

impl Rng {
    /// The generator that starts from `seed`.
    #[inline]
    pub fn new(seed: Seed) -> Self {
        // `black_box` keeps the compiler from emulating the 64-bit multiplications in vectors,
        // which is slower.
        let word = |index| black_box(seed.split_mix(index));
        Self([word(0), word(1), word(2), word(3)])
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        // This is Blackman and Vigna's xoshiro256++. It is written out so that `Streams` can reach
        // its state.
        let [a, b, c, d] = self.0;
        let a_xor_c = a ^ c;
        let b_xor_d = b ^ d;
        self.0 = [a ^ b_xor_d, b ^ a_xor_c, a_xor_c ^ (b << 17), b_xor_d.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_u64(bound.into()) as u32
    }

    /// A number in `0..bound`, and the same one that [`below`](Self::below) would give.
    #[inline]
    pub fn below_u64(&mut self, bound: u64) -> u64 {
        multiply(self.bits(), bound).whole
    }

    /// Two independent numbers from one draw, one below each bound.
    #[doc(hidden)]
    #[inline]
    pub fn pair_below(&mut self, first_bound: u32, second_bound: u32) -> (u32, u32) {
        let first = multiply(self.bits(), first_bound.into());
        let second = multiply(first.fraction, second_bound.into());
        (first.whole as u32, second.whole as u32)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Fills `values` with independent numbers in `0..bound`, several from each draw.
    #[inline]
    pub fn fill_below(&mut self, bound: u32, values: &mut [u32]) {
        // The numbers are the first digits of a random fraction, in base `bound`. They use at most
        // 32 of its 64 bits, so the bias is too small to matter.
        let per_draw = match bound {
            0..=16 => 8,
            17..=256 => 4,
            257..=65_536 => 2,
            _ => 1,
        };
        for group in values.chunks_mut(per_draw) {
            let mut fraction = self.bits();
            for value in group {
                let product = multiply(fraction, bound.into());
                *value = product.whole as u32;
                fraction = product.fraction;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below_u64(last as u64 + 1) as usize);
        }
    }
}

/// Multiplies a `fraction` from 0 up to 1, in units of 2⁻⁶⁴, by `bound`.
#[inline]
fn multiply(fraction: u64, bound: u64) -> Product {
    let product = u128::from(fraction) * u128::from(bound);
    Product { whole: (product >> 64) as u64, fraction: product as u64 }
}

/// The parts of a product before and after the point.
struct Product {
    whole: u64,
    fraction: u64,
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng as _, SeedableRng};

    use super::*;

    #[test]
    fn the_stream_is_that_of_rands_xoshiro() {
        for seed in [0, 1, 1 << 48, u64::MAX] {
            let mut ours = Rng::new(Seed::new(seed));
            let mut theirs = Xoshiro256PlusPlus::seed_from_u64(seed);
            assert!((0..100).all(|_| ours.bits() == theirs.next_u64()), "seed {seed}");
        }
    }
}
