//! How far a count has got, as it is stored.
//!
//! Tasks end in nearly the order in which they begin. So the state holds how many of the first
//! tasks are all finished, and it lists the few later ones that are finished too. It stays small
//! however long the count is.

use std::collections::BTreeSet;

use nqueens_board::Problem;
use nqueens_exact::{Count, Counter};
use nqueens_plan::shard::Shard;
use serde::{Deserialize, Serialize};

use crate::plan::Plan;

/// No count gets as far as this, and below it no sum of shards can overflow.
const IMPOSSIBLE_TOTAL: u128 = 1 << 100;

/// One shard's finished tasks, and what they found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// What is counted.
    pub plan: Plan,
    /// Which share of the tasks this is.
    pub shard: Shard,
    /// This many of the shard's first tasks are all finished.
    #[serde(rename = "finished_run")]
    finished_prefix: u64,
    /// The later tasks that are finished too, each as its index among the shard's tasks.
    finished_later: BTreeSet<u64>,
    /// The solutions that the finished tasks found.
    pub solutions: u128,
    /// What must be added to the solutions to give the [weight](Self::weight).
    symmetric: u128,
}

impl State {
    /// Nothing is finished yet. `counter` counts `problem`, up to symmetry if `unique`.
    pub fn new(problem: &Problem, counter: &Counter, unique: bool, shard: Shard) -> Self {
        Self {
            plan: Plan::new(problem, counter, unique),
            shard,
            finished_prefix: 0,
            finished_later: BTreeSet::new(),
            solutions: 0,
            symmetric: 0,
        }
    }

    /// Whether a real count could have this state. Check it after reading a file, before any other
    /// use.
    pub fn is_possible(&self) -> bool {
        let is_later = |index: &u64| *index > self.finished_prefix && *index < self.tasks();
        matches!(self.plan.symmetries, 1 | 2 | 4 | 8)
            && self.finished_prefix <= self.tasks()
            && self.finished_later.iter().all(is_later)
            && self.solutions.max(self.symmetric) < IMPOSSIBLE_TOTAL
    }

    /// Adds up the finished `shards` of a count. Returns `None` if their sum has a fraction of a
    /// class, because then one of them must be wrong.
    pub fn sum(mut shards: impl Iterator<Item = Self>) -> Option<Self> {
        let mut whole = shards.next()?;
        for shard in shards {
            whole.solutions += shard.solutions;
            whole.symmetric += shard.symmetric;
        }
        whole.shard = Shard::WHOLE;
        whole.finished_prefix = whole.plan.tasks;
        whole.weight().is_multiple_of(whole.plan.symmetries.into()).then_some(whole)
    }

    /// The classes of solutions, times the number of symmetries.
    pub(crate) fn weight(&self) -> u128 {
        self.solutions + self.symmetric
    }

    /// The number of the shard's tasks.
    pub fn tasks(&self) -> u64 {
        self.shard.share_len(0..self.plan.tasks, 0)
    }

    /// How many of the shard's tasks are finished.
    pub fn finished(&self) -> u64 {
        self.finished_prefix + self.finished_later.len() as u64
    }

    /// Whether all of the shard's tasks are finished.
    pub fn is_finished(&self) -> bool {
        self.finished() == self.tasks()
    }

    /// The counter's numbers for the tasks still to do.
    pub(crate) fn pending(&self) -> Vec<u64> {
        let mut pending = Vec::new();
        for (index, task) in (0..).zip(self.shard.share(0..self.plan.tasks, 0)) {
            if index >= self.finished_prefix && !self.finished_later.contains(&index) {
                pending.push(task);
            }
        }
        pending
    }

    /// Adds the result of a pending task.
    pub(crate) fn record(&mut self, task: u64, count: Count) {
        self.solutions += count.solutions;
        self.symmetric += count.symmetric;
        self.finished_later.insert(task / self.shard.count());
        while self.finished_later.remove(&self.finished_prefix) {
            self.finished_prefix += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_add_up_past_32_and_64_bits() {
        let problem = Problem::square(12).unwrap();
        let counter = Counter::new(&problem).unwrap();
        for (each, total) in [(2_484_028_924, "4968057848"), (1 << 63, "18446744073709551616")] {
            let shards = (0..2).map(|index| {
                let empty = State::new(&problem, &counter, false, Shard::new(index, 2).unwrap());
                let stored = serde_json::to_string(&State { solutions: each, ..empty }).unwrap();
                serde_json::from_str(&stored).unwrap()
            });
            let answer = crate::Answer::of(&State::sum(shards).unwrap());
            assert_eq!(answer.to_string(), format!("{total} solutions"));
            let json = serde_json::to_string(&answer).unwrap();
            assert!(json.contains(&format!("\"solutions\":{total},")));
        }
    }

    #[test]
    fn tasks_can_finish_in_any_order() {
        let problem = Problem::square(12).unwrap();
        let counter = Counter::new(&problem).unwrap();
        let mut state = State::new(&problem, &counter, false, Shard::new(1, 3).unwrap());
        let mut pending = state.pending();
        assert_eq!(pending[..3], [1, 4, 7]);
        while !pending.is_empty() {
            assert!(!state.is_finished());
            state.record(pending.remove(7 % pending.len()), Count::default());
            assert!(state.is_possible());
            assert_eq!(state.pending(), pending);
        }
        assert!(state.is_finished() && state.finished_later.is_empty());
    }
}
