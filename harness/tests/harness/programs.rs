//! Programs as algorithms. The program here is the harness itself, so these tests need only Rust.
//! scripts/test_programs.py has programs in other languages, and programs that misbehave.

use crate::common::Lab;

const HARNESS: &str = env!("CARGO_BIN_EXE_harness");

/// The flag for a program called `mine` that runs `harness` with these `arguments`.
fn mine(arguments: &str) -> String {
    let value = format!("mine='{HARNESS}' {arguments}");
    format!("--program {}", shlex::try_quote(&value).unwrap())
}

fn hill_climber() -> String {
    mine("solve -n {n} --seed {seed} --algorithm random-best --format json")
}

#[test]
fn a_program_has_the_trials_of_the_algorithm_that_it_runs() {
    let lab = Lab::new();
    lab.ok(&format!(
        "sweep {} --algorithms random-best -n 6 --trials 12 --out out",
        hill_climber()
    ));
    let rows = lab.csv("out/trials.csv");
    let (ours, theirs) = rows.split_at(12);
    for (our, their) in ours.iter().zip(theirs) {
        assert_eq!(their["config"], "mine");
        for column in ["seed", "solved", "steps", "restarts", "evaluations", "cost"] {
            assert_eq!(our[column], their[column], "{column}");
        }
    }
    assert!(lab.read("out/report.html").contains("--program mine="));
}

#[test]
fn an_experiment_file_records_a_command_and_never_runs_it() {
    let lab = Lab::new();
    let program = mine("solve -n {n} --output ran.txt");
    lab.write(
        "a.toml",
        lab.ok(&format!("sweep {program} -n 6 --trials 1 --dry-run --format toml")).stdout,
    );
    assert!(lab.read("a.toml").contains("[program]\nmine = "));
    lab.refused("sweep a.toml --out out", "never starts a program");
    lab.write(
        "b.toml",
        format!("[program]\nsteepest = \"'{HARNESS}' solve -n 6 --output ran.txt\""),
    );
    lab.refused("sweep b.toml --out out", "never starts a program");
    lab.write("c.toml", format!("input = 'x'\n{}", lab.read("a.toml")));
    lab.refused(&format!("sweep c.toml {program} --out out"), "--input x");
    assert!(!lab.path("ran.txt").exists());

    lab.ok(&format!("sweep a.toml {program} --out out"));
    assert!(lab.path("ran.txt").exists());
}

#[test]
fn a_program_that_repeats_one_board_has_no_interval_and_no_counts() {
    let lab = Lab::new();
    let program = mine("solve -n {n} --seed 1 --notation list");
    let ran = lab.ok(&format!("sweep {program} -n 8 --trials 6 --out out"));
    assert!(ran.stderr.contains("deterministic, or it ignores `{seed}`"), "{ran:?}");
    let summary = &lab.csv("out/summary.csv")[0];
    assert_eq!(summary["successes"], "6");
    assert_eq!([&summary["success_rate_low"], &summary["steps_mean"]], ["", ""]);
    assert!(lab.json(&format!("solve -n 8 {program}"))["steps"].is_null());
}

#[test]
fn trials_that_repeat_each_other_get_no_verdict_from_an_audit() {
    let lab = Lab::new();
    let program = mine("solve -n {n} --seed 1 --algorithm random-best --format json");
    let ran = lab.run(&format!("audit -n 8 {program} --runs 10"));
    assert_eq!(ran.status, Some(1), "{ran:?}");
    assert!(ran.stdout.contains("deterministic, or it ignores `{seed}`"), "{ran:?}");
    assert!(!ran.stdout.contains("fits"), "{ran:?}");
}

#[test]
fn trials_that_repeat_each_other_get_no_verdict_from_a_tuning() {
    let lab = Lab::new();
    let program =
        mine("solve -n {n} --seed 1 --algorithm steepest --sideways {limit} --format json");
    let tuned = lab.json(&format!("tune -n 8 {program} --set limit=0,100 --effort 100000"));
    assert!(tuned["verdict"].as_str().unwrap().contains("ignores `{seed}`"), "{tuned}");
    assert_eq!(tuned["may_be_noise"], true);
    assert!(tuned["p_value"].is_null() && tuned["evaluations_per_solution_low"].is_null());
}

#[test]
fn failures_without_a_board_have_an_interval_only_if_the_program_has_a_seed() {
    let lab = Lab::new();
    for (flags, has_interval) in [("", false), ("--seed {seed}", true)] {
        let program = mine(&format!("solve -n 4 --notation list {flags} --output board.txt"));
        let ran =
            lab.ok(&format!("sweep {program} -n 8 --trials 6 --threads 1 --out out --overwrite"));
        assert!(!ran.stderr.contains("deterministic"), "{ran:?}");
        assert_eq!(ran.stderr.contains("no board, and its command has no"), !has_interval);
        let summary = &lab.csv("out/summary.csv")[0];
        assert_eq!(summary["successes"], "0");
        assert_eq!(!summary["success_rate_high"].is_empty(), has_interval, "{flags}");
    }
}

#[test]
fn a_changed_command_does_not_continue_a_folder() {
    let lab = Lab::new();
    lab.ok(&format!("sweep {} -n 6 --trials 2 --out out", hill_climber()));
    let other = mine("solve -n {n} --seed {seed}");
    lab.refused(&format!("sweep {other} -n 6 --trials 3 --out out"), "another version");
}

#[test]
fn each_version_of_a_program_has_its_own_default_folder() {
    let lab = Lab::new();
    let first = format!("sweep {} -n 6 --trials 2", hill_climber());
    lab.ok(&first);
    lab.ok(&format!("sweep {} -n 6 --trials 2", mine("solve -n {n} --seed {seed}")));
    assert_eq!(std::fs::read_dir(lab.path("results/runs")).unwrap().count(), 2);
    assert!(lab.ok(&first).stderr.contains("already finished"));
}

#[test]
fn a_program_that_always_crashes_stops_the_sweep() {
    let lab = Lab::new();
    let ran =
        lab.run(&format!("sweep {} -n 8 --threads 1 --out out", mine("no-such-command {seed}")));
    assert_eq!(ran.status, Some(3), "{ran:?}");
    for expected in
        ["unrecognized subcommand", "This command repeats it", "{small-seed}", "all crashed"]
    {
        assert!(ran.stderr.contains(expected), "{ran:?}");
    }
    assert_eq!(lab.csv("out/summary.csv")[0]["crashed"], "9");
    assert!(lab.csv("out/trials.csv").iter().all(|row| row["stop"] == "crashed"));
}

#[test]
fn a_folder_with_a_crashing_combination_is_resumed_and_extended() {
    let lab = Lab::new();
    // The start fits only four queens.
    let program = mine("solve -n {n} --seed {seed} --start 0,1,2,3");
    for grid in
        ["-n 4 --trials 12", "-n 4,6 --trials 12", "-n 4,6 --trials 12", "-n 4,6 --trials 24"]
    {
        lab.ok(&format!("sweep {program} {grid} --out out"));
    }
    let summary = lab.csv("out/summary.csv");
    assert_eq!([&summary[0]["crashed"], &summary[1]["crashed"]], ["0", "24"]);
}

#[test]
fn flags_that_cannot_work_are_refused() {
    let lab = Lab::new();
    for (line, cause) in [
        ("sweep --program ./queens", "NAME=COMMAND"),
        ("sweep --program steepest=./queens", "already an algorithm"),
        ("sweep --program a=x --program a=y", "own name"),
        ("sweep --program 'a=x {depth}'", "--set depth=VALUE"),
        ("sweep --input 8", "--program"),
        ("solve -n 4 --program a=x --program b=y", "one program"),
        ("solve --start '0 1 2 3' --program a=x", "{start}"),
        ("audit -n 8 --program a=x --like steepst", "steepest"),
    ] {
        lab.refused(line, cause);
    }
}
