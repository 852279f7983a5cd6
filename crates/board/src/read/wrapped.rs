//! Joins the lines of one board whose chess squares, or pairs, are spread over several.
//!
//! A line of squares is usually a whole board. But an editor may have wrapped a long one, and each
//! half would then be read as a board that lacks some queens.

use std::collections::HashSet;

use super::brackets;
use super::fields::{chess_square, fields, is_chess_square, pair};
use super::slices::lines;

/// The last line of `rest` that goes on with the chess squares or the pairs of `board`.
///
/// `a3 b1` and `c4 d2` on two lines are one board. Two lines are two boards if they share a file,
/// or for pairs both a row and a column. They are also two if each is a full board by itself.
pub(super) fn last_line_of_squares<'a>(board: &str, rest: &'a str) -> Option<&'a str> {
    if rest.is_empty() || board.starts_with(['[', '{']) {
        return None;
    }
    let is_chess = is_chess_square(fields(board).next()?);
    let mut taken_first = HashSet::new();
    let mut taken_second = HashSet::new();
    let mut are_all_full_boards = true;
    let mut add_if_new = |line: &str| {
        let Some(squares) = squares_in(line, is_chess) else { return false };
        let has_new_firsts = squares.iter().all(|[first, _]| !taken_first.contains(first));
        let has_new_seconds = squares.iter().all(|[_, second]| !taken_second.contains(second));
        let is_new = has_new_firsts || (!is_chess && has_new_seconds);
        if squares.is_empty() || !is_new {
            return false;
        }
        for &[first, second] in &squares {
            taken_first.insert(first);
            taken_second.insert(second);
            are_all_full_boards &= first.max(second) as usize <= squares.len();
        }
        true
    };
    if !add_if_new(board) {
        return None;
    }
    let last = lines(rest).take_while(|line| add_if_new(line)).last();
    if are_all_full_boards { None } else { last }
}

/// The two numbers of each square in `line`, if it has nothing but chess squares, or else pairs.
fn squares_in(line: &str, is_chess: bool) -> Option<Vec<[u32; 2]>> {
    let line = line.trim();
    if is_chess {
        fields(line).map(chess_square).collect()
    } else if let Some(only) = pair(line) {
        Some(vec![only])
    } else {
        brackets::items(line).ok()?.into_iter().map(pair).collect()
    }
}
