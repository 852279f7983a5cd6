//! `--history`, and its export.

use std::collections::BTreeMap;
use std::fs;

use super::support::{ENDLESS, GRID};
use crate::common::{Lab, Record, number};

/// The step, evaluations and cost of each row, by setting and trial.
fn histories(lab: &Lab, folder: &str) -> BTreeMap<(String, String), Vec<[u64; 3]>> {
    let mut histories: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in lab.csv(&format!("{folder}/history.csv")) {
        histories.entry(key(&row)).or_default().push(wholes(&row, ["step", "evaluations", "cost"]));
    }
    histories
}

fn key(row: &Record) -> (String, String) {
    (row["config"].clone(), row["trial"].clone())
}

fn wholes(row: &Record, columns: [&str; 3]) -> [u64; 3] {
    columns.map(|column| row[column].parse().unwrap())
}

#[test]
fn a_history_is_the_start_the_new_bests_and_the_end_of_the_trace() {
    let lab = Lab::new();
    let algorithms = "steepest,random-restart,annealing,genetic,min-conflicts";
    let problem = "-n 8 --max-evaluations 3000";
    lab.ok(&format!("sweep --algorithms {algorithms} {problem} --trials 4 --history --out out"));
    let histories = histories(&lab, "out");
    let trials = lab.csv("out/trials.csv");
    assert_eq!((histories.len(), trials.len()), (20, 20));
    for trial in trials {
        let config = &trial["config"];
        let seed = &trial["seed"];
        let run =
            lab.json(&format!("solve --algorithm {config} {problem} --seed {seed} --trace=full"));
        let mut expected: Vec<[u64; 3]> = Vec::new();
        for state in run["trace"].as_array().unwrap() {
            let state = ["step", "evaluations", "cost"].map(|name| state[name].as_u64().unwrap());
            if expected.last().is_none_or(|best| state[2] < best[2]) {
                expected.push(state);
            }
        }
        expected.push(wholes(&trial, ["steps", "evaluations", "cost"]));
        expected.dedup();
        assert_eq!(histories[&key(&trial)], expected, "{config}");
    }
}

#[test]
fn fitness_is_the_pairs_less_the_cost_even_below_zero() {
    let lab = Lab::new();
    lab.write("row.txt", "[0,0,0,0,0,0,0,0]");
    lab.ok("sweep --algorithms annealing --start row.txt --rules no-three-in-line --max-steps 50 --history --out out");
    let rows = lab.csv("out/history.csv");
    // 28 pairs and 56 triples.
    assert_eq!((&*rows[0]["cost"], &*rows[0]["fitness"]), ("84", "-56"));
    assert!(rows.iter().all(|row| number(row, "fitness") == 28.0 - number(row, "cost")));
}

#[test]
fn recording_changes_no_trial() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 40 --curves");
    lab.ok(&format!("{sweep} --out plain"));
    lab.ok(&format!("{sweep} --history --out out"));
    let plain = lab.results("plain");
    let recorded = lab.results("out");
    for name in ["summary.csv", "trials.csv", "curves.csv"] {
        assert_eq!(plain[name], recorded[name]);
    }
    assert!(
        !plain.contains_key("history.csv") && !lab.read("plain/summary.json").contains("history")
    );
    for (flag, version) in [("", 1), ("--history", 2)] {
        lab.ok(&format!("sweep --algorithms steepest -n 6 --trials 2 {flag} --out v{version}"));
        assert_eq!(lab.results(&format!("v{version}"))["summary.json"]["format_version"], version);
    }
    lab.refused(&format!("{sweep} --history --out plain"), "--history changed from off to on");
    lab.refused("report plain --ioh", "repeat it with --history");
}

#[test]
fn threads_shards_and_extensions_give_one_history() {
    for (flags, trials) in [("", 60), ("--summary-only", 1500), ("--random-blocked 2", 60)] {
        let lab = Lab::new();
        let sweep = format!("sweep --algorithms steepest -n 16 --history {flags}");
        lab.ok(&format!("{sweep} --trials 7 --out out"));
        lab.run_shards(&format!("{sweep} --trials {trials} --threads 3"), 2, "out");
        lab.ok("merge out --out joined");
        lab.assert_undisturbed("joined", &format!("{sweep} --trials {trials} --threads 1"));
        assert_eq!(histories(&lab, "joined").len(), trials);
        assert_eq!(lab.path("joined/trials.csv").exists(), flags != "--summary-only");
    }
}

#[test]
fn a_history_longer_than_a_block_merges() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms swap-repair -n 40000 --trials 3 --history";
    lab.run_shards(sweep, 2, "out");
    lab.ok("merge out --out out");
    assert!(fs::metadata(lab.path("out/state/trials.bin")).unwrap().len() > 3 << 16);
    lab.assert_undisturbed("out", sweep);
}

#[test]
fn a_killed_sweep_resumes_its_history() {
    let lab = Lab::new();
    let running = lab.start(&format!("{ENDLESS} --history --threads 1 --out out"));
    lab.wait_for_more_than(0, "out");
    running.kill();
    let sweep = ENDLESS.replace("1e7", &(lab.saved("out", 0) + 10).to_string()) + " --history";
    assert!(lab.ok(&format!("{sweep} --out out")).stderr.contains("continuing in out"));
    lab.assert_undisturbed("out", &sweep);
}

#[test]
fn a_users_own_history_csv_stays_unless_the_name_is_needed() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --trials 5 --out out");
    fs::create_dir(lab.path("out")).unwrap();
    lab.write("out/history.csv", "mine");
    lab.ok(&sweep);
    assert!(lab.ok(&sweep).stderr.contains("already finished"));
    lab.ok(&format!("{sweep} --overwrite"));
    assert_eq!(lab.read("out/history.csv"), "mine");
    lab.ok(&format!("{sweep} --overwrite --history"));
    assert_eq!(lab.read("out/history-kept-1.csv"), "mine");
    lab.ok(&format!("{sweep} --overwrite"));
    assert!(!lab.path("out/history.csv").exists());
}

#[test]
fn an_export_replaces_the_one_before() {
    let lab = Lab::new();
    let sweep = "sweep -n 6 --trials 3 --history --overwrite --out out --algorithms";
    lab.ok(&format!("{sweep} steepest,annealing"));
    lab.ok("report out --ioh");
    assert!(lab.ok(&format!("{sweep} steepest:sideways=2")).stderr.contains("report out --ioh"));
    lab.ok("report out --ioh");
    let folders =
        fs::read_dir(lab.path("out/ioh")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(folders.collect::<Vec<_>>(), ["1-steepest_sideways=2"]);
    let index = lab.read("out/ioh/1-steepest_sideways=2/IOHprofiler_f8000_QueenPairs.json");
    let index: serde_json::Value = serde_json::from_str(&index).unwrap();
    assert_eq!(index["scenarios"][0]["runs"].as_array().unwrap().len(), 3);
}
