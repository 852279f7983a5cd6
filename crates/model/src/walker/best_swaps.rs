//! Finds the best swaps on a large plain board, without evaluating them all.
//!
//! A swap lowers the cost by at most the attackers of its two queens. So the queens are taken in
//! order, from the most attacked down, and each is tried with all the partners that are left. The
//! search ends when no two of the remaining queens could match the best swap so far.
//!
//! The change of a swap has two parts, one for each queen. The partner's part comes from counters
//! that lie in the order of the columns. It is worked out in vectors, and it rules out most
//! partners.

use fearless_simd::i8x32;
use fearless_simd::prelude::*;
use nqueens_cpu::baseline;

use super::Walker;
use crate::Move;

/// How many partners are looked at together. Each has one bit of a mask.
const GROUP: usize = u32::BITS as usize;

/// This replaces the attackers of a queen whose swaps have all been looked at. It also fills the
/// last group. It is so low that no swap with such a queen looks good.
const DONE: i16 = -(1 << 14);

/// The most best swaps that are listed, which bounds the memory. With more ties, the caller uses
/// the general scan, which only counts them.
const MAX_TIES: usize = 1 << 16;

/// The best swaps, and the buffers of the search for them.
#[derive(Debug, Default)]
pub(crate) struct BestSwaps {
    /// The best swaps, in no particular order.
    pub(crate) ties: Vec<Move>,
    /// The queens on each rising diagonal, by row plus column, and then some zeros.
    rising: Vec<i16>,
    /// The same for the falling ones, by column plus the number of rows below.
    falling: Vec<i16>,
    /// The number of attackers of each queen.
    attacks: Vec<i16>,
}

impl BestSwaps {
    /// The largest board. On it, the sum of three counts of queens and [`DONE`] still fits in an
    /// `i16`.
    pub(crate) const MAX_SIDE: u32 = 5000;

    /// Lists the best of the swaps that `is_allowed` accepts, and returns their change in cost. It
    /// returns `None` if there are too many ties.
    #[inline]
    pub(crate) fn find(
        &mut self,
        walker: &Walker,
        is_allowed: impl Fn(Move, i32) -> bool,
    ) -> Option<i32> {
        walker.cpu.run(
            #[inline(always)]
            || {
                self.load(walker);
                self.search(walker.rows(), is_allowed)
            },
        )
    }

    #[inline(always)]
    fn load(&mut self, walker: &Walker) {
        let rows = walker.rows();
        let side = rows.len();
        self.rising.resize(2 * side + GROUP, 0);
        self.falling.resize(2 * side + GROUP, 0);
        self.attacks.resize(side.next_multiple_of(GROUP), DONE);
        let [rising, falling] = walker.position.diagonals();
        for (copy, &count) in self.rising.iter_mut().zip(rising) {
            *copy = count as i16;
        }
        for (copy, &count) in self.falling.iter_mut().zip(falling.iter().rev()) {
            *copy = count as i16;
        }
        for (column, (attacks, &row)) in self.attacks.iter_mut().zip(rows).enumerate() {
            let row = row as usize;
            // The queen itself is on both of its diagonals.
            *attacks = self.rising[row + column] + self.falling[column + side - 1 - row] - 2;
        }
    }

    #[inline(always)]
    fn search(&mut self, rows: &[u32], is_allowed: impl Fn(Move, i32) -> bool) -> Option<i32> {
        self.ties.clear();
        let mut best = Walker::CLOSED;
        let mut attackers = self.attacks.iter().copied().fold(0, i16::max);
        while attackers >= 0 && -2 * i32::from(attackers) <= best {
            for first in (0..self.attacks.len()).step_by(GROUP) {
                let attacks = group(&self.attacks, first);
                let mut queens = mask(|place| attacks[place] == attackers);
                while queens != 0 {
                    let queen = first + queens.trailing_zeros() as usize;
                    queens &= queens - 1;
                    best = self.try_partners(rows, queen, best, &is_allowed);
                    if self.ties.len() > MAX_TIES {
                        return None;
                    }
                }
            }
            attackers -= 1;
        }
        Some(best)
    }

    /// Looks at the swaps of `queen` with each queen that is not done, and returns the new `best`
    /// change.
    #[inline(always)]
    fn try_partners(
        &mut self,
        rows: &[u32],
        queen: usize,
        mut best: i32,
        is_allowed: &impl Fn(Move, i32) -> bool,
    ) -> i32 {
        let side = rows.len();
        let own_row = rows[queen] as usize;
        let own_attacks = i32::from(std::mem::replace(&mut self.attacks[queen], DONE));
        for first in (0..self.attacks.len()).step_by(GROUP) {
            // How each partner's attackers would change if it moved to this queen's row.
            let rising = group(&self.rising, first + own_row);
            let falling = group(&self.falling, first + side - 1 - own_row);
            let attacks = group(&self.attacks, first);
            let mut partner_changes = [0; GROUP];
            for place in 0..GROUP {
                partner_changes[place] = rising[place] + falling[place] - attacks[place];
            }

            let limit = best.saturating_add(own_attacks).min(i32::from(-DONE) - 1) as i16;
            let mut promising = mask(|place| partner_changes[place] <= limit);
            while promising != 0 {
                let place = promising.trailing_zeros() as usize;
                promising &= promising - 1;
                let partner = first + place;
                let row = rows[partner] as usize;
                let attackers = self.rising[row + queen] + self.falling[queen + side - 1 - row];
                // See `Position::swap_change` for this correction.
                let share_diagonal = row.abs_diff(own_row) == partner.abs_diff(queen);
                let change = i32::from(partner_changes[place] + attackers) - own_attacks
                    + 2 * i32::from(share_diagonal);
                if change > best {
                    continue;
                }
                let swap = Move { queen: queen.min(partner) as u32, to: queen.max(partner) as u32 };
                if is_allowed(swap, change) {
                    if change < best {
                        best = change;
                        self.ties.clear();
                    }
                    self.ties.push(swap);
                }
            }
        }
        best
    }
}

#[inline(always)]
fn group(values: &[i16], first: usize) -> &[i16; GROUP] {
    values[first..].first_chunk().expect("the buffers are padded to whole groups")
}

/// A bit for each place of a group that `passes`.
#[inline(always)]
fn mask(passes: impl Fn(usize) -> bool) -> u32 {
    let mut flags = [0; GROUP];
    for (place, flag) in flags.iter_mut().enumerate() {
        *flag = -i8::from(passes(place));
    }
    let token = baseline();
    token.from_vector_mask8x32(i8x32::simd_from(token, flags)).to_bitmask() as u32
}
