//! Finds the best moves of every small board, from its queens alone.
//!
//! The scan takes one column at a time. Each queen of another column attacks up to three of its
//! squares, and a look-up gives those as a set of rows, with a bit for each. The sets of all the
//! other queens are then added up bit by bit, as a circuit of adders would do it. The result is one
//! set of rows for each binary digit of the count: the ones, the twos, the fours and the eights. So
//! each operation counts the attackers of eight squares, on 32 boards.
//!
//! The n − 1 other queens make at most 3(n − 1) attacks on a column. If its own queen is
//! attacked, the other n − 1 squares cannot all have three attackers. If it is not, only a square
//! with none keeps the cost. So the best move that does not raise the cost always goes to a square
//! with at most two attackers.

use crate::climb::batch::climbers::SIDEWAYS_SCORE;
use crate::climb::batch::rows::{ATTACKS, ByRow, Rows};
use crate::climb::simd::{Bytes, LANES, Simd};

/// The row that is given to a column past the board's last. A look-up of 128 gives 0, so this queen
/// attacks nothing.
const ABSENT: u8 = 128;

/// The most other queens that a queen can have, on a board of 16 columns.
const MAX_OTHERS: usize = 15;

/// The binary digits in a count of up to [`MAX_OTHERS`] attackers.
const DIGITS: usize = 4;

/// What [`Scan::fill`] finds, on boards of up to `SIDE` columns.
pub(super) struct Scan<S: Simd, const SIDE: usize, const BYTES: usize> {
    /// For each column, the rows that its best moves go to.
    pub(super) targets: [Rows<S, BYTES>; SIDE],
    /// The score of those moves.
    pub(super) scores: [S::Bytes; SIDE],
    pub(super) best_score: S::Bytes,
    /// The attackers of all the queens added up, which is twice the cost.
    pub(super) attacks: S::Bytes,
}

impl<S: Simd, const SIDE: usize, const BYTES: usize> Scan<S, SIDE, BYTES> {
    #[inline(always)]
    pub(super) fn empty(simd: S) -> Self {
        let zero = simd.splat(0);
        let targets = [Rows([zero; BYTES]); SIDE];
        Self { targets, scores: [zero; SIDE], best_score: zero, attacks: zero }
    }

    /// Scans the boards. If the hill climber picks the `BEST` move, a score is [`SIDEWAYS_SCORE`]
    /// plus the amount by which the move lowers the cost. Otherwise all improving moves have the
    /// same score.
    #[inline(always)]
    pub(super) fn fill<const BEST: bool>(&mut self, simd: S, queens: &[[u8; LANES]]) {
        let zero = simd.splat(0);
        let board = Rows::<S, BYTES>::first(simd, queens.len());
        // The queens of all the columns but the current one, from the left.
        let mut others = [simd.splat(ABSENT); SIDE];
        for column in 1..SIDE {
            others[column - 1] = simd.load(queens.get(column).unwrap_or(&[ABSENT; LANES]));
        }

        let mut best_score = zero;
        let mut attacks = zero;
        for column in 0..queens.len() {
            let queen = simd.load(&queens[column]);
            // The binary digits of the attackers of each square, and those of the queen's own
            // square.
            let mut squares = [[zero; DIGITS]; BYTES];
            let mut other_rows = board;
            let mut on_queen = [zero; DIGITS];
            for byte in 0..BYTES {
                squares[byte] = Self::count_attackers(simd, &others, column, byte);
                let own_square = queen.look_up(&ATTACKS[0][byte]);
                other_rows.0[byte] = board.0[byte] & !own_square;
                for digit in 0..DIGITS {
                    on_queen[digit] = on_queen[digit] | (squares[byte][digit] & own_square);
                }
            }
            others[column] = queen;

            // Turn the digits into a number. A flag counts as −1, so this sums minus the value of
            // each digit that is 0. Adding the value of all four digits gives the count.
            let mut is_zero = [zero; DIGITS];
            let mut attackers = zero;
            for digit in (0..DIGITS).rev() {
                is_zero[digit] = on_queen[digit].equal(zero);
                attackers = attackers + attackers + is_zero[digit];
            }
            let attackers = attackers + simd.splat((1 << DIGITS) - 1);

            let (targets, score) = if BEST {
                Self::least_attacked(simd, &squares, other_rows, attackers)
            } else {
                Self::less_attacked(simd, &squares, other_rows, is_zero)
            };
            self.targets[column] = targets;
            self.scores[column] = score;
            best_score = best_score.larger(score);
            attacks = attacks + attackers;
        }
        self.best_score = best_score;
        self.attacks = attacks;
    }

    /// The least attacked of the `other_rows`, and the score of a move there for a queen that now
    /// has these `attackers`.
    #[inline(always)]
    fn least_attacked(
        simd: S,
        squares: &[[S::Bytes; DIGITS]; BYTES],
        other_rows: Rows<S, BYTES>,
        attackers: S::Bytes,
    ) -> (Rows<S, BYTES>, S::Bytes) {
        let [mut none, mut under_two, mut none_or_two] = [other_rows; 3];
        for byte in 0..BYTES {
            let [ones, twos, fours, eights] = squares[byte];
            let under_four = other_rows.0[byte] & !(fours | eights);
            under_two.0[byte] = under_four & !twos;
            none_or_two.0[byte] = under_four & !ones;
            none.0[byte] = under_two.0[byte] & !ones;
        }
        let needs_one = none.is_empty(simd);
        let needs_two = under_two.is_empty(simd);
        let targets = none.replaced(needs_one, under_two).replaced(needs_two, none_or_two);
        // Each true flag takes 1 off the score, for one more attacker on the new square.
        (targets, attackers + simd.splat(SIDEWAYS_SCORE) + needs_one + needs_two)
    }

    /// Those of the `other_rows` that have fewer attackers than the queen, and the score of a move
    /// there. If there are none, it gives those that have just as many. `is_zero` has a flag for
    /// each binary digit of the queen's attackers.
    #[inline(always)]
    fn less_attacked(
        simd: S,
        squares: &[[S::Bytes; DIGITS]; BYTES],
        other_rows: Rows<S, BYTES>,
        is_zero: [S::Bytes; DIGITS],
    ) -> (Rows<S, BYTES>, S::Bytes) {
        let mut fewer = Rows([simd.splat(0); BYTES]);
        let mut as_many = other_rows;
        for byte in 0..BYTES {
            // The highest digit that differs decides.
            for digit in (0..DIGITS).rev() {
                let bits = squares[byte][digit];
                fewer.0[byte] = fewer.0[byte] | (as_many.0[byte] & !(bits | is_zero[digit]));
                as_many.0[byte] = as_many.0[byte] & (bits ^ is_zero[digit]);
            }
        }
        let cannot_improve = fewer.is_empty(simd);
        let targets = fewer.replaced(cannot_improve, as_many);
        (targets, simd.splat(SIDEWAYS_SCORE + 1) + cannot_improve + targets.is_empty(simd))
    }

    /// Counts the attackers of eight squares of `column`. The result is four binary digits, each
    /// with a bit for each square.
    #[inline(always)]
    fn count_attackers(
        simd: S,
        others: &[S::Bytes; SIDE],
        column: usize,
        byte: usize,
    ) -> [S::Bytes; DIGITS] {
        // On a smaller board the last sets stay empty, and the compiler removes their adders.
        let mut attacked = [simd.splat(0); MAX_OTHERS];
        let tables = &BY_OFFSET[MAX_OTHERS - column..][..SIDE - 1];
        for index in 0..SIDE - 1 {
            attacked[index] = others[index].look_up(&tables[index][byte]);
        }
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o] = attacked;
        let left = add_seven([a, b, c, d, e, f, g]);
        let right = add_seven([i, j, k, l, m, n, o]);
        let (ones, carry) = add_three(left[0], right[0], h);
        let (twos, carry) = add_three(left[1], right[1], carry);
        let (fours, eights) = add_three(left[2], right[2], carry);
        [ones, twos, fours, eights]
    }
}

/// [`ATTACKS`] for the queens from 15 columns to the left to 15 columns to the right, without the
/// column itself. The tables for the other queens of any column are then one slice of it.
static BY_OFFSET: [[ByRow; 2]; 2 * MAX_OTHERS] = {
    let mut tables = [ATTACKS[0]; 2 * MAX_OTHERS];
    let mut distance = 1;
    while distance <= MAX_OTHERS {
        tables[MAX_OTHERS - distance] = ATTACKS[distance];
        tables[MAX_OTHERS - 1 + distance] = ATTACKS[distance];
        distance += 1;
    }
    tables
};

/// A full adder for each bit: the sum and the carry.
#[inline(always)]
fn add_three<B: Bytes>(a: B, b: B, c: B) -> (B, B) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// Adds seven bits at each place. The result is the ones, the twos and the fours.
#[inline(always)]
fn add_seven<B: Bytes>([a, b, c, d, e, f, g]: [B; 7]) -> [B; 3] {
    let (left_sum, left_carry) = add_three(a, b, c);
    let (right_sum, right_carry) = add_three(d, e, f);
    let (ones, carry) = add_three(left_sum, right_sum, g);
    let (twos, fours) = add_three(left_carry, right_carry, carry);
    [ones, twos, fours]
}
