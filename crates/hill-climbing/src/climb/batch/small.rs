//! Boards of up to 16 queens, which store nothing but the row of each queen.
//!
//! Each step counts the attackers of every square from scratch. That is more work than updating
//! counters would be. But a new trial then has nothing to set up, and on these boards a trial often
//! has only three or four steps.

mod scan;

use nqueens_search::Rng;

use super::climbers::{Boards, Climbers, Decision, Halts, SIDEWAYS_SCORE, Shift};
use super::rows::Rows;
use crate::climb::simd::{Bytes, LANES, Simd, Words};
use scan::Scan;

/// A board of up to `SIDE` columns in each lane. A set of its rows takes `BYTES` bytes.
#[repr(C, align(32))]
pub(super) struct SmallBoards<S, const SIDE: usize, const BYTES: usize> {
    /// For each column, the row of each lane's queen.
    queens: [[u8; LANES]; SIDE],
    /// The attackers of all the queens added up, which is twice the cost.
    attacks: [u8; LANES],
    /// The two digits, in base n, of each number below n². They are the rows of two queens.
    digits: [[u8; 2]; 256],
    side: usize,
    simd: S,
}

impl<S: Simd, const SIDE: usize, const BYTES: usize> Boards<S> for SmallBoards<S, SIDE, BYTES> {
    type Queens = [u32; SIDE];

    // A step here takes n³ work, and a single trial's takes n².
    const STEP_COST: u32 = SIDE as u32;

    fn new(simd: S, side: usize) -> Self {
        let digits = |number| [number as u8 / side as u8, number as u8 % side as u8];
        Self {
            queens: [[0; _]; _],
            attacks: [0; _],
            digits: std::array::from_fn(digits),
            side,
            simd,
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, rng: &mut Rng) {
        // At n = 8 and n = 16 the bound is a constant here, and the compiler turns each
        // multiplication into a shift.
        if SIDE.is_power_of_two() && self.side == SIDE {
            let mut rows = [0; SIDE];
            rng.fill_below(SIDE as u32, &mut rows);
            for column in 0..SIDE {
                self.queens[column][lane] = rows[column] as u8;
            }
            return;
        }
        // `Rng::fill_below` takes a draw as a fraction, and uses its first eight digits in base n.
        // To multiply by n² gives the same digits two at a time. There may be more columns here
        // than on the board, but those never need a draw of their own.
        let base = u128::from(self.side as u64 * self.side as u64);
        let mut fraction = 0;
        for pair in 0..SIDE / 2 {
            if pair % 4 == 0 {
                fraction = rng.bits();
            }
            let product = base * u128::from(fraction);
            fraction = product as u64;
            let [left_row, right_row] = self.digits[usize::from((product >> 64) as u8)];
            self.queens[2 * pair][lane] = left_row;
            self.queens[2 * pair + 1][lane] = right_row;
        }
    }

    #[inline(always)]
    fn step(&mut self, climbers: &mut Climbers<S>) -> Halts {
        let simd = self.simd;
        let picks_best = climbers.climb.picks_best();
        let mut scan = Scan::<S, SIDE, BYTES>::empty(simd);
        let queens = &self.queens[..self.side.min(SIDE)];
        if picks_best {
            scan.fill::<true>(simd, queens);
        } else {
            scan.fill::<false>(simd, queens);
        }

        let decision = climbers.decide(scan.best_score);
        let [column, row] = if climbers.picks_at_random {
            self.any_move(&scan, climbers, decision)
        } else {
            self.first_move(&scan, climbers, decision)
        };
        // A lane that does not move gets column 255, which is off the board.
        self.shift(column | !decision.moves, row);

        // The score of a best move tells how much it lowers the cost. The other hill climbers give
        // all improving moves one score, so they learn their new cost at the next scan.
        let mut attacks = scan.attacks;
        if picks_best {
            let gain = (scan.best_score - simd.splat(SIDEWAYS_SCORE)) & decision.moves;
            attacks = attacks - gain - gain;
        }
        self.attacks = attacks.to_array();
        climbers.halts(decision, attacks.equal(simd.splat(0)))
    }

    #[inline(always)]
    fn cost(&self, lane: usize) -> u16 {
        (self.attacks[lane] / 2).into()
    }

    #[inline(always)]
    fn queens(&self, lane: usize) -> [u32; SIDE] {
        let mut queens = [0; SIDE];
        for column in 0..SIDE {
            queens[column] = self.queens[column][lane].into();
        }
        queens
    }
}

impl<S: Simd, const SIDE: usize, const BYTES: usize> SmallBoards<S, SIDE, BYTES> {
    /// The column and the row of a random move among those with the best score.
    #[inline(always)]
    fn any_move(
        &self,
        scan: &Scan<S, SIDE, BYTES>,
        climbers: &mut Climbers<S>,
        decision: Decision<S>,
    ) -> [S::Bytes; 2] {
        let simd = self.simd;
        let mut ties = simd.splat(0);
        let mut ties_before = [ties; SIDE];
        for column in 0..SIDE {
            ties_before[column] = ties;
            let is_best = scan.scores[column].equal(scan.best_score);
            ties = ties + (scan.targets[column].count(simd) & is_best);
        }
        let rank = climbers.draw_ranks(simd.widen(ties), decision).narrow();

        // The chosen column is the last one that has at most `rank` ties before it.
        let mut chosen = simd.splat(0);
        let mut targets = scan.targets[0];
        let mut rank_in_column = rank;
        for column in 1..SIDE {
            let is_reached = rank.at_least(ties_before[column]);
            chosen = chosen - is_reached;
            targets = targets.replaced(is_reached, scan.targets[column]);
            rank_in_column = is_reached.choose(rank - ties_before[column], rank_in_column);
        }
        [chosen, targets.nth(simd, rank_in_column)]
    }

    /// The column and the row of the first move with the best score.
    #[inline(always)]
    fn first_move(
        &self,
        scan: &Scan<S, SIDE, BYTES>,
        climbers: &mut Climbers<S>,
        decision: Decision<S>,
    ) -> [S::Bytes; 2] {
        let simd = self.simd;
        let mut chosen = simd.splat(0);
        let mut targets: Rows<S, BYTES> = scan.targets[0];
        let mut from = simd.splat(0);
        // Going from the right leaves the leftmost column that has the best score.
        for column in (0..SIDE).rev() {
            let is_best = scan.scores[column].equal(scan.best_score);
            chosen = is_best.choose(simd.splat(column as u8), chosen);
            targets = targets.replaced(is_best, scan.targets[column]);
            from = is_best.choose(simd.load(&self.queens[column]), from);
        }
        let targets_above = targets.above(from).count(simd);
        let to = targets.nth(simd, climbers.first_rank(targets_above));
        climbers.skip_in_fixed_order(Shift { column: chosen, from, to }, decision);
        [chosen, to]
    }

    /// In each lane, moves the queen of the `chosen` column to `row`. If that column is off the
    /// board, no queen moves.
    #[inline(always)]
    fn shift(&mut self, chosen: S::Bytes, row: S::Bytes) {
        let simd = self.simd;
        for column in 0..SIDE {
            let is_chosen = chosen.equal(simd.splat(column as u8));
            let queens = &mut self.queens[column];
            *queens = is_chosen.choose(row, simd.load(queens)).to_array();
        }
    }
}
