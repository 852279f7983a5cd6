//! Makes the files that users read from a folder's state.

use std::fs;

use nqueens_search::Cancel;
use rayon::ThreadPool;

use crate::error::Result;
use crate::files::{self, CURVES, DISTRIBUTIONS, EXPERIMENT, SUMMARY, SUMMARY_JSON};
use crate::folder::{self, Folder};
use crate::output::{Summary, tables_csv, trials_csv};
use crate::report::Report;
use crate::store;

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
    // If this is cut short, no file of an earlier, smaller run may stand beside the new ones.
    for name in files::ALL.into_iter().filter(|&name| name != EXPERIMENT) {
        store::remove(&path.join(name))?;
    }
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
        let sizes = files::ALL
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), fs::metadata(path.join(name)).ok()?.len())));
        folder.state.published = sizes.collect();
        folder.save()?;
    }
    Ok(summary)
}
