//! Takes samples on many threads until a goal is met.
//!
//! Each sample has a number, and its own seed. The values are added in the order of those numbers.
//! The work goes in rounds, and the length of a round depends only on the rounds before it. So
//! neither the threads nor the timing can change an answer.

use std::ops::Range;
use std::sync::Mutex;

use nqueens_search::{Cancel, Rng, Seed};
use rayon::prelude::*;

use crate::tally::Tally;
use crate::tree::{Sample, TreeSampler};
use crate::{Estimate, Estimator};

/// The samples of the first round. On an open board, they are enough for an interval.
const FIRST_ROUND: u64 = 200;

/// The work after which an estimation that still has no interval gives up. It is about ten seconds
/// on one core.
pub(crate) const WORK_LIMIT: u64 = 500_000_000;

/// An estimation never gives up before this many samples, which matters on huge boards.
const FEWEST_TO_GIVE_UP: u64 = 1_000;

/// The work that a thread takes at once. It is a few milliseconds, so handing it out costs little.
const WORK_OF_A_TASK: u64 = 100_000;

/// The work of each thread in one call of `advance`, and its fewest tasks. The threads wait for
/// each other at the end of each call.
const WORK_OF_A_STEP: u64 = 20_000_000;
const FEWEST_TASKS: u64 = 4;

/// A round aims a fiftieth beyond the samples that seem to be needed. Otherwise it would often fall
/// just short, and many tiny rounds would follow.
const SPARE_DIVISOR: u64 = 50;

/// Few samples judge the variance poorly, so one round multiplies the samples by at most this.
const MOST_GROWTH: u64 = 4;

/// When to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Stop once the 95% interval is within this share of the estimate, such as 0.01. If there is
    /// still no interval after about ten seconds of work, give up.
    Precision(f64),
    /// Stop after this many samples.
    Samples(u64),
}

/// An estimate that is still being made. It can be watched and stopped.
#[derive(Debug)]
pub struct Estimation<'a> {
    estimator: &'a Estimator,
    goal: Goal,
    seed: Seed,
    pub(crate) work_limit: u64,
    tally: Tally,
    /// The number of samples at which the goal is looked at next.
    end_of_round: u64,
    samplers: TreeSamplers<'a>,
}

impl<'a> Estimation<'a> {
    pub(crate) fn new(estimator: &'a Estimator, goal: Goal, seed: Seed) -> Self {
        let end_of_round = match goal {
            _ if estimator.exact.is_some() => 0,
            Goal::Precision(_) => FIRST_ROUND,
            Goal::Samples(samples) => samples,
        };
        let samplers = TreeSamplers::new(estimator);
        Self {
            estimator,
            goal,
            seed,
            work_limit: WORK_LIMIT,
            tally: Tally::EMPTY,
            end_of_round,
            samplers,
        }
    }

    /// Whether the goal is met, or given up.
    pub fn is_finished(&self) -> bool {
        self.tally.samples == self.end_of_round
    }

    /// Takes some more samples on the current rayon pool. It works for a moment, but each thread
    /// takes at least a few samples. It returns early if `cancel` is raised.
    pub fn advance(&mut self, cancel: &Cancel) {
        if self.is_finished() {
            return;
        }
        // Before the first sample, all that is known is the work of its first stage.
        let work_of_a_sample = self.tally.work.checked_div(self.tally.samples);
        let work_of_a_sample = work_of_a_sample.unwrap_or(self.estimator.root.squares.len() as u64);
        let task_length = (WORK_OF_A_TASK / work_of_a_sample).max(1);
        let tasks_each = (WORK_OF_A_STEP / (task_length * work_of_a_sample)).max(FEWEST_TASKS);
        let start = self.tally.samples;
        let length = task_length * tasks_each * rayon::current_num_threads() as u64;
        let end = self.end_of_round.min(start.saturating_add(length));
        let tasks: Vec<Range<u64>> = (start..end)
            .step_by(task_length as usize)
            .map(|first| first..end.min(first + task_length))
            .collect();

        let seed_of = self.seed.trials(&self.estimator.problem);
        let run_task = |task: Range<u64>| -> Option<Vec<Sample>> {
            self.samplers.with(|sampler| {
                task.map(|number| sampler.sample(&mut Rng::new(seed_of(number)), cancel)).collect()
            })
        };
        let results: Vec<_> = tasks.into_par_iter().with_max_len(1).map(run_task).collect();
        // Whatever follows a cancelled task is dropped, so that no sample is missing from the
        // middle.
        for sample in results.into_iter().map_while(|samples| samples).flatten() {
            self.tally.add(sample.value, sample.work);
        }
        if self.is_finished() {
            self.end_of_round = self.end_of_next_round();
        }
    }

    /// What the samples so far say.
    pub fn estimate(&self) -> Estimate {
        match self.estimator.exact {
            Some(count) => Estimate::of_exact(count),
            None => self.tally.estimate(),
        }
    }

    /// The number of samples so far.
    pub fn samples(&self) -> u64 {
        self.tally.samples
    }

    /// About how many samples the whole estimation will take.
    pub fn expected_samples(&self) -> u64 {
        self.samples_needed().unwrap_or(0).max(self.end_of_round)
    }

    /// The samples that would meet the precision, if there is an interval to judge by.
    fn samples_needed(&self) -> Option<u64> {
        let Goal::Precision(wanted) = self.goal else { return None };
        let ratio = libm::log1p(self.estimate().precision()?) / libm::log1p(wanted);
        Some((self.tally.samples as f64 * ratio * ratio).ceil() as u64)
    }

    fn end_of_next_round(&self) -> u64 {
        let samples = self.tally.samples;
        if matches!(self.goal, Goal::Samples(_)) {
            return samples;
        }
        match self.samples_needed() {
            Some(needed) if needed <= samples => samples,
            Some(needed) => {
                needed.saturating_add(samples / SPARE_DIVISOR).min(MOST_GROWTH * samples)
            }
            None if self.tally.work >= self.work_limit && samples >= FEWEST_TO_GIVE_UP => samples,
            None => samples + samples / 2,
        }
    }
}

/// The tree samplers that no thread is using. They are kept, because their buffers are slow to
/// make.
#[derive(Debug)]
pub(crate) struct TreeSamplers<'a> {
    estimator: &'a Estimator,
    idle: Mutex<Vec<TreeSampler<'a>>>,
}

impl<'a> TreeSamplers<'a> {
    pub(crate) fn new(estimator: &'a Estimator) -> Self {
        Self { estimator, idle: Mutex::default() }
    }

    pub(crate) fn with<T>(&self, work: impl FnOnce(&mut TreeSampler<'a>) -> T) -> T {
        let idle = || self.idle.lock().expect("no thread panics while it holds the list");
        let sampler = idle().pop();
        let mut sampler = sampler.unwrap_or_else(|| TreeSampler::new(self.estimator));
        let result = work(&mut sampler);
        idle().push(sampler);
        result
    }
}
