//! Finds the folders to merge, and the plan that they are parts of.

use std::path::{Path, PathBuf};

use nqueens_plan::Plan;
use nqueens_plan::shard::Shard;
use nqueens_sweep::state::State;
use nqueens_text::{Error, Result, refuse};

use super::faults::Faults;
use crate::files::{self, is_same};
use crate::saved::{self, Saved};

/// What to do about a damaged part. A merge's own `--overwrite` mends only the folder that it
/// writes.
pub(super) const PART_REMEDY: &str =
    "Restore it from a copy, or repeat that part's `harness sweep` with --overwrite";

/// The folders that a merge was given.
pub(super) struct Found {
    /// Those whose state can be read.
    pub(super) sound: Vec<PathBuf>,
    pub(super) damaged: Vec<PathBuf>,
    /// Where the first trials may be: in `out`, in a named folder, or beside the shards.
    pub(super) possible_bases: Vec<PathBuf>,
}

impl Found {
    /// Looks in `paths`, and adds each damaged folder to `faults`. Nothing is taken from an `out`
    /// that is to be overwritten.
    pub(super) fn at(
        paths: &[PathBuf],
        out: &Path,
        overwrite: bool,
        faults: &mut Faults,
    ) -> Result<Self> {
        let is_kept = |path: &PathBuf| !(overwrite && is_same(path, out));
        let mut sound = Vec::new();
        let mut damaged = Vec::new();
        for path in paths {
            for folder in folders_at(path)?.into_iter().filter(is_kept) {
                let remedy = if is_same(&folder, out) { saved::REMEDY } else { PART_REMEDY };
                match Saved::read_advising(&folder, remedy) {
                    Ok(_) => sound.push(folder),
                    Err(Error::Input(refusal)) => {
                        faults.add(refusal.cause);
                        damaged.push(folder);
                    }
                    Err(failure) => return Err(failure),
                }
            }
        }

        let mut possible_bases = vec![out.to_owned()];
        possible_bases.extend_from_slice(paths);
        if let Some(parent) = sound.first().and_then(|path| path.parent()) {
            possible_bases.push(parent.to_owned());
        }
        let is_damaged = |path: &Path| damaged.iter().any(|other| is_same(path, other));
        possible_bases.retain(|path| is_kept(path) && !is_damaged(path));
        Ok(Self { sound, damaged, possible_bases })
    }

    /// The first plan found, or one that adds to it, and the folder that it is in.
    pub(super) fn largest_plan(&self) -> Result<(Plan, &Path)> {
        let mut largest: Option<(State, &Path)> = None;
        for path in &self.sound {
            let state = read(path)?.state;
            if largest.as_ref().is_none_or(|(other, _)| adds_to(&state, other)) {
                largest = Some((state, path));
            }
        }
        let Some((state, path)) = largest else {
            refuse!(
                "--overwrite would delete the only sweep that was given, and leave nothing \
                 to merge. Leave out --overwrite"
            );
        };
        Ok((state.plan, path))
    }
}

/// Whether the plan of `part` has all the work of `other`, and more.
fn adds_to(part: &State, other: &State) -> bool {
    // Shards may have taken over from an unsplit sweep that planned more trials.
    let is_abandoned = part.shard == Shard::WHOLE && !part.is_finished();
    let needed = if is_abandoned { part.work_done() } else { part.plan.clone() };
    part.plan.conflicts_with(&other.work_done()).is_empty()
        && !other.plan.conflicts_with(&needed).is_empty()
}

/// The shards inside `path`, and `path` itself if it holds any work.
pub(super) fn folders_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.exists() {
        refuse!("{} does not exist. Check the path", path.display());
    }
    let mut found = files::shard_paths(path);
    if files::has_state(path) {
        found.push(path.to_owned());
    }
    if found.is_empty() {
        refuse!(
            "{} holds no shards. For a sweep, name the folder that `harness sweep --shard` was \
             given as --out. For a count, name the files that `harness count --shard` wrote with \
             --checkpoint or --format json",
            path.display()
        );
    }
    Ok(found)
}

/// The state of a folder that was found.
pub(super) fn read(path: &Path) -> Result<Saved> {
    let Some(saved) = Saved::read(path)? else {
        refuse!("{} has lost its saved state. Run that shard again", path.display());
    };
    Ok(saved)
}
