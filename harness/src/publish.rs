//! Makes the files that users read from a folder's state.

use std::fs;
use std::path::Path;

use nqueens_search::Cancel;
use rayon::ThreadPool;

use crate::error::{OnFile, Result};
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
    let summary = write_files(pool, folder, cancel, note)?;
    mark_if_finished(folder, cancel)?;
    Ok(summary)
}

/// Like [`publish`], but a repeat of the sweep would still carry on.
pub(crate) fn write_files(
    pool: &ThreadPool,
    folder: &Folder,
    cancel: &Cancel,
    note: &mut dyn FnMut(&str),
) -> Result<Summary> {
    let (path, state) = (&folder.path, &folder.state);
    let terms = &state.plan.terms;
    // If this is cut short, no file of an earlier, smaller run may stand beside the new ones.
    for name in files::ALL.into_iter().filter(|&name| name != EXPERIMENT) {
        store::remove(&path.join(name))?;
    }
    if !folder::describes(path, &state.plan) {
        keep_own_experiment(path, note)?;
        store::replace(&path.join(EXPERIMENT), &terms.experiment)?;
    }
    let summary = write_summaries(folder)?;
    if !terms.summary_only && !pool.install(|| trials_csv::write(folder, cancel))? {
        note(
            "there was no time to write trials.csv; its rows are saved, and the next run writes it",
        );
    }
    let exports = path.join("report");
    if exports.is_dir() {
        let (exports, path) = (exports.display(), path.display());
        note(&format!(
            "{exports} is from earlier results; run `harness report {path}` to renew it"
        ));
    }
    Ok(summary)
}

/// Writes the files that are made from the tallies and the exact values.
pub(crate) fn write_summaries(folder: &Folder) -> Result<Summary> {
    let (path, summary) = (&folder.path, Summary::new(&folder.state));
    store::replace(&path.join(SUMMARY), tables_csv::summary(&summary))?;
    store::replace(&path.join(DISTRIBUTIONS), tables_csv::distributions(&summary))?;
    if folder.state.plan.terms.curves {
        store::replace(&path.join(CURVES), tables_csv::curves(&summary))?;
    }
    store::replace(&path.join(SUMMARY_JSON), summary.to_json())?;
    Report::new(&summary, path)?.write_page(path)?;
    Ok(summary)
}

/// Records that the files are final, unless there is more to do.
pub(crate) fn mark_if_finished(folder: &mut Folder, cancel: &Cancel) -> Result<()> {
    let (path, state) = (&folder.path, &folder.state);
    if state.is_finished() && !cancel.is_cancelled() {
        let sizes = files::ALL
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), fs::metadata(path.join(name)).ok()?.len())));
        folder.state.published = sizes.collect();
        folder.save()?;
    }
    Ok(())
}

/// Moves an `experiment.toml` that the user wrote or edited to a name that is free.
fn keep_own_experiment(path: &Path, note: &mut dyn FnMut(&str)) -> Result<()> {
    let file = path.join(EXPERIMENT);
    if !file.exists() || folder::has_generated_experiment(path) {
        return Ok(());
    }
    let mut names = (1..u64::MAX).map(|number| path.join(format!("experiment-kept-{number}.toml")));
    if let Some(kept) = names.find(|name| !name.exists()) {
        fs::rename(&file, &kept).on_file("rename", &file)?;
        let (file, kept) = (file.display(), kept.display());
        note(&format!("{file} now describes this sweep; yours is kept as {kept}"));
    }
    Ok(())
}
