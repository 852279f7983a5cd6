//! The ways in which some queens can fail to be a board.

use crate::{Size, SizeError, Square};

/// Why some queens do not make a [`Board`](crate::Board) or a
/// [`Placement`](crate::Placement).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A [`Board`](crate::Board) is never wider than it is tall.
    #[error(
        "a board with one queen in each column needs at least as many rows as columns, but {0} has fewer"
    )]
    TooWide(Size),
    /// A queen is outside the board.
    #[error("the square (row, column) = {0} is off the {1} board")]
    OffBoard(Square, Size),
    /// Two queens are on one square.
    #[error("the square (row, column) = {0} is given twice")]
    Repeated(Square),
}
