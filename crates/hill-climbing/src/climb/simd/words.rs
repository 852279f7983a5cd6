//! Vectors of numbers that are too large for a byte, such as counts of moves.
//!
//! They have the same 32 lanes as a vector of bytes, so each takes two registers.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Token, i16x16, u8x32, u16x16};

use super::LANES;

/// A number below 2¹⁵ in each lane, or a flag as in [`Bytes`](super::Bytes).
pub(crate) trait Words: Copy {
    type Bytes: super::Bytes;

    fn to_array(self) -> [u16; LANES];

    fn plus(self, other: Self) -> Self;

    fn greater(self, other: Self) -> Self;

    /// Takes `if_set` in the lanes where the flag in `self` is true, and `if_clear` in the others.
    fn choose(self, if_set: Self, if_clear: Self) -> Self;

    /// The low byte of each word.
    fn narrow(self) -> Self::Bytes;

    /// The same, for flags only. It is quicker.
    fn narrow_flags(self) -> Self::Bytes;

    /// Multiplies each number by a fraction from 0 up to 1, and gives the whole part.
    ///
    /// `fractions` has only the first 16 bits of each fraction. The later bits add less than one
    /// more of the number to the 16-bit fractional part. If that could change the whole part in any
    /// lane, the result is `None`.
    fn scaled(self, fractions: &[u16; LANES]) -> Option<Self>;
}

impl<T: Token> Words for [u16x16<T>; 2] {
    type Bytes = u8x32<T>;

    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        self[0].combine(self[1]).into()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        [self[0] + other[0], self[1] + other[1]]
    }

    #[inline(always)]
    fn greater(mut self, other: Self) -> Self {
        for half in 0..2 {
            let mask = signed(self[half]).simd_gt(signed(other[half]));
            self[half] = mask.token().to_vector_mask16x16(mask).bitcast();
        }
        self
    }

    #[inline(always)]
    fn choose(mut self, if_set: Self, if_clear: Self) -> Self {
        for half in 0..2 {
            let mask = self[half].simd.from_vector_mask16x16(self[half].bitcast());
            self[half] = mask.select(if_set[half], if_clear[half]);
        }
        self
    }

    #[inline(always)]
    fn narrow(self) -> u8x32<T> {
        self[0].simd.narrow_u16x16(self[0], self[1])
    }

    #[inline(always)]
    fn narrow_flags(self) -> u8x32<T> {
        self[0].simd.saturating_narrow_i16x16(signed(self[0]), signed(self[1])).bitcast()
    }

    #[inline(always)]
    fn scaled(self, fractions: &[u16; LANES]) -> Option<Self> {
        let token = self[0].simd;
        let mut wholes = self;
        let mut largest_remainder = u16x16::splat(token, 0);
        for half in 0..2 {
            let numbers = self[half];
            let fractions = u16x16::from_slice(token, &fractions[half * LANES / 2..][..LANES / 2]);
            let (low, high) = numbers.widening_mul(fractions);
            wholes[half] = token.narrow_u32x8(low >> 16, high >> 16);
            largest_remainder =
                largest_remainder.max((numbers * fractions).saturating_add(numbers));
        }
        let may_carry = largest_remainder.simd_eq(u16::MAX).any_true();
        (!may_carry).then_some(wholes)
    }
}

#[inline(always)]
fn signed<T: Token>(words: u16x16<T>) -> i16x16<T> {
    words.bitcast()
}
