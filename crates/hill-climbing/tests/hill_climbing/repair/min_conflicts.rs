//! Checks min-conflicts against its definition, with both sets of rules.

use std::collections::BTreeMap;

use nqueens_board::{BoardView, Problem, Square};
use nqueens_hill_climbing::{HillClimb, MinConflicts, Start};
use nqueens_search::{Budget, Change, Seed, Solver, Stop};

use super::{assert_always_solves, no_three, rectangle, square, starting_from, watch};

/// The textbook's figure, in which every queen is attacked.
const FIGURE: [u32; 8] = [4, 5, 6, 3, 4, 5, 6, 5];

/// The chance of each board after one step, from the definition and by counting costs afresh.
fn plain_step(problem: &Problem, queens: &[Square], noise: f64) -> BTreeMap<Vec<Square>, f64> {
    let cost =
        |queens: &[Square]| BoardView::anywhere(problem.size(), queens).cost(problem.rules());
    let is_attacked =
        |&column: &usize| cost(&[&queens[..column], &queens[column + 1..]].concat()) < cost(queens);
    let attacked: Vec<usize> = (0..queens.len()).filter(is_attacked).collect();
    let mut chances = BTreeMap::new();
    for &column in &attacked {
        let on_row = |row| {
            let mut board = queens.to_vec();
            board[column].row = row;
            board
        };
        let boards: Vec<_> = (0..problem.size().rows()).map(on_row).collect();
        let least = boards.iter().map(|board| cost(board)).min().unwrap();
        let best: Vec<_> = boards.iter().filter(|board| cost(board) == least).collect();
        let others: Vec<_> = boards.iter().filter(|&board| board != queens).collect();
        for (choices, chance) in [(best, 1.0 - noise), (others, noise)] {
            for &board in choices.iter().filter(|_| chance > 0.0) {
                let share = chance / (choices.len() * attacked.len()) as f64;
                *chances.entry(board.clone()).or_default() += share;
            }
        }
    }
    chances
}

#[test]
fn every_step_is_one_that_the_definition_allows() {
    let solver = MinConflicts::new().start(Start::Random).restarts(0);
    for problem in [square(9), rectangle(11, 9, 8), no_three(square(10))] {
        for seed in 0..10 {
            let (_, frames) = watch(&solver, &problem, seed, &Budget::unlimited().max_steps(30));
            for pair in frames.windows(2) {
                assert!(plain_step(&problem, &pair[0].queens, 0.0).contains_key(&pair[1].queens));
                let spent = pair[1].evaluations - pair[0].evaluations;
                assert_eq!(spent, u64::from(problem.size().rows()));
            }
        }
    }
}

/// The second step is where a queen that was newly attacked, or newly freed, would be mishandled.
#[test]
fn two_steps_have_the_distribution_of_the_definition() {
    const TRIALS: u64 = 10_000;
    let near = [0, 2, 4, 1, 3, 5];
    let cases = [
        (starting_from(&FIGURE), 0.0),
        (starting_from(&near), 0.0),
        (starting_from(&near), 0.25),
        (no_three(starting_from(&[0, 4, 7, 5, 2, 6, 1, 3])), 0.25),
    ];
    for (problem, noise) in cases {
        let start: Vec<Square> = problem.start().unwrap().view().squares().collect();
        let mut expected = BTreeMap::<_, f64>::new();
        for (middle, first) in plain_step(&problem, &start, noise) {
            for (end, second) in plain_step(&problem, &middle, noise) {
                *expected.entry(end).or_default() += first * second * TRIALS as f64;
            }
        }
        let solver = MinConflicts::new().noise(noise);
        let budget = Budget::unlimited().max_steps(2);
        let mut seen = BTreeMap::<_, f64>::new();
        for seed in 0..TRIALS {
            let (_, mut frames) = watch(&solver, &problem, seed, &budget);
            *seen.entry(frames.remove(2).queens).or_default() += 1.0;
        }
        assert!(seen.keys().all(|board| expected.contains_key(board)));
        for (board, mean) in expected {
            let count = seen.get(&board).copied().unwrap_or(0.0);
            assert!((count - mean).abs() < 3.0 + 4.5 * mean.sqrt(), "{count}, not {mean}");
        }
    }
}

#[test]
fn a_random_step_always_moves_and_is_one_evaluation() {
    let solver = MinConflicts::new().noise(1.0);
    let budget = Budget::unlimited().max_steps(10);
    let (run, frames) = watch(&solver, &starting_from(&FIGURE), 1, &budget);
    assert_eq!((run.steps, run.evaluations), (10, 11));
    assert!(frames[1..].iter().all(|frame| matches!(frame.change, Change::Move(..))));
}

#[test]
fn noise_frees_a_search_that_has_stalled_for_good() {
    let solved = |noise| {
        let solver = MinConflicts::new().noise(noise).patience(5000).restarts(0);
        (0..100).filter(|&seed| solver.solve(6, Seed::new(seed)).unwrap().is_solved()).count()
    };
    assert!(solved(0.0) < 100);
    assert_eq!(solved(0.1), 100);
}

#[test]
fn a_random_start_is_the_climbers_start() {
    let first = |solver: &dyn Solver| {
        watch(solver, &square(30), 5, &Budget::unlimited().max_steps(0)).1.remove(0).queens
    };
    assert_eq!(first(&MinConflicts::new().start(Start::Random)), first(&HillClimb::steepest()));
}

#[test]
fn a_greedy_start_uses_each_row_once_and_counts_each_row_tried() {
    let (run, frames) = watch(&MinConflicts::new(), &square(5000), 1, &Budget::unlimited());
    let mut rows: Vec<u32> = frames[0].queens.iter().map(|queen| queen.row).collect();
    rows.sort_unstable();
    assert!(rows.into_iter().eq(0..5000));
    // Sosič and Gu found that a queen takes 3.08 tries.
    assert!((14_500..16_500).contains(&frames[0].evaluations), "{}", frames[0].evaluations);
    assert!(frames[0].cost < 30 && run.steps < 300);
}

#[test]
fn no_three_in_line_is_solved_wherever_it_can_be() {
    for n in [1, 4].into_iter().chain(8..=40).chain([100, 200]) {
        assert_always_solves(
            &MinConflicts::new(),
            &no_three(square(n)),
            if n < 14 { 20 } else { 1 },
        );
    }
    for n in [2, 3, 5, 6, 7] {
        let (run, _) = watch(&MinConflicts::new(), &no_three(square(n)), 1, &Budget::unlimited());
        assert_eq!(run.stop, Stop::NoSolution);
    }
}

#[test]
fn no_three_in_line_is_solved_on_every_small_rectangle() {
    for (queens, long) in (1..=8).flat_map(|queens| (queens + 1..=10).map(move |n| (queens, n))) {
        assert_always_solves(&MinConflicts::new(), &no_three(rectangle(queens, long, queens)), 5);
    }
}

#[test]
fn a_start_with_every_queen_in_one_line_is_counted_in_full() {
    let diagonal: Vec<u32> = (0..40).collect();
    let budget = Budget::unlimited().max_steps(60);
    let (run, frames) =
        watch(&MinConflicts::new(), &no_three(starting_from(&diagonal)), 1, &budget);
    assert_eq!(frames[0].cost, 40 * 39 / 2 + 40 * 39 * 38 / 6);
    assert!(run.cost < 100);
}

#[test]
fn a_large_board_with_half_its_queens_fixed_is_completed() {
    let solution = nqueens_hill_climbing::SwapRepair::new().solve(20_000, 1.into()).unwrap();
    let problem = square(20_000).with_fixed(solution.board().squares().iter().copied().step_by(2));
    assert_always_solves(&MinConflicts::new(), &problem.unwrap(), 1);
}
