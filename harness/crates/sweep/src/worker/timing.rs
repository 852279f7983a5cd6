//! The loop that runs finished trials again, one by one and unobserved, only to time them.
//!
//! A time limit makes each trial read the clock, which can double the time of a short one. So short
//! trials run twice: once under the limit, to show that they end, and then without reading the
//! clock.

use std::hint::black_box;
use std::ops::Range;
use std::time::Duration;

use nqueens_registry::panics::catching_panics;
use nqueens_search::{Budget, Clocks, Rng, Runner, Seed, Stop};
use nqueens_stats::Turns;
use nqueens_text::Result;

use super::stopped::Stopped;
use super::stopwatch::Stopwatch;
use crate::job::Job;
use crate::times::{SHORT_TRIAL, work_of};

/// The random branches between two passes over the same trials. They take about 0.1 ms.
///
/// These are the measured median microseconds of one repeated trial of backtracking. The last line
/// is the truth that we want, and this number lies between the two lines that come close to it.
///
/// | Before each repeat | n = 8 | n = 10 | n = 12 | n = 16 |
/// |---|---:|---:|---:|---:|
/// | Nothing | 1.65 | 1.49 | 3.72 | 181 |
/// | 16,384 random branches | 1.96 | 1.80 | 4.65 | 186 |
/// | 65,536 random branches | 2.15 | 1.91 | 4.98 | 186 |
/// | Backtracking on four other boards | 2.03 | 1.96 | 4.93 | 185 |
const DISTRACTING_BRANCHES: u32 = 1 << 15;

/// One timing turn, as far as it has gone.
pub(super) struct Timing<'a> {
    job: &'a Job,
    clocks: Clocks,
    work: f64,
    time: Duration,
    is_stopped: bool,
}

/// What some trials did when they ran once.
#[derive(Default)]
struct Lap {
    trials: u64,
    work: f64,
    time: Duration,
    most_steps: u64,
    most_evaluations: u64,
    has_timeout: bool,
}

impl Lap {
    fn has_short_trials(&self) -> bool {
        self.time < SHORT_TRIAL.mul_f64(self.trials as f64)
    }
}

impl<'a> Timing<'a> {
    pub(super) fn new(job: &'a Job, clocks: Clocks) -> Self {
        Self { job, clocks, work: 0.0, time: Duration::ZERO, is_stopped: false }
    }

    /// Makes so many `passes` over the job's trials.
    pub(super) fn in_passes(
        &mut self,
        passes: u64,
        mut pass: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if passes == 1 {
            return pass(self);
        }
        // The first pass is not counted. These trials are so few that a new runner's cold memory
        // would be much of their time.
        pass(self)?;
        self.work = 0.0;
        self.time = Duration::ZERO;

        let mut rng = Rng::new(Seed::new(self.job.seed));
        for _ in 1..passes {
            if self.is_stopped {
                break;
            }
            distract_processor(&mut rng);
            pass(self)?;
        }
        Ok(())
    }

    /// Runs the shard's share of `trials`, which all have the problem of `runner`.
    pub(super) fn run(
        &mut self,
        runner: &mut dyn Runner,
        budget: &Budget,
        trials: Range<u64>,
    ) -> Result<(), Stopped> {
        let mut lap = self.lap(runner, budget, trials.clone())?;
        if let Some(limit) = budget.time_limit()
            && lap.has_short_trials()
            && !lap.has_timeout
            && !runner.is_program()
        {
            // Where each trial has its own problem, this would take far longer than the trials.
            if !self.job.combination.problem.varies() {
                distract_processor(&mut Rng::new(Seed::new(trials.start)));
            }
            // A user's solver need not repeat itself, so the trials still have a limit, together.
            let allowed = limit.saturating_add(lap.time);
            let budget = budget.clone().replaying(lap.most_steps, lap.most_evaluations, allowed);
            let replay = self.lap(runner, &budget, trials)?;
            if !replay.has_timeout {
                lap = replay;
            }
        }
        self.work += lap.work;
        self.time += lap.time;
        Ok(())
    }

    /// Runs `trials` once, and measures them.
    fn lap(
        &mut self,
        runner: &mut dyn Runner,
        budget: &Budget,
        trials: Range<u64>,
    ) -> Result<Lap, Stopped> {
        let job = self.job;
        let seed_of = job.combination.problem.seeds(job.seed);
        let mut current = trials.start;
        let mut lap = Lap::default();
        let stopwatch = Stopwatch::start(self.clocks, runner);
        let ran = catching_panics(|| {
            for trial in job.share_of(trials) {
                current = trial;
                let run = runner.try_run(seed_of(trial), budget, None)?;
                if run.stop == Stop::Cancelled {
                    return Ok(false);
                }
                lap.trials += 1;
                lap.work += work_of(run.evaluations);
                lap.most_steps = lap.most_steps.max(run.steps);
                lap.most_evaluations = lap.most_evaluations.max(run.evaluations);
                lap.has_timeout |= run.stop == Stop::Timeout;
            }
            Ok(true)
        });
        lap.time = stopwatch.stop(runner);
        if let Ok(true) = ran {
            return Ok(lap);
        }
        self.is_stopped = true;
        Err(Stopped { trial: current, cause: ran.err() })
    }

    /// Adds the turn, unless a trial was cut off.
    pub(super) fn record_in(self, turns: &mut Turns) {
        if !self.is_stopped && self.work > 0.0 {
            turns.record(self.work, self.time.as_secs_f64());
        }
    }
}

/// A processor learns the branches of a short trial that is repeated at once, and then runs it up
/// to a quarter faster than it could run a new one. Branches that go either way at random make it
/// forget.
fn distract_processor(rng: &mut Rng) {
    for _ in 0..DISTRACTING_BRANCHES / u64::BITS {
        let bits = rng.bits();
        for place in 0..u64::BITS {
            if bits >> place & 1 == 1 {
                // The compiler must keep this call, and so the branch.
                black_box(place);
            }
        }
    }
}
