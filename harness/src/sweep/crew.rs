//! Workers on rayon's threads share a schedule, while the calling thread saves and reports.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nqueens_search::{Cancel, Solver};
use rayon::ThreadPool;

use super::Update;
use super::schedule::{Job, Schedule};
use super::worker::{Batch, Orders, Worker};
use crate::error::Result;
use crate::folder::Folder;

const TICK: Duration = Duration::from_millis(100);
/// The least and the most time between saves, which is what a kill can lose.
const SAVE_INTERVAL: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(5));
/// Workers wait while a snapshot is taken, so a huge grid takes them further apart.
const WORK_PER_SNAPSHOT: u32 = 60;
/// Jobs last a hundredth of the time so far, within these bounds: short enough to end together.
const JOB_LENGTH: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(250));

struct Crew<'a> {
    ledger: Mutex<Ledger<'a>>,
    job_returned: Condvar,
    /// Workers hand in what they have whenever this changes, so that it gets saved.
    roll_calls: AtomicU64,
    halt: Cancel,
    started: Instant,
}

struct Ledger<'a> {
    schedule: Schedule,
    folder: &'a mut Folder,
    has_news: bool,
}

/// Runs the folder's missing trials until they are done or `cancel` is raised, and saves them.
pub(super) fn run(
    pool: &ThreadPool,
    folder: &mut Folder,
    solvers: &[Box<dyn Solver>],
    cancel: &Cancel,
    listener: &mut impl FnMut(Update<'_>),
) -> Result<()> {
    let (plan, shard) = (folder.state.plan.clone(), folder.state.shard);
    let crew = Crew {
        ledger: Mutex::new(Ledger {
            schedule: Schedule::new(&folder.state),
            folder,
            has_news: false,
        }),
        job_returned: Condvar::new(),
        roll_calls: AtomicU64::new(0),
        halt: Cancel::new(),
        started: Instant::now(),
    };
    let orders = Orders { plan: &plan, solvers, shard, halt: &crew.halt };
    let (sender, results) = mpsc::channel();
    let worked = pool.in_place_scope(|scope| {
        let crew = &crew;
        scope.spawn_broadcast(move |_, _| {
            let _stop_others = Shift(crew);
            // The receiver is gone only after a failure, which is being reported already.
            let _ = sender.send(crew.work(Worker::new(orders)));
        });
        let _stop_workers = Shift(crew);
        crew.supervise(results, pool.current_num_threads(), cancel, listener)
    });
    worked.and(crew.save().map(drop))
}

/// Halts the crew when any member leaves, be it with the work done, an error or a panic.
struct Shift<'c, 'a>(&'c Crew<'a>);

impl Drop for Shift<'_, '_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl<'a> Crew<'a> {
    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn halt(&self) {
        // Under the lock, so that no worker is between its look at the flag and its wait.
        let _ledger = self.ledger();
        self.halt.cancel();
        self.roll_calls.fetch_add(1, Ordering::Relaxed);
        self.job_returned.notify_all();
    }

    fn work(&self, mut worker: Worker<'_>) -> Result<()> {
        while let Some(job) = self.next_job() {
            let roll_call = self.roll_calls.load(Ordering::Relaxed);
            let batch =
                worker.run(&job, || self.roll_calls.load(Ordering::Relaxed) != roll_call)?;
            self.ledger().enter(&job, batch)?;
            self.job_returned.notify_all();
        }
        Ok(())
    }

    /// Waits while the last jobs are with others, who may yet hand part of them back.
    fn next_job(&self) -> Option<Job> {
        let length = (self.started.elapsed() / 100).clamp(JOB_LENGTH.0, JOB_LENGTH.1);
        let mut ledger = self.ledger();
        while !(self.halt.is_cancelled() || ledger.schedule.is_finished()) {
            if let Some(job) = ledger.schedule.claim(length) {
                return Some(job);
            }
            ledger = self.job_returned.wait(ledger).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn supervise(
        &self,
        results: Receiver<Result<()>>,
        threads: usize,
        cancel: &Cancel,
        listener: &mut impl FnMut(Update<'_>),
    ) -> Result<()> {
        let (mut next_save, mut has_called_roll) = (Instant::now() + SAVE_INTERVAL.0, false);
        loop {
            if cancel.is_cancelled() {
                // A worker may be slow to stop, and the others' work must not wait for it.
                self.halt();
                has_called_roll = true;
            }
            match results.recv_timeout(TICK) {
                Ok(result) => result?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) if has_called_roll => {
                    next_save = Instant::now() + self.save()?;
                    has_called_roll = false;
                }
                Err(RecvTimeoutError::Timeout) => {
                    has_called_roll = Instant::now() >= next_save;
                    self.roll_calls.fetch_add(has_called_roll.into(), Ordering::Relaxed);
                    listener(self.progress(threads));
                }
            }
        }
    }

    /// Returns the time until the next save.
    fn save(&self) -> Result<Duration> {
        let mut ledger = self.ledger();
        if !std::mem::take(&mut ledger.has_news) {
            return Ok(SAVE_INTERVAL.0);
        }
        let started = Instant::now();
        let write = ledger.folder.snapshot()?;
        let pause = started.elapsed();
        drop(ledger);
        write().map(|()| (pause * WORK_PER_SNAPSHOT).clamp(SAVE_INTERVAL.0, SAVE_INTERVAL.1))
    }

    fn progress(&self, threads: usize) -> Update<'static> {
        let ledger = self.ledger();
        let (done, left) = ledger.schedule.counts();
        let seconds = ledger.schedule.seconds_left().map(|seconds| seconds / threads as f64);
        let time_left = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Update::Progress { done, total: done.saturating_add(left), time_left }
    }
}

impl Ledger<'_> {
    fn enter(&mut self, job: &Job, Batch { reached, tally, rows, time }: Batch) -> Result<()> {
        let Folder { state, rows: log, .. } = &mut *self.folder;
        let trials = job.trials.start..reached;
        if !state.plan.terms.summary_only && !rows.is_empty() {
            log.append(state.plan.cells[job.cell].id(), trials.clone(), &rows)?;
        }
        self.schedule.settle(job, reached, tally.trials(), time);
        state.progress[job.cell].add(trials, tally);
        self.has_news = true;
        Ok(())
    }
}
