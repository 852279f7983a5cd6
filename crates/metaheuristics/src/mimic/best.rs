//! Finds the best boards of a population.
//!
//! Late in a search, most of them are copies of a few. So each different board is listed once, with
//! its number of copies, and later stages do their work once for all the copies.

use crate::bits::{at_most, ones};
use crate::population::Population;

/// A board, and how many like it are among the best.
#[derive(Clone, Copy)]
pub(super) struct Distinct {
    pub(super) slot: usize,
    pub(super) copies: u32,
}

#[derive(Default)]
pub(super) struct Best {
    pub(super) distinct: Vec<Distinct>,
    /// How many boards are among the best, with the copies.
    pub(super) count: usize,
    /// A hash table of indices into `distinct`.
    table: Vec<Option<u32>>,
}

impl Best {
    /// Lists every board that costs no more than the one in place `last`, from 0.
    pub(super) fn choose(&mut self, boards: &Population, last: usize) {
        let cut = nth_lowest(boards.costs(), last);
        self.distinct.clear();
        self.table.clear();
        self.table.resize((2 * boards.len()).next_power_of_two(), None);
        self.count = 0;
        for (first, costs) in (0..).step_by(64).zip(boards.costs().chunks(64)) {
            for place in ones(at_most(costs, cut)) {
                let index = self.find_or_add(boards, first + place as usize);
                self.distinct[index].copies += 1;
                self.count += 1;
            }
        }
    }

    /// The index in `distinct` of the board in `slot`. A new board is added, with no copies yet.
    fn find_or_add(&mut self, boards: &Population, slot: usize) -> usize {
        let queens = boards.queens(slot);
        let mask = self.table.len() - 1;
        let mut place = hash(queens) as usize & mask;
        while let Some(board) = self.table[place] {
            if boards.queens(self.distinct[board as usize].slot) == queens {
                return board as usize;
            }
            place = (place + 1) & mask;
        }
        self.table[place] = Some(self.distinct.len() as u32);
        self.distinct.push(Distinct { slot, copies: 0 });
        self.distinct.len() - 1
    }
}

/// The cost that would have this `place`, from 0, if they were sorted. Its bits are found from the
/// highest down, by counting in vectors, which is quicker than the branches of a selection.
fn nth_lowest(costs: &[u32], place: usize) -> u32 {
    let all_bits = costs.iter().fold(0, |bits, cost| bits | cost);
    let mut found = 0;
    for bit in (0..u32::BITS - all_bits.leading_zeros()).rev() {
        let guess = found | (1 << bit);
        let lower: u32 = costs.iter().map(|&cost| u32::from(cost < guess)).sum();
        if lower as usize <= place {
            found = guess;
        }
    }
    found
}

/// 2⁶⁴ divided by the golden ratio, the usual multiplier of a multiplicative hash.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

fn hash(queens: &[u32]) -> u32 {
    // Each multiplication waits for the last, so it takes in four rows at once.
    let mut hash = 0_u64;
    for rows in queens.chunks(4) {
        let packed = rows.iter().fold(0, |packed, &row| (packed << 16) | u64::from(row));
        hash = (hash.rotate_left(32) ^ packed).wrapping_mul(MULTIPLIER);
    }
    (((hash >> 32) ^ hash).wrapping_mul(MULTIPLIER) >> 32) as u32
}
