//! Tables that are indexed by the bytes of a placement.
//!
//! A byte names two queens, so one lookup gives what both of them do. One kind of table gives the
//! diagonals that they occupy. The [other kind](super::slices::Lookup) gives the lanes that they
//! fit with.

use super::lines::LineSet;
use super::placements::{MAX_PAIRS, Placement, pairs};
use super::quarter::Quarter;

/// Fills one table for each byte of the placements in `rows`.
///
/// `square` gives the value of one queen, from its row and its column. An entry is the values of
/// the byte's two queens, put together by `combine`. `no_queen` is the value of an empty placement.
#[inline(always)]
pub(super) fn tabulate<T: Copy>(
    tables: &mut [[T; 256]],
    quarter: Quarter,
    rows: LineSet,
    no_queen: T,
    square: impl Fn(u32, u32) -> T,
    combine: impl Fn(T, T) -> T,
) {
    let width = quarter.width() as usize;
    let mut rows = rows.iter();
    tables[0][0] = no_queen;
    for table in tables {
        let Some(first) = rows.next() else { return };
        for (column, entry) in (0..).zip(&mut table[..width]) {
            *entry = square(first, column);
        }
        let Some(second) = rows.next() else { return };
        // The first queen's own values lie where the entries for column 0 belong, so that goes
        // last.
        for column in (0..width).rev() {
            let value = square(second, column as u32);
            for other in 0..width {
                table[other + column * width] = combine(table[other], value);
            }
        }
    }
}

/// Reads off the diagonals that the placements in one set of rows occupy.
#[derive(Debug)]
pub(super) struct Diagonals(Vec<[u64; 256]>);

impl Diagonals {
    pub(super) fn new(quarter: Quarter, rows: LineSet) -> Self {
        let through = |row, column| {
            let [falling, rising] = quarter.diagonals(row, column);
            1 << falling | 1 << rising
        };
        let mut tables = vec![[0; 256]; pairs(rows.len())];
        tabulate(&mut tables, quarter, rows, 0, through, |first, second| first | second);
        Self(tables)
    }

    pub(super) fn of(&self, placement: &Placement) -> u64 {
        self.of_pairs(&placement.pairs::<MAX_PAIRS>()[..self.pairs()])
    }

    pub(super) fn pairs(&self) -> usize {
        self.0.len()
    }

    /// The same as [`Diagonals::of`], from just the bytes in use.
    #[inline(always)]
    pub(super) fn of_pairs(&self, pairs: &[u8]) -> u64 {
        let mut diagonals = 0;
        for (table, &pair) in self.0[..pairs.len()].iter().zip(pairs) {
            diagonals |= table[usize::from(pair)];
        }
        diagonals
    }
}
