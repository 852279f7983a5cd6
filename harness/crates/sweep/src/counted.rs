//! Which of the steps, restarts and evaluations a combination's solver has counted.
//!
//! A user's solver need not count its steps, restarts or evaluations. Such a count stays at 0 in
//! every trial, and that says nothing about the search. So it is a missing value wherever it is
//! shown.

use nqueens_plan::Combination;
use nqueens_registry::Value;
use nqueens_stats::Moments;

use crate::reports::MissingCounts;
use crate::tally::{Measures, Tally};

/// The parameter that limits a solver's restarts.
const RESTARTS: &str = "restarts";

/// Which counts a combination's solver made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    /// Whether it counted its steps.
    pub steps: bool,
    /// Whether it counted its restarts.
    pub restarts: bool,
    /// Whether it counted its evaluations.
    pub evaluations: bool,
    /// Whether some trials of a program lack a count.
    pub has_missing: bool,
}

impl Counted {
    /// Every built-in algorithm makes all three counts.
    pub const ALL: Self =
        Self { steps: true, restarts: true, evaluations: true, has_missing: false };

    /// A solver that counts steps and no restarts may never restart, or may restart without saying
    /// so. Its restarts are a true 0 only where its setting has `restarts=0`.
    pub fn new(combination: &Combination, tally: &Tally) -> Self {
        if !combination.is_custom() {
            return Self::ALL;
        }
        if combination.program {
            return Self::by_program(tally);
        }
        let is_made = |count: fn(&Measures) -> &Moments| {
            count(&tally.solved).sum() > 0 || count(&tally.failed).sum() > 0
        };
        let forbids_restarts =
            combination.parameters.get(RESTARTS).and_then(Value::whole) == Some(0);
        Self {
            steps: is_made(|measures| &measures.steps),
            restarts: is_made(|measures| &measures.restarts) || forbids_restarts,
            evaluations: is_made(|measures| &measures.evaluations),
            has_missing: false,
        }
    }

    /// A program says which counts it gives, so its 0 is a true 0.
    fn by_program(tally: &Tally) -> Self {
        let missing = tally.reports.missing();
        // The work for a solution includes that of the failures. So every trial that came to an
        // answer must give its evaluations.
        let unanswered = tally.cut_short.saturating_add(tally.reports.crashed);
        Self {
            steps: missing.steps < tally.trials(),
            restarts: missing.restarts < tally.trials(),
            evaluations: missing.evaluations < tally.trials() && missing.evaluations <= unanswered,
            has_missing: missing != MissingCounts::default(),
        }
    }

    /// The counts that both have.
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            steps: self.steps && other.steps,
            restarts: self.restarts && other.restarts,
            evaluations: self.evaluations && other.evaluations,
            has_missing: self.has_missing || other.has_missing,
        }
    }
}
