//! A borrowed board.
//!
//! Solvers store their queens in different ways, and a board can have a hundred million of them. A
//! view lets one piece of code measure, verify or draw any of these without a copy.

use crate::{BoardError, Size, Square};

/// Borrowed queens, in whichever way their owner stores them. A solver lends its board as a view,
/// so that it can be measured, verified and drawn without a copy.
///
/// Making a view checks nothing. Its queens should be on distinct squares of the board.
/// [`Problem::is_solved_by`](crate::Problem::is_solved_by) refuses a board on which they are not.
#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    size: Size,
    layout: Layout<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Layout<'a> {
    ByColumn(&'a [u32]),
    ByRow(&'a [u32]),
    Anywhere(&'a [Square]),
}

impl<'a> BoardView<'a> {
    /// A queen in each of the first columns, on the given rows.
    #[inline]
    pub fn by_column(size: Size, rows: &'a [u32]) -> Self {
        Self { size, layout: Layout::ByColumn(rows) }
    }

    /// A queen in each of the first rows, on the given columns.
    #[inline]
    pub(crate) fn by_row(size: Size, columns: &'a [u32]) -> Self {
        Self { size, layout: Layout::ByRow(columns) }
    }

    /// A queen on each of `squares`.
    #[inline]
    pub fn anywhere(size: Size, squares: &'a [Square]) -> Self {
        Self { size, layout: Layout::Anywhere(squares) }
    }

    /// The rows and columns.
    #[inline]
    pub fn size(self) -> Size {
        self.size
    }

    /// Where the queens stand, in the owner's order.
    #[inline]
    pub fn squares(self) -> impl ExactSizeIterator<Item = Square> + Clone + 'a {
        let count = match self.layout {
            Layout::ByColumn(lines) | Layout::ByRow(lines) => lines.len(),
            Layout::Anywhere(squares) => squares.len(),
        };
        (0..count).map(move |index| match self.layout {
            Layout::ByColumn(rows) => Square::new(rows[index], index as u32),
            Layout::ByRow(columns) => Square::new(index as u32, columns[index]),
            Layout::Anywhere(squares) => squares[index],
        })
    }

    pub(crate) fn check_bounds(self) -> Result<(), BoardError> {
        match self.squares().find(|&square| !self.size.contains(square)) {
            Some(square) => Err(BoardError::OffBoard(square, self.size)),
            None => Ok(()),
        }
    }
}
