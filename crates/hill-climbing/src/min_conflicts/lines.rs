//! What no three in line adds to the cost.

use std::ops::Range;

use nqueens_board::Strip;

/// Counts, for each square, the pairs of queens in other columns that are in line with it.
pub(super) trait Lines: Send + 'static {
    /// Whether there is anything to count.
    const MATTER: bool;

    fn new(strip: Strip) -> Self;

    fn clear(&mut self);

    /// The collinear triples.
    fn cost(&self) -> u64;

    fn through(&self, column: u32, row: u32) -> u32;

    /// [`through`](Self::through) for several rows.
    fn column(&self, column: u32, rows: Range<usize>) -> impl Iterator<Item = u32>;

    /// Counts the pairs that the queen in `column` makes with the rest of `queens`.
    fn add(&mut self, queens: &[u32], column: u32);

    /// The reverse of [`add`](Self::add).
    fn remove(&mut self, queens: &[u32], column: u32);
}

/// The classic rules, under which lines cost nothing. It compiles to nothing.
#[derive(Debug)]
pub(super) struct NoLines;

impl Lines for NoLines {
    const MATTER: bool = false;

    fn new(_: Strip) -> Self {
        Self
    }

    fn clear(&mut self) {}

    fn cost(&self) -> u64 {
        0
    }

    fn through(&self, _: u32, _: u32) -> u32 {
        0
    }

    #[inline(always)]
    fn column(&self, _: u32, rows: Range<usize>) -> impl Iterator<Item = u32> {
        rows.map(|_| 0)
    }

    fn add(&mut self, _: &[u32], _: u32) {}

    fn remove(&mut self, _: &[u32], _: u32) {}
}

/// A square's counter. The narrower it is, the more of the table stays in the cache.
pub(super) trait Counter: Copy + Default + Into<u32> + Send + 'static {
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
pub(super) struct LineTable<C> {
    counters: Vec<C>,
    rows: u32,
    columns: u32,
    triples: u64,
}

impl<C: Counter> LineTable<C> {
    #[inline]
    fn index(&self, column: u32, row: u32) -> usize {
        column as usize * self.rows as usize + row as usize
    }

    /// Adds `change` along the line from the queen in `column` to each other queen.
    fn draw(&mut self, queens: &[u32], column: u32, change: i8) {
        let row = queens[column as usize];
        let own = self.index(column, row);
        for (other, &other_row) in (0_u32..).zip(queens).filter(|&(other, _)| other != column) {
            let (run, rise) = (other.abs_diff(column), other_row.abs_diff(row));
            let g = gcd(run, rise);
            let (run, rise) = (run / g, rise / g);
            let down = (other > column) == (other_row > row);
            let (behind, ahead) =
                if down { (row, self.rows - 1 - row) } else { (self.rows - 1 - row, row) };
            let back = (column / run).min(behind.checked_div(rise).unwrap_or(u32::MAX));
            let forth = ((self.columns - 1 - column) / run)
                .min(ahead.checked_div(rise).unwrap_or(u32::MAX));
            let stride =
                if down { run * self.rows + rise } else { run * self.rows - rise } as usize;
            let first = own - back as usize * stride;
            for k in 0..=(back + forth) as usize {
                let c = &mut self.counters[first + k * stride];
                *c = c.plus(change);
            }
            for at in [own, self.index(other, other_row)] {
                self.counters[at] = self.counters[at].plus(-change);
            }
        }
    }
}

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl<C: Counter> Lines for LineTable<C> {
    const MATTER: bool = true;

    fn new(strip: Strip) -> Self {
        let (rows, columns) = (strip.rows(), strip.columns());
        let counters = vec![C::default(); rows as usize * columns as usize];
        Self { counters, rows, columns, triples: 0 }
    }

    fn clear(&mut self) {
        self.counters.fill(C::default());
        self.triples = 0;
    }

    fn cost(&self) -> u64 {
        self.triples
    }

    #[inline]
    fn through(&self, column: u32, row: u32) -> u32 {
        self.counters[self.index(column, row)].into()
    }

    #[inline(always)]
    fn column(&self, column: u32, rows: Range<usize>) -> impl Iterator<Item = u32> {
        self.counters[self.index(column, 0)..][rows].iter().map(|&pairs| pairs.into())
    }

    fn add(&mut self, queens: &[u32], column: u32) {
        self.triples += u64::from(self.through(column, queens[column as usize]));
        self.draw(queens, column, 1);
    }

    fn remove(&mut self, queens: &[u32], column: u32) {
        self.triples -= u64::from(self.through(column, queens[column as usize]));
        self.draw(queens, column, -1);
    }
}
