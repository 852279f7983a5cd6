//! All nⁿ boards, and the shifts between them.
//!
//! A shift moves one queen within its column. A word holds a byte for each of the eight rows of a
//! column, so one subtraction compares all the shifts of that column.

mod code;

use std::array;

use nqueens_board::Square;
use nqueens_hill_climbing::Order;
use rayon::prelude::*;

use crate::space::{Gains, MoveSet, Space, UNLISTED};
use code::Code;
pub(crate) use code::SIDE;

/// The lowest and the highest bit of each byte.
const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;

/// Multiplying by this moves the highest bit of each byte into the top byte.
const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;

/// A move's number is that of the square moved to, column by column.
pub(crate) struct Shifts {
    n: usize,
    /// The squares that a queen attacks in other columns, by its column and row.
    by_square: [[[u64; SIDE]; SIDE]; SIDE],
}

impl Space for Shifts {
    type Board = Code;

    fn new(n: usize) -> Self {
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

    fn moves(&self) -> u32 {
        (self.n * (self.n - 1)) as u32
    }

    fn costs(&self) -> Vec<u8> {
        let mut costs = vec![UNLISTED; Code::span(self.n)];
        // The boards of a chunk differ in the first column alone, so one table serves them all.
        costs.par_chunks_mut(SIDE).enumerate().for_each(|(chunk, costs)| {
            let first = Code::from_index(chunk * SIDE);
            if !first.fits(self.n) {
                return;
            }
            let attacks = self.attacks(first);
            for (row, cost) in costs[..self.n].iter_mut().enumerate() {
                *cost = attacks.cost() - attacks.on(0, 0) + attacks.on(0, row);
            }
        });
        costs
    }

    #[inline]
    fn board(&self, index: usize) -> Code {
        Code::from_index(index)
    }

    #[inline]
    fn index(&self, board: Code) -> usize {
        board.index()
    }

    #[inline]
    fn images(&self, board: Code) -> [Code; 4] {
        board.images(self.n)
    }

    #[inline]
    fn gains(&self, board: Code) -> impl Gains {
        self.attacks(board)
    }

    #[inline]
    fn first(&self, board: Code, moves: MoveSet, order: Order) -> usize {
        let column = moves.lowest() / SIDE;
        match order {
            Order::Outward => moves.last_before(SIDE * column + board.row(column)),
            _ => moves.lowest(),
        }
    }

    #[inline]
    fn after(&self, board: Code, square: usize) -> Code {
        board.with_row(square / SIDE, square % SIDE)
    }
}

impl Shifts {
    #[inline]
    fn attacks(&self, board: Code) -> Attacks {
        let mut columns = [0; SIDE];
        for (column, patterns) in self.by_square.iter().enumerate().take(self.n) {
            let pattern = &patterns[board.row(column)];
            columns = array::from_fn(|other| columns[other] + pattern[other]);
        }
        let mut attacks = Attacks { columns, on_queens: [0; SIDE], moves: 0 };
        for column in 0..self.n {
            let row = board.row(column);
            attacks.on_queens[column] = attacks.on(column, row);
            attacks.moves |= (((1 << self.n) - 1) ^ 1 << row) << (SIDE * column);
        }
        attacks
    }
}

/// The attacks on each square of a board from the queens of other columns.
struct Attacks {
    columns: [u64; SIDE],
    on_queens: [u8; SIDE],
    /// A bit for each square that a queen can move to.
    moves: u64,
}

impl Attacks {
    fn on(&self, column: usize, row: usize) -> u8 {
        (self.columns[column] >> (8 * row)) as u8
    }

    fn cost(&self) -> u8 {
        self.on_queens.iter().sum::<u8>() / 2
    }
}

impl Gains for Attacks {
    #[inline]
    fn at_least(&self, gain: u8) -> Option<MoveSet> {
        let mut squares = 0;
        for column in 0..SIDE {
            // A byte's high bit survives the subtraction if it has few enough attacks.
            let limits = LOW * u64::from(0x80 + self.on_queens[column] - gain);
            let flags = (limits - self.columns[column]) & HIGH;
            squares |= flags.wrapping_mul(GATHER_HIGH_BITS) >> 56 << (SIDE * column);
        }
        MoveSet::new(squares & self.moves)
    }

    #[inline]
    fn bound(&self) -> u8 {
        self.on_queens.into_iter().fold(0, u8::max)
    }
}
