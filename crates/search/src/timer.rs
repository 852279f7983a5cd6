//! A time limit, and how often the clock is read for it.
//!
//! The limit is on processor time, so a busy computer does not end a trial early. But a solver that
//! sleeps or waits uses no processor time. A second and much later limit on the wall clock ends it.
//!
//! An evaluation can take picoseconds or milliseconds, so no fixed number of evaluations between
//! two checks suits every solver. Each check therefore measures the speed of the search since the
//! last check, and plans the next one from that speed.

use std::time::Duration;

use crate::Stop;
use crate::clock::Clocks;
use crate::work::Work;

/// The clock is read about this often within a time limit. A trial then overruns its limit by about
/// 1/64, which is under 2%.
const CHECKS_PER_LIMIT: u64 = 64;

/// The shortest time between two checks. With less, reading the clock would be a large part of the
/// trial's time.
const MIN_GAP_NANOS: u64 = 1000;

/// The work between two checks may be at most this many times the work between the last two. A
/// speed that was measured on little work may be far off.
const MAX_GROWTH: u64 = 8;

/// A trial still gets all its time while it shares a core with this many others.
const WALL_FACTOR: u32 = 20;

/// However short the limit is, the system may keep a thread waiting for this long.
const WALL_MARGIN: Duration = Duration::from_secs(1);

/// The time on the wall clock after which a trial ends, even if it has not used its `limit`.
fn wall_limit(limit: Duration) -> Duration {
    limit.saturating_mul(WALL_FACTOR).saturating_add(WALL_MARGIN)
}

/// A time limit that is running.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    clocks: Clocks,
    limit: Duration,
    /// The thread's clock at the start.
    thread_start: Duration,
    /// The wall clock at the start.
    wall_start: Duration,
    /// The wall clock at the latest check.
    last_check: Duration,
    done_at_last_check: Work,
}

impl Timer {
    pub(crate) fn start(limit: Duration, clocks: Clocks) -> Self {
        let wall_start = (clocks.wall)();
        Self {
            clocks,
            limit,
            thread_start: (clocks.thread)(),
            wall_start,
            last_check: wall_start,
            done_at_last_check: Work::default(),
        }
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out_by((self.clocks.wall)())
    }

    fn has_run_out_by(&self, now: Duration) -> bool {
        let passed = now.saturating_sub(self.wall_start);
        // A thread cannot use more time than has passed, so most checks need only one clock.
        if passed < self.limit {
            return false;
        }
        let used = (self.clocks.thread)().saturating_sub(self.thread_start);
        used >= self.limit || passed >= wall_limit(self.limit)
    }

    /// Returns how much more work may be done before the next check, or [`Stop::Timeout`].
    pub(crate) fn check(&mut self, done: Work) -> Result<u64, Stop> {
        let now = (self.clocks.wall)();
        if self.has_run_out_by(now) {
            return Err(Stop::Timeout);
        }
        let work = done.growth_since(self.done_at_last_check);
        let elapsed = nanos(now.saturating_sub(self.last_check)).max(1);
        self.last_check = now;
        self.done_at_last_check = done;

        let gap = (nanos(self.limit) / CHECKS_PER_LIMIT).max(MIN_GAP_NANOS);
        let work_in_gap = work.saturating_mul(gap) / elapsed;
        Ok(work_in_gap.min(work.saturating_mul(MAX_GROWTH)))
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        static WORKED: Cell<u64> = const { Cell::new(0) };
        static WAITED: Cell<u64> = const { Cell::new(0) };
    }

    const CLOCKS: Clocks = Clocks {
        thread: || Duration::from_nanos(WORKED.get()),
        wall: || Duration::from_nanos(WORKED.get() + WAITED.get()),
        ..Clocks::SYSTEM
    };

    /// Runs a search to a limit of 6.4 ms. Each evaluation works and waits for so many nanoseconds.
    /// Returns the number of checks.
    fn search(work: u64, wait: u64) -> u64 {
        WORKED.set(0);
        WAITED.set(0);
        let mut timer = Timer::start(Duration::from_micros(6400), CLOCKS);
        let mut done = Work::default();
        let mut checks = 1;
        while let Ok(interval) = timer.check(done) {
            done.evaluations += interval.max(1);
            WORKED.set(done.evaluations * work);
            WAITED.set(done.evaluations * wait);
            checks += 1;
        }
        checks
    }

    #[test]
    fn any_speed_stops_close_to_the_limit_after_few_checks() {
        for work in [1, 30, 7000, 90_000] {
            let checks = search(work, 0);
            assert!((6_400_000..=6_500_000).contains(&WORKED.get()), "{work}: {}", WORKED.get());
            assert!(checks < 80, "{work}: {checks}");
        }
    }

    #[test]
    fn a_search_on_a_busy_computer_gets_all_its_time() {
        search(1000, 50_000);
        assert_eq!(WORKED.get(), 6_400_000);
    }

    #[test]
    fn a_search_that_only_waits_is_ended_by_the_wall_clock() {
        search(0, 1_000_000);
        assert_eq!(WAITED.get(), 1_128_000_000);
    }
}
