//! `better_neighbours` in the trace of a hill climber, against trying every move.

use std::collections::BTreeSet;

use nqueens_board::{Board, Rules};
use serde_json::{Value, from_value};

use crate::common::Lab;

/// Every board that one move leads to from `queens`, in a traced `trial`.
fn neighbours(queens: &[u32], rows: u32, trial: &Value) -> BTreeSet<Vec<u32>> {
    let fixed: Vec<(u32, usize)> = from_value(trial["fixed"].clone()).unwrap();
    let blocked: Vec<(u32, usize)> = from_value(trial["blocked"].clone()).unwrap();
    let mut boards = BTreeSet::new();
    for column in 0..queens.len() {
        for row in 0..rows {
            let mut moved = queens.to_vec();
            match queens.iter().position(|&taken| taken == row) {
                Some(other) if trial["moves"] == "swap" => moved.swap(column, other),
                _ => moved[column] = row,
            }
            let has_queen = |&(row, column): &(u32, usize)| moved[column] == row;
            if fixed.iter().all(has_queen) && !blocked.iter().any(has_queen) {
                boards.insert(moved);
            }
        }
    }
    boards
}

#[test]
fn each_state_of_a_hill_climber_counts_the_moves_that_lower_its_cost() {
    let lab = Lab::new();
    let climbers =
        ["steepest", "first-choice:moves=swap", "random-neighbour", "stochastic:cutoff=3"];
    for (problem, rows, rules) in [
        ("-n 8", 8, Rules::Classic),
        ("-n 10x7", 10, Rules::Classic),
        ("-n 9 --fixed b4 --blocked 'a1 c3 d5 e2'", 9, Rules::Classic),
        ("-n 9 --rules no-three-in-line", 9, Rules::NoThreeInLine),
    ] {
        for climber in climbers {
            let trial = lab.json(&format!(
                "solve {problem} --algorithm {climber}:restarts=2 --seed 1 --trace=full"
            ));
            let cost =
                |queens: Vec<u32>| Board::with_rows(rows, queens).unwrap().view().cost(rules);
            for state in trial["trace"].as_array().unwrap() {
                let queens: Vec<u32> = from_value(state["board"].clone()).unwrap();
                let costs = neighbours(&queens, rows, &trial).into_iter().map(cost);
                let better = costs.filter(|&after| after < cost(queens.clone())).count();
                assert_eq!(state["better_neighbours"], better, "{climber} {problem}: {state}");
            }
        }
    }
}

#[test]
fn the_text_has_the_same_counts_and_other_searches_have_none() {
    let lab = Lab::new();
    let solve = "solve --start 45634565 --algorithm steepest --seed 1 --trace";
    let text = lab.ok(solve).stdout;
    for (line, state) in text.lines().skip(1).zip(lab.json(solve)["trace"].as_array().unwrap()) {
        assert!(line.contains(&format!("({} better neighbour", state["better_neighbours"])));
    }
    let annealing = lab.json("solve -n 8 --algorithm annealing --seed 1 --trace");
    assert!(annealing["trace"][0].get("better_neighbours").is_none());
}
