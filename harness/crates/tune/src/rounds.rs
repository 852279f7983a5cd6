//! Runs the trials of candidates, a round at a time.
//!
//! In a round every candidate gets the same seeds, so that luck favours none of them. No two rounds
//! share a seed, so the last round can measure the winner without the luck that made it win.

use nqueens_board::Problem;
use nqueens_registry::panics::{self, catching_panics};
use nqueens_search::{Cancel, Seed, Stop};
use nqueens_sweep::known::Fingerprint;
use nqueens_text::{Error, Result, refuse};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::allowance::{Allowance, MAX_BATCHES};
use crate::candidate::Candidate;
use crate::record::Record;

/// Each batch of each round has this many seeds to itself, of the 2⁴⁹ that there are.
const SEEDS_IN_BATCH: u64 = 1 << 36;

/// The rounds of one tuning.
pub(crate) struct Rounds<'a> {
    /// The latest round.
    round: Round<'a>,
    pool: &'a ThreadPool,
    progress: &'a dyn Fn(u64),
    spent: u64,
}

/// What the threads share during a round.
struct Round<'a> {
    number: u64,
    problem: &'a Problem,
    seed: Seed,
    cancel: &'a Cancel,
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        seed: Seed,
        pool: &'a ThreadPool,
        cancel: &'a Cancel,
        progress: &'a dyn Fn(u64),
    ) -> Self {
        Self { round: Round { number: 0, problem, seed, cancel }, pool, progress, spent: 0 }
    }

    /// The evaluations of every trial so far.
    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs one more round, and gives the record of each of `candidates` in it.
    pub(crate) fn run(
        &mut self,
        candidates: &[&Candidate],
        allowance: Allowance,
    ) -> Result<Vec<Record>> {
        self.round.number += 1;
        let round = &self.round;
        let results: Vec<_> = self.pool.install(|| {
            candidates.par_iter().map(|candidate| round.run(candidate, allowance)).collect()
        });
        // In order, so that the same failure is reported whichever thread meets one first.
        let records = results.into_iter().collect::<Result<Vec<_>>>()?;
        self.spent += records.iter().map(Record::evaluations).sum::<u64>();
        (self.progress)(self.spent);
        Ok(records)
    }
}

impl Round<'_> {
    fn run(&self, candidate: &Candidate, allowance: Allowance) -> Result<Record> {
        let batches = if candidate.is_deterministic() { 1 } else { allowance.batches };
        let target = allowance.target as u64 / batches;
        let limit = allowance.limit as u64 / batches;
        let results: Vec<_> = (0..batches)
            .into_par_iter()
            .map(|batch| self.run_batch(candidate, batch, target, limit))
            .collect();
        let mut total = Record::default();
        for result in results {
            total.merge(&result?);
        }
        Ok(total)
    }

    /// Runs trials until they have made `target` evaluations, and never more than `limit`.
    fn run_batch(
        &self,
        candidate: &Candidate,
        batch: u64,
        target: u64,
        limit: u64,
    ) -> Result<Record> {
        let first_trial = (self.number * MAX_BATCHES + batch) * SEEDS_IN_BATCH;
        let seeds = self.seed.trials(self.problem);
        let mut runner = panics::prepare(
            &*candidate.solver,
            &candidate.config,
            self.problem,
            seeds(first_trial),
        )?;
        let mut budget = candidate.budget.clone().cancelled_by(self.cancel);
        let mut record = Record::default();
        let mut independence = candidate.independence.clone();
        let mut spent = 0;
        for seed in (first_trial..).map(seeds) {
            if spent >= target || self.cancel.is_cancelled() {
                break;
            }
            budget = budget.capped_at(limit - spent);
            let run = catching_panics(|| runner.try_run(seed, &budget, None))
                .map_err(|cause| Error::solver(&candidate.config, self.problem, seed, cause))?;
            if run.stop == Stop::Solved
                && run.reported.is_some_and(|reported| !reported.evaluations)
            {
                refuse!(
                    "a tuning compares evaluations, and {} does not count them. Make it print a \
                     line such as `evaluations: 480`",
                    candidate.config
                );
            }
            record.add(&run);
            // The end of the allowance makes the last trial differ, even if the solver never does.
            if !run.stop.is_cut_short() {
                independence.record(&run, || Fingerprint::of_latest(&run, &*runner));
            }
            // Even a trial that counts nothing brings the end nearer.
            spent += run.evaluations.max(1);
            if candidate.is_deterministic() {
                break;
            }
        }
        record.dependence = independence.dependence();
        Ok(record)
    }
}
