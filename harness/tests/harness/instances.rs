//! Sweeps over given and random instances.

use std::fs;

use crate::common::{Lab, Record, number};
use nqueens_harness::{Boards, Experiment, Registry, Results, Square, Sweep, Text};

const EXACT: &str = "sweep --algorithms backtracking:order=most-constrained";
const MEASURES: [&str; 3] = ["steps", "evaluations", "cost"];

fn column<'a>(rows: &'a [Record], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn format_version(lab: &Lab, folder: &str) -> u64 {
    let json: serde_json::Value =
        serde_json::from_str(&lab.read(&format!("{folder}/summary.json"))).unwrap();
    json["format_version"].as_u64().unwrap()
}

/// Runs each trial again in `solve`, from what the folder has.
fn assert_replays(lab: &Lab, folder: &str) {
    let results = Results::read(lab.path(folder)).unwrap();
    let summary = results.summary();
    let rows = lab.csv(&format!("{folder}/trials.csv"));
    let trials = summary
        .cells()
        .iter()
        .flat_map(|combination| (0..combination.trials()).map(move |trial| (combination, trial)));
    assert_eq!(trials.clone().count(), rows.len());
    for ((combination, trial), row) in trials.zip(&rows) {
        let start = summary.starts(combination).iter().cycle().nth(trial as usize);
        let flags = summary
            .replay_flags(combination)
            .into_iter()
            .chain(start.map(|start| ("start", start.clone())));
        let flags: String = flags.map(|(flag, value)| format!(" --{flag} '{value}'")).collect();
        let result = lab.json(&format!("solve --seed {}{flags}", row["seed"]));
        assert_eq!(result["stop"], row["stop"], "{row:?}");
        assert_eq!(
            MEASURES.map(|name| result[name].to_string()),
            MEASURES.map(|name| row[name].clone())
        );
    }
}

fn write_instances(lab: &Lab) {
    fs::create_dir_all(lab.path("in/more")).unwrap();
    lab.write(
        "in/open.param",
        "\u{feff}$ \"A\" '''comment'''\r\nletting n = 6\r\nletting blocks = [[1, 1]]\r\n",
    );
    lab.write("in/=shut.param", "letting n = 4\nletting init = [[0, 0]]");
    lab.write("in/notes.txt", "no instance");
    lab.write("in/more/open.param", "letting n = 5");
}

#[test]
fn fixed_and_blocked_squares_make_a_problem_for_each_size() {
    let lab = Lab::new();
    lab.write("blocked.txt", "b3\n");
    lab.ok(&format!("{EXACT} -n 4,5,6 --fixed a1 --blocked blocked.txt --out out"));
    let rows = lab.csv("out/summary.csv");
    assert_eq!(column(&rows, "instance"), ["1 fixed and 1 blocked"; 3]);
    assert_eq!(column(&rows, "successes"), ["0", "1", "0"]);
    assert_eq!(column(&rows, "proved_unsolvable"), ["1", "0", "1"]);
    // Its rows have backtracks.
    assert_eq!(format_version(&lab, "out"), 3);
    lab.ok(&format!("{EXACT} -n 4 --fixed a1 --summary-only --out brief"));
    assert_eq!(format_version(&lab, "brief"), 2);
    assert_replays(&lab, "out");

    lab.refused(
        &format!("{EXACT} -n 4,5,6 --fixed a1 --blocked b4 --out out"),
        "another experiment",
    );
    lab.refused(&format!("{EXACT} -n 4 --blocked blocked.txt --output blocked.txt"), "own input");
}

#[test]
fn a_folder_outlives_its_instance_files() {
    let lab = Lab::new();
    write_instances(&lab);
    let sweep =
        format!("{EXACT},backtracking --instances in,in/more/../more/open.param in/open.param");
    lab.ok(&format!("{sweep} --out whole"));
    let rows = lab.csv("whole/summary.csv");
    let names = ["./=shut.param", "in/open.param", "in/more/../more/open.param"];
    assert_eq!(column(&rows, "instance"), names.map(|name| [name; 2]).concat());
    assert_eq!(column(&rows, "n"), ["4", "4", "6", "6", "5", "5"]);
    assert_eq!(column(&rows, "proved_unsolvable"), ["1", "1", "0", "0", "0", "0"]);
    assert_eq!(lab.read("whole/summary.json").matches("[(0, 0)]").count(), 2);

    lab.ok(&format!("{sweep} --shard 0/2 --out split"));
    lab.write("in/open.param", "letting n = 6");
    lab.refused(&format!("{sweep} --out whole"), "another experiment");
    fs::remove_dir_all(lab.path("in")).unwrap();
    lab.ok("sweep split/shard-0-of-2/experiment.toml --shard 1/2 --out split");
    lab.ok("merge split --out split");
    assert_eq!(lab.results("split"), lab.results("whole"));
    assert!(lab.ok("sweep whole/experiment.toml --out whole").stderr.contains("already finished"));
    assert!(lab.ok("report split").stdout.contains("No solution exists on 4x4 [./=shut.param]"));
    assert_replays(&lab, "split");
}

#[test]
fn an_experiment_file_names_files_beside_it() {
    let lab = Lab::new();
    write_instances(&lab);
    lab.write("in/corner.txt", "a1");
    lab.write("in/e.toml", "algorithms = 'backtracking'\ninstances = ['more']\nfixed = 'corner.txt'\nbase = 0\nblocked = [[2, 1], [0, 4]]");
    lab.ok("sweep in/e.toml --out file");
    assert!(lab.read("file/summary.json").contains(r#""blocked": "[(2, 1), (0, 4)]""#));

    let mut experiment = Experiment::new().algorithms(["backtracking"]);
    for file in std::fs::read_dir(lab.path("in/more")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_name().unwrap().to_str().unwrap().to_owned();
        if name.to_lowercase().ends_with(".param") && !name.starts_with('.') {
            experiment.instances.0.push((name, Text::new(std::fs::read_to_string(file).unwrap())));
        }
    }
    experiment.instances.0.sort_by(|one, other| one.0.cmp(&other.0));
    experiment.fixed = Some(Boards::Text(Text::new("a1")));
    experiment.blocked = Some(Boards::Squares(vec![Square::new(2, 1), Square::new(0, 4)]));
    Sweep::new(&Registry::standard(), &experiment).unwrap().out(lab.path("code")).run().unwrap();
    assert_eq!(lab.results("code")["trials.csv"], lab.results("file")["trials.csv"]);
}

#[test]
fn trials_take_turns_with_the_starts() {
    let lab = Lab::new();
    lab.write("starts.txt", "[4,5,6,3,4,5,6,5]\n[2,4,7,3,0,6,1,5]\n[0,0,0,0,0,0,0,0]\n");
    lab.ok("sweep --algorithms steepest,random-best --start starts.txt --theory --out out");
    let rows = lab.csv("out/summary.csv");
    assert_eq!(column(&rows, "trials"), ["3", "3"]);
    assert_eq!(column(&rows, "exact_success_rate"), ["", ""]);
    assert!(!rows[0].contains_key("instance"));

    fs::remove_file(lab.path("starts.txt")).unwrap();
    lab.ok("sweep out/experiment.toml --trials 5 --out out");
    let trials = lab.csv("out/trials.csv");
    let steps = column(&trials, "steps");
    assert_eq!([steps[0], steps[1], steps[3], steps[4]], ["7", "0", "7", "0"]);
    assert_replays(&lab, "out");
}

#[test]
fn each_trial_draws_an_instance_that_every_algorithm_shares() {
    for (kind, count) in [("blocked", 30), ("diagonals", 5), ("fixed", 2)] {
        let lab = Lab::new();
        let sweep = format!("{EXACT},backtracking -n 8 --random-{kind} 0,{count} --trials");
        lab.ok(&format!("{sweep} 3 --out few"));
        assert_replays(&lab, "few");

        lab.ok(&format!("{sweep} 60 --threads 3 --out whole"));
        let rows = lab.csv("whole/trials.csv");
        let solved = column(&rows, "solved");
        assert_eq!(rows[120][&format!("random_{kind}")], count.to_string());
        assert_eq!(solved[..120], ["TRUE"; 120]);
        assert_eq!(solved[120..180], solved[180..]);
        assert!(solved[180..].contains(&"TRUE") && solved[180..].contains(&"FALSE"), "{kind}");

        for shard in 0..2 {
            lab.ok(&format!("{sweep} 60 --shard {shard}/2 --out few"));
        }
        lab.ok("merge few --out few");
        assert_eq!(lab.results("few"), lab.results("whole"));

        let trials = lab.json(&format!("solve -n 8 --random-{kind} {count} --seed 1 --trials 60"));
        let trials = trials.as_array().unwrap().iter().map(|result| result["solved"] == true);
        assert!(trials.eq(solved[180..].iter().map(|&solved| solved == "TRUE")));
    }
}

/// The solvable instances in 1,000, from the data of Gent, Jefferson and Nightingale (JAIR 2017).
#[test]
fn excluded_diagonals_are_as_often_solvable_as_published() {
    let at_10 = [1000, 1000, 988, 901, 729, 502, 309, 168, 72, 31, 14, 7];
    for (n, counts, published, trials) in
        [(10, "1..12", &at_10[..], 1000.0), (16, "10..16:3", &[918, 532, 136], 300.0)]
    {
        let lab = Lab::new();
        lab.ok(&format!("{EXACT} -n {n} --random-diagonals {counts} --trials {trials} --out out"));
        let rows = lab.csv("out/summary.csv");
        assert_eq!(rows.len(), published.len());
        for (row, &theirs) in rows.iter().zip(published) {
            let ours = number(row, "successes");
            let theirs = f64::from(theirs);
            assert_eq!(ours + number(row, "proved_unsolvable"), trials);
            let pooled = (ours + theirs) / (trials + 1000.0);
            let error = (pooled * (1.0 - pooled) * (1.0 / trials + 1e-3)).sqrt();
            assert!((ours / trials - theirs / 1000.0).abs() <= 3.5 * error, "{row:?}");
        }
    }
}

#[test]
fn the_report_shows_the_transition() {
    let lab = Lab::new();
    lab.ok(&format!("{EXACT} -n 9,10 --random-diagonals 2..8:3 --trials 200 --out out"));
    let findings = lab.ok("report out").stdout.replace('\n', " ");
    assert!(findings.contains("on 10x10, the share of solvable instances falls"), "{findings}");
    for chart in ["share-solvable", "evaluations-per-trial", "time-per-trial"] {
        let svg = lab.read(&format!("out/report/{chart}-by-random-diagonals.svg"));
        assert!(["9x9", "10x10", "blocked diagonals drawn"].iter().all(|text| svg.contains(text)));
    }
}

#[test]
fn a_problem_that_cannot_be_made_is_refused() {
    let lab = Lab::new();
    write_instances(&lab);
    fs::create_dir(lab.path("empty")).unwrap();
    lab.write("mixed.txt", "[1, 3, 0, 2]\n[0, 2, 4, 1, 3]");
    for (flags, cause) in [
        ("-n 8 --random-fixed 9", "room for 8 at most"),
        ("-n 10 --random-diagonals 30", "cannot be reached"),
        ("-n 8 --random-fixed 1 --random-blocked 1", "cannot be used together"),
        ("-n 8 --random-blocked 1 --fixed a1", "empty board"),
        ("-n 8 --fixed 'a1 b2'", "attack each other"),
        ("-n 8 --fixed missing.txt", "there is no file"),
        ("--instances empty", "no .param files"),
        ("--instances in/notes.txt", "notes.txt: line 1"),
        ("--instances in -n 4", "leave out --sizes"),
        ("--start '[1, 3, 0, 2]'", "takes no start"),
    ] {
        lab.refused(&format!("{EXACT} {flags} --out out"), cause);
    }
    lab.write("stacked.txt", "[1, 3, 0, 2]\na1 a2 c3 d4");
    for (file, cause) in
        [("mixed", "start 2: the start has 5 queens"), ("stacked", "start 2: steepest cannot")]
    {
        lab.refused(&format!("sweep --algorithms steepest --start {file}.txt --out out"), cause);
    }
    assert!(!lab.path("out").exists());
    lab.refused("solve -n 3 --random-fixed 3", "cannot be reached");
}

#[test]
fn a_formula_keeps_one_series_across_the_sizes() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms random-best -n 4..6:2 --trials 50 --theory";
    lab.ok(&format!("{sweep} --sideways 0,n^2/3 --set restarts=2n --out out"));
    let rows = lab.csv("out/summary.csv");
    let configs = ["random-best:restarts=2n", "random-best:restarts=2n:sideways=n^2/3"];
    assert_eq!(column(&rows, "config"), [configs, configs].concat());
    assert_eq!(column(&rows, "sideways"), ["0", "5", "0", "12"]);
    assert_eq!(column(&rows, "param_restarts"), ["8", "8", "12", "12"]);
    assert_eq!(format_version(&lab, "out"), 2);
    lab.ok("report out");
    let chart = lab.read("out/report/success-rate-by-n.svg");
    assert!(chart.contains("sideways=n^2/3") && !chart.contains("sideways=12"));

    lab.ok("sweep --algorithms random-best:restarts=12:sideways=12 -n 6 --trials 50 --theory \
        --out plain");
    let plain = &lab.csv("plain/summary.csv")[0];
    for name in ["steps_mean", "exact_steps_mean", "evaluations_per_solution_high"] {
        assert_eq!(number(&rows[3], name), number(plain, name));
    }
    assert_eq!(format_version(&lab, "plain"), 1);
    let theory =
        |limit| lab.json(&format!("theory -n 6 --algorithm random-best --sideways {limit}"));
    assert_eq!(theory("2n")[0]["success_rate"], theory("12")[0]["success_rate"]);

    lab.refused(
        "solve -n 8 --algorithm min-conflicts:patience=n/9",
        "is n/9, but on this problem 0 is too small",
    );
    lab.refused("solve -n 8 --sideways n^99", "too large");
    lab.refused("solve -n 8 --sideways n+1", "write it like n, 2n");
}

#[test]
fn a_cutoff_needs_format_2_and_has_no_theory() {
    let lab = Lab::new();
    for cutoff in ["2", "n/3"] {
        lab.ok(&format!(
            "sweep --algorithms steepest:cutoff={cutoff} -n 6 --trials 50 --theory --out out \
             --overwrite"
        ));
        let cut: Vec<_> =
            lab.csv("out/trials.csv").into_iter().filter(|row| row["stop"] == "cutoff").collect();
        assert!(!cut.is_empty() && cut.iter().all(|row| row["steps"] == "2"));
        assert_eq!(format_version(&lab, "out"), 2);
        assert_eq!(lab.csv("out/summary.csv")[0]["exact_success_rate"], "");
    }
}

#[test]
fn local_searches_replay_on_drawn_instances() {
    let lab = Lab::new();
    lab.ok(
        "sweep --algorithms min-conflicts,annealing -n 12 --random-fixed 3 --trials 3 --out out",
    );
    assert_replays(&lab, "out");
    let result = lab.json("solve -n 2000 --random-fixed 1000 --seed 1");
    assert!(result["solved"] == true && result["fixed"].as_array().unwrap().len() == 1000);
}

#[test]
fn a_tournament_can_be_a_share_of_the_population() {
    let lab = Lab::new();
    lab.ok(
        "sweep --algorithms genetic:tournament-size=10% -n 6 --set population=4,50,5n --trials 1 \
         --out out",
    );
    let json: serde_json::Value = serde_json::from_str(&lab.read("out/summary.json")).unwrap();
    let sizes = json["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|combination| &combination["parameters"]["tournament-size"]);
    assert_eq!(sizes.collect::<Vec<_>>(), [1, 5, 3]);
}

#[test]
fn the_summary_ends_with_the_proofs_the_intervals_and_the_crashes() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms steepest,random-restart -n 3,6 --trials 100 --theory --out out");
    let ending = "exact_restarts_mean,proved_unsolvable,evaluations_per_solution_low,evaluations_per_solution_high,\
                  seconds_per_solution_low,seconds_per_solution_high,crashed,backtracks_mean,steps_min,steps_max\n";
    assert!(lab.read("out/summary.csv").contains(ending));
    let rows = lab.csv("out/summary.csv");
    assert_eq!(column(&rows, "proved_unsolvable"), ["0", "100", "0", "0"]);
    assert_eq!(rows[0]["evaluations_per_solution_high"], "");
    let work = ["_low", "", "_high"]
        .map(|end| number(&rows[2], &format!("evaluations_per_solution{end}")));
    assert!(work[0] < work[1] && work[1] < work[2]);

    assert_eq!(rows[0]["seconds_per_solution_high"], "");
    let time =
        ["_low", "", "_high"].map(|end| number(&rows[2], &format!("seconds_per_solution{end}")));
    assert!(time[0] < time[1] && time[1] < time[2]);

    // As stored format 1 may have it.
    let json = lab.read("out/summary.json");
    let uncounted =
        json.replace(r#""proved_unsolvable":100,"#, "").replace(r#""proved_unsolvable":0,"#, "");
    lab.write("out/summary.json", uncounted);
    let summary = nqueens_store::input::summary(&lab.path("out")).unwrap();
    let proved: Vec<_> =
        summary.cells().iter().map(|combination| combination.proved_unsolvable()).collect();
    assert_eq!(proved, [None, None, Some(0), Some(0)]);
}

#[test]
fn instances_that_a_budget_leaves_undecided_are_not_plotted_as_unsolvable() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms csp -n 12 --random-diagonals 2,6,10 --trials 50 --out run";
    lab.ok(&format!("{sweep} --max-evaluations 2000"));
    lab.ok("report run");
    assert!(lab.path("run/report/success-rate-by-random-diagonals.svg").exists());
    assert!(!lab.path("run/report/share-solvable-by-random-diagonals.svg").exists());
}
