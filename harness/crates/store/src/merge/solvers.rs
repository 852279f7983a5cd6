//! Checks that every part of a sweep was run with the same solvers.
//!
//! A user's own solver can change between one shard and the next. So each part keeps how a few
//! known trials ended, and the parts must agree on those. A merge itself runs no solver.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use nqueens_plan::Plan;
use nqueens_sweep::known::KnownTrials;
use nqueens_sweep::repeat::{Difference, known_from_rows};
use nqueens_text::{Result, refuse};

use super::find;

/// What the parts know about their solvers, taken together.
pub(super) struct Solvers {
    /// One for each combination of the plan.
    pub(super) known: Vec<KnownTrials>,
    /// For each combination, whether some part gave one result in many consecutive trials.
    pub(super) had_streak: Vec<bool>,
    /// The algorithms that some part knows not to repeat themselves.
    pub(super) unrepeatable: BTreeSet<String>,
}

impl Solvers {
    /// Refuses `parts` that ended the same trial of `plan` differently.
    pub(super) fn require_same(plan: &Plan, parts: &[PathBuf]) -> Result<Self> {
        let mut known = vec![KnownTrials::default(); plan.combinations.len()];
        let mut had_streak = vec![false; plan.combinations.len()];
        let mut unrepeatable = BTreeSet::new();
        if !plan.combinations.iter().any(|combination| combination.is_custom()) {
            return Ok(Self { known, had_streak, unrepeatable });
        }
        let mut differences = BTreeMap::new();
        for path in parts {
            let saved = find::read(path)?.extended(plan.clone());
            let rows = saved.read_rows(path)?;
            let state = &saved.state;
            unrepeatable.extend(state.unrepeatable_algorithms());
            for (index, (combination, progress)) in state.combinations().enumerate() {
                if !combination.is_custom() {
                    continue;
                }
                had_streak[index] |= progress.had_streak;
                let mut known_here = progress.known.clone();
                if known_here.is_empty() {
                    known_here = known_from_rows(state, index, &rows)?;
                }
                if let Some(trial) = known[index].first_difference(&known_here) {
                    let difference = Difference::new(state, index, trial);
                    differences.entry(combination.algorithm.clone()).or_insert((path, difference));
                }
                known[index].merge(&known_here);
            }
        }
        differences.retain(|algorithm, _| !unrepeatable.contains(algorithm));
        if let Some((path, difference)) = differences.values().next() {
            refuse!(
                "the parts were run with different versions of a solver: {difference} in {} than \
                 in another part. Run the older parts again with --overwrite",
                path.display()
            );
        }
        Ok(Self { known, had_streak, unrepeatable })
    }
}
