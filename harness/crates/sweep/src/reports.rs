//! The crashes of a program, and the counts that it did not give.
//!
//! A program may give a count in one trial and not in the next, and one that crashes gives none. A
//! tally holds a 0 in place of each missing count. This says how many such zeros there are, so that
//! they can be left out of every mean.

use nqueens_search::{Reported, Stop};
use serde::{Deserialize, Serialize};

/// What the trials of a program lack. It is empty for any other solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reports {
    /// The trials that crashed.
    pub crashed: u64,
    /// The missing counts of the trials that found a solution.
    pub solved: MissingCounts,
    /// The missing counts of the others.
    pub failed: MissingCounts,
}

/// How many trials lack each count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissingCounts {
    /// Those without steps.
    pub steps: u64,
    /// Those without restarts.
    pub restarts: u64,
    /// Those without evaluations.
    pub evaluations: u64,
}

impl Reports {
    #[cold]
    pub(crate) fn record(&mut self, stop: Stop, reported: Reported, times: u64) {
        let lacking = |is_given: bool| if is_given { 0 } else { times };
        let missing = if stop == Stop::Solved { &mut self.solved } else { &mut self.failed };
        missing.merge(MissingCounts {
            steps: lacking(reported.steps),
            restarts: lacking(reported.restarts),
            evaluations: lacking(reported.evaluations),
        });
        if stop == Stop::Crashed {
            self.crashed += times;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.crashed += other.crashed;
        self.solved.merge(other.solved);
        self.failed.merge(other.failed);
    }

    /// The missing counts of solved and failed trials together.
    pub(crate) fn missing(&self) -> MissingCounts {
        let mut all = self.solved;
        all.merge(self.failed);
        all
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl MissingCounts {
    fn merge(&mut self, other: Self) {
        self.steps = self.steps.saturating_add(other.steps);
        self.restarts = self.restarts.saturating_add(other.restarts);
        self.evaluations = self.evaluations.saturating_add(other.evaluations);
    }
}
