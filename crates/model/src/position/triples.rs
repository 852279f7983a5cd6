//! The counters for no three in line: how many pairs of queens are in line with each square.
//!
//! A queen on a square would make one triple with each such pair. The lines through a queen cross
//! its own column only where it stands. So the counters of a column give the cost of each move in
//! it as they are. They need an update only when a queen really moves.

use nqueens_board::{Square, Strip};

use super::EMPTY;
use super::arithmetic::{self, Divider, LANES, LIMIT};

/// The number of triples on a board, and the counter of each square.
#[derive(Debug)]
pub(super) struct Triples {
    table: Width,
    count: u64,
}

/// The table, with counters of one byte or of four.
#[derive(Debug)]
enum Width {
    Narrow(Table<u8>),
    Wide(Table<u32>),
}

/// The counters from some square down its column. The slice goes on into the later columns.
pub(super) enum Counts<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [u32]),
}

impl Triples {
    /// A random board never has 256 pairs in line with one square, so a byte is enough for it. A
    /// board that the user has designed `may_be_crowded`, and gets wider counters.
    pub(super) fn new(strip: Strip, may_be_crowded: bool) -> Self {
        let table = if may_be_crowded {
            Width::Wide(Table::new(strip))
        } else {
            Width::Narrow(Table::new(strip))
        };
        Self { table, count: 0 }
    }

    pub(super) fn clear(&mut self) {
        match &mut self.table {
            Width::Narrow(table) => table.counters.fill(0),
            Width::Wide(table) => table.counters.fill(0),
        }
        self.count = 0;
    }

    /// The sets of three queens in a line.
    #[inline]
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The pairs of queens in other columns that are in line with a square.
    #[inline]
    pub(super) fn through(&self, column: u32, row: u32) -> u32 {
        match self.column(column, row as usize) {
            Counts::Narrow(counts) => counts[0].into(),
            Counts::Wide(counts) => counts[0],
        }
    }

    #[inline(always)]
    pub(super) fn column(&self, column: u32, first_row: usize) -> Counts<'_> {
        match &self.table {
            Width::Narrow(table) => Counts::Narrow(table.counters_from(column, first_row)),
            Width::Wide(table) => Counts::Wide(table.counters_from(column, first_row)),
        }
    }

    /// Counts the pairs that the queen in `column` makes with the rest of `queens`.
    pub(super) fn add(&mut self, queens: &[u32], column: u32) {
        self.count += u64::from(self.through(column, queens[column as usize]));
        self.update_lines(queens, column, 1);
    }

    pub(super) fn shift(&mut self, queens: &mut [u32], column: u32, to: u32) {
        self.count -= u64::from(self.through(column, queens[column as usize]));
        self.update_lines(queens, column, -1);
        queens[column as usize] = to;
        self.add(queens, column);
    }

    fn update_lines(&mut self, queens: &[u32], column: u32, change: i8) {
        match &mut self.table {
            Width::Narrow(table) => table.update_lines(queens, column, change),
            Width::Wide(table) => table.update_lines(queens, column, change),
        }
    }
}

/// What must be added to the changes in triples of two shifts, to get that of a swap.
///
/// The counters are wrong only about triples that have both queens. One that exists now is taken
/// off twice, and one that the swap makes is not counted. So this counts the other queens on the
/// line through the two squares, before the swap and after it. Most lines meet only a few squares.
pub(super) fn swap_correction(queens: &[u32], first: Square, second: Square) -> i64 {
    let left = first.min(second);
    let right = first.max(second);
    // From one square of the line to the next, it goes `run` columns and `rise` rows.
    let strides_apart = arithmetic::gcd(right.column - left.column, right.row.abs_diff(left.row));
    let run = (right.column - left.column) / strides_apart;
    let rise = (i64::from(right.row) - i64::from(left.row)) / i64::from(strides_apart);

    // Strides are counted from the left queen.
    let first_stride = -i64::from(left.column / run);
    let rows = queens[(left.column % run) as usize..].iter().step_by(run as usize);
    let mut met = 0;
    for (stride, &row) in (first_stride..).zip(rows) {
        let is_on_old_line = i64::from(row) == i64::from(left.row) + stride * rise;
        let is_on_new_line = i64::from(row) == i64::from(right.row) - stride * rise;
        let is_third_queen = stride != 0 && stride != i64::from(strides_apart);
        met += i64::from(is_third_queen) * (i64::from(is_on_old_line) + i64::from(is_on_new_line));
    }
    met
}

/// A square's counter. The narrower it is, the more of the table stays in the cache.
trait Counter: Copy + Default {
    fn plus(self, change: i8) -> Self;
}

impl Counter for u8 {
    #[inline]
    fn plus(self, change: i8) -> Self {
        self.wrapping_add_signed(change)
    }
}

impl Counter for u32 {
    #[inline]
    fn plus(self, change: i8) -> Self {
        self.wrapping_add_signed(change.into())
    }
}

/// A counter for every square, column after column.
#[derive(Debug)]
struct Table<C> {
    counters: Vec<C>,
    rows: u32,
    columns: u32,
    divider: Divider,
}

impl<C: Counter> Table<C> {
    fn new(strip: Strip) -> Self {
        let rows = strip.rows();
        let columns = strip.columns();
        let counters = vec![C::default(); rows as usize * columns as usize];
        Self { counters, rows, columns, divider: Divider::new(rows) }
    }

    #[inline]
    fn index(&self, column: u32, row: u32) -> usize {
        column as usize * self.rows as usize + row as usize
    }

    #[inline(always)]
    fn counters_from(&self, column: u32, first_row: usize) -> &[C] {
        &self.counters[self.index(column, 0) + first_row..]
    }

    /// For each other queen, adds `change` to the squares on the line through it and the queen in
    /// `column`. The two queens' own squares keep their counts.
    fn update_lines(&mut self, queens: &[u32], column: u32, change: i8) {
        let row = queens[column as usize];
        let own = self.index(column, row);
        let own_count = self.counters[own];
        for (first, group) in (0_u32..).step_by(LANES).zip(queens.chunks(LANES)) {
            let mut runs = [1; LANES];
            let mut rises = [0; LANES];
            for (lane, other_row) in group.iter().enumerate() {
                runs[lane] = (first + lane as u32).abs_diff(column).max(1) as u16;
                rises[lane] = other_row.abs_diff(row).min(LIMIT - 1) as u16;
            }
            let divisors = arithmetic::gcds(runs, rises);
            for (lane, (other, &other_row)) in (first..).zip(group).enumerate() {
                if other == column || other_row == EMPTY {
                    continue;
                }
                let [run, rise] = [runs[lane], rises[lane]]
                    .map(|length| self.divider.divide(length.into(), divisors[lane].into()));
                let descends = (other > column) == (other_row > row);
                let line = self.line(column, row, run, rise, descends);
                let theirs = self.index(other, other_row);
                let their_count = self.counters[theirs];
                line.add_to(&mut self.counters, change);
                self.counters[theirs] = their_count;
            }
        }
        self.counters[own] = own_count;
    }

    /// The line through a square that goes `rise` rows for every `run` columns, in lowest terms.
    #[inline]
    fn line(&self, column: u32, row: u32, run: u32, rise: u32, descends: bool) -> Line {
        let above = row;
        let below = self.rows - 1 - row;
        let rows_to_left = if descends { above } else { below };
        let rows_to_right = if descends { below } else { above };
        // How many strides fit in so many columns and rows.
        let strides = |columns: u32, rows: u32| {
            let within_rows = if rise == 0 { u32::MAX } else { self.divider.divide(rows, rise) };
            self.divider.divide(columns, run).min(within_rows) as usize
        };
        let back = strides(column, rows_to_left);
        let forth = strides(self.columns - 1 - column, rows_to_right);
        let across = run * self.rows;
        let stride = if descends { across + rise } else { across - rise } as usize;
        let through = self.index(column, row);
        Line { first: through - back * stride, last: through + forth * stride, stride }
    }
}

/// The squares of a line. They are evenly spaced in the table.
struct Line {
    first: usize,
    last: usize,
    stride: usize,
}

impl Line {
    #[inline]
    fn add_to(self, counters: &mut [impl Counter], change: i8) {
        let counters = &mut counters[..=self.last];
        let mut index = self.first;
        while let Some(counter) = counters.get_mut(index) {
            *counter = counter.plus(change);
            index += self.stride;
        }
    }
}
