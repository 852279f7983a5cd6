//! Tells the files that the harness wrote from those that a user has changed.
//!
//! `state/manifest.json` has the checksum of each file as it was written. A file that no longer
//! matches may hold a user's work. It is never replaced or removed, but is moved to a name such as
//! `summary-kept-1.csv`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use nqueens_plan::Plan;
use nqueens_tables::sheets::Sheet;
use nqueens_text::{Error, OnFile, Result};

use crate::atomic::{self, Draft};
use crate::checksum::Checksum;
use crate::files::{self, MANIFEST, Output};

/// The checksum of each file that was written in a folder, by its name there. Every file that is
/// meant for the user is written and removed through it.
#[derive(Debug)]
pub(crate) struct Manifest {
    folder: PathBuf,
    files: BTreeMap<String, Checksum>,
    is_saved: bool,
}

impl Manifest {
    /// Reads the manifest of `folder`. One that cannot be read is taken as empty, because losing it
    /// costs only some needless copies.
    pub(crate) fn read(folder: &Path) -> Self {
        let json = fs::read(folder.join(MANIFEST)).unwrap_or_default();
        let files = serde_json::from_slice(&json).unwrap_or_default();
        Self { folder: folder.to_owned(), files, is_saved: true }
    }

    /// Lets `write` write files in `folder`. Those that it wrote are recorded even if it fails.
    pub(crate) fn update<T>(
        folder: &Path,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut manifest = Self::read(folder);
        let written = write(&mut manifest);
        let saved = manifest.save();
        let result = written?;
        saved?;
        Ok(result)
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        if self.is_saved {
            return Ok(());
        }
        let json = serde_json::to_vec(&self.files)
            .map_err(|cause| Error::io("list the files", cause.into()))?;
        files::create_state_dir(&self.folder).on_file("write in", &self.folder)?;
        atomic::replace(&self.folder.join(MANIFEST), json)?;
        self.is_saved = true;
        Ok(())
    }

    /// The outputs whose names are the sweep's. A user may have a `history.csv` or a
    /// `by-step.csv` of their own, so those names are theirs until a sweep asks for them.
    pub(crate) fn outputs(&self, plan: Option<&Plan>) -> impl Iterator<Item = Output> + use<> {
        let has_history = plan.is_some_and(|plan| plan.terms.history);
        let is_ours = |file: &Output| match file {
            Output::Csv(Sheet::History | Sheet::ByStep) => {
                has_history || self.files.contains_key(&file.name())
            }
            _ => true,
        };
        Output::all().filter(is_ours).collect::<Vec<_>>().into_iter()
    }

    /// The names of the files that were written below the folder called `name`.
    pub(crate) fn names_below(&self, name: &str) -> Vec<String> {
        self.files.keys().filter(|file| Path::new(file).starts_with(name)).cloned().collect()
    }

    /// Whether the file exists, with no record of what it should hold.
    pub(crate) fn is_unrecorded(&self, name: &str) -> bool {
        !self.files.contains_key(name) && self.folder.join(name).exists()
    }

    /// Records what the harness wrote, or would have written, under `name`.
    pub(crate) fn record(&mut self, name: &str, checksum: Checksum) {
        let previous = self.files.insert(name.to_owned(), checksum);
        if previous != Some(checksum) {
            self.is_saved = false;
        }
    }

    /// Whether the file is as it was written.
    pub(crate) fn is_intact(&self, name: &str) -> bool {
        self.files.get(name).is_some_and(|&written| holds(&self.folder.join(name), written))
    }

    /// Writes a file in one step.
    pub(crate) fn write(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<&mut Draft>) -> io::Result<()>,
        note: &dyn Fn(&str),
    ) -> Result<()> {
        let path = self.folder.join(name);
        let mut draft = Draft::new(&path)?;
        let checksum = draft.add(write)?;
        if !holds(&path, checksum) {
            self.keep_if_changed(name, note)?;
        }
        draft.commit()?;
        self.record(name, checksum);
        Ok(())
    }

    /// Removes a file, or moves it aside if the user has changed it.
    pub(crate) fn remove(&self, name: &str, note: &dyn Fn(&str)) -> Result<()> {
        self.keep_if_changed(name, note)?;
        atomic::remove(&self.folder.join(name))
    }

    /// Moves a file that the user wrote or changed to a name that is free.
    fn keep_if_changed(&self, name: &str, note: &dyn Fn(&str)) -> Result<()> {
        let path = self.folder.join(name);
        if !path.is_file() || self.is_intact(name) {
            return Ok(());
        }
        let kept = self.free_path_for(name);
        atomic::rename_durably(&path, &kept).on_file("rename", &path)?;
        note(&format!(
            "{} may have your changes in it, so it is kept as {}",
            path.display(),
            kept.display()
        ));
        Ok(())
    }

    /// The first path such as `summary-kept-1.csv` that no file has.
    fn free_path_for(&self, name: &str) -> PathBuf {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut number = 1_u64;
        loop {
            let path = self.folder.join(format!("{stem}-kept-{number}.{ending}"));
            if !path.exists() {
                return path;
            }
            number += 1;
        }
    }
}

/// Whether the file has this checksum. Its length comes first, because that needs no reading.
fn holds(path: &Path, expected: Checksum) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == expected.bytes)
        && Checksum::of_file(path).is_ok_and(|found| found == expected)
}
