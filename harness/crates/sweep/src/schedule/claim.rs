//! What the schedule hands to a worker.

use std::ops::Range;

use crate::job::{Batch, Purpose};

/// Some trials of one combination.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// Its place in the plan.
    pub(crate) combination: usize,
    pub(crate) trials: Range<u64>,
    pub(crate) purpose: Purpose,
}

impl Claim {
    /// The first of its trials that `batch` lacks. A delegate that ran nothing returns an empty
    /// batch, which names trial 0.
    pub(crate) fn reached_by(&self, batch: &Batch) -> u64 {
        batch.reached.clamp(self.trials.start, self.trials.end)
    }
}
