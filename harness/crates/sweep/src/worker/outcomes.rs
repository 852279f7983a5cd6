//! The loop that runs a job's trials for their outcomes, and times them on the way.
//!
//! A small trial does not take much longer than reading the clock. So trials run in short *blocks*,
//! and the clock is read only before and after each block. The trials are then tallied and encoded,
//! and each one gets a share of the block's time, by its work.

use std::ops::Range;
use std::time::Duration;

use nqueens_plan::Layout;
use nqueens_registry::panics::catching_panics;
use nqueens_search::{Budget, Clocks, Observer, Run, RunError, Runner, Seed, Stop};

use super::recorders::Recorders;
use super::stopped::Stopped;
use super::stopwatch::Stopwatch;
use super::together;
use crate::boards::Boards;
use crate::job::{Batch, Fingerprints, Job};
use crate::known::{Fingerprint, KEPT_OF_EACH_OUTCOME};
use crate::row::{Record, Row};
use crate::times::{SHORT_TRIAL, nanoseconds_at, work_of};

/// A block lasts about this long, which is some hundreds of times as long as reading the clock. A
/// longer trial is a block of its own.
const BLOCK_LENGTH: Duration = Duration::from_micros(10);
/// The most trials in a block, so that their results stay in the fastest cache.
const MAX_BLOCK_TRIALS: usize = 128;
/// The time limit of a whole block, where its trials share one. It is fifty times the usual length
/// of a block, so a block seldom has to run again.
const SHARED_LIMIT: Duration = Duration::from_micros(500);
/// A deterministic trial that runs for the first time finds the caches cold. If it is shorter than
/// this, that shows in its time, and it must be timed again.
const COLD_START_MATTERS_BELOW: Duration = Duration::from_millis(1);
/// Recording an event takes about 20 ns. That is under 5% for a solver that takes this long for
/// each.
const SLOW_EVENT_SECONDS: f64 = 400e-9;

/// The results of a job's trials so far.
pub(super) struct Outcomes<'a> {
    job: &'a Job,
    clocks: Clocks,
    is_recalled: &'a dyn Fn() -> bool,
    recorders: Option<Recorders>,
    batch: Batch,
    /// The trials of the current block.
    block: Vec<Run>,
    /// How many the next block may have.
    block_trials: usize,
    /// The encoded boards of the latest trial.
    boards: Vec<u8>,
    /// The work of the trials that ran one by one.
    work: f64,
    /// The time that they used.
    time: Duration,
    /// How many they are.
    timed_trials: u64,
    /// Whether a flag makes them read the clock once or more for each trial.
    reads_clock_in_each_trial: bool,
}

impl<'a> Outcomes<'a> {
    pub(super) fn new(job: &'a Job, clocks: Clocks, is_recalled: &'a dyn Fn() -> bool) -> Self {
        Self {
            job,
            clocks,
            is_recalled,
            recorders: Recorders::of(job),
            batch: Batch::default(),
            block: Vec::new(),
            block_trials: 1,
            boards: Vec::new(),
            work: 0.0,
            time: Duration::ZERO,
            timed_trials: 0,
            reads_clock_in_each_trial: false,
        }
    }

    /// Runs the shard's share of `trials`, which all have the problem of `runner`.
    pub(super) fn run(
        &mut self,
        runner: &mut dyn Runner,
        budget: &Budget,
        mut trials: Range<u64>,
    ) -> Result<(), Stopped> {
        let job = self.job;
        let seed_of = job.combination.problem.seeds(job.seed);
        let has_time_limit = budget.time_limit().is_some();
        let can_share_clock = self.can_share_clock(runner, budget);
        let has_own_limits = has_time_limit && !can_share_clock;
        // A program's time is its own, whatever this thread does meanwhile.
        self.reads_clock_in_each_trial =
            (has_own_limits || job.layout.has_boards) && !runner.is_program();
        if together::suits(job) && (!has_time_limit || runner.batches_only_in_time()) {
            trials = self.run_together(runner, budget, trials)?;
        }
        // The first block shows whether the trials are short enough to share a time limit.
        let mut shares_clock = false;
        while let Some(first) = job.share_of(trials.clone()).next() {
            if self.should_hand_in() {
                return Err(Stopped { trial: first, cause: None });
            }
            let shared =
                shares_clock.then(|| budget.clone().replaying(u64::MAX, u64::MAX, SHARED_LIMIT));
            let in_force = shared.as_ref().unwrap_or(budget);
            let stopwatch = Stopwatch::start(self.clocks, runner);
            let ran =
                catching_panics(|| self.run_block(runner, in_force, trials.clone(), &seed_of));
            let time = stopwatch.stop(runner);
            let has_timeout = self.block.last().is_some_and(|run| run.stop == Stop::Timeout);
            if std::mem::take(&mut shares_clock) && (has_timeout || time > SHARED_LIMIT) {
                // One of them may be late. They run again, each with a clock of its own.
                self.block.clear();
                continue;
            }

            let done = self.block.len() as u64;
            trials.start = first + done * job.shard.count();
            if done > 0 {
                self.record_block(runner, budget, time, trials.start - job.shard.count());
            }
            shares_clock =
                can_share_clock && self.time < SHORT_TRIAL.mul_f64(self.timed_trials as f64);
            match ran {
                Ok(BlockEnd::Full) => {}
                Ok(BlockEnd::Cancelled) => {
                    return Err(Stopped { trial: trials.start, cause: None });
                }
                Err(cause) => return Err(Stopped { trial: trials.start, cause: Some(cause) }),
            }
        }
        Ok(())
    }

    /// Whether a block of short trials may have one time limit for them all. If the whole block is
    /// in time then so is each trial, and none needs to read the clock. Otherwise the block runs
    /// again, which must leave no trace: so it is only for built-in solvers that nobody observes.
    fn can_share_clock(&self, runner: &dyn Runner, budget: &Budget) -> bool {
        budget.time_limit().is_some_and(|limit| limit > SHARED_LIMIT)
            && self.recorders.is_none()
            && !self.job.combination.is_custom()
            && !self.job.combination.problem.varies()
            && !runner.is_program()
    }

    /// The results. The job counts as a timed turn only if its time is that of trials that run
    /// alone.
    pub(super) fn into_batch(self) -> Batch {
        let is_timed = self.work > 0.0 && self.is_timed_as_if_alone();
        let mut batch = self.batch;
        batch.timings.trials = batch.tally.trials();
        if is_timed {
            batch.timings.turns.record(self.work, self.time.as_secs_f64());
        }
        batch
    }

    /// The unit time that the rows get from the start, if it is clear that these trials cannot
    /// measure one.
    pub(super) fn known_unit_time(&self) -> Option<f64> {
        let is_observed = self.recorders.is_some() && !self.job.combination.is_custom();
        let measures_none = self.batch.has_run_together || is_observed;
        self.job.unit_time.filter(|_| self.job.keeps_rows && measures_none)
    }

    /// Whether nothing has made the trials quicker or slower than they are when they run alone.
    fn is_timed_as_if_alone(&self) -> bool {
        let combination = &self.job.combination;
        let is_cold = combination.is_certain() && self.time < COLD_START_MATTERS_BELOW;
        if self.batch.has_run_together || is_cold {
            return false;
        }
        let time_per_trial = self.time.div_f64(self.batch.tally.trials() as f64);
        // A trial that sleeps until its limit uses little time, but it is not short.
        let are_short = time_per_trial < SHORT_TRIAL && self.batch.timings.timeouts.is_empty();
        if self.reads_clock_in_each_trial && are_short {
            return false;
        }
        let Some(recorders) = &self.recorders else { return true };
        // A built-in solver has faster code for trials that nobody observes.
        combination.is_custom()
            && self.time.as_secs_f64() >= recorders.events as f64 * SLOW_EVENT_SECONDS
    }

    /// Runs as many of the first `trials` as the runner can take in batches, and returns the rest.
    fn run_together(
        &mut self,
        runner: &mut dyn Runner,
        budget: &Budget,
        trials: Range<u64>,
    ) -> Result<Range<u64>, Stopped> {
        let batch = &mut self.batch;
        let stopwatch = Stopwatch::start(self.clocks, runner);
        let rest = together::run(runner, self.job, trials, budget, self.is_recalled, batch);
        batch.has_run_together = batch.tally.trials() > 0;
        // Rows have brought their own times.
        if batch.has_run_together && !self.job.keeps_rows {
            batch.tally.nanoseconds += stopwatch.stop(runner).as_nanos();
        }
        rest
    }

    /// A job always does something before it is handed in, so that recalls cannot hold a sweep up.
    fn should_hand_in(&self) -> bool {
        self.batch.tally.trials() > 0
            && ((self.is_recalled)() || Record::is_block_full(&self.batch.rows, self.job.layout))
    }

    /// Runs the first few of `trials`. A trial whose boards are needed is the last of its block,
    /// because the next one would overwrite them. So is one that meets its time limit.
    fn run_block(
        &mut self,
        runner: &mut dyn Runner,
        budget: &Budget,
        trials: Range<u64>,
        seed_of: &impl Fn(u64) -> Seed,
    ) -> Result<BlockEnd, RunError> {
        let has_quick_curve = self.has_quick_curve();
        for trial in self.job.share_of(trials).take(self.block_trials) {
            let observer = self.recorders.as_mut().map(|recorders| recorders as &mut dyn Observer);
            let run = runner.try_run(seed_of(trial), budget, observer)?;
            if run.stop == Stop::Cancelled {
                return Ok(BlockEnd::Cancelled);
            }
            self.block.push(run);
            if has_quick_curve {
                self.record_attachments(runner, &run);
            }
            if run.stop == Stop::Timeout || self.is_remembered(&run) {
                break;
            }
        }
        Ok(BlockEnd::Full)
    }

    /// Whether a curve is all that follows the trials, and their time is not used for the unit
    /// time. Each can then join the curve as it ends, and a block can have many.
    fn has_quick_curve(&self) -> bool {
        self.job.keeps_curve
            && self.job.layout == Layout::default()
            && !self.job.combination.is_custom()
    }

    /// Whether the next trial to be tallied gets a fingerprint, if it ended like `run`.
    #[inline]
    fn is_remembered(&self, run: &Run) -> bool {
        match self.job.fingerprints {
            Fingerprints::None => false,
            Fingerprints::FirstFew => {
                let tally = &self.batch.tally;
                let alike = if run.stop == Stop::Solved { &tally.solved } else { &tally.failed };
                alike.steps.count() < KEPT_OF_EACH_OUTCOME as u64
            }
            Fingerprints::All => true,
        }
    }

    /// Records the trials of a block that took this `time`. The last has the number `last_trial`.
    fn record_block(
        &mut self,
        runner: &dyn Runner,
        budget: &Budget,
        time: Duration,
        last_trial: u64,
    ) {
        let job = self.job;
        let Some(&last) = self.block.last() else { return };
        let trials = self.block.len();
        let is_remembered = self.is_remembered(&last);
        if is_remembered || job.layout.has_boards {
            self.boards.clear();
            Boards::encode(runner, &mut self.boards);
        }
        if is_remembered {
            let boards = Boards::decode(&mut self.boards.as_slice());
            if let Some(fingerprint) = Fingerprint::new(Row::new(&last, 0), boards) {
                self.batch.known.insert(last_trial, fingerprint);
            }
        }

        if job.keeps_verdicts {
            // Each trial of such a job has its own instance, and so it is a block of its own.
            self.batch.tally.verdicts.record(last_trial, last.stop);
        }

        self.time += time;
        self.timed_trials += trials as u64;
        match budget.time_limit() {
            Some(limit) if last.stop == Stop::Timeout => self.tally_timeout(last, time, limit),
            _ => self.tally_block(time),
        }
        if job.layout.has_boards || (self.recorders.is_some() && !self.has_quick_curve()) {
            // Every block of such a job is one trial.
            self.record_attachments(runner, &last);
        } else {
            let fitting = trials as f64 * BLOCK_LENGTH.div_duration_f64(time);
            self.block_trials = (fitting as usize).clamp(1, MAX_BLOCK_TRIALS);
        }
    }

    /// Tallies a block whose `last` trial met its time `limit`. That one counts as at least the
    /// limit, or a solver that hangs would seem quick.
    fn tally_timeout(&mut self, last: Run, time: Duration, limit: Duration) {
        let work: f64 = self.block.iter().map(|run| work_of(run.evaluations)).sum();
        let share = time.mul_f64(work_of(last.evaluations) / work);
        let used = share.max(limit).min(time);
        self.block.pop();
        self.tally_block(time - used);

        self.block.push(last);
        self.tally_block(used.max(limit));
        self.batch.timings.timeouts.record(limit, used);
    }

    /// Empties the block, and shares this `time` among its trials.
    fn tally_block(&mut self, time: Duration) {
        let known_unit_time = self.known_unit_time();
        let Batch { tally, rows, timings, .. } = &mut self.batch;
        let work: f64 = self.block.iter().map(|run| work_of(run.evaluations)).sum();
        let measured = time.as_secs_f64() / work;
        let has_timeout = self.block.first().is_some_and(|run| run.stop == Stop::Timeout);
        let unit_time = known_unit_time.filter(|_| !has_timeout).unwrap_or(measured);
        let keeps_each_time = self.job.combination.is_custom();
        self.work += work;
        for run in &self.block {
            let nanoseconds = nanoseconds_at(unit_time, run.evaluations);
            tally.record(run);
            tally.nanoseconds += u128::from(nanoseconds);
            if self.job.keeps_rows {
                Row::new(run, nanoseconds).encode(rows);
            }
            if keeps_each_time {
                let is_solved = run.stop == Stop::Solved;
                let alike = if is_solved { &mut timings.solved } else { &mut timings.failed };
                alike.record(nanoseconds);
            }
        }
        self.block.clear();
    }

    /// Adds what follows the row of the latest trial, and its part of the curve.
    fn record_attachments(&mut self, runner: &dyn Runner, run: &Run) {
        let Batch { tally, rows, .. } = &mut self.batch;
        if let Some(recorders) = &mut self.recorders {
            if let Some(history) = &mut recorders.history {
                let queens = self.job.combination.problem.board().strip().queens_of(runner.board());
                history.end(run, &queens.unwrap_or_default());
                tally.by_step.record(history.history().milestones(), run.stop);
                recorders.population.finish(&mut tally.by_step);
                history.encode(rows);
            }
            if let Some(curve) = &mut recorders.curve {
                curve.finish(run, &mut tally.curve);
            }
        }
        if self.job.layout.has_boards {
            rows.extend_from_slice(&self.boards);
            if run.stop == Stop::Solved
                && let Some(boards) = Boards::decode(&mut self.boards.as_slice())
            {
                tally.finds.record(boards.best, 1);
            }
        }
    }
}

enum BlockEnd {
    Full,
    Cancelled,
}
