//! Files that survive a kill, a full disk and a second process.

mod atomic;
mod lock;
pub(crate) mod sealed;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

pub(crate) use atomic::{Draft, replace};
pub(crate) use lock::Lock;

use crate::error::{Error, OnFile, Result, refuse};

/// Reads a file that the user named, unless it is larger than `max_bytes`.
pub(crate) fn read_input(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    if path.is_dir() {
        refuse!("{} is a folder; name a file", path.display());
    }
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            refuse!("there is no file {}; check the path", path.display())
        }
        opened => opened.on_file("read", path)?,
    };
    if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(too_large(path, max_bytes));
    }
    read_stream(file, path, max_bytes)
}

/// Reads a stream called `name`, and gives up as soon as it passes `max_bytes`.
pub(crate) fn read_stream(stream: impl Read, name: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(max_bytes + 1).read_to_end(&mut bytes).on_file("read", name)?;
    if bytes.len() as u64 > max_bytes { Err(too_large(name, max_bytes)) } else { Ok(bytes) }
}

fn too_large(name: &Path, max_bytes: u64) -> Error {
    Error::Input(format!("{} is too large; the limit is {} MiB", name.display(), max_bytes >> 20))
}

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.on_file("remove", path),
    }
}
