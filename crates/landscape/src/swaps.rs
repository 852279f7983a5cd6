//! The n! boards with a queen on each row, and their swaps.

use std::array;

use nqueens_hill_climbing::Order;
use rayon::prelude::*;

use crate::space::{Gains, MoveSet, Space};

/// The most rows, and the most columns.
pub(crate) const SIDE: usize = 10;

/// Room for a gain for each pair of columns, in whole vectors.
const PAIRS: usize = (SIDE * (SIDE - 1) / 2).next_multiple_of(16);

/// The list 0, 1, 2 and so on, with a hexadecimal digit for each item.
const COUNTING: u64 = 0xfedc_ba98_7654_3210;
/// A 1 in every hexadecimal digit.
const ONES: u64 = 0x1111_1111_1111_1111;

/// A board as a number, with a hexadecimal digit for the row of each column's queen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Permutation(u64);

impl Permutation {
    #[inline]
    fn row(self, column: usize) -> usize {
        digit(self.0, column)
    }
}

#[inline]
fn digit(number: u64, place: usize) -> usize {
    (number >> (4 * place)) as usize % 16
}

/// A board's index is its Lehmer code. It has a digit for each column, which is the place of its
/// queen's row among the rows that earlier columns have left.
pub(crate) struct Swaps {
    n: usize,
    /// The two columns of each move, in the climbers' order.
    pairs: Vec<(usize, usize)>,
}

impl Space for Swaps {
    type Board = Permutation;

    fn new(n: usize) -> Self {
        let pairs = (0..n).flat_map(|left| (left + 1..n).map(move |right| (left, right)));
        Self { n, pairs: pairs.collect() }
    }

    fn moves(&self) -> u32 {
        self.pairs.len() as u32
    }

    fn costs(&self) -> Vec<u8> {
        let cost = |index| Diagonals::new(self.n, self.board(index)).cost;
        (0..(1..=self.n).product()).into_par_iter().map(cost).collect()
    }

    #[inline]
    fn board(&self, index: usize) -> Permutation {
        let mut index = index as u32;
        let mut free = COUNTING;
        let mut board = 0;
        for column in 0..self.n {
            let choices = (self.n - column) as u32;
            let place = (index % choices) as usize;
            index /= choices;
            board |= (digit(free, place) as u64) << (4 * column);
            // This takes that digit out of the list of free rows.
            let before = (1 << (4 * place)) - 1;
            free = free & before | free >> 4 & !before;
        }
        Permutation(board)
    }

    #[inline]
    fn index(&self, board: Permutation) -> usize {
        let mut places = COUNTING;
        let mut weight = 1;
        let mut index = 0;
        for column in 0..self.n {
            let row = board.row(column);
            index += weight * digit(places, row);
            weight *= self.n - column;
            // Every later row moves one place forward among the free ones.
            places -= ONES << (4 * (row + 1));
        }
        index
    }

    #[inline]
    fn images(&self, Permutation(board): Permutation) -> [Permutation; 4] {
        let unused = 4 * (16 - self.n);
        let low_digits = 0x0f0f_0f0f_0f0f_0f0f;
        let reversed = ((board & low_digits) << 4 | board >> 4 & low_digits).swap_bytes();
        let mirrored = reversed >> unused;
        let all_on_last_row = (self.n as u64 - 1) * (ONES >> unused);
        [board, mirrored, all_on_last_row - board, all_on_last_row - mirrored].map(Permutation)
    }

    #[inline]
    fn gains(&self, board: Permutation) -> impl Gains {
        let diagonals = Diagonals::new(self.n, board);
        let rows: [_; SIDE] = array::from_fn(|column| board.row(column));
        let attackers: [_; SIDE] =
            array::from_fn(|column| diagonals.through(column, rows[column]) - 2);
        let mut gains = [i8::MIN; PAIRS];
        for (gain, &(left, right)) in gains.iter_mut().zip(&self.pairs) {
            // Two queens that attack each other still do after their swap.
            let mutual = i8::from(rows[left].abs_diff(rows[right]) == right - left);
            let new_attackers =
                diagonals.through(left, rows[right]) + diagonals.through(right, rows[left]);
            *gain = attackers[left] + attackers[right] - 2 * mutual - new_attackers;
        }
        SwapGains(gains)
    }

    #[inline]
    fn first(&self, _: Permutation, moves: MoveSet, _: Order) -> usize {
        moves.lowest()
    }

    #[inline]
    fn after(&self, board: Permutation, number: usize) -> Permutation {
        let (left, right) = self.pairs[number];
        let difference = (board.row(left) ^ board.row(right)) as u64;
        Permutation(board.0 ^ difference << (4 * left) ^ difference << (4 * right))
    }
}

/// The queens on each diagonal.
struct Diagonals {
    rising: [i8; 2 * SIDE],
    falling: [i8; 2 * SIDE],
    cost: u8,
}

impl Diagonals {
    #[inline]
    fn new(n: usize, board: Permutation) -> Self {
        let mut diagonals = Self { rising: [0; 2 * SIDE], falling: [0; 2 * SIDE], cost: 0 };
        for column in 0..n {
            let row = board.row(column);
            diagonals.cost += diagonals.through(column, row) as u8;
            diagonals.rising[row + column] += 1;
            diagonals.falling[row + SIDE - column] += 1;
        }
        diagonals
    }

    #[inline]
    fn through(&self, column: usize, row: usize) -> i8 {
        self.rising[row + column] + self.falling[row + SIDE - column]
    }
}

struct SwapGains([i8; PAIRS]);

impl Gains for SwapGains {
    #[inline]
    fn at_least(&self, least: u8) -> Option<MoveSet> {
        let flags = self.0.iter().map(|&gain| u64::from(gain >= least as i8));
        MoveSet::new(flags.rfold(0, |bits, flag| bits << 1 | flag))
    }

    #[inline]
    fn bound(&self) -> u8 {
        self.0.into_iter().fold(0, i8::max) as u8
    }
}
