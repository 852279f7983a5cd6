//! The evaluations that each candidate gets in a round.
//!
//! A trial that is cut short makes its setting look worse than it is. But a bad setting may never
//! end a trial by itself. So no trial begins after a target, and the last one gets a margin of
//! extra evaluations before it is cut short.
//!
//! That limit changes nothing in a trial before it stops it. A user's `--max-evaluations` is
//! different, because it also stretches an annealing schedule.

/// A large allowance is split into batches, which the threads share. Each batch is large enough for
/// this many solutions, so its last trial matters little.
const SOLUTIONS_IN_BATCH: f64 = 200.0;
/// Each round reserves seeds for this many batches.
pub(crate) const MAX_BATCHES: u64 = 32;
/// The margin for the last trial of a race, as a multiple of the evaluations per solution. It is
/// small, so that a bad setting costs little.
const RACING_MARGIN: f64 = 3.0;
/// The same in the final measurement. It is large, because that figure is reported.
const MEASURING_MARGIN: f64 = 20.0;
/// At most this share of a measurement is kept for the margin.
const MAX_MARGIN_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// No trial begins once these are spent.
    pub(crate) target: f64,
    /// The last trial is cut short here, which keeps a bad setting cheap.
    pub(crate) limit: f64,
    /// It depends on the evaluations and not on the threads, so threads do not change the result.
    pub(crate) batches: u64,
}

impl Allowance {
    /// An allowance of at most `limit`. If a solution takes `work`, a trial is seldom cut short.
    pub(crate) fn for_measuring(limit: f64, work: f64) -> Self {
        let batches = Self::batches(limit, work);
        let margin = (MEASURING_MARGIN * work * batches as f64).min(limit * MAX_MARGIN_SHARE);
        Self { target: limit - margin, limit, batches }
    }

    /// An allowance of about `amount`, where the best setting takes `work` for a solution.
    pub(crate) fn for_racing(amount: f64, work: f64) -> Self {
        let batches = Self::batches(amount, work);
        let margin = (RACING_MARGIN * work * batches as f64).min(amount);
        Self { target: amount - margin / 2.0, limit: amount + margin / 2.0, batches }
    }

    /// The same, but never more than `limit`.
    pub(crate) fn within(self, limit: f64) -> Self {
        Self { target: self.target.min(limit), limit: self.limit.min(limit), ..self }
    }

    fn batches(amount: f64, work: f64) -> u64 {
        ((amount / work / SOLUTIONS_IN_BATCH) as u64).clamp(1, MAX_BATCHES)
    }
}
