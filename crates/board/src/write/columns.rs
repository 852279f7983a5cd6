//! The notations that go column by column: a list, chess squares and JSON.
//!
//! The queens must be sorted for these, which [`in_order`] sees to.

use std::fmt;

use super::Buffer;
use crate::{BoardView, Placement, chess};

/// A list has an entry for each column. With more columns than this for each queen, most entries
/// would be `null`, and pairs are shorter.
const MOST_COLUMNS_PER_QUEEN: usize = 4;
/// This many more columns are allowed, so that every board that can be drawn is written as a list.
const SPARE_COLUMNS: usize = BoardView::MAX_DRAWN_SIDE as usize;

/// Calls `write` with the queens sorted, copying them only if they are out of order.
pub(super) fn in_order(
    out: &mut Buffer<'_>,
    board: BoardView<'_>,
    write: impl Fn(&mut Buffer<'_>, BoardView<'_>) -> fmt::Result,
) -> fmt::Result {
    if board.squares().is_sorted() {
        write(out, board)
    } else {
        write(out, Placement::from(board).view())
    }
}

pub(super) fn list(out: &mut Buffer<'_>, board: BoardView<'_>) -> fmt::Result {
    let most_columns = MOST_COLUMNS_PER_QUEEN * board.squares().len() + SPARE_COLUMNS;
    if board.size().columns() as usize > most_columns || !has_distinct_columns(board) {
        pairs(out, board, b"(", b", ", b")")?;
        return size_suffix(out, board);
    }
    rows_by_column(out, board, b", ")?;
    // Lists of only 0 and 1, one under another, would be read back as a matrix.
    let is_like_matrix = board.size().rows() > 1 && board.squares().all(|queen| queen.row <= 1);
    if implies_size(board) && !is_like_matrix { Ok(()) } else { size_suffix(out, board) }
}

pub(super) fn algebraic(out: &mut Buffer<'_>, board: BoardView<'_>) -> fmt::Result {
    out.join(b" ", board.squares(), |out, queen| {
        chess::spell_file(queen.column, &mut |letter| out.put(&[letter]))?;
        out.number(chess::rank(queen, board.size()))
    })?;
    if implies_size(board) { Ok(()) } else { size_suffix(out, board) }
}

pub(super) fn json(out: &mut Buffer<'_>, board: BoardView<'_>) -> fmt::Result {
    out.put(br#"{"board_size":""#)?;
    out.size(board.size())?;
    out.put(br#"","board":"#)?;
    rows_by_column(out, board, b",")?;
    if board.squares().len() != board.size().columns() as usize || !has_distinct_columns(board) {
        out.put(br#","squares":"#)?;
        pairs(out, board, b"[", b",", b"]")?;
    }
    out.put(b"}")
}

/// Whether the reader would find the size of `board` from its queens alone.
fn implies_size(board: BoardView<'_>) -> bool {
    board.size().is_square() && board.squares().len() == board.size().rows() as usize
}

fn has_distinct_columns(board: BoardView<'_>) -> bool {
    board.squares().is_sorted_by(|left, right| left.column < right.column)
}

/// The row of each column's topmost queen.
fn rows_by_column<const N: usize>(
    out: &mut Buffer<'_>,
    board: BoardView<'_>,
    comma: &[u8; N],
) -> fmt::Result {
    let mut queens = board.squares().peekable();
    out.put(b"[")?;
    out.join(comma, 0..board.size().columns(), |out, column| {
        while queens.next_if(|queen| queen.column < column).is_some() {}
        match queens.next_if(|queen| queen.column == column) {
            Some(queen) => out.number(queen.row),
            None => out.put(b"null"),
        }
    })?;
    out.put(b"]")
}

fn pairs<const N: usize>(
    out: &mut Buffer<'_>,
    board: BoardView<'_>,
    open: &[u8],
    comma: &[u8; N],
    close: &[u8],
) -> fmt::Result {
    out.put(b"[")?;
    out.join(comma, board.squares(), |out, queen| {
        out.put(open)?;
        out.join(comma, [queen.row, queen.column].into_iter(), Buffer::number)?;
        out.put(close)
    })?;
    out.put(b"]")
}

fn size_suffix(out: &mut Buffer<'_>, board: BoardView<'_>) -> fmt::Result {
    out.put(b" on ")?;
    out.size(board.size())
}
