use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{OnFile, Result};

/// A file being written beside its final name, so that readers see all of it or none.
#[derive(Debug)]
pub(crate) struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let path = Self::path_for(target);
        let file = File::create(&path).on_file("write", target)?;
        Ok(Self { file, path, target: target.to_owned() })
    }

    /// Always the same name, so a draft that a killed process left is reused and not piled up.
    pub(crate) fn path_for(target: &Path) -> PathBuf {
        let mut name = target.as_os_str().to_owned();
        name.push(".draft");
        name.into()
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).on_file("write", &self.target)
    }

    /// Waits until the bytes are on the disk, for a file that could not be made again.
    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_data().on_file("write", &self.target)
    }

    pub(crate) fn commit(self) -> Result<()> {
        fs::rename(&self.path, &self.target).on_file("write", &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing to remove; before one, the first error matters more.
        let _ = fs::remove_file(&self.path);
    }
}

/// Replaces a file in one step.
pub(crate) fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(contents.as_ref())?;
    draft.commit()
}
