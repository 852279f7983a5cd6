//! `by-step.csv`. The tests of `--history` compare it too, after shards, merges and interruptions.

use std::fs;

use serde_json::Value;

use crate::common::{Lab, number};

fn whole(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// The states of a traced `trial` up to a step.
fn states_until(trial: &Value, step: u64) -> impl Iterator<Item = &Value> {
    trial["trace"].as_array().unwrap().iter().take_while(move |state| whole(&state["step"]) <= step)
}

#[test]
fn each_row_is_the_mean_of_the_traces() {
    let lab = Lab::new();
    for (algorithm, max_steps) in [
        ("steepest", 100),
        ("random-restart", 30),
        ("annealing:accept=0.5", 1234),
        ("genetic:population=7:generations=10:restarts=2", 100),
        ("genetic:survivors=steady", 60),
        ("local-beam", 20),
        ("mimic:population=30", 20),
    ] {
        let flags = format!("-n 7 --seed 3 --trials 5 --max-steps {max_steps}");
        lab.ok(&format!("sweep --algorithms {algorithm} {flags} --history --overwrite --out out"));
        let trials = lab.json(&format!("solve --algorithm {algorithm} {flags} --trace=full"));
        let trials = trials.as_array().unwrap();
        let rows = lab.csv("out/by-step.csv");

        let longest = trials.iter().map(|trial| whole(&trial["steps"])).max().unwrap();
        let is_shown = |step: &u64| *step <= 1000 || step.is_multiple_of(100) || *step == longest;
        let steps = rows.iter().map(|row| number(row, "step") as u64);
        assert!(steps.eq((0..=longest).filter(is_shown)), "{algorithm}");

        for row in &rows {
            let step = number(row, "step") as u64;
            let mean = |value: &dyn Fn(&Value) -> Option<f64>| {
                Some(trials.iter().map(value).sum::<Option<f64>>()? / trials.len() as f64)
            };
            let best = mean(&|trial| {
                states_until(trial, step).map(|state| whole(&state["cost"]) as f64).reduce(f64::min)
            });
            let population = mean(&|trial| states_until(trial, step).last()?["mean_cost"].as_f64());
            let solved = mean(&|trial| {
                Some((trial["solved"] == true && whole(&trial["steps"]) <= step).into())
            });
            let running = trials.iter().filter(|trial| whole(&trial["steps"]) >= step).count();
            for (column, expected) in [
                ("running", Some(running as f64)),
                ("solved_share", solved),
                ("cost_mean", best),
                ("fitness_mean", best.map(|cost| 21.0 - cost)),
                ("population_cost_mean", population),
                ("population_fitness_mean", population.map(|cost| 21.0 - cost)),
            ] {
                let agrees = match expected {
                    Some(expected) => (number(row, column) - expected).abs() < 1e-8,
                    None => row[column].is_empty(),
                };
                assert!(agrees, "{column} is not {expected:?} in {row:?}");
            }
        }
    }
}

#[test]
fn populations_are_extended_sharded_and_merged() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms genetic:population=7,local-beam -n 9 --history";
    lab.ok(&format!("{sweep} --trials 5 --out out"));
    lab.run_shards(&format!("{sweep} --trials 40 --threads 3"), 3, "out");
    lab.ok("merge out --out joined");
    lab.assert_undisturbed("joined", &format!("{sweep} --trials 40 --threads 1"));
    let rows = lab.csv("joined/by-step.csv");
    assert!(rows.iter().all(|row| number(row, "population_cost_mean") >= number(row, "cost_mean")));

    // The chart needs only the summary.
    fs::remove_dir_all(lab.path("joined/state")).unwrap();
    assert!(lab.ok("report joined").stdout.contains("fitness-by-step.svg"));
}

#[test]
fn a_folder_of_format_2_gains_its_means_from_its_histories() {
    let lab = Lab::new();
    lab.copy(&format!("{}/tests/fixtures/format-2/history", env!("CARGO_MANIFEST_DIR")), "out");
    let rows = lab.timed_rows("out");
    lab.ok("sweep out/experiment.toml --out out");
    lab.assert_kept("out", &rows);
    lab.ok("sweep out/experiment.toml --out fresh");
    assert_eq!(lab.read("out/by-step.csv"), lab.read("fresh/by-step.csv"));
}

#[test]
fn a_users_own_file_stays_unless_the_name_is_needed() {
    let lab = Lab::new();
    fs::create_dir(lab.path("out")).unwrap();
    lab.write("out/by-step.csv", "mine");
    lab.ok("sweep -n 6 --trials 5 --out out");
    assert_eq!(lab.read("out/by-step.csv"), "mine");
    lab.ok("sweep -n 6 --trials 5 --out out --overwrite --history");
    assert_eq!(lab.read("out/by-step-kept-1.csv"), "mine");
}
