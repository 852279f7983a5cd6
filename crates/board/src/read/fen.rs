//! Forsyth–Edwards notation, in which chess programs exchange a position.
//!
//! `2Q1/Q3/3Q/1Q2` has the rows from the top, with a slash between them. A number stands for that
//! many empty squares. Chess has only 8x8, but any size is read here.

use super::grid::{self, RowWidth};
use super::{Reader, Reading, Result, unexpected};
use crate::Square;

/// Whether `text` looks like FEN. It may have other pieces, so that they get a clear error.
pub(super) fn is_fen(text: &str) -> bool {
    let is_in_position = |mark: char| mark.is_ascii_digit() || "/QqKkRrBbNnPp".contains(mark);
    let mut words = text.split_whitespace();
    let Some(position) = words.next() else { return false };
    if !position.chars().all(is_in_position) {
        return false;
    }
    let has_several_rows = position.contains('/');
    match words.next() {
        // The side to move comes next, and then `-` because nobody can castle.
        Some("w" | "b") => has_several_rows || words.next() == Some("-"),
        Some(_) => false,
        None => has_several_rows && position.contains(['Q', 'q']),
    }
}

pub(super) fn read(reader: Reader, text: &str) -> Result<Reading> {
    let position = text.split_whitespace().next().unwrap_or(text);
    let mut queens = Vec::new();
    let mut widths = Vec::new();
    for (row, rank) in (0..).zip(position.split('/')) {
        let mut column = 0_u32;
        for (index, digits) in rank.split(['Q', 'q']).enumerate() {
            let follows_queen = index > 0;
            if follows_queen {
                queens.push(Square::new(row, column));
                column = column.saturating_add(1);
            }
            if !digits.is_empty() {
                let Ok(empty_squares) = digits.parse() else {
                    return Err(unexpected(rank, "only queens and empty squares"));
                };
                column = column.saturating_add(empty_squares);
            }
        }
        widths.push(RowWidth { text: rank, width: column as usize });
    }
    Reading::new(text, grid::size_of_grid(reader, &widths)?, queens, "FEN")
}
