//! Keeps count of the open squares, so that no row or column loses too many.

use nqueens_board::{Size, Square};

/// How many squares of each row and column are not yet blocked.
pub(crate) struct OpenSquares {
    rows: Vec<u32>,
    columns: Vec<u32>,
}

impl OpenSquares {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            rows: vec![size.columns(); size.rows() as usize],
            columns: vec![size.rows(); size.columns() as usize],
        }
    }

    /// Whether the row and the column of `square` would each still have `least` open squares
    /// without it.
    pub(crate) fn can_block(&self, square: Square, least: u32) -> bool {
        self.rows[square.row as usize].min(self.columns[square.column as usize]) > least
    }

    pub(crate) fn block(&mut self, square: Square) {
        self.rows[square.row as usize] -= 1;
        self.columns[square.column as usize] -= 1;
    }
}
