//! The trials that one combination has left, and how long they take on the wall clock.
//!
//! The schedule asks for a turn of some length, and the backlog turns that into a number of trials.
//! It starts with one trial, because it does not yet know how long they take.

use std::ops::Range;
use std::time::Duration;

use nqueens_plan::Combination;
use nqueens_plan::shard::Shard;

use crate::job::Batch;
use crate::progress::Progress;
use crate::rounds;

/// A turn has at most this many times the trials that are done. The first few trials may have been
/// unusually quick, and a turn that trusted them could last far too long.
const MAX_GROWTH: u64 = 32;

/// Trials that run together in the lanes of a vector end one after another, and the last few leave
/// most of the lanes idle. A turn of this many trials makes that waste small.
const FULL_BATCH: u64 = 2048;
/// A turn is not made longer than this for the sake of a full batch.
const MAX_BATCH_SECONDS: f64 = 0.02;

#[derive(Debug, Default)]
pub(super) struct Backlog {
    /// Ranges that nobody is running, latest first.
    unclaimed: Vec<Range<u64>>,
    /// Where the current round ends.
    round_end: u64,
    left_in_round: u64,
    /// The trials that later rounds will probably add.
    left_later: u64,
    /// The trials that were finished since the schedule was made.
    done: u64,
    /// The time that they took.
    wall_time: Duration,
    /// Whether its runner has taken trials many at a time.
    runs_together: bool,
}

impl Backlog {
    pub(super) fn new(combination: &Combination, progress: &Progress, shard: Shard) -> Self {
        let mut backlog = Self::default();
        backlog.begin_round(combination, progress, shard);
        backlog
    }

    fn begin_round(&mut self, combination: &Combination, progress: &Progress, shard: Shard) {
        let round = rounds::current(combination, progress);
        self.unclaimed = progress.gaps(round.end);
        self.unclaimed.reverse();
        let shares =
            self.unclaimed.iter().map(|gap| shard.share_len(gap.clone(), combination.id()));
        self.left_in_round = shares.sum();
        self.round_end = round.end;
        self.left_later = round.forecast - round.end;
    }

    /// Begins the next round, if the combination has just ended one and needs another.
    pub(super) fn advance(&mut self, combination: &Combination, progress: &Progress, shard: Shard) {
        if progress.unbroken_end() == self.round_end {
            self.begin_round(combination, progress, shard);
        }
    }

    pub(super) fn has_unclaimed(&self) -> bool {
        !self.unclaimed.is_empty()
    }

    /// The next trials. The shard's share of them takes about `length`, and is at most
    /// `max_trials`.
    pub(super) fn take(
        &mut self,
        length: Duration,
        max_trials: u64,
        shard: Shard,
    ) -> Option<Range<u64>> {
        let fitting = match self.seconds_per_trial() {
            Some(seconds_each) if self.runs_together => {
                let full_batch = FULL_BATCH.min((MAX_BATCH_SECONDS / seconds_each) as u64);
                full_batch.max((length.as_secs_f64() / seconds_each) as u64)
            }
            Some(seconds_each) => (length.as_secs_f64() / seconds_each) as u64,
            None => 1,
        };
        let count = fitting.min(self.done.saturating_mul(MAX_GROWTH)).clamp(1, max_trials);
        let gap = self.unclaimed.pop()?;
        let end = gap.end.min(gap.start + count * shard.count());
        if end < gap.end {
            self.unclaimed.push(end..gap.end);
        }
        Some(gap.start..end)
    }

    /// Counts the trials of `batch`, and takes back those that its job `left_undone`.
    pub(super) fn settle(&mut self, batch: &Batch, left_undone: Range<u64>) {
        self.left_in_round -= batch.tally.trials();
        self.done += batch.tally.trials();
        self.wall_time += batch.wall_time;
        self.runs_together |= batch.has_run_together;
        if !left_undone.is_empty() {
            let place = self.unclaimed.partition_point(|gap| gap.start > left_undone.start);
            self.unclaimed.insert(place, left_undone);
        }
    }

    pub(super) fn trials_done(&self) -> u64 {
        self.done
    }

    pub(super) fn trials_left(&self) -> u64 {
        self.left_in_round + self.left_later
    }

    /// `None` until one of the trials has run.
    pub(super) fn seconds_left(&self) -> Option<f64> {
        match self.trials_left() {
            0 => Some(0.0),
            left => Some(self.seconds_per_trial()? * left as f64),
        }
    }

    fn seconds_per_trial(&self) -> Option<f64> {
        (self.done > 0).then(|| self.wall_time.as_secs_f64() / self.done as f64)
    }
}
