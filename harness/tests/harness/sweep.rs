//! `harness sweep`, as a user runs it.

use crate::common::{Lab, Record, number};

fn column<'a>(rows: &'a [Record], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn every_algorithm(lab: &Lab) -> String {
    let entries = lab.json("algorithms");
    let names = entries.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(",")
}

#[test]
fn the_default_sweep_fits_the_terminal_and_matches_the_textbook() {
    let lab = Lab::new();
    let ran = lab.ok("sweep");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 100), "{}", ran.stdout);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);

    let folder = std::fs::read_dir(lab.path("results/runs")).unwrap().next().unwrap().unwrap();
    let summary = lab.csv(folder.path().join("summary.csv").to_str().unwrap());
    assert_eq!(column(&summary, "trials"), ["10000"; 27]);
    let textbook = summary.iter().find(|row| row["config"] == "random-best:sideways=100").unwrap();
    assert!((number(textbook, "success_rate") - 0.943_612).abs() < 0.008);
    assert!((number(textbook, "steps_success_mean") - 19.014).abs() < 0.7);
}

#[test]
fn any_number_of_threads_gives_the_same_files() {
    let lab = Lab::new();
    let results = [1, 2, 7].map(|threads| {
        lab.ok(&format!(
            "sweep --sizes 4,9,5x12 --trials 700 --curves --threads {threads} --out t{threads}"
        ));
        lab.results(&format!("t{threads}"))
    });
    assert_eq!(results[0].len(), 6);
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn every_algorithms_rows_replay_through_solve() {
    let lab = Lab::new();
    let names = every_algorithm(&lab);
    let budget = "--max-evaluations 3000";
    // Every column is a variable of `csp`, so none can stay empty.
    for (size, names) in [("8x11", names.clone()), ("9", names.replace(",csp", ""))] {
        let flags = format!("--sizes {size} --queens 8 --trials 2 {budget} --out {size}");
        lab.ok(&format!("sweep --algorithms {names} {flags}"));
    }
    for row in [lab.csv("8x11/trials.csv"), lab.csv("9/trials.csv")].concat() {
        let [config, size, queens, seed] =
            ["config", "board_size", "n", "seed"].map(|key| &row[key]);
        let replay = lab.json(&format!(
            "solve --algorithm {config} -n {size} --queens {queens} --seed {seed} {budget}"
        ));
        for key in ["stop", "steps", "restarts", "evaluations", "cost"] {
            assert_eq!(replay[key].to_string().trim_matches('"'), row[key], "{key} of {row:?}");
        }
        assert!(number(&row, "evaluations") <= 3000.0);
    }
}

#[test]
fn the_summary_and_distributions_follow_from_the_trials() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms stochastic:restarts=2 --sizes 8 --trials 501 --curves --out run");
    let trials = lab.csv("run/trials.csv");
    let summary = &lab.csv("run/summary.csv")[0];
    assert!(trials.iter().map(|row| number(row, "trial") as u32).eq(0..501));
    let sum = |name| trials.iter().map(|row| number(row, name)).sum::<f64>();
    let solved = trials.iter().filter(|row| row["solved"] == "TRUE").count() as f64;
    let mut steps: Vec<f64> = trials.iter().map(|row| number(row, "steps")).collect();
    steps.sort_by(f64::total_cmp);
    let squares: f64 = steps.iter().map(|value| (value - sum("steps") / 501.0).powi(2)).sum();
    for (name, expected) in [
        ("success_rate", solved / 501.0),
        ("steps_mean", sum("steps") / 501.0),
        ("steps_sd", (squares / 500.0).sqrt()),
        ("steps_median", steps[250]),
        ("steps_p95", steps[475]),
        ("restarts_mean", sum("restarts") / 501.0),
        ("cost_mean", sum("cost") / 501.0),
        ("evaluations_per_solution", sum("evaluations") / solved),
    ] {
        assert!((number(summary, name) / expected - 1.0).abs() < 1e-9, "{name}");
        assert!(summary[name].contains('.'), "{name}");
    }
    for bin in lab.csv("run/distributions.csv") {
        let is_in_bin =
            |row: &&Record| row["solved"] == bin["solved"] && row[&bin["measure"]] == bin["value"];
        assert_eq!(trials.iter().filter(is_in_bin).count() as f64, number(&bin, "count"));
    }
    for point in lab.csv("run/curves.csv") {
        let is_solved = |row: &&Record| {
            row["solved"] == "TRUE" && number(row, "evaluations") <= number(&point, "evaluations")
        };
        assert_eq!(
            trials.iter().filter(is_solved).count() as f64 / 501.0,
            number(&point, "solved_share")
        );
    }
}

#[test]
fn a_curve_shows_what_that_budget_would_have_reached() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms random-restart --sizes 10 --trials 200";
    lab.ok(&format!("{sweep} --curves --out whole"));
    let curve = lab.csv("whole/curves.csv");
    for limit in ["1", "100", "630", "4000"] {
        lab.ok(&format!("{sweep} --max-evaluations {limit} --out {limit}"));
        let point = curve.iter().find(|point| point["evaluations"] == limit).unwrap();
        assert_eq!(point["cost_mean"], lab.csv(&format!("{limit}/summary.csv"))[0]["cost_mean"]);
    }
}

#[test]
fn values_cross_with_the_algorithms_that_leave_them_open() {
    let lab = Lab::new();
    let ran = lab.ok(
        "sweep --algorithms steepest,sideways-move,random-best:sideways=3,construction --sizes 6 \
         --sideways 0,10 --set steepest.order=top-down,outward --trials 5 --out run",
    );
    assert!(
        ran.stderr.contains("sideways-move:sideways=0 is the same as steepest"),
        "{}",
        ran.stderr
    );
    let summary = lab.csv("run/summary.csv");
    let configs = [
        "steepest:order=top-down",
        "steepest:order=top-down:sideways=10",
        "steepest",
        "steepest:sideways=10",
        "random-best:sideways=3",
        "construction",
    ];
    assert_eq!(column(&summary, "config"), configs);
    assert_eq!(
        column(&summary, "param_order"),
        ["top-down", "top-down", "outward", "outward", "outward", ""]
    );
    assert_eq!(column(&summary, "sideways"), ["0", "10", "0", "10", "3", "0"]);
    assert_eq!([&summary[5]["trials"], &summary[5]["success_rate_low"]], ["1", ""]);
}

#[test]
fn flags_beat_the_file_and_the_written_file_repeats_the_sweep() {
    let lab = Lab::new();
    lab.write("mine.toml", "\u{feff}algorithms = 'First_Choice'\r\nsizes = '5..6'\r\ntrials = 1e3\r\nsideways = [1, 2]\r\n");
    lab.ok("sweep mine.toml --trials 20 --sideways 4 --out first");
    assert_eq!(column(&lab.csv("first/summary.csv"), "config"), ["first-choice:sideways=4"; 2]);
    assert_eq!(lab.csv("first/trials.csv").len(), 40);
    lab.ok("sweep first/experiment.toml --out second");
    assert!(lab.results("first") == lab.results("second"));
}

#[test]
fn summary_only_leaves_out_the_trials_and_nothing_else() {
    let lab = Lab::new();
    lab.ok("sweep --sizes 6 --trials 50 --out all");
    lab.ok("sweep --sizes 6 --trials 50 --summary-only --out brief");
    let all = lab.results("all");
    let brief = lab.results("brief");
    assert!(all.keys().filter(|&&name| name != "trials.csv").eq(brief.keys()));
    assert!(["summary.csv", "distributions.csv"].iter().all(|name| all[name] == brief[name]));
}

/// A trial with a history is observed, and so runs alone.
#[test]
fn trials_that_run_together_add_up_as_they_do_alone() {
    let grid = "sweep --algorithms random-best,first-choice --sizes 8,17 --sideways 0,20";
    for flags in ["--trials 3000", "--trials 3000 --max-evaluations 500 --timeout 1h"] {
        let lab = Lab::new();
        lab.ok(&format!("{grid} {flags} --history --out alone"));
        lab.ok(&format!("{grid} {flags} --summary-only --out summary"));
        lab.ok(&format!("{grid} {flags} --out rows"));
        for shard in 0..2 {
            lab.ok(&format!("{grid} {flags} --shard {shard}/2 --out shared"));
        }
        lab.ok("merge shared --out shared");
        let alone = lab.results("alone");
        for folder in ["summary", "rows", "shared"] {
            let together = lab.results(folder);
            assert!(alone["summary.csv"] == together["summary.csv"], "{folder}");
            assert!(alone["distributions.csv"] == together["distributions.csv"], "{folder}");
            assert!(folder == "summary" || alone["trials.csv"] == together["trials.csv"]);
        }
    }
}

#[test]
fn the_smallest_boards_end_at_once_with_sound_statistics() {
    let lab = Lab::new();
    let names = every_algorithm(&lab);
    lab.ok(&format!("sweep --algorithms {names} --sizes 1..3 --trials 20 --out run"));
    for row in lab.csv("run/summary.csv") {
        let is_solvable = row["n"] == "1";
        let rate = if is_solvable { "1.0" } else { "0.0" };
        let empty = if is_solvable { "steps_failure_mean" } else { "steps_success_mean" };
        assert_eq!(
            [&row["success_rate"], &row[empty], &row["cut_short"]],
            [rate, "", "0"],
            "{row:?}"
        );
        if row["trials"] == "20" {
            let width = number(&row, "success_rate_high") - number(&row, "success_rate_low");
            assert!((width - 0.161_125).abs() < 1e-6);
        }
    }
}

#[test]
fn warnings_name_the_flag_that_helps() {
    let lab = Lab::new();
    let ran =
        lab.ok("sweep --algorithms steepest --sizes 8 --sideways 100 --max-steps 20 --trials 50");
    assert!(
        ran.stderr.contains("(--max-steps 20) ran out") && ran.stderr.contains("`random-best`")
    );
    assert!(ran.stdout.contains("* Some trials were cut short"));
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let lab = Lab::new();
    lab.write("broken.toml", "sizes = [8\n");
    lab.write("nested.toml", "sizes = 8\n[set]\nsidways = [1, 2]\n");
    lab.write("value.toml", "[set]\nsteepest.order = 'up'\n");
    lab.write("name.toml", "algorithms = 'stepest'\n");
    lab.write("twice.toml", "sideways = 5\n[set]\nsideways = 6\n");
    lab.write("dotted.toml", "trials = 1.000\n");
    lab.write("typo.toml", "sizes = 8\nsideway = 3\n");
    for (arguments, cause) in [
        ("--sizes 0", "use at least 1"),
        ("--sizes ''", "empty"),
        ("--sizes 12..8", "backward"),
        ("--sizes 1e12", "too large"),
        ("--sizes 8,5000000", "cannot run on 5000000 queens"),
        ("--sizes 4..900 --sideways 0..900", "the limit is 100,000"),
        ("--sizes 8 --queens 9", "do not fit"),
        ("--trials 0", "use at least 1"),
        ("--trials 1e30", "too large"),
        ("--threads 0", "use at least 1"),
        ("--timeout soon", "like 2s"),
        ("--algorithms steepst", "did you mean `steepest`"),
        ("--algorithms steepest:order=up", "outward, top-down, random"),
        ("--algorithms steepest:sideways", "PARAMETER=VALUE"),
        ("--set sidways=1", "no listed algorithm has `sidways`; did you mean `sideways`?"),
        ("--set stochastc.order=random", "did you mean `stochastic`"),
        ("--sideways 1 --set sideways=2", "set twice"),
        ("--algorithms construction --rules no-three-in-line", "classic rules"),
        ("broken.toml", "line 1"),
        ("typo.toml", "line 2: unknown key `sideway`; did you mean `sideways`?"),
        ("nested.toml", "nested.toml: line 3: no listed algorithm has `sidways`"),
        ("value.toml", "value.toml: line 2: steepest: `order`"),
        ("name.toml", "name.toml: line 1: algorithms: unknown algorithm"),
        ("twice.toml", "line 3: `sideways` is given twice"),
        ("dotted.toml", "`1.000` is not a whole number"),
        ("--sideways 1,000", "write 1000"),
        ("--sizes 8-10", "8..10"),
        ("--set restarts=inf", "a whole number or `unlimited`"),
        ("--out results --output results/summary.csv", "name another file"),
        ("absent.toml", "no file absent.toml"),
    ] {
        lab.refused(&format!("sweep {arguments}"), cause);
    }
    lab.ok("sweep --dry-run");
    assert!(!lab.path("results").exists());

    let unwritable = lab.run("sweep --trials 1e12 --out broken.toml/inside");
    assert!(unwritable.status == Some(3) && unwritable.stderr.contains("broken.toml/inside"));
}

#[test]
fn exact_values_stand_beside_their_estimates() {
    let lab = Lab::new();
    let ran = lab.ok("sweep --algorithms steepest,construction --sizes 6,9 --set restarts=0,3,unlimited --trials 1e5 --summary-only --theory --out run");
    assert!(ran.stdout.contains("exact") && ran.stderr.contains("up to 8x8"));
    let summary = lab.csv("run/summary.csv");
    assert!((number(&summary[0], "exact_success_rate") - 0.104_059_50).abs() < 1e-8);
    assert_eq!(column(&summary[3..], "exact_success_rate"), [""; 5]);
    for row in &summary[..3] {
        for name in [
            "success_rate",
            "steps_success_mean",
            "steps_failure_mean",
            "steps_mean",
            "restarts_mean",
        ] {
            let exact = format!("exact_{name}");
            assert_eq!(row[name].is_empty(), row[&exact].is_empty(), "{name} of {row:?}");
            if !row[name].is_empty() {
                let error = (number(row, name) - number(row, &exact)).abs();
                assert!(error <= 0.03 * number(row, &exact), "{name} of {row:?}");
            }
        }
    }
}

#[test]
fn a_sweep_for_every_solution_records_how_many_were_found() {
    let lab = Lab::new();
    let ran = lab.ok("sweep --algorithms memetic:goal=all --sizes 8,11 --trials 2 --out run");
    assert!(ran.stdout.contains("(11x11) found 2,680 solutions per trial"), "{}", ran.stdout);
    let trials = lab.csv("run/trials.csv");
    assert_eq!(column(&trials, "solutions"), ["92", "92", "2680", "2680"]);
    assert_eq!(column(&trials, "stop"), ["solved"; 4]);
}

#[test]
fn a_partial_board_is_no_point_on_a_curve() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms backtracking --sizes 8 --curves --out run");
    let curve = lab.csv("run/curves.csv");
    let (last, earlier) = curve.split_last().unwrap();
    assert!(earlier.iter().all(|point| point["cost_mean"].is_empty()));
    assert_eq!([&last["evaluations"], &last["cost_mean"]], ["1000", "0.0"]);
}

#[test]
fn flags_are_forgiving_and_have_the_last_word() {
    let lab = Lab::new();
    let configs = |line: &str| -> Vec<String> {
        let plan = lab.json(&format!("sweep --dry-run {line}"));
        plan["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|combination| combination["config"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(configs("--Sizes 8, 10 --ALGORITHMS steepest, Stochastic --summary_only").len(), 4);
    assert!(configs("--sideways 7").iter().all(|config| config.ends_with("sideways=7")));
    lab.write("mine.toml", "algorithms = 'steepest'\nsizes = 8\nset.steepest.sideways = [1, 2]");
    assert_eq!(configs("mine.toml --sideways 7"), ["steepest:sideways=7"]);

    lab.ok("sweep mine.toml --trials 10 --out run");
    lab.refused("sweep mine.toml --trials 5 --out run --dry-run", "another experiment");
}

#[test]
fn a_seed_that_looks_rounded_is_refused_wherever_it_is_given() {
    let lab = Lab::new();
    lab.write("mine.toml", "seed = 2.841841e+13");
    for line in ["solve -n 8 --seed 2.841841e+13", "sweep --seed 2.84184E+13", "sweep mine.toml"] {
        lab.refused(line, "looks rounded");
    }
}

#[test]
fn a_recorded_budget_survives_json_and_can_be_given_back() {
    let lab = Lab::new();
    let plan = lab.json("sweep --algorithms swap-repair --sizes 8,9e4,1e5,2e6 --dry-run");
    let combinations = plan["cells"].as_array().unwrap().iter();
    let budgets: Vec<_> =
        combinations.map(|combination| combination["budget"]["max_evaluations"].as_u64()).collect();
    assert_eq!(budgets, [Some(1_824_320), Some(7_290_003_356_443_200), None, None]);
    lab.ok(&format!("solve -n 8 --max-evaluations {}", u64::MAX));
}

/// Short trials share one clock, and a long one among them must still get its own time.
#[test]
fn a_timeout_changes_only_the_trials_that_meet_it() {
    let lab = Lab::new();
    let grid = "sweep --algorithms steepest:sideways=4000000000 -n 5 --trials 200";
    lab.ok(&format!("{grid} --max-steps 1000 --out counted"));
    lab.ok(&format!("{grid} --timeout 3ms --out timed"));
    let timed = lab.csv("timed/trials.csv");
    assert!(column(&timed, "stop").contains(&"timeout"));
    for (counted, timed) in lab.csv("counted/trials.csv").iter().zip(&timed) {
        if counted["stop"] == "budget" {
            assert_eq!(timed["stop"], "timeout");
            assert!(number(timed, "seconds") >= 0.003);
        } else if timed["stop"] != "timeout" {
            assert_eq!((&counted["stop"], &counted["steps"]), (&timed["stop"], &timed["steps"]));
        }
    }
}
