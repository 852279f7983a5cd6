//! What a count is likely to take, from a sample of its tasks.

use std::time::Duration;

use nqueens_search::Cancel;

/// What [`Counter::estimate`](crate::Counter::estimate) expects a whole count to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountEstimate {
    pub(crate) core_time: Duration,
    pub(crate) is_cut_short: bool,
    pub(crate) shared_bytes: u64,
    pub(crate) thread_bytes: u64,
}

impl CountEstimate {
    /// The processor time of all threads together.
    pub fn core_time(&self) -> Duration {
        self.core_time
    }

    /// Whether the sampling was cancelled, so that the time is probably too low.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The bytes in use at the peak, on `threads` threads.
    pub fn memory(&self, threads: usize) -> u64 {
        self.thread_bytes.saturating_mul(threads as u64).saturating_add(self.shared_bytes)
    }

    /// What it takes to do the `other` count as well.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            core_time: self.core_time.saturating_add(other.core_time),
            is_cut_short: self.is_cut_short || other.is_cut_short,
            shared_bytes: self.shared_bytes + other.shared_bytes,
            thread_bytes: self.thread_bytes + other.thread_bytes,
        }
    }
}

/// The time that one job may spend on its sample. It ends when the clock reads `until`.
pub(crate) struct Sampling<'a> {
    pub(crate) clock: &'a dyn Fn() -> Duration,
    pub(crate) until: Duration,
    pub(crate) cancel: &'a Cancel,
}

impl Sampling<'_> {
    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }

    /// The time of all `tasks`, from that of the first ones, which are a fair sample.
    pub(crate) fn extrapolate(
        &self,
        tasks: u64,
        mut time_of: impl FnMut(u64) -> Duration,
    ) -> CountEstimate {
        let mut time = Duration::ZERO;
        let mut sampled = 0;
        while sampled < tasks {
            time += time_of(sampled);
            sampled += 1;
            if self.cancel.is_cancelled() || self.now() >= self.until {
                break;
            }
        }
        CountEstimate {
            core_time: time.mul_f64(tasks as f64 / sampled.max(1) as f64),
            is_cut_short: self.cancel.is_cancelled(),
            ..CountEstimate::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Task i takes i + 1 seconds, and the task `cancelled_in` is the last that may start.
    fn seconds(tasks: u64, until: u64, cancelled_in: u64) -> (u64, bool) {
        let now = Cell::new(Duration::ZERO);
        let cancel = &Cancel::new();
        let sampling = Sampling { clock: &|| now.get(), until: Duration::from_secs(until), cancel };
        let estimate = sampling.extrapolate(tasks, |task| {
            if task == cancelled_in {
                cancel.cancel();
            }
            let time = Duration::from_secs(task + 1);
            now.set(now.get() + time);
            time
        });
        (estimate.core_time().as_secs(), estimate.is_cut_short())
    }

    #[test]
    fn the_sampled_tasks_stand_for_all() {
        assert_eq!(seconds(0, 5, 9), (0, false));
        assert_eq!(seconds(4, 100, 9), (10, false));
        assert_eq!(seconds(300, 5, 9), (600, false));
        assert_eq!(seconds(300, 0, 9), (300, false));
        assert_eq!(seconds(300, 100, 1), (450, true));
    }
}
