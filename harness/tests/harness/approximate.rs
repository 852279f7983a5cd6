//! `harness count --approximate`, tables of counts, `harness sample`, and the solutions that
//! searches favour.

use serde_json::{Value, json};

use crate::common::Lab;

fn column(rows: &Value, member: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[member].clone()).collect()
}

#[test]
fn an_estimate_meets_its_precision_on_any_number_of_threads() {
    let lab = Lab::new();
    let line = "count -n 16 --approximate --precision 5% --seed 3";
    let estimate = lab.json(&format!("{line} --threads 1"));
    assert_eq!(estimate, lab.json(&format!("{line} --threads 3")));

    let member = |name: &str| estimate[name].as_f64().unwrap();
    assert!((member("log10_low")..member("log10_high")).contains(&14_772_512_f64.log10()));
    assert!(member("log10_high") - member("log10") <= 1.05_f64.log10());
    assert!(member("standard_error") < 0.026 && member("effective_samples") < member("samples"));
}

#[test]
fn an_estimate_without_support_has_no_interval() {
    let lab = Lab::new();
    let line = "count -n 20 --approximate --samples 30";
    let estimate = lab.json(line);
    assert_eq!([&estimate["log10_low"], &estimate["log10_high"]], [&Value::Null; 2]);
    assert_eq!(estimate["doubt"], "too-few-samples");
    assert!(lab.ok(line).stdout.starts_with("no reliable estimate"));

    let unproved = lab.ok("count -n 6 --rules no-three-in-line --approximate --samples 200").stdout;
    assert!(unproved.contains("does not prove") && !unproved.contains("0 solutions"), "{unproved}");
    assert_eq!(lab.ok("count -n 3 --approximate").stdout, "0 solutions (exact)\n");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_estimate_so_far() {
    use std::process::{Command, Stdio};

    let lab = Lab::new();
    let mut command = lab.command("count -n 12 --approximate --precision 0.001% --format json");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The 14th number of this file is the processor time so far, in hundredths of a second.
    let ticks = || -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse().unwrap()
    };
    while ticks() < 50 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let estimate: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &estimate["partial"]), (Some(130), &json!(true)));
    assert!((estimate["log10"].as_f64().unwrap() - 14_200_f64.log10()).abs() < 0.1);
}

#[test]
fn a_range_of_sizes_gives_a_table() {
    let lab = Lab::new();
    let rows = lab.json("count -n 4..8 --unique");
    assert_eq!(column(&rows, "solutions"), json!([2, 10, 4, 40, 92]));
    assert_eq!(column(&rows, "unique"), json!([1, 2, 1, 6, 12]));
    assert_eq!(column(&lab.json("count -n 8..8"), "n"), json!([8]));

    let text = lab.ok("count -n 4,3x4").stdout;
    let words: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(words, ["3x4", "3", "4"]);

    let estimates = lab.json("count -n 8,12 --approximate --samples 200");
    assert_eq!(estimates[1], lab.json("count -n 12 --approximate --samples 200"));
}

#[test]
fn bad_requests_name_the_fix() {
    let lab = Lab::new();
    for (line, cause) in [
        ("count -n 50", "use --approximate"),
        ("count -n 4..50", "use --approximate"),
        ("count -n 4..8 --list", "give -n one size"),
        ("count -n 50 --precision 1%", "--approximate"),
        ("count -n 50 --approximate --unique", "--unique"),
        ("count -n 50 --approximate --precision 5", "below 100%"),
        ("count -n 50 --approximate --precision 1% --samples 9", "keep one"),
        ("count -n 50 --approximate --samples 0", "--samples"),
        ("count -n 50 --approximate --queens 3", "needs 50 queens"),
        ("count -n 6000 --approximate", "the limit is 5000x5000"),
        ("count -n 21 --approximate --rules no-three-in-line", "the limit is 20x20"),
        ("sample -n 6000", "the limit is 5000x5000"),
        ("sample -n 8 --count 0", "--count"),
        ("sample -n 8 --count 2 --notation svg", "one board"),
    ] {
        lab.refused(line, cause);
    }
    assert!(!lab.run("count -n 6000").stderr.contains("--approximate"));
}

#[test]
fn samples_are_solutions_that_a_seed_repeats() {
    let lab = Lab::new();
    let small = lab.json("sample -n 8 --count 20");
    let solutions = lab.json("count -n 8 --list");
    let is_solution = |board| solutions["boards"].as_array().unwrap().contains(board);
    assert!(small["boards"].as_array().unwrap().iter().all(is_solution));
    assert_eq!(small["exact"], true);
    assert_eq!(small, lab.json(&format!("sample -n 8 --count 20 --seed {}", small["seed"])));

    let line = "sample -n 30 --count 5 --seed 1";
    let large = lab.json(&format!("{line} --threads 1"));
    assert_eq!(large, lab.json(&format!("{line} --threads 3")));
    assert_eq!((&large["exact"], large["boards"].as_array().unwrap().len()), (&json!(false), 5));
    lab.ok(&format!("{line} --notation list --output boards.txt"));
    lab.ok("check boards.txt");

    let none = lab.run("sample -n 3");
    assert!(none.status == Some(1) && none.stderr.contains("no solution"), "{none:?}");
}

#[test]
fn the_report_shows_which_solutions_a_search_favours() {
    let lab = Lab::new();
    lab.ok("sweep --algorithms min-conflicts -n 8,12 --trials 3000 --boards --out run");
    lab.ok("report run");
    let table = lab.read("run/report/favoured-solutions.md");

    let mut finds = std::collections::BTreeMap::<String, u64>::new();
    for row in
        lab.csv("run/trials.csv").iter().filter(|row| row["n"] == "8" && row["stop"] == "solved")
    {
        *finds.entry(row["board"].clone()).or_default() += 1;
    }
    let most = finds.values().max().unwrap();
    let row = table.lines().find(|line| line.contains("8x8")).unwrap();
    let entries: Vec<&str> = row.split('|').map(str::trim).collect();
    assert_eq!([entries[3], entries[6], entries[7]], ["92", &most.to_string(), "uneven"]);
    assert!(!table.contains("12x12"), "{table}");
    assert!(lab.path("run/report/trials-by-solution.svg").exists());

    lab.ok("sweep --algorithms min-conflicts -n 8 --trials 3000 --out bare");
    assert!(!lab.read("bare/report.html").contains("Favoured solutions"));
}
