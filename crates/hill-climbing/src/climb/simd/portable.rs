//! Vectors as arrays, in loops that the compiler vectorises for any processor.

use std::array;

use super::{LANES, Simd};

type Bytes = [u8; LANES];

/// The lowest and the highest bit of each byte.
const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = Bytes;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> Bytes {
        *bytes
    }

    #[inline(always)]
    fn load_twice(self, bytes: &[u8; LANES / 2]) -> Bytes {
        array::from_fn(|lane| bytes[lane % bytes.len()])
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Bytes {
        [byte; LANES]
    }

    #[inline(always)]
    fn bytes(self, vector: Bytes) -> Bytes {
        vector
    }

    #[inline(always)]
    fn wrapping_add(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::wrapping_sub)
    }

    #[inline(always)]
    fn saturating_add(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::saturating_add)
    }

    #[inline(always)]
    fn saturating_sub(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::saturating_sub)
    }

    #[inline(always)]
    fn max(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::max)
    }

    #[inline(always)]
    fn sum(self, vector: Bytes) -> u32 {
        vector.iter().copied().map(u32::from).sum()
    }

    #[inline(always)]
    fn spread_max(self, vector: Bytes) -> Bytes {
        [vector.iter().copied().fold(0, u8::max); LANES]
    }

    #[inline(always)]
    fn spread_rows<const HEIGHT: usize>(
        self,
        mut cells: Bytes,
        first: usize,
        rows: Bytes,
    ) -> Bytes {
        for (column, &row) in cells.as_chunks_mut::<HEIGHT>().0.iter_mut().zip(&rows[first..]) {
            *column = [column[usize::from(row) % HEIGHT]; HEIGHT];
        }
        cells
    }

    #[inline(always)]
    fn mask_equal(self, a: Bytes, b: Bytes) -> u32 {
        pack(zip(a, b, |a, b| u8::from(a == b)))
    }

    #[inline(always)]
    fn mask_at_most(self, vector: Bytes, limit: Bytes) -> u32 {
        pack(zip(vector, limit, |byte, limit| u8::from(byte <= limit)))
    }

    #[inline(always)]
    fn count_at_most(self, vector: Bytes, limit: Bytes) -> u32 {
        let flags = zip(vector, limit, |byte, limit| u8::from(byte <= limit));
        flags.iter().copied().fold(0, u8::wrapping_add).into()
    }

    #[inline(always)]
    fn mask_above(self, values: &[i16; LANES], limit: i16) -> u32 {
        pack(array::from_fn(|lane| u8::from(values[lane] > limit)))
    }

    /// Vigna's broadword selection: running totals by byte find the byte, and by bit, the bit.
    #[inline(always)]
    fn nth_bit(self, word: u64, rank: u32) -> u32 {
        let pairs = word - (word >> 1 & (LOW * 0x55));
        let nibbles = (pairs & (LOW * 0x33)) + (pairs >> 2 & (LOW * 0x33));
        let totals = ((nibbles + (nibbles >> 4)) & (LOW * 0x0f)).wrapping_mul(LOW);
        let skipped = 8 * bytes_at_most(totals, rank.into());

        let rank = u64::from(rank) - (totals << 8 >> skipped & 0xff);
        let one_per_byte = ((word >> skipped & 0xff) * LOW) & 0x8040_2010_0804_0201;
        let flags = (one_per_byte + LOW * 0x7f) >> 7 & LOW;
        skipped + bytes_at_most(flags.wrapping_mul(LOW), rank)
    }
}

#[inline(always)]
fn zip(mut a: Bytes, b: Bytes, combine: impl Fn(u8, u8) -> u8) -> Bytes {
    for lane in 0..LANES {
        a[lane] = combine(a[lane], b[lane]);
    }
    a
}

/// Turns bytes of 0 or 1 into bits, eight to a multiplication.
#[inline(always)]
fn pack(flags: Bytes) -> u32 {
    let gather =
        |&eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    flags.as_chunks().0.iter().rev().fold(0, |mask, eight| mask << 8 | gather(eight))
}

/// How many bytes of `word` are at most `limit`, when all are under 128.
#[inline(always)]
fn bytes_at_most(word: u64, limit: u64) -> u32 {
    let flags = (((limit * LOW) | HIGH) - word) >> 7 & LOW;
    (flags.wrapping_mul(LOW) >> 56) as u32
}
