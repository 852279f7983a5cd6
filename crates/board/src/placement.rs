//! A board whose queens may stand anywhere.
//!
//! A board that a user typed may have two queens in a column, or none. Its squares are kept sorted,
//! so that two placements with the same queens are equal.

use std::fmt;

use crate::{Board, BoardError, BoardView, Size, Square};

/// Queens on any distinct squares of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    size: Size,
    squares: Vec<Square>,
}

impl Placement {
    /// Queens on `squares`, given in any order.
    pub fn new(size: Size, squares: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let placement = Self::sorted(size, squares.into_iter().collect());
        placement.view().check_bounds()?;
        match placement.squares.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(BoardError::Repeated(pair[0])),
            None => Ok(placement),
        }
    }

    fn sorted(size: Size, mut squares: Vec<Square>) -> Self {
        squares.sort_unstable();
        Self { size, squares }
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The queens, sorted by column and then by row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Borrows the placement, to measure or draw it.
    pub fn view(&self) -> BoardView<'_> {
        BoardView::anywhere(self.size, &self.squares)
    }

    /// The same queens as a [`Board`], if each column has one and there are enough rows.
    pub fn to_board(&self) -> Option<Board> {
        let columns = self.squares.iter().map(|queen| queen.column);
        if !columns.eq(0..self.size.columns()) {
            return None;
        }
        let rows = self.squares.iter().map(|queen| queen.row).collect();
        Board::with_rows(self.size.rows(), rows).ok()
    }
}

impl From<BoardView<'_>> for Placement {
    fn from(view: BoardView<'_>) -> Self {
        Self::sorted(view.size(), view.squares().collect())
    }
}

impl From<Board> for Placement {
    fn from(board: Board) -> Self {
        board.view().into()
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
