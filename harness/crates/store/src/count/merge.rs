//! Adds up the shards of a count.
//!
//! A shard is a checkpoint, or the JSON result that its command printed. A total is given only if
//! every shard is there exactly once, is finished, and is of the same plan.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nqueens_count::{Answer, State};
use nqueens_text::{Error, OnFile, Result, refuse};

use super::shard_file::{ShardFile, is_companion, why_no_shard};
use crate::manifest::Manifest;

/// The name of the file that keeps a total.
pub const TOTAL: &str = "count.json";

/// The most faults, and the most missing shards, that are named.
const MAX_NAMED: usize = 20;

/// The total of the counts at `paths`; `None` if no path is a count's file or a folder with one.
pub fn merge(paths: &[PathBuf]) -> Result<Option<Answer>> {
    let mut files = Vec::new();
    let mut faults = Vec::new();
    // A shell's `*` takes in the locks and drafts too.
    for path in paths.iter().filter(|path| !is_companion(path)) {
        let found = ShardFile::all_at(path)?;
        if found.is_empty() {
            faults.push(why_no_shard(path));
        }
        files.extend(found);
    }
    if files.is_empty() {
        return Ok(None);
    }
    let mut shards = Vec::new();
    for file in &files {
        match file.read() {
            Ok(state) => shards.push((file.path.as_path(), state)),
            Err(Error::Input(fault)) => faults.push(fault.cause),
            Err(failure) => return Err(failure),
        }
    }
    faults.extend(faults_among(&shards));
    if !faults.is_empty() {
        refuse!("the shards do not make one whole count:\n  {}", shortened(&faults, "\n  "));
    }
    let Some(whole) = State::sum(shards.into_iter().map(|(_, state)| state)) else {
        refuse!("the shards' totals contradict each other, so one is damaged. Count them again");
    };
    Ok(Some(Answer::of(&whole)))
}

/// The files of counts that [`merge`] would read.
pub fn files_among(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files = paths.iter().filter_map(|path| ShardFile::all_at(path).ok()).flatten();
    files.map(|file| file.path).collect()
}

/// Writes the total in `folder`. A file that is there already is kept under another name.
pub fn save_total(
    answer: &Answer,
    folder: &Path,
    overwrite: bool,
    note: &dyn Fn(&str),
) -> Result<()> {
    let path = folder.join(TOTAL);
    let mut json = serde_json::to_vec(answer).map_err(io::Error::from).on_file("write", &path)?;
    json.push(b'\n');
    if !overwrite && fs::read(&path).is_ok_and(|old| old != json) {
        refuse!(
            "{} already holds something else. Choose another --out, or add --overwrite to \
             replace it",
            path.display()
        );
    }
    fs::create_dir_all(folder).on_file("make", folder)?;
    Manifest::read(folder).write(TOTAL, |out| out.write_all(&json), note)
}

/// Why `shards` are not all the shards of one plan, each one finished and given once. The plan is
/// that of the first shard.
fn faults_among(shards: &[(&Path, State)]) -> Vec<String> {
    let Some((first_path, first)) = shards.first() else { return Vec::new() };
    let first_name = first_path.display();
    let count = first.shard.count();
    let mut faults = Vec::new();
    let mut seen = BTreeMap::new();
    for (path, state) in shards {
        let name = path.display();
        let shard = state.shard;
        if let Some(difference) = state.plan.difference(&first.plan) {
            faults.push(format!("{name} does not belong with {first_name}: it {difference}"));
        } else if shard.count() != count {
            faults.push(format!(
                "{name} does not belong with {first_name}: it is shard {shard}, not one of {count}"
            ));
        } else if let Some(other) = seen.insert(shard.index(), path) {
            faults.push(format!(
                "shard {shard} is given twice, in {} and {name}. Leave one out",
                other.display()
            ));
        } else if !state.is_finished() {
            let finished = state.finished();
            let tasks = state.tasks();
            faults.push(format!(
                "shard {shard} in {name} is unfinished, at {finished} of {tasks} tasks. \
                 Repeat its command"
            ));
        }
    }
    let missing = (0..count).filter(|index| !seen.contains_key(index));
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        let missing = shortened(&missing, ", ");
        faults.insert(0, format!("missing: shard {missing}. Count each one with --shard"));
    }
    faults
}

/// The first few `items`, and how many more there are.
fn shortened(items: &[String], separator: &str) -> String {
    match items.split_at_checked(MAX_NAMED) {
        Some((named, rest)) if !rest.is_empty() => {
            format!("{}{separator}and {} more", named.join(separator), rest.len())
        }
        _ => items.join(separator),
    }
}
