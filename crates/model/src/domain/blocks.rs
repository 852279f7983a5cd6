//! The blocked squares, by column.
//!
//! They are kept as sorted lists, and not as a bit for each square, because a board may have
//! millions of rows.

use std::sync::Arc;

use nqueens_board::Square;

/// The blocked rows of each column.
#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    /// The blocked rows of the first column from the top, then those of the second, and so on.
    rows: Arc<[u32]>,
    /// Where each column begins in `rows`, and then the end. Empty if nothing is blocked.
    bounds: Arc<[usize]>,
}

impl Blocks {
    pub(super) fn new(columns: u32, mut squares: Vec<Square>) -> Self {
        if squares.is_empty() {
            return Self::default();
        }
        squares.sort_unstable();
        let first_index = |column| squares.partition_point(|square| square.column < column);
        Self {
            rows: squares.iter().map(|square| square.row).collect(),
            bounds: (0..=columns).map(first_index).collect(),
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub(super) fn rows_in(&self, column: u32) -> &[u32] {
        match self.bounds.get(column as usize..column as usize + 2) {
            Some(bounds) => &self.rows[bounds[0]..bounds[1]],
            None => &[],
        }
    }
}
