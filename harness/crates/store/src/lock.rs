//! Keeps two processes from writing the same folder or checkpoint.
//!
//! It is the system's own lock on a file, so a process that is killed leaves no stale lock behind.

use std::fs::{File, TryLockError};
use std::path::Path;

use nqueens_text::{OnFile, Result, refuse};

/// Keeps other processes out. The system releases it when its holder ends, however that happens.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Locks the file at `path`, on behalf of the file or folder `guarded`.
    pub(crate) fn acquire(path: &Path, guarded: &Path) -> Result<Self> {
        // Windows cannot lock a file that is open only for appending, nor NFS one only for reading.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.on_file("write", path)?;
        if is_held_elsewhere(file.try_lock()) {
            refuse!(
                "{} is in use by another process. Wait for it to end, or use another path",
                guarded.display()
            );
        }
        Ok(Self { _file: file })
    }
}

/// A file system without locks must stay usable, and each has its own way to say so: ENOSYS,
/// EOPNOTSUPP, ENOLCK on NFS, 524 on Cray's.
fn is_held_elsewhere(locked: Result<(), TryLockError>) -> bool {
    matches!(locked, Err(TryLockError::WouldBlock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_holder_keeps_a_process_out() {
        for code in [37, 38, 95, 524] {
            let error = TryLockError::Error(std::io::Error::from_raw_os_error(code));
            assert!(!is_held_elsewhere(Err(error)), "{code}");
        }
        let folder = tempfile::tempdir().unwrap();
        let acquire = || Lock::acquire(&folder.path().join("lock"), folder.path());
        let _held = acquire().unwrap();
        assert!(acquire().unwrap_err().to_string().contains("in use by another process"));
    }
}
