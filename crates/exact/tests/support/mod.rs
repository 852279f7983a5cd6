//! Random problems, and their solutions by brute force.

use nqueens_board::{BoardView, Placement, Problem, Rules, Size, Square, Symmetry};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// Any rectangle up to 7 × 7, with any rules, queens, fixed queens and blocked squares. The last
/// two are often made symmetric.
pub(crate) fn problems() -> impl Strategy<Value = Problem> {
    let squares = |most| prop::collection::vec((0..420_u32, 0..420_u32), 0..most);
    let shape = (1..=7_u32, 1..=7_u32, any::<bool>(), 0..3_u32);
    (shape, prop::sample::select(Rules::ALL), squares(4), squares(7), 0..8_usize).prop_map(
        |((rows, columns, is_square, fewer), rules, fixed, blocked, symmetry)| {
            let size = Size::new(rows, if is_square { rows } else { columns }).unwrap();
            let symmetry = Symmetry::of(size)[symmetry % Symmetry::of(size).len()];
            let with_images = |squares: Vec<(u32, u32)>| -> Vec<Square> {
                let orbit = |(row, column)| {
                    let first = Square::new(row % size.rows(), column % size.columns());
                    std::iter::successors(Some(first), |&at| Some(symmetry.apply(size, at))).take(4)
                };
                squares.into_iter().flat_map(orbit).collect()
            };
            let queens = size.shorter_side().saturating_sub(fewer).max(1);
            let plain = Problem::new(size).with_rules(rules).with_queens(queens).unwrap();
            let blocked = plain.with_blocked(with_images(blocked)).unwrap();
            blocked.clone().with_fixed(with_images(fixed)).unwrap_or(blocked)
        },
    )
}

/// Every solution in order: each peaceful set of squares that the verifier accepts.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Placement> {
    fn extend(problem: &Problem, queens: &mut Vec<Square>, found: &mut Vec<Placement>) {
        let board = BoardView::anywhere(problem.size(), queens);
        if queens.len() == problem.queens() as usize {
            return found.extend(problem.is_solved_by(board).then(|| board.into()));
        }
        for column in queens.last().map_or(0, |last| last.column + 1)..problem.size().columns() {
            for square in (0..problem.size().rows()).map(|row| Square::new(row, column)) {
                if !queens.iter().any(|queen| queen.attacks(square)) {
                    queens.push(square);
                    extend(problem, queens, found);
                    queens.pop();
                }
            }
        }
    }
    let mut found = Vec::new();
    extend(problem, &mut Vec::new(), &mut found);
    found
}
