//! Which trials of a combination are done, and what they add up to.
//!
//! Threads finish their trials in any order, so the finished work is a list of separate segments.
//! Two segments become one as soon as the gap between them is filled.
//!
//! A summary uses only the *unbroken* trials, which are those before the first gap. The trials
//! after a gap are those that happened to be quick, so they would bias every mean.

use std::ops::Range;

use nqueens_plan::Exact;
use nqueens_text::Result;
use serde::{Deserialize, Serialize};

use crate::by_step::ByStep;
use crate::known::KnownTrials;
use crate::tally::{PackedTally, Tally};
use crate::times::Times;

/// The finished work of one combination. In a shard, a range stands for the shard's share of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// Trials before this one are not a shard's to run, because the sweep's own folder has them.
    first: u64,
    /// In order, and never touching.
    done: Vec<Segment>,
    /// What theory says of the combination, once that has been worked out.
    pub exact: Option<Exact>,
    /// What each machine has measured of its speed.
    #[serde(default, skip_serializing_if = "Times::is_empty")]
    pub times: Times,
    /// Only a combination whose solver is not built in has any.
    #[serde(default, skip_serializing_if = "KnownTrials::is_empty")]
    pub known: KnownTrials,
    /// Whether its solver has ended a trial in two ways with one seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unrepeatable: bool,
    /// Whether a shard, or the sweep before it was extended, gave one result in many consecutive
    /// trials. The known trials of the whole may no longer show that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub had_streak: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Segment {
    trials: Range<u64>,
    tally: PackedTally,
}

impl Segment {
    fn lacks_by_step(&self) -> bool {
        !self.tally.has_by_step() && self.tally.totals().trials() > 0
    }

    fn extend_to(&mut self, end: u64, tally: &Tally) {
        self.trials.end = end;
        self.tally.merge(tally);
    }
}

impl Progress {
    /// Adds trials that were not yet done.
    pub fn add(&mut self, trials: Range<u64>, tally: &Tally) {
        if trials.is_empty() {
            return;
        }
        let place = self.done.partition_point(|segment| segment.trials.start < trials.start);
        match self.done[..place].last_mut().filter(|before| before.trials.end == trials.start) {
            Some(before) => before.extend_to(trials.end, tally),
            None => self.done.insert(place, Segment { trials, tally: PackedTally::new(tally) }),
        }
        // The new trials may have closed a gap.
        self.done.dedup_by(|later, earlier| {
            let touch = earlier.trials.end == later.trials.start;
            if touch {
                earlier.extend_to(later.trials.end, &later.tally.unpack());
            }
            touch
        });
    }

    /// Whether any finished trial counted its backtracks.
    pub(crate) fn has_backtracks(&self) -> bool {
        self.done.iter().any(|segment| segment.tally.has_backtracks())
    }

    /// Whether any trial is done.
    pub fn has_trials(&self) -> bool {
        !self.done.is_empty()
    }

    /// The first trial that is not left to the sweep's own folder.
    pub fn first(&self) -> u64 {
        self.first
    }

    /// Leaves the trials before `first` to the sweep's own folder, and returns whether that loses
    /// any work. A tally cannot be split, so a segment with trials on both sides of `first` is
    /// dropped whole.
    pub(crate) fn start_from(&mut self, first: u64) -> bool {
        let straddles =
            |segment: &Segment| segment.trials.start < first && first < segment.trials.end;
        let is_lossy = self.done.iter().any(straddles);
        self.done.retain(|segment| segment.trials.start >= first);
        self.first = first;
        is_lossy
    }

    /// The first trial that is not done. Only the trials before it are summarised.
    pub fn unbroken_end(&self) -> u64 {
        self.unbroken().map_or(self.first, |segment| segment.trials.end)
    }

    /// The number after that of the last finished trial, whether or not there are gaps before it.
    pub(crate) fn last_end(&self) -> u64 {
        self.done.last().map_or(self.first, |segment| segment.trials.end)
    }

    /// The tally of the trials before [`unbroken_end`](Self::unbroken_end).
    pub fn tally(&self) -> PackedTally {
        self.unbroken().map(|segment| segment.tally.clone()).unwrap_or_default()
    }

    fn unbroken(&self) -> Option<&Segment> {
        self.done.first().filter(|segment| segment.trials.start == self.first)
    }

    /// Whether some finished trials are missing from the sums by step.
    pub(crate) fn lacks_by_step(&self) -> bool {
        self.done.iter().any(Segment::lacks_by_step)
    }

    /// Gives each segment that lacks its sums by step those that `add_up` finds for its trials.
    pub(crate) fn restore_by_step(
        &mut self,
        add_up: impl Fn(Range<u64>) -> Result<ByStep>,
    ) -> Result<()> {
        for segment in self.done.iter_mut().filter(|segment| segment.lacks_by_step()) {
            segment.tally = segment.tally.with_by_step(add_up(segment.trials.clone())?);
        }
        Ok(())
    }

    /// The ranges that are missing among the first `trials` trials.
    pub(crate) fn gaps(&self, trials: u64) -> Vec<Range<u64>> {
        let mut gaps = Vec::new();
        let mut start = self.first;
        for segment in &self.done {
            gaps.push(start..segment.trials.start);
            start = segment.trials.end;
        }
        gaps.push(start..trials);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_trials_before_the_first_gap_count() {
        let mut progress = Progress::default();
        let mut add = |trials: Range<u64>| {
            progress.add(
                trials.clone(),
                &Tally { cut_short: trials.end - trials.start, ..Tally::default() },
            );
            (
                progress.tally().unpack().cut_short,
                progress.gaps(10).into_iter().flatten().collect::<Vec<_>>(),
            )
        };
        assert_eq!(add(4..8), (0, vec![0, 1, 2, 3, 8, 9]));
        assert_eq!(add(0..2), (2, vec![2, 3, 8, 9]));
        assert_eq!(add(2..4), (8, vec![8, 9]));
    }
}
