//! How surprising a board is, in bits.
//!
//! If a board is one of 2ᵏ boards that are as orderly as it is, then it takes k bits to say which.
//! This is its description length. A wrong interpretation of a text seldom gives a solution, or
//! even a permutation. So the interpretation whose boards take the fewest bits is probably the
//! right one.
//!
//! A queen takes log₂ n bits if it may stand on any of n rows. Each constant `…_PER_QUEEN` adds to
//! that, or takes from it. They only need to be roughly right for the small boards that people
//! type.

use std::collections::HashSet;
use std::hash::Hash;

use super::fields::{fields, number};
use super::shape::BoardText;
use super::{Form, SMALLEST_CLEAR_SIDE};
use crate::{Placement, Problem};

/// What every board takes, besides its queens. It makes one large board a little likelier than many
/// small ones. The value is a judgement.
pub(super) const PER_BOARD: f64 = 2.0;
/// 8x8 has 92 solutions, which is about (8 / 4.6)⁸, and log₂ 4.6 is 2.2.
const SOLUTION_PER_QUEEN: f64 = -2.2;
/// Near n = 12 there are about (n / 2.3)ⁿ permutations, and log₂ 2.3 is 1.2.
const PERMUTATION_PER_QUEEN: f64 = -1.2;
/// There are about (e n)ⁿ ways to put n queens on any squares, and log₂ e is nearly 1.5.
pub(super) const ANYWHERE_PER_QUEEN: f64 = 1.5;
/// A permutation that lacks one queen is what a failed search leaves. It is judged to be rarer than
/// a full list of rows, but commoner than queens anywhere.
const ONE_MISSING_PER_QUEEN: f64 = 0.5;
/// What a board takes if it has any other wrong number of queens. People seldom write such a board,
/// but a wrong interpretation often gives one. The value is a judgement: one chance in 4,096.
const WRONG_NUMBER_OF_QUEENS: f64 = 12.0;

/// About how many bits it takes to describe `board`, which was read from `text`. The `previous`
/// board of the same block may make it less of a surprise.
pub(super) fn to_describe(
    board: &Placement,
    text: &BoardText<'_>,
    previous: Option<&Placement>,
) -> f64 {
    let side = f64::from(board.size().shorter_side());
    if previous.is_some_and(|previous| is_within_one_move(board, previous)) {
        // The trace of a search goes one move at a time, and a move is a column and a row.
        return PER_BOARD + 2.0 * side.log2();
    }
    let queens = board.squares().len() as f64;
    let has_distinct_rows = are_distinct(board.squares().iter().map(|queen| queen.row));
    let has_distinct_columns = are_distinct(board.squares().iter().map(|queen| queen.column));
    let for_kind_of_board = match (has_distinct_rows, has_distinct_columns) {
        (true, true) if queens + 1.0 == side => ONE_MISSING_PER_QUEEN,
        _ if queens != side => ANYWHERE_PER_QUEEN + WRONG_NUMBER_OF_QUEENS / queens.max(1.0),
        (true, true) if is_surprising_solution(board) => SOLUTION_PER_QUEEN,
        (true, true) => PERMUTATION_PER_QUEEN,
        (true, false) | (false, true) => 0.0,
        (false, false) => ANYWHERE_PER_QUEEN,
    };
    // The order of shuffled pairs is one more permutation to describe.
    let for_order = if is_shuffled(text) { queens.log2() + PERMUTATION_PER_QUEEN } else { 0.0 };
    PER_BOARD + queens * (side.log2() + for_kind_of_board + for_order)
}

/// The bits that describe a board whose rows are a permutation of this `length`.
pub(super) fn of_permutation(length: usize) -> f64 {
    let length = length as f64;
    PER_BOARD + length * (length.log2() + PERMUTATION_PER_QUEEN)
}

fn is_within_one_move(board: &Placement, previous: &Placement) -> bool {
    let has_moved = |queen: &&_| previous.squares().binary_search(queen).is_err();
    board.size() == previous.size()
        && board.squares().len() == previous.squares().len()
        && board.squares().iter().filter(has_moved).count() <= 1
}

/// Whether `board` is a solution, and is large enough for that to be no accident.
pub(super) fn is_surprising_solution(board: &Placement) -> bool {
    board.size().shorter_side() as usize >= SMALLEST_CLEAR_SIDE
        && Problem::new(board.size()).is_solved_by(board.view())
}

pub(super) fn are_distinct(mut items: impl Iterator<Item: Hash + Eq>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

/// Whether `text` is pairs that are sorted by neither their first number nor their second.
pub(super) fn is_shuffled(text: &BoardText<'_>) -> bool {
    let is_sorted_by = |place_in_pair| {
        let numbers = text.parts.iter().flat_map(|part| fields(part)).map(number);
        let keys = numbers.skip(place_in_pair).step_by(2);
        keys.clone().is_sorted() || keys.is_sorted_by(|earlier, later| earlier >= later)
    };
    text.shape.form() == Form::Pairs && !is_sorted_by(0) && !is_sorted_by(1)
}
