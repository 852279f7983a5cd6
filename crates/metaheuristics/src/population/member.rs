//! One board of a population, with counters that keep its cost up to date as its queens move.

use nqueens_board::{Problem, Rules, Strip};
use nqueens_cpu::Cpu;

use super::scan::{Column, LANES};
use crate::bits::{differing, ones};

/// Where a board's counters lie: those of the rows, then the rising diagonals, then the falling.
/// Each part is padded, so that a column can be read in whole vectors.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    strip: Strip,
    rows: u32,
    columns: u32,
    padded_rows: usize,
    /// The index of the falling diagonal through square (0, 0).
    falling_origin: usize,
    rules: Rules,
    pub(super) cpu: Cpu,
}

/// The count in the rows that only fill a vector. It is far more than the least attacked square of
/// a column can have, so no such row is chosen. A sum with it still fits in 15 bits.
const CROWDED: u16 = 1 << 14;

impl Layout {
    pub(super) fn new(problem: &Problem) -> Self {
        let strip = problem.strip();
        let rules = problem.rules();
        let rows = strip.rows();
        let columns = strip.columns();
        let padded_rows = (rows as usize).next_multiple_of(LANES);
        let falling_origin = 2 * (padded_rows + columns as usize);
        Self { strip, rows, columns, padded_rows, falling_origin, rules, cpu: Cpu::detect() }
    }

    #[inline]
    pub(super) fn work_per_board(self) -> u64 {
        let per_row = if self.rules.forbids_three_in_line() { self.columns } else { 1 };
        u64::from(self.rows) * u64::from(per_row)
    }

    #[inline]
    pub(super) fn columns(self) -> usize {
        self.columns as usize
    }

    #[inline]
    pub(super) fn counters(self) -> usize {
        3 * self.padded_rows + 2 * self.columns()
    }

    #[inline]
    fn lines_through(&self, column: u32, row: u32) -> [usize; 3] {
        let column = column as usize;
        let row = row as usize;
        [row, self.padded_rows + column + row, self.falling_origin - column + row]
    }
}

/// A board of a population, borrowed so that it can be changed.
pub(crate) struct Member<'a> {
    layout: &'a Layout,
    queens: &'a mut [u32],
    counters: &'a mut [u16],
    cost: &'a mut u32,
}

impl<'a> Member<'a> {
    #[inline]
    pub(super) fn new(
        layout: &'a Layout,
        queens: &'a mut [u32],
        counters: &'a mut [u16],
        cost: &'a mut u32,
    ) -> Self {
        Self { layout, queens, counters, cost }
    }

    #[inline]
    pub(crate) fn rows(&self) -> u32 {
        self.layout.rows
    }

    #[inline]
    pub(crate) fn columns(&self) -> u32 {
        self.layout.columns
    }

    #[inline]
    pub(crate) fn row(&self, column: u32) -> u32 {
        self.queens[column as usize]
    }

    #[inline]
    pub(crate) fn queens(&self) -> &[u32] {
        self.queens
    }

    #[inline]
    pub(crate) fn cost(&self) -> u32 {
        *self.cost
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, queens: &[u32], counters: &[u16], cost: u32) {
        self.queens.copy_from_slice(queens);
        self.counters.copy_from_slice(counters);
        *self.cost = cost;
    }

    /// Replaces the board with the one that `write` gives.
    pub(crate) fn fill(&mut self, write: impl FnOnce(&mut [u32])) {
        write(self.queens);
        self.counters.fill(0);
        self.counters[self.layout.rows as usize..self.layout.padded_rows].fill(CROWDED);
        *self.cost = 0;
        for column in 0..self.columns() {
            *self.cost += self.add(column, self.row(column));
        }
        self.recount_triples();
    }

    /// Corrects the cost after some shifts, if the rules forbid three in line. A shift updates only
    /// the pairs.
    #[inline]
    pub(crate) fn recount_triples(&mut self) {
        if self.layout.rules.forbids_three_in_line() {
            *self.cost = self.layout.strip.view(self.queens).cost(self.layout.rules) as u32;
        }
    }

    /// Like [`recount_triples`](Self::recount_triples), when the cost is already known.
    #[inline]
    pub(crate) fn set_cost(&mut self, cost: u32) {
        *self.cost = cost;
    }

    /// Copies the `donor`'s queens in some columns. Related boards differ in few columns, and only
    /// those queens are moved.
    ///
    /// `mask` is called with the first of each 64 columns, and gives a bit for each one to be
    /// copied.
    #[inline(always)]
    pub(crate) fn copy_columns(&mut self, donor: &[u32], mask: impl Fn(u32) -> u64) {
        for (first, theirs) in (0..).step_by(64).zip(donor.chunks(64)) {
            let moving = differing(&self.queens[first as usize..], theirs) & mask(first);
            for offset in ones(moving) {
                self.shift(first + offset, theirs[offset as usize]);
            }
        }
    }

    /// Counts a queen, and returns the pairs that it makes.
    #[inline(always)]
    fn add(&mut self, column: u32, row: u32) -> u32 {
        let mut pairs = 0;
        for line in self.layout.lines_through(column, row) {
            pairs += u32::from(self.counters[line]);
            self.counters[line] += 1;
        }
        pairs
    }

    /// Puts a column's queen on `row`, which may be where it is.
    #[inline(always)]
    pub(crate) fn shift(&mut self, column: u32, row: u32) {
        let from = std::mem::replace(&mut self.queens[column as usize], row);
        let mut lost_pairs = 0;
        for line in self.layout.lines_through(column, from) {
            self.counters[line] -= 1;
            lost_pairs += u32::from(self.counters[line]);
        }
        *self.cost = *self.cost - lost_pairs + self.add(column, row);
    }

    /// The queens on the row and diagonals through a square. A queen on it counts three times.
    #[inline]
    pub(crate) fn through(&self, column: u32, row: u32) -> u32 {
        let [row, rising, falling] = self.layout.lines_through(column, row);
        (self.counters[row] + self.counters[rising] + self.counters[falling]).into()
    }

    /// The queens that attack a column's queen.
    #[inline]
    pub(crate) fn attackers(&self, column: u32) -> u32 {
        self.through(column, self.row(column)) - 3
    }

    /// Writes the cost without each queen, and returns the least.
    #[inline]
    pub(crate) fn costs_without(&self, costs: &mut [u32]) -> u32 {
        let rows = self.layout.rows as usize;
        let mut least = u32::MAX;
        let [_, rising, falling] = self.layout.lines_through(0, 0);
        let on_rows = &self.counters[..rows];
        let rising = self.counters[rising..].windows(rows);
        let falling = self.counters[..falling + rows].windows(rows).rev();
        // Each queen counts itself on three lines.
        let whole = self.cost() + 3;
        let diagonals = rising.zip(falling);
        for ((cost, &row), (rising, falling)) in costs.iter_mut().zip(&*self.queens).zip(diagonals)
        {
            let row = row as usize;
            *cost = whole - u32::from(on_rows[row] + rising[row] + falling[row]);
            least = least.min(*cost);
        }
        least
    }

    /// The number of other rows in a column where its queen would have this many `attackers`.
    #[inline(always)]
    pub(crate) fn count_moves(&self, column: u32, attackers: u32) -> u32 {
        // No square has as many attackers as there are queens, and the padding rows seem to.
        if attackers >= self.columns() {
            return 0;
        }
        // The queen's own square counts the queen three times, so it may match by accident.
        let own_row_matches = attackers >= 3 && attackers == self.attackers(column) + 3;
        self.column(column).count_with(attackers) - u32::from(own_row_matches)
    }

    /// The one of those rows that has `rank` others above it.
    #[inline(always)]
    pub(crate) fn nth_move(&self, column: u32, attackers: u32, rank: u32) -> u32 {
        let row = self.column(column).nth_with(attackers, rank);
        let counted_own =
            attackers >= 3 && row >= self.row(column) && attackers == self.attackers(column) + 3;
        if counted_own { self.column(column).nth_with(attackers, rank + 1) } else { row }
    }

    /// [`through`](Self::through) for a whole column. Some empty square always has 3 or less, so
    /// the queen's own square never lowers the least.
    #[inline(always)]
    pub(crate) fn column(&self, column: u32) -> Column<'_> {
        let [rows, rising, falling] = self.layout.lines_through(column, 0);
        let from = |first: usize| &self.counters[first..][..self.layout.padded_rows];
        Column::new(self.layout.cpu, [from(rows), from(rising), from(falling)])
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Conflicts, Size};
    use nqueens_search::{Rng, Seed};
    use proptest::{prop_assert_eq, proptest};

    use super::super::Population;
    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn counters_match_a_recount(rows in 2..70_u32, seed: u64) {
            let mut rng = Rng::new(Seed::new(seed));
            let columns = 1 + rng.below(rows);
            let problem = Problem::new(Size::new(rows, columns).unwrap());
            let mut population = Population::new(&problem, 2);
            let mut recount = Conflicts::new(rows, columns);
            let mut member = population.member(1);
            member.fill(|queens| rng.fill_below(rows, queens));
            for _ in 0..30 {
                member.shift(rng.below(columns), rng.below(rows));
                recount.reset(member.queens);
                prop_assert_eq!(u64::from(member.cost()), recount.cost());
                let column = rng.below(columns);
                let empty = (0..rows).filter(|&row| row != member.row(column));
                let least = empty.map(|row| recount.through(nqueens_board::Square::new(row, column))).min();
                prop_assert_eq!(Some(member.column(column).least()), least);
            }
        }
    }
}
