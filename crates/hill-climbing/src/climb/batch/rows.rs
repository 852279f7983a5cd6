//! A set of rows in each lane, with a bit for each row.
//!
//! A vector has no instruction that counts or finds the bits of each byte. So these operations
//! split a byte into two *nibbles* of four bits, and look each nibble up in a table of 16 entries.

use crate::climb::simd::{Bytes, Simd};

/// A look-up table that gives one byte of a set of rows, for each row that a queen may be in.
pub(super) type ByRow = [u8; 16];

/// `BITS_UP_TO[bit][nibble]` is the number of the nibble's set bits from bit 0 up to `bit`.
const BITS_UP_TO: [[u8; 16]; 4] = {
    let mut tables = [[0; 16]; 4];
    let mut bit = 0;
    while bit < 4 {
        let mut nibble = 0;
        while nibble < 16 {
            tables[bit][nibble] = (nibble % (2 << bit)).count_ones() as u8;
            nibble += 1;
        }
        bit += 1;
    }
    tables
};

/// The number of set bits in each nibble.
const BITS_IN_NIBBLE: [u8; 16] = BITS_UP_TO[3];

/// `ATTACKS[distance][byte][row]` is one byte of the set of rows that a queen in `row` attacks, in
/// a column that is `distance` away. At distance 0, the set is the queen's own square.
pub(super) const ATTACKS: [[ByRow; 2]; 16] = {
    let mut tables = [[[0; 16]; 2]; 16];
    let mut distance = 0;
    while distance < 16 {
        let mut row = 0;
        while row < 16 {
            let own_row = 1_u32 << row;
            let attacked = (own_row >> distance) | own_row | (own_row << distance);
            tables[distance][0][row] = attacked as u8;
            tables[distance][1][row] = (attacked >> 8) as u8;
            row += 1;
        }
        distance += 1;
    }
    tables
};

/// A set of up to 8 × `BYTES` rows in each lane. Row 0 is the lowest bit of the first byte.
#[derive(Clone, Copy)]
pub(super) struct Rows<S: Simd, const BYTES: usize>(pub(super) [S::Bytes; BYTES]);

impl<S: Simd, const BYTES: usize> Rows<S, BYTES> {
    /// The first `count` rows.
    #[inline(always)]
    pub(super) fn first(simd: S, count: usize) -> Self {
        let mut rows = [simd.splat(0); BYTES];
        for byte in 0..BYTES {
            rows[byte] = simd.splat(((1_u32 << count) - 1).to_le_bytes()[byte]);
        }
        Self(rows)
    }

    #[inline(always)]
    pub(super) fn is_empty(self, simd: S) -> S::Bytes {
        let mut any = self.0[0];
        for byte in 1..BYTES {
            any = any | self.0[byte];
        }
        any.equal(simd.splat(0))
    }

    /// These rows, but `other` in the lanes whose flag is true.
    #[inline(always)]
    pub(super) fn replaced(mut self, flags: S::Bytes, other: Self) -> Self {
        for byte in 0..BYTES {
            self.0[byte] = flags.choose(other.0[byte], self.0[byte]);
        }
        self
    }

    /// The rows of the set that are above `row`.
    #[inline(always)]
    pub(super) fn above(mut self, row: S::Bytes) -> Self {
        const ABOVE: [ByRow; 2] = [
            [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255],
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7, 15, 31, 63, 127],
        ];
        for byte in 0..BYTES {
            self.0[byte] = self.0[byte] & row.look_up(&ABOVE[byte]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn count(self, simd: S) -> S::Bytes {
        let mut count = simd.splat(0);
        for byte in 0..BYTES {
            let [low, high] = self.0[byte].nibbles();
            count = count + low.look_up(&BITS_IN_NIBBLE) + high.look_up(&BITS_IN_NIBBLE);
        }
        count
    }

    /// The row that has `rank` others above it.
    #[inline(always)]
    pub(super) fn nth(self, simd: S, mut rank: S::Bytes) -> S::Bytes {
        // Start past the last row. Then count down once for each row at which the set already has
        // more than `rank` members. Those are the wanted row and all the rows below it.
        let mut row = simd.splat(8 * BYTES as u8);
        for index in 0..2 * BYTES {
            let nibble = self.0[index / 2].nibbles()[index % 2];
            for bit in 0..4 {
                row = row + nibble.look_up(&BITS_UP_TO[bit]).signed_greater(rank);
            }
            rank = rank - nibble.look_up(&BITS_IN_NIBBLE);
        }
        row
    }
}
