//! Replays `golden.csv`, so that a seed means the same trial in every release and on every
//! platform.
//!
//! The table has a row for each trial of each command. A released row never changes: where the code
//! disagrees with it, the code is wrong.
//!
//! To add rows, as a new algorithm, parameter or choice must, append each command on a line of its
//! own, with a `--seed` and no `--timeout`, and run
//!
//! ```sh
//! cargo test --test golden -- --ignored record
//! ```
//!
//! That fills in those lines and no others. Set `NQUEENS_TEST_HARNESS` to record from a release.

mod common;

use std::collections::BTreeSet;

use common::Lab;
use serde_json::Value;

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden.csv");
/// The columns between `command` and `board`, as `solve` and `trials.csv` both name them.
const MEASURES: [&str; 7] =
    ["seed", "stop", "steps", "restarts", "evaluations", "cost", "solutions"];
/// A board whose text is longer is stored as a checksum.
const LONGEST_BOARD: usize = 24;

/// One trial's measures, and then its board.
type Trial = Vec<String>;

/// A command, and the trials that it gave. There are none until it is recorded.
struct Case {
    command: String,
    trials: Vec<Trial>,
}

fn read_table() -> Vec<Case> {
    let mut table = csv::ReaderBuilder::new().flexible(true).from_path(TABLE).unwrap();
    let rows: Vec<Vec<String>> = table.deserialize().map(Result::unwrap).collect();
    let case = |rows: &[Vec<String>]| Case {
        command: rows[0][0].clone(),
        trials: rows.iter().filter(|row| row.len() > 1).map(|row| row[1..].to_vec()).collect(),
    };
    rows.chunk_by(|row, next| row[0] == next[0]).map(case).collect()
}

fn write_table(cases: &[Case]) -> csv::Result<()> {
    let mut table = csv::Writer::from_path(TABLE)?;
    table.write_record([&["command"][..], &MEASURES, &["board"]].concat())?;
    for Case { command, trials } in cases {
        for trial in trials {
            table.write_record([command].into_iter().chain(trial))?;
        }
    }
    Ok(table.flush()?)
}

fn play(command: &str) -> Vec<Trial> {
    let lab = Lab::new();
    let trial = |measures: [String; 7], board| measures.into_iter().chain([board]).collect();
    if command.starts_with("sweep") {
        lab.ok(&format!("{command} --out out"));
        let rows = lab.csv("out/trials.csv").into_iter();
        rows.map(|row| trial(MEASURES.map(|name| row[name].clone()), String::new())).collect()
    } else {
        let runs = match lab.json(command) {
            Value::Array(runs) => runs,
            run => vec![run],
        };
        runs.iter().map(|run| trial(MEASURES.map(|name| text(&run[name])), board(run))).collect()
    }
}

/// The board of a trial, or all the solutions that it collected.
fn board(run: &Value) -> String {
    let found = ["boards", "board", "squares"].map(|key| &run[key]);
    let board = found.into_iter().find(|board| board.is_array()).expect("a trial shows its board");
    match board.to_string().replace(',', " ") {
        short if short.len() <= LONGEST_BOARD => short,
        long => format!("crc32:{:08x}", crc32fast::hash(long.as_bytes())),
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[test]
fn every_recorded_trial_replays() {
    let difference = |Case { command, trials: recorded }: &Case| {
        let now = play(command);
        (now != *recorded)
            .then(|| format!("{command}\n  recorded {recorded:?}\n  now      {now:?}"))
    };
    let differences: Vec<String> = read_table().iter().filter_map(difference).collect();
    let count = differences.len();
    assert!(count == 0, "{}\n{count} commands differ in {MEASURES:?}", differences.join("\n"));
}

#[test]
fn every_algorithm_parameter_and_choice_has_a_row() {
    let recorded: BTreeSet<String> = read_table().iter().flat_map(features_used).collect();
    let listing = Lab::new().json("algorithms");
    let offered = listing.as_array().unwrap().iter().flat_map(features_offered);
    let missing: Vec<String> = offered.filter(|feature| !recorded.contains(feature)).collect();
    assert!(missing.is_empty(), "no row has {missing:?}; the top of this file says how to add one");
}

/// `name`, `name:key` and `name:key=value`, for the `--algorithm` of a case.
fn features_used(case: &Case) -> Vec<String> {
    let mut words = case.command.split(' ').skip_while(|word| *word != "--algorithm");
    let Some(algorithm) = words.nth(1) else { return Vec::new() };
    let mut parts = algorithm.split(':');
    let name = parts.next().unwrap();
    let settings = parts.flat_map(|setting| [setting.split('=').next().unwrap(), setting]);
    settings.map(|setting| format!("{name}:{setting}")).chain([name.to_owned()]).collect()
}

/// The same, for an entry of `harness algorithms`: its parameters, and the words that they take
/// besides their defaults. Those of a preset belong to the algorithm that it is short for.
fn features_offered(entry: &Value) -> Vec<String> {
    let name = text(&entry["name"]);
    let mut features = vec![name.clone()];
    if entry["config"] == entry["name"] {
        for parameter in entry["parameters"].as_array().unwrap() {
            let key = text(&parameter["name"]);
            let mut words: Vec<_> =
                parameter["choices"].as_array().unwrap().iter().map(text).collect();
            if text(&parameter["values"]).contains("unlimited") {
                words.push("unlimited".to_owned());
            }
            let choices = words.into_iter().filter(|word| parameter["default"] != *word);
            features.extend(choices.map(|choice| format!("{name}:{key}={choice}")));
            features.push(format!("{name}:{key}"));
        }
    }
    features
}

#[test]
#[ignore = "writes the table"]
fn record() {
    let mut cases = read_table();
    for case in cases.iter_mut().filter(|case| case.trials.is_empty()) {
        case.trials = play(&case.command);
    }
    write_table(&cases).unwrap();
}
