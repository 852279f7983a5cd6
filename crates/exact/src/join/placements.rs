//! Lists the placements of a quarter: the ways to put a queen in each of some rows, so that no two
//! attack each other.
//!
//! A placement is eight bytes, with two queens in each byte. A byte is then a ready index into a
//! [table](super::tables), and one lookup deals with two queens.

use super::lines::{LineSet, Parity, ones};
use super::quarter::Quarter;

/// The side of the largest board. The arrays here have room for its placements.
pub(super) const MAX_N: u32 = 26;

/// The most pairs of queens in a placement.
pub(super) const MAX_PAIRS: usize = Parity::Even.lines(MAX_N).div_ceil(2) as usize;

/// The columns of a quarter's queens, from the top row down. Each byte holds a *pair* of them, as
/// `first + second × width`. The bytes after the last pair are spare, and can hold a *tag*.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Placement([u8; 8]);

impl Placement {
    /// The bytes in use, if there are `PAIRS` of them.
    #[inline(always)]
    pub(super) fn pairs<const PAIRS: usize>(&self) -> &[u8; PAIRS] {
        self.0.first_chunk().expect("a placement has room for the most pairs")
    }

    /// Writes `tag`, which must lie above the pairs, in the spare bits.
    pub(super) fn tagged(self, tag: u64) -> Self {
        Self((self.bits() | tag).to_le_bytes())
    }

    /// The bits of the tag that are in `mask`.
    #[inline(always)]
    pub(super) fn tag(self, mask: u64) -> u64 {
        self.bits() & mask
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }
}

/// The bytes that a placement of so many queens uses. It is at least 1, so that even a placement
/// without queens has a table to read.
pub(super) fn pairs(queens: u32) -> usize {
    queens.div_ceil(2).max(1) as usize
}

/// Calls a function whose const parameter is the number of pairs, so that loops over them unroll.
macro_rules! unrolled {
    ($pairs:expr, $function:ident $arguments:tt) => {
        match $pairs {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            3 => $function::<3> $arguments,
            4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            6 => $function::<6> $arguments,
            7 => $function::<7> $arguments,
            _ => unreachable!("a placement has one to seven pairs"),
        }
    };
}
pub(super) use unrolled;

/// Every placement in one set of rows, grouped by the set of columns that it uses.
#[derive(Debug)]
pub(super) struct Placements {
    all: Vec<Placement>,
    /// Where each group starts in `all`, and where the last one ends.
    starts: Vec<u32>,
}

impl Placements {
    pub(super) fn new(quarter: Quarter, rows: LineSet) -> Self {
        let found = search(quarter, rows);

        // A counting sort, filling each group from its end.
        let mut starts = vec![0; (1 << quarter.width()) + 1];
        for partial in &found {
            starts[usize::from(partial.columns)] += 1;
        }
        for group in 1..starts.len() {
            starts[group] += starts[group - 1];
        }
        let mut all = vec![Placement::default(); found.len()];
        for partial in &found {
            let start = &mut starts[usize::from(partial.columns)];
            *start -= 1;
            all[*start as usize] = Placement(partial.placement.to_le_bytes());
        }
        Self { all, starts }
    }

    /// The placements that use exactly these columns.
    pub(super) fn group(&self, columns: LineSet) -> &[Placement] {
        &self.all[self.starts[columns.index()] as usize..self.starts[columns.index() + 1] as usize]
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.all) + size_of_val(&*self.starts)) as u64
    }
}

/// A placement in the first few rows.
#[derive(Clone, Copy, Default)]
struct Partial {
    placement: u64,
    columns: u16,
    /// The columns of the current row that the queens attack along each kind of diagonal.
    leftward: u16,
    rightward: u16,
}

impl Partial {
    /// The columns of the current row that no queen attacks.
    fn safe_columns(&self, width: u32) -> u64 {
        u64::from(!(self.columns | self.leftward | self.rightward)) & ((1 << width) - 1)
    }
}

/// Finds every placement, breadth first: each pass adds the next row to all the partial ones.
fn search(quarter: Quarter, rows: LineSet) -> Vec<Partial> {
    let width = quarter.width();
    let mut partials = vec![Partial::default()];
    let mut previous_row = 0;
    for (queen, row) in rows.iter().enumerate() {
        // What one step to the right adds to the placement, for this queen.
        let value_in_byte = if queen % 2 == 0 { 1 } else { width };
        let place_value = u64::from(value_in_byte) << (queen / 2 * 8);

        for partial in &mut partials {
            partial.leftward >>= row - previous_row;
            partial.rightward <<= row - previous_row;
        }
        let children = partials.iter().map(|partial| partial.safe_columns(width).count_ones());
        let mut longer = Vec::with_capacity(children.map(|count| count as usize).sum());
        for partial in &partials {
            for column in ones(partial.safe_columns(width)) {
                longer.push(Partial {
                    placement: partial.placement + u64::from(column) * place_value,
                    columns: partial.columns | 1 << column,
                    leftward: partial.leftward | 1 << column,
                    rightward: partial.rightward | 1 << column,
                });
            }
        }
        partials = longer;
        previous_row = row;
    }
    partials
}
