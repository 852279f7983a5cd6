//! The board of the textbook, with one queen in each column.
//!
//! It is stored as the row of each queen. So no two queens can share a column, and a move changes
//! just one number.

use std::fmt;

use crate::{BoardError, BoardView, Size};

/// One queen in each column, on a board with at least as many rows as columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: Size,
    queens: Vec<u32>,
}

impl Board {
    /// A square board, from the row of each column's queen.
    pub fn new(queens: Vec<u32>) -> Result<Self, BoardError> {
        Self::with_rows(u32::try_from(queens.len()).unwrap_or(u32::MAX), queens)
    }

    /// A board of `rows` rows, from the row of each column's queen.
    pub fn with_rows(rows: u32, queens: Vec<u32>) -> Result<Self, BoardError> {
        let size = Size::new(rows, u32::try_from(queens.len()).unwrap_or(u32::MAX))?;
        if size.columns() > rows {
            return Err(BoardError::TooWide(size));
        }
        let board = Self { size, queens };
        board.view().check_bounds()?;
        Ok(board)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The row of each column's queen.
    pub fn queens(&self) -> &[u32] {
        &self.queens
    }

    /// Borrows the board, to measure or draw it.
    pub fn view(&self) -> BoardView<'_> {
        BoardView::by_column(self.size, &self.queens)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
