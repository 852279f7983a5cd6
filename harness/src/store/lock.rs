use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

use crate::error::{OnFile, Result, refuse};

/// Keeps other processes out. The system releases it when its holder ends, however that happens.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Locks the file at `path`, on behalf of the file or folder `guarded`.
    pub(crate) fn acquire(path: &Path, guarded: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path).on_file("write", path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => refuse!(
                "{} is in use by another process; wait for it to end, or use another path",
                guarded.display()
            ),
            // Some cluster file systems have no locks, and must stay usable.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => Err(error).on_file("lock", path)?,
        }
        Ok(Self { _file: file })
    }
}
