//! Counts and lists, against published figures and brute force.

use std::collections::BTreeSet;

use nqueens_board::{Placement, Problem, Rules, Size, Square, Symmetry};
use nqueens_exact::{Count, Counter, Method, count, count_unique, solutions};
use nqueens_search::Cancel;
use proptest::prelude::*;

use crate::support;

/// The published counts of one kind, on boards of up to `most` rows.
fn published(kind: &str, most: u32) -> Vec<(Problem, u128)> {
    let rules = if kind.starts_with("no-three") { Rules::NoThreeInLine } else { Rules::Classic };
    let mut reader = csv::Reader::from_reader(&include_bytes!("../data/counts.csv")[..]);
    let records = reader.records().map(Result::unwrap).filter(|record| &record[0] == kind);
    let counts: Vec<_> = records
        .map(|record| {
            let [rows, columns, queens] = [1, 2, 3].map(|field| record[field].parse().unwrap());
            let problem = Problem::new(Size::new(rows, columns).unwrap()).with_rules(rules);
            (problem.with_queens(queens).unwrap(), record[4].parse().unwrap())
        })
        .filter(|(problem, _)| problem.size().rows() <= most)
        .collect();
    assert!(!counts.is_empty(), "no counts of {kind}");
    counts
}

fn no_three_in_line(n: u32) -> Problem {
    Problem::square(n).unwrap().with_rules(Rules::NoThreeInLine)
}

#[test]
fn counts_agree_with_the_published_ones() {
    for (kind, most) in [("all", 15), ("no-three-in-line", 16), ("k-queens", 12)] {
        for (problem, expected) in published(kind, most) {
            assert_eq!(count(&problem), Ok(expected), "{problem}");
            if problem.size().rows() <= 12 {
                let twin = Counter::backtracking(&problem).unwrap();
                assert_eq!(twin.total().solutions, expected, "{problem}");
            }
        }
    }
}

#[test]
fn unique_counts_agree_with_the_published_ones() {
    for (kind, most) in [("unique", 16), ("no-three-in-line-unique", 15)] {
        for (problem, expected) in published(kind, most) {
            assert_eq!(count_unique(&problem), Ok(expected), "{problem}");
            if problem.size().rows() <= 11 {
                let listed = solutions(&problem).unwrap().up_to_symmetry().count();
                assert_eq!(listed as u128, expected, "{problem}");
            }
        }
    }
}

#[test]
fn symmetric_solutions_are_the_half_turn_ones_and_twice_the_quarter_turn_ones() {
    let quarter = published("quarter-turn-symmetric", 13);
    for ((problem, half), (_, quarter)) in
        published("half-turn-symmetric", 13).iter().zip(quarter).skip(1)
    {
        let total = Counter::new(problem).unwrap().up_to_symmetry().total();
        assert_eq!(total.symmetric, half + 2 * quarter, "{problem}");
    }
}

#[test]
fn no_three_in_line_lists_the_classic_solutions_that_pass_a_test_of_every_triple() {
    let has_three_in_line = |solution: &Placement| {
        let rows: Vec<i64> = solution.squares().iter().map(|queen| queen.row.into()).collect();
        let in_line = |a: usize, b: usize, c: usize| {
            (rows[b] - rows[a]) * (c - a) as i64 == (rows[c] - rows[a]) * (b - a) as i64
        };
        (0..rows.len()).any(|c| (0..c).any(|b| (0..b).any(|a| in_line(a, b, c))))
    };
    for n in 1..=13 {
        let filtered = solutions(n).unwrap().filter(|solution| !has_three_in_line(solution));
        assert!(solutions(no_three_in_line(n)).unwrap().eq(filtered), "n = {n}");
    }
}

/// These have enough queens for the list to scout ahead, with and without columns to spare.
#[test]
fn long_lists_are_in_order_and_complete() {
    for (rows, columns, queens) in [(20, 20, 20), (15, 17, 15), (17, 15, 15), (15, 15, 14)] {
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |at| Square::new(row, at)));
        let blocked = squares.filter(|at| (at.row * 37 + at.column * 11).pow(2) % 101 > 36);
        let problem = Problem::new(Size::new(rows, columns).unwrap()).with_queens(queens).unwrap();
        let problem = problem.with_blocked(blocked).unwrap();
        let listed: Vec<Placement> = solutions(&problem).unwrap().collect();
        assert!(!listed.is_empty() && listed.is_sorted_by(|a, b| a < b), "{problem}");
        assert_eq!(count(&problem), Ok(listed.len() as u128), "{problem}");
    }
}

#[test]
fn boards_wider_than_64_are_counted_and_listed() {
    // Two queens on two rows attack if their columns are equal or adjacent.
    for size in [Size::new(2, 128), Size::new(128, 2)].map(Result::unwrap) {
        assert_eq!(count(size), Ok(127 * 126));
        assert_eq!(solutions(size).unwrap().count(), 127 * 126);
    }
}

#[test]
fn boards_past_a_limit_are_refused() {
    let strip = Problem::new(Size::new(129, 2).unwrap());
    for (problem, limit) in
        [(Problem::square(27).unwrap(), "26x26"), (no_three_in_line(33), "32x32"), (strip, "128")]
    {
        assert!(count(&problem).unwrap_err().to_string().contains(limit), "{problem}");
    }
    assert!(count(0).is_err() && solutions(129).is_err());
    assert_eq!(Counter::new(no_three_in_line(32)).unwrap().method(), Method::Lines);
}

#[test]
fn cancelling_ends_tasks_and_lists() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    let rectangle = Problem::new(Size::new(8, 10).unwrap());
    for problem in [Problem::square(10).unwrap(), no_three_in_line(10), rectangle] {
        let counter = Counter::new(&problem).unwrap().up_to_symmetry();
        let mut worker = counter.worker();
        let mut total = Count::default();
        for task in 0..counter.tasks() {
            assert_eq!(worker.count(task, &cancelled), None);
            total += worker.count(task, &Cancel::new()).unwrap();
        }
        assert_eq!(total, counter.total());
        assert_eq!(solutions(&problem).unwrap().cancelled_by(&cancelled).next(), None);
    }
}

#[test]
fn large_boards_are_listed_and_counted_as_brute_force_does() {
    support::nearly_full_boards().for_each(|problem| assert_agrees_with_brute_force(&problem));
}

#[test]
fn a_large_board_keeps_its_symmetry() {
    // The lattice of knight's moves through the centre is a solution that a half turn keeps.
    let lattice = (0..131).map(|column| Square::new((2 * column + 66) % 131, column));
    let fixed = lattice.filter(|queen| queen.column.abs_diff(65) % 16 != 1);
    let problem = Problem::new(Size::square(131).unwrap()).with_fixed(fixed).unwrap();
    assert_eq!(Counter::new(&problem).unwrap().up_to_symmetry().symmetries(), 2);
    assert_agrees_with_brute_force(&problem);
}

fn assert_agrees_with_brute_force(problem: &Problem) {
    let size = problem.size();
    let all = support::brute_force(problem);
    assert_eq!(&solutions(problem).unwrap().collect::<Vec<_>>(), &all);
    assert_eq!(count(problem), Ok(all.len() as u128));

    let image = |symmetry: &Symmetry, squares: &[Square]| {
        Placement::new(size, squares.iter().map(|&at| symmetry.apply(size, at))).unwrap()
    };
    let is_own = |symmetry: &&Symmetry| {
        [problem.fixed(), problem.blocked()]
            .iter()
            .all(|set| image(symmetry, set).squares() == *set)
    };
    let own: Vec<_> = Symmetry::of(size).iter().filter(is_own).collect();
    let first_image =
        |solution: &Placement| own.iter().map(|symmetry| image(symmetry, solution.squares())).min();
    let classes: BTreeSet<Placement> = all.iter().filter_map(first_image).collect();
    assert_eq!(count_unique(problem), Ok(classes.len() as u128));
    let mut unique = solutions(problem).unwrap().up_to_symmetry();
    assert!(unique.by_ref().eq(classes));
    assert_eq!(unique.found(), all.len() as u128);
}

proptest! {
    #![proptest_config(support::config(1500))]

    #[test]
    fn lists_and_counts_agree_with_brute_force(problem in support::problems()) {
        assert_agrees_with_brute_force(&problem);
    }
}
