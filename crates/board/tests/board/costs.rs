//! Costs, counters and the verifier against naive recounts.

use nqueens_board::{
    Board, BoardView, Conflicts, Placement, Problem, ProblemError, Rules, Size, Square, Symmetry,
};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn naive_cost(queens: &[Square], rules: Rules) -> u64 {
    let offset = |a: Square, b: Square| {
        (i64::from(b.row) - i64::from(a.row), i64::from(b.column) - i64::from(a.column))
    };
    let mut cost = 0;
    for (i, &a) in queens.iter().enumerate() {
        for (j, &b) in queens.iter().enumerate().skip(i + 1) {
            cost += u64::from(a.attacks(b));
            for &c in queens.iter().skip(j + 1).filter(|_| rules.forbids_three_in_line()) {
                let ab = offset(a, b);
                let ac = offset(a, c);
                cost += u64::from(ab.0 * ac.1 == ab.1 * ac.0);
            }
        }
    }
    cost
}

fn placements() -> impl Strategy<Value = Placement> {
    (1..90_u32, 1..90_u32, 1..20_usize).prop_flat_map(|(rows, columns, most)| {
        let square = (0..rows, 0..columns).prop_map(|(row, column)| Square::new(row, column));
        let size = Size::new(rows, columns).unwrap();
        btree_set(square, 1..=most.min(size.shorter_side() as usize))
            .prop_map(move |squares| Placement::new(size, squares).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn cost_and_verifier_agree_with_a_recount(placement in placements()) {
        for &rules in Rules::ALL {
            let expected = naive_cost(placement.squares(), rules);
            let queens = placement.squares().len() as u32;
            let problem = Problem::new(placement.size()).with_queens(queens)?.with_rules(rules);
            prop_assert_eq!(placement.view().cost(rules), expected);
            prop_assert_eq!(problem.is_solved_by(placement.view()), expected == 0);
        }
    }

    #[test]
    fn symmetries_keep_the_cost(placement in placements()) {
        let size = placement.size();
        let rules = Rules::NoThreeInLine;
        for symmetry in Symmetry::of(size) {
            let image = Placement::new(size, placement.view().squares().map(|at| symmetry.apply(size, at)))?;
            prop_assert_eq!(image.view().cost(rules), placement.view().cost(rules));
        }
    }

    #[test]
    fn counters_follow_any_moves(
        mut queens in vec(0..12_u32, 1..=12),
        moves in vec((0..12_usize, 1..12_u32), 0..30),
    ) {
        let mut conflicts = Conflicts::new(12, queens.len() as u32);
        conflicts.reset(&queens);
        for (column, offset) in moves {
            let column = column % queens.len();
            let from = queens[column];
            let to = (from + offset) % 12;
            let predicted = conflicts.cost() as i64 + conflicts.change(column as u32, from, to);
            conflicts.shift(column as u32, from, to);
            queens[column] = to;
            let board = Placement::from(Board::with_rows(12, queens.clone())?);
            prop_assert_eq!(conflicts.cost(), naive_cost(board.squares(), Rules::Classic));
            prop_assert_eq!(conflicts.cost() as i64, predicted);
        }
    }
}

#[test]
fn known_boards_have_their_costs() {
    let cost = |queens: &[u32], rules| Board::new(queens.to_vec()).unwrap().view().cost(rules);
    assert_eq!(cost(&[4, 5, 6, 3, 4, 5, 6, 5], Rules::Classic), 17);
    assert_eq!(cost(&[0; 5], Rules::Classic), 10);
    assert_eq!(cost(&[0, 1, 2, 3, 4, 5, 6, 7], Rules::Classic), 28);
    assert_eq!(cost(&[3, 1, 0, 2], Rules::Classic), 1);
    assert_eq!(cost(&[0; 300], Rules::Classic), 300 * 299 / 2);
    assert_eq!(cost(&[0, 4, 7, 5, 2, 6, 1, 3], Rules::Classic), 0);
    assert_eq!(cost(&[0, 4, 7, 5, 2, 6, 1, 3], Rules::NoThreeInLine), 1);
}

#[test]
fn the_verifier_checks_the_whole_problem() {
    let problem = Problem::square(4).unwrap();
    let view = |queens| BoardView::by_column(problem.size(), queens);
    assert!(problem.is_solved_by(view(&[1, 3, 0, 2])));
    assert!(!problem.is_solved_by(view(&[1, 3, 0])));
    assert!(!problem.is_solved_by(view(&[1, 3, 0, 9])));
    let fixed = problem.clone().with_fixed([Square::new(2, 0)]).unwrap();
    let blocked = problem.clone().with_blocked([Square::new(1, 0)]).unwrap();
    for constrained in [fixed, blocked] {
        assert!(!constrained.is_solved_by(view(&[1, 3, 0, 2])));
        assert!(constrained.is_solved_by(view(&[2, 0, 3, 1])));
    }
}

#[test]
fn impossible_problems_are_refused() {
    let problem = || Problem::square(8).unwrap();
    let a = Square::new(0, 0);
    let b = Square::new(5, 5);
    assert!(Problem::square(0).is_err());
    assert!(problem().with_queens(0).is_err() && problem().with_queens(9).is_err());
    assert!(problem().with_blocked([Square::new(8, 0)]).is_err());
    assert!(problem().with_start(Board::new(vec![0; 7]).unwrap()).is_err());
    let attack = problem().with_fixed([b, a]).unwrap_err();
    assert_eq!(attack, ProblemError::FixedAttack(a, b, problem().size()));
    assert!(attack.to_string().contains("at (row, column) = (0, 0) and (5, 5) attack"));
    assert!(attack.to_string().contains("these squares are a8 and f3"));
    let both = problem().with_fixed([a]).unwrap().with_blocked([a]);
    assert_eq!(both, Err(ProblemError::FixedOnBlocked(a, problem().size())));
    let message = both.unwrap_err().to_string();
    assert!(message.contains("(row, column) = (0, 0)") && message.contains("this square is a8"));
}

#[test]
fn a_wide_board_is_searched_on_its_side() {
    let strip = Problem::new(Size::new(3, 5).unwrap()).with_queens(2).unwrap().strip();
    assert_eq!((strip.rows(), strip.columns(), strip.moves()), (5, 2, 8));
    assert_eq!(strip.view(&[4, 1]).to_string(), ". . . . Q\n. Q . . .\n. . . . .");
    assert_eq!(strip.queens_of(strip.view(&[4, 1])), Some(vec![4, 1]));
}

#[test]
fn the_verifier_checks_every_line_of_a_large_board() {
    let problem = Problem::square(100).unwrap().with_queens(2).unwrap();
    let is_solved = |row, column| {
        let queens = [Square::new(70, 70), Square::new(row, column)];
        problem.is_solved_by(BoardView::anywhere(problem.size(), &queens))
    };
    assert!(is_solved(99, 0) && is_solved(0, 99));
    for (row, column) in [(70, 3), (3, 70), (0, 0), (41, 99), (100, 1), (1, 100)] {
        assert!(!is_solved(row, column), "{row}, {column}");
    }
}
