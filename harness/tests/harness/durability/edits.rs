//! What users do to a sweep's files is never lost.

use std::fs;

use super::support::GRID;
use crate::common::{Lab, Ran};

const FILES: [&str; 6] =
    ["summary.csv", "trials.csv", "distributions.csv", "curves.csv", "summary.json", "report.html"];

/// Edits a file without changing its length, and returns the new text.
fn edit(lab: &Lab, name: &str) -> String {
    let edited = lab.read(&format!("out/{name}")).replace(',', ";");
    lab.write(&format!("out/{name}"), &edited);
    edited
}

fn kept(lab: &Lab) -> Vec<String> {
    let names =
        lab.snapshot("out").into_keys().map(|path| path.file_name().unwrap().display().to_string());
    names.filter(|name| name.contains("-kept-")).collect()
}

#[test]
fn an_edited_file_is_kept_by_whatever_replaces_it() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --curves");
    lab.ok(&format!("{sweep} --trials 20 --out sound"));
    lab.run_shards(&format!("{sweep} --trials 30"), 2, "split");
    let lines = [
        format!("{sweep} --trials 20"),
        format!("{sweep} --trials 30"),
        format!("{sweep} --trials 20 --seed 2 --overwrite"),
        "merge split".to_owned(),
    ];
    for (line, name) in lines.iter().flat_map(|line| FILES.map(|name| (line, name))) {
        lab.copy("sound", "out");
        let edited = edit(&lab, name);
        let copy = name.replace('.', "-kept-1.");
        let ran = lab.ok(&format!("{line} --out out"));
        assert!(ran.stderr.contains(&copy), "{line}: {ran:?}");
        assert_eq!(kept(&lab), [copy.as_str()], "{line}");
        assert!(lab.read(&format!("out/{copy}")) == edited);
        assert!(lab.read(&format!("out/{name}")).contains(','));
    }
}

#[test]
fn a_folder_without_a_manifest_keeps_only_what_was_edited() {
    for (fixture, flags) in [("finished", ""), ("interrupted", ""), ("finished", "--overwrite")] {
        let lab = Lab::new();
        lab.copy(
            &format!("{}/tests/fixtures/format-1/{fixture}", env!("CARGO_MANIFEST_DIR")),
            "out",
        );
        let edited = edit(&lab, "distributions.csv");
        lab.ok(&format!("sweep out/experiment.toml --out out {flags}"));
        assert_eq!(kept(&lab), ["distributions-kept-1.csv"], "{fixture} {flags}");
        assert!(lab.read("out/distributions-kept-1.csv") == edited);
    }
}

#[test]
fn a_folder_from_before_manifests_grows_with_no_copies() {
    let lab = Lab::new();
    let sweep = format!("{GRID} --out out");
    lab.ok(&format!("{sweep} --trials 10"));
    lab.ok("report out");
    fs::remove_file(lab.path("out/state/manifest.json")).unwrap();
    lab.ok(&format!("{sweep} --trials 20"));
    lab.ok("report out");
    assert_eq!(kept(&lab), [""; 0]);
}

#[test]
fn a_replaced_total_is_kept() {
    let lab = Lab::new();
    lab.ok("count -n 8 --checkpoint counts/c.json");
    fs::create_dir(lab.path("out")).unwrap();
    lab.write("out/count.json", "mine");
    lab.ok("merge counts --out out --overwrite");
    assert_eq!(lab.read("out/count-kept-1.json"), "mine");
}

#[test]
fn no_command_prints_over_its_own_input() {
    let lab = Lab::new();
    fs::create_dir(lab.path("in")).unwrap();
    lab.write("in/e.toml", "sizes = 6\ntrials = 10");
    lab.write("in/board.txt", "[1, 3, 0, 2]");
    lab.write("in/four.param", "letting n = 4\nletting init = [[1, 0]]");
    std::os::unix::fs::symlink("e.toml", lab.path("in/link.toml")).unwrap();
    fs::hard_link(lab.path("in/e.toml"), lab.path("in/twin.toml")).unwrap();
    lab.ok("count -n 8 --checkpoint in/counts/c.json");
    lab.run_shards("sweep in/e.toml", 2, "in/run");
    lab.ok("merge in/run --out in/run");
    lab.ok("report in/run");
    fs::hard_link(lab.path("in/run/summary.csv"), lab.path("in/twin.csv")).unwrap();

    let before = lab.snapshot("in");
    for (line, output) in [
        ("sweep in/e.toml", "e.toml"),
        ("sweep in/e.toml --dry-run", "counts/../e.toml"),
        ("sweep in/e.toml", "link.toml"),
        ("sweep in/e.toml", "twin.toml"),
        ("sweep in/e.toml --out in/run", "run/state/progress.json"),
        ("sweep in/e.toml --out in/run --shard 0/2", "run/shard-1-of-2/state/trials.bin"),
        ("count -n 8 --checkpoint in/counts/c.json", "counts/c.json"),
        ("count -n 8 --checkpoint in/new.json", "new.json"),
        ("count -n 8 --checkpoint in/later/c.json", "later/../later/c.json"),
        ("merge in/counts --out in/total", "total/count.json"),
        ("report in/run", "run/report/results.md"),
        ("report in/run", "twin.csv"),
        ("count --instance in/four.param", "four.param"),
        ("count -n 4 --blocked in/board.txt", "board.txt"),
        ("solve -n 4 --fixed in/board.txt", "board.txt"),
        ("solve --start in/board.txt", "board.txt"),
        ("check in/board.txt", "board.txt"),
        ("merge in/counts", "counts/c.json"),
        ("merge in/run --out elsewhere", "run/shard-0-of-2/summary.csv"),
        ("report in/run", "run/summary.json"),
    ] {
        lab.refused(&format!("{line} --output in/{output}"), "--output would replace");
    }
    let board = fs::File::open(lab.path("in/board.txt")).unwrap();
    assert_eq!(Ran::of(lab.command("check - --output in/board.txt").stdin(board)).status, Some(2));
    assert!(lab.snapshot("in") == before);
    lab.ok("report in/run --output in/run/findings.txt");
}
