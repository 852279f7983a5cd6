//! Folders that were stored by a release. They are never made again: a new format adds its own.
//! `format_3` has the tests of all that the third format added.

mod format_3;

use serde_json::Value;

use crate::common::{Lab, number};

const SWEEP: &str = "sweep out/experiment.toml";

fn opened(fixture: &str) -> Lab {
    let lab = Lab::new();
    lab.copy(&format!("{}/tests/fixtures/{fixture}", env!("CARGO_MANIFEST_DIR")), "out");
    lab
}

/// Checks that `out` has the files of `sweep` in a new folder, apart from what its release did not
/// store. The test of missing counts, below, checks those.
#[track_caller]
fn assert_like_a_new_sweep(lab: &Lab, sweep: &str) {
    fn drop_new_counts(value: &mut Value) {
        const NEW: [&str; 6] = [
            "backtracks",
            "backtracks_mean",
            "steps_max",
            "long_trials",
            "finds",
            "format_version",
        ];
        match value {
            Value::Object(fields) => {
                fields.retain(|name, _| !NEW.contains(&name.as_str()));
                fields.values_mut().for_each(drop_new_counts);
            }
            Value::Array(items) => items.iter_mut().for_each(drop_new_counts),
            _ => {}
        }
    }
    lab.ok(&format!("{sweep} --out new"));
    let [mut continued, mut new] = ["out", "new"].map(|folder| lab.results(folder));
    continued.values_mut().chain(new.values_mut()).for_each(drop_new_counts);
    assert!(continued.contains_key("summary.csv"));
    assert_eq!(continued, new);
}

#[test]
fn backtracks_that_were_not_stored_are_missing() {
    let lab = opened("format-2/drawn");
    let old_trials = number(&lab.csv("out/summary.csv")[0], "trials");
    lab.ok("merge out --out joined");
    assert!(lab.csv("joined/trials.csv").iter().all(|row| row["backtracks"].is_empty()));
    assert!(lab.csv("joined/summary.csv").iter().all(|row| row["backtracks_mean"].is_empty()));
    assert_eq!(lab.results("joined")["summary.json"]["format_version"], 2);

    let larger = format!("{SWEEP} --trials 9");
    lab.ok(&format!("{larger} --out out"));
    lab.ok(&format!("{larger} --out new"));
    assert_eq!(lab.results("out")["summary.json"]["format_version"], 3);
    let rows = lab.csv("out/trials.csv");
    for (row, new) in rows.iter().zip(lab.csv("new/trials.csv")) {
        let is_old = number(row, "trial") < old_trials;
        assert_eq!(row["backtracks"], if is_old { "" } else { &new["backtracks"] });
    }
    let counted = &rows[old_trials as usize..9];
    let total: f64 = counted.iter().map(|row| number(row, "backtracks")).sum();
    let mean = number(&lab.csv("out/summary.csv")[0], "backtracks_mean");
    assert_eq!(mean, total / counted.len() as f64);
}

#[test]
fn the_extremes_of_stored_steps_are_exact_or_missing() {
    let lab = opened("format-1/interrupted");
    lab.ok(&format!("{SWEEP} --out out"));
    let rows = lab.csv("out/trials.csv");
    let summary = lab.csv("out/summary.csv");
    let steps = |n: &str| -> Vec<u64> {
        let of_size = rows.iter().filter(|row| row["n"] == n);
        of_size.map(|row| row["steps"].parse().unwrap()).collect()
    };
    assert_eq!(summary[0]["steps_min"], steps("8").iter().min().unwrap().to_string());
    assert_eq!(summary[0]["steps_max"], steps("8").iter().max().unwrap().to_string());
    // That release rounded the steps of its long trials.
    assert_eq!(summary[1]["steps_min"], steps("40").iter().min().unwrap().to_string());
    assert_eq!(summary[1]["steps_max"], "");
}

#[test]
fn a_finished_folder_of_format_1_opens_and_grows() {
    let lab = opened("format-1/finished");
    let rows = lab.timed_rows("out");
    let summary = nqueens_store::input::summary(&lab.path("out")).unwrap();
    assert!(summary.is_complete());
    lab.ok(&format!("{SWEEP} --out out"));
    assert_eq!(lab.timed_rows("out").len(), rows.len());

    let larger = format!("{SWEEP} --trials 30");
    lab.ok(&format!("{larger} --out out"));
    assert_like_a_new_sweep(&lab, &larger);
    lab.assert_kept("out", &rows);
}

#[test]
fn a_folder_of_format_2_opens_and_merges() {
    let lab = opened("format-2/finished");
    let results = nqueens_harness::Results::read(lab.path("out")).unwrap();
    assert!(results.summary().is_complete() && results.report().contains("not ranked"));
    lab.ok("merge out --out joined");
    // That release wrote 0 for the counts that the solver `still` did not make.
    let mut expected = lab.timed_rows("out");
    for row in expected.iter_mut().filter(|row| row["config"] == "still") {
        for count in ["steps", "restarts", "evaluations"] {
            assert_eq!(row.insert(count.to_owned(), String::new()).unwrap(), "0");
        }
    }
    assert_eq!(lab.timed_rows("joined"), expected);
    assert!(lab.read("joined/summary.json").contains(r#""code_version":"1""#));
}

#[test]
fn folders_of_instances_and_histories_open_and_grow() {
    for fixture in ["format-2/given", "format-2/drawn", "format-2/history"] {
        let lab = opened(fixture);
        let rows = lab.timed_rows("out");
        let larger = format!("{SWEEP} --trials 9");
        lab.ok(&format!("{larger} --out out"));
        assert_like_a_new_sweep(&lab, &larger);
        lab.assert_kept("out", &rows);
    }
}

#[test]
fn an_interrupted_folder_of_format_1_finishes() {
    let lab = opened("format-1/interrupted");
    let rows = lab.timed_rows("out");
    assert!(!nqueens_store::input::summary(&lab.path("out")).unwrap().is_complete());
    assert!(lab.ok(&format!("{SWEEP} --out out")).stderr.contains("continuing in out"));
    assert_like_a_new_sweep(&lab, SWEEP);
    lab.assert_kept("out", &rows);
}

#[test]
fn a_folder_that_ran_to_a_precision_opens_and_tightens() {
    let lab = opened("format-2/precise");
    let rows = lab.timed_rows("out");
    let summary = nqueens_store::input::summary(&lab.path("out")).unwrap();
    assert!(
        summary.is_complete() && summary.cells().iter().all(|combination| combination.is_precise())
    );
    let tighter = format!("{SWEEP} --precision 10%");
    lab.ok(&format!("{tighter} --out out"));
    assert_like_a_new_sweep(&lab, &tighter);
    lab.assert_kept("out", &rows);
}

#[test]
fn a_folder_of_a_program_opens_and_merges_without_the_program() {
    let lab = opened("format-3/program");
    let rows = lab.timed_rows("out");
    let crashes: Vec<_> = rows.iter().filter(|row| row["stop"] == "crashed").collect();
    assert!(!crashes.is_empty() && crashes.iter().all(|row| row["steps"].is_empty()));
    lab.ok("merge out --out joined");
    assert_eq!(lab.timed_rows("joined"), rows);
    assert_eq!(lab.csv("joined/summary.csv")[0]["crashed"], crashes.len().to_string());
    lab.refused(&format!("{SWEEP} --out out"), "never starts a program");
}

#[test]
fn a_folder_of_format_3_opens_and_grows() {
    let lab = opened("format-3/boards");
    let rows = lab.timed_rows("out");
    assert!(rows.iter().all(|row| row["board"].starts_with('[')));
    let larger = format!("{SWEEP} --trials 9");
    lab.ok(&format!("{larger} --out out"));
    assert_like_a_new_sweep(&lab, &larger);
    lab.assert_kept("out", &rows);
}

#[test]
fn wall_clock_times_are_shown_as_they_were_and_never_pooled() {
    let lab = opened("format-1/finished");
    let stored = lab.csv("out/summary.csv");
    let old = nqueens_store::input::summary(&lab.path("out")).unwrap();
    for (result, row) in old.cells().iter().zip(&stored) {
        assert_eq!(result.estimates.seconds_mean, row["seconds_mean"].parse().ok());
        assert!(!result.has_comparable_times() && result.seconds_interval().is_none());
    }
    assert!(old.to_string().contains("on the wall clock"));

    let extended = lab.ok(&format!("{SWEEP} --trials 30 --out out"));
    assert!(extended.stderr.contains("shows only the processor times"), "{}", extended.stderr);
    let new = nqueens_store::input::summary(&lab.path("out")).unwrap();
    assert!(new.cells().iter().all(|result| result.has_comparable_times()));
}

#[test]
fn a_folder_with_processor_times_opens_with_its_intervals_and_grows() {
    let lab = opened("format-3/times");
    let summary = nqueens_store::input::summary(&lab.path("out")).unwrap();
    for (result, row) in summary.cells().iter().zip(lab.csv("out/summary.csv")) {
        let (low, high) = result.seconds_interval().unwrap();
        assert!((low / number(&row, "seconds_per_solution_low") - 1.0).abs() < 1e-9);
        assert!((high / number(&row, "seconds_per_solution_high") - 1.0).abs() < 1e-9);
        assert!(result.has_comparable_times());
    }
    assert_eq!(summary.time_note(), None);

    let rows = lab.timed_rows("out");
    let larger = format!("{SWEEP} --trials 9");
    lab.ok(&format!("{larger} --out out"));
    lab.assert_kept("out", &rows);
    assert_eq!(lab.timed_rows("out").len(), rows.len() + 3);
}
