//! Decides whether a file that the manifest does not list is the harness's own, or a user's.
//!
//! A folder may have no manifest, or a process may have been killed before it could save one. The
//! folder's state still says what each file should hold. So each file is made again and compared,
//! and the result goes into the manifest.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{panic, thread};

use nqueens_sweep::state::State;
use nqueens_sweep::store::Rows;
use nqueens_sweep::summary::Summary;
use nqueens_tables::sheets::Sheets;
use nqueens_text::{OnFile, Result};

use crate::checksum::Checksum;
use crate::files::{EXPORTS_DIR, Output};
use crate::manifest::Manifest;
use crate::render::{Renderer, Reporter};
use crate::{comparison, exports, input};

/// The files that are in a folder but not in its manifest.
pub(crate) fn unrecorded(manifest: &Manifest) -> Vec<Output> {
    Output::all().filter(|file| manifest.is_unrecorded(&file.name())).collect()
}

/// Records what the [`unrecorded`] files should hold, from the state that they were made from.
pub(crate) fn recognise_files(
    folder: &Path,
    state: &State,
    rows: &dyn Rows,
    reporter: Reporter,
) -> Result<()> {
    let mut manifest = Manifest::read(folder);
    let unrecorded = unrecorded(&manifest);
    if unrecorded.is_empty() {
        return Ok(());
    }
    let mut summary = Summary::new(state);
    if let Ok(written) = input::summary(folder) {
        summary = summary.with_version_of(written);
    }
    let sheets = Sheets::new(&summary, Some((state, rows)));
    let renderer = Renderer { summary: &summary, sheets, reporter };
    for file in unrecorded.into_iter().filter(|&file| renderer.has(file)) {
        let path = file.in_folder(folder);
        let checksum = unedited_checksum(file, &path, &renderer).on_file("check", &path)?;
        manifest.record(&file.name(), checksum);
    }
    if folder.join(EXPORTS_DIR).is_dir() {
        for (name, text) in exports::signed((reporter.exports)(&summary)) {
            if manifest.is_unrecorded(&name) {
                manifest.record(&name, Checksum::default().after(text.as_bytes()));
            }
        }
    }
    manifest.save()
}

/// The checksum of the file at `path` if the file is ours, and otherwise of what we would write.
fn unedited_checksum(file: Output, path: &Path, renderer: &Renderer<'_>) -> io::Result<Checksum> {
    let mut ours = Checksum::default();
    write_buffered(file, renderer, &mut ours)?;
    // A file that cannot be read may hold anything.
    let Ok(found) = Checksum::of_file(path) else { return Ok(ours) };
    if found != ours && is_part_of_ours(file, path, renderer)? { Ok(found) } else { Ok(ours) }
}

/// Whether the file at `path` says nothing that ours does not say. A table can be larger than the
/// memory, so ours passes through a pipe.
fn is_part_of_ours(file: Output, path: &Path, renderer: &Renderer<'_>) -> io::Result<bool> {
    let found = File::open(path)?;
    let (mut ours, mut pipe) = io::pipe()?;
    thread::scope(|scope| {
        let writer = scope.spawn(move || write_buffered(file, renderer, &mut pipe));
        let is_part = match file {
            Output::Csv(_) => comparison::csv_is_part_of(found, &mut ours).unwrap_or(false),
            Output::Json => comparison::json_is_part_of(found, &mut ours).unwrap_or(false),
            Output::Experiment | Output::Page => false,
        };
        // The writer can end only when all that it writes has been read.
        io::copy(&mut ours, &mut io::sink())?;
        writer.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        Ok(is_part)
    })
}

fn write_buffered(
    file: Output,
    renderer: &Renderer<'_>,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    renderer.write(file, &mut out)?;
    out.flush()
}
