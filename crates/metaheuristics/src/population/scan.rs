//! Finds the least attacked squares of a column, 16 at a time.
//!
//! There is one version for AVX2 and a portable one, and a test checks that they agree.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use nqueens_cpu::Cpu;

/// A column is scanned this many squares at a time.
pub(super) const LANES: usize = 16;

/// Three counters for each square. All have one length, and their sums fit in 15 bits.
type Counters<'a> = [&'a [u16]; 3];

/// The number of queens on the lines through each square of a column.
pub(crate) struct Column<'a> {
    cpu: Cpu,
    lines: Counters<'a>,
}

/// The matching rows among [`LANES`] rows of a column.
#[derive(Clone, Copy)]
struct Block {
    first_row: u32,
    matches: u32,
    /// The matching rows above the block.
    before: u32,
}

impl<'a> Column<'a> {
    #[inline]
    pub(super) fn new(cpu: Cpu, lines: Counters<'a>) -> Self {
        Self { cpu, lines }
    }

    /// The least number.
    #[inline(always)]
    pub(crate) fn least(&self) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.cpu.avx2().is_some() {
            // SAFETY: the token proves that the processor has AVX2.
            return unsafe { avx2::least(self.lines) };
        }
        portable::least(self.lines)
    }

    /// How many rows have the number `queens`.
    #[inline(always)]
    pub(crate) fn count_with(&self, queens: u32) -> u32 {
        let mut count = 0;
        self.match_rows(queens, |matches| count += matches.count_ones());
        count
    }

    /// The one of those rows that has `rank` others above it.
    #[inline(always)]
    pub(crate) fn nth_with(&self, queens: u32, rank: u32) -> u32 {
        let mut first_row = 0;
        let mut before = 0;
        let mut found = Block { first_row, matches: 1, before };
        // The row is in the last block that has at most `rank` matches before it.
        self.match_rows(queens, |matches| {
            found =
                select_unpredictable(before <= rank, Block { first_row, matches, before }, found);
            first_row += LANES as u32;
            before += matches.count_ones();
        });
        found.first_row + self.cpu.nth_bit(found.matches.into(), rank - found.before) / 2
    }

    /// Calls `visit` with a mask for each [`LANES`] rows. Bit 2i is set if row i has the number
    /// `queens`.
    #[inline(always)]
    fn match_rows(&self, queens: u32, visit: impl FnMut(u32)) {
        #[cfg(target_arch = "x86_64")]
        if self.cpu.avx2().is_some() {
            // SAFETY: the token proves that the processor has AVX2 and POPCNT.
            return unsafe { avx2::match_rows(self.lines, queens, visit) };
        }
        portable::match_rows(self.lines, queens, visit);
    }
}

mod portable {
    use super::{Counters, LANES};

    /// Signed, because more processors have a vector minimum for that.
    fn sums([rows, rising, falling]: Counters<'_>) -> impl Iterator<Item = i16> {
        rows.iter()
            .zip(rising)
            .zip(falling)
            .map(|((row, rising), falling)| (row + rising + falling) as i16)
    }

    pub(super) fn least(lines: Counters<'_>) -> u32 {
        sums(lines).fold(i16::MAX, i16::min) as u32
    }

    pub(super) fn match_rows(lines: Counters<'_>, queens: u32, visit: impl FnMut(u32)) {
        let matches = |first: usize| {
            let sums = (0..).zip(sums(lines.map(|line| &line[first..][..LANES])));
            sums.fold(0, |mask, (row, sum)| mask | (u32::from(sum as u32 == queens) << (2 * row)))
        };
        (0..lines[0].len()).step_by(LANES).map(matches).for_each(visit);
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Counters, LANES};

    #[inline]
    #[target_feature(enable = "avx2")]
    fn sums([rows, rising, falling]: Counters<'_>) -> impl Iterator<Item = __m256i> {
        let load = |lanes: &[u16; LANES]| bytemuck::must_cast(*lanes);
        let vectors =
            rows.as_chunks().0.iter().zip(rising.as_chunks().0).zip(falling.as_chunks().0);
        vectors.map(move |((rows, rising), falling)| {
            _mm256_add_epi16(_mm256_add_epi16(load(rows), load(rising)), load(falling))
        })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn least(lines: Counters<'_>) -> u32 {
        let mut least = _mm256_set1_epi16(-1);
        for sums in sums(lines) {
            least = _mm256_min_epu16(least, sums);
        }
        let low = _mm256_castsi256_si128(least);
        let high = _mm256_extracti128_si256::<1>(least);
        _mm_extract_epi16::<0>(_mm_minpos_epu16(_mm_min_epu16(low, high))) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn match_rows(lines: Counters<'_>, queens: u32, mut visit: impl FnMut(u32)) {
        let wanted = _mm256_set1_epi16(queens as i16);
        for sums in sums(lines) {
            // The mask has a bit for each byte, and so two for each row.
            visit(_mm256_movemask_epi8(_mm256_cmpeq_epi16(sums, wanted)) as u32 & 0x5555_5555);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_kernel_agrees_with_a_plain_loop(
            counters in (1..6_usize).prop_flat_map(|vectors| vec(0..4_u16, 3 * LANES * vectors)),
            queens in 0..6_u32,
        ) {
            let rows = counters.len() / 3;
            let lines = [0, 1, 2].map(|part| &counters[part * rows..][..rows]);
            let sum = |row: u32| lines.iter().map(|line| u32::from(line[row as usize])).sum::<u32>();
            let matches: Vec<u32> = (0..rows as u32).filter(|&row| sum(row) == queens).collect();
            for cpu in [Cpu::PORTABLE, Cpu::detect()] {
                let column = Column::new(cpu, lines);
                prop_assert_eq!(Some(column.least()), (0..rows as u32).map(sum).min());
                let visited: Vec<_> = (0..column.count_with(queens)).map(|rank| column.nth_with(queens, rank)).collect();
                prop_assert_eq!(&visited, &matches);
            }
        }
    }
}
