//! Implements [`Simd`](super::Simd) and [`Bytes`](super::Bytes), once for all instruction sets,
//! with `fearless_simd`.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Token, i8x32, i16x16, u8x16, u8x32, u16x16, u64x4};

use super::LANES;
use super::levels::Level;

/// To multiply a byte by this copies it to all eight bytes of a word.
const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl<L: Level> super::Simd for L {
    type Bytes = u8x32<L::Token>;
    type Words = [u16x16<L::Token>; 2];

    const HAS_LOOK_UP: bool = L::HAS_SHUFFLE;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        self.token().vectorize(work)
    }

    #[inline(always)]
    fn load_words(self, words: &[u16; LANES]) -> Self::Words {
        let (low, high) = words.split_at(LANES / 2);
        [u16x16::from_slice(self.token(), low), u16x16::from_slice(self.token(), high)]
    }

    #[inline(always)]
    fn widen(self, bytes: Self::Bytes) -> Self::Words {
        bytes.widen().into()
    }

    #[inline(always)]
    fn load(self, bytes: &[u8; LANES]) -> Self::Bytes {
        u8x32::simd_from(self.token(), *bytes)
    }

    #[inline(always)]
    fn load_twice(self, bytes: &[u8; LANES / 2]) -> Self::Bytes {
        u8x32::block_splat(u8x16::simd_from(self.token(), *bytes))
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Bytes {
        u8x32::splat(self.token(), byte)
    }

    #[inline(always)]
    fn sum(self, vector: Self::Bytes) -> u32 {
        vector.pairwise_widening_add().reduce_sum().into()
    }

    #[inline(always)]
    fn spread_max(self, vector: Self::Bytes) -> Self::Bytes {
        self.splat(vector.reduce_max())
    }

    #[inline(always)]
    fn spread_rows<const HEIGHT: usize>(
        self,
        squares: Self::Bytes,
        first_column: usize,
        rows: Self::Bytes,
    ) -> Self::Bytes {
        if L::HAS_SHUFFLE {
            let columns = self.load(&const { staircase(HEIGHT, 1) }) + first_column as u8;
            // A shuffle reads within its own half of the vector.
            let column_starts = self.load(&const { staircase(HEIGHT, HEIGHT) }) & 0xf;
            let queen_lanes = rows.swizzle_dyn_within_blocks(columns) + column_starts;
            return squares.swizzle_dyn_within_blocks(queen_lanes);
        }
        let mut words = [0; LANES / 8];
        for index in 0..words.len() {
            let column = 8 * index / HEIGHT;
            let row = usize::from(rows[first_column + column]) % HEIGHT;
            words[index] = ONE_IN_EACH_BYTE * u64::from(squares[column * HEIGHT + row]);
        }
        u64x4::simd_from(self.token(), words).bitcast()
    }

    #[inline(always)]
    fn mask_equal(self, left: Self::Bytes, right: Self::Bytes) -> u32 {
        left.simd_eq(right).to_bitmask() as u32
    }

    #[inline(always)]
    fn mask_at_most(self, vector: Self::Bytes, limit: Self::Bytes) -> u32 {
        vector.simd_le(limit).to_bitmask() as u32
    }

    #[inline(always)]
    fn count_at_most(self, vector: Self::Bytes, limit: Self::Bytes) -> u32 {
        if L::HAS_QUICK_MASKS {
            return self.mask_at_most(vector, limit).count_ones();
        }
        // A lane that passes is all ones, which is minus one.
        flags(vector.simd_le(limit)).reduce_sum().wrapping_neg().into()
    }

    #[inline(always)]
    fn mask_above(self, values: &[i16; LANES], limit: i16) -> u32 {
        let token = self.token();
        let low = i16x16::from_slice(token, &values[..LANES / 2]).simd_gt(limit);
        let high = i16x16::from_slice(token, &values[LANES / 2..]).simd_gt(limit);
        // The bits of a wider mask would be gathered by PEXT, which is very slow before AMD's
        // Zen 3.
        token.narrow_mask16x16(low, high).to_bitmask() as u32
    }

    #[inline(always)]
    fn nth_bit(self, word: u64, rank: u32) -> u32 {
        self.select_bit(word, rank)
    }
}

impl<T: Token> super::Bytes for u8x32<T> {
    #[inline(always)]
    fn to_array(self) -> [u8; LANES] {
        self.into()
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn capped_add(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn capped_sub(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.bitcast::<i8x32<T>>().abs().bitcast()
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        flags(self.simd_eq(other))
    }

    #[inline(always)]
    fn signed_greater(self, other: Self) -> Self {
        flags(self.bitcast::<i8x32<T>>().simd_gt(other.bitcast::<i8x32<T>>()))
    }

    #[inline(always)]
    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        self.simd.from_vector_mask8x32(self.bitcast()).select(if_set, if_clear)
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        self.simd.from_vector_mask8x32(self.bitcast()).to_bitmask() as u32
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = u8x16::simd_from(self.simd, *table);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            return shuffle(avx2, u8x32::block_splat(table).into(), self.into())
                .simd_into(self.simd);
        }
        let (low, high) = self.split();
        table.swizzle_dyn_precise(low).combine(table.swizzle_dyn_precise(high))
    }

    #[inline(always)]
    fn nibbles(self) -> [Self; 2] {
        [self & 0xf, self >> 4]
    }
}

// `fearless_simd` leaves open what its own shuffle gives for an index of 128. This one gives 0.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn shuffle(avx2: Avx2, table: [u8; LANES], indices: [u8; LANES]) -> [u8; LANES] {
        let table = u8x32::simd_from(avx2, table).into();
        let indices = u8x32::simd_from(avx2, indices).into();
        u8x32::simd_from(avx2, std::arch::x86_64::_mm256_shuffle_epi8(table, indices)).into()
    }
);

/// All ones in the lanes of `mask`, and 0 in the others.
#[inline(always)]
fn flags<T: Token>(mask: fearless_simd::mask8x32<T>) -> u8x32<T> {
    mask.token().to_vector_mask8x32(mask).bitcast()
}

/// Groups of `length` equal bytes. The first group is 0, and each is `step` more than the one
/// before.
const fn staircase(length: usize, step: usize) -> [u8; LANES] {
    let mut bytes = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        bytes[lane] = (lane / length * step) as u8;
        lane += 1;
    }
    bytes
}
