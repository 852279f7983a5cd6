//! Counts the queens on each diagonal of a huge board, in very little memory.
//!
//! After a greedy start, nearly every diagonal has one queen or none. So one bit for each is
//! enough, with a hash map for the few that have more.

use std::collections::hash_map::Entry;
use std::ops::Range;

use nqueens_board::Strip;
use rustc_hash::FxHashMap;

/// The number of queens on each diagonal.
#[derive(Debug)]
pub(super) struct Diagonals {
    /// A bit for each diagonal that has a queen. The rising diagonals come first, then the falling
    /// ones.
    taken: Vec<u64>,
    /// The queens after the first, on the diagonals that have any.
    extra: FxHashMap<u32, u32>,
    /// The index of the falling diagonal through square (0, 0).
    falling_origin: u32,
    cost: u64,
}

impl Diagonals {
    pub(super) fn new(strip: Strip) -> Self {
        let each_way = strip.rows() + strip.columns();
        Self {
            // The spare words let `taken_from` read past the last row.
            taken: vec![0; 2 * each_way as usize / 64 + 2],
            extra: FxHashMap::default(),
            falling_origin: each_way + strip.columns(),
            cost: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.taken.fill(0);
        self.extra.clear();
        self.cost = 0;
    }

    /// The pairs of queens that share a diagonal.
    #[inline]
    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    /// The queens on the two diagonals through a square. A queen on it counts twice.
    #[inline]
    pub(super) fn through(&self, column: u32, row: u32) -> u32 {
        let extra = |line| self.extra.get(&line).copied().unwrap_or(0);
        let queens = |line| if self.is_taken(line) { 1 + extra(line) } else { 0 };
        self.lines(column, row).into_iter().map(queens).sum()
    }

    /// How the cost would change if the queen on row `from` moved to another row, `to`.
    #[inline]
    pub(super) fn change(&self, column: u32, from: u32, to: u32) -> i64 {
        i64::from(self.through(column, to)) - i64::from(self.through(column, from)) + 2
    }

    /// A bit for each of the 64 rows from `first_row`, set if a diagonal there is taken.
    #[inline]
    pub(super) fn attacked_from(&self, column: u32, first_row: u32) -> u64 {
        let [rising, falling] = self.lines(column, first_row);
        self.taken_from(rising) | self.taken_from(falling)
    }

    /// The sum of [`through`](Self::through) over some squares of the first row, 64 at a time.
    pub(super) fn through_first_row(&self, columns: Range<u32>) -> u64 {
        let past_origin = self.falling_origin + 1;
        let falling = past_origin - columns.end..past_origin - columns.start;
        self.queens_on(columns) + self.queens_on(falling)
    }

    /// The queens on a range of diagonals.
    fn queens_on(&self, lines: Range<u32>) -> u64 {
        let mut queens = 0;
        for first in lines.clone().step_by(64) {
            let past_end = 64_u32.saturating_sub(lines.end - first);
            queens += u64::from((self.taken_from(first) << past_end).count_ones());
        }
        for (line, &extra) in &self.extra {
            if lines.contains(line) {
                queens += u64::from(extra);
            }
        }
        queens
    }

    /// The bits of the 64 diagonals from `line` on.
    #[inline]
    fn taken_from(&self, line: u32) -> u64 {
        let words = &self.taken[line as usize / 64..][..2];
        (((u128::from(words[1]) << 64) | u128::from(words[0])) >> (line % 64)) as u64
    }

    /// Counts a queen on a square that is not attacked.
    #[inline]
    pub(super) fn add_unattacked(&mut self, column: u32, row: u32) {
        for line in self.lines(column, row) {
            self.flip(line);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, column: u32, row: u32) {
        for line in self.lines(column, row) {
            if self.is_taken(line) {
                let extra = self.extra.entry(line).or_default();
                *extra += 1;
                self.cost += u64::from(*extra);
            } else {
                self.flip(line);
            }
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, column: u32, row: u32) {
        for line in self.lines(column, row) {
            let Entry::Occupied(mut extra) = self.extra.entry(line) else {
                self.flip(line);
                continue;
            };
            self.cost -= u64::from(*extra.get());
            *extra.get_mut() -= 1;
            if *extra.get() == 0 {
                extra.remove();
            }
        }
    }

    #[inline]
    fn lines(&self, column: u32, row: u32) -> [u32; 2] {
        [row + column, self.falling_origin + row - column]
    }

    #[inline]
    fn is_taken(&self, line: u32) -> bool {
        (self.taken[line as usize / 64] >> (line % 64)) & 1 == 1
    }

    #[inline]
    fn flip(&mut self, line: u32) {
        self.taken[line as usize / 64] ^= 1 << (line % 64);
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::Problem;
    use nqueens_search::{Rng, Seed};

    use super::*;

    #[test]
    fn the_first_row_adds_up_square_by_square() {
        let mut diagonals = Diagonals::new(Problem::square(200).unwrap().strip());
        let mut rng = Rng::new(Seed::new(1));
        (0..200).for_each(|column| diagonals.add(column, rng.below(200)));
        for columns in (0..200).flat_map(|first| [0..first, first..200]) {
            let plain: u32 = columns.clone().map(|column| diagonals.through(column, 0)).sum();
            assert_eq!(diagonals.through_first_row(columns), u64::from(plain));
        }
    }
}
