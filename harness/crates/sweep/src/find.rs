//! Finds a trial by what it measured, so that the lab can replay a trial from a bar of a histogram.
//!
//! Where a sweep kept its rows, they are searched. Where it kept none, its trials are run again.

use std::ops::Range;
use std::sync::Arc;

use nqueens_plan::shard::Shard;
use nqueens_plan::{Layout, Plan, Terms};
use nqueens_registry::Registry;
use nqueens_search::{Cancel, Clocks, Seed};
use nqueens_text::Result;

use crate::job::Job;
use crate::row::{Record, Row};
use crate::state::State;
use crate::store::Rows;
use crate::summary::{CombinationSummary, Summary};
use crate::worker::Worker;

/// The number and the seed of the first trial of `result` whose row `is_wanted`. `result` is one of
/// the combinations of `summary`, and `rows` belong to the same sweep.
pub fn find_trial(
    summary: &Summary,
    result: &CombinationSummary,
    rows: Option<&dyn Rows>,
    registry: &Registry,
    cancel: &Cancel,
    mut is_wanted: impl FnMut(&Row) -> bool,
) -> Result<Option<(u64, Seed)>> {
    let terms = &summary.head.plan;
    let shard = summary.head.shard.unwrap_or(Shard::WHOLE);
    let mut search = Search { terms, shard, result, cancel, is_wanted: &mut is_wanted };
    let found = match rows {
        Some(rows) if terms.keeps_rows() => search.in_rows(rows)?,
        _ => search.by_running_again(registry)?,
    };
    let seed_of = result.combination.problem.seeds(terms.seed);
    Ok(found.map(|trial| (trial, seed_of(trial))))
}

struct Search<'a> {
    terms: &'a Terms,
    shard: Shard,
    result: &'a CombinationSummary,
    cancel: &'a Cancel,
    is_wanted: &'a mut dyn FnMut(&Row) -> bool,
}

impl Search<'_> {
    fn in_rows(&mut self, rows: &dyn Rows) -> Result<Option<u64>> {
        let combination = &self.result.combination;
        for trials in rows.blocks(combination.id(), 0..combination.trials_planned) {
            if self.cancel.is_cancelled() {
                break;
            }
            let block = rows.block(combination.id(), trials.start)?;
            if let Some(trial) = self.in_block(trials, &block, self.terms.layout()) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn by_running_again(&mut self, registry: &Registry) -> Result<Option<u64>> {
        let combination = &self.result.combination;
        let terms =
            Terms { summary_only: false, history: false, curves: false, ..self.terms.clone() };
        let layout = terms.layout();
        let state =
            State::new(Plan { terms, combinations: vec![Arc::clone(combination)] }, self.shard);
        let solver = Job::new(&state, 0, 0..1).solver(registry)?;
        let mut worker = Worker::new(self.cancel, Clocks::SYSTEM);

        let end =
            self.result.trials().saturating_mul(self.shard.count()).min(combination.trials_planned);
        let mut start = 0;
        while start < end && !self.cancel.is_cancelled() {
            // The jobs double in length, so that an early trial is found at once.
            let length = start.clamp(1, Row::PER_BLOCK);
            let trials = start..end.min(start + length);
            start = trials.end;
            let job = Job::new(&state, 0, trials.clone());
            let (batch, failure) = worker.run(&job, &*solver, &|| false);
            if let Some(failure) = failure {
                return Err(failure);
            }
            if let Some(trial) = self.in_block(trials, &batch.rows, layout) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn in_block(&mut self, trials: Range<u64>, mut block: &[u8], layout: Layout) -> Option<u64> {
        for trial in self.shard.share(trials, self.result.combination.id()) {
            let record = Record::decode(&mut block, layout)?;
            if (self.is_wanted)(&record.row) {
                return Some(trial);
            }
        }
        None
    }
}
