//! A board of bytes, whose crossover and cost are worked out in vectors.
//!
//! To count the attacks, the board is compared with a copy of itself that is *turned*: moved along
//! by 1, 2, 3… columns, with the first columns coming round to the end. The turns up to half the
//! width bring every pair of queens together once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use nqueens_cpu::Avx2;

/// The bytes in a vector.
const LANES: usize = 32;

/// The row of each column's queen, twice over, so that every turn of the board is a slice.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Ring<const WIDTH: usize>([[u8; WIDTH]; 2]);

impl<const WIDTH: usize> Ring<WIDTH> {
    /// For each turn, how far apart the two queens that meet in each column really are.
    const DISTANCES: [[u8; WIDTH]; WIDTH] = {
        let mut distances = [[0; WIDTH]; WIDTH];
        let mut index = 0;
        while index < WIDTH * WIDTH {
            let turn = index / WIDTH;
            let column = index % WIDTH;
            distances[turn][column] = ((column + turn) % WIDTH).abs_diff(column) as u8;
            index += 1;
        }
        distances
    };

    /// A board with no queens.
    ///
    /// A column without a queen holds a row that attacks nothing. These rows are over 64 away from
    /// every real one, and a line between two of them is too steep to be a diagonal. Two columns
    /// that are 32 apart have the same row, so at most 32 may stay without a queen.
    pub(super) fn empty() -> Self {
        Self([std::array::from_fn(|column| 128 + 2 * (column % 32) as u8); 2])
    }

    #[inline(always)]
    pub(super) fn put(&mut self, column: usize, row: u32) {
        for copy in &mut self.0 {
            copy[column % WIDTH] = row as u8;
        }
    }

    /// The rows of the first `columns`.
    pub(super) fn rows(&self, columns: usize) -> impl Iterator<Item = u32> {
        self.0[0][..columns].iter().map(|&row| row.into())
    }

    /// This board with the `donor`'s queens in the columns that have a bit in `exchanged`.
    #[inline(always)]
    pub(super) fn crossed(&self, donor: &Self, exchanged: u64, _: Avx2) -> Self {
        // SAFETY: the token proves that the processor has AVX2.
        Self([unsafe { blend(&self.0[0], &donor.0[0], exchanged) }; 2])
    }

    /// The pairs of queens that attack each other. There are queens in the first `columns`.
    #[inline(always)]
    pub(super) fn cost(&self, columns: usize, _: Avx2) -> u32 {
        // SAFETY: the token proves that the processor has AVX2.
        unsafe { count_attacks(self, columns) }
    }

    /// Each column has the row of the queen that is `turn` columns further on, round the end.
    #[inline(always)]
    fn turned(&self, turn: usize) -> &[u8] {
        &self.0.as_flattened()[turn..][..WIDTH]
    }
}

#[inline(always)]
fn vector(bytes: &[u8], part: usize) -> __m256i {
    bytemuck::must_cast(bytes.as_chunks::<LANES>().0[part])
}

#[inline]
#[target_feature(enable = "avx2")]
fn blend<const WIDTH: usize>(
    own: &[u8; WIDTH],
    donor: &[u8; WIDTH],
    exchanged: u64,
) -> [u8; WIDTH] {
    // Each lane fetches the byte that holds its bit, and then tests that bit.
    let byte_of_lane: [u8; LANES] = std::array::from_fn(|lane| lane as u8 / 8);
    let bit_of_lane: [u8; LANES] = std::array::from_fn(|lane| 1 << (lane % 8));
    let mut child = [0; WIDTH];
    for (part, rows) in child.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let bits = _mm256_set1_epi32((exchanged >> (LANES * part)) as i32);
        let bytes = _mm256_shuffle_epi8(bits, vector(&byte_of_lane, 0));
        let wanted = vector(&bit_of_lane, 0);
        let is_exchanged = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, wanted), wanted);
        let blended = _mm256_blendv_epi8(vector(own, part), vector(donor, part), is_exchanged);
        *rows = bytemuck::must_cast(blended);
    }
    child
}

#[inline]
#[target_feature(enable = "avx2")]
fn count_attacks<const WIDTH: usize>(board: &Ring<WIDTH>, columns: usize) -> u32 {
    // A lane is -1 where its pair attacks. Giving the distance the sign of the rise makes it 0
    // if the rise is 0. So one comparison finds a shared row and both diagonals.
    let attacks = |turn: usize, part: usize| {
        let rise = _mm256_sub_epi8(vector(&board.0[0], part), vector(board.turned(turn), part));
        let distance = vector(&Ring::<WIDTH>::DISTANCES[turn], part);
        _mm256_cmpeq_epi8(rise, _mm256_sign_epi8(distance, rise))
    };
    // Half a turn brings each of its pairs together twice, so only its first columns count.
    let is_in_first_half: [u8; LANES] = std::array::from_fn(|lane| u8::from(lane < WIDTH / 2));
    let mut counts = _mm256_and_si256(attacks(WIDTH / 2, 0), vector(&is_in_first_half, 0));
    let mut add_turns = |turns: Range<usize>| {
        for turn in turns {
            for part in 0..WIDTH / LANES {
                counts = _mm256_sub_epi8(counts, attacks(turn, part));
            }
        }
    };
    // Loops of fixed lengths are unrolled.
    add_turns(1..WIDTH / 4);
    if columns > WIDTH / 4 {
        add_turns(WIDTH / 4..WIDTH / 2);
    }
    let sums: [u64; 4] = bytemuck::must_cast(_mm256_sad_epu8(counts, _mm256_setzero_si256()));
    sums.into_iter().sum::<u64>() as u32
}
