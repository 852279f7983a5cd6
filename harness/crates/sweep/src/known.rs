//! Checksums of a few trials, by which a solver's behaviour can be recognised later.
//!
//! A solver that is not built in can change in ways that no digest of its code shows. So a sweep
//! remembers how the first trials of each such combination ended, even if it keeps no rows. These
//! are its *known trials*, and the checksum of one is its *fingerprint*.

use std::collections::BTreeMap;

use nqueens_search::{Run, Runner, Stop};
use serde::{Deserialize, Serialize};

use crate::boards::Boards;
use crate::row::Row;

/// A combination remembers this many solved trials, and as many failed ones. They are counted
/// apart, so that a rare outcome is among them.
pub(crate) const KEPT_OF_EACH_OUTCOME: usize = 64;

/// How one trial ended, apart from its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    pub(crate) solved: bool,
    /// The checksum of the stop, the counts and the cost.
    row: u32,
    /// The checksum of the boards. It is unknown for a saved row that has none.
    boards: Option<u32>,
    /// Whether its best board has no queens, as when a program gave none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_empty: bool,
}

impl Fingerprint {
    /// The fingerprint of `run`, which is the latest trial of `runner`. `None` if it met its
    /// timeout.
    pub fn of_latest(run: &Run, runner: &dyn Runner) -> Option<Self> {
        let mut boards = Vec::new();
        Boards::encode(runner, &mut boards);
        Self::new(Row::new(run, 0), Boards::decode(&mut boards.as_slice()))
    }

    /// `None` for a trial that met its timeout, because the clock decided how that one ended.
    pub(crate) fn new(mut row: Row, boards: Option<Boards<'_>>) -> Option<Self> {
        if row.stop() == Stop::Timeout {
            return None;
        }
        row.nanoseconds = 0;
        let mut bytes = Vec::new();
        // The same trial may have been saved in stored format 1 or 2, which have no backtracks.
        row.without_backtracks().encode(&mut bytes);
        let mut fingerprint = Self {
            solved: row.stop() == Stop::Solved,
            row: crc32fast::hash(&bytes),
            boards: None,
            is_empty: false,
        };
        if let Some(Boards { best, returned, gave_up }) = boards {
            let text = format!("{best} {} {gave_up}", returned.unwrap_or_default());
            fingerprint.boards = Some(crc32fast::hash(text.as_bytes()));
            // Each queen is written as a number.
            fingerprint.is_empty = !best.bytes().any(|byte| byte.is_ascii_digit());
        }
        Some(fingerprint)
    }

    pub(crate) fn shows_board(self) -> bool {
        self.boards.is_some() && !self.is_empty
    }

    fn differs_from(self, other: Self) -> bool {
        let boards_differ =
            self.boards.is_some() && other.boards.is_some() && self.boards != other.boards;
        self.row != other.row || boards_differ
    }
}

/// Some trials of one combination, by number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KnownTrials(BTreeMap<u64, Fingerprint>);

impl KnownTrials {
    /// Whether no trial is known.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether there are some, and they all ended in the same way.
    pub(crate) fn are_all_alike(&self) -> bool {
        let mut fingerprints = self.0.values();
        fingerprints.next().is_some_and(|first| fingerprints.all(|other| other == first))
    }

    /// Each trial with its number, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, Fingerprint)> {
        self.0.iter().map(|(&trial, &fingerprint)| (trial, fingerprint))
    }

    /// A trial that is known already stays as it was.
    pub(crate) fn insert(&mut self, trial: u64, fingerprint: Fingerprint) {
        self.0.entry(trial).or_insert(fingerprint);
    }

    /// The numbers of the trials that were `solved`, or of those that were not, in order.
    pub(crate) fn with_outcome(&self, solved: bool) -> impl Iterator<Item = u64> {
        self.0.iter().filter(move |(_, known)| known.solved == solved).map(|(&trial, _)| trial)
    }

    /// Adds all the trials of `other`.
    pub fn extend(&mut self, other: &Self) {
        for (&trial, &fingerprint) in &other.0 {
            self.insert(trial, fingerprint);
        }
    }

    /// Adds the trials of `other`, and then keeps only the first few of each outcome.
    pub fn merge(&mut self, other: &Self) {
        self.extend(other);
        let mut solved = 0;
        let mut failed = 0;
        self.0.retain(|_, known| {
            let seen = if known.solved { &mut solved } else { &mut failed };
            *seen += 1;
            *seen <= KEPT_OF_EACH_OUTCOME
        });
    }

    /// The first trial that both know, and that ended differently.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        for (&trial, own) in &self.0 {
            if other.0.get(&trial).is_some_and(|&theirs| own.differs_from(theirs)) {
                return Some(trial);
            }
        }
        None
    }
}
