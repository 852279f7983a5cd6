//! How the local beam chooses: it takes the best successors, and no board twice.
//!
//! It goes through the costs from the lowest up, and draws the successors of each cost in random
//! order. To compare whole boards would be slow, so each has a 64-bit *fingerprint*, which a move
//! updates in constant time. If two different boards ever had the same one, a successor would be
//! passed over.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use nqueens_search::{Rng, Seed};

use super::search::Choice;
use super::successors::{Successor, Successors};
use crate::population::Population;

/// The buffers for the choice.
#[derive(Default)]
pub(super) struct Best {
    /// The ranks of the successors of the current cost that have not been drawn yet.
    tied: Vec<u32>,
    /// A random number for each column. A fingerprint is the sum of each queen's row times its key.
    keys: Vec<u64>,
    /// Those of the beam's boards.
    fingerprints: Vec<u64>,
    /// Those of the successors that have been chosen.
    taken: HashSet<u64, BuildHasherDefault<Unhashed>>,
}

impl Choice for Best {
    #[inline(always)]
    fn choose(
        &mut self,
        beam: &mut Population,
        successors: &mut impl Successors,
        floor: u32,
        rng: &mut Rng,
        chosen: &mut Vec<Successor>,
    ) {
        self.taken.clear();
        let columns = self.keys.len() as u64..beam.queens(0).len() as u64;
        self.keys.extend(columns.map(|column| Rng::new(Seed::new(column)).bits()));
        self.fingerprints.clear();
        for slot in 0..beam.len() {
            let terms = self.keys.iter().zip(beam.queens(slot));
            let terms = terms.map(|(key, &row)| key.wrapping_mul(row.into()));
            self.fingerprints.push(terms.fold(0, u64::wrapping_add));
        }
        let mut next_cost = Some(floor);
        while let Some(cost) = next_cost {
            self.tied.clear();
            self.tied.extend(0..successors.list(beam, cost));
            while !self.tied.is_empty() {
                let rank = self.tied.swap_remove(rng.below(self.tied.len() as u32) as usize);
                let successor = successors.listed(beam, rank);
                let slot = successor.slot as usize;
                let mut fingerprint = self.fingerprints[slot];
                for (column, row) in successor.targets(beam) {
                    let from = beam.queens(slot)[column as usize];
                    let rise = u64::from(row).wrapping_sub(from.into());
                    fingerprint =
                        fingerprint.wrapping_add(self.keys[column as usize].wrapping_mul(rise));
                }
                if self.taken.insert(fingerprint) {
                    chosen.push(successor);
                }
                if chosen.len() == beam.len() {
                    return;
                }
            }
            next_cost = successors.next_cost(cost);
        }
    }
}

/// A hasher that changes nothing, because a fingerprint is already a hash.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{prop_assert, prop_assert_eq, proptest};

    use super::super::kernel::recount;
    use super::super::search::choose_from;
    use super::*;
    use crate::testing::{assert_distribution, seeded};

    #[test]
    fn the_eight_best_moves_of_the_textbook_board_are_equally_likely() {
        let board: &[&[u32]] = &[&[4, 5, 6, 3, 4, 5, 6, 5]];
        let best: Vec<_> =
            recount(8, board).into_iter().filter(|(successor, _)| successor.cost == 12).collect();
        assert_eq!(best.len(), 8);
        let mut choose = choose_from(Best::default(), 8, board);
        assert_distribution(best.iter().map(|(successor, _)| (*successor, 1.0)), |rng| {
            choose(rng)[0]
        });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_choice_is_the_head_of_the_sorted_distinct_successors(
            rows in 2..7_u32, width in 1..40_usize, variety in 1..7_u32, seed: u64,
        ) {
            let mut rng = Rng::new(Seed::new(seed));
            let columns = 2 + rng.below(rows - 1) as usize;
            let mut queens = vec![0; width * columns];
            rng.fill_below(variety.min(rows), &mut queens);
            let boards: Vec<&[u32]> = queens.chunks(columns).collect();
            let all = recount(rows, &boards);
            let sorted: BTreeSet<_> =
                all.iter().map(|(successor, board)| (successor.cost, board)).collect();

            let chosen = choose_from(Best::default(), rows, &boards)(&mut rng);
            let look_up = |chosen| all.iter().find(|(successor, _)| *successor == chosen).unwrap();
            let chosen: Vec<_> = chosen.into_iter().map(look_up).collect();
            let costs = chosen.iter().map(|(successor, _)| successor.cost);
            prop_assert!(costs.eq(sorted.iter().take(width).map(|(cost, _)| *cost)));
            let distinct: BTreeSet<_> = chosen.iter().map(|(_, board)| board).collect();
            prop_assert_eq!(distinct.len(), chosen.len());
        }
    }
}
