use std::fs;

use super::support::{ENDLESS, GRID, Running, wait_until};
use crate::common::{Lab, Ran, number};

impl Lab {
    /// Runs `line`, whose folder is `out`, and sends it `signal` once it is under way and
    /// `is_ready`. A starved machine may leave no time for the partial files, so it tries again.
    pub(crate) fn interrupt(&self, line: &str, signal: &str, is_ready: impl Fn() -> bool) -> Ran {
        let saved_at = || fs::metadata(self.path("out/state/progress.json")).ok()?.modified().ok();
        for _ in 0..5 {
            let before = saved_at();
            let running = self.start(line);
            wait_until("the sweep to get going", || saved_at() != before && is_ready());
            running.signal(signal);
            let ran = running.end();
            assert_eq!(ran.status, Some(130), "{ran:?}");
            assert!(ran.stderr.to_lowercase().contains("repeat the command"), "{ran:?}");
            if !ran.stdout.is_empty() && self.path("out/trials.csv").exists() {
                return ran;
            }
        }
        panic!("{line} never stops by itself on SIG{signal}");
    }

    /// Checks an interrupted [`ENDLESS`] against a sweep of as many trials, and returns how many.
    pub(crate) fn assert_partial_is_a_shorter_run(&self, folder: &str) -> u64 {
        let trials = number(&self.csv(&format!("{folder}/summary.csv"))[0], "trials") as u64;
        self.ok(&format!("{} --out shorter", ENDLESS.replace("1e7", &trials.to_string())));
        let partial = self.results(folder);
        let shorter = self.results("shorter");
        for name in ["trials.csv", "distributions.csv"] {
            assert!(partial[name] == shorter[name], "{name} differs");
        }
        let mut summary = partial["summary.csv"].clone();
        assert_eq!(summary[0]["trials_planned"], "10000000");
        summary[0]["trials_planned"] = trials.to_string().into();
        assert_eq!(summary, shorter["summary.csv"]);
        assert_eq!(partial["summary.json"]["complete"], false);
        trials
    }
}

#[test]
fn a_partial_summary_is_marked_and_is_of_the_first_trials() {
    let lab = Lab::new();
    let line = format!("{ENDLESS} --threads 4 --out out");
    let has_rows =
        || lab.path("out/state/trials.bin").metadata().is_ok_and(|file| file.len() > 2000);
    let ran = lab.interrupt(&line, "INT", has_rows);
    assert!(ran.stdout.contains("PARTIAL"), "{ran:?}");
    lab.assert_partial_is_a_shorter_run("out");
}

#[test]
fn either_signal_ends_a_long_trial_and_keeps_the_rest() {
    let line = "sweep --algorithms steepest,backtracking --sizes 100 --trials 5 \
                --max-steps 1e18 --threads 2 --out out";
    let lab = Lab::new();
    let mut first_rows = None;
    for signal in ["INT", "TERM"] {
        lab.interrupt(line, signal, || lab.saved("out", 0) == 5);
        let trials: Vec<_> =
            lab.csv("out/summary.csv").iter().map(|row| number(row, "trials")).collect();
        assert_eq!(trials, [5.0, 0.0]);
        lab.assert_kept("out", first_rows.get_or_insert_with(|| lab.timed_rows("out")));
    }
}

#[test]
fn nohup_keeps_a_sweep_alive() {
    let lab = Lab::new();
    let line = format!("{ENDLESS} --threads 1 --out out");
    let running = Running::new(&lab, lab.command_after("trap '' HUP", &line));
    wait_until("the first save", || lab.path("out/state/progress.json").exists());
    running.signal("HUP");
    // One save would also follow an interruption.
    for _ in 0..2 {
        lab.wait_for_more_than(lab.saved("out", 0), "out");
    }
    assert_eq!(running.kill().status, None);
}

#[test]
fn a_folder_takes_one_process_at_a_time() {
    let lab = Lab::new();
    let small = format!("{GRID} --trials 10");
    lab.run_shards(&small, 2, "split");
    let running = lab.start(&format!("{ENDLESS} --threads 1 --out out"));
    wait_until("the first save", || lab.path("out/state/progress.json").exists());
    for line in [ENDLESS, &format!("{small} --overwrite"), "merge split --overwrite"] {
        lab.refused(&format!("{line} --out out"), "out is in use by another process");
    }
    assert_eq!(running.kill().status, None);
    lab.ok(&format!("{small} --overwrite --out out"));
}

#[test]
fn a_finished_sweep_says_so_and_touches_nothing() {
    let lab = Lab::new();
    let line = format!("{GRID} --trials 50 --out out");
    let first = lab.ok(&line);
    let before = lab.snapshot("out");
    let again = lab.ok(&line.replace("--threads 3", "--threads 1"));
    assert!(again.stderr.contains("already finished"), "{again:?}");
    assert_eq!(again.stdout, first.stdout);
    assert!(lab.snapshot("out") == before);
}
