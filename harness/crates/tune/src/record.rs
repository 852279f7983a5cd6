//! What some trials of one setting add up to.

use nqueens_search::{Run, Stop};
use nqueens_stats::{Effort, Moments};
use nqueens_sweep::dependence::Dependence;

/// The sums over some trials. They are exact, so the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// The evaluations of the trials that found a solution.
    solved: Moments,
    /// The evaluations of the others.
    failed: Moments,
    /// How many trials used up their budget.
    pub(crate) cut_short: u64,
    /// The cost that each trial ended with.
    cost: Moments,
    /// Set if the trials repeat each other.
    pub(crate) dependence: Option<Dependence>,
}

impl Record {
    pub(crate) fn add(&mut self, run: &Run) {
        let kind = if run.stop == Stop::Solved { &mut self.solved } else { &mut self.failed };
        kind.record(run.evaluations);
        self.cost.record(run.cost);
        self.cut_short += u64::from(run.stop.is_cut_short());
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.solved.merge(&other.solved);
        self.failed.merge(&other.failed);
        self.cost.merge(&other.cost);
        self.cut_short += other.cut_short;
        self.dependence = self.dependence.or(other.dependence);
    }

    pub(crate) fn trials(&self) -> u64 {
        self.cost.count()
    }

    pub(crate) fn successes(&self) -> u64 {
        self.solved.count()
    }

    /// Infinite before the first trial.
    pub(crate) fn mean_cost(&self) -> f64 {
        self.cost.mean().unwrap_or(f64::INFINITY)
    }

    pub(crate) fn evaluations(&self) -> u64 {
        (self.solved.sum() + self.failed.sum()) as u64
    }

    pub(crate) fn effort(&self) -> Effort {
        Effort::new(self.solved, self.failed)
    }

    /// Evaluations per solution; infinite without one.
    pub(crate) fn work(&self) -> f64 {
        self.effort().per_success().map_or(f64::INFINITY, |work| work.max(1.0))
    }
}
