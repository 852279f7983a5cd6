//! Lets a search with one queen in each column work on any rectangle, with any number of queens.
//!
//! The search only ever sees a board that is at least as tall as it is wide. This module maps its
//! squares to those of the real board, and back.

use crate::{BoardView, Size, Square};

/// The part of a board on which a search with one queen in each column works. It has a column for
/// each queen, and at least as many rows.
///
/// It is the board's first columns. On a board wider than it is tall it is the first rows, turned
/// on their side, and [`view`](Self::view) turns them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    board: Size,
    queens: u32,
}

impl Strip {
    #[inline]
    pub(crate) fn new(board: Size, queens: u32) -> Self {
        Self { board, queens }
    }

    /// The number of rows that each queen can choose from.
    #[inline]
    pub fn rows(self) -> u32 {
        self.board.longer_side()
    }

    /// The number of columns, which is one for each queen.
    #[inline]
    pub fn columns(self) -> u32 {
        self.queens
    }

    /// The number of moves from any board: each queen to each other row.
    #[inline]
    pub fn moves(self) -> u64 {
        u64::from(self.columns()) * u64::from(self.rows() - 1)
    }

    /// The square of the whole board at a row and column of the strip.
    #[inline]
    pub fn square(self, row: u32, column: u32) -> Square {
        if self.is_turned() { Square::new(column, row) } else { Square::new(row, column) }
    }

    /// Shows the row of each of the strip's queens on the whole board.
    #[inline]
    pub fn view(self, queens: &[u32]) -> BoardView<'_> {
        if self.is_turned() {
            BoardView::by_row(self.board, queens)
        } else {
            BoardView::by_column(self.board, queens)
        }
    }

    /// The reverse of [`view`](Self::view). It is `None` unless each of the strip's columns has one
    /// queen, and there are no other queens.
    pub fn queens_of(self, board: BoardView<'_>) -> Option<Vec<u32>> {
        let mut squares: Vec<Square> =
            board.squares().map(|queen| self.square(queen.row, queen.column)).collect();
        squares.sort_unstable();
        let fills_strip = squares.iter().map(|queen| queen.column).eq(0..self.queens);
        fills_strip.then(|| squares.iter().map(|queen| queen.row).collect())
    }

    #[inline]
    fn is_turned(self) -> bool {
        self.board.columns() > self.board.rows()
    }
}
