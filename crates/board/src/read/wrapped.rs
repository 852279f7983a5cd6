//! Squares and pairs that go on over several lines.

use std::collections::HashSet;

use super::brackets;
use super::fields::{Field, fields, is_pair, lines, square};

/// The last line of `rest` that continues `board`. Boards of their own would share files, or both
/// rows and columns, or else each be full.
pub(super) fn last_line<'a>(board: &str, rest: &'a str) -> Option<&'a str> {
    if rest.is_empty() || board.starts_with(['[', '{']) {
        return None;
    }
    let is_chess = fields(board).next().and_then(square).is_some();
    let mut taken = [HashSet::new(), HashSet::new()];
    let mut are_full = true;
    let mut is_new = |line: &str| {
        let squares = squares(line, is_chess).filter(|squares| !squares.is_empty())?;
        let is_free = |axis: usize| squares.iter().all(|it| !taken[axis].contains(&it[axis]));
        let is_new = is_free(0) || (!is_chess && is_free(1));
        for (axis, taken) in taken.iter_mut().enumerate() {
            taken.extend(squares.iter().map(|it| it[axis]));
        }
        are_full &= !is_new || squares.iter().flatten().all(|&it| it as usize <= squares.len());
        is_new.then_some(())
    };
    is_new(board)?;
    lines(rest).take_while(|line| is_new(line).is_some()).last().filter(|_| !are_full)
}

/// The squares of a line that has nothing else.
fn squares(line: &str, is_chess: bool) -> Option<Vec<[u32; 2]>> {
    if is_chess {
        return fields(line).map(|field| square(field).map(Into::into)).collect();
    }
    let pair = |pair: &str| match fields(pair).map(Field::of).take(3).collect::<Vec<_>>()[..] {
        [Field::Number(first), Field::Number(second)] => Some([first, second]),
        _ => None,
    };
    let parts = if is_pair(line) { vec![line] } else { brackets::parts(line.trim()).ok()? };
    parts.into_iter().map(pair).collect()
}
