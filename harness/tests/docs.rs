//! Runs every `$ ` line in the docs' `console` blocks, page by page, and checks the output shown.
#![cfg(unix)]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{Lab, Ran};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each command, with the lines shown under it.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
            (None, Some((command, _))) if command.ends_with('\\') => {
                *command += &format!("\n{line}")
            }
            (None, Some((_, shown))) => shown.push(line),
            (None, None) => panic!("a console block must begin with a command, not with: {line}"),
        }
    }
    examples
}

/// A line without its spacing, or the time at its end.
fn steady(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let has_time =
        words.len() > 1 && words.last().is_some_and(|unit| ["ns", "µs", "ms", "s"].contains(unit));
    words[..words.len() - if has_time { 2 } else { 0 }].join(" ")
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_harness")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let (mut count, mut faults) = (0, Vec::new());
    for path in pages.chain([root().join("README.md")]) {
        let (lab, page) = (Lab::new(), fs::read_to_string(&path).unwrap());
        for (line, shown) in examples(&page) {
            let ran = Ran::of(
                Command::new("sh")
                    .args(["-c", &line])
                    .env("PATH", &search_path)
                    .current_dir(lab.path("")),
            );
            let printed: Vec<String> =
                ran.stdout.lines().chain(ran.stderr.lines()).map(steady).collect();
            let is_rule = |line: &str| line.chars().all(|c| "-.… ".contains(c));
            let absent: Vec<_> = shown
                .iter()
                .filter(|line| !is_rule(line) && !printed.contains(&steady(line)))
                .collect();
            let shows_failure =
                shown.iter().any(|line| line.starts_with("error") || line.contains("not "));
            if !absent.is_empty() || !(shows_failure || ran.status == Some(0)) {
                faults.push(format!(
                    "{}: {line}\nlacks {absent:#?}\n{}{}",
                    path.display(),
                    ran.stdout,
                    ran.stderr
                ));
            }
            count += 1;
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_reference_of_algorithms_is_the_registrys() {
    let page = fs::read_to_string(root().join("docs/algorithms.md")).unwrap();
    let listing = Lab::new().ok("algorithms").stdout;
    assert!(
        page.contains(listing.trim_end()),
        "paste the output of `harness algorithms` into the page"
    );
}
