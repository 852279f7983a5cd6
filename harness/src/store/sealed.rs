//! JSON files with a kind, a format version and a checksum.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Draft;
use crate::error::{Error, OnFile, Result, refuse};

/// The version of every stored format. Later releases must open all earlier ones.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// What can be stored in a sealed file.
pub(crate) trait Sealed: Serialize + DeserializeOwned {
    /// Tells this kind of file from the others.
    const KIND: &str;
    /// What to do about a damaged one.
    const REMEDY: &str;
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format_version: u32,
    kind: &'a str,
    crc32: u32,
    #[serde(borrow)]
    content: &'a RawValue,
}

/// The bytes of the file. Making them is apart from writing them, to keep locks short.
pub(crate) fn seal<T: Sealed>(content: &T) -> Result<Vec<u8>> {
    let encode = || {
        let content = &*serde_json::value::to_raw_value(content)?;
        let crc32 = crc32fast::hash(content.get().as_bytes());
        serde_json::to_vec(&Envelope {
            format_version: FORMAT_VERSION,
            kind: T::KIND,
            crc32,
            content,
        })
    };
    encode().map_err(|error| Error::io(format_args!("encode the {}", T::KIND), error.into()))
}

/// Replaces the file in one step, and waits for the disk.
pub(crate) fn write(path: &Path, sealed: &[u8]) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(sealed)?;
    draft.sync()?;
    draft.commit()
}

/// `None` if there is no such file.
pub(crate) fn read<T: Sealed>(path: &Path) -> Result<Option<T>> {
    let bytes = match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        read => read.on_file("read", path)?,
    };
    check_version(path, &bytes)?;
    let damaged = |cause: &dyn std::fmt::Display| damaged::<T>(path, cause);
    let envelope: Envelope<'_> = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    if envelope.format_version == 0 {
        return Err(damaged(&"no release writes format version 0"));
    }
    if envelope.kind != T::KIND {
        refuse!("{} is not a {} file; check the path", path.display(), T::KIND);
    }
    if crc32fast::hash(envelope.content.get().as_bytes()) != envelope.crc32 {
        return Err(damaged(&"its checksum does not match"));
    }
    serde_json::from_str(envelope.content.get()).map(Some).map_err(|error| damaged(&error))
}

pub(crate) fn damaged<T: Sealed>(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    Error::Input(format!("{} is damaged ({cause}); {}", path.display(), T::REMEDY))
}

/// Refuses a JSON object whose `format_version` is later than this release knows.
pub(crate) fn check_version(path: &Path, json: &[u8]) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u64,
    }
    match serde_json::from_slice(json) {
        Ok(Versioned { format_version }) if format_version > FORMAT_VERSION.into() => refuse!(
            "{} has format version {format_version}, and this harness reads up to \
             {FORMAT_VERSION}; use a newer harness",
            path.display()
        ),
        _ => Ok(()),
    }
}
