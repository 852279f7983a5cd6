//! Runs the trials that a state lacks, on many threads.
//!
//! Each worker thread takes a job from the shared schedule, runs it, and hands in the results as a
//! batch. The calling thread runs no trials. It reports progress, and saves the finished work now
//! and then. Before a save it *recalls* the workers: each one ends its job after the current trial,
//! and hands in what it has.
//!
//! In a web page there is only one thread, so there the calling thread runs all the jobs itself.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nqueens_search::{Cancel, Clocks, Solver};
use nqueens_text::{Error, Result};
use rayon::ThreadPool;

use crate::job::{Batch, Job, Purpose};
use crate::machine::Machine;
use crate::schedule::{Claim, Schedule};
use crate::state::State;
use crate::store::Store;
use crate::update::Update;
use crate::worker::Worker;

/// How often the calling thread reports progress, and checks whether it is time to stop or to save.
const TICK: Duration = Duration::from_millis(100);
/// The least time between saves. Each save waits for the disk, so more of them would slow a sweep.
const MIN_SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// The most time between saves, which is what a kill can lose.
const MAX_SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// Within those bounds, the pause after a save is this many times as long as the save took. Saving
/// then takes under 2% of the time.
const WORK_PER_SAVE: u32 = 60;
/// The pause is always at least this many times as long as the save, even if that passes
/// [`MAX_SAVE_INTERVAL`]. A huge grid would otherwise spend most of its time saving.
const LEAST_WORK_PER_SAVE: u32 = 4;

/// Runs a job somewhere else, such as in a Python process. It returns `None` to leave the job to a
/// worker thread.
pub type Delegate<'a> = dyn Fn(&Job) -> Option<Batch> + Send + Sync + 'a;

/// What runs the trials, and what stops them.
pub struct Runners<'a> {
    /// A solver for each combination.
    pub solvers: &'a [Box<dyn Solver>],
    /// It is offered every job first.
    pub delegate: &'a Delegate<'a>,
    /// The trials stop soon after this is raised.
    pub cancel: Cancel,
    /// Where the trials run.
    pub machine: Machine,
    /// What they are timed by.
    pub clocks: Clocks,
}

impl Runners<'_> {
    /// Tells each program whether `state` shows that it has worked before. A program whose first
    /// trials all crash is taken to be broken. That would be wrong if the trials that are left all
    /// belong to one combination in which it crashes.
    pub(crate) fn mark_working_solvers(&self, state: &State) {
        for (solver, (combination, progress)) in self.solvers.iter().zip(state.combinations()) {
            if !combination.program {
                continue;
            }
            let tally = progress.tally().totals();
            // Trials beyond a gap are known, but they are not in the tally.
            let knows_board = progress.known.iter().any(|(_, trial)| trial.shows_board());
            if tally.trials() > tally.reports.crashed || knows_board {
                solver.mark_as_working();
            }
        }
    }

    /// Runs a `job` of the combination at `index`: elsewhere if the delegate takes it, or else on
    /// `worker`.
    pub(crate) fn run(
        &self,
        worker: &mut Worker<'_>,
        job: &Job,
        index: usize,
        is_recalled: &dyn Fn() -> bool,
    ) -> (Batch, Option<Error>) {
        match (self.delegate)(job) {
            Some(batch) => (batch, None),
            None => worker.run(job, &*self.solvers[index], is_recalled),
        }
    }
}

impl fmt::Debug for Runners<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runners").field("machine", &self.machine).finish_non_exhaustive()
    }
}

/// A job that a worker has taken.
struct Assignment {
    claim: Claim,
    job: Job,
    /// How often the workers had been recalled by then.
    recalls: u64,
}

struct Dispatcher<'a> {
    runners: &'a Runners<'a>,
    work: Mutex<Work<'a>>,
    job_returned: Condvar,
    /// Workers hand in what they have whenever this grows, so that it gets saved.
    recalls: AtomicU64,
    halt: Cancel,
    /// The wall clock when the trials began.
    started: Duration,
}

/// What is still to do, and what is done.
struct Work<'a> {
    schedule: Schedule,
    state: &'a mut State,
    store: &'a mut dyn Store,
    is_saved: bool,
}

/// Runs the trials that `state` lacks until they are done, one fails or they are cancelled, and
/// saves them.
pub fn run_trials(
    pool: &ThreadPool,
    state: &mut State,
    store: &mut dyn Store,
    runners: &Runners<'_>,
    listener: &mut dyn FnMut(Update<'_>),
) -> Result<()> {
    runners.mark_working_solvers(state);
    let threads = pool.current_num_threads();
    let schedule = Schedule::new(state, runners.machine.id(), threads);
    let dispatcher = &Dispatcher {
        runners,
        work: Mutex::new(Work { schedule, state, store, is_saved: true }),
        job_returned: Condvar::new(),
        recalls: AtomicU64::new(0),
        halt: Cancel::new(),
        started: (runners.clocks.wall)(),
    };
    let is_only_thread = threads == 1 && pool.current_thread_index().is_some();
    let worked = if is_only_thread {
        dispatcher.run_jobs(&runners.cancel)
    } else {
        dispatcher.run_on_workers(pool, listener)
    };
    // What was finished is saved even after a failure.
    let saved = dispatcher.save();
    worked?;
    saved?;
    Ok(())
}

/// Halts every thread when one of them ends, whether its work is done, has failed or has panicked.
struct HaltOnDrop<'d, 'a>(&'d Dispatcher<'a>);

impl Drop for HaltOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl<'a> Dispatcher<'a> {
    fn work(&self) -> MutexGuard<'_, Work<'a>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn halt(&self) {
        // Under the lock, so that no worker is between reading the flag and starting to wait.
        let _work = self.work();
        self.halt.cancel();
        self.recalls.fetch_add(1, Ordering::Relaxed);
        self.job_returned.notify_all();
    }

    fn run_on_workers(
        &self,
        pool: &ThreadPool,
        listener: &mut dyn FnMut(Update<'_>),
    ) -> Result<()> {
        let (sender, results) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| {
                let _guard = HaltOnDrop(self);
                // The receiver is gone only after a failure, which is being reported already.
                let _ = sender.send(self.run_jobs(&self.halt));
            });
            let _guard = HaltOnDrop(self);
            self.supervise(results, pool.current_num_threads(), listener)
        })
    }

    /// A trial that is under way ends once `halt` is raised.
    fn run_jobs(&self, halt: &Cancel) -> Result<()> {
        let mut worker = Worker::new(halt, self.runners.clocks);
        while let Some(Assignment { claim, job, recalls }) = self.next_job() {
            let is_recalled = || self.recalls.load(Ordering::Relaxed) != recalls;
            let (batch, failure) =
                self.runners.run(&mut worker, &job, claim.combination, &is_recalled);
            self.work().accept(&claim, job.combination_id, &batch, &self.runners.machine)?;
            if let Some(failure) = failure {
                return Err(failure);
            }
            self.job_returned.notify_all();
        }
        Ok(())
    }

    /// The next job, or `None` when there is no more work. It waits while other workers have the
    /// last jobs, because they may still hand part of them back.
    fn next_job(&self) -> Option<Assignment> {
        let elapsed = (self.runners.clocks.wall)().saturating_sub(self.started);
        let is_stopped = || self.halt.is_cancelled() || self.runners.cancel.is_cancelled();
        let mut work = self.work();
        while !(is_stopped() || work.schedule.is_finished()) {
            if let Some((claim, job)) = work.claim(elapsed, &self.runners.machine) {
                let recalls = self.recalls.load(Ordering::Relaxed);
                return Some(Assignment { claim, job, recalls });
            }
            work = self.job_returned.wait(work).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Returns once every worker has left. A save takes two ticks: at the first the workers are
    /// recalled, and at the second their work is written.
    fn supervise(
        &self,
        results: Receiver<Result<()>>,
        threads: usize,
        listener: &mut dyn FnMut(Update<'_>),
    ) -> Result<()> {
        let mut next_save = Instant::now() + MIN_SAVE_INTERVAL;
        let mut has_recalled = false;
        loop {
            if self.runners.cancel.is_cancelled() {
                // A worker may be slow to stop, and the others' work must not wait for it.
                self.halt();
                has_recalled = true;
            }
            match results.recv_timeout(TICK) {
                Ok(result) => result?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    if std::mem::take(&mut has_recalled) {
                        let pause = self.save()?;
                        next_save = Instant::now() + pause;
                    } else if Instant::now() >= next_save {
                        self.recalls.fetch_add(1, Ordering::Relaxed);
                        has_recalled = true;
                    }
                    listener(self.progress(threads));
                }
            }
        }
    }

    /// Saves any new work, and returns the time until the next save.
    fn save(&self) -> Result<Duration> {
        let started = Instant::now();
        let mut work = self.work();
        if std::mem::replace(&mut work.is_saved, true) {
            return Ok(MIN_SAVE_INTERVAL);
        }
        let Work { store, state, .. } = &mut *work;
        let write = store.snapshot(state)?;
        drop(work);
        write()?;
        let took = started.elapsed();
        let pause = (took * WORK_PER_SAVE).clamp(MIN_SAVE_INTERVAL, MAX_SAVE_INTERVAL);
        Ok(pause.max(took * LEAST_WORK_PER_SAVE))
    }

    fn progress(&self, threads: usize) -> Update<'static> {
        let work = self.work();
        let done = work.schedule.trials_done();
        let left = work.schedule.trials_left();
        let seconds = work.schedule.seconds_left().map(|seconds| seconds / threads as f64);
        let time_left = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Update::Progress { done, total: done.saturating_add(left), time_left }
    }
}

impl Work<'_> {
    fn claim(&mut self, elapsed: Duration, machine: &Machine) -> Option<(Claim, Job)> {
        let claim = self.schedule.claim(self.state, elapsed)?;
        let job = Job {
            purpose: claim.purpose,
            unit_time: self.state.progress[claim.combination].times.unit_time_on(machine.id()),
            ..Job::new(self.state, claim.combination, claim.trials.clone())
        };
        Some((claim, job))
    }

    /// Adds the `batch` of a finished job to the state and the store.
    fn accept(
        &mut self,
        claim: &Claim,
        combination_id: u64,
        batch: &Batch,
        machine: &Machine,
    ) -> Result<()> {
        let progress = &mut self.state.progress[claim.combination];
        if claim.purpose == Purpose::Outcomes {
            let trials = claim.trials.start..claim.reached_by(batch);
            if !batch.rows.is_empty() {
                self.store.append(combination_id, trials.clone(), &batch.rows)?;
            }
            progress.add(trials, &batch.tally);
            progress.known.merge(&batch.known);
        }
        if batch.timings.trials > 0 || batch.timings.turns.count() > 0 {
            progress.times.add(machine.id(), &batch.timings);
            self.state.machines.add(machine);
        }
        self.schedule.settle(claim, batch, self.state);
        self.is_saved = false;
        Ok(())
    }
}
