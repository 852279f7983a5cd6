//! The loop over trials.

use std::time::{Duration, Instant};

use nqueens_search::{Cancel, Observer, Run, Runner, Seed, Solver, Stop};

use super::schedule::Job;
use crate::curve::CurveRecorder;
use crate::error::{Error, Result};
use crate::folder::Row;
use crate::plan::Plan;
use crate::shard::Shard;
use crate::tally::Tally;

/// A deterministic cell has one trial. A short one is timed again, in a few samples of at least
/// this length, and the best counts: one pause of the machine would otherwise be the result.
const TIMING_SAMPLE: Duration = Duration::from_millis(1);
const TIMING_SAMPLES: usize = 3;
const TIMED_ONCE_FROM: Duration = Duration::from_millis(100);

/// What a worker needs that never changes.
#[derive(Clone, Copy)]
pub(super) struct Orders<'a> {
    pub(super) plan: &'a Plan,
    pub(super) solvers: &'a [Box<dyn Solver>],
    pub(super) shard: Shard,
    pub(super) halt: &'a Cancel,
}

/// The finished part of a job.
pub(super) struct Batch {
    /// Every trial of the job before this one is done.
    pub(super) reached: u64,
    pub(super) tally: Tally,
    pub(super) rows: Vec<u8>,
    pub(super) time: Duration,
}

pub(super) struct Worker<'a> {
    orders: Orders<'a>,
    /// The runner of the latest job's cell.
    ready: Option<(usize, Box<dyn Runner>)>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(orders: Orders<'a>) -> Self {
        Self { orders, ready: None }
    }

    /// Runs `job`, or as much of it as is done when `is_recalled` first says so.
    pub(super) fn run(&mut self, job: &Job, is_recalled: impl Fn() -> bool) -> Result<Batch> {
        let Orders { plan, solvers, shard, halt } = self.orders;
        let (terms, cell) = (&plan.terms, &plan.cells[job.cell]);
        let problem = cell.problem()?;
        // Another cell's buffers are freed first: two huge boards may not fit together.
        let runner = match self.ready.take().filter(|(ready, _)| *ready == job.cell) {
            Some((_, runner)) => runner,
            None => solvers[job.cell].prepare(&problem).map_err(Error::input)?,
        };
        let runner = &mut *self.ready.insert((job.cell, runner)).1;
        let budget = terms.budget.in_sweep(&*solvers[job.cell], &problem).cancelled_by(halt);
        let seeds = Seed::new(terms.seed).trials(&problem);
        let mut curve = terms.curves.then(CurveRecorder::default);
        let times_each_trial = !terms.summary_only || cell.deterministic;

        let (mut tally, mut rows, mut reached) = (Tally::default(), Vec::new(), job.trials.end);
        let started = Instant::now();
        let mut lap = started;
        for (index, trial) in shard.share(job.trials.clone(), cell.id()).enumerate() {
            reached = trial;
            if index > 0 && is_recalled() {
                break;
            }
            // Used where it lands: moving it through an `Option` costs a tenth of a small trial.
            let run = runner.run(
                seeds(trial),
                &budget,
                curve.as_mut().map(|curve| curve as &mut dyn Observer),
            );
            if run.stop == Stop::Cancelled {
                break;
            }
            reached = job.trials.end;
            tally.record(&run);
            if let Some(curve) = &mut curve {
                curve.finish(&run, &mut tally.curve);
            }
            if times_each_trial {
                let now = Instant::now();
                let mut time = now - std::mem::replace(&mut lap, now);
                if cell.deterministic && time < TIMED_ONCE_FROM {
                    let sample = |_| mean_time(|| runner.run(seeds(trial), &budget, None));
                    time = (0..TIMING_SAMPLES).map_while(sample).min().unwrap_or(time);
                }
                tally.nanoseconds += time.as_nanos();
                Row::new(&run, time.as_nanos() as u64).encode(&mut rows);
            }
        }
        let time = started.elapsed();
        if !times_each_trial && tally.trials() > 0 {
            tally.nanoseconds = time.as_nanos();
        }
        Ok(Batch { reached, tally, rows, time })
    }
}

/// `None` if a repeat is cancelled.
fn mean_time(mut repeat: impl FnMut() -> Run) -> Option<Duration> {
    let (started, mut repeats) = (Instant::now(), 0);
    while repeats == 0 || started.elapsed() < TIMING_SAMPLE {
        if repeat().stop == Stop::Cancelled {
            return None;
        }
        repeats += 1;
    }
    Some(started.elapsed() / repeats)
}
