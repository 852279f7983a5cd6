//! The time limit of trials that run in a batch.
//!
//! A trial takes longer in a batch than it would alone, because it shares its time with the other
//! lanes. So a trial that ends within the limit here is certainly in time. If any trial might not
//! be, the batch ends. The remaining trials then run alone, where each has a clock of its own.

use std::time::Duration;

use nqueens_search::Budget;

/// The clock is read once in this many steps. They take from 2 to 150 µs, depending on n.
const STEPS_BETWEEN_CHECKS: u64 = 16;

/// The shortest time limit that a batch takes. A period of a shorter one could pass between two
/// checks.
pub(super) const MIN_TIME_LIMIT: Duration = Duration::from_millis(1);

/// A trial may last for two periods. The third is a margin, because the end of each period is
/// noticed a little late.
const PERIODS_PER_LIMIT: u32 = 3;

/// Cuts the batch's time into periods, so that no trial needs a start time of its own. A trial must
/// end in the period in which it began, or in the next one.
pub(super) struct Deadline {
    clock: fn() -> Duration,
    period: Duration,
    period_start: Duration,
    /// The trials that had begun before the current period.
    begun_before: usize,
}

impl Deadline {
    /// `None` if the budget has no time limit.
    pub(super) fn of(budget: &Budget) -> Option<Self> {
        let period = budget.time_limit()? / PERIODS_PER_LIMIT;
        let clock = budget.clocks().thread;
        Some(Self { clock, period, period_start: clock(), begun_before: 0 })
    }

    /// Call this after each step, with the number of `steps` so far and of trials that have
    /// `begun`. When a period ends, it returns how many trials, from the first, must have ended by
    /// now.
    #[inline(always)]
    pub(super) fn due(&mut self, steps: u64, begun: usize) -> Option<usize> {
        if !steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            return None;
        }
        let now = (self.clock)();
        if now.saturating_sub(self.period_start) < self.period {
            return None;
        }
        self.period_start = now;
        Some(std::mem::replace(&mut self.begun_before, begun))
    }
}
