//! The files that users read, all made from a folder's state.

mod estimates;
mod sheet;
mod summary;
mod table;
mod tables_csv;
mod trials_csv;

use std::fs;

use nqueens_search::Cancel;
use rayon::ThreadPool;
pub use summary::{CellSummary, Summary};
pub(crate) use trials_csv::bytes_per_row;

use crate::error::Result;
use crate::folder::{self, Folder};
use crate::report::Report;
use crate::store;

pub(crate) const EXPERIMENT: &str = "experiment.toml";
pub(crate) const SUMMARY_JSON: &str = "summary.json";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const TRIALS: &str = "trials.csv";
pub(crate) const DISTRIBUTIONS: &str = "distributions.csv";
pub(crate) const CURVES: &str = "curves.csv";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const FILES: [&str; 7] =
    [SUMMARY, TRIALS, DISTRIBUTIONS, CURVES, SUMMARY_JSON, EXPERIMENT, REPORT];

/// Writes every file, for a finished sweep or for the part that is done.
pub(crate) fn publish(
    pool: &ThreadPool,
    folder: &mut Folder,
    cancel: &Cancel,
    note: &mut dyn FnMut(&str),
) -> Result<Summary> {
    let (path, state) = (&folder.path, &folder.state);
    let terms = &state.plan.terms;
    let summary = Summary::new(state);
    // Rows of an earlier, smaller run must never stand beside the new summary.
    store::remove(&path.join(TRIALS))?;
    if !folder::describes(path, &state.plan) {
        store::replace(&path.join(EXPERIMENT), &terms.experiment)?;
    }
    store::replace(&path.join(SUMMARY), tables_csv::summary(&summary))?;
    store::replace(&path.join(DISTRIBUTIONS), tables_csv::distributions(&summary))?;
    if terms.curves {
        store::replace(&path.join(CURVES), tables_csv::curves(&summary))?;
    }
    store::replace(&path.join(SUMMARY_JSON), summary.to_json())?;
    Report::new(&summary, path)?.write_page(path)?;
    if !terms.summary_only && !pool.install(|| trials_csv::write(folder, cancel))? {
        note(
            "there was no time to write trials.csv; its rows are saved, and the next run writes it",
        );
    }

    if state.is_finished() && !cancel.is_cancelled() {
        let sizes = FILES
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), fs::metadata(path.join(name)).ok()?.len())));
        folder.state.published = sizes.collect();
        folder.save()?;
    }
    Ok(summary)
}
