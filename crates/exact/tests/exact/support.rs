//! Random problems, and their solutions by brute force.

use nqueens_board::{BoardView, Placement, Problem, Rules, Size, Square, Symmetry};
use nqueens_exact::Construction;
use nqueens_search::{Rng, Seed, Solver};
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

/// Boards past the masks that lack up to 7 queens, from columns that are side by side or scattered.
/// Some have lines to spare, and some a blocked square.
pub(crate) fn nearly_full_boards() -> impl Iterator<Item = Problem> {
    (0..120).map(|case| {
        let mut rng = Rng::new(Seed::new(case.into()));
        let n = 129 + case % 7;
        let spare = [(0, 0), (0, 0), (2, 0), (0, 3), (1, 1)][case as usize % 5];
        let solution = Construction::new().solve(n, Seed::new(0)).unwrap();
        let mut fixed = solution.board().squares().to_vec();
        let first = rng.below(30);
        let stride = [0, 1, 9][case as usize % 3];
        let removed: Vec<_> =
            (0..case % 8).map(|index| fixed.remove((first + index * stride) as usize)).collect();
        let problem = Problem::new(Size::new(n + spare.0, n + spare.1).unwrap());
        let blocked = removed.into_iter().take(rng.below(2) as usize);
        problem.with_queens(n).unwrap().with_fixed(fixed).unwrap().with_blocked(blocked).unwrap()
    })
}

/// Every solution in order: each peaceful set of squares that the verifier accepts.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Placement> {
    fn extend(
        problem: &Problem,
        safe: &[Square],
        queens: &mut Vec<Square>,
        found: &mut Vec<Placement>,
    ) {
        let board = BoardView::anywhere(problem.size(), queens);
        if queens.len() == problem.queens() as usize {
            return found.extend(problem.is_solved_by(board).then(|| board.into()));
        }
        for (index, &queen) in safe.iter().enumerate() {
            let later: Vec<_> =
                safe[index + 1..].iter().copied().filter(|&at| !queen.attacks(at)).collect();
            queens.push(queen);
            extend(problem, &later, queens, found);
            queens.pop();
        }
    }
    let mut found = Vec::new();
    extend(
        problem,
        &safe_squares(problem, problem.fixed()),
        &mut problem.fixed().to_vec(),
        &mut found,
    );
    found
}

/// The empty squares that none of `queens` attacks, in order.
pub(crate) fn safe_squares(problem: &Problem, queens: &[Square]) -> Vec<Square> {
    let size = problem.size();
    (0..size.columns())
        .flat_map(|column| (0..size.rows()).map(move |row| Square::new(row, column)))
        .filter(|&square| queens.iter().all(|&queen| queen != square && !queen.attacks(square)))
        .collect()
}
