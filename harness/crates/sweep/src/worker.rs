//! Runs one job at a time, on the calling thread.
//!
//! A worker makes the solver ready for each of the job's problems, and turns a failure or a panic
//! into an error that names the trial. The modules below have the loops over trials: `outcomes`
//! for new trials, and `timing` for trials that run again only to be timed.

mod outcomes;
mod recorders;
mod stopped;
mod stopwatch;
mod timing;
mod together;

use std::ops::Range;
use std::sync::Arc;

use nqueens_board::Problem;
use nqueens_plan::{Combination, Instances};
use nqueens_registry::Registry;
use nqueens_registry::panics;
use nqueens_search::{Budget, Cancel, Clocks, Runner, Solver};
use nqueens_text::{Error, Result};

use self::outcomes::Outcomes;
use self::stopped::Stopped;
use self::timing::Timing;
use crate::job::{Batch, Job, Purpose};
use crate::times;

/// Runs `job` on this thread, with the algorithm of `registry`. If a trial fails, those before it
/// come with the error.
pub fn run_job(job: &Job, registry: &Registry, clocks: Clocks) -> (Batch, Option<Error>) {
    match job.solver(registry) {
        Ok(solver) => Worker::new(&Cancel::new(), clocks).run(job, &*solver, &|| false),
        Err(error) => (Batch::default(), Some(error)),
    }
}

pub(crate) struct Worker<'a> {
    halt: &'a Cancel,
    clocks: Clocks,
    /// The latest job's combination, and what its trials need.
    ready: Option<(Arc<Combination>, Ready)>,
}

enum Ready {
    /// One runner serves every trial.
    Runner(Problem, Box<dyn Runner>),
    /// Each trial has its own problem, and so needs its own runner.
    Varying(Instances),
}

/// Runs some trials of one problem.
type TrialLoop<'a> = dyn FnMut(&mut dyn Runner, &Budget, Range<u64>) -> Result<(), Stopped> + 'a;

impl<'a> Worker<'a> {
    pub(crate) fn new(halt: &'a Cancel, clocks: Clocks) -> Self {
        Self { halt, clocks, ready: None }
    }

    /// Runs `job` until it is done, `is_recalled` says so or a trial fails.
    pub(crate) fn run(
        &mut self,
        job: &Job,
        solver: &dyn Solver,
        is_recalled: &dyn Fn() -> bool,
    ) -> (Batch, Option<Error>) {
        let started = (self.clocks.wall)();
        let used_before = (self.clocks.thread)();
        let mut batch = Batch::default();
        let ran = match job.purpose {
            Purpose::Outcomes => self.find_outcomes(job, solver, is_recalled, &mut batch),
            Purpose::Timing { passes } => self.time(job, solver, passes, &mut batch),
        };
        batch.wall_time = (self.clocks.wall)().saturating_sub(started);
        batch.thread_time = (self.clocks.thread)().saturating_sub(used_before);
        (batch, ran.err())
    }

    /// Runs the new trials of `job`, and puts their results in `batch`.
    fn find_outcomes(
        &mut self,
        job: &Job,
        solver: &dyn Solver,
        is_recalled: &dyn Fn() -> bool,
        batch: &mut Batch,
    ) -> Result<()> {
        let started = (self.clocks.wall)();
        let mut outcomes = Outcomes::new(job, self.clocks, is_recalled);
        let mut reached = job.trials.start;
        let ran = self.pass(job, solver, &mut reached, &mut |runner, budget, trials| {
            outcomes.run(runner, budget, trials)
        });
        let used_unit_time = outcomes.known_unit_time().is_some();
        *batch = Batch { reached, ..outcomes.into_batch() };
        ran?;

        // A row never changes once it is stored, so its time must be right by then.
        let has_right_times = used_unit_time || batch.timings.turns.count() > 0;
        if batch.rows.is_empty() || has_right_times {
            return Ok(());
        }
        if job.unit_time.is_none() {
            let wall_time = (self.clocks.wall)().saturating_sub(started);
            // A random combination has other trials to come, and several passes would favour these.
            let passes = if job.combination.is_certain() {
                times::passes_for(batch.tally.seconds(), wall_time.as_secs_f64())
            } else {
                1
            };
            self.time(&job.of_trials(job.trials.start..reached), solver, passes, batch)?;
        }
        if let Some(unit_time) = job.unit_time.or(batch.timings.turns.price()) {
            batch.set_row_times(unit_time, job.layout);
        }
        Ok(())
    }

    /// Adds a turn to `batch`, of so many `passes` over the job's trials.
    fn time(
        &mut self,
        job: &Job,
        solver: &dyn Solver,
        passes: u64,
        batch: &mut Batch,
    ) -> Result<()> {
        let mut timing = Timing::new(job, self.clocks);
        timing.in_passes(passes, |timing| {
            self.pass(job, solver, &mut 0, &mut |runner, budget, trials| {
                timing.run(runner, budget, trials)
            })
        })?;
        timing.record_in(&mut batch.timings.turns);
        Ok(())
    }

    /// Takes `trial_loop` through the trials of `job` once. It sets `reached` to the first trial
    /// that is not done.
    fn pass(
        &mut self,
        job: &Job,
        solver: &dyn Solver,
        reached: &mut u64,
        trial_loop: &mut TrialLoop<'_>,
    ) -> Result<()> {
        let halt = self.halt;
        let clocks = self.clocks;
        // Returns whether all the trials ran.
        let mut run = |runner: &mut dyn Runner, problem: &Problem, trials: Range<u64>| {
            let budget = job.limits.in_sweep(solver, problem).cancelled_by(halt).timed_by(clocks);
            *reached = trials.end;
            let Err(Stopped { trial, cause }) = trial_loop(runner, &budget, trials) else {
                return Ok(true);
            };
            *reached = trial;
            match cause {
                Some(cause) => {
                    Err(Error::solver(&job.combination.config, problem, job.seed_of(trial), cause))
                }
                None => Ok(false),
            }
        };

        match self.make_ready(job, solver)? {
            Ready::Runner(problem, runner) => {
                run(&mut **runner, problem, job.trials.clone())?;
            }
            Ready::Varying(instances) => {
                for trial in job.share_of(job.trials.clone()) {
                    let seed = job.seed_of(trial);
                    let problem = instances.of(trial, seed)?;
                    let mut runner =
                        panics::prepare(solver, &job.combination.config, &problem, seed)?;
                    if !run(&mut *runner, &problem, trial..trial + 1)? {
                        return Ok(());
                    }
                }
                *reached = job.trials.end;
            }
        }
        Ok(())
    }

    /// What the trials of `job` need. It is kept from the job before if that had the same
    /// combination.
    fn make_ready(&mut self, job: &Job, solver: &dyn Solver) -> Result<&mut Ready> {
        // Another combination's buffers are freed first: two huge boards may not fit together.
        let kept =
            self.ready.take().filter(|(combination, _)| Arc::ptr_eq(combination, &job.combination));
        let ready = match kept {
            Some((_, ready)) => ready,
            None => match job.instances()? {
                Instances::Same(problem) => {
                    let seed = job.seed_of(job.trials.start);
                    let runner = panics::prepare(solver, &job.combination.config, &problem, seed)?;
                    Ready::Runner(problem, runner)
                }
                varying => Ready::Varying(varying),
            },
        };
        let (_, ready) = self.ready.insert((Arc::clone(&job.combination), ready));
        Ok(ready)
    }
}
