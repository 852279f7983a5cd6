//! Predicts the time and the memory of a count, from a small part of it.
//!
//! The first tasks are a fair sample of all tasks. Each of them is timed on a few of its sets of
//! odd rows, and the time is scaled up. Making the streamed lists is timed separately, because a
//! count makes most of them only once. The same lists show how much memory the count needs.

use std::time::Duration;

use super::Join;
use super::cache::Cache;
use super::lines::LineSet;
use super::lines::Parity::Odd;
use super::memory::{self, CACHE_BUDGET};
use super::placements::Placements;
use super::quarter::Colour::{Dark, Light};
use super::quarter::Quarter;
use super::worker::Worker;
use crate::estimate::{CountEstimate, Sampling};

/// How many of a task's sets of odd rows are timed. They are few, so that there is time for many
/// tasks.
const SAMPLED_ROW_SETS: usize = 3;

/// How many lists are made for each shape of quarter.
const SAMPLED_LISTS: usize = 32;

/// What it takes to make every streamed list once.
#[derive(Default)]
struct AllLists {
    time: Duration,
    bytes: u64,
    bytes_of_largest: u64,
}

impl Join {
    pub(crate) fn estimate(&self, sampling: &Sampling) -> CountEstimate {
        let lists = self.sample_lists(sampling);
        let cached_bytes = lists.bytes.min(CACHE_BUDGET);
        let share_cached = cached_bytes as f64 / lists.bytes.max(1) as f64;

        let mut worker = self.worker();
        let tasks = sampling.extrapolate(self.tasks(), |number| {
            self.estimate_task(number, share_cached, &mut worker, sampling)
        });
        CountEstimate {
            core_time: tasks.core_time + lists.time.mul_f64(share_cached),
            shared_bytes: cached_bytes,
            thread_bytes: memory::likely_per_worker(self.n, lists.bytes_of_largest),
            ..tasks
        }
    }

    /// The time that one task would take if `share_cached` of its lists were in the cache already.
    fn estimate_task(
        &self,
        number: u64,
        share_cached: f64,
        worker: &mut Worker<'_>,
        sampling: &Sampling,
    ) -> Duration {
        let task = self.tasks.get(number);
        let all: Vec<_> = task.odd_rows().collect();
        let step = all.len().div_ceil(SAMPLED_ROW_SETS);
        let first = number as usize % step;
        let sampled: Vec<_> = all.iter().copied().skip(first).step_by(step).collect();

        let cache = Cache::new(self.n, u64::MAX);
        let start = sampling.now();
        for &(dark_rows, _) in &sampled {
            for colour in [Dark, Light] {
                cache.get(Quarter::new(self.n, colour, Odd), colour.lines(dark_rows));
            }
        }
        let lists_made = sampling.now();

        // The worker asks for its first set of odd rows as soon as it has set up the held quarters.
        let mut set_up = None;
        let odd_rows = sampled.iter().copied().inspect(|_| {
            set_up.get_or_insert_with(|| sampling.now());
        });
        worker.count_rows(task, odd_rows, &cache, sampling.cancel);
        let end = sampling.now();
        let set_up = set_up.unwrap_or(end);

        let time_to_set_up = set_up - lists_made;
        let time_of_sample = (lists_made - start).mul_f64(1.0 - share_cached) + (end - set_up);
        time_to_set_up + time_of_sample.mul_f64(all.len() as f64 / sampled.len() as f64)
    }

    fn sample_lists(&self, sampling: &Sampling) -> AllLists {
        let mut row_sets: Vec<_> = LineSet::all(Odd.lines(self.n)).collect();
        row_sets.sort_unstable();
        let step = row_sets.len().div_ceil(SAMPLED_LISTS);
        // On an even board, the quarters of both colours have one shape and share their lists.
        let colours: &[_] = if self.n.is_multiple_of(2) { &[Dark] } else { &[Dark, Light] };
        let mut lists = AllLists::default();
        let start = sampling.now();
        for &colour in colours {
            for &rows in row_sets.iter().skip(step / 2).step_by(step) {
                let bytes = Placements::new(Quarter::new(self.n, colour, Odd), rows).bytes();
                lists.bytes += step as u64 * bytes;
                lists.bytes_of_largest = lists.bytes_of_largest.max(bytes);
            }
        }
        lists.time = (sampling.now() - start) * step as u32;
        lists
    }
}
