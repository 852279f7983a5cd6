//! `harness theory`, run as a user would.

use crate::common::{Lab, Ran};
use serde_json::{Value, json};

fn theory(args: &str) -> Ran {
    Lab::new().run(&format!("theory {args}"))
}

fn printed(args: &str) -> String {
    Lab::new().ok(&format!("theory {args}")).stdout
}

fn rows(args: &str) -> Vec<Value> {
    serde_json::from_str(&printed(&format!("{args} --format json"))).unwrap()
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn json_has_the_columns_of_the_reference() {
    let rows = rows("-n 6 --algorithm steepest:order=top-down --sideways 0,100");
    let as_csv = |row: &Value| {
        let means = [
            "steps_success_mean",
            "steps_failure_mean",
            "expected_restarts",
            "expected_steps_with_restarts",
        ];
        let means = means.map(|key| format!("{:.6}", row[key].as_f64().unwrap())).join(",");
        let name = row["algorithm"].as_str().unwrap();
        let rate = row["success_rate"].as_f64().unwrap();
        format!("{},{name},{},{rate:.8},{means}", row["n"], row["sideways"])
    };
    assert_eq!(
        rows.iter().map(as_csv).collect::<Vec<_>>(),
        [
            "6,steepest:order=top-down,0,0.10528121,3.114414,2.204796,8.498371,21.851588",
            "6,steepest:order=top-down,100,0.17736197,3.813414,102.498346,4.638187,479.219940",
        ]
    );
}

#[test]
fn swaps_and_random_neighbours_match_the_reference_to_the_digit() {
    let table = include_str!("../../../crates/hill-climbing/tests/data/more-exact-rates.csv");
    let reference: Vec<Vec<_>> =
        table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(reference.len(), 26);
    for expected in reference {
        let row = &rows(&format!("-n {} --algorithm {}", expected[0], expected[1]))[0];
        let [rate, steps] =
            ["success_rate", "steps_success_mean"].map(|key| row[key].as_f64().unwrap());
        assert_eq!([format!("{rate:.8}"), format!("{steps:.6}")], expected[2..], "{row}");
    }
}

#[test]
fn each_kind_of_move_has_its_own_totals() {
    let text = printed("-n 6 --algorithm steepest --set moves=shift,swap");
    assert!(text.contains("\n46,656 boards: 4 solutions"), "{text}");
    assert!(text.contains("\n720 permutations: 4 solutions"), "{text}");
}

#[test]
fn a_sweep_has_exact_values_for_swaps_past_8_and_none_with_a_cutoff() {
    let lab = Lab::new();
    let configs = "random-neighbour,random-neighbour:moves=swap,steepest:moves=swap:cutoff=2";
    lab.ok(&format!("sweep --algorithms {configs} --sizes 9 --trials 5 --theory --out run"));
    let summary = lab.csv("run/summary.csv");
    let exact = summary.iter().map(|row| row["exact_success_rate"].parse::<f64>().ok());
    let exact: Vec<_> = exact.flatten().collect();
    let rate = &rows("-n 9 --algorithm random-neighbour:moves=swap")[0]["success_rate"];
    assert_eq!((summary.len(), exact.len()), (3, 1));
    assert!((exact[0] - rate.as_f64().unwrap()).abs() < 1e-6, "{exact:?}");
}

#[test]
fn text_has_a_row_for_each_limit_within_100_columns() {
    let text = printed("-n 4 --algorithm random-best --sideways 0,1");
    for row in [
        "random-best 0 0.41931966 1.929201 1.281694 1.384815 3.704111",
        "random-best 1 1.00000000 2.839518 - 0.000000 2.839518",
    ] {
        assert!(text.lines().any(|line| words(line) == words(row)), "{text}");
    }
    assert!(text.contains("256 boards: 2 solutions"), "{text}");
    let wide =
        printed("-n 6 --algorithm first-choice:order=top-down:restarts=unlimited --sideways 10000");
    assert!(wide.lines().all(|line| line.chars().count() <= 100), "{wide}");
}

#[test]
fn a_name_sets_defaults_and_restarts_cover_the_whole_trial() {
    let rows = rows("-n 5 --algorithm sideways-move,random-restart,steepest:restarts=1");
    assert_eq!((&rows[0]["sideways"], &rows[0]["success_rate"]), (&json!(10), &json!(0.93536)));
    assert_eq!(
        (&rows[1]["success_rate"], &rows[1]["trial_success_rate"]),
        (&json!(0.73248), &json!(1.0))
    );
    let twice = 1.0 - (1.0_f64 - 0.73248).powi(2);
    assert!((rows[2]["trial_success_rate"].as_f64().unwrap() - twice).abs() < 1e-12);
    assert!(printed("-n 5 --algorithm steepest:restarts=1").contains(&format!("{twice:.8}")));
}

#[test]
fn a_board_with_no_solution_has_no_mean_of_success() {
    let row = &rows("-n 3 --algorithm stochastic")[0];
    assert_eq!(row["success_rate"], 0.0);
    for key in ["steps_success_mean", "expected_restarts", "expected_steps_with_restarts"] {
        assert_eq!(row.get(key), Some(&Value::Null), "{key}");
    }
}

#[test]
fn the_census_counts_every_board() {
    // Two queens always attack each other.
    let pair = json!({"cost": 1, "boards": 4, "solutions": 0, "local_minima": 0, "plateaus": 4});
    assert_eq!(rows("-n 2 --census"), [pair]);
    let text = printed("-n 6 --census");
    assert!(text.lines().any(|line| words(line) == ["0", "4", "4", "0", "0"]), "{text}");
    assert!(text.contains("46,656 boards: 4 solutions"), "{text}");
}

#[test]
fn the_thread_count_changes_no_digit() {
    let on = |threads| {
        printed(&format!(
            "-n 6 --algorithm stochastic --sideways 10 --format json --threads {threads}"
        ))
    };
    assert_eq!([on(2), on(7)], [on(1), on(1)]);
}

#[test]
fn a_wasted_sideways_limit_gets_a_warning() {
    let stderr = |args| theory(args).stderr;
    assert!(stderr("-n 5 --algorithm steepest --sideways 100").contains("random-best"));
    assert_eq!(stderr("-n 5 --algorithm random-best --sideways 100"), "");
}

#[test]
fn what_has_no_theory_is_refused_with_the_cause() {
    for (args, cause) in [
        ("-n 9 --algorithm steepest", "3 GB"),
        ("-n 1000000 --algorithm steepest", "the limit is n = 8"),
        ("-n 9 --algorithm random-neighbour --set moves=swap,shift", "3 GB"),
        ("-n 9 --census", "3 GB"),
        ("-n 11 --algorithm steepest:moves=swap", "for swaps n = 10"),
        ("-n 6 --algorithm steepest:cutoff=3", "steepest:cutoff=3 has no exact theory"),
        ("-n 6 --algorithm random-neighbour --set cutoff=3", "with no cutoff"),
        ("-n 0 --algorithm steepest", "--size"),
        ("-n 6x8 --algorithm steepest", "n × n"),
        ("-n 8 --algorithm backtracking --sideways 1", "backtracking has no exact theory"),
        ("-n 8 --algorithm stepest", "steepest"),
        ("-n 8 --sideways 0,10001 --algorithm steepest", "at most 10000"),
        ("-n 8 --census --sideways 1", "--census"),
    ] {
        let output = theory(args);
        let message = output.stderr;
        assert_eq!((output.status, output.stdout.len()), (Some(2), 0), "{args}");
        assert!(message.contains(cause), "{args}: {message}");
    }
}
