//! JSON files that can show that they are whole.
//!
//! A sealed file is one object. It has a format version, a kind and a checksum, and last of all the
//! `content` that the checksum covers. The files stream both ways, because the text of a huge
//! grid's state is many times larger than the state itself.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use nqueens_plan::{FIRST_FORMAT, LATEST_FORMAT};
use nqueens_text::{Error, OnFile, Result, refuse};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::atomic::Draft;
use crate::checksum::Checksum;

const CONTENT_KEY: &[u8] = br#""content":"#;
/// More bytes than come before the content, or after it.
const MAX_MARGIN: u64 = 256;

/// What can be stored in a sealed file.
pub(crate) trait Sealed: DeserializeOwned {
    /// Tells this kind of file from the others.
    const KIND: &str;

    fn format_version(&self) -> u32 {
        FIRST_FORMAT
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}

/// The whole file. Every release expects `content` to be the last member.
#[derive(Deserialize)]
struct Envelope<T> {
    format_version: u64,
    kind: String,
    crc32: u32,
    content: T,
}

impl<T> Envelope<T> {
    /// Refuses a file of a later release, or of another kind.
    fn require_kind(&self, kind: &str, path: &Path) -> Result<()> {
        require_known(path, self.format_version)?;
        if self.kind != kind {
            refuse!("{} is not a {kind} file. Check the path", path.display());
        }
        Ok(())
    }
}

/// Replaces the file in one step, and waits for the disk.
///
/// The checksum comes before the content that it covers. So it gets a gap, which is filled in once
/// the content has been written. Spaces pad it, as JSON allows.
pub(crate) fn write<T: Sealed>(path: &Path, content: &T) -> Result<()> {
    let version = content.format_version();
    // A `u32` has at most ten digits.
    let head = |crc32: u32| {
        format!(r#"{{"format_version":{version},"kind":"{}","crc32":{crc32:<10},"#, T::KIND)
    };
    let mut draft = Draft::new(path)?;
    draft.add(|out| out.write_all(&[head(0).as_bytes(), CONTENT_KEY].concat()))?;
    let checksum = draft.add(|out| content.write_json(out))?;
    draft.add(|out| out.write_all(b"}"))?;
    draft.overwrite_start(head(checksum.crc32).as_bytes())?;
    draft.commit_durably()
}

/// `None` if there is no such file. If the file is damaged, the error ends with `remedy`.
pub(crate) fn read<T: Sealed>(path: &Path, remedy: &str) -> Result<Option<T>> {
    let file = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        opened => opened.on_file("read", path)?,
    };
    let from_start = || {
        (&file).rewind().on_file("read", path)?;
        Ok::<_, Error>(BufReader::new(&file))
    };
    let envelope: Envelope<T> = match serde_json::from_reader(from_start()?) {
        Ok(envelope) => envelope,
        Err(error) if error.is_io() => return Err(io::Error::from(error)).on_file("read", path),
        Err(error) => {
            // A file of a later release or of another kind has another shape, and is not damaged.
            check_version(path, from_start()?)?;
            if let Ok(other) = serde_json::from_reader::<_, Envelope<IgnoredAny>>(from_start()?) {
                other.require_kind(T::KIND, path)?;
            }
            return Err(damaged(path, error, remedy));
        }
    };
    envelope.require_kind(T::KIND, path)?;
    if envelope.format_version == 0 {
        return Err(damaged(path, "no release writes format version 0", remedy));
    }
    if crc32_of_content(&file).on_file("read", path)? != Some(envelope.crc32) {
        return Err(damaged(path, "its checksum does not match", remedy));
    }
    Ok(Some(envelope.content))
}

/// The CRC-32 of the bytes between the content's key and the last brace, without the spaces around
/// them. It is `None` if the content is not where it should be.
fn crc32_of_content(mut file: &File) -> io::Result<Option<u32>> {
    let head = read_margin(file, 0)?;
    let Some(key) = head.windows(CONTENT_KEY.len()).position(|bytes| bytes == CONTENT_KEY) else {
        return Ok(None);
    };
    let after_key = &head[key + CONTENT_KEY.len()..];
    let start = (head.len() - after_key.trim_ascii_start().len()) as u64;

    let tail_start = file.metadata()?.len().saturating_sub(MAX_MARGIN);
    let tail = read_margin(file, tail_start)?;
    let Some(before_brace) = tail.trim_ascii_end().strip_suffix(b"}") else { return Ok(None) };
    let end = tail_start + before_brace.trim_ascii_end().len() as u64;

    file.seek(SeekFrom::Start(start))?;
    Ok(Some(Checksum::of(file.take(end.saturating_sub(start)))?.crc32))
}

fn read_margin(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(MAX_MARGIN).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The error for a stored file that is not what was written. `remedy` is a sentence.
pub(crate) fn damaged(path: &Path, cause: impl Display, remedy: &str) -> Error {
    Error::input(format!("{} is damaged ({cause}). {remedy}", path.display()))
}

/// Refuses a JSON object whose `format_version` is later than this release knows.
pub(crate) fn check_version(path: &Path, json: impl Read) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u64,
    }
    match serde_json::from_reader(json) {
        Ok(Versioned { format_version }) => require_known(path, format_version),
        // The caller says what is wrong with a file that has no version.
        Err(_) => Ok(()),
    }
}

/// Refuses a format version that is later than this release knows.
pub(crate) fn require_known(path: &Path, format_version: u64) -> Result<()> {
    if format_version > LATEST_FORMAT.into() {
        refuse!(
            "{} has format version {format_version}, but this harness reads only versions up to \
             {LATEST_FORMAT}. Use a newer harness",
            path.display()
        );
    }
    Ok(())
}
