//! Straight lines of any slope, and the arithmetic of whole numbers that the searches share.

use nqueens_board::{Size, Square};

/// 2³² divided by the golden ratio. Its multiples, taken modulo 2³², are spread more evenly than
/// those of any other number.
pub(crate) const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// Visits the squares of the board on the line through two different squares. It leaves out
/// `first`.
#[inline]
pub(crate) fn for_each_in_line(
    size: Size,
    first: Square,
    second: Square,
    mut visit: impl FnMut(Square),
) {
    let down = second.row as i32 - first.row as i32;
    let right = second.column as i32 - first.column as i32;
    // Dividing by this gives the shortest step from one square of the line to the next.
    let divisor = gcd(down.unsigned_abs() as usize, right.unsigned_abs() as usize) as i32;
    let down = down / divisor;
    let right = right / divisor;
    for (down, right) in [(down, right), (-down, -right)] {
        // A step off the top or the left wraps round to far beyond the board.
        let step = |from: Square| {
            Square::new(from.row.wrapping_add_signed(down), from.column.wrapping_add_signed(right))
        };
        let mut square = step(first);
        while size.contains(square) {
            visit(square);
            square = step(square);
        }
    }
}

/// The greatest common divisor. It takes steps of Euclid's algorithm until both numbers are small
/// enough for the table.
#[inline]
pub(crate) fn gcd(mut a: usize, mut b: usize) -> usize {
    while a >= SIDE || b >= SIDE {
        if b == 0 {
            return a;
        }
        (a, b) = (b, a % b);
    }
    GCD[a][b].into()
}

const SIDE: usize = crate::MAX_SIDE as usize;

/// Greatest common divisors, each from an earlier entry by one step of Euclid's algorithm.
static GCD: [[u8; SIDE]; SIDE] = {
    let mut table = [[0; SIDE]; SIDE];
    let mut index = 0;
    while index < SIDE * SIDE {
        let a = index / SIDE;
        let b = index % SIDE;
        table[a][b] = if a == 0 { b as u8 } else { table[b % a][a] };
        index += 1;
    }
    table
};
