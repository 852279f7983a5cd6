//! Sweeps that run to a precision.

use nqueens_harness::{Experiment, Registry, Shard, Size, Sweep};

use super::support::GRID;
use crate::common::{Lab, number};

#[test]
fn threads_change_nothing_and_a_tighter_precision_extends_the_folder() {
    let lab = Lab::new();
    lab.ok(&format!("{GRID} --precision 5% --out out"));
    let one_thread = GRID.replace("--threads 3", "--threads 1");
    lab.assert_undisturbed("out", &format!("{one_thread} --precision 0.05"));
    assert!(lab.ok("sweep out/experiment.toml --out out").stderr.contains("already finished"));

    for tighter in
        ["--precision 2% --trials 700", "--precision 2%", "--precision 2% --work-precision 0.1"]
    {
        let rows = lab.timed_rows("out");
        lab.ok(&format!("{GRID} {tighter} --out out"));
        lab.assert_undisturbed("out", &format!("{one_thread} {tighter}"));
        lab.assert_kept("out", &rows);
        assert!(lab.timed_rows("out").len() > rows.len());
    }
    lab.refused(&format!("{GRID} --precision 2% --out out"), "might have stopped sooner");

    let fixed = format!("{GRID} --trials 5000");
    lab.run_shards(&fixed, 2, "out");
    lab.ok("merge out --out out");
    lab.assert_undisturbed("out", &fixed);
    lab.refused(&format!("{GRID} --precision 1% --out out"), "has a fixed number of trials");
}

#[test]
fn a_kill_changes_nothing() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms random-restart --sizes 32 --summary-only --work-precision";
    let running = lab.start(&format!("{sweep} 0.01% --out out --threads 3"));
    lab.wait_for_more_than(0, "out");
    running.kill();
    // The cap ends it soon, wherever the kill fell.
    let capped = format!("{sweep} 0.01% --trials {}", 2 * lab.saved("out", 0) + 2000);
    assert!(lab.ok(&format!("{capped} --out out")).stderr.contains("trials left: about"));
    lab.assert_undisturbed("out", &capped);
}

#[test]
fn a_sweep_stops_at_the_same_trial_however_often_it_is_interrupted() {
    let lab = Lab::new();
    let registry = Registry::standard();
    let experiment = Experiment::new().algorithms(["random-best"]).sizes(Size::square(8));
    let experiment = experiment.precision(0.02);
    let sweep = |cancel: &_| {
        Sweep::cancellable(&registry, &experiment, cancel).unwrap().out(lab.path("out")).threads(3)
    };
    let interrupted = (0..).take_while(|_| {
        let cancel = nqueens_harness::Cancel::new();
        let jobs = std::sync::Mutex::new(0);
        let sweep = sweep(&cancel).delegating(|job| {
            let mut jobs = jobs.lock().unwrap();
            *jobs += 1;
            (*jobs == 7).then(|| cancel.cancel());
            Some(if *jobs == 6 {
                Default::default()
            } else {
                nqueens_sweep::worker::run_job(job, &registry, nqueens_harness::host::CLOCKS).0
            })
        });
        !sweep.run().unwrap().is_complete()
    });
    assert!(interrupted.count() > 3);
    sweep(&nqueens_harness::Cancel::new()).run().unwrap();
    lab.assert_undisturbed("out", "sweep --algorithms random-best -n 8 --precision 0.02");
}

#[test]
fn each_combination_is_precise_enough_or_marked() {
    let lab = Lab::new();
    let ran = lab.ok(&format!("{GRID} --precision 1% --trials 4000 --out out"));
    assert!(
        ran.stdout.contains("!4,000") && ran.stderr.contains("limit of 4,000 trials was reached")
    );
    assert!(lab.read("out/report.html").contains("limit of 4,000 trials was reached"));
    for row in lab.csv("out/summary.csv").iter().filter(|row| row["algorithm"] != "backtracking") {
        let margin = (number(row, "success_rate_high") - number(row, "success_rate_low")) / 2.0;
        assert_eq!(row["precision_met"] == "TRUE", margin <= 0.01);
        assert_eq!(row["trials"] == "4000", margin > 0.01);
        assert_eq!(row["trials"], row["trials_planned"]);
    }
    let ran = lab.ok("sweep --algorithms steepest -n 3 --work-precision 1%");
    assert!(ran.stderr.contains("there is no solution"));
}

#[test]
fn rounds_are_whole_passes_over_the_starts() {
    let lab = Lab::new();
    lab.write("starts", "[0,0,0,0,0]\n[0,2,4,1,1]\n[1,1,1,2,2]\n".repeat(7));
    lab.ok("sweep --algorithms stochastic --start starts --precision 5% --out out");
    let row = &lab.csv("out/summary.csv")[0];
    assert!(number(row, "trials") % 21.0 == 0.0 && row["precision_met"] == "TRUE");
}

#[test]
fn intervals_cover_the_exact_values() {
    const SWEEPS: u64 = 1500;
    let lab = Lab::new();
    let registry = Registry::standard();
    let configs = ["random-best", "random-best:sideways=10"];
    let exact = lab.json(&format!("theory -n 5 --algorithm {}", configs.join(",")));
    let experiment = Experiment::new().algorithms(configs).sizes(Size::square(5));
    let mut experiment = experiment.precision(0.05).work_precision(0.1);
    experiment.summary_only = true;
    let mut covered = [[0; 2]; 2];
    for seed in 0..SWEEPS {
        experiment.seed = Some(seed.into());
        let sweep = Sweep::new(&registry, &experiment).unwrap().threads(1);
        let results = sweep.run_in_memory(|_| {}).unwrap();
        let table = results.table(nqueens_harness::Sheet::Summary).unwrap().unwrap();
        for (combination, covered) in covered.iter_mut().enumerate() {
            let value = |name: &str| exact[combination][name].as_f64().unwrap();
            let restarts = value("expected_restarts");
            let work = 20.0 * (value("expected_steps_with_restarts") + restarts) + restarts + 1.0;
            let truths =
                [("success_rate", value("success_rate")), ("evaluations_per_solution", work)];
            for ((name, truth), covered) in truths.into_iter().zip(covered) {
                let end = |end| match table.get(&format!("{name}_{end}")) {
                    Some(nqueens_harness::Values::Real(values)) => values[combination],
                    other => panic!("{other:?}"),
                };
                *covered += u64::from((end("low")..=end("high")).contains(&truth));
            }
        }
    }
    println!("of {SWEEPS}: {covered:?}");
    assert!(covered.as_flattened().iter().all(|&count| count * 100 >= 94 * SWEEPS), "{covered:?}");
}

#[test]
fn what_is_unsound_is_refused() {
    let lab = Lab::new();
    for (flags, cause) in [
        ("--precision 1% --shard 0/2", "cannot be split into shards"),
        ("--work-precision 1% --shard 0/2 --dry-run", "cannot be split into shards"),
        ("--precision 0", "above 0"),
        ("--precision 1", "0.01 or 1%"),
        ("--work-precision=-5%", "above 0"),
        ("--precision tight", "not a number"),
    ] {
        lab.refused(&format!("{GRID} --out out {flags}"), cause);
        assert!(!lab.path("out").exists());
    }
    lab.ok(&format!("{GRID} --precision 10% --out out"));
    lab.refused("merge out --out joined", "has no shards");

    let registry = Registry::standard();
    let experiment = Experiment::new().precision(0.1);
    let shard = Sweep::new(&registry, &experiment).unwrap().shard(Shard::new(0, 2).unwrap());
    assert!(shard.run_in_memory(|_| {}).is_err());
}
