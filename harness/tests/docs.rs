//! Checks the manual against the program, and its links against each other.
//!
//! Every `$ ` line of a `console` block is run, with a new folder for each page.
//! A command must succeed, unless its comment ends with the status, as in `# exits 1`. Output that
//! is shown must be all that it prints, in order, but for spacing and times. `…` skips any lines.
#![cfg(unix)]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{Lab, Ran};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The Markdown files in a folder, and in the folders inside it.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_in(&path));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(path);
        }
    }
    pages
}

fn manual() -> Vec<PathBuf> {
    let mut pages = pages_in(&root().join("docs"));
    pages.push(root().join("README.md"));
    pages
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

/// A line without what varies: its spacing, a time at its end, or the length of a table's rule.
fn steady(line: &str) -> String {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [ref words @ .., _, "ns" | "µs" | "ms" | "s"] => words.join(" ") + " TIME",
        [rule] if rule.chars().all(|c| c == '-') => "-".to_owned(),
        ref words => words.join(" "),
    }
}

fn is_shown(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["…", rest @ ..], _) => (0..=printed.len()).any(|skip| is_shown(rest, &printed[skip..])),
        ([one, shown @ ..], [other, printed @ ..]) => {
            steady(one) == steady(other) && is_shown(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn expected_status(command: &str) -> i32 {
    command.rsplit_once(" exits ").map_or(0, |(_, status)| status.parse().unwrap())
}

#[test]
fn shown_output_is_matched_whole_and_in_order() {
    assert!(is_shown(&["a  b 1 ms", "…", "d"], &["a b 20 µs", "b", "c", "d"]));
    for shown in [&["b", "a"][..], &["a"], &["b"], &["a", "b", "c"], &["…", "a"]] {
        assert!(!is_shown(shown, &["a", "b"]), "{shown:?}");
    }
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_harness")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut count = 0;
    let mut faults = Vec::new();
    for path in manual() {
        let lab = Lab::new();
        let page = fs::read_to_string(&path).unwrap();
        for (command, shown) in examples(&page) {
            let Ran { status, stdout, .. } = Ran::of(
                Command::new("sh")
                    .args(["-c", &format!("exec 2>&1; {command}")])
                    .env("PATH", &search_path)
                    .current_dir(lab.path("")),
            );
            let printed: Vec<_> = stdout.lines().collect();
            if status != Some(expected_status(&command))
                || !(shown.is_empty() || is_shown(&shown, &printed))
            {
                faults.push(format!("{}: {command}\n{status:?}\n{stdout}", path.display()));
            }
            count += 1;
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_manual_explains_every_parameter() {
    let algorithms = fs::read_to_string(root().join("docs/algorithms.md")).unwrap();
    let exact = fs::read_to_string(root().join("docs/exact.md")).unwrap();
    let text = algorithms + &exact;
    let listing = Lab::new().ok("algorithms --format json").stdout;
    let listing: Vec<serde_json::Value> = serde_json::from_str(&listing).unwrap();
    let parameters: Vec<_> =
        listing.iter().flat_map(|algorithm| algorithm["parameters"].as_array().unwrap()).collect();
    assert!(!parameters.is_empty());
    for parameter in parameters {
        let key = parameter["name"].as_str().unwrap();
        let is_named = text.contains(&format!("`{key}`")) || text.contains(&format!("`{key}="));
        assert!(is_named, "the manual does not explain `{key}`");
    }
}

/// The anchors that GitHub gives the headings of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches('#').trim().to_lowercase();
        words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        words.replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = manual();
    pages.push(root().join("CHANGELOG.md"));
    pages.extend(pages_in(&root().join("results")));
    let mut broken = Vec::new();
    for path in pages {
        let page = fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |page: String| anchors(&page).iter().any(|found| found == anchor);
            let is_there = if anchor.is_empty() {
                target.exists()
            } else {
                fs::read_to_string(&target).is_ok_and(has_anchor)
            };
            if !is_there {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
