//! The unit of work, and its result.
//!
//! A job carries everything that its trials need. So it can go to another thread, or as JSON to a
//! worker process, and its batch comes back the same way.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use nqueens_plan::Layout;
use nqueens_plan::limits::Limits;
use nqueens_plan::shard::Shard;
use nqueens_plan::{Combination, Instances, Setup};
use nqueens_registry::Registry;
use nqueens_search::{Seed, Solver, Stop};
use nqueens_text::Result;
use serde::{Deserialize, Serialize};

use crate::known::KnownTrials;
use crate::row::Record;
use crate::state::State;
use crate::tally::Tally;
use crate::times::{Timings, nanoseconds_at};
use crate::verdicts::Verdicts;

/// Some trials of one combination, with all that it takes to run them on another thread or in
/// another process. Its serialised form is only for the same version of this crate.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub(crate) combination: Arc<Combination>,
    /// The combination's id, which is slow to work out.
    pub(crate) combination_id: u64,
    /// The squares and the starts that the user gave, if any.
    pub(crate) given: Option<Arc<Setup>>,
    /// Only the shard's share of these is run.
    pub(crate) trials: Range<u64>,
    pub(crate) shard: Shard,
    pub(crate) seed: u64,
    pub(crate) limits: Limits,
    pub(crate) keeps_rows: bool,
    pub(crate) keeps_curve: bool,
    pub(crate) keeps_verdicts: bool,
    pub(crate) layout: Layout,
    pub(crate) fingerprints: Fingerprints,
    pub(crate) purpose: Purpose,
    /// The combination's [unit time](crate::times) on this machine, if it is known yet.
    pub(crate) unit_time: Option<f64>,
}

/// Why a job's trials run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// To find out how they end.
    Outcomes,
    /// Only to be timed, in this many passes over them. They have run before, and are not counted
    /// again.
    Timing { passes: u64 },
}

/// Which trials of a job become [known](KnownTrials).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fingerprints {
    None,
    /// As many as a combination remembers.
    FirstFew,
    All,
}

/// The finished part of a [`Job`]. The default has no trials.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Batch {
    /// Every trial of the job before this one is done.
    pub(crate) reached: u64,
    pub(crate) tally: Tally,
    pub(crate) rows: Vec<u8>,
    pub(crate) known: KnownTrials,
    pub(crate) timings: Timings,
    /// Whether its runner took trials many at a time.
    pub(crate) has_run_together: bool,
    /// How long the job held its thread.
    pub(crate) wall_time: Duration,
    /// The processor time that the thread used meanwhile.
    pub(crate) thread_time: Duration,
}

impl Job {
    /// A job of the combination at `index` in the plan.
    pub(crate) fn new(state: &State, index: usize, trials: Range<u64>) -> Self {
        let terms = &state.plan.terms;
        let combination = &state.plan.combinations[index];
        Self {
            combination: Arc::clone(combination),
            combination_id: combination.id(),
            purpose: Purpose::Outcomes,
            unit_time: None,
            given: combination.problem.given(&terms.given).cloned(),
            trials,
            shard: state.shard,
            seed: terms.seed,
            limits: terms.limits_of(combination),
            keeps_rows: terms.keeps_rows(),
            keeps_curve: terms.curves,
            keeps_verdicts: Verdicts::are_wanted(&state.plan, index),
            layout: terms.layout(),
            fingerprints: if combination.is_custom() {
                Fingerprints::FirstFew
            } else {
                Fingerprints::None
            },
        }
    }

    /// The name of its algorithm, as it was listed.
    pub fn algorithm(&self) -> &str {
        &self.combination.algorithm
    }

    /// Its setting: the algorithm with the values of its parameters.
    pub fn config(&self) -> &str {
        &self.combination.config
    }

    /// The numbers of its trials. A shard runs only its share of them.
    pub fn trials(&self) -> Range<u64> {
        self.trials.clone()
    }

    /// The limit on each trial's time, if the user gave one.
    pub fn timeout(&self) -> Option<Duration> {
        self.limits.timeout
    }

    /// A job of the first `trials` trials of the same combination. Run it in two places, and
    /// [compare](Self::first_difference) the batches. Its batch must not be handed to a sweep.
    pub fn sample(&self, trials: u64) -> Self {
        self.repeating(0..trials.min(self.combination.trials_planned))
    }

    /// The seed of the first trial that ended differently in two batches of this
    /// [sample](Self::sample); `None` if they agree. The stop, the counts, the cost and the boards
    /// are compared. A trial that met its timeout, or that either batch lacks, is left out.
    pub fn first_difference(&self, one: &Batch, other: &Batch) -> Option<u64> {
        one.known.first_difference(&other.known).map(|trial| self.seed_of(trial).get())
    }

    /// The same job, of other `trials`.
    pub(crate) fn of_trials(&self, trials: Range<u64>) -> Self {
        Self { trials, ..self.clone() }
    }

    /// A job of the same combination that only takes the fingerprints of `trials`.
    pub(crate) fn repeating(&self, trials: Range<u64>) -> Self {
        Self {
            trials,
            shard: Shard::WHOLE,
            keeps_rows: false,
            keeps_curve: false,
            layout: Layout::default(),
            fingerprints: Fingerprints::All,
            purpose: Purpose::Outcomes,
            ..self.clone()
        }
    }

    /// Builds the combination's solver from the algorithms of `registry`.
    pub(crate) fn solver(&self, registry: &Registry) -> Result<Box<dyn Solver>> {
        let config = registry.config(&self.combination.config)?;
        let first = self.trials.start;
        let problem = self.instances()?.of(first, self.seed_of(first))?;
        registry.solver(&config, &problem)
    }

    pub(crate) fn instances(&self) -> Result<Instances> {
        self.combination.problem.instances(self.given.as_ref())
    }

    pub(crate) fn seed_of(&self, trial: u64) -> Seed {
        self.combination.problem.seeds(self.seed)(trial)
    }

    /// The shard's share of `trials`.
    pub(crate) fn share_of(&self, trials: Range<u64>) -> impl Iterator<Item = u64> + use<> {
        self.shard.share(trials, self.combination_id)
    }
}

impl Batch {
    /// Gives each row the time of its work at this `unit_time`, in place of the time that it took.
    /// A trial that met its time limit keeps the time that it has.
    pub(crate) fn set_row_times(&mut self, unit_time: f64, layout: Layout) {
        let measured = std::mem::take(&mut self.rows);
        self.tally.nanoseconds = 0;
        let mut rest = measured.as_slice();
        while let Some((mut row, attachments)) = Record::split_off(&mut rest, layout) {
            if row.stop() != Stop::Timeout {
                row.nanoseconds = nanoseconds_at(unit_time, row.evaluations);
            }
            self.tally.nanoseconds += u128::from(row.nanoseconds);
            row.encode(&mut self.rows);
            self.rows.extend_from_slice(attachments);
        }
    }
}
