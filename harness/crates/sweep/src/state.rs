//! A plan, and how much of it is done.
//!
//! This is what a folder saves, and all that is needed to continue the sweep later.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufWriter, Write};

use nqueens_plan::precision::Precision;
use nqueens_plan::shard::Shard;
use nqueens_plan::{Combination, Plan, Terms};
use nqueens_text::Result;
use serde::Serialize;

use crate::by_step::ByStep;
use crate::dependence;
use crate::machine::Machines;
use crate::progress::Progress;
use crate::rounds;
use crate::row::Record;
use crate::store::Rows;

/// All the finished work of a sweep, apart from the rows of single trials.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    /// The combinations, and what they have in common.
    pub plan: Plan,
    /// The share of the trials that this state is for.
    pub shard: Shard,
    /// One for each of the plan's combinations.
    pub progress: Vec<Progress>,
    /// The machines that ran its trials.
    pub machines: Machines,
}

/// What [`State::skip_trials_of`] did to a shard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    /// Whether any combination now begins at another trial.
    pub has_changed: bool,
    /// Whether some finished trials were dropped, and must run again.
    pub has_lost_work: bool,
}

impl State {
    /// A state in which nothing is done.
    pub fn new(plan: Plan, shard: Shard) -> Self {
        let progress = vec![Progress::default(); plan.combinations.len()];
        Self { plan, shard, progress, machines: Machines::default() }
    }

    /// Writes the state as one JSON object, with the members of `more` at its end.
    ///
    /// A large grid spends much of its time here. This is not generic, so that it is compiled in
    /// this crate, which is fully optimised.
    pub fn write_json(&self, more: &serde_json::Value, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Extended<'a> {
            #[serde(flatten)]
            state: &'a State,
            #[serde(flatten)]
            more: &'a serde_json::Value,
        }
        let mut out = BufWriter::new(out);
        serde_json::to_writer(&mut out, &Extended { state: self, more })?;
        out.flush()
    }

    /// The earliest stored format that can hold it.
    pub fn format_version(&self) -> u32 {
        let has_backtracks = self.progress.iter().any(Progress::has_backtracks);
        self.plan.format_version(has_backtracks)
    }

    /// The smallest plan that has every finished trial. It leaves out `--theory`, because no trial
    /// depends on that.
    pub fn work_done(&self) -> Plan {
        let combinations = self.plan.combinations.iter().zip(&self.progress);
        let begun = combinations.filter(|(_, progress)| progress.last_end() > 0);
        let trials = self.progress.iter().map(Progress::last_end).max().unwrap_or(0);
        // Any precision would have run the one trial of a deterministic combination.
        let depends_on_precision = self
            .combinations()
            .any(|(combination, progress)| progress.last_end() > 0 && !combination.is_certain());
        let precision =
            if depends_on_precision { self.plan.terms.precision } else { Precision::LOOSEST };
        Plan {
            terms: Terms { trials, precision, theory: false, ..self.plan.terms.clone() },
            combinations: begun.map(|(combination, _)| combination.clone()).collect(),
        }
    }

    /// The same work under a plan that has all of the [work done](Self::work_done).
    pub fn extended(self, plan: Plan) -> Self {
        let mut saved = HashMap::new();
        for (combination, mut progress) in self.plan.combinations.iter().zip(self.progress) {
            progress.had_streak |= dependence::has_streak(combination, &progress.known);
            if !plan.terms.theory {
                progress.exact = None;
            }
            saved.insert(combination.id(), progress);
        }
        let mut progress = Vec::with_capacity(plan.combinations.len());
        for combination in &plan.combinations {
            progress.push(saved.remove(&combination.id()).unwrap_or_default());
        }
        Self { plan, progress, shard: self.shard, machines: self.machines }
    }

    /// Makes a shard skip the trials that the `whole` sweep has in its own folder.
    pub fn skip_trials_of(&mut self, whole: &Self) -> Skipped {
        let ends = whole.unbroken_ends();
        let mut skipped = Skipped::default();
        for (combination, progress) in self.plan.combinations.iter().zip(&mut self.progress) {
            let end = ends.get(&combination.id()).copied().unwrap_or(0);
            let is_merged = end.min(progress.unbroken_end()) >= combination.trials_planned;
            if !is_merged && end != progress.first() {
                skipped.has_changed = true;
                skipped.has_lost_work |= progress.start_from(end);
            }
        }
        skipped
    }

    /// Whether it has histories without their sums by step, as stored format 2 may.
    pub fn lacks_by_step(&self) -> bool {
        self.plan.terms.history && self.progress.iter().any(Progress::lacks_by_step)
    }

    /// Works out the missing sums by step from the histories in `rows`. A history has only the best
    /// costs, so the means of those trials' populations stay unknown.
    pub fn restore_by_step(&mut self, rows: &dyn Rows) -> Result<()> {
        let layout = self.plan.terms.layout();
        for (combination, progress) in self.plan.combinations.iter().zip(&mut self.progress) {
            progress.restore_by_step(|trials| {
                let mut by_step = ByStep::default();
                for block in rows.blocks(combination.id(), trials) {
                    let bytes = rows.block(combination.id(), block.start)?;
                    let mut rest = &*bytes;
                    while let Some(record) = Record::decode(&mut rest, layout) {
                        by_step.record(record.history.milestones(), record.row.stop());
                    }
                }
                Ok(by_step)
            })?;
        }
        Ok(())
    }

    /// Each combination, with its progress.
    pub fn combinations(&self) -> impl Iterator<Item = (&Combination, &Progress)> {
        self.plan.combinations.iter().map(|combination| &**combination).zip(&self.progress)
    }

    /// The algorithms that are known not to repeat themselves.
    pub fn unrepeatable_algorithms(&self) -> BTreeSet<String> {
        let marked = self.combinations().filter(|(_, progress)| progress.is_unrepeatable);
        marked.map(|(combination, _)| combination.algorithm.clone()).collect()
    }

    /// Marks every combination of these `algorithms`, and of those that have a marked combination
    /// already.
    pub fn mark_unrepeatable(&mut self, algorithms: &BTreeSet<String>) {
        let algorithms = algorithms | &self.unrepeatable_algorithms();
        for (combination, progress) in self.plan.combinations.iter().zip(&mut self.progress) {
            progress.is_unrepeatable = algorithms.contains(&combination.algorithm);
        }
    }

    /// The first trial that is not done in each combination, by the combination's id.
    pub fn unbroken_ends(&self) -> HashMap<u64, u64> {
        self.combinations()
            .map(|(combination, progress)| (combination.id(), progress.unbroken_end()))
            .collect()
    }

    /// The trials that are still to run. With a precision, it is a forecast.
    pub fn trials_left(&self) -> u128 {
        let mut left = 0;
        for (combination, progress) in self.combinations() {
            for gap in progress.gaps(rounds::current(combination, progress).forecast) {
                left += u128::from(self.shard.share_len(gap, combination.id()));
            }
        }
        left
    }

    /// The trials that are still to run, if any are done.
    pub fn trials_left_if_begun(&self) -> Option<u128> {
        let mut all = 0;
        for (combination, progress) in self.combinations() {
            let forecast = rounds::current(combination, progress).forecast;
            all += u128::from(self.shard.share_len(0..forecast, combination.id()));
        }
        let left = self.trials_left();
        (left < all).then_some(left)
    }

    /// Whether every trial that is needed is done.
    pub fn is_finished(&self) -> bool {
        self.combinations().all(|(combination, progress)| {
            progress.unbroken_end() >= rounds::current(combination, progress).end
        })
    }
}
