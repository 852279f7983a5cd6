//! A sweep names the machines that ran its trials.

use serde_json::{Value, json};

use crate::common::Lab;

const SWEEP: &str = "sweep --algorithms random-best --sizes 6";

fn summary(lab: &Lab, folder: &str) -> Value {
    serde_json::from_str(&lab.read(&format!("{folder}/summary.json"))).unwrap()
}

/// Makes the state in `folder` say that another machine ran its trials, and returns that machine.
fn assign_to(lab: &Lab, folder: &str, processor: &str) -> Value {
    let machine =
        json!({"os": "plan9", "architecture": "mips", "processor": processor, "cores": 3});
    let path = format!("{folder}/state/progress.json");
    let mut state: Value = serde_json::from_str(&lab.read(&path)).unwrap();
    state["content"]["machines"] = json!([machine]);
    state["crc32"] = crc32fast::hash(state["content"].to_string().as_bytes()).into();
    lab.write(&path, state.to_string());
    machine
}

#[test]
fn a_merge_names_the_machines_of_its_shards() {
    let lab = Lab::new();
    lab.run_shards(&format!("{SWEEP} --trials 20"), 2, "out");
    let first = assign_to(&lab, "out/shard-0-of-2", "Abacus");
    let second = assign_to(&lab, "out/shard-1-of-2", "Slide rule");
    lab.ok("merge out --out out");
    assert_eq!(summary(&lab, "out")["machine"], first);
    assert_eq!(summary(&lab, "out")["machines"], json!([first, second]));
    assert!(lab.read("out/report.html").contains("Abacus (3 cores, plan9) and on Slide rule"));
}

#[test]
fn a_machine_is_named_only_once_it_has_run_a_trial() {
    let lab = Lab::new();
    lab.ok(&format!("{SWEEP} --trials 20 --out out"));
    let here = summary(&lab, "out")["machine"].clone();
    let there = assign_to(&lab, "out", "Abacus");
    std::fs::remove_file(lab.path("out/summary.json")).unwrap();
    lab.ok(&format!("{SWEEP} --trials 20 --out out"));
    assert_eq!(summary(&lab, "out")["machine"], there);
    assert_eq!(summary(&lab, "out")["machines"], Value::Null);
    lab.ok(&format!("{SWEEP} --trials 30 --out out"));
    assert_eq!(summary(&lab, "out")["machines"], json!([there, here]));
}

#[test]
fn an_earlier_releases_folder_keeps_the_machine_in_its_summary() {
    let lab = Lab::new();
    lab.copy(&format!("{}/tests/fixtures/format-2/history", env!("CARGO_MANIFEST_DIR")), "out");
    let mut earlier = summary(&lab, "out");
    earlier["machine"]["processor"] = "Abacus".into();
    lab.write("out/summary.json", earlier.to_string());
    lab.ok("sweep out/experiment.toml --trials 9 --out out");
    assert_eq!(summary(&lab, "out")["machines"][0], earlier["machine"]);
}
