//! What is left of a board once some rows have their queens.
//!
//! It is a list of the squares that are still open, and of the lines through them. Fixed queens and
//! blocked squares only make the first list shorter. The work on a board shrinks with the list, so
//! the last rows of a huge board are as cheap as a small board.

use std::ops::Range;

/// An open square, as the numbers of its column and of its two diagonals.
pub(crate) type OpenSquare = [u16; 3];

#[derive(Clone, Debug, Default)]
pub(crate) struct Remainder {
    /// The open squares, row after row, in the order in which the rows will be filled.
    pub(crate) squares: Vec<OpenSquare>,
    /// Where each row ends in `squares`.
    pub(crate) row_ends: Vec<u32>,
    /// The weight of each line. The columns come first.
    pub(crate) weights: Vec<f32>,
    /// Where each column is on the board.
    pub(crate) columns: Vec<u16>,
    /// Whether every column needs a queen, as on a square board.
    pub(crate) needs_every_column: bool,
    /// The board's column for each row that has been filled.
    pub(crate) queens: Vec<u16>,
}

impl Remainder {
    /// The number of rows that are still empty.
    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.row_ends.len()
    }

    /// The number of open squares in the first few `rows`.
    #[inline]
    pub(crate) fn squares_in_first(&self, rows: usize) -> usize {
        if rows == 0 { 0 } else { self.row_ends[rows - 1] as usize }
    }

    /// Where a row is in `squares`.
    #[inline]
    pub(crate) fn span(&self, row: usize) -> Range<usize> {
        self.squares_in_first(row)..self.row_ends[row] as usize
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[OpenSquare] {
        &self.squares[self.span(row)]
    }

    /// The lines below this number need a queen. The others may stay empty.
    #[inline]
    pub(crate) fn required_lines(&self) -> usize {
        if self.needs_every_column { self.columns.len() } else { 0 }
    }

    /// Whether some row has no open square, or the columns are too few. Then there is no solution.
    pub(crate) fn is_dead_end(&self) -> bool {
        self.columns.len() < self.rows() || (0..self.rows()).any(|row| self.span(row).is_empty())
    }

    /// Drops the squares for which `is_closed` holds, given the row here and the column on the
    /// board.
    pub(crate) fn close(&mut self, is_closed: impl Fn(usize, u16) -> bool) {
        let mut start = 0;
        let mut kept = 0;
        for (row, end) in self.row_ends.iter_mut().enumerate() {
            for index in start..*end as usize {
                let square = self.squares[index];
                self.squares[kept] = square;
                kept += usize::from(!is_closed(row, self.columns[usize::from(square[0])]));
            }
            start = *end as usize;
            *end = kept as u32;
        }
        self.squares.truncate(kept);
    }
}
