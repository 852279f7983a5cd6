//! Evaluates every swap of a small plain board, without a branch.
//!
//! One vector holds the changes in cost of one queen's swaps with all the others. The attackers
//! that each partner would meet in the queen's row already lie in the order of the partners. Those
//! that the queen would meet in each partner's row lie in the order of the rows. One shuffle puts
//! them in the order of the partners too.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32};
use nqueens_cpu::baseline;

use super::Walker;
use crate::Move;

/// The bytes in a vector.
const LANES: usize = 32;

/// The change of a swap that is forbidden, listed under the other queen, or off the board.
const CLOSED: i8 = i8::MAX;

/// The swaps that a scan has listed.
#[derive(Debug, Default)]
pub(crate) struct SwapTable {
    /// For each queen, the change of its swap with each later one.
    changes: Vec<[i8; LANES]>,
    /// For each queen, a bit for each later queen with which it has one of the best swaps.
    partners: [u32; LANES],
    /// For each queen, the number of best swaps that are listed under it and under earlier queens.
    totals: [u16; LANES],
}

/// Which swaps to list.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// Every change up to this counts as this.
    pub(crate) good_enough: i32,
    /// The tabu swaps, sorted.
    pub(crate) forbidden: &'a [Move],
    /// A forbidden swap is allowed after all if its change is below this.
    pub(crate) aspiration: i32,
}

impl Wanted<'_> {
    /// Whether a swap with this change may be listed.
    #[inline]
    pub(crate) fn allows(self, swap: Move, change: i32) -> bool {
        change < self.aspiration || self.forbidden.binary_search(&swap).is_err()
    }
}

impl SwapTable {
    pub(crate) const MAX_SIDE: u32 = LANES as u32;

    /// Lists the best of the `wanted` swaps, and returns their change.
    #[inline]
    pub(crate) fn fill(&mut self, walker: &Walker, wanted: Wanted<'_>) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return self.fill_with(avx2, walker, wanted);
        }
        self.fill_with(baseline(), walker, wanted)
    }

    pub(crate) fn fill_with(
        &mut self,
        simd: impl Simd,
        walker: &Walker,
        wanted: Wanted<'_>,
    ) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || {
                self.changes.resize(walker.rows().len(), [CLOSED; LANES]);
                evaluate_swaps(simd, walker, &mut self.changes);
                for swap in wanted.forbidden {
                    let change = &mut self.changes[swap.queen as usize][swap.to as usize];
                    let is_allowed = i32::from(*change) < wanted.aspiration;
                    *change = if is_allowed { *change } else { CLOSED };
                }
                self.list(simd, wanted.good_enough)
            },
        )
    }

    /// Notes which swaps have the least change, and returns that change.
    #[inline(always)]
    fn list(&mut self, simd: impl Simd, good_enough: i32) -> i32 {
        let mut least = i8x32::splat(simd, CLOSED);
        for &changes in &self.changes {
            least = least.min(i8x32::simd_from(simd, changes));
        }
        let least = i32::from(least.reduce_min()).max(good_enough);
        let mut total = 0;
        self.totals = [u16::MAX; LANES];
        for (queen, &changes) in self.changes.iter().enumerate() {
            let partners =
                !(i8x32::simd_from(simd, changes).simd_gt(least as i8).to_bitmask() as u32);
            total += partners.count_ones() as u16;
            self.partners[queen] = partners;
            self.totals[queen] = total;
        }
        if least == i32::from(CLOSED) { Walker::CLOSED } else { least }
    }

    /// How many swaps are listed.
    pub(crate) fn count(&self) -> u64 {
        // The entries past the last queen are `u16::MAX`, which is −1 as a signed number.
        self.totals.iter().map(|&total| total as i16).fold(0, i16::max) as u64
    }

    /// The listed swap with `rank` others before it.
    #[inline]
    pub(crate) fn nth(&self, walker: &Walker, rank: u64) -> Move {
        let rank = rank as u16;
        let queen: u16 = self.totals.iter().map(|&total| u16::from(total <= rank)).sum();
        let partners = self.partners[usize::from(queen)];
        let before = self.totals[usize::from(queen)] - partners.count_ones() as u16;
        Move {
            queen: queen.into(),
            to: walker.cpu.nth_bit(partners.into(), (rank - before).into()),
        }
    }
}

/// Fills in the change of each queen's swap with each later queen.
#[inline(always)]
fn evaluate_swaps<S: Simd>(simd: S, walker: &Walker, changes: &mut [[i8; LANES]]) {
    let side = changes.len();
    let own_rows = &walker.rows()[..side];
    let [rising_counts, falling_counts] = walker.position.diagonals();
    // Along a column the falling diagonals lie in this order, and along a row in the reverse.
    let [mut rising, mut falling, mut reversed] = [[0_i8; 2 * LANES]; 3];
    for (copy, &count) in rising.iter_mut().zip(rising_counts) {
        *copy = count as i8;
    }
    for (copy, &count) in falling.iter_mut().zip(falling_counts) {
        *copy = count as i8;
    }
    for (copy, &count) in reversed.iter_mut().zip(falling_counts.iter().rev()) {
        *copy = count as i8;
    }
    let mut rows = [0_i8; LANES];
    let mut attacks = [0_i8; LANES];
    for (column, &row) in own_rows.iter().enumerate() {
        let row = row as usize % LANES;
        rows[column] = row as i8;
        attacks[column] = rising[row + column] + falling[row + side - 1 - column] - 2;
    }

    let columns = i8x32::from_fn(simd, |lane| lane as i8);
    let all_rows = i8x32::simd_from(simd, rows);
    let all_attacks = i8x32::simd_from(simd, attacks);
    let closed = i8x32::splat(simd, CLOSED);
    let is_on_board = columns.simd_lt(side as i8);
    let mut distances = columns;
    for (queen, changes) in changes.iter_mut().enumerate() {
        let row = own_rows[queen] as usize % LANES;
        let in_own_row = window(simd, &rising, row) + window(simd, &reversed, side - 1 - row);
        let in_own_column = window(simd, &rising, queen) + window(simd, &falling, side - 1 - queen);
        let on_their_rows = in_own_column.swizzle_dyn(all_rows.bitcast::<u8x32<S>>());
        // See `Position::swap_change` for this correction.
        let share_diagonal = (all_rows - rows[queen]).abs().simd_eq(distances);
        let two_shifts = in_own_row + on_their_rows - all_attacks - attacks[queen];
        let change = share_diagonal.select(two_shifts + 2, two_shifts);
        *changes = (distances.simd_gt(0) & is_on_board).select(change, closed).into();
        distances -= 1;
    }
}

#[inline(always)]
fn window<S: Simd>(simd: S, counts: &[i8; 2 * LANES], first: usize) -> i8x32<S> {
    i8x32::from_slice(simd, &counts[first % LANES..][..LANES])
}
