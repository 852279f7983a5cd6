//! `--boards`, and other columns whose values are easy to lose.

use nqueens_harness::{Problem, Rules};

use super::support::GRID;
use crate::common::{Lab, number};

#[test]
fn each_row_ends_with_a_board_of_its_cost() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms random-best,annealing --sizes 6 --trials 40 --boards --out out");
    assert!(lab.read("out/trials.csv").lines().next().unwrap().ends_with(",solutions,board"));
    assert_eq!(lab.results("out")["summary.json"]["format_version"], 3);
    let strip = Problem::square(6).unwrap().strip();
    let rows = lab.csv("out/trials.csv");
    assert_eq!(rows.len(), 80);
    for row in rows {
        let board: Vec<u32> = serde_json::from_str(&row["board"]).unwrap();
        assert_eq!(strip.view(&board).cost(Rules::Classic) as f64, number(&row, "cost"));
    }
}

#[test]
fn boards_are_extended_and_merged() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --boards --history");
    let larger = format!("{sweep} --trials 90");
    lab.ok(&format!("{sweep} --trials 20 --out out"));
    lab.run_shards(&larger, 3, "out");
    lab.ok("merge out --out out");
    lab.assert_undisturbed("out", &larger);
    lab.refused(
        &format!("{GRID} --history --trials 90 --out out"),
        "--boards changed from on to off",
    );
    lab.refused("sweep --boards --summary-only", "use only one of them");
}

#[test]
fn unlimited_among_numbers_is_infinity() {
    let lab = Lab::new();
    lab.ok(
        "sweep --algorithms steepest,backtracking -n 6 --trials 1 --set restarts=0,5,unlimited --out out",
    );
    for file in ["out/summary.csv", "out/trials.csv"] {
        let rows = lab.csv(file);
        let values: Vec<_> = rows.iter().map(|row| row["param_restarts"].as_str()).collect();
        assert_eq!(values, ["0.0", "5.0", "inf", ""]);
    }
}
