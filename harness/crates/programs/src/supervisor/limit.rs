//! Decides when a child must be ended.
//!
//! The limit is on processor time, so that a busy machine does not change a result. A child that
//! sleeps uses none, so it is ended by the wall clock, once twice its limit and one more second
//! have passed.

use std::fmt;
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::platform::Process;

/// How often a running child is measured, and how soon a cancellation is noticed.
pub(super) const CHECK_INTERVAL: Duration = Duration::from_millis(25);

/// A child is taken to be asleep if it has worked for less than a twentieth of the time.
const ASLEEP_BELOW_ONE_IN: u32 = 20;
/// A child may sleep for twice its limit, and for this much more, since a cold start takes a while.
const GRACE: Duration = Duration::from_secs(1);

/// A longer gap between two checks means that the harness itself was stopped, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// What a child may spend on one piece of work.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// The most processor time, or `None` for no limit of any kind.
    pub time: Option<Duration>,
    /// This is asked many times a second, with the time that has passed on the wall clock. The
    /// child is ended once it returns `true`.
    pub is_cancelled: &'a dyn Fn(Duration) -> bool,
}

impl Limit<'_> {
    /// Whether work that has finished took too long all the same.
    pub(super) fn is_exceeded_by(self, used: Duration) -> bool {
        self.time.is_some_and(|limit| used > limit)
    }
}

impl fmt::Debug for Limit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limit").field("time", &self.time).finish_non_exhaustive()
    }
}

/// Why a child is no longer running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited, or a signal that was not ours ended it.
    Exited(ExitStatus),
    /// It used up its processor time.
    OutOfTime,
    /// It slept or waited for much longer than its limit.
    Asleep,
    /// The work was cancelled.
    Cancelled,
}

impl Ending {
    /// Whether the child exited by itself, with a status of success.
    pub(crate) fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Whether `process` should really be ended for this reason. On a very busy machine, a child
    /// that only waits for a core can look as if it slept.
    pub(super) fn holds_for(self, process: &Process) -> bool {
        self != Self::Asleep || !process.wants_processor()
    }
}

/// Follows one piece of work against its limit.
pub(super) struct Watch<'a> {
    limit: Limit<'a>,
    last_check: Instant,
    waited: Duration,
}

impl<'a> Watch<'a> {
    pub(super) fn start(limit: Limit<'a>) -> Self {
        Self { limit, last_check: Instant::now(), waited: Duration::ZERO }
    }

    /// Begins to follow the child's next piece of work.
    pub(super) fn restart(&mut self) {
        self.waited = Duration::ZERO;
    }

    /// Why the child must be ended now, if it must. `used` measures its processor time. That takes
    /// several calls to the system, so a child that is quick is never measured here.
    pub(super) fn check(
        &mut self,
        used: impl FnOnce() -> io::Result<Duration>,
    ) -> io::Result<Option<Ending>> {
        let gap = self.last_check.elapsed();
        if gap < CHECK_INTERVAL {
            return Ok(None);
        }
        self.last_check += gap;
        self.waited += gap.min(LONGEST_GAP);
        if (self.limit.is_cancelled)(self.waited) {
            return Ok(Some(Ending::Cancelled));
        }
        let Some(limit) = self.limit.time else { return Ok(None) };
        Ok(verdict(limit, used()?, self.waited))
    }
}

fn verdict(limit: Duration, used: Duration, waited: Duration) -> Option<Ending> {
    if used > limit {
        return Some(Ending::OutOfTime);
    }
    let is_late = waited > limit.saturating_mul(2).saturating_add(GRACE);
    let is_asleep = used < waited / ASLEEP_BELOW_ONE_IN;
    (is_late && is_asleep).then_some(Ending::Asleep)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_on_a_busy_machine_gets_all_its_processor_time() {
        let after = |used, waited| {
            let limit = Duration::from_secs(1);
            verdict(limit, Duration::from_millis(used), Duration::from_millis(waited))
        };
        assert_eq!(after(900, 9_000), None);
        assert_eq!(after(1_001, 1_001), Some(Ending::OutOfTime));
        assert_eq!(after(20, 2_900), None);
        assert_eq!(after(20, 3_100), Some(Ending::Asleep));
    }
}
