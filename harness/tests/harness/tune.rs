//! `harness tune`.

use std::collections::HashMap;

use serde_json::Value;

use crate::common::{Lab, number};

fn work(measured: &Value) -> f64 {
    measured["evaluations_per_solution"].as_f64().unwrap()
}

#[test]
fn the_sideways_limit_comes_within_two_percent_of_the_exact_optimum() {
    let lab = Lab::new();
    // Each move takes a scan of 56, and so does the end of each failed attempt. Each start takes
    // one.
    let exact = |row: &Value| {
        let [steps, restarts] = ["expected_steps_with_restarts", "expected_restarts"]
            .map(|key| row[key].as_f64().unwrap());
        56.0 * (steps + restarts) + restarts + 1.0
    };
    let mut known = HashMap::new();
    let mut theory = |config: &str| {
        let find = || exact(&lab.json(&format!("theory -n 8 --algorithm {config}"))[0]);
        *known.entry(config.to_owned()).or_insert_with(find)
    };
    let [fewer, best, more] =
        [4, 5, 6].map(|limit| theory(&format!("random-best:sideways={limit}")));
    assert!(best < fewer.min(more));
    for seed in 1..=3 {
        let tuned = lab.json(&format!("tune --algorithm random-best -n 8 --seed {seed}"));
        let exact = theory(tuned["config"].as_str().unwrap());
        assert!(exact <= 1.02 * best, "{}", tuned["config"]);
        assert!((work(&tuned) / exact - 1.0).abs() < 0.05);
        assert_eq!(tuned["default"]["config"], "random-best");
        assert_eq!(tuned["may_be_noise"], false);
    }
}

#[test]
fn every_algorithm_with_parameters_has_a_space_and_keeps_within_its_effort() {
    let lab = Lab::new();
    for entry in lab.json("algorithms").as_array().unwrap() {
        let line = format!("tune --algorithm {} -n 6 --effort 30000", entry["name"]);
        if entry["name"] == "construction" {
            lab.refused(&line, "nothing to tune");
            continue;
        }
        let tuned = lab.json(&line);
        let raced = tuned["candidates"].as_array().unwrap();
        let in_races: u64 =
            raced.iter().map(|setting| setting["evaluations"].as_u64().unwrap()).sum();
        let spent = tuned["evaluations_spent"].as_u64().unwrap();
        assert!(raced.len() > 1 && in_races < spent && spent <= 30_000, "{line}: {spent}");
    }
}

#[test]
fn threads_change_nothing_and_a_sweep_confirms_the_figure() {
    let lab = Lab::new();
    let line = "tune --algorithm annealing -n 20 --effort 2e6";
    let tuned = lab.json(&format!("{line} --threads 1 --out one"));
    lab.ok(&format!("{line} --threads 3 --out three"));
    for name in ["tune.json", "candidates.csv"] {
        assert_eq!(lab.read(&format!("one/{name}")), lab.read(&format!("three/{name}")));
    }
    assert_eq!(serde_json::from_str::<Value>(&lab.read("one/tune.json")).unwrap(), tuned);
    assert_eq!(lab.csv("one/candidates.csv")[0]["config"], tuned["config"]);
    assert!(work(&tuned) < work(&tuned["default"]) / 2.0);

    let sweep = format!("sweep --algorithms {} -n 20 --work-precision 5%", tuned["config"]);
    lab.ok(&format!("{sweep} --out check"));
    let swept = number(&lab.csv("check/summary.csv")[0], "evaluations_per_solution");
    assert!((work(&tuned) / swept - 1.0).abs() < 0.25, "{swept}: {tuned}");
}

#[test]
fn the_winner_is_among_the_given_values_even_if_the_default_is_better() {
    let tuned = Lab::new()
        .json("tune --algorithm steepest:sideways=1 -n 8 --set restarts=0,1 --effort 1e5");
    assert!(tuned["config"].as_str().unwrap().ends_with("sideways=1"));
    let tuned = Lab::new().json("tune --algorithm steepest -n 8 --sideways 500..900 --effort 1e7");
    let limit: u64 = tuned["config"].as_str().unwrap().split('=').nth(1).unwrap().parse().unwrap();
    assert!((500..=900).contains(&limit) && tuned["gain"].as_f64() < Some(0.5));
}

#[test]
fn a_gain_between_equals_is_put_down_to_chance() {
    // Random picks ignore the order.
    let line = "tune --algorithm random-best -n 8 --set order=top-down,random --effort 1e6";
    assert!(Lab::new().ok(line).stdout.contains("may be due to chance"));
}

#[test]
fn an_exact_solvers_winner_is_the_best_of_a_sweep() {
    let lab = Lab::new();
    let tuned = lab.json("tune --algorithm csp -n 12");
    let grid = "--set inference=none,forward,mac --set variable=first,mrv --set value=first,lcv";
    let swept = lab.json(&format!("sweep --algorithms csp -n 12 {grid}"));
    let least = swept["cells"].as_array().unwrap().iter().map(work).reduce(f64::min);
    assert_eq!(Some(work(&tuned)), least);
}

#[test]
fn too_little_effort_is_said_to_be_so() {
    let ran = Lab::new().run("tune --algorithm annealing -n 100 --effort 1000");
    assert!(ran.status == Some(1) && ran.stdout.contains("larger --effort"), "{ran:?}");
}

#[test]
fn bad_input_is_refused() {
    let lab = Lab::new();
    lab.write("file", "");
    for (flags, cause) in [
        ("sa -n 3", "has no solution"),
        ("sa", "size is missing"),
        ("sa -n 8 --set temprature=1..2", "temperature"),
        ("sa -n 8 --set temperature=2..1", "backward"),
        ("sa -n 8 --set temperature=1..", "both its ends"),
        ("sa -n 8 --set accept=0..2", "too large"),
        ("sa -n 8 --set moves=shift..swap", "list the values"),
        ("sa:moves=swap -n 8 --set moves=shift,swap", "fixed in --algorithm"),
        (
            "ga -n 8 --set elite=50..60 --effort 1e4",
            "none of the settings with these values can run",
        ),
        ("sa -n 8 --effort 10", "too small"),
        ("sa -n 8 --out file", "not a folder"),
    ] {
        lab.refused(&format!("tune --algorithm {flags}"), cause);
    }
}
