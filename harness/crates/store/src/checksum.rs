//! Tells whether stored bytes are still those that were written.
//!
//! It guards against accidents, such as a torn write or an edit, so a CRC is enough. A CRC can also
//! be carried on from a stored value, which lets a log grow without being read again.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::disk::BUFFER_BYTES;

/// The length and CRC-32 of some bytes. Writing to it takes in more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(crate) bytes: u64,
    pub(crate) crc32: u32,
}

impl Checksum {
    pub(crate) fn of(reader: impl Read) -> io::Result<Self> {
        let mut checksum = Self::default();
        io::copy(&mut BufReader::with_capacity(BUFFER_BYTES, reader), &mut checksum)?;
        Ok(checksum)
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        Self::of(File::open(path)?)
    }

    /// The checksum of the same bytes, followed by `more`.
    pub(crate) fn after(self, more: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(more);
        Self { bytes: self.bytes + more.len() as u64, crc32: hasher.finalize() }
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self = self.after(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
