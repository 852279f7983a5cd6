//! `harness count`, and `harness merge` of its shards, as real processes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::common::{Lab, Ran};
use serde_json::{Value, json};

/// The command that made `fixtures/count-interrupted.json`, before Ctrl-C stopped it.
const FIXTURE_COMMAND: &str =
    "count -n 16 --rules no-three-in-line --unique --checkpoint saved.json";
const FIXTURE: &str = include_str!("../fixtures/count-interrupted.json");

fn start(lab: &Lab, line: &str) -> Child {
    lab.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn end(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// The command must print no total.
#[track_caller]
fn assert_fails(lab: &Lab, line: &str, status: i32, cause: &str) {
    let ran = lab.run(line);
    assert!(
        ran.status == Some(status) && ran.stdout.is_empty() && ran.stderr.contains(cause),
        "{line}\n{ran:?}"
    );
}

/// Waits until `child` has saved a finished task in `name`.
fn await_progress(lab: &Lab, child: &mut Child, name: &str) {
    let finished = || {
        let saved: Value = serde_json::from_slice(&fs::read(lab.path(name)).ok()?).ok()?;
        saved["content"]["finished_run"].as_u64()
    };
    while finished().unwrap_or(0) == 0 {
        assert!(child.try_wait().unwrap().is_none() || finished() > Some(0), "nothing was saved");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    let sent = std::process::Command::new("sh").args(["-c", &line]).status();
    assert!(sent.unwrap().success());
}

#[test]
fn an_estimate_gives_time_and_memory_and_no_total() {
    let lab = Lab::new();
    let estimate = |flags: &str| -> Value {
        let ran = lab.run(&format!("count --estimate --format json {flags}"));
        serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{flags}\n{ran:?}"))
    };
    for flags in
        ["-n 1", "-n 3", "-n 9 --unique", "-n 10 --rules no-three-in-line", "-n 4x6 --queens 3"]
    {
        let found = estimate(&format!("{flags} --threads 3"));
        assert!(found["core_seconds"].is_f64() && found.get("solutions").is_none(), "{found}");
        assert_eq!((&found["cut_short"], &found["threads"]), (&json!(false), &json!(3)));
    }
    let memory = |threads| estimate(&format!("-n 12 --threads {threads}"))["memory_bytes"].as_u64();
    assert!(memory(1).unwrap() < memory(8).unwrap());

    let text = lab.run("count -n 8 --estimate --threads 1").stdout;
    assert!(text.starts_with("about ") && text.ends_with(" of memory on 1 thread\n"), "{text}");
    for flag in ["--list", "--limit 1", "--shard 0/2", "--checkpoint saved.json"] {
        assert_fails(&lab, &format!("count -n 8 --estimate {flag}"), 2, "cannot be used with");
    }
    assert_fails(&lab, "count -n 27 --estimate", 2, "the limit is 26x26");
}

#[test]
fn counts_any_problem() {
    let lab = Lab::new();
    for (flags, expected) in [
        ("-n 1", "1 solution\n"),
        ("-n 3", "0 solutions\n"),
        ("-n 12 --unique --threads 3", "14200 solutions, 1787 up to symmetry\n"),
        ("-n 12 --unique --rules no-three-in-line", "410 solutions, 53 up to symmetry\n"),
        ("-n 6x10", "7552 solutions\n"),
        ("-n 8 --queens 5", "46736 solutions\n"),
        ("-n 8 --fixed 'b4 d5'", "2 solutions\n"),
        ("-n 8 --blocked 'a1 a8 h1 h8'", "76 solutions\n"),
    ] {
        assert_eq!(lab.ok(&format!("count {flags}")).stdout, expected);
    }
    lab.write("four.param", "letting n = 4\nletting blocks = [[1,2]]\n");
    assert_eq!(lab.ok("count --instance four.param").stdout, "1 solution\n");
    let answer = lab.json("count -n 8 --unique");
    assert_eq!(
        [&answer["solutions"], &answer["unique"], &answer["partial"]],
        [&json!(92), &json!(12), &json!(false)]
    );
}

#[test]
fn lists_boards_apart_from_their_total() {
    let lab = Lab::new();
    let ended = lab.run("count -n 4 --list --notation list");
    assert_eq!(
        (&*ended.stdout, &*ended.stderr),
        ("[1, 3, 0, 2]\n[2, 0, 3, 1]\n", "total: 2 solutions\n")
    );
    assert_eq!(lab.ok("count -n 5 --list").stdout.split("\n\n").count(), 10);

    let unique = lab.json("count -n 8 --list --unique");
    assert_eq!((&unique["solutions"], &unique["unique"]), (&json!(92), &json!(12)));
    assert_eq!(unique["boards"].as_array().unwrap().len(), 12);
    assert_eq!(lab.json("count -n 3 --list")["boards"], json!([]));
    let limited = lab.json("count -n 3 --queens 2 --limit 2");
    assert_eq!(limited["boards"], json!([[0, 2, null], [0, null, 1]]));
    assert_eq!((&limited["solutions"], &limited["partial"]), (&json!(2), &json!(true)));
}

#[test]
fn a_limited_list_totals_what_it_shows() {
    let lab = Lab::new();
    for (flags, total) in [
        ("--unique --limit 1", "8 solutions, 1 up to symmetry"),
        ("--unique --limit 12", "92 solutions, 12 up to symmetry"),
        ("--limit 92", "92 solutions"),
    ] {
        let ended = lab.run(&format!("count -n 8 {flags}"));
        assert_eq!(ended.stderr, format!("total: {total} (partial: stopped at --limit)\n"));
    }
    assert_eq!(lab.run("count -n 128 --queens 2 --limit 1").stdout.matches('Q').count(), 2);
}

#[test]
fn an_endless_list_streams_and_ends_quietly_with_its_reader() {
    for format in ["text", "json"] {
        let lab = Lab::new();
        let mut child = start(&lab, &format!("count -n 24 --list --format {format}"));
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(50).count(), 50);
        let ended = end(child);
        assert_eq!((ended.status, &*ended.stderr), (Some(0), ""));
    }
}

#[test]
fn refuses_what_it_cannot_do() {
    let lab = Lab::new();
    assert_fails(&lab, "count -n 27", 2, "the limit is 26x26");
    assert_fails(&lab, "count -n 129 --list", 2, "128");
    assert_fails(&lab, "count -n 8 --fixed 'a1 c3'", 2, "attack each other");
    assert_fails(&lab, "count -n 8 --list --shard 0/2", 2, "leave out --shard");
    assert_fails(&lab, "count -n 8 --list --notation svg", 2, "--limit 1");
    assert_fails(&lab, "count -n 8 --checkpoint .", 2, "not a checkpoint");
    lab.write("file", "");
    assert_fails(&lab, "count -n 26 --checkpoint file/saved.json", 3, "file");
}

#[test]
fn shards_add_up_and_merge_from_either_kind_of_file() {
    for (problem, shards) in
        [("-n 11", 3), ("-n 4", 9), ("-n 11 --rules no-three-in-line", 4), ("-n 7x9", 5)]
    {
        let lab = Lab::new();
        let count = format!("count {problem} --unique");
        let mut solutions = 0;
        let mut unique = 0.0;
        for index in 0..shards {
            let part = lab
                .json(&format!("{count} --shard {index}/{shards} --checkpoint saved/{index}.json"));
            assert_eq!(part["partial"], true);
            solutions += part["solutions"].as_u64().unwrap();
            unique += part["unique"].as_f64().unwrap();
            lab.write(&format!("{index}.json"), part.to_string());
        }
        let whole = lab.json(&count);
        assert_eq!(
            (whole["solutions"].as_u64(), whole["unique"].as_f64()),
            (Some(solutions), Some(unique))
        );
        for merge in ["merge .", "merge saved --out saved", "merge saved --out saved"] {
            assert_eq!(lab.json(merge), whole);
        }
        assert_eq!(serde_json::from_str::<Value>(&lab.read("saved/count.json")).unwrap(), whole);
    }
}

#[test]
fn merge_names_every_shard_that_is_wrong() {
    let lab = Lab::new();
    for (name, flags) in [
        ("a", "-n 9 --shard 0/2"),
        ("b", "-n 9 --shard 1/2"),
        ("third", "-n 9 --shard 1/3"),
        ("ten", "-n 10 --shard 1/2"),
        ("unique", "-n 9 --shard 1/2 --unique"),
    ] {
        assert!(lab.ok(&format!("count {flags} --checkpoint {name}")).stdout.contains("partial"));
    }
    assert_eq!(lab.ok("merge a a.lock b b.lock").stdout, "352 solutions\n");
    lab.write("again", lab.read("b"));
    lab.write("torn", &lab.read("b")[..100]);
    lab.write("stopped", FIXTURE);
    lab.write(
        "edited",
        lab.ok("count -n 9 --shard 1/2 --format json").stdout.replacen(
            "\"solutions\":",
            "\"solutions\":1",
            1,
        ),
    );
    for (paths, cause) in [
        ("a", "missing: shard 1/2"),
        ("a b again", "shard 1/2 is given twice, in b and again"),
        ("a third", "third does not belong with a"),
        ("a ten", "ten does not belong with a"),
        ("a unique", "unique does not belong with a"),
        ("a torn", "torn is damaged"),
        ("a edited", "edited is damaged"),
        ("a b absent", "absent does not exist"),
        ("stopped", "in stopped is unfinished"),
    ] {
        assert_fails(&lab, &format!("merge {paths}"), 2, cause);
    }
    lab.write("count.json", "mine");
    assert_fails(&lab, "merge a b --out .", 2, "--overwrite");
}

#[test]
fn a_stored_checkpoint_resumes_and_then_stays_finished() {
    let lab = Lab::new();
    lab.write("saved.json", FIXTURE);
    for _ in 0..2 {
        let ended = lab.run(FIXTURE_COMMAND);
        assert_eq!(ended.stdout, "71486 solutions, 8968 up to symmetry\n");
        assert!(ended.stderr.contains("the checkpoint holds"), "{}", ended.stderr);
    }
}

#[test]
fn a_checkpoint_that_cannot_be_trusted_is_named_and_kept() {
    let lab = Lab::new();
    let command = "count -n 6 --blocked a2 --checkpoint saved.json";
    lab.ok(command);
    let good = lab.read("saved.json");
    let assert_kept = |contents: &str, command: &str, cause| {
        lab.write("saved.json", contents);
        assert_fails(&lab, command, 2, cause);
        assert_eq!(lab.read("saved.json"), contents);
    };
    for length in (0..good.len()).step_by(23) {
        assert_kept(&good[..length], command, "saved.json is damaged");
    }
    assert_kept(&good.replace("\"solutions\":", "\"solutions\":1"), command, "checksum");
    assert_kept(&good.replace("\"format_version\":1", "\"format_version\":999"), command, "newer");
    assert_kept(&good, &command.replace('6', "7"), "not of 7 queens");
    assert_kept(&good, &command.replace("a2", "a3"), "other squares");
    assert_kept(&good, &format!("{command} --unique"), "--unique");
    assert_kept(&good, &format!("{command} --shard 1/2"), "holds shard 0/1, not 1/2");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_count_and_a_second_process_is_refused() {
    let command = "count -n 20 --rules no-three-in-line --threads 1 --checkpoint saved.json";
    for name in ["INT", "TERM"] {
        let lab = Lab::new();
        let mut child = start(&lab, command);
        await_progress(&lab, &mut child, "saved.json");
        let mut second = start(&lab, command);
        let mut refusal = String::new();
        BufReader::new(second.stderr.take().unwrap()).read_line(&mut refusal).unwrap();
        signal(&child, name);
        let ended = end(child);
        second.kill().unwrap();
        second.wait().unwrap();
        assert!(refusal.contains("in use by another process"), "{refusal}");
        assert_eq!((ended.status, &*ended.stdout), (Some(130), ""));
        assert!(ended.stderr.contains("repeat the command"), "{}", ended.stderr);
        assert_fails(&lab, "merge saved.json", 2, "unfinished");
    }
}

#[test]
fn a_killed_count_leaves_no_lock_and_resumes_to_the_right_total() {
    let lab = Lab::new();
    let command = "count -n 17 --checkpoint saved.json --threads";
    let mut child = start(&lab, &format!("{command} 1"));
    await_progress(&lab, &mut child, "saved.json");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lab.ok(&format!("{command} 2")).stdout, "95815104 solutions\n");
}
