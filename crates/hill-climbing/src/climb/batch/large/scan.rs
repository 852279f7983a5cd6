//! Finds the best moves of each column, on boards that count the queens on their lines.
//!
//! The *targets* of a column are the rows that those moves go to, as a set with eight rows to a
//! byte. A queen is on all three lines through its own square. That square therefore seems to have
//! three more attackers than the queen has, and is never a target.

use super::LargeBoards;
use super::lines::{GROUP, PerLane};
use crate::climb::batch::climbers::SIDEWAYS_SCORE;
use crate::climb::batch::rows::Rows;
use crate::climb::simd::{Bytes, Simd};

impl<S: Simd> LargeBoards<S> {
    /// Finds each column's best moves, and returns the best score of all.
    ///
    /// The best move goes to a square with at most two attackers, as the scan of small boards
    /// explains. Nearly always it has none or one, and the windows show such squares eight at a
    /// time. The slow search for squares with two is made only for a column that could be chosen.
    #[inline(always)]
    pub(super) fn scan_for_best(&mut self) -> S::Bytes {
        // Up to n = 32 the loops are short, so they get versions that the compiler can unroll.
        let best_score = match self.groups {
            3 => self.mark_least_attacked::<3>(),
            4 => self.mark_least_attacked::<4>(),
            _ => self.mark_least_attacked::<0>(),
        };
        let simd = self.simd;
        let least_useful = best_score.larger(simd.splat(SIDEWAYS_SCORE));
        for column in 0..self.side {
            let column_moves = &self.columns[column];
            let is_best = simd.load(&column_moves.score.0).equal(least_useful);
            let needs_two = is_best & simd.load(&column_moves.count.0).equal(simd.splat(0));
            if needs_two.mask() != 0 {
                self.mark(column, simd.splat(2), needs_two);
            }
        }
        best_score
    }

    /// Makes each column's targets the squares with no attacker, or those with one if it has none
    /// such. A column with neither gets no targets, and the score of a square with two attackers.
    ///
    /// `GROUPS` is the number of bytes in a set of rows, or 0 if that is known only at run time.
    #[inline(always)]
    fn mark_least_attacked<const GROUPS: usize>(&mut self) -> S::Bytes {
        let simd = self.simd;
        let zero = simd.splat(0);
        let groups = if GROUPS == 0 { self.groups } else { GROUPS };
        let span = GROUP * (groups - 1) + 1;
        let rows = &self.rows.windows[..span];
        let on_board = &self.on_board[..groups];
        let mut best_score = zero;
        for column in 0..self.side {
            let rising = &self.rising.windows[column..][..span];
            let falling = &self.falling.windows[self.side - 1 - column..][..span];
            let targets = &mut self.targets[column * groups..][..groups];

            let mut safe = zero;
            for group in 0..groups {
                let first = GROUP * group;
                let attacked = simd.load(&rows[first].taken.0)
                    | simd.load(&rising[first].taken.0)
                    | simd.load(&falling[first].taken.0);
                safe = safe | (simd.load(&on_board[group].0) & !attacked);
            }
            let needs_one = safe.equal(zero);

            let mut count = zero;
            for group in 0..groups {
                let row = &rows[GROUP * group];
                let rising = &rising[GROUP * group];
                let falling = &falling[GROUP * group];
                let by_row = simd.load(&row.taken.0);
                let by_rising = simd.load(&rising.taken.0);
                let by_falling = simd.load(&falling.taken.0);
                let by_diagonals = by_rising | by_falling;
                let attacked = by_row | by_diagonals;
                let attacked_twice = (by_rising & by_falling)
                    | (by_row & by_diagonals)
                    | simd.load(&row.shared.0)
                    | simd.load(&rising.shared.0)
                    | simd.load(&falling.shared.0);
                let closed = attacked_twice | (attacked & !needs_one);
                let open = simd.load(&on_board[group].0) & !closed;
                targets[group].0 = open.to_array();
                count = count + Rows::<S, 1>([open]).count(simd);
            }

            let attackers = simd.load(&self.queens[column].attackers.0);
            let needs_two = count.equal(zero);
            // Each true flag takes 1 off the score, for one more attacker on the new square.
            let score = attackers + simd.splat(SIDEWAYS_SCORE) + needs_one + needs_two;
            self.columns[column].score.0 = score.to_array();
            self.columns[column].count.0 = count.to_array();
            best_score = best_score.larger(score);
        }
        best_score
    }

    /// Finds the improving moves, which all get the same score, and returns the best score of all.
    /// In a lane that has none, it finds the sideways moves, if those are wanted.
    #[inline(always)]
    pub(super) fn scan_for_improving(&mut self, wants_sideways: bool) -> S::Bytes {
        let simd = self.simd;
        let mut best_score = simd.splat(0);
        let least_gain = if wants_sideways { 0 } else { 1 };
        for gain in (least_gain..=1).rev() {
            let has_none = best_score.equal(simd.splat(0));
            if has_none.mask() == 0 {
                break;
            }
            for column in 0..self.side {
                let limit = simd.load(&self.queens[column].attackers.0) - simd.splat(gain);
                let count = self.mark(column, limit, has_none);
                let column_moves = &mut self.columns[column];
                let found = simd.splat(SIDEWAYS_SCORE + gain) & !count.equal(simd.splat(0));
                let score = has_none.choose(found, simd.load(&column_moves.score.0));
                column_moves.score.0 = score.to_array();
                best_score = best_score.larger(score);
            }
        }
        best_score
    }

    /// Makes a column's targets the squares with at most `limit` attackers, and returns how many
    /// they are. The limit may be −1. Only the `lanes` whose flag is true are changed.
    ///
    /// It adds up the counts of each square by itself, so it is slower than the windows.
    #[inline(always)]
    fn mark(&mut self, column: usize, limit: S::Bytes, lanes: S::Bytes) -> S::Bytes {
        let simd = self.simd;
        let groups = self.groups;
        let rows = in_groups(&self.rows.counts, groups);
        let rising = in_groups(&self.rising.counts[column..], groups);
        let falling = in_groups(&self.falling.counts[self.side - 1 - column..], groups);
        let targets = &mut self.targets[column * groups..][..groups];
        let mut count = simd.splat(0);
        for group in 0..groups {
            let mut closed = simd.splat(0);
            for row in (0..GROUP).rev() {
                let attackers = simd.load(&rows[group][row].0)
                    + simd.load(&rising[group][row].0)
                    + simd.load(&falling[group][row].0);
                closed = closed + closed - attackers.signed_greater(limit);
            }
            let open = simd.load(&self.on_board[group].0) & !closed;
            targets[group].0 = lanes.choose(open, simd.load(&targets[group].0)).to_array();
            count = count + Rows::<S, 1>([open]).count(simd);
        }
        let column_moves = &mut self.columns[column];
        column_moves.count.0 = lanes.choose(count, simd.load(&column_moves.count.0)).to_array();
        count
    }
}

#[inline(always)]
fn in_groups(counts: &[PerLane], groups: usize) -> &[[PerLane; GROUP]] {
    &counts.as_chunks().0[..groups]
}
