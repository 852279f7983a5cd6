//! The notations that go row by row: a grid, a matrix and FEN.
//!
//! Nearly all the squares of a board are empty. So these functions go from one queen to the next,
//! and write the empty squares between them all at once.

use std::fmt;

use super::Buffer;
use crate::BoardView;

/// The bytes of an empty row that are copied at a time. They must fit in a [`Buffer`].
const CHUNK: usize = 64;

/// The characters that a grid is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    empty: u8,
    queen: u8,
}

impl Marks {
    pub(super) const GRID: Self = Self { empty: b'.', queen: b'Q' };
    pub(super) const MATRIX: Self = Self { empty: b'0', queen: b'1' };
}

pub(super) fn grid(out: &mut Buffer<'_>, board: BoardView<'_>, marks: Marks) -> fmt::Result {
    let size = board.size();
    // Without its size, two 4x8 boards would look like one 8x8, and a lone 0 like a list.
    if !size.is_square() || (size.rows() == 1 && board.squares().len() == 0) {
        out.put(b"# ")?;
        out.size(size)?;
        out.put(b"\n")?;
    }
    squares(out, board, marks)
}

/// Writes a mark for each square, with a space between each two.
pub(super) fn squares(out: &mut Buffer<'_>, board: BoardView<'_>, marks: Marks) -> fmt::Result {
    let size = board.size();
    let mut queens = reading_order(board).into_iter().peekable();
    let empties = [[marks.empty, b' ']; CHUNK];
    // Copies part of an empty row, between two places in its text. The marks are at the even
    // places.
    let fill = |out: &mut Buffer<'_>, mut from: usize, to: usize| {
        while from < to {
            let length = CHUNK.min(to - from);
            out.put(&empties.as_flattened()[from % 2..][..length])?;
            from += length;
        }
        Ok(())
    };
    out.join(b"\n", 0..size.rows(), |out, row| {
        let mut written = 0;
        while let Some((_, column)) = queens.next_if(|&(queen_row, _)| queen_row == row) {
            fill(out, written, 2 * column as usize)?;
            out.put(&[marks.queen])?;
            written = 2 * column as usize + 1;
        }
        fill(out, written, 2 * size.columns() as usize - 1)
    })
}

pub(super) fn fen(out: &mut Buffer<'_>, board: BoardView<'_>) -> fmt::Result {
    let skip = |out: &mut Buffer<'_>, empty| if empty > 0 { out.number(empty) } else { Ok(()) };
    let mut queens = reading_order(board).into_iter().peekable();
    out.join(b"/", 0..board.size().rows(), |out, row| {
        let mut written = 0;
        while let Some((_, column)) = queens.next_if(|&(queen_row, _)| queen_row == row) {
            skip(out, column - written)?;
            out.put(b"Q")?;
            written = column + 1;
        }
        skip(out, board.size().columns() - written)
    })?;
    out.put(b" w - - 0 1")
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
