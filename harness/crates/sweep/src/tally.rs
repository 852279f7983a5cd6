//! What a set of trials adds up to.
//!
//! A tally holds only whole numbers, so tallies merge exactly in any order. That is why threads,
//! resuming and shards all give the same summary.

mod packed;

use nqueens_search::{Run, Stop};
use nqueens_stats::{Effort, Histogram, Moments};
use serde::{Deserialize, Serialize};

use crate::by_step::ByStep;
use crate::curve::Curve;
use crate::finds::Finds;
use crate::long_trials::LongTrials;
use crate::reports::{MissingCounts, Reports};
use crate::verdicts::Verdicts;

pub use self::packed::PackedTally;

/// The sums of some trials of one combination.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The trials that found a solution.
    pub solved: Measures,
    /// All the others.
    pub failed: Measures,
    /// The trials that their budget ended.
    pub cut_short: u64,
    /// The trials that proved their instance to have no solution. Stored format 1 may lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_unsolvable: Option<u64>,
    /// The solutions that all the trials found.
    pub solutions: u128,
    /// The time that all the trials took.
    pub nanoseconds: u128,
    /// Empty unless the sweep records curves.
    #[serde(default, skip_serializing_if = "Curve::is_empty")]
    pub curve: Curve,
    /// Empty unless the sweep records histories.
    #[serde(default, skip_serializing_if = "ByStep::is_empty")]
    pub by_step: ByStep,
    /// How often each solution was found. Empty unless the sweep records boards.
    #[serde(default, skip_serializing_if = "Finds::is_empty")]
    pub finds: Finds,
    /// The crashes of a program, and the counts that it did not give.
    #[serde(default, skip_serializing_if = "Reports::is_empty")]
    pub reports: Reports,
    /// The backtracks of the trials that counted them. Stored formats 1 and 2 have none.
    #[serde(default, skip_serializing_if = "has_no_values")]
    pub backtracks: Moments,
    /// The extremes of the steps that the histograms round.
    #[serde(default, skip_serializing_if = "LongTrials::is_empty")]
    pub long_trials: LongTrials,
    /// Which of its random instances were solved, and which were said to have no solution.
    #[serde(default, skip_serializing_if = "Verdicts::is_empty")]
    pub verdicts: Verdicts,
}

fn has_no_values(moments: &Moments) -> bool {
    moments.count() == 0
}

/// The measures of the trials that ended one way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measures {
    /// Their steps.
    pub steps: Moments,
    /// Their restarts.
    pub restarts: Moments,
    /// Their evaluations.
    pub evaluations: Moments,
    /// The costs of their best boards.
    pub cost: Moments,
    /// How often each number of steps occurred.
    pub steps_distribution: Histogram,
    /// How often each number of restarts occurred.
    pub restarts_distribution: Histogram,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            solved: Measures::default(),
            failed: Measures::default(),
            cut_short: 0,
            proved_unsolvable: Some(0),
            solutions: 0,
            nanoseconds: 0,
            curve: Curve::default(),
            by_step: ByStep::default(),
            finds: Finds::default(),
            reports: Reports::default(),
            backtracks: Moments::default(),
            long_trials: LongTrials::default(),
            verdicts: Verdicts::default(),
        }
    }
}

impl Tally {
    #[inline]
    pub(crate) fn record(&mut self, run: &Run) {
        self.record_many(run, 1);
    }

    /// Adds so many trials that all ended like `run`.
    #[inline(always)]
    pub(crate) fn record_many(&mut self, run: &Run, times: u64) {
        // The processor cannot predict success, so a branch here would often be guessed wrong.
        let measures = std::hint::select_unpredictable(
            run.stop == Stop::Solved,
            &mut self.solved,
            &mut self.failed,
        );
        measures.steps.record_many(run.steps, times);
        measures.restarts.record_many(run.restarts, times);
        measures.evaluations.record_many(run.evaluations, times);
        measures.cost.record_many(run.cost, times);
        measures.steps_distribution.record_many(run.steps, times);
        measures.restarts_distribution.record_many(run.restarts, times);
        self.cut_short += u64::from(run.stop.is_cut_short()) * times;
        if run.stop == Stop::NoSolution
            && let Some(count) = &mut self.proved_unsolvable
        {
            *count += times;
        }
        if let Some(reported) = run.reported {
            self.reports.record(run.stop, reported, times);
        }
        if let Some(backtracks) = run.backtracks {
            self.backtracks.record_many(backtracks, times);
        }
        self.long_trials.record(run.steps, times);
        self.solutions += u128::from(run.solutions) * u128::from(times);
    }

    /// Adds the trials of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.solved.merge(&other.solved);
        self.failed.merge(&other.failed);
        self.cut_short += other.cut_short;
        self.proved_unsolvable =
            self.proved_unsolvable.zip(other.proved_unsolvable).map(|(own, more)| own + more);
        self.solutions += other.solutions;
        self.nanoseconds += other.nanoseconds;
        self.curve.merge(&other.curve);
        self.by_step.merge(&other.by_step);
        self.finds.merge(&other.finds);
        self.reports.merge(&other.reports);
        self.backtracks.merge(&other.backtracks);
        self.long_trials.merge(other.long_trials);
        self.verdicts.merge(&other.verdicts);
    }

    /// The same tally, without the zeros that stand for counts that a program did not give. Use it
    /// only to describe the counts, because its measures no longer say how many trials there were.
    pub fn without_missing_counts(mut self) -> Self {
        self.solved.remove(self.reports.solved);
        self.failed.remove(self.reports.failed);
        self
    }

    /// The trials that found a solution.
    pub fn successes(&self) -> u64 {
        self.solved.steps.count()
    }

    /// All the trials.
    pub fn trials(&self) -> u64 {
        self.successes().saturating_add(self.failed.steps.count())
    }

    /// The time that all the trials took.
    pub(crate) fn seconds(&self) -> f64 {
        self.nanoseconds as f64 / 1e9
    }

    /// The evaluations that a solution takes.
    pub fn effort(&self) -> Effort {
        Effort::new(self.solved.evaluations, self.failed.evaluations)
    }

    /// The measures of solved and failed trials together.
    pub fn all(&self) -> Measures {
        let mut all = self.solved.clone();
        all.merge(&self.failed);
        all
    }
}

impl Measures {
    fn remove(&mut self, missing: MissingCounts) {
        self.steps = self.steps.without_zeros(missing.steps);
        self.restarts = self.restarts.without_zeros(missing.restarts);
        self.evaluations = self.evaluations.without_zeros(missing.evaluations);
        remove_zeros(&mut self.steps_distribution, missing.steps);
        remove_zeros(&mut self.restarts_distribution, missing.restarts);
    }

    fn merge(&mut self, other: &Self) {
        self.steps.merge(&other.steps);
        self.restarts.merge(&other.restarts);
        self.evaluations.merge(&other.evaluations);
        self.cost.merge(&other.cost);
        self.steps_distribution.merge(&other.steps_distribution);
        self.restarts_distribution.merge(&other.restarts_distribution);
    }
}

fn remove_zeros(histogram: &mut Histogram, zeros: u64) {
    if zeros == 0 {
        return;
    }
    for (value, count) in std::mem::take(histogram).bins() {
        let kept = if value == 0 { count.saturating_sub(zeros) } else { count };
        if kept > 0 {
            histogram.record_many(value, kept);
        }
    }
}
