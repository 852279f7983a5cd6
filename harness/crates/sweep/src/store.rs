//! Where finished work goes.
//!
//! This crate knows only these traits. A folder on disk implements them in another crate, and
//! [`Memory`] serves the lab and Python.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use nqueens_search::Cancel;
use nqueens_text::Result;
use rayon::ThreadPool;

use crate::state::State;
use crate::summary::Summary;

/// The encoded [`Record`](super::row::Record)s of single trials, in the blocks that they finished
/// in. A combination is named by its id.
pub trait Rows: Send + Sync {
    /// The trials of each block that begins within `trials`, in order.
    fn blocks(&self, combination: u64, trials: Range<u64>) -> Vec<Range<u64>>;

    /// The block that begins at trial `first`; empty if there is none.
    fn block(&self, combination: u64, first: u64) -> Result<Cow<'_, [u8]>>;
}

/// Keeps a sweep's rows and its state: a folder, or [`Memory`].
pub trait Store: Rows {
    /// Keeps the encoded `rows` of these `trials` as one block.
    fn append(&mut self, combination: u64, trials: Range<u64>, rows: &[u8]) -> Result<()>;

    /// Takes note of `state` and of the rows so far. What it returns then saves them, while the
    /// workers go on.
    fn snapshot(&mut self, state: &State) -> Result<Box<dyn FnOnce() -> Result<()>>>;

    /// Saves `state` and the rows so far, and waits for that.
    fn save(&mut self, state: &State) -> Result<()> {
        self.snapshot(state)?()
    }

    /// The trials of `state` are about to run.
    fn begin(&mut self, _state: &State) -> Result<()> {
        Ok(())
    }

    /// The trials are over. A store that has files for its user writes them.
    fn publish(&mut self, _summary: &Summary, _state: &State, _job: Publishing<'_>) -> Result<()> {
        Ok(())
    }

    /// The exact values have been added to a summary that was published without them.
    fn publish_exact_values(&mut self, _summary: &Summary, _job: Publishing<'_>) -> Result<()> {
        Ok(())
    }

    /// Every trial and exact value is there, and has been published.
    fn finish(&mut self, _state: &State) -> Result<()> {
        Ok(())
    }
}

/// What a store needs to write its files.
#[derive(Clone, Copy)]
pub struct Publishing<'a> {
    /// The threads that format the tables.
    pub pool: &'a ThreadPool,
    /// Once it is raised, a long table is left unwritten until the sweep is resumed.
    pub cancel: &'a Cancel,
    /// It is told of any file that was set aside or left out.
    pub note: &'a dyn Fn(&str),
}

impl fmt::Debug for Publishing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Publishing").field("cancel", self.cancel).finish_non_exhaustive()
    }
}

/// A store in memory. It has each block by its combination and first trial. A clone shares the
/// rows.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<(u64, u64), Block>);

#[derive(Clone, Debug)]
struct Block {
    trials: Range<u64>,
    rows: Arc<[u8]>,
}

impl Rows for Memory {
    fn blocks(&self, combination: u64, trials: Range<u64>) -> Vec<Range<u64>> {
        let blocks = self.0.range((combination, trials.start)..(combination, trials.end));
        blocks.map(|(_, block)| block.trials.clone()).collect()
    }

    fn block(&self, combination: u64, first: u64) -> Result<Cow<'_, [u8]>> {
        match self.0.get(&(combination, first)) {
            Some(block) => Ok(Cow::Borrowed(&block.rows)),
            None => Ok(Cow::default()),
        }
    }
}

impl Store for Memory {
    fn append(&mut self, combination: u64, trials: Range<u64>, rows: &[u8]) -> Result<()> {
        self.0.insert((combination, trials.start), Block { trials, rows: rows.into() });
        Ok(())
    }

    /// The state is in memory already.
    fn snapshot(&mut self, _: &State) -> Result<Box<dyn FnOnce() -> Result<()>>> {
        Ok(Box::new(|| Ok(())))
    }
}
