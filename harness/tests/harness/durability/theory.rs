//! Exact values that are split, interrupted, added and left off.

use serde_json::Value;

use super::support::wait_until;
use crate::common::Lab;

const SWEEP: &str =
    "sweep --algorithms random-best,steepest --sizes 4,5 --sideways 0,3 --trials 10";

/// How many combinations have their exact values saved.
fn exact_combinations(lab: &Lab, folder: &str) -> usize {
    let Ok(json) = std::fs::read(lab.path(folder).join("state/progress.json")) else { return 0 };
    let state: Value = serde_json::from_slice(&json).unwrap();
    let combinations = state["content"]["progress"].as_array().unwrap();
    combinations.iter().filter(|combination| !combination["exact"].is_null()).count()
}

#[test]
fn shards_share_out_the_theory() {
    let lab = Lab::new();
    let sweep = format!("{SWEEP} --theory");
    lab.run_shards(&sweep, 3, "out");
    let shares = (0..3).map(|index| exact_combinations(&lab, &format!("out/shard-{index}-of-3")));
    assert_eq!(shares.sum::<usize>(), 8);
    lab.ok("merge out --out out");
    lab.assert_undisturbed("out", &sweep);
}

#[test]
fn theory_comes_and_goes_without_a_trial() {
    let lab = Lab::new();
    let sweep = format!("{SWEEP} --theory");
    lab.ok(&format!("{SWEEP} --out out"));
    let rows = lab.timed_rows("out");
    lab.ok(&format!("{sweep} --shard 0/2 --out out"));
    lab.refused("merge out --out out", "shard 1/2 is missing");
    lab.ok(&format!("{sweep} --shard 1/2 --out out"));
    lab.ok("merge out --out out");
    lab.assert_undisturbed("out", &sweep);
    lab.ok(&format!("{SWEEP} --out out"));
    lab.assert_undisturbed("out", SWEEP);
    lab.assert_kept("out", &rows);
}

#[test]
fn interrupted_theory_keeps_the_results_and_the_finished_combinations() {
    let lab = Lab::new();
    let line = "sweep --algorithms random-best,stochastic,steepest --sizes 4,8 \
                --sideways 10,100,1000 --trials 10 --theory --threads 1 --out out";
    let running = lab.start(line);
    wait_until("an exact value", || exact_combinations(&lab, "out") > 0);
    running.signal("TERM");
    assert_eq!(running.end().status, Some(130));
    assert!((1..18).contains(&exact_combinations(&lab, "out")));
    assert_eq!((lab.csv("out/summary.csv").len(), lab.timed_rows("out").len()), (18, 180));
    lab.refused("merge out --out out", "the sweep in out is unfinished");
}
