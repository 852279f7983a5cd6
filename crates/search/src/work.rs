//! The three counters of a trial's work.

/// An amount of work: what a trial has done, or what it may do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub(crate) steps: u64,
    pub(crate) evaluations: u64,
    /// The simple operations that were announced with [`Trial::chore`](crate::Trial::chore). No
    /// budget limits them. They only decide when the clock is read.
    pub(crate) operations: u64,
}

impl Work {
    /// Adds `more` to each of the three counters.
    #[inline]
    pub(crate) fn plus(self, more: u64) -> Self {
        Self {
            steps: self.steps.saturating_add(more),
            evaluations: self.evaluations.saturating_add(more),
            operations: self.operations.saturating_add(more),
        }
    }

    /// How far the counter that has grown most has grown since `earlier`.
    pub(crate) fn growth_since(self, earlier: Self) -> u64 {
        let steps = self.steps - earlier.steps;
        let evaluations = self.evaluations - earlier.evaluations;
        let operations = self.operations - earlier.operations;
        steps.max(evaluations).max(operations)
    }
}
