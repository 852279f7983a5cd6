//! Backtracking: its count, its random orders and their restarts. Also the least and most steps.

use crate::common::{Lab, number};

#[test]
fn solve_counts_the_queens_taken_back() {
    let lab = Lab::new();
    // The textbook's search places 113 queens, and 8 of them stay.
    let solve = "solve -n 8 --algorithm backtracking";
    assert_eq!(lab.json(solve)["backtracks"], 105);
    assert!(lab.ok(solve).stdout.contains("876 evaluations\nwith 105 backtracks\n"));
    assert_eq!(lab.json(&format!("{solve} --max-steps 5"))["backtracks"], 0);
    assert_eq!(lab.json(&format!("{solve} --max-steps 6"))["backtracks"], 1);
    let proof = lab.json("solve -n 3 --algorithm csp");
    assert_eq!(proof["backtracks"], proof["steps"]);
    assert!(lab.json("solve -n 8 --algorithm steepest").get("backtracks").is_none());
}

#[test]
fn the_summary_has_the_mean_backtracks_and_the_exact_extremes_of_its_rows() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms backtracking,annealing --sizes 22 --random-fixed 1 --trials 12 \
                 --max-steps 20011";
    for shard in 0..2 {
        lab.ok(&format!("{sweep} --shard {shard}/2 --out out"));
    }
    lab.ok("merge out --out out");
    let trials = lab.csv("out/trials.csv");
    let summary = lab.csv("out/summary.csv");
    for (combination, rows) in summary.iter().zip(trials.chunks(12)) {
        let steps = rows.iter().map(|row| number(row, "steps") as u64);
        assert_eq!(combination["steps_min"], steps.clone().min().unwrap().to_string());
        assert_eq!(combination["steps_max"], steps.max().unwrap().to_string());
    }
    assert_eq!(summary[0]["steps_max"], "20011");
    let total: f64 = trials[..12].iter().map(|row| number(row, "backtracks")).sum();
    assert_eq!(number(&summary[0], "backtracks_mean"), total / 12.0);
    assert!(summary[1]["backtracks_mean"].is_empty());
    assert!(trials[12..].iter().all(|row| row["backtracks"].is_empty()));
}

#[test]
fn fixed_queens_alone_are_no_board_of_cost_0_in_a_history() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms csp --sizes 8 --fixed a1 --max-steps 3 --history --out out");
    let history = lab.csv("out/history.csv");
    assert!(history.len() == 1 && number(&history[0], "cost") > 0.0, "{history:?}");
}

#[test]
fn a_cutoff_skips_the_fixed_orders() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms csp -n 12 --trials 20 --set value=first,random --set cutoff=n,2n \
            --set restarts=unlimited --out out");
    let summary = lab.csv("out/summary.csv");
    let combinations: Vec<_> = summary
        .iter()
        .map(|combination| ["config", "param_cutoff", "successes"].map(|key| &combination[key]))
        .collect();
    let expected = [
        ["csp", "", "1"],
        ["csp:cutoff=n:restarts=unlimited:value=random", "12", "20"],
        ["csp:cutoff=2n:restarts=unlimited:value=random", "24", "20"],
    ];
    assert_eq!(combinations, expected);
    assert!(number(&summary[1], "restarts_mean") > number(&summary[2], "restarts_mean"));
    let stored = &lab.results("out")["summary.json"]["cells"][0]["parameters"];
    assert_eq!(stored.to_string(), r#"{"inference":"forward","value":"first","variable":"first"}"#);

    lab.ok("sweep --algorithms csp,steepest -n 8 --trials 2 --set cutoff=3 --out mixed");
    assert_eq!(lab.csv("mixed/summary.csv")[0]["config"], "csp");
    for line in [
        "sweep --algorithms csp --set cutoff=5",
        "sweep --algorithms csp,csp:restarts=5",
        "solve -n 8 --algorithm csp:variable=mrv:cutoff=5",
        "tune -n 8 --algorithm csp --set cutoff=n..9n",
    ] {
        lab.refused(line, "needs a random order");
    }
}

#[test]
fn a_trace_tells_of_restarts_and_of_dead_ends_on_a_whole_board() {
    let lab = Lab::new();
    let sentences = |algorithm: &str| -> Vec<String> {
        let result =
            lab.json(&format!("solve -n 10 --seed 1 --trace=full --algorithm {algorithm}"));
        let states = result["trace"].as_array().unwrap().iter();
        states.map(|state| state["sentence"].as_str().unwrap().to_owned()).collect()
    };
    let restarting = sentences("csp:variable=random:cutoff=10:restarts=1");
    assert!(restarting[10].ends_with("begins again, with new random choices."), "{restarting:?}");
    let informed = sentences("csp:value=min-conflicts");
    assert!(informed.iter().any(|sentence| sentence.starts_with("Dead end: take back")));
}

#[test]
fn the_text_of_a_trace_has_every_queen_that_is_taken_back() {
    let lab = Lab::new();
    for algorithm in ["backtracking", "csp:variable=random", "csp:value=min-conflicts"] {
        let solve = format!("solve -n 10 --seed 1 --trace=full --algorithm {algorithm}");
        let text = lab.ok(&solve).stdout;
        let remarks = text.split("(after taking back ").skip(1);
        let taken_back: u64 =
            remarks.map(|remark| remark.split(' ').next().unwrap().parse::<u64>().unwrap()).sum();
        assert!(taken_back > 0, "{text}");
        assert_eq!(lab.json(&solve)["backtracks"], taken_back, "{algorithm}");
    }
}

#[test]
fn the_plan_decides_whether_there_is_a_column_of_backtracks() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms construction,steepest -n 8 --trials 2 --out plain");
    assert!(!lab.csv("plain/trials.csv")[0].contains_key("backtracks"));

    // Some of these shards run no trial of `csp`, and must still have its column.
    for shard in 0..4 {
        lab.ok(&format!(
            "sweep --algorithms csp:value=random,steepest -n 8 --trials 2 --shard {shard}/4 --out out"
        ));
    }
    for shard in std::fs::read_dir(lab.path("out")).unwrap() {
        let trials = std::fs::read_to_string(shard.unwrap().path().join("trials.csv")).unwrap();
        assert!(trials.lines().next().unwrap().ends_with(",backtracks"), "{trials}");
    }
}
