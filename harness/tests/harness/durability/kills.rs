use std::thread::sleep;
use std::time::Instant;

use nqueens_search::{Rng, Seed};

use super::support::{ENDLESS, GRID};
use crate::common::Lab;

/// Kills `line` at seeded shares of its running time until `kills` of them have landed, and checks
/// that repeating it always gives the files in `undisturbed`. Each round begins with `before`.
fn kill_and_repeat(lab: &Lab, line: &str, kills: u64, before: impl Fn()) {
    before();
    let started = Instant::now();
    lab.ok(line);
    let mut span = started.elapsed();
    let mut landed = 0;
    let mut moments = Rng::new(Seed::new(kills));
    while landed < kills {
        before();
        let running = lab.start(line);
        sleep(span.mul_f64(moments.unit()));
        match running.kill().status {
            None => landed += 1,
            Some(0) => span = span.mul_f64(0.8),
            Some(status) => panic!("{line} ended with {status}"),
        }
        if lab.path("out/trials.csv").exists() {
            let rows = lab.read("out/trials.csv").lines().count();
            let is_whole =
                |folder| lab.read(&format!("{folder}/trials.csv")).lines().count() == rows;
            assert!(is_whole("undisturbed") || is_whole("smaller"), "trials.csv is torn");
        }
        lab.ok(line);
        lab.assert_same("out", "undisturbed");
    }
}

fn prepare(sweep: &str) -> Lab {
    let lab = Lab::new();
    lab.ok(&format!("{sweep} --out undisturbed"));
    lab.ok(&format!("{GRID} --curves --trials 20 --out smaller"));
    lab
}

#[test]
fn a_sweep_survives_a_kill_at_fifty_moments() {
    let sweep = format!("{GRID} --curves --trials 150");
    let lab = prepare(&sweep);
    let clear = || drop(std::fs::remove_dir_all(lab.path("out")));
    kill_and_repeat(&lab, &format!("{sweep} --out out"), 50, clear);
}

#[test]
fn an_extension_survives_a_kill() {
    let sweep = format!("{GRID} --curves --trials 150");
    let lab = prepare(&sweep);
    kill_and_repeat(&lab, &format!("{sweep} --out out"), 12, || lab.copy("smaller", "out"));
}

#[test]
fn a_merge_survives_a_kill() {
    let sweep = format!("{GRID} --curves --trials 150");
    let lab = prepare(&sweep);
    lab.copy("smaller", "split");
    lab.run_shards(&sweep, 3, "split");
    kill_and_repeat(&lab, "merge out --out out", 13, || lab.copy("split", "out"));
}

#[test]
fn what_a_running_sweep_has_saved_outlives_it() {
    let lab = Lab::new();
    let line = format!("{ENDLESS} --threads 2 --out out");
    for _ in 0..2 {
        let saved = lab.saved("out", 0);
        let running = lab.start(&line);
        lab.wait_for_more_than(saved, "out");
        assert_eq!(running.kill().status, None);
    }
    let saved = lab.saved("out", 0);
    let ran = lab.interrupt(&line, "TERM", || true);
    assert!(ran.stderr.contains("continuing in out"), "{ran:?}");
    assert!(lab.assert_partial_is_a_shorter_run("out") >= saved);
}
