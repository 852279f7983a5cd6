//! The moves from a board, a column at a time: a word holds a byte for each of eight rows.

use std::{array, iter};

use nqueens_board::Square;
use nqueens_hill_climbing::{HillClimb, Order};

use crate::code::{Code, SIDE};

/// The lowest and the highest bit of each byte.
const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;

/// The squares that a queen attacks in other columns, by her column and row.
pub(crate) struct Patterns {
    n: usize,
    by_square: [[[u64; SIDE]; SIDE]; SIDE],
}

impl Patterns {
    pub(crate) fn new(n: usize) -> Self {
        let square = |column: usize, row: usize| Square::new(row as u32, column as u32);
        let pattern = |queen: Square| {
            array::from_fn(|column| {
                let is_hit = |other: Square| other.column != queen.column && queen.attacks(other);
                u64::from_le_bytes(array::from_fn(|row| is_hit(square(column, row)).into()))
            })
        };
        let by_square = array::from_fn(|column| array::from_fn(|row| pattern(square(column, row))));
        Self { n, by_square }
    }

    #[inline]
    pub(crate) fn attacks(&self, board: Code) -> Attacks {
        let mut columns = [0; SIDE];
        for (column, patterns) in self.by_square.iter().enumerate().take(self.n) {
            let pattern = &patterns[board.row(column)];
            columns = array::from_fn(|other| columns[other] + pattern[other]);
        }
        let mut attacks = Attacks { board, columns, on_queens: [0; SIDE], moves: 0 };
        for column in 0..self.n {
            let row = board.row(column);
            attacks.on_queens[column] = attacks.on(column, row);
            attacks.moves |= (((1 << self.n) - 1) ^ 1 << row) << (SIDE * column);
        }
        attacks
    }
}

/// The attacks on each square of a board from the queens of other columns.
pub(crate) struct Attacks {
    board: Code,
    columns: [u64; SIDE],
    on_queens: [u8; SIDE],
    /// A bit for each square that a queen can move to.
    moves: u64,
}

impl Attacks {
    pub(crate) fn on(&self, column: usize, row: usize) -> u8 {
        (self.columns[column] >> (8 * row)) as u8
    }

    pub(crate) fn cost(&self) -> u8 {
        self.on_queens.iter().sum::<u8>() / 2
    }

    /// The moves that lower the cost by at least `gain`.
    #[inline]
    pub(crate) fn gaining(&self, gain: u8) -> Option<Moves> {
        let mut squares = 0;
        for column in 0..SIDE {
            // A byte's high bit survives the subtraction if it has few enough attacks.
            let limits = LOW * u64::from(0x80 + self.on_queens[column] - gain);
            let flags = (limits - self.columns[column]) & HIGH;
            squares |= flags.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (SIDE * column);
        }
        squares &= self.moves;
        (squares != 0).then_some(Moves { board: self.board, squares })
    }

    /// The improving moves among which `climb` chooses.
    #[inline]
    pub(crate) fn improving(&self, climb: &HillClimb) -> Option<Moves> {
        let most = if climb.picks_best() { self.on_queens.into_iter().max()? } else { 1 };
        (1..=most).rev().find_map(|gain| self.gaining(gain))
    }
}

/// One move or more, as a bit for each square moved to.
#[derive(Clone, Copy)]
pub(crate) struct Moves {
    board: Code,
    squares: u64,
}

impl Moves {
    /// Those that `climb` might take, each as likely as the others.
    #[inline]
    pub(crate) fn taken_by(self, climb: &HillClimb) -> Self {
        if climb.picks_at_random() {
            return self;
        }
        let mut first = self.squares.trailing_zeros();
        if climb.move_order() == Order::Outward {
            let column = first as usize / SIDE;
            let before_queen = (1 << (SIDE * column + self.board.row(column))) - 1;
            first = (self.squares & before_queen | 1 << first).ilog2();
        }
        Self { squares: 1 << first, ..self }
    }

    pub(crate) fn count(self) -> u32 {
        self.squares.count_ones()
    }

    /// The boards that they lead to.
    #[inline]
    pub(crate) fn successors(mut self) -> impl Iterator<Item = Code> {
        iter::from_fn(move || {
            let square = self.squares.trailing_zeros() as usize;
            self.squares &= self.squares.checked_sub(1)?;
            Some(self.board.with_row(square / SIDE, square % SIDE))
        })
    }
}
