//! Reads the files and the folders that a user names.
//!
//! A path may be wrong, or may lead to something huge or damaged. Each of those gets a message that
//! says what to do.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use nqueens_sweep::summary::Summary;
use nqueens_tables::recorded::Recorded;
use nqueens_text::{Error, OnFile, Result, refuse};

use crate::files::Output;
use crate::saved::Saved;
use crate::sealed;

/// Reads a file, unless it is larger than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let file = open(path)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(too_large(path, max_bytes));
    }
    read_stream(file, path, max_bytes)
}

fn open(path: &Path) -> Result<File> {
    if path.is_dir() {
        refuse!("{} is a folder. Name a file", path.display());
    }
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            refuse!("there is no file {}. Check the path", path.display())
        }
        opened => opened.on_file("read", path),
    }
}

/// Reads a stream called `name`, and gives up as soon as it passes `max_bytes`.
pub fn read_stream(stream: impl Read, name: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(max_bytes + 1).read_to_end(&mut bytes).on_file("read", name)?;
    if bytes.len() as u64 > max_bytes { Err(too_large(name, max_bytes)) } else { Ok(bytes) }
}

fn too_large(name: &Path, max_bytes: u64) -> Error {
    Error::input(format!("{} is too large. The limit is {} MiB", name.display(), max_bytes >> 20))
}

/// Opens a sweep's folder, finished or not. Without its `state/`, it has only a summary.
pub fn recorded(folder: &Path) -> Result<Recorded> {
    let Some(saved) = Saved::read(folder)? else {
        return Ok(Recorded { summary: summary(folder)?, trials: None });
    };
    let rows = saved.read_rows(folder)?;
    let mut recorded = Recorded::new(saved.state, rows);
    if let Ok(written) = summary(folder) {
        recorded.summary = recorded.summary.with_version_of(written);
    }
    Ok(recorded)
}

/// Reads the `summary.json` in a sweep's folder.
pub fn summary(folder: &Path) -> Result<Summary> {
    let path = &Output::Json.in_folder(folder);
    // The summary of a large grid is too long to decode all at once.
    let json = || open(path).map(DecodeReaderBytes::new).map(BufReader::new);
    let cause = match Summary::from_json(json()?) {
        Ok(summary) => {
            sealed::require_known(path, summary.head.format_version.into())?;
            let Some(fault) = summary.fault() else { return Ok(summary) };
            fault
        }
        Err(error) => {
            sealed::check_version(path, json()?)?;
            error.to_string()
        }
    };
    Err(sealed::damaged(path, cause, "Run the sweep again to rewrite it"))
}
