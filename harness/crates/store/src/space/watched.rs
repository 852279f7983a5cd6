//! Stops a sweep in memory before the memory runs out.
//!
//! The free memory is checked after each megabyte of rows, because asking the system takes time.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

use nqueens_sweep::state::State;
use nqueens_sweep::store::{Memory, Rows, Store};
use nqueens_text::{Error, Result};

use super::memory::{self, SMALL_BYTES};

/// What a sweep in memory leaves free, so that its summary and its report can still be made.
const RESERVE_BYTES: u64 = 256 << 20;
/// What it takes to keep a block in memory, apart from its rows.
const BLOCK_BYTES: usize = 128;

/// Keeps rows in a [`Memory`], and fails while there is still room to use those that it has. If an
/// allocation failed instead, the process would end and every trial would be lost.
pub struct WatchedMemory<'a> {
    memory: &'a mut Memory,
    free_memory: fn() -> Option<u64>,
    /// The memory that must stay free. It is set at the first check, because a small machine cannot
    /// spare as much as a large one.
    reserve: Option<u64>,
    bytes_since_check: usize,
}

impl fmt::Debug for WatchedMemory<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchedMemory").field("reserve", &self.reserve).finish_non_exhaustive()
    }
}

impl<'a> WatchedMemory<'a> {
    /// Begins to watch the rows that are added to `memory`.
    pub fn new(memory: &'a mut Memory) -> Self {
        Self { memory, free_memory: memory::free, reserve: None, bytes_since_check: 0 }
    }

    fn is_nearly_full(&mut self) -> bool {
        let Some(free) = (self.free_memory)() else { return false };
        let reserve = *self.reserve.get_or_insert(RESERVE_BYTES.min(free / 2));
        free <= reserve
    }
}

impl Rows for WatchedMemory<'_> {
    fn blocks(&self, combination: u64, trials: Range<u64>) -> Vec<Range<u64>> {
        self.memory.blocks(combination, trials)
    }

    fn block(&self, combination: u64, first: u64) -> Result<Cow<'_, [u8]>> {
        self.memory.block(combination, first)
    }
}

impl Store for WatchedMemory<'_> {
    fn append(&mut self, combination: u64, trials: Range<u64>, rows: &[u8]) -> Result<()> {
        self.bytes_since_check += rows.len() + BLOCK_BYTES;
        if self.bytes_since_check as f64 >= SMALL_BYTES {
            if self.is_nearly_full() {
                let message = "the memory is nearly full. The finished trials are kept. To go \
                               further, add --summary-only and leave out --history, or name a \
                               folder with --out";
                let cause = io::Error::new(io::ErrorKind::OutOfMemory, message);
                return Err(Error::io("keep more trials", cause));
            }
            self.bytes_since_check = 0;
        }
        self.memory.append(combination, trials, rows)
    }

    fn snapshot(&mut self, state: &State) -> Result<Box<dyn FnOnce() -> Result<()>>> {
        self.memory.snapshot(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memory_that_fills_keeps_its_rows_and_takes_no_more() {
        let block = vec![0; SMALL_BYTES as usize];
        let mut memory = Memory::default();
        let mut watched = WatchedMemory::new(&mut memory);
        watched.free_memory = || Some(4 * RESERVE_BYTES);
        watched.append(0, 0..1, &block).unwrap();
        watched.append(0, 1..2, &block).unwrap();
        watched.free_memory = || Some(RESERVE_BYTES / 2);
        let error = watched.append(0, 2..3, &block).unwrap_err();
        assert!(error.to_string().contains("--summary-only"), "{error}");
        assert_eq!(memory.blocks(0, 0..3), [0..1, 1..2]);
    }
}
