//! All that a sweep has recorded, whether it ran into a folder or in memory.

use std::fmt;

use nqueens_sweep::state::State;
use nqueens_sweep::store::Rows;
use nqueens_sweep::summary::Summary;

use crate::sheets::Sheets;

/// A summary, with the trials behind it.
pub struct Recorded {
    /// The statistics of each combination.
    pub summary: Summary,
    /// Missing for a folder that has only its summary left.
    pub trials: Option<(State, Box<dyn Rows>)>,
}

impl Recorded {
    /// The finished work of `state`, whose single trials are in `rows`.
    pub fn new(state: State, rows: impl Rows + 'static) -> Self {
        Self { summary: Summary::new(&state), trials: Some((state, Box::new(rows))) }
    }

    /// The records of single trials, if there are any.
    pub fn rows(&self) -> Option<&dyn Rows> {
        self.trials.as_ref().map(|(_, rows)| &**rows)
    }

    /// Its tables.
    pub fn sheets(&self) -> Sheets<'_> {
        let trials = self.trials.as_ref().map(|(state, rows)| (state, &**rows));
        Sheets::new(&self.summary, trials)
    }
}

impl fmt::Debug for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded").field("summary", &self.summary).finish_non_exhaustive()
    }
}
