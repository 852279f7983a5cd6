//! Which of a combination's random instances were solved, and which were said to have no solution.
//!
//! Trial 7 has the same instance in every combination of one problem. So these two sets show
//! whether one solver's "no solution" is contradicted by another's verified board, even if no rows
//! are kept.

use std::collections::BTreeMap;

use nqueens_plan::Plan;
use nqueens_search::Stop;
use serde::{Deserialize, Serialize};

/// Later trials are left out, so that a tally stays small.
const KEPT_TRIALS: u64 = 1 << 16;

/// How each trial ended. It is empty unless the instances are random, and some solver of the same
/// problem is not built in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdicts {
    solved: TrialSet,
    unsolvable: TrialSet,
}

/// A bit for each trial, in numbered words of 32.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u32)>", into = "Vec<(u32, u32)>")]
struct TrialSet(BTreeMap<u32, u32>);

impl Verdicts {
    /// Whether the combination at `index` should keep them. The combinations of one problem are
    /// consecutive.
    pub(crate) fn are_wanted(plan: &Plan, index: usize) -> bool {
        let problem = &plan.combinations[index].problem;
        if problem.draw().is_none() {
            return false;
        }
        let (before, after) = plan.combinations.split_at(index);
        let earlier = before.iter().rev().take_while(|combination| combination.problem == *problem);
        let later = after.iter().take_while(|combination| combination.problem == *problem);
        earlier.chain(later).any(|combination| combination.is_custom())
    }

    #[cold]
    pub(crate) fn record(&mut self, trial: u64, stop: Stop) {
        let trials = match stop {
            Stop::Solved => &mut self.solved,
            Stop::NoSolution => &mut self.unsolvable,
            _ => return,
        };
        if trial < KEPT_TRIALS {
            let trial = trial as u32;
            trials.add_word(trial / u32::BITS, 1 << (trial % u32::BITS));
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.solved.merge(&other.solved);
        self.unsolvable.merge(&other.unsolvable);
    }

    /// The first trial that these call unsolvable, and that `other` has solved.
    pub(crate) fn first_refuted_by(&self, other: &Self) -> Option<u64> {
        for (&index, &claimed) in &self.unsolvable.0 {
            let solved = other.solved.0.get(&index).copied().unwrap_or(0);
            let refuted = claimed & solved;
            if refuted != 0 {
                let first_of_word = u64::from(index) * u64::from(u32::BITS);
                return Some(first_of_word + u64::from(refuted.trailing_zeros()));
            }
        }
        None
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl TrialSet {
    fn merge(&mut self, other: &Self) {
        for (&index, &bits) in &other.0 {
            self.add_word(index, bits);
        }
    }

    fn add_word(&mut self, index: u32, bits: u32) {
        *self.0.entry(index).or_default() |= bits;
    }
}

impl From<Vec<(u32, u32)>> for TrialSet {
    fn from(words: Vec<(u32, u32)>) -> Self {
        Self(words.into_iter().collect())
    }
}

impl From<TrialSet> for Vec<(u32, u32)> {
    fn from(trials: TrialSet) -> Self {
        trials.0.into_iter().collect()
    }
}
