//! `harness audit`. The tests of what an audit says are in its own crate.

use std::fs::File;

use serde_json::json;

use crate::common::{Lab, Ran};

#[test]
fn a_sweeps_trials_fit_the_setting_that_made_them() {
    let lab = Lab::new();
    for (index, (config, size, flags)) in [
        ("first-choice:sideways=3", "6", ""),
        ("steepest:restarts=unlimited", "5x7", "--like random-restart"),
        ("min-conflicts", "5", "--like min-conflicts"),
        ("backtracking", "9", "--like backtracking"),
    ]
    .into_iter()
    .enumerate()
    {
        lab.ok(&format!("sweep --algorithms {config} --sizes {size} --trials 300 --out {index}"));
        let json = lab.json(&format!("audit {index}/trials.csv -n {size} {flags}"));
        assert!(json["fits"].as_array().unwrap().contains(&config.into()), "{json:#}");
        assert_eq!(json["consistent"], true);
    }
    assert_eq!(lab.run("audit 0/trials.csv -n 6 --like backtracking").status, Some(1));
    lab.ok("sweep --algorithms steepest,stochastic --sizes 6 --trials 3 --out both");
    let groups = lab.json("audit both/trials.csv")["groups"].clone();
    assert!(groups[0]["name"] == "steepest" && groups[1]["name"] == "stochastic", "{groups}");
}

#[test]
fn it_reads_utf_16_from_standard_input_and_writes_a_file() {
    let lab = Lab::new();
    let text = "\u{feff}solved\tboard\r\nTRUE\t1 3 0 2\r\nTRUE\t0 1 2 3\r\n";
    lab.write("runs.csv", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let mut command = lab.command("audit - -n 4 --sideways 0 --output answer.txt");
    let ran = Ran::of(command.stdin(File::open(lab.path("runs.csv")).unwrap()));
    assert_eq!((ran.status, &*ran.stdout), (Some(1), ""), "{ran:?}");
    assert!(lab.read("answer.txt").contains("There is 1 false claim, in row 2."));
}

#[test]
fn files_as_students_save_them_get_their_verdicts() {
    let lab = Lab::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runs");
    let mut files = Vec::new();
    let expected = [
        ("cost-column.csv", 120, 11, "fits"),
        ("identical-runs.csv", 100, 0, "repeats"),
        ("ignores-boards.csv", 60, 22, "false-claims"),
        ("json-runs.json", 25, 7, "fits"),
        ("other-success-name.csv", 90, 5, "fits"),
        ("pools-sizes.csv", 30, 2, "fits"),
        ("several-algorithms.csv: climb", 40, 5, "fits"),
        ("several-algorithms.csv: anneal", 40, 40, "not-compared"),
        ("stuck-boards-improvable.csv", 100, 5, "does-not-fit"),
        ("swap-climber.csv", 200, 82, "fits"),
        ("wrong-diagnosis.csv", 1500, 228, "fits"),
    ];
    for (name, ..) in expected {
        let file = name.split(':').next().unwrap();
        lab.write(file, std::fs::read(format!("{folder}/{file}")).unwrap());
        files.push(file);
    }
    files.dedup();
    let json = lab.json(&format!("audit {} -n 8", files.join(" ")));
    let groups = json["groups"].as_array().unwrap();
    assert_eq!((groups.len(), &json["consistent"]), (expected.len(), &json!(false)));
    for (group, (name, trials, solved, verdict)) in groups.iter().zip(expected) {
        let found =
            json!([group["name"], group["n"], group["trials"], group["solved"], group["verdict"]]);
        assert_eq!(found, json!([name, 8, trials, solved, verdict]));
    }
    assert_eq!(groups[1]["likely_mistakes"][0], "fixed-seed");
    assert_eq!(
        groups[2]["false_claims"],
        json!([1, 2, 6, 11, 17, 18, 27, 29, 39, 42, 48, 55, 57, 60])
    );
    assert!(groups[8]["improvable"] == 38 && groups[8]["likely_mistakes"][0] == "skips-a-row");
    assert!(groups[9]["fits"][0].as_str().unwrap().contains("moves=swap"));
    assert!(!groups[10]["fits"][0].as_str().unwrap().contains("sideways"));
}

#[test]
fn a_class_has_a_row_for_each_file_and_its_names_stay_text() {
    let lab = Lab::new();
    lab.write("=1+1.csv", "solved,board\n1,1 3 0 2\n");
    lab.write("007", "solved,board\n1,0 1 2 3\n");
    lab.write("empty.csv", "");
    let ran = lab.run("audit =1+1.csv 007 empty.csv none.csv -n 4 --format csv --output marks.csv");
    assert_eq!(ran.status, Some(1), "{ran:?}");
    let rows = lab.csv("marks.csv");
    let column = |name: &str| Vec::from_iter(rows.iter().map(|row| row[name].as_str()));
    assert_eq!(column("name"), ["'=1+1.csv", "'007", "empty.csv", "none.csv"]);
    assert_eq!(column("verdict"), ["fits", "false-claims", "unreadable", "unreadable"]);
}

#[cfg(unix)]
#[test]
fn a_submission_that_hangs_or_crashes_does_not_stop_the_others() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("class")).unwrap();
    let harness = env!("CARGO_BIN_EXE_harness");
    lab.write("class/a {n}, 1", "while :; do :; done");
    lab.write("class/b", "echo broken >&2; exit 1");
    lab.write("class/c", "echo solved: true; echo [0, 1, 2, 3]");
    lab.write(
        "class/d",
        format!("'{harness}' solve -n 4 --algorithm steepest --seed $1 --format json"),
    );
    lab.write("class/.hidden", "");
    let json = lab
        .json("audit -n 4 --each 'class/*' --program 'sh {path} {seed}' --runs 12 --timeout 300ms");
    let groups = json["groups"].as_array().unwrap();
    let verdicts = Vec::from_iter(groups.iter().map(|group| &group["verdict"]));
    assert_eq!(verdicts, ["hangs", "crashes", "false-claims", "fits"], "{json:#}");
    assert!(groups[0]["name"] == "class/a {n}, 1" && groups[0]["trials"] == 3, "{json:#}");
    lab.refused("audit -n 4 --each 'class/*' --program 'sh x'", "needs `{path}`");
    lab.refused("audit -n 4 --each 'none/*' --program 'sh {path}'", "no file or folder matches");
}

#[cfg(unix)]
#[test]
fn a_program_that_shows_no_board_is_not_blamed_for_its_seed() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("class")).unwrap();
    lab.write("class/broken", "exit 1");
    lab.write("class/silent", "echo hello");
    let ran = lab.run("audit -n 6 --each 'class/*' --program 'sh {path}' --runs 6");
    assert!(ran.status == Some(1) && !ran.stdout.contains("fixed-seed"), "{}", ran.stdout);
    assert!(ran.stdout.contains("class/silent: No trial printed a full board"), "{}", ran.stdout);
}

#[cfg(unix)]
#[test]
fn a_class_is_warned_by_path_and_told_when_its_trials_are_few() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("class")).unwrap();
    let harness = env!("CARGO_BIN_EXE_harness");
    lab.write("class/Broken One", "echo broken >&2; exit 1");
    lab.write("class/right", format!("'{harness}' solve -n 4 --algorithm steepest --seed $1"));
    let ran = lab.run("audit -n 4 --each 'class/*' --program 'sh {path} {seed}' --runs 12");
    assert!(ran.stderr.contains("class/Broken One on 4x4 crashed"), "{}", ran.stderr);
    assert!(ran.stdout.contains("class/right: With so few trials"), "{}", ran.stdout);
}

#[test]
fn a_printed_result_is_audited() {
    let lab = Lab::new();
    lab.ok("audit -n 6 --rate 10.4% --runs 500 --steps-solved 3.1 --steps-failed 2.2 --like \
        random-best");
    assert_eq!(lab.run("audit -n 6 --rate 30% --runs 500 --like random-best").status, Some(1));
    lab.refused("audit -n 6 --rate 14.8 --runs 500", "with its sign");
    lab.refused("audit -n 6 --rate 14.8%", "needs --runs");
    lab.refused("audit --rate 14.8% --runs 500", "Give it with -n");
}

#[test]
fn a_wrong_request_is_refused() {
    let lab = Lab::new();
    lab.write("runs.csv", "solved\nno\n");
    lab.refused("audit none.csv -n 4", "there is no file none.csv");
    for (flags, cause) in [
        ("-n 257", "up to 256x256"),
        ("-n 4 --output ./runs.csv", "the command's own input"),
        ("-n 4 --like stepest", "did you mean `steepest`"),
        ("-n 4 --like steepest:sideways=5 --sideways 6", "different limits"),
        ("-n 4 --like genetic --sideways 6", "leave out --sideways"),
        ("-n 200 --like backtracking", "backtracking cannot run on"),
    ] {
        lab.refused(&format!("audit runs.csv {flags}"), cause);
    }
    assert_eq!(lab.read("runs.csv"), "solved\nno\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_without_a_verdict() {
    use std::process::{Command, Stdio};

    let lab = Lab::new();
    lab.write("runs.csv", "solved\nyes\n");
    Command::new("mkfifo").arg(lab.path("answer")).status().unwrap();
    let mut command = lab.command("audit runs.csv -n 256 --output answer");
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    // The pipe is tried once the signal is watched, and reading it waits for that.
    assert_eq!(lab.read("answer"), "");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.status, &*ran.stderr), (Some(130), "note: interrupted\n"));
}
