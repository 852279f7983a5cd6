//! Boards of 17 to 100 queens, which count the queens on each line and the attackers of each queen.
//!
//! To count every square's attackers from scratch, as the small boards do, takes n³ work for each
//! step. With these counters, a step takes n² / 8.
//!
//! Each lane moves a different queen, and a vector cannot index by lane. So a step passes over all
//! the columns or all the lines, and a flag tells each lane which one is its own.

mod lines;
mod scan;

use nqueens_search::Rng;

use super::climbers::{Boards, Climbers, Decision, Halts, Shift};
use super::rows::Rows;
use crate::climb::simd::{Bytes, LANES, Simd, Words};
use lines::{GROUP, Lines, PerLane};

/// The largest board. The three lines through a square hold at most n + 2 queens, and that must fit
/// in a signed byte. A set of rows must also fit in a `u128`.
pub(super) const MAX_SIDE: usize = 100;

/// The queen of one column, in each lane.
#[derive(Clone, Copy)]
struct Queen {
    row: PerLane,
    attackers: PerLane,
}

/// The best moves of one column, in each lane.
#[derive(Clone, Copy)]
struct ColumnMoves {
    /// Their score.
    score: PerLane,
    /// How many they are.
    count: PerLane,
    /// The moves with the board's best score, in this column and those before it.
    ties_so_far: [u16; LANES],
    /// A flag for whether the lane's move is in this column.
    is_chosen: PerLane,
}

/// A board in each lane.
pub(super) struct LargeBoards<S: Simd> {
    queens: Vec<Queen>,
    rows: Lines,
    /// The rising diagonals, by row plus column.
    rising: Lines,
    /// The falling diagonals, by row plus the number of columns to the right.
    falling: Lines,
    /// The latest move. It is applied to the lines only at the start of the next step. That also
    /// renews their windows, so a board that was drawn in between needs no pass of its own.
    latest_from: PerLane,
    latest_to: PerLane,
    latest_column: PerLane,
    columns: Vec<ColumnMoves>,
    /// The set of rows that each column's best moves go to. Each set takes `groups` entries.
    targets: Vec<PerLane>,
    /// The set of all rows.
    on_board: Vec<PerLane>,
    /// The bytes in a set of rows. Each byte is a group of eight rows.
    groups: usize,
    side: usize,
    /// Room for a new board's rows.
    drawn: Vec<u32>,
    simd: S,
}

impl<S: Simd> Boards<S> for LargeBoards<S> {
    type Queens = [u32; MAX_SIDE];

    // Each operation looks at eight squares in every lane, so a step is only a few times slower
    // than a single trial's.
    const STEP_COST: u32 = 4;

    fn new(simd: S, side: usize) -> Self {
        let zero = PerLane::ZERO;
        let groups = side.div_ceil(GROUP);
        let all_rows = ((1_u128 << side) - 1).to_le_bytes();
        let column_moves =
            ColumnMoves { score: zero, count: zero, ties_so_far: [0; _], is_chosen: zero };
        Self {
            queens: vec![Queen { row: zero, attackers: zero }; side],
            rows: Lines::new(side),
            rising: Lines::new(2 * side - 1),
            falling: Lines::new(2 * side - 1),
            latest_from: zero,
            latest_to: zero,
            latest_column: zero,
            columns: vec![column_moves; side],
            targets: vec![zero; side * groups],
            on_board: all_rows[..groups].iter().map(|&rows| PerLane([rows; _])).collect(),
            groups,
            side,
            drawn: vec![0; side],
            simd,
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, rng: &mut Rng) {
        rng.fill_below(self.side as u32, &mut self.drawn);
        // A line's number fits in a byte, and so needs no check against these lengths.
        let [mut rows, mut rising, mut falling] = [[0_u8; 256]; 3];
        let last = self.side - 1;
        let lines_through = |column: usize, row: u32| {
            let row = row as usize;
            [row % 256, (row + column) % 256, (row + last - column) % 256]
        };
        for (column, &row) in self.drawn.iter().enumerate() {
            let [own_row, own_rising, own_falling] = lines_through(column, row);
            rows[own_row] += 1;
            rising[own_rising] += 1;
            falling[own_falling] += 1;
        }
        for (column, (queen, &row)) in self.queens.iter_mut().zip(&self.drawn).enumerate() {
            let [own_row, own_rising, own_falling] = lines_through(column, row);
            queen.row.0[lane] = row as u8;
            // The queen itself is on all three lines.
            queen.attackers.0[lane] = rows[own_row] + rising[own_rising] + falling[own_falling] - 3;
        }
        self.rows.set(lane, &rows);
        self.rising.set(lane, &rising);
        self.falling.set(lane, &falling);
        // The old board's last move must not be applied to the new one.
        self.latest_to.0[lane] = self.latest_from.0[lane];
    }

    #[inline(always)]
    fn step(&mut self, climbers: &mut Climbers<S>) -> Halts {
        self.update_lines();
        let best_score = if climbers.climb.picks_best() {
            self.scan_for_best()
        } else {
            self.scan_for_improving(climbers.climb.sideways > 0)
        };
        let decision = climbers.decide(best_score);
        let shift = if climbers.picks_at_random {
            self.any_move(best_score, climbers, decision)
        } else {
            self.first_move(best_score, climbers, decision)
        };
        let is_solved = self.shift(shift, decision.moves);
        climbers.halts(decision, is_solved)
    }

    #[inline(always)]
    fn cost(&self, lane: usize) -> u16 {
        self.queens.iter().map(|queen| u16::from(queen.attackers.0[lane])).sum::<u16>() / 2
    }

    #[inline(always)]
    fn queens(&self, lane: usize) -> [u32; MAX_SIDE] {
        let mut rows = [0; MAX_SIDE];
        for (row, queen) in rows.iter_mut().zip(&self.queens) {
            *row = queen.row.0[lane].into();
        }
        rows
    }
}

impl<S: Simd> LargeBoards<S> {
    /// Applies the latest move to the counts of the lines.
    #[inline(always)]
    fn update_lines(&mut self) {
        let simd = self.simd;
        let from = simd.load(&self.latest_from.0);
        let to = simd.load(&self.latest_to.0);
        let column = simd.load(&self.latest_column.0);
        let to_the_right = simd.splat(self.side as u8 - 1) - column;
        self.rows.shift(simd, from, to);
        self.rising.shift(simd, from + column, to + column);
        self.falling.shift(simd, from + to_the_right, to + to_the_right);
    }

    /// A random move among those with the best score.
    #[inline(always)]
    fn any_move(
        &mut self,
        best_score: S::Bytes,
        climbers: &mut Climbers<S>,
        decision: Decision<S>,
    ) -> Shift<S> {
        let simd = self.simd;
        let mut ties = simd.widen(simd.splat(0));
        for column_moves in &mut self.columns {
            let is_best = simd.load(&column_moves.score.0).equal(best_score);
            ties = ties.plus(simd.widen(simd.load(&column_moves.count.0) & is_best));
            column_moves.ties_so_far = ties.to_array();
        }
        let rank = climbers.draw_ranks(ties, decision);

        // The chosen column is the first whose ties reach past the rank.
        let mut ties_before = simd.widen(simd.splat(0));
        let mut column = simd.splat(0);
        let mut was_reached = simd.splat(0);
        for column_moves in &mut self.columns {
            let ties = simd.load_words(&column_moves.ties_so_far);
            let is_reached = ties.greater(rank);
            ties_before = is_reached.choose(ties_before, ties);
            let is_reached = is_reached.narrow_flags();
            column_moves.is_chosen.0 = (is_reached ^ was_reached).to_array();
            column = column + is_reached;
            was_reached = is_reached;
        }
        // It has counted down once for the chosen column, and once for each after it.
        let column = column + simd.splat(self.side as u8);
        let from = self.gather_chosen();
        let rank_in_column = rank.narrow() - ties_before.narrow();
        Shift { column, from, to: self.nth_target(rank_in_column) }
    }

    /// The first move with the best score.
    #[inline(always)]
    fn first_move(
        &mut self,
        best_score: S::Bytes,
        climbers: &mut Climbers<S>,
        decision: Decision<S>,
    ) -> Shift<S> {
        let simd = self.simd;
        let mut column = simd.splat(self.side as u8);
        let mut was_reached = simd.splat(0);
        for column_moves in &mut self.columns {
            let is_reached = was_reached | simd.load(&column_moves.score.0).equal(best_score);
            column_moves.is_chosen.0 = (is_reached ^ was_reached).to_array();
            column = column + is_reached;
            was_reached = is_reached;
        }
        let from = self.gather_chosen();

        // Count the targets that are above the queen.
        let mut above = simd.splat(0);
        for group in 0..self.groups {
            let first = simd.splat((GROUP * group) as u8);
            let row_in_group = (from.larger(first) - first).smaller(simd.splat(GROUP as u8));
            let targets = Rows::<S, 1>([simd.load(&self.targets[group].0)]);
            above = above + targets.above(row_in_group).count(simd);
        }
        let shift = Shift { column, from, to: self.nth_target(climbers.first_rank(above)) };
        climbers.skip_in_fixed_order(shift, decision);
        shift
    }

    /// Copies the targets of each lane's chosen column over those of column 0, where they can be
    /// read as one vector. Returns the row of that column's queen.
    #[inline(always)]
    fn gather_chosen(&mut self) -> S::Bytes {
        let simd = self.simd;
        for group in 0..self.groups {
            let mut chosen = simd.splat(0);
            for (column_moves, targets) in
                self.columns.iter().zip(self.targets.chunks_exact(self.groups))
            {
                let is_chosen = simd.load(&column_moves.is_chosen.0);
                chosen = chosen | (is_chosen & simd.load(&targets[group].0));
            }
            self.targets[group].0 = chosen.to_array();
        }
        let mut row = simd.splat(0);
        for (column_moves, queen) in self.columns.iter().zip(&self.queens) {
            let is_chosen = simd.load(&column_moves.is_chosen.0);
            row = row | (is_chosen & simd.load(&queen.row.0));
        }
        row
    }

    /// The row of the [gathered](Self::gather_chosen) target that has `rank` others above it.
    #[inline(always)]
    fn nth_target(&self, rank: S::Bytes) -> S::Bytes {
        let simd = self.simd;
        let mut first_row = simd.splat(0);
        let mut chosen = simd.splat(0);
        let mut rank_in_group = rank;
        let mut before = simd.splat(0);
        for group in 0..self.groups {
            let targets = simd.load(&self.targets[group].0);
            let is_reached = rank.at_least(before);
            first_row = is_reached.choose(simd.splat((GROUP * group) as u8), first_row);
            chosen = is_reached.choose(targets, chosen);
            rank_in_group = is_reached.choose(rank - before, rank_in_group);
            before = before + Rows::<S, 1>([targets]).count(simd);
        }
        first_row + Rows::<S, 1>([chosen]).nth(simd, rank_in_group)
    }

    /// Makes the move in the lanes whose flag in `moves` is true. Returns a flag for each solved
    /// board.
    #[inline(always)]
    fn shift(&mut self, shift: Shift<S>, moves: S::Bytes) -> S::Bytes {
        let simd = self.simd;
        let zero = simd.splat(0);
        let from = shift.from;
        let to = moves.choose(shift.to, from);
        self.latest_from.0 = from.to_array();
        self.latest_to.0 = to.to_array();
        self.latest_column.0 = shift.column.to_array();

        // Each queen may lose the moving queen as an attacker, and may gain it. The moving queen
        // seems to attack itself only if it stays, and then its count is not used.
        let mut own_attackers = zero;
        let mut offset = shift.column;
        for queen in &mut self.queens {
            let row = simd.load(&queen.row.0);
            let was_attacked = attacks(simd, row - from, offset);
            let is_attacked = attacks(simd, row - to, offset);
            let attackers = simd.load(&queen.attackers.0) + was_attacked - is_attacked;
            queen.attackers.0 = attackers.to_array();
            own_attackers = own_attackers - is_attacked;
            offset = offset - simd.splat(1);
        }
        // The moving queen gets its new row and its new count.
        let mut any_attackers = zero;
        for (queen, column_moves) in self.queens.iter_mut().zip(&self.columns) {
            let has_moved = simd.load(&column_moves.is_chosen.0) & moves;
            let attackers = has_moved.choose(own_attackers, simd.load(&queen.attackers.0));
            queen.attackers.0 = attackers.to_array();
            queen.row.0 = has_moved.choose(to, simd.load(&queen.row.0)).to_array();
            any_attackers = any_attackers | attackers;
        }
        any_attackers.equal(zero)
    }
}

/// Whether two squares share a row or a diagonal, given the differences of their rows and columns.
#[inline(always)]
fn attacks<S: Simd>(simd: S, rows: S::Bytes, columns: S::Bytes) -> S::Bytes {
    let rows = rows.magnitude();
    // The first operand is 0 on one row, and the second is 0 on one diagonal.
    rows.smaller(rows ^ columns.magnitude()).equal(simd.splat(0))
}
