//! Blocks single squares, in a random order.
//!
//! A square is skipped if it is the last open one of its row or its column. The order is a
//! Fisher–Yates shuffle of all the squares. A huge board has too many to list, so a map stores only
//! those that the shuffle has moved.

use std::collections::HashMap;

use nqueens_board::{Size, Square};

use crate::open_squares::OpenSquares;
use crate::source::Source;

/// A look-up in the shuffle takes about as long as this many simple operations.
const WORK_PER_SQUARE: u64 = 4;

/// The most squares that can be blocked, if every row and every column keeps one.
pub(crate) fn most(size: Size) -> u64 {
    size.area() - u64::from(size.longer_side())
}

/// Returns `None` at a dead end, or when the work is used up.
pub(crate) fn attempt(size: Size, count: usize, source: &mut Source) -> Option<Vec<Square>> {
    let mut open_squares = OpenSquares::new(size);
    let mut blocked = Vec::with_capacity(count);
    let mut moved = HashMap::with_capacity(count);
    let mut untried = size.area();
    let rows = u64::from(size.rows());
    while blocked.len() < count {
        source.spend(WORK_PER_SQUARE)?;
        untried = untried.checked_sub(1)?;
        let place = source.below(untried + 1);
        let last = moved.get(&untried).copied().unwrap_or(untried);
        let number = moved.insert(place, last).unwrap_or(place);
        let square = Square::new((number % rows) as u32, (number / rows) as u32);
        if open_squares.can_block(square, 1) {
            open_squares.block(square);
            blocked.push(square);
        }
    }
    Some(blocked)
}
