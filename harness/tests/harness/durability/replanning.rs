//! Changes of mind about a folder that has work in it.

use std::fs;

use super::support::{ENDLESS, wait_until};
use crate::common::Lab;

const SWEEP: &str = "sweep --algorithms random-best --sizes 6";

#[test]
fn a_mistyped_extension_can_be_taken_back() {
    let lab = Lab::new();
    let sweep = |trials: u64| ENDLESS.replace("1e7", &trials.to_string());
    lab.ok(&format!("{} --out out", sweep(5)));
    lab.interrupt(&format!("{ENDLESS} --threads 1 --out out"), "INT", || lab.saved("out", 0) > 5);
    let done = lab.saved("out", 0);
    lab.refused(&format!("{} --out out", sweep(done - 1)), "finished trials go up to");
    lab.ok(&format!("{} --out out", sweep(done)));
    lab.assert_undisturbed("out", &sweep(done));
}

#[test]
fn a_combination_with_no_finished_trial_can_be_dropped() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms steepest --sizes 100 --trials 5 --max-steps 1e18";
    lab.ok(&format!("{sweep} --out out"));
    lab.interrupt(&format!("{sweep} --algorithms backtracking --out out"), "INT", || true);
    lab.ok(&format!("{sweep} --out out"));
    lab.assert_undisturbed("out", sweep);
}

#[test]
fn overwriting_the_whole_clears_its_shards_unless_one_is_running() {
    let lab = Lab::new();
    let sweep = format!("{SWEEP} --trials 10 --seed 2");
    let running = lab.start(&format!("{ENDLESS} --threads 1 --shard 1/2 --out out"));
    wait_until("the first save", || lab.path("out/shard-1-of-2/state/progress.json").exists());
    lab.refused(&format!("{sweep} --out out --overwrite"), "shard-1-of-2 is in use");
    running.kill();
    lab.run_shards(&format!("{SWEEP} --trials 10 --overwrite"), 2, "out");
    lab.ok(&format!("{sweep} --out out --overwrite"));
    assert!(lab.ok("merge out --out out").stderr.contains("already holds the whole"));
    lab.assert_undisturbed("out", &sweep);
}

#[test]
fn the_slurm_mark_lasts_only_while_its_shard_stays_finished() {
    let lab = Lab::new();
    let mark = "out/shard-0-of-2/state/slurm-finished.toml";
    lab.run_shards(&format!("{SWEEP} --trials 10"), 2, "out");
    for (flags, lasts) in [
        ("10 --shard 0/2", true),
        ("10 --shard 0/2 --overwrite", false),
        ("20 --shard 0/2", false),
        ("20 --overwrite", false),
    ] {
        lab.write(mark, "");
        lab.ok(&format!("{SWEEP} --out out --trials {flags}"));
        assert_eq!(lab.path(mark).exists(), lasts, "{flags}");
    }
}

#[test]
fn the_users_own_experiment_is_kept() {
    let lab = Lab::new();
    let own = "# Mine\nalgorithms = ['steepest']\nsizes = [6]\ntrials = 10\n";
    fs::create_dir(lab.path("out")).unwrap();
    for (number, flags) in [(1, "--trials 20"), (2, "--trials 5 --overwrite")] {
        lab.write("out/experiment.toml", own);
        lab.ok("sweep out/experiment.toml --out out --overwrite");
        assert_eq!(lab.read("out/experiment.toml"), own);
        let kept = format!("out/experiment-kept-{number}.toml");
        let ran = lab.ok(&format!("sweep out/experiment.toml --out out {flags}"));
        assert!(ran.stderr.contains(&kept), "{ran:?}");
        assert_eq!(lab.read(&kept), own);
    }
    lab.ok("sweep out/experiment.toml --out out --trials 30");
    assert!(!lab.path("out/experiment-kept-3.toml").exists());
}

#[test]
fn an_extension_tells_of_the_trials_left_and_of_stale_exports() {
    let lab = Lab::new();
    assert!(!lab.ok(&format!("{SWEEP} --trials 10 --out out")).stderr.contains("harness report"));
    lab.ok("report out");
    let line = format!("{SWEEP} --trials 25 --out out");
    assert!(lab.ok(&format!("{line} --dry-run")).stderr.contains("trials left: 15"));
    assert!(lab.ok(&line).stderr.contains("`harness report out`"));
}
