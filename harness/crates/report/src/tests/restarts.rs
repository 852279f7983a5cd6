//! Restart advice, checked by following it.

use super::{assert_has, number, report, sweep};

/// Evaluations per solution, on seeds that no advice has seen.
fn fresh_evaluations(config: &str, flags: &str) -> f64 {
    let summary = sweep(&format!("--algorithms {config} {flags} --seed 2"));
    summary.combinations[0].evaluations_per_solution().unwrap()
}

#[test]
fn the_advised_cutoff_saves_what_it_says() {
    for (config, trials, tolerance) in [
        ("sideways-move", 20_000, 0.03),
        ("random-best:sideways=100", 20_000, 0.03),
        ("random-best:sideways=100:restarts=unlimited", 20_000, 0.03),
        ("first-choice:sideways=100", 5000, 0.03),
        ("genetic", 2000, 0.08),
    ] {
        let flags = format!("--sizes 8 --trials {trials}");
        let report = report(&format!("--algorithms {config} {flags}"));
        let advice = &report.records("restart_advice")[0];
        let followed = fresh_evaluations(advice["advised_config"].as_str().unwrap(), &flags);
        let saving = 1.0 - followed / number(&advice["evaluations_per_solution"]);
        let error = (saving - number(&advice["saving"])).abs();
        assert!(saving > 0.15 && error < tolerance, "{saving}: {advice}");
    }
}

#[test]
fn the_advice_allows_for_the_budget() {
    for budget in ["--max-evaluations 600", "--max-steps 10"] {
        let flags = format!("--sizes 8 --trials 20000 {budget}");
        let report = report(&format!("--algorithms sideways-move {flags}"));
        let advice = &report.records("restart_advice")[0];
        // A cutoff of 7 saves 39% with no budget. Here it leaves too little for a second attempt.
        assert!(advice["cutoff"].is_null(), "{advice}");
        let followed = fresh_evaluations("sideways-move:cutoff=7:restarts=unlimited", &flags);
        assert!(followed > 0.98 * number(&advice["evaluations_per_solution"]), "{followed}");
    }
}

#[test]
fn no_other_cutoff_beats_the_advice() {
    let flags = "--sizes 8 --trials 20000";
    for (config, has_cutoff) in [("random-best:sideways=100", true), ("stochastic", false)] {
        let report = report(&format!("--algorithms {config} {flags}"));
        let advice = &report.records("restart_advice")[0];
        assert_eq!(advice["cutoff"].is_u64(), has_cutoff, "{advice}");
        let table = report.export("restart-advice.md");
        assert_eq!(table.contains("| restarts gain nothing |"), !has_cutoff);

        let restarting = format!("{config}:restarts=unlimited");
        let best =
            fresh_evaluations(advice["advised_config"].as_str().unwrap_or(&restarting), flags);
        for cutoff in [5, 7, 10, 15, 30] {
            let other = fresh_evaluations(&format!("{restarting}:cutoff={cutoff}"), flags);
            assert!(other > 0.97 * best, "{config}: {other} with {cutoff}, against {best}");
        }
    }
}

#[test]
fn advice_needs_attempts_that_are_alike() {
    for flags in [
        "sideways-move:cutoff=9",
        "sideways-move --random-blocked 3",
        "sideways-move --start [0,0,0,0,0,0,0,1]",
        "backtracking",
    ] {
        let report = report(&format!("--algorithms {flags} --sizes 8 --trials 500"));
        assert!(report.records("restart_advice").is_empty(), "{flags}");
    }
}

#[test]
fn advice_needs_single_attempts() {
    let report = report("--algorithms random-restart --sizes 8 --trials 500");
    assert!(report.records("restart_advice").is_empty());
    assert_has(&report.page(), &["restarted too often"]);
}

#[test]
fn a_few_trials_do_not_rule_out_a_gain() {
    let report = report("--algorithms min-conflicts --sizes 8 --trials 30");
    assert!(!report.findings().contains("gain nothing"));
    assert_has(&report.page(), &["too few trials to tell"]);
}
