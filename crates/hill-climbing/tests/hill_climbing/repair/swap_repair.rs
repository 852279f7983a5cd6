//! Checks swap repair against its definition, and its start when that is cut short.

use std::collections::{BTreeMap, BTreeSet};

use nqueens_board::{Board, Square};
use nqueens_hill_climbing::SwapRepair;
use nqueens_search::{Budget, Change, Seed, Solver, Stop};

use super::{Frame, rectangle, refusal, square, starting_from, watch};

fn has_distinct_rows(frame: &Frame) -> bool {
    frame.queens.iter().map(|queen| queen.row).collect::<BTreeSet<_>>().len() == frame.queens.len()
}

#[test]
fn a_step_moves_an_attacked_queen_and_never_raises_the_cost() {
    let crowded =
        rectangle(31, 30, 30).with_start(Board::with_rows(31, (1..31).collect()).unwrap());
    for problem in [square(70), rectangle(31, 30, 30), crowded.unwrap()] {
        for seed in 0..10 {
            let (_, frames) = watch(&SwapRepair::new(), &problem, seed, &Budget::unlimited());
            assert!(frames.iter().all(has_distinct_rows));
            for pair in frames.windows(2).filter(|pair| pair[1].change != Change::Restart) {
                assert!(pair[1].cost <= pair[0].cost);
                assert_eq!(pair[1].evaluations, pair[0].evaluations + 1);
                if let Change::Swap(queen, _) | Change::Move(queen, _) = pair[1].change {
                    let attacks = |&other: &Square| other != queen && other.attacks(queen);
                    assert!(pair[0].queens.iter().any(attacks));
                }
            }
        }
    }
}

#[test]
fn every_partner_is_equally_likely() {
    // On the diagonal, every queen is attacked and every swap helps.
    let problem = starting_from(&[0, 1, 2, 3, 4]);
    let budget = Budget::unlimited().max_steps(1);
    let mut seen = BTreeMap::<_, u32>::new();
    for seed in 0..10_000 {
        let (_, frames) = watch(&SwapRepair::new(), &problem, seed, &budget);
        let Change::Swap(queen, partner) = frames[1].change else { panic!("{frames:?}") };
        *seen.entry((queen, partner)).or_default() += 1;
    }
    assert_eq!(seen.len(), 5 * 4);
    assert!(seen.values().all(|count| count.abs_diff(500) < 90), "{seen:?}");
}

#[test]
fn every_solution_of_eight_queens_can_come_out() {
    let solve = |seed| SwapRepair::new().solve(8, Seed::new(seed)).unwrap().board().to_string();
    assert_eq!((0..3000).map(solve).collect::<BTreeSet<_>>().len(), 92);
}

#[test]
fn a_start_that_is_cut_short_still_gives_each_queen_its_own_row() {
    let budget = Budget::unlimited().max_evaluations(100);
    let (run, frames) = watch(&SwapRepair::new(), &square(200), 1, &budget);
    assert_eq!((run.stop, frames.len()), (Stop::Budget, 1));
    assert!(has_distinct_rows(&frames[0]));
}

#[test]
fn a_huge_start_that_is_cut_short_reports_its_true_cost() {
    let cases = [(square(2_100_000), 50_000), (rectangle(3_000_000, 9, 9), 4)];
    for (problem, evaluations) in cases {
        let budget = Budget::unlimited().max_evaluations(evaluations);
        let (run, _) = watch(&SwapRepair::new(), &problem, 1, &budget);
        assert_eq!(run.stop, Stop::Budget);

        let mut used = SwapRepair::new().prepare(&problem).unwrap();
        used.run(Seed::new(2), &Budget::unlimited().max_evaluations(9 * evaluations), None);
        assert_eq!(used.run(Seed::new(1), &budget, None), run);
        assert_eq!(used.board().cost(problem.rules()), run.cost);
    }
}

#[test]
fn a_huge_given_start_is_refused() {
    let start = Board::with_rows(3_000_000, vec![0, 1]).unwrap();
    let problem = rectangle(3_000_000, 2, 2).with_start(start).unwrap();
    assert!(
        refusal(SwapRepair::new(), &problem).contains("a start only on a board of at most 2000000")
    );
}
