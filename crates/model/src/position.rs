//! The cost of a board, and the cost of each move from it.
//!
//! A [`Position`] counts the queens on each row and diagonal. With no three in line, it also counts
//! the pairs of queens that are in line with each square. The effect of a move is then a sum of a
//! few counters, so a search never has to make a move just to learn its cost.

mod arithmetic;
mod scanner;
mod start;
mod triples;

use std::ops::Range;

use nqueens_board::{Conflicts, Problem, Square};
use nqueens_search::Rng;

use scanner::Scanner;
use triples::{Counts, Triples};

/// The row of a column whose queen is not placed yet.
const EMPTY: u32 = u32::MAX;

/// A board with one queen in each column of a problem's [`Strip`](nqueens_board::Strip), and the
/// counters that give the cost of each move.
#[derive(Debug)]
pub struct Position {
    /// The row of each column's queen. The list ends at the last column that has one.
    queens: Vec<u32>,
    /// How many queens are on the board.
    placed: u32,
    columns: u32,
    pairs: Conflicts,
    triples: Option<Triples>,
    scanner: Scanner,
}

const _: () = assert!(Position::MAX_SIDE_NO_THREE_IN_LINE < arithmetic::LIMIT);

impl Position {
    /// The most rows or columns with no three in line, which needs a counter for every square.
    pub const MAX_SIDE_NO_THREE_IN_LINE: u32 = 10_000;

    /// An empty board.
    pub fn new(problem: &Problem) -> Self {
        let strip = problem.strip();
        let may_be_crowded = problem.start().is_some() || problem.is_constrained();
        let counts_triples = problem.rules().forbids_three_in_line();
        Self {
            queens: Vec::with_capacity(strip.columns() as usize),
            placed: 0,
            columns: strip.columns(),
            pairs: Conflicts::new(strip.rows(), strip.columns()),
            triples: counts_triples.then(|| Triples::new(strip, may_be_crowded)),
            scanner: Scanner::new(),
        }
    }

    /// Takes every queen off.
    pub fn clear(&mut self) {
        // New counters are already zero. To write to them would make the system find memory for
        // them.
        if self.placed > 0 {
            self.placed = 0;
            self.queens.clear();
            self.pairs.reset(&[]);
            if let Some(triples) = &mut self.triples {
                triples.clear();
            }
        }
    }

    /// The row of each queen.
    #[inline]
    pub fn queens(&self) -> &[u32] {
        &self.queens
    }

    /// The pairs that share a line, and the triples if the rules forbid them.
    #[inline]
    pub fn cost(&self) -> u64 {
        self.pairs.cost() + self.triples.as_ref().map_or(0, Triples::count)
    }

    /// About how many simple operations a move takes, or 0 if it takes constant time.
    #[inline]
    pub(crate) fn work_per_move(&self) -> u64 {
        // With no three in line, it updates the line from the queen to each other queen.
        if self.triples.is_some() { self.queens.len() as u64 } else { 0 }
    }

    #[inline]
    fn triples_through(&self, column: u32, row: u32) -> u32 {
        self.triples.as_ref().map_or(0, |triples| triples.through(column, row))
    }

    #[inline]
    fn square(&self, column: u32) -> Square {
        Square::new(self.queens[column as usize], column)
    }

    /// Puts a queen in an empty column.
    #[inline(always)]
    fn place(&mut self, column: u32, row: u32) {
        if column as usize == self.queens.len() {
            self.queens.push(row);
        } else {
            self.queens.resize(self.queens.len().max(column as usize + 1), EMPTY);
            self.queens[column as usize] = row;
        }
        self.placed += 1;
        self.pairs.add(Square::new(row, column));
        if let Some(triples) = &mut self.triples {
            triples.add(&self.queens, column);
        }
    }

    /// Moves a column's queen to the row `to`.
    #[inline]
    pub fn shift(&mut self, column: u32, to: u32) {
        let from = self.queens[column as usize];
        self.pairs.shift(column, from, to);
        match &mut self.triples {
            Some(triples) => triples.shift(&mut self.queens, column, to),
            None => self.queens[column as usize] = to,
        }
    }

    /// Whether a column's queen is part of the cost.
    #[inline(always)]
    pub fn is_attacked(&self, column: u32) -> bool {
        self.shares_line(column) || self.is_in_triple(column)
    }

    /// Whether another queen is on this one's row or diagonals.
    #[doc(hidden)]
    #[inline(always)]
    pub fn shares_line(&self, column: u32) -> bool {
        // The queen itself counts once on each of its three lines.
        self.pairs.through(self.square(column)) > 3
    }

    /// Whether two other queens are in line with this column's queen, and the rules forbid that.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_in_triple(&self, column: u32) -> bool {
        match &self.triples {
            Some(triples) => triples.through(column, self.queens[column as usize]) > 0,
            None => false,
        }
    }

    /// Calls `visit` with each column whose queen shares a row or a diagonal with this column's
    /// queen. That includes this column itself.
    #[doc(hidden)]
    #[inline]
    pub fn attackers(&self, column: u32, visit: impl FnMut(u32)) {
        self.scanner.attackers(&self.queens, self.square(column), visit);
    }

    /// One of the rows where the column's queen would cost least, chosen at random. It may be the
    /// row where the queen is now.
    #[doc(hidden)]
    #[inline]
    pub fn best_row(&mut self, column: u32, rng: &mut Rng) -> u32 {
        let own = self.square(column);
        self.pairs.remove(own);
        let lines = self.pairs.column(column);
        let scanner = &mut self.scanner;
        let row = match self.triples.as_ref().map(|triples| triples.column(column, 0)) {
            None => cheapest_row(scanner, lines, |rows| rows.map(|_| 0), rng),
            Some(Counts::Narrow(counts)) => cheapest_row(
                scanner,
                lines,
                |rows| counts[rows].iter().map(|&count| count.into()),
                rng,
            ),
            Some(Counts::Wide(counts)) => {
                cheapest_row(scanner, lines, |rows| counts[rows].iter().copied(), rng)
            }
        };
        self.pairs.add(own);
        row
    }

    /// How the cost would change if a column's queen moved to another row, `to`.
    #[inline]
    pub(crate) fn shift_change(&self, column: u32, to: u32) -> i64 {
        let from = self.queens[column as usize];
        let mut change = self.pairs.change(column, from, to);
        if let Some(triples) = &self.triples {
            change +=
                i64::from(triples.through(column, to)) - i64::from(triples.through(column, from));
        }
        change
    }

    /// The same, but only for the pairs that share a row or a diagonal.
    #[inline]
    pub(crate) fn pairs_change(&self, column: u32, from: u32, to: u32) -> i64 {
        self.pairs.change(column, from, to)
    }

    /// How the cost would change if the queens in two columns swapped rows. No row of the board may
    /// have two queens.
    #[inline]
    pub(crate) fn swap_change(&self, first_column: u32, second_column: u32) -> i64 {
        let first = self.square(first_column);
        let second = self.square(second_column);
        // A swap is two shifts, with two corrections. Each shift alone would meet the other queen
        // in its new row, but that queen leaves.
        let shifts = self.shift_change(first_column, second.row)
            + self.shift_change(second_column, first.row)
            - 2;
        // And if the two share a diagonal, each shift alone would end that attack. But after the
        // swap they share another diagonal.
        let share_diagonal = first_column.abs_diff(second_column) == first.row.abs_diff(second.row);
        let change = shifts + 2 * i64::from(share_diagonal);
        match self.triples {
            Some(_) => change + triples::swap_correction(&self.queens, first, second),
            None => change,
        }
    }

    /// Writes what the column's queen would add to the cost in each row, from `first_row` on. In
    /// the row where it stands, the value is 3 too high, because the queen counts itself on three
    /// lines.
    #[inline(always)]
    pub(crate) fn costs_in_column(&self, column: u32, first_row: usize, costs: &mut [i32]) {
        let [rows, rising, falling] =
            self.pairs.column(column).map(|line| &line[first_row..][..costs.len()]);
        let counters = rows.iter().zip(rising).zip(falling);
        for (cost, ((on_row, on_rising), on_falling)) in costs.iter_mut().zip(counters) {
            *cost = (on_row + on_rising + on_falling) as i32;
        }
        match self.triples.as_ref().map(|triples| triples.column(column, first_row)) {
            Some(Counts::Narrow(counts)) => add(costs, counts),
            Some(Counts::Wide(counts)) => add(costs, counts),
            None => {}
        }
    }

    /// As [`Conflicts::diagonals`].
    #[inline]
    pub(crate) fn diagonals(&self) -> [&[u32]; 2] {
        self.pairs.diagonals()
    }

    /// For each queen, the queens on its row and diagonals. That is its attackers, plus 3 for
    /// itself.
    pub(crate) fn line_totals(&self) -> impl Iterator<Item = i32> {
        (0..self.columns).map(|column| self.pairs.through(self.square(column)) as i32)
    }

    /// Writes the [`swap_change`](Self::swap_change) of `column` with each later column, under the
    /// classic rules. It needs the [`line_totals`](Self::line_totals).
    ///
    /// The first loop adds the terms that lie in the order of the columns, so the compiler turns it
    /// into vector code. The second adds the two terms that do not.
    #[inline(always)]
    pub(crate) fn swap_changes(&self, column: u32, line_totals: &[i32], changes: &mut [i32]) {
        let own = self.square(column);
        let own_total = line_totals[column as usize];
        let later = column as usize + 1..self.queens.len();
        let partner_rows = &self.queens[later.clone()];
        let partner_totals = &line_totals[later.clone()];

        // Each partner moves to this queen's row.
        let [rising, falling] = self.pairs.row(own.row);
        let diagonals = rising[later.clone()].iter().zip(falling[..later.len()].iter().rev());
        let partners = (1..).zip(partner_rows).zip(partner_totals).zip(diagonals);
        for (change, partner) in changes.iter_mut().zip(partners) {
            let (((distance, row), total), (on_rising, on_falling)) = partner;
            let share_diagonal = i32::from(own.row.abs_diff(*row) == distance);
            let old_attacks = (total - 3) + (own_total - 3);
            *change = (on_rising + on_falling) as i32 - old_attacks + 2 * share_diagonal;
        }

        // This queen moves to each partner's row.
        let [_, rising, falling] = self.pairs.column(column);
        let falling = &falling[..rising.len()];
        for (change, &row) in changes.iter_mut().zip(partner_rows) {
            *change += (rising[row as usize] + falling[row as usize]) as i32;
        }
    }
}

/// One of a column's rows with the lowest cost, chosen at random. A row's cost is the sum of its
/// three line counters and its `triples`.
#[inline]
fn cheapest_row<I: Iterator<Item = u32>>(
    scanner: &mut Scanner,
    [on_rows, rising, falling]: [&[u32]; 3],
    triples: impl Fn(Range<usize>) -> I,
    rng: &mut Rng,
) -> u32 {
    scanner.lowest(
        on_rows.len(),
        #[inline(always)]
        |rows: Range<usize>| {
            let diagonals = rising[rows.clone()].iter().zip(&falling[rows.clone()]);
            let others = on_rows[rows.clone()].iter().zip(triples(rows));
            diagonals
                .zip(others)
                .map(|((rising, falling), (row, triples))| rising + falling + row + triples)
        },
        rng,
    )
}

#[inline(always)]
fn add(costs: &mut [i32], counts: &[impl Copy + Into<u32>]) {
    for (cost, &count) in costs.iter_mut().zip(counts) {
        *cost += count.into() as i32;
    }
}
