//! Writes the files that users read, from a folder's state.
//!
//! The small files come first, and the tables of trials last. So an interruption leaves the
//! summary and the report, even when there is no time for millions of rows.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use nqueens_plan::Plan;
use nqueens_search::Cancel;
use nqueens_sweep::state::State;
use nqueens_sweep::store::{Publishing, Rows};
use nqueens_sweep::summary::Summary;
use nqueens_tables::sheets::{Sheet, Sheets};
use nqueens_text::fields::Fields;
use nqueens_text::{Error, Result};

use crate::checksum::Checksum;
use crate::files::{EXPORTS_DIR, IOH_DIR, Output};
use crate::manifest::Manifest;
use crate::named_files::NamedFiles;
use crate::render::{Renderer, Reporter};

/// How long the writing of a table of trials may go on after an interruption. Most tables are
/// finished in this time, and Ctrl-C still ends the sweep quickly.
const GRACE: Duration = Duration::from_millis(500);

/// Writes every file.
pub(crate) fn write_all(
    folder: &Path,
    summary: &Summary,
    state: &State,
    rows: &dyn Rows,
    reporter: Reporter,
    job: Publishing<'_>,
) -> Result<()> {
    let mut manifest = Manifest::read(folder);
    // If this is cut short, no file of an earlier, smaller sweep may stand beside the new ones.
    for file in manifest.outputs(Some(&state.plan)).filter(|&file| file != Output::Experiment) {
        manifest.remove(&file.name(), job.note)?;
    }
    let name = Output::Experiment.name();
    let experiment = state.plan.terms.experiment.as_bytes();
    if describes(folder, &state.plan) {
        manifest.record(&name, Checksum::default().after(experiment));
    } else {
        manifest.write(&name, |out| out.write_all(experiment), job.note)?;
    }
    manifest.save()?;

    write_summaries(folder, summary, reporter, job)?;
    let sheets = Sheets::new(summary, Some((state, rows)));
    let renderer = Renderer { summary, sheets, reporter };
    for &sheet in Sheet::ALL {
        let file = Output::Csv(sheet);
        if sheet.is_of_trials() && renderer.has(file) {
            write_long_table(folder, file, &renderer, job)?;
        }
    }
    note_old_exports(folder, job.note);
    Ok(())
}

/// Writes the files that are made from the tallies and the exact values.
pub(crate) fn write_summaries(
    folder: &Path,
    summary: &Summary,
    reporter: Reporter,
    job: Publishing<'_>,
) -> Result<()> {
    let renderer = Renderer { summary, sheets: Sheets::new(summary, None), reporter };
    let pool = job.pool;
    Manifest::update(folder, |manifest| {
        for file in Output::all().filter(|&file| file != Output::Experiment && renderer.has(file)) {
            manifest.write(
                &file.name(),
                |out| pool.install(|| renderer.write(file, out)),
                job.note,
            )?;
        }
        Ok(())
    })
}

/// Writes a table of trials, unless the user interrupts it.
fn write_long_table(
    folder: &Path,
    file: Output,
    renderer: &Renderer<'_>,
    job: Publishing<'_>,
) -> Result<()> {
    let Publishing { pool, cancel, note } = job;
    let name = file.name();
    let mut manifest = Manifest::read(folder);
    let written = manifest.write(
        &name,
        |out| {
            let mut out = UntilCancelled { out, cancel, deadline: None };
            pool.install(|| renderer.write(file, &mut out))
        },
        note,
    );
    match written {
        Ok(()) => manifest.save(),
        Err(Error::Io { cause, .. })
            if cause.kind() == io::ErrorKind::TimedOut && cancel.is_cancelled() =>
        {
            note(&format!(
                "there was no time to write {name}. Its rows are saved. Repeat the command to \
                 write it"
            ));
            Ok(())
        }
        Err(error) => Err(error),
    }
}

/// Only `harness report` writes the exports, so any that are there show the earlier results.
fn note_old_exports(folder: &Path, note: &dyn Fn(&str)) {
    for (name, flag) in [(EXPORTS_DIR, ""), (IOH_DIR, " --ioh")] {
        let exports = folder.join(name);
        if exports.is_dir() {
            note(&format!(
                "{} is from earlier results. Run `harness report {}{flag}` to bring it up to date",
                exports.display(),
                folder.display()
            ));
        }
    }
}

/// Whether `folder` has an `experiment.toml` that says the same as `plan`. It may be the user's
/// own.
pub(crate) fn describes(folder: &Path, plan: &Plan) -> bool {
    NamedFiles::default()
        .experiment(Fields::new("key"), Some(&Output::Experiment.in_folder(folder)))
        .is_ok_and(|found| found.to_toml() == plan.terms.experiment)
}

/// A stream that fails soon after `cancel` is raised.
struct UntilCancelled<'a, W> {
    out: W,
    cancel: &'a Cancel,
    deadline: Option<Instant>,
}

impl<W: Write> Write for UntilCancelled<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.is_cancelled() {
            let now = Instant::now();
            let deadline = *self.deadline.get_or_insert(now + GRACE);
            if now > deadline {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
