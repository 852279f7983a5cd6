//! Blocks whole diagonals, in a random order.
//!
//! Each step takes one of the two directions, with equal chance, and then an untried diagonal of
//! that direction. The diagonal is skipped if it would leave a row or a column with too few open
//! squares.

use nqueens_board::{Size, Square};

use crate::open_squares::OpenSquares;
use crate::source::Source;

/// Every row and every column keeps this many open squares, as in the published family.
const LEAST_OPEN: u32 = 4;
const RISING: usize = 0;
const FALLING: usize = 1;

/// The most diagonals that can be blocked. The open squares of one row already need [`LEAST_OPEN`]
/// diagonals in each direction.
pub(crate) fn most(size: Size) -> u64 {
    if size.shorter_side() > LEAST_OPEN {
        2 * u64::from(per_direction(size) - LEAST_OPEN)
    } else {
        0
    }
}

pub(crate) fn per_direction(size: Size) -> u32 {
    size.rows() + size.columns() - 1
}

/// The number of each diagonal through `square`, by direction.
pub(crate) fn through(size: Size, Square { row, column }: Square) -> [usize; 2] {
    [row + column, row + (size.columns() - 1 - column)].map(|number| number as usize)
}

fn squares(size: Size, direction: usize, number: u32) -> impl Iterator<Item = Square> + Clone {
    let last_column = size.columns() - 1;
    (number.saturating_sub(last_column)..=number.min(size.rows() - 1)).map(move |row| {
        let column = number - row;
        Square::new(row, if direction == RISING { column } else { last_column - column })
    })
}

/// Returns `None` at a dead end, or when the work is used up.
pub(crate) fn attempt(size: Size, count: usize, source: &mut Source) -> Option<Vec<Square>> {
    let mut open_squares = OpenSquares::new(size);
    let mut blocked = Vec::new();
    let mut untried = [RISING, FALLING].map(|_| Vec::from_iter(0..per_direction(size)));
    let mut is_excluded = [RISING, FALLING].map(|_| vec![false; per_direction(size) as usize]);
    let mut excluded = 0;
    while excluded < count {
        let toss = source.place_in(&untried);
        let direction =
            [toss, 1 - toss].into_iter().find(|&direction| !untried[direction].is_empty())?;
        let place = source.place_in(&untried[direction]);
        let number = untried[direction].swap_remove(place);
        source.spend(size.shorter_side().into())?;

        let across = 1 - direction;
        let open = squares(size, direction, number)
            .filter(|&square| !is_excluded[across][through(size, square)[across]]);
        if open.clone().all(|square| open_squares.can_block(square, LEAST_OPEN)) {
            blocked.extend(open.inspect(|&square| open_squares.block(square)));
            is_excluded[direction][number as usize] = true;
            excluded += 1;
        }
    }
    Some(blocked)
}
