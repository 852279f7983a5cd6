//! Everything that a sweep found, wherever it ran.

use std::path::Path;

use nqueens_report::{Records, Report};
use nqueens_store::{input, space};
use nqueens_sweep::summary::Summary;
use nqueens_tables::recorded::Recorded;
use nqueens_tables::sheets::Sheet;
use nqueens_tables::table::Table;
use nqueens_text::{Error, Result};

/// A sweep's summary, tables and report.
#[derive(Debug)]
pub struct Results(#[doc(hidden)] pub Recorded);

/// A sweep that ended in an error, with the trials that had finished by then.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Aborted {
    /// What went wrong.
    pub error: Error,
    /// The finished trials.
    pub results: Results,
}

impl From<Box<Aborted>> for Error {
    fn from(aborted: Box<Aborted>) -> Self {
        aborted.error
    }
}

impl Results {
    /// Opens a sweep's folder, finished or not. Without its `state/` there is no table of trials.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        input::recorded(folder.as_ref()).map(Self)
    }

    /// The statistics of each combination.
    pub fn summary(&self) -> &Summary {
        &self.0.summary
    }

    /// A table, with the columns and rows of its CSV file; `None` if the sweep has no such table.
    pub fn table(&self, sheet: Sheet) -> Result<Option<Table>> {
        let sheets = self.0.sheets();
        if !sheets.has(sheet) {
            return Ok(None);
        }
        space::require_memory_for_table(&self.0.summary, &sheets, sheet)?;
        sheets.table(sheet).map(Some)
    }

    /// The text of `report.html`.
    pub fn report(&self) -> String {
        Report::new(&self.0.summary).page()
    }

    /// The report's findings, comparisons, scaling fits and restart advice, as the JSON that
    /// `harness report --format json` prints.
    pub fn report_json(&self) -> String {
        serde_json::to_string(&Records::new(&self.0.summary)).expect("records are plain data")
    }
}
