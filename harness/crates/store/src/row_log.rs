//! `state/trials.bin`: the log of single trials, from which `trials.csv` and `history.csv` are
//! made.
//!
//! The log is a list of blocks, in the order in which they finished. A block begins with four
//! little-endian `u64`s: the combination's id, its first trial, the trial after its last, and the
//! number of bytes that follow. Then comes a [`Record`] for each trial. In a shard, those are only
//! the shard's share of the range.
//!
//! `progress.json` has the length and the CRC-32 of the log. Whatever follows that length is
//! dropped, and those trials run again.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use nqueens_plan::Layout;
use nqueens_sweep::row::Record;
use nqueens_sweep::store::Rows;
use nqueens_text::{OnFile, Result, refuse};

use crate::checksum::Checksum;
use crate::{disk, sealed};

/// How much a [`Reader`] reads at once. A merge holds this much for every shard.
const PIECE_BYTES: u64 = 8 << 10;

/// What comes before the rows of a block.
struct Header {
    combination: u64,
    trials: Range<u64>,
    /// How many bytes the rows take.
    length: u64,
}

impl Header {
    fn read(reader: &mut impl Read) -> io::Result<Self> {
        let mut words = [[0; 8]; 4];
        reader.read_exact(words.as_flattened_mut())?;
        let [combination, start, end, length] = words.map(u64::from_le_bytes);
        Ok(Self { combination, trials: start..end, length })
    }

    fn to_words(&self) -> [[u8; 8]; 4] {
        [self.combination, self.trials.start, self.trials.end, self.length].map(u64::to_le_bytes)
    }
}

/// Where the rows of some trials are.
#[derive(Debug)]
struct Block {
    trials: Range<u64>,
    /// The checksum of the log up to its rows, which also says where they start.
    before: Checksum,
    /// The same, up to the end of its rows.
    after: Checksum,
}

impl Block {
    /// Where its rows are in the file, in pieces of [`PIECE_BYTES`].
    fn pieces(&self) -> impl Iterator<Item = Range<u64>> {
        let end = self.after.bytes;
        let starts = (self.before.bytes..end).step_by(PIECE_BYTES as usize);
        starts.map(move |start| start..end.min(start + PIECE_BYTES))
    }
}

/// A log, with the place of each of its blocks.
#[derive(Debug)]
pub(crate) struct RowLog {
    path: PathBuf,
    /// Only a log that can grow stays open, so a merge can read more logs than the system lets it
    /// have open.
    file: Option<File>,
    checksum: Checksum,
    /// By combination id and first trial.
    blocks: BTreeMap<(u64, u64), Block>,
    /// Why a write or a sync failed, if one did. The system reports lost bytes only once, and they
    /// may be those of any block since the last save. So a later sync that succeeds proves nothing.
    failure: Arc<OnceLock<io::Error>>,
}

impl RowLog {
    /// Reads the log as far as `saved`. If it is damaged, the error ends with `remedy`.
    pub(crate) fn open(path: &Path, saved: Checksum, remedy: &str) -> Result<Self> {
        let mut log = Self {
            path: path.to_owned(),
            file: None,
            checksum: Checksum::default(),
            blocks: BTreeMap::new(),
            failure: Arc::default(),
        };
        let damage = match log.scan(saved.bytes) {
            Ok(()) if log.checksum == saved => return Ok(log),
            Ok(()) => "its checksum does not match",
            Err(error) if error.kind() == io::ErrorKind::NotFound => "it is missing",
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => "it ends early",
            Err(error) => return Err(error).on_file("read", path),
        };
        Err(sealed::damaged(path, damage, remedy))
    }

    /// Drops whatever follows the saved part: trials that ended after the last save, which run
    /// again.
    pub(crate) fn for_appending(self) -> Result<Self> {
        let open = || {
            let file = File::options().create(true).write(true).truncate(false).open(&self.path)?;
            if file.metadata()?.len() != self.checksum.bytes {
                file.set_len(self.checksum.bytes)?;
            }
            Ok(file)
        };
        Ok(Self { file: Some(open().on_file("write", &self.path)?), ..self })
    }

    /// Finds the blocks in the first `length` bytes of the file.
    fn scan(&mut self, length: u64) -> io::Result<()> {
        if length == 0 {
            return Ok(());
        }
        let mut reader = BufReader::with_capacity(disk::BUFFER_BYTES, File::open(&self.path)?);
        while self.checksum.bytes < length {
            let header = Header::read(&mut reader)?;
            let before = self.after_header(&header);
            let mut after = before;
            if io::copy(&mut reader.by_ref().take(header.length), &mut after)? != header.length {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.index(header, before, after);
        }
        Ok(())
    }

    fn after_header(&self, header: &Header) -> Checksum {
        self.checksum.after(header.to_words().as_flattened())
    }

    /// Records where a block is. A later block replaces any that it overlaps.
    fn index(&mut self, header: Header, before: Checksum, after: Checksum) {
        let Header { combination, trials: Range { start, end }, .. } = header;
        while let Some((&key, block)) =
            self.blocks.range((combination, 0)..(combination, end)).next_back()
            && block.trials.end > start
        {
            self.blocks.remove(&key);
        }
        self.checksum = after;
        self.blocks.insert((combination, start), Block { trials: start..end, before, after });
    }

    /// Adds the encoded `rows` of a combination's `trials`.
    pub(crate) fn append(
        &mut self,
        combination: u64,
        trials: Range<u64>,
        rows: &[u8],
    ) -> Result<()> {
        let header = Header { combination, trials, length: rows.len() as u64 };
        let write = |mut file: &File| {
            file.seek(SeekFrom::Start(self.checksum.bytes))?;
            // A large grid has many short blocks, and each call to the system counts.
            file.write_all(&[header.to_words().as_flattened(), rows].concat())
        };
        let file = self.file.as_ref().ok_or(io::ErrorKind::PermissionDenied);
        unless_failed(&self.failure, || write(file?)).on_file("write", &self.path)?;
        let before = self.after_header(&header);
        self.index(header, before, before.after(rows));
        Ok(())
    }

    pub(crate) fn checksum(&self) -> Checksum {
        self.checksum
    }

    /// A way to wait until the rows so far are on the disk, without holding the log.
    pub(crate) fn syncer(&self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        let copy = match &self.file {
            Some(file) if self.checksum.bytes > 0 => {
                Some(file.try_clone().on_file("write", &self.path)?)
            }
            _ => None,
        };
        let path = self.path.clone();
        let failure = Arc::clone(&self.failure);
        Ok(move || {
            let Some(copy) = copy else { return Ok(()) };
            let synced = unless_failed(&failure, || {
                disk::sync(&copy)?;
                disk::close(copy)
            });
            synced.on_file("write", &path)
        })
    }

    fn blocks_within(&self, combination: u64, trials: Range<u64>) -> impl Iterator<Item = &Block> {
        self.blocks
            .range((combination, trials.start)..(combination, trials.end))
            .map(|(_, block)| block)
    }

    /// Reads the records of a combination's `trials`, in order.
    pub(crate) fn reader(
        &self,
        combination: u64,
        trials: Range<u64>,
    ) -> Reader<impl Iterator<Item = Result<Vec<u8>>>> {
        let spans = self.blocks_within(combination, trials).flat_map(Block::pieces);
        Reader { pieces: spans.map(|span| self.read_span(span)), bytes: Vec::new(), taken: 0 }
    }

    fn read_span(&self, span: Range<u64>) -> Result<Vec<u8>> {
        let read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(span.start))?;
            let mut bytes = vec![0; (span.end - span.start) as usize];
            file.read_exact(&mut bytes)?;
            Ok(bytes)
        };
        read().on_file("read", &self.path)
    }
}

/// Does `write`, unless there has been a `failure`. Any failure is given to every later caller too.
fn unless_failed(
    failure: &OnceLock<io::Error>,
    write: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    if failure.get().is_none()
        && let Err(error) = write()
    {
        failure.get_or_init(|| error);
    }
    match failure.get() {
        Some(error) => Err(io::Error::new(error.kind(), error.to_string())),
        None => Ok(()),
    }
}

/// Holds a piece of a log at a time, or more where a record is longer.
pub(crate) struct Reader<P> {
    pieces: P,
    bytes: Vec<u8>,
    taken: usize,
}

impl<P: Iterator<Item = Result<Vec<u8>>>> Reader<P> {
    /// The next record, as it is stored.
    pub(crate) fn next_record(&mut self, layout: Layout) -> Result<Option<&[u8]>> {
        loop {
            let mut rest = &self.bytes[self.taken..];
            if Record::decode(&mut rest, layout).is_some() {
                let start = self.taken;
                self.taken = self.bytes.len() - rest.len();
                return Ok(Some(&self.bytes[start..self.taken]));
            }
            let Some(piece) = self.pieces.next() else { return Ok(None) };
            self.bytes.drain(..self.taken);
            self.taken = 0;
            self.bytes.extend(piece?);
        }
    }
}

impl Rows for RowLog {
    fn blocks(&self, combination: u64, trials: Range<u64>) -> Vec<Range<u64>> {
        self.blocks_within(combination, trials).map(|block| block.trials.clone()).collect()
    }

    fn block(&self, combination: u64, first: u64) -> Result<Cow<'_, [u8]>> {
        let Some(Block { before, after, .. }) = self.blocks.get(&(combination, first)) else {
            return Ok(Cow::default());
        };
        // A reader holds no lock, so the sweep may have been overwritten since it opened the log.
        let rows = self.read_span(before.bytes..after.bytes)?;
        if before.after(&rows) != *after {
            refuse!(
                "{} has changed since it was opened. Open the sweep again",
                self.path.display()
            );
        }
        Ok(rows.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_may_be_lost_are_never_called_saved() {
        let folder = tempfile::tempdir().unwrap();
        let log = RowLog::open(&folder.path().join("rows"), Checksum::default(), "").unwrap();
        let mut log = log.for_appending().unwrap();
        log.append(0, 0..1, &[0; 7]).unwrap();
        log.syncer().unwrap()().unwrap();

        log.append(0, 1..2, &[0; 7]).unwrap();
        disk::faults::fail_close_after(0);
        assert!(log.syncer().unwrap()().is_err());
        assert!(log.syncer().unwrap()().is_err());
    }
}
