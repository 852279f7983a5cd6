use std::fmt;

use crate::{BoardView, Size, SizeError, Square};

/// One queen in each column, on a board with at least as many rows as columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: Size,
    queens: Vec<u32>,
}

/// Why some queens do not make a [`Board`] or a [`Placement`](crate::Placement).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A [`Board`] is never wider than it is tall.
    #[error("one queen per column needs at least as many rows as columns, and {0} has fewer")]
    TooWide(Size),
    /// A queen is outside the board.
    #[error("the square (row, column) = {0} is off the {1} board")]
    OffBoard(Square, Size),
    /// Two queens are on one square.
    #[error("the square (row, column) = {0} is given twice")]
    Repeated(Square),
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
