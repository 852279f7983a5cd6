//! The folder of a tuning, which holds its result and a table of its candidates.
//!
//! It is opened before the tuning starts, so that a path which cannot be written costs no work.

use std::path::{Path, PathBuf};

use nqueens_tables::csv;
use nqueens_tables::table::Table;
use nqueens_text::{OnFile, Result, json, refuse};
use serde::Serialize;

use crate::files::{self, LOCK};
use crate::lock::Lock;
use crate::manifest::Manifest;

const RESULT: &str = "tune.json";
const CANDIDATES: &str = "candidates.csv";

/// A folder that this process has to itself.
#[derive(Debug)]
pub struct TuningFolder {
    path: PathBuf,
    _lock: Lock,
}

impl TuningFolder {
    /// The files that a tuning writes in `path`.
    pub fn files(path: &Path) -> [PathBuf; 2] {
        [RESULT, CANDIDATES].map(|name| path.join(name))
    }

    /// Makes the folder if it is not there, and locks it.
    pub fn open(path: &Path) -> Result<Self> {
        if path.as_os_str().is_empty() || (path.exists() && !path.is_dir()) {
            refuse!("`{}` is not a folder. Give --out a folder's path", path.display());
        }
        files::create_state_dir(path).on_file("create the folder", path)?;
        Ok(Self { path: path.to_owned(), _lock: Lock::acquire(&path.join(LOCK), path)? })
    }

    /// Writes both files. Each candidate is a key of one row, and then its numbers.
    pub fn write(
        self,
        outcome: &impl Serialize,
        candidates: &[(Table, Table)],
        note: &dyn Fn(&str),
    ) -> Result<()> {
        Manifest::update(&self.path, |manifest| {
            manifest.write(RESULT, |out| json::write_indented(out, outcome), note)?;
            manifest.write(CANDIDATES, |out| csv::write_keyed(candidates, out), note)
        })
    }
}
