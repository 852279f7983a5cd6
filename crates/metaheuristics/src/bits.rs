//! Finds the few entries of a list that pass a test, without a branch for each entry.
//!
//! The test is made in vectors, and gives a mask with one bit for each entry. The caller then
//! visits only the bits that are set.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use nqueens_cpu::baseline;

/// A bit for each of up to 64 places at which the lists differ.
#[inline(always)]
pub(crate) fn differing(own: &[u32], theirs: &[u32]) -> u64 {
    let (whole, rest) = theirs.as_chunks::<8>();
    let mut bits = 0;
    for (place, (&own, &theirs)) in own.as_chunks::<8>().0.iter().zip(whole).enumerate() {
        let same = u32x8::simd_from(baseline(), own)
            .simd_eq(u32x8::simd_from(baseline(), theirs))
            .to_bitmask();
        bits |= u64::from(!(same as u8)) << (8 * place);
    }
    for (place, &value) in (8 * whole.len()..).zip(rest) {
        bits |= u64::from(own[place] != value) << place;
    }
    bits
}

/// A bit for each of up to 64 `values` that is at most `limit`.
#[inline(always)]
pub(crate) fn at_most(values: &[u32], limit: u32) -> u64 {
    let (whole, rest) = values.as_chunks::<8>();
    let mut bits = 0;
    for (place, &values) in whole.iter().enumerate() {
        let above = u32x8::simd_from(baseline(), values).simd_gt(limit).to_bitmask();
        bits |= u64::from(!(above as u8)) << (8 * place);
    }
    for (place, &value) in (8 * whole.len()..).zip(rest) {
        bits |= u64::from(value <= limit) << place;
    }
    bits
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if bits == 0 {
                return None;
            }
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            Some(lowest)
        },
    )
}
