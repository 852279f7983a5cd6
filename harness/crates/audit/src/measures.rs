//! What is compared between trials and a candidate.

use std::ops::{Index, IndexMut};

use nqueens_stats::Histogram;

/// One thing that is tested. Solved and failed trials are kept apart, so that a wrong success rate
/// does not show as wrong steps too, and so that a file may count the steps of its successes only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// 1 for a solved trial, and 0 for a failed one.
    Success,
    Steps {
        solved: bool,
    },
    Restarts {
        solved: bool,
    },
    /// The cost of a failed trial's board.
    FinalCost,
}

impl Measure {
    pub(crate) const ALL: [Self; 6] = [
        Self::Success,
        Self::Steps { solved: true },
        Self::Steps { solved: false },
        Self::Restarts { solved: true },
        Self::Restarts { solved: false },
        Self::FinalCost,
    ];

    /// The name of its mean in JSON.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Success => "success_rate",
            Self::Steps { solved: true } => "steps_success_mean",
            Self::Steps { solved: false } => "steps_failure_mean",
            Self::Restarts { solved: true } => "restarts_success_mean",
            Self::Restarts { solved: false } => "restarts_failure_mean",
            Self::FinalCost => "cost_failure_mean",
        }
    }

    /// Where it is in [`Self::ALL`].
    fn index(self) -> usize {
        match self {
            Self::Success => 0,
            Self::Steps { solved: true } => 1,
            Self::Steps { solved: false } => 2,
            Self::Restarts { solved: true } => 3,
            Self::Restarts { solved: false } => 4,
            Self::FinalCost => 5,
        }
    }
}

/// The distribution of each [`Measure`] over some trials.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measures([Histogram; Measure::ALL.len()]);

impl Measures {
    /// Adds a trial. A file need not give its steps or its restarts.
    pub(crate) fn record(&mut self, solved: bool, steps: Option<u64>, restarts: Option<u64>) {
        self[Measure::Success].record(solved.into());
        if let Some(steps) = steps {
            self[Measure::Steps { solved }].record(steps);
        }
        if let Some(restarts) = restarts {
            self[Measure::Restarts { solved }].record(restarts);
        }
    }

    pub(crate) fn without_steps(&self) -> Self {
        let mut others = self.clone();
        for solved in [true, false] {
            others[Measure::Steps { solved }] = Histogram::default();
        }
        others
    }

    /// Whether any trial is said to have restarted.
    pub(crate) fn has_restarts(&self) -> bool {
        [true, false]
            .into_iter()
            .any(|solved| self[Measure::Restarts { solved }].mean() > Some(0.0))
    }

    pub(crate) fn trial_count(&self) -> u64 {
        self[Measure::Success].count()
    }

    pub(crate) fn solved(&self) -> u64 {
        self[Measure::Success].bins().map(|(value, count)| value * count).sum()
    }
}

impl Index<Measure> for Measures {
    type Output = Histogram;

    fn index(&self, measure: Measure) -> &Histogram {
        &self.0[measure.index()]
    }
}

impl IndexMut<Measure> for Measures {
    fn index_mut(&mut self, measure: Measure) -> &mut Histogram {
        &mut self.0[measure.index()]
    }
}
