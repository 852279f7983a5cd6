//! The log of single trials, from which `trials.csv` is made.
//!
//! It is a run of blocks, in the order that they finished. A block is four little-endian `u64`s
//! (cell id, first trial, end trial, bytes that follow) and then seven LEB128 numbers per trial.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Row, State};
use crate::error::{OnFile, Result};
use crate::store::sealed;

const HEADER_BYTES: u64 = 32;
/// How much [`RowLog::rows`] reads at once. A merge holds this much for every shard.
const PIECE_BYTES: u64 = 8 << 10;

/// The length and checksum of the part of a log that has been saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mark {
    bytes: u64,
    crc32: u32,
}

impl Mark {
    fn after(self, bytes: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() }
    }
}

/// Where the rows of some trials are.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) trials: Range<u64>,
    bytes: Range<u64>,
}

#[derive(Debug)]
pub(crate) struct RowLog {
    path: PathBuf,
    /// Only a log that can grow stays open, so a merge can read more than the system's limit.
    file: Option<File>,
    mark: Mark,
    /// By cell id and first trial.
    blocks: BTreeMap<(u64, u64), Block>,
}

impl RowLog {
    /// The most rows in a block, which bounds the memory of whatever reads or writes one.
    pub(crate) const BLOCK_ROWS: u64 = 1 << 14;

    /// Reads the log as far as `saved`, and checks that it is what was saved.
    pub(super) fn open(path: &Path, saved: Mark) -> Result<Self> {
        let mut log = Self {
            path: path.to_owned(),
            file: None,
            mark: Mark::default(),
            blocks: BTreeMap::new(),
        };
        let damaged = |cause: &str| Err(sealed::damaged::<State>(path, &cause));
        match log.scan(saved.bytes) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => damaged("it is missing"),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => damaged("it ends early"),
            Err(error) => Err(error).on_file("read", path),
            Ok(()) if log.mark != saved => damaged("its checksum does not match"),
            Ok(()) => Ok(log),
        }
    }

    /// Drops whatever follows `saved`: trials that ended after the last save, which run again.
    pub(super) fn open_to_append(path: &Path, saved: Mark) -> Result<Self> {
        let log = Self::open(path, saved)?;
        let open = || {
            let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
            if file.seek(SeekFrom::End(0))? != saved.bytes {
                file.set_len(saved.bytes)?;
                file.seek(SeekFrom::End(0))?;
            }
            Ok(file)
        };
        Ok(Self { file: Some(open().on_file("write", path)?), ..log })
    }

    fn scan(&mut self, length: u64) -> io::Result<()> {
        if length == 0 {
            return Ok(());
        }
        let mut reader = BufReader::new(File::open(&self.path)?);
        let (mut header, mut rows) = ([[0; 8]; 4], Vec::new());
        while self.mark.bytes < length {
            reader.read_exact(header.as_flattened_mut())?;
            let header = header.map(u64::from_le_bytes);
            rows.clear();
            // A damaged length must not exhaust memory.
            let limit = header[3].min(Row::MAX_BYTES * Self::BLOCK_ROWS);
            if reader.by_ref().take(limit).read_to_end(&mut rows)? as u64 != header[3] {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.index(header, &rows);
        }
        Ok(())
    }

    /// A later block replaces any that it overlaps.
    fn index(&mut self, header: [u64; 4], rows: &[u8]) {
        let [cell, start, end, _] = header;
        while let Some((&key, block)) = self.blocks.range((cell, 0)..(cell, end)).next_back()
            && block.trials.end > start
        {
            self.blocks.remove(&key);
        }
        let from = self.mark.bytes + HEADER_BYTES;
        self.mark = self.mark.after(header.map(u64::to_le_bytes).as_flattened()).after(rows);
        self.blocks
            .insert((cell, start), Block { trials: start..end, bytes: from..self.mark.bytes });
    }

    /// Adds the encoded `rows` of a cell's `trials`.
    pub(crate) fn append(&mut self, cell: u64, trials: Range<u64>, rows: &[u8]) -> Result<()> {
        let header = [cell, trials.start, trials.end, rows.len() as u64];
        let write = |mut file: &File| {
            // A failed write may have left part of a block, which must not stay between two others.
            file.seek(SeekFrom::Start(self.mark.bytes))?;
            file.write_all(header.map(u64::to_le_bytes).as_flattened())?;
            file.write_all(rows)
        };
        let file = self.file.as_ref().ok_or(io::ErrorKind::PermissionDenied.into());
        file.and_then(write).on_file("write", &self.path)?;
        self.index(header, rows);
        Ok(())
    }

    pub(super) fn mark(&self) -> Mark {
        self.mark
    }

    /// A way to wait until the rows so far are on the disk, without holding the log.
    pub(super) fn syncer(&self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        let file = self.file.as_ref().filter(|_| self.mark.bytes > 0).map(File::try_clone);
        let (file, path) = (file.transpose().on_file("write", &self.path)?, self.path.clone());
        Ok(move || file.map_or(Ok(()), |file| file.sync_data()).on_file("write", &path))
    }

    /// The blocks of a cell's `trials`, in order.
    pub(crate) fn blocks(&self, cell: u64, trials: Range<u64>) -> impl Iterator<Item = &Block> {
        self.blocks.range((cell, trials.start)..(cell, trials.end)).map(|(_, block)| block)
    }

    /// The rows of a cell's `trials`, in order.
    pub(crate) fn rows(&self, cell: u64, trials: Range<u64>) -> impl Iterator<Item = Result<Row>> {
        let mut pieces = self.blocks(cell, trials).flat_map(|Block { bytes, .. }| {
            let starts = bytes.clone().step_by(PIECE_BYTES as usize);
            starts.map(|start| start..bytes.end.min(start + PIECE_BYTES))
        });
        let mut ahead = VecDeque::new();
        iter::from_fn(move || {
            while (ahead.len() as u64) < Row::MAX_BYTES
                && let Some(piece) = pieces.next()
            {
                match self.read_span(piece) {
                    Ok(bytes) => ahead.extend(bytes),
                    Err(error) => return Some(Err(error)),
                }
            }
            Row::decode(&mut iter::from_fn(|| ahead.pop_front())).map(Ok)
        })
    }

    /// A block's encoded rows.
    pub(crate) fn read(&self, block: &Block) -> Result<Vec<u8>> {
        self.read_span(block.bytes.clone())
    }

    fn read_span(&self, span: Range<u64>) -> Result<Vec<u8>> {
        let read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(span.start))?;
            let mut bytes = vec![0; (span.end - span.start) as usize];
            file.read_exact(&mut bytes).map(|()| bytes)
        };
        read().on_file("read", &self.path)
    }
}
