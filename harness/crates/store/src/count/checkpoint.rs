//! The file that lets a count go on after it was stopped.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nqueens_count::{Checkpoint, State};
use nqueens_text::{OnFile, Result, refuse};

use crate::atomic::Draft;
use crate::lock::Lock;
use crate::sealed::{self, Sealed};

/// A larger file is refused without being read. This is far more than any count's file needs.
pub(super) const MAX_BYTES: u64 = 16 << 20;

/// What to do about a damaged checkpoint.
const REMEDY: &str = "Move it away to count from the beginning, or name another file";

impl Sealed for State {
    const KIND: &str = "count-checkpoint";

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }
}

/// The file of a checkpoint. Once the count has resumed from it, this process alone may write it.
#[derive(Debug)]
pub struct CheckpointFile {
    path: PathBuf,
    lock: Option<Lock>,
}

impl Checkpoint for CheckpointFile {
    /// A new file is written at once, so that a path which cannot be written costs no work.
    fn resume(&mut self, state: &mut State) -> Result<()> {
        let path = &self.path;
        // A file that will be refused gets no lock file beside it.
        read_same_count(path, state)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).on_file("make", folder)?;
        }
        self.lock = Some(Lock::acquire(&lock_path(path), path)?);
        match read_same_count(path, state)? {
            Some(saved) => *state = saved,
            None => self.save(state)?,
        }
        Ok(())
    }

    fn save(&self, state: &State) -> Result<()> {
        sealed::write(&self.path, state)
    }
}

impl CheckpointFile {
    /// The checkpoint at `path`, which need not exist yet.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), lock: None }
    }

    /// Every file that a checkpoint at `path` takes up.
    pub fn files(path: &Path) -> [PathBuf; 3] {
        [path.to_owned(), lock_path(path), Draft::path_for(path)]
    }
}

/// Saving replaces the checkpoint, so its lock needs a file of its own.
fn lock_path(checkpoint: &Path) -> PathBuf {
    let mut name = checkpoint.as_os_str().to_owned();
    name.push(".lock");
    name.into()
}

/// The saved state, if there is one; an error unless it is of the same work as `wanted`.
fn read_same_count(path: &Path, wanted: &State) -> Result<Option<State>> {
    let Some(saved) = read(path)? else { return Ok(None) };
    let name = path.display();
    if let Some(difference) = saved.plan.difference(&wanted.plan) {
        refuse!("{name} {difference}. Repeat the command that made it, or name another file");
    }
    if saved.shard != wanted.shard {
        refuse!(
            "{name} holds shard {}, not {}. Give each shard a file of its own",
            saved.shard,
            wanted.shard
        );
    }
    Ok(Some(saved))
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<State>> {
    if fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > MAX_BYTES) {
        refuse!(
            "{} is not a checkpoint. Name a file that is used only for this count",
            path.display()
        );
    }
    match sealed::read::<State>(path, REMEDY)? {
        Some(state) if !state.is_possible() => {
            Err(sealed::damaged(path, "its figures contradict each other", REMEDY))
        }
        state => Ok(state),
    }
}
