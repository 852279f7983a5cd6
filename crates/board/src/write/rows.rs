//! The notations that go row by row.

use std::fmt;

use super::Pen;
use crate::BoardView;

/// The bytes of an empty row that are copied at a time.
const STRETCH: usize = 64;

pub(super) fn grid(pen: &mut Pen<'_>, board: BoardView<'_>, marks: [u8; 2]) -> fmt::Result {
    let size = board.size();
    // Without its size, two 4x8 boards would look like one 8x8, and a lone 0 like a list.
    if !size.is_square() || (size.rows() == 1 && board.squares().len() == 0) {
        pen.put(b"# ")?;
        pen.size(size)?;
        pen.put(b"\n")?;
    }
    cells(pen, board, marks)
}

/// `marks` are for an empty square and a queen.
pub(super) fn cells(pen: &mut Pen<'_>, board: BoardView<'_>, marks: [u8; 2]) -> fmt::Result {
    let size = board.size();
    let mut queens = reading_order(board).into_iter().peekable();
    let empties = [[marks[0], b' ']; STRETCH];
    // Copies part of an empty row, between two places in its text.
    let fill = |pen: &mut Pen<'_>, mut from: usize, to: usize| {
        while from < to {
            let length = STRETCH.min(to - from);
            pen.put(&empties.as_flattened()[from % 2..][..length])?;
            from += length;
        }
        Ok(())
    };
    pen.join(b"\n", 0..size.rows(), |pen, row| {
        let mut written = 0;
        while let Some((_, column)) = queens.next_if(|queen| queen.0 == row) {
            fill(pen, written, 2 * column as usize)?;
            pen.put(&[marks[1]])?;
            written = 2 * column as usize + 1;
        }
        fill(pen, written, 2 * size.columns() as usize - 1)
    })
}

pub(super) fn fen(pen: &mut Pen<'_>, board: BoardView<'_>) -> fmt::Result {
    let skip = |pen: &mut Pen<'_>, empty| if empty > 0 { pen.number(empty) } else { Ok(()) };
    let mut queens = reading_order(board).into_iter().peekable();
    pen.join(b"/", 0..board.size().rows(), |pen, row| {
        let mut written = 0;
        while let Some((_, column)) = queens.next_if(|queen| queen.0 == row) {
            skip(pen, column - written)?;
            pen.put(b"Q")?;
            written = column + 1;
        }
        skip(pen, board.size().columns() - written)
    })?;
    pen.put(b" w - - 0 1")
}

/// The row and column of each queen, from the top left.
fn reading_order(board: BoardView<'_>) -> Vec<(u32, u32)> {
    let mut queens = Vec::with_capacity(board.squares().len());
    let on_board = board.squares().filter(|&queen| board.size().contains(queen));
    queens.extend(on_board.map(|queen| (queen.row, queen.column)));
    queens.sort_unstable();
    queens.dedup();
    queens
}
