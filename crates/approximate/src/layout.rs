//! How a problem becomes the first [`Remainder`], and how a sample's queens become a board again.
//!
//! In this crate a *row* is a line of the board's shorter side, so every row gets a queen. A board
//! with more rows than columns is turned over.

use nqueens_board::{Placement, Problem, Size, Square};

use crate::remainder::Remainder;

/// Rows with fewer open squares than this are filled first, while they still have one.
const FEW_SQUARES: usize = 8;

#[derive(Debug)]
pub(crate) struct Layout {
    size: Size,
    is_turned: bool,
    /// The fixed queens, after any turn.
    pub(crate) fixed: Vec<Square>,
    /// The rows with no fixed queen, in the order in which they are filled.
    pub(crate) order: Vec<u32>,
}

impl Layout {
    /// The layout, and the squares that the fixed queens and blocked squares leave open. Every
    /// weight is 1.
    pub(crate) fn of(problem: &Problem) -> (Self, Remainder) {
        let size = problem.size();
        let is_turned = size.rows() > size.columns();
        let rows = size.shorter_side();
        let columns = size.longer_side();
        let diagonals = rows + columns - 1;
        let lines_of = |Square { row, column }| {
            let rising = columns + row + column;
            let falling = columns + diagonals + (rows - 1 - row) + column;
            [column as u16, rising as u16, falling as u16]
        };

        let fixed: Vec<Square> =
            problem.fixed().iter().map(|&queen| turn(queen, is_turned)).collect();
        let mut is_taken = vec![false; (columns + 2 * diagonals) as usize];
        let mut is_filled = vec![false; rows as usize];
        for &queen in &fixed {
            is_filled[queen.row as usize] = true;
            for line in lines_of(queen) {
                is_taken[usize::from(line)] = true;
            }
        }
        let index_of = |square: Square| (square.row * columns + square.column) as usize;
        let mut is_blocked = vec![false; size.area() as usize];
        for &square in problem.blocked() {
            is_blocked[index_of(turn(square, is_turned))] = true;
        }
        let open_squares = |row| {
            (0..columns)
                .map(move |column| Square::new(row, column))
                .filter(|&square| !is_blocked[index_of(square)])
                .map(lines_of)
                .filter(|lines| lines.iter().all(|&line| !is_taken[usize::from(line)]))
        };

        // The middle rows lie on the longest diagonals, so they are the hardest to fill late.
        let mut order: Vec<u32> = (0..rows).filter(|&row| !is_filled[row as usize]).collect();
        order.sort_by_cached_key(|&row| {
            (open_squares(row).take(FEW_SQUARES).count(), (2 * row + 1).abs_diff(rows))
        });

        let mut remainder = Remainder {
            weights: is_taken.iter().map(|&is_taken| if is_taken { 0.0 } else { 1.0 }).collect(),
            columns: (0..columns as u16).collect(),
            needs_every_column: size.is_square(),
            ..Remainder::default()
        };
        for &row in &order {
            remainder.squares.extend(open_squares(row));
            remainder.row_ends.push(remainder.squares.len() as u32);
        }
        (Self { size, is_turned, fixed, order }, remainder)
    }

    /// The fixed queens, and then those of the first rows, which are in these `columns`.
    pub(crate) fn queens(&self, columns: &[u16]) -> impl Iterator<Item = Square> {
        let placed = self.order.iter().zip(columns);
        let placed = placed.map(|(&row, &column)| Square::new(row, column.into()));
        self.fixed.iter().copied().chain(placed)
    }

    /// The board that has a queen in these `columns`.
    pub(crate) fn placement(&self, columns: &[u16]) -> Placement {
        let queens = self.queens(columns).map(|queen| turn(queen, self.is_turned));
        Placement::new(self.size, queens).expect("the queens are on different rows of the board")
    }
}

fn turn(square: Square, is_turned: bool) -> Square {
    if is_turned { Square::new(square.column, square.row) } else { square }
}
