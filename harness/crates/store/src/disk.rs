//! Closing, syncing, renaming and removing, on file systems that are not a plain local disk.
//!
//! NFS may report a full disk or a quota only when a file is closed, and dropping a [`File`] hides
//! that error. Some shared drives cannot sync a file. On Windows, a virus scanner opens each new
//! file for a moment, and nobody can rename or remove the file until it has finished.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// The size of a buffer for a long file. It is large enough that calls to the system cost little.
pub(crate) const BUFFER_BYTES: usize = 64 << 10;

/// The pauses before a blocked file is tried again. The first are short, because a scanner usually
/// needs only a moment. They add up to 1.4 seconds, so a lasting error is still reported soon.
const PAUSES_IN_MILLISECONDS: [u64; 9] = [1, 4, 15, 30, 50, 100, 200, 400, 600];

/// Closes a file that was written, and fails if the system could not store all of it.
pub(crate) fn close(file: File) -> io::Result<()> {
    let closed = system::close(file);
    #[cfg(test)]
    let closed = closed.and_then(|()| faults::at_close());
    closed
}

/// Like [`close`], for a file that must stay open: it closes a second handle to the file.
pub(crate) fn close_copy(copy: File) -> io::Result<()> {
    // Linux sends a file's data to the server at every close. Other systems wait for the last one.
    if cfg!(not(target_os = "linux")) && copy.metadata()?.is_file() {
        sync(&copy)?;
    }
    close(copy)
}

/// Waits until the file's bytes are on the disk, as far as its file system can promise that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // On a Mac, `sync_data` asks for F_FULLFSYNC, which SMB and WebDAV lack. They do have fsync.
    first_supported(&[&|| file.sync_data(), &|| system::plain_sync(file)])
}

/// The result of the first of the `ways` that the file system supports. Having none is no error.
fn first_supported(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    for way in ways {
        match way() {
            Err(error) if has_code(&error, system::UNSUPPORTED) => {}
            result => return result,
        }
    }
    Ok(())
}

pub(crate) fn create(path: &Path) -> io::Result<File> {
    retry_while(system::BLOCKED, thread::sleep, || File::create(path))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while(system::BLOCKED, thread::sleep, || fs::rename(from, to))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    retry_while(system::BLOCKED, thread::sleep, || fs::remove_file(path))
}

/// Repeats `action` for a short time, for as long as it fails with one of the error `codes`.
fn retry_while<T>(
    codes: &[i32],
    mut pause: impl FnMut(Duration),
    mut action: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for milliseconds in PAUSES_IN_MILLISECONDS {
        match action() {
            Err(error) if has_code(&error, codes) => pause(Duration::from_millis(milliseconds)),
            result => return result,
        }
    }
    action()
}

fn has_code(error: &io::Error, codes: &[i32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;

    use nix::libc::{EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP};

    /// Each file system has its own way to say that it cannot sync. On a Mac, SMB gives ENOTSUP,
    /// WebDAV and FUSE give EINVAL, and ZFS gives ENOTTY.
    pub(crate) const UNSUPPORTED: &[i32] = &[ENOTSUP, EOPNOTSUPP, ENOSYS, EINVAL, ENOTTY];
    /// An open file can be renamed and removed here.
    pub(crate) const BLOCKED: &[i32] = &[];

    pub(crate) fn close(file: File) -> io::Result<()> {
        Ok(nix::unistd::close(file)?)
    }

    pub(crate) fn plain_sync(file: &File) -> io::Result<()> {
        Ok(nix::unistd::fsync(file)?)
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::File;
    use std::io;

    const ERROR_INVALID_FUNCTION: i32 = 1;
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    const ERROR_LOCK_VIOLATION: i32 = 33;
    const ERROR_NOT_SUPPORTED: i32 = 50;

    pub(crate) const UNSUPPORTED: &[i32] = &[ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED];
    pub(crate) const BLOCKED: &[i32] =
        &[ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION];

    /// Windows may write a file after it is closed, so only a sync can tell whether that works.
    pub(crate) fn close(file: File) -> io::Result<()> {
        let is_on_disk = file.metadata().is_ok_and(|metadata| metadata.is_file());
        if is_on_disk { super::sync(&file) } else { Ok(()) }
    }

    pub(crate) fn plain_sync(file: &File) -> io::Result<()> {
        file.sync_all()
    }
}

/// Lets a test make one close fail, as it would on NFS.
#[cfg(test)]
pub(crate) mod faults {
    use std::cell::Cell;
    use std::io;

    thread_local! {
        static CLOSES_BEFORE_FAULT: Cell<Option<u32>> = const { Cell::new(None) };
    }

    /// On this thread, this many closes succeed and the next one fails.
    pub(crate) fn fail_close_after(closes: u32) {
        CLOSES_BEFORE_FAULT.set(Some(closes));
    }

    /// Takes the fault away, and returns whether it was still to come.
    pub(crate) fn clear() -> bool {
        CLOSES_BEFORE_FAULT.take().is_some()
    }

    pub(crate) fn at_close() -> io::Result<()> {
        let Some(closes) = CLOSES_BEFORE_FAULT.get() else { return Ok(()) };
        CLOSES_BEFORE_FAULT.set(closes.checked_sub(1));
        if closes == 0 { Err(io::ErrorKind::QuotaExceeded.into()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use nqueens_tables::sheets::Sheet;
    use nqueens_text::Error;

    use super::*;
    use crate::input;
    use crate::testing::Sweep;

    fn failure(code: i32) -> io::Result<()> {
        Err(io::Error::from_raw_os_error(code))
    }

    #[test]
    fn a_sync_fails_only_if_it_is_supported() {
        let full = || Err(io::ErrorKind::StorageFull.into());
        for &code in system::UNSUPPORTED {
            let unsupported = || failure(code);
            assert!(first_supported(&[&unsupported, &unsupported]).is_ok());
            assert!(first_supported(&[&unsupported, &full]).is_err());
        }
        assert!(first_supported(&[&full, &|| Ok(())]).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn a_file_that_cannot_be_synced_is_no_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_data().is_err());
        assert!(sync(&pipe).is_ok());
    }

    #[test]
    fn only_a_blocked_file_is_tried_again_and_not_for_ever() {
        for (code, failures, expected_pauses, succeeds) in
            [(32, 3, 3, true), (32, 100, 9, false), (2, 1, 0, false)]
        {
            let mut results = (0..failures).map(|_| failure(code));
            let mut pauses = 0;
            let result = retry_while(&[32], |_| pauses += 1, || results.next().unwrap_or(Ok(())));
            assert_eq!((pauses, result.is_ok()), (expected_pauses, succeeds));
        }
    }

    #[test]
    fn an_error_at_any_close_fails_the_sweep_and_repeating_it_completes_it() {
        let mut messages = String::new();
        for closes in 0.. {
            let folder = tempfile::tempdir().unwrap();
            let sweep = Sweep::new(20, folder.path());
            faults::fail_close_after(closes);
            let ran = sweep.run();
            if faults::clear() {
                break;
            }
            let Err(error @ Error::Io { .. }) = ran else { panic!("close {closes} was ignored") };
            messages += &error.to_string();

            assert!(sweep.run().unwrap().is_complete());
            let trials =
                input::recorded(folder.path()).unwrap().sheets().table(Sheet::Trials).unwrap();
            assert_eq!(trials.len(), 20);
            let text = fs::read_to_string(folder.path().join("trials.csv")).unwrap();
            assert_eq!(text.lines().count(), 21);
        }
        for name in ["progress.json", "trials.bin", "manifest.json", "trials.csv", "report.html"] {
            assert!(messages.contains(name), "{name} is not in {messages}");
        }
    }
}
