//! Decides whether a trial may go on.
//!
//! A trial can end by its budget, its cutoff, the clock or the cancel flag. To check all of these
//! at every step would take longer than a quick step does. So a check also says how much more work
//! is allowed before the next check. Until then, the trial only compares its counters with that.

use nqueens_board::Problem;

use crate::budget::Counter;
use crate::stall::Stall;
use crate::timer::Timer;
use crate::work::Work;
use crate::{Budget, Stop};

/// The most work between two checks. It is enough to make the checks of a quick search cost almost
/// nothing, and little enough that the search soon notices the cancel flag.
const MAX_CHECK_INTERVAL: u64 = 1 << 13;

/// Everything that can end one trial from outside.
#[derive(Debug)]
pub(crate) struct Limits {
    /// The counters may grow up to these values without another check.
    pub(crate) allowed: Work,
    /// The current attempt ends when the trial has taken this many steps.
    cutoff: u64,
    timer: Option<Timer>,
    stall: Stall,
}

impl Limits {
    #[inline(always)]
    pub(crate) fn start(budget: &Budget) -> Self {
        let interval = if budget.is_cancelled() { 0 } else { MAX_CHECK_INTERVAL };
        let mut allowed = within(budget, Work::default().plus(interval));
        let mut timer = None;
        if let Some(limit) = budget.time_limit() {
            if let Some(replay) = budget.replay() {
                timer = Some(replay.timer);
                // A search at a local minimum has begun one more step than it has taken.
                allowed.steps = allowed.steps.min(replay.steps.saturating_add(1));
                allowed.evaluations = allowed.evaluations.min(replay.evaluations);
            } else {
                timer = Some(Timer::start(limit, budget.clocks()));
                // The speed of the search is not known yet, so its first work is checked.
                allowed = Work::default();
            }
        }
        Self { allowed, cutoff: u64::MAX, timer, stall: Stall::default() }
    }

    /// Ends the current attempt when the trial has taken this many `steps`.
    #[inline]
    pub(crate) fn cut_off_at(&mut self, steps: u64) {
        self.cutoff = steps;
        self.allowed.steps = self.allowed.steps.min(steps);
    }

    /// Lets a trial go on from the work that is `done` to the work that is `wanted`, or returns the
    /// reason why it must stop.
    #[cold]
    pub(crate) fn check(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        done: Work,
        wanted: Work,
    ) -> Result<(), Stop> {
        if wanted.steps > self.cutoff {
            return Err(Stop::Cutoff);
        }
        let in_budget = within(budget, wanted);
        if in_budget.steps < wanted.steps || in_budget.evaluations < wanted.evaluations {
            return Err(Stop::Budget);
        }
        let stalled_for = match budget.sole_limit() {
            Some(Counter::Steps) => self.stall.length(done.steps, done.evaluations),
            Some(Counter::Evaluations) => self.stall.length(done.evaluations, done.steps),
            None => 0,
        };
        if stalled_for > Stall::limit(problem) {
            return Err(Stop::Budget);
        }
        if budget.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let interval = match &mut self.timer {
            Some(timer) => timer.check(done)?.min(MAX_CHECK_INTERVAL),
            None => MAX_CHECK_INTERVAL,
        };
        self.allowed = within(budget, done.plus(interval));
        self.cut_off_at(self.cutoff);
        Ok(())
    }

    /// Whether a trial that has reached its end did so after the time limit. A replayed trial is
    /// known to end in time, so it does not read the clock.
    #[inline]
    pub(crate) fn has_ended_late(&self, budget: &Budget) -> bool {
        self.timer.is_some() && budget.replay().is_none() && self.is_overdue()
    }

    /// Whether the time limit has passed. This reads the clock.
    #[inline]
    pub(crate) fn is_overdue(&self) -> bool {
        self.timer.as_ref().is_some_and(Timer::has_run_out)
    }
}

/// As much of `work` as the budget allows.
#[inline]
fn within(budget: &Budget, work: Work) -> Work {
    Work {
        steps: work.steps.min(budget.step_limit().unwrap_or(u64::MAX)),
        evaluations: work.evaluations.min(budget.evaluation_limit().unwrap_or(u64::MAX)),
        ..work
    }
}
