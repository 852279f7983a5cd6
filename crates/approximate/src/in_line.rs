//! The rule of no three in line: it closes every square that is in line with two queens.

use nqueens_board::Square;

use crate::layout::Layout;
use crate::remainder::Remainder;

/// The longest side that this rule can take, as a row is one word here.
pub(crate) const MOST_SIDE: u32 = u64::BITS;

/// Closes the squares of `remainder` that are in line with two of its queens. The first `known`
/// queens have closed theirs already. The fixed queens come first.
pub(crate) fn close_squares(layout: &Layout, remainder: &mut Remainder, known: usize) {
    let queens: Vec<Square> = layout.queens(&remainder.queens).collect();
    let mut closed = [0_u64; MOST_SIDE as usize];
    for (index, &queen) in queens.iter().enumerate().skip(known) {
        for &earlier in &queens[..index] {
            mark_line(queen, earlier, &mut closed);
        }
    }
    let rows = &layout.order[remainder.queens.len()..];
    remainder.close(|row, column| closed[rows[row] as usize] >> column & 1 == 1);
}

/// Whether three of the `queens` are on one straight line.
pub(crate) fn has_three_in_line(queens: &[Square]) -> bool {
    let mut closed = [0_u64; MOST_SIDE as usize];
    for (index, &queen) in queens.iter().enumerate() {
        if closed[queen.row as usize] >> queen.column & 1 == 1 {
            return true;
        }
        for &earlier in &queens[..index] {
            mark_line(queen, earlier, &mut closed);
        }
    }
    false
}

fn mark_line(first: Square, second: Square, closed: &mut [u64; MOST_SIDE as usize]) {
    let down = second.row as i32 - first.row as i32;
    let right = second.column as i32 - first.column as i32;
    let steps = greatest_common_divisor(down.abs(), right.abs());
    let side = 0..MOST_SIDE as i32;
    for direction in [-1, 1] {
        let row_step = direction * down / steps;
        let column_step = direction * right / steps;
        let mut row = first.row as i32;
        let mut column = first.column as i32;
        while side.contains(&row) && side.contains(&column) {
            closed[row as usize] |= 1 << column;
            row += row_step;
            column += column_step;
        }
    }
}

fn greatest_common_divisor(first: i32, second: i32) -> i32 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
