//! Files that appear whole, or not at all.
//!
//! A file is written under another name, and is then renamed. A rename is one step, so a reader or
//! a kill finds either the old file or the new one.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::mem;
use std::path::{Path, PathBuf};

use nqueens_text::{OnFile, Result};

use crate::checksum::Checksum;
use crate::disk;

/// A file being written beside its final name.
#[derive(Debug)]
pub(crate) struct Draft {
    file: File,
    path: DraftPath,
    target: PathBuf,
    checksum: Checksum,
}

/// Where a draft is. Dropping it removes a draft that was not committed.
#[derive(Debug)]
struct DraftPath(PathBuf);

impl Draft {
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let path = Self::path_for(target);
        let file = disk::create(&path).on_file("write", target)?;
        Ok(Self {
            file,
            path: DraftPath(path),
            target: target.to_owned(),
            checksum: Checksum::default(),
        })
    }

    /// The path of the draft of `target`. It is always the same, so the drafts of killed processes
    /// are replaced and do not pile up.
    pub(crate) fn path_for(target: &Path) -> PathBuf {
        let mut name = target.as_os_str().to_owned();
        name.push(".draft");
        name.into()
    }

    /// Lets `write` add to the file, buffered. Returns the checksum of what it added.
    pub(crate) fn add(
        &mut self,
        write: impl FnOnce(&mut BufWriter<&mut Self>) -> io::Result<()>,
    ) -> Result<Checksum> {
        let mut out = BufWriter::with_capacity(disk::BUFFER_BYTES, &mut *self);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out);
        written.on_file("write", &self.target)?;
        Ok(mem::take(&mut self.checksum))
    }

    /// Replaces the first bytes of the file. Nothing may be added after that.
    pub(crate) fn overwrite_start(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.file.rewind().and_then(|()| self.file.write_all(bytes));
        written.on_file("write", &self.target)
    }

    /// Gives the file its final name, once the system has accepted all of it.
    pub(crate) fn commit(self) -> Result<()> {
        disk::close(self.file).on_file("write", &self.target)?;
        disk::rename(&self.path.0, &self.target).on_file("write", &self.target)
    }

    /// Commits, and waits until the bytes and the name are on the disk. This is for a file that
    /// could not be made again.
    pub(crate) fn commit_durably(self) -> Result<()> {
        disk::sync(&self.file).on_file("write", &self.target)?;
        disk::close(self.file).on_file("write", &self.target)?;
        rename_durably(&self.path.0, &self.target).on_file("write", &self.target)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.checksum.write(&bytes[..written])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for DraftPath {
    fn drop(&mut self) {
        // After a commit there is nothing to remove; before one, the first error matters more.
        let _ = disk::remove(&self.0);
    }
}

/// Replaces a file in one step.
pub(crate) fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.add(|out| out.write_all(contents.as_ref()))?;
    draft.commit()
}

/// Renames a file within its folder, so that a power cut cannot undo it.
pub(crate) fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    disk::rename(from, to)?;
    sync_parent(to);
    Ok(())
}

/// Waits until the name `path` is on the disk. Windows and some network file systems cannot sync a
/// folder, which is no reason to fail.
pub(crate) fn sync_parent(path: &Path) {
    if let Some(parent) = Path::new(".").join(path).parent() {
        let _ = File::open(parent).and_then(|folder| folder.sync_all());
    }
}

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match disk::remove(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.on_file("remove", path),
    }
}
