//! What the last boards of some trials show about the program.
//!
//! Most mistakes leave a mark that needs no statistics. A climber that never tries the last row,
//! for example, stops on boards that only a move to that row would improve.

use std::collections::{BTreeMap, HashMap};

use nqueens_mistakes::{BetterMoves, Inspection, has_better_swap};

/// Trying every move of every board takes too long on a larger one.
const MAX_SIDE_FOR_MOVES: u32 = 256;
/// Repeats are looked for among this many boards of each outcome. That is a usual file, and it
/// keeps the memory small for a huge one.
const MOST_COMPARED: u64 = 2_000;
/// A smaller board has so few places to end that repeats are normal.
const FEWEST_QUEENS_FOR_REPEATS: u32 = 8;
/// Boards repeat too often if more than one pair in this many is equal. Among a correct climber's
/// boards on 8x8, two solutions are equal about once in 90 pairs, and two failed boards far more
/// seldom.
const PAIRS_PER_EQUAL_SOLUTIONS: u64 = 20;
const PAIRS_PER_EQUAL_FAILURES: u64 = 40;
/// In a small file, a few equal pairs can pass those shares by chance.
const FEWEST_EQUAL_PAIRS: u64 = 60;
/// Fewer boards than this may be the same as the board before by chance.
const FEWEST_CONSECUTIVE_REPEATS: u64 = 10;

/// Counts of the marks on the boards of some trials.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// The attacks on the boards that are said to be solutions, but are not.
    pub(crate) in_false_claims: Attacks,
    /// The attacks on the boards of the failed trials.
    pub(crate) in_failures: Attacks,
    /// The failed boards that a move of one queen improves.
    pub(crate) improvable: u64,
    /// How many of those only a move to one row improves, by that row.
    pub(crate) improvable_in_row: BTreeMap<u32, u64>,
    /// The same for the moves in one column.
    pub(crate) improvable_in_column: BTreeMap<u32, u64>,
    /// The failed boards that have a queen on every row, and that a swap improves.
    pub(crate) improvable_by_swap: u64,
    pub(crate) leans: Leans,
    failed_boards: Repeats,
    solutions: Repeats,
}

impl Evidence {
    pub(crate) fn add(&mut self, rows: u32, queens: &[u32], board: &Inspection, is_claimed: bool) {
        self.leans.add(board);
        if board.cost() == 0 {
            self.solutions.add(queens);
            return;
        }
        if is_claimed {
            self.in_false_claims.add(board);
            return;
        }
        self.in_failures.add(board);
        self.failed_boards.add(queens);
        if rows > MAX_SIDE_FOR_MOVES {
            return;
        }
        if let Some(moves) = BetterMoves::of(rows, queens) {
            self.improvable += 1;
            if let Some(row) = moves.only_row {
                *self.improvable_in_row.entry(row).or_default() += 1;
            }
            if let Some(column) = moves.only_column {
                *self.improvable_in_column.entry(column).or_default() += 1;
            }
        }
        if self.in_failures.are_all_permutations() && has_better_swap(rows, queens) {
            self.improvable_by_swap += 1;
        }
    }

    pub(crate) fn has_boards(&self) -> bool {
        self.leans.boards > 0
    }

    /// Whether over a quarter of the failed trials end on the same board as the trial before.
    pub(crate) fn has_streaks(&self, queens: u32) -> bool {
        let Repeats { boards, same_as_previous, .. } = self.failed_boards;
        queens >= FEWEST_QUEENS_FOR_REPEATS
            && same_as_previous >= FEWEST_CONSECUTIVE_REPEATS
            && 4 * same_as_previous > boards
    }

    /// How many different boards the trials end on, if those are far too few.
    pub(crate) fn too_few_boards(&self, queens: u32) -> Option<u64> {
        let are_too_few = self.failed_boards.are_equal_more_than_once_in(PAIRS_PER_EQUAL_FAILURES)
            || self.solutions.are_equal_more_than_once_in(PAIRS_PER_EQUAL_SOLUTIONS);
        let different = self.failed_boards.counts.len() + self.solutions.counts.len();
        (queens >= FEWEST_QUEENS_FOR_REPEATS && are_too_few).then_some(different as u64)
    }
}

/// Where the attacks are, on some boards that are not solutions. Each field counts boards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attacks {
    pub(crate) boards: u64,
    pub(crate) only_in_rows: u64,
    pub(crate) only_in_diagonals: u64,
    /// Only in the rising diagonals, and only in the falling ones.
    pub(crate) only_in_one_direction: [u64; 2],
    /// Every attack has the queen of the first column in it, or that of the last.
    pub(crate) only_in_outer_column: [u64; 2],
}

impl Attacks {
    fn add(&mut self, board: &Inspection) {
        let is_all = |pairs: u64| u64::from(pairs == board.cost());
        self.boards += 1;
        self.only_in_rows += is_all(board.in_rows);
        self.only_in_diagonals += u64::from(board.in_rows == 0);
        for side in 0..2 {
            self.only_in_one_direction[side] += is_all(board.in_diagonals[side]);
            self.only_in_outer_column[side] += is_all(board.in_outer_columns[side]);
        }
    }

    /// Whether there are boards, and no two queens share a row on any of them.
    pub(crate) fn are_all_permutations(&self) -> bool {
        self.boards > 0 && self.only_in_diagonals == self.boards
    }
}

/// The sums of the four [leans](Inspection::leans) over some boards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leans {
    boards: u64,
    sums: [f64; 4],
    squares: [f64; 4],
}

impl Leans {
    pub(crate) fn add(&mut self, board: &Inspection) {
        self.boards += 1;
        for (index, lean) in board.leans.into_iter().enumerate() {
            self.sums[index] += lean;
            self.squares[index] += lean * lean;
        }
    }

    /// Minus the logarithm of the p-value that the program treats all sides alike. If it does, each
    /// lean is as likely to be negative as positive, and Hoeffding's inequality bounds their sum.
    pub(crate) fn surprise(&self) -> f64 {
        let exponent = |index: usize| self.sums[index].powi(2) / (2.0 * self.squares[index]);
        Self::largest(exponent)
    }

    /// The same for the claim that these boards lean as far as the `expected` ones. The side does
    /// not matter, because a program may scan from either.
    pub(crate) fn surprise_against(&self, expected: &Self) -> f64 {
        let mean = |leans: &Self, index: usize| leans.sums[index].abs() / leans.boards as f64;
        let variance =
            |leans: &Self, index: usize| leans.squares[index] / (leans.boards as f64).powi(2);
        Self::largest(|index| {
            let gap = mean(self, index) - mean(expected, index);
            gap * gap / (2.0 * (variance(self, index) + variance(expected, index)))
        })
    }

    /// The largest of four exponents, less Bonferroni's correction for both directions of each.
    fn largest(exponent: impl Fn(usize) -> f64) -> f64 {
        // A lean that is always 0 gives NaN, which `max` ignores.
        (0..4).map(|index| exponent(index) - libm::log(8.0)).fold(0.0, f64::max)
    }
}

/// How often each of some boards was seen.
#[derive(Clone, Debug, Default)]
struct Repeats {
    boards: u64,
    counts: HashMap<Vec<u32>, u64>,
    equal_pairs: u64,
    previous: Vec<u32>,
    same_as_previous: u64,
}

impl Repeats {
    fn add(&mut self, queens: &[u32]) {
        if self.boards == MOST_COMPARED {
            return;
        }
        self.boards += 1;
        let count = self.counts.entry(queens.to_vec()).or_default();
        self.equal_pairs += *count;
        *count += 1;
        self.same_as_previous += u64::from(self.previous == queens);
        queens.clone_into(&mut self.previous);
    }

    fn are_equal_more_than_once_in(&self, pairs: u64) -> bool {
        let all_pairs = self.boards * self.boards.saturating_sub(1) / 2;
        self.equal_pairs >= FEWEST_EQUAL_PAIRS && self.equal_pairs * pairs > all_pairs
    }
}
