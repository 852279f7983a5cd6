//! A checked experiment: the combinations to run, and the terms that they share.
//!
//! A folder's work is kept when a new plan only adds to the old one. So most of this module
//! compares two plans, and says how they differ.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use nqueens_text::show::{counted, grouped};
use nqueens_text::{Result, refuse};
use serde::{Deserialize, Serialize};

use crate::combination::Combination;
use crate::format;
use crate::shard::Shard;
use crate::terms::Terms;

/// A message names this many of the combinations that a plan has dropped, and counts the others.
const MAX_COMBINATIONS_NAMED: usize = 3;

/// The combinations of a sweep, and the terms on which they run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// What applies to every combination.
    pub terms: Terms,
    /// Shared, so that the states and summaries of a huge grid are cheap to copy.
    #[serde(rename = "cells")]
    pub combinations: Vec<Arc<Combination>>,
}

impl Plan {
    /// The earliest stored format that can hold it, given whether any of its finished trials
    /// counted its backtracks.
    pub fn format_version(&self, has_backtracks: bool) -> u32 {
        format::earliest(&self.terms, &self.combinations, has_backtracks)
    }

    /// How this plan differs from an `earlier` one, other than by adding to it.
    pub fn conflicts_with(&self, earlier: &Self) -> Vec<String> {
        let mut conflicts = changed_terms(&earlier.terms, &self.terms);

        let ids: HashSet<u64> =
            self.combinations.iter().map(|combination| combination.id()).collect();
        let mut dropped =
            earlier.combinations.iter().filter(|combination| !ids.contains(&combination.id()));
        for combination in dropped.by_ref().take(MAX_COMBINATIONS_NAMED) {
            conflicts.push(format!("{combination} is left out"));
        }
        let more = dropped.count();
        if more > 0 {
            conflicts
                .push(format!("the same is true of {}", counted(more as u64, "more combination")));
        }
        conflicts
    }

    /// Why the work of an `earlier` plan does not count towards this one; empty if all of it does.
    pub fn obstacles_to_continuing(&self, earlier: &Self) -> Vec<String> {
        let conflicts = self.conflicts_with(earlier);
        if !conflicts.is_empty() {
            return conflicts;
        }
        let combinations: HashMap<_, _> =
            self.combinations.iter().map(|combination| (combination.id(), combination)).collect();
        for old in &earlier.combinations {
            if let Some(new) = combinations.get(&old.id())
                && let Some(change) = changed_default(old, &earlier.terms, new, &self.terms)
            {
                return vec![change];
            }
        }
        Vec::new()
    }

    /// Whether both plans run exactly the same trials.
    pub fn is_same_work(&self, other: &Self) -> bool {
        self.conflicts_with(other).is_empty() && other.conflicts_with(self).is_empty()
    }

    /// Refuses a `shard` that could not tell when its combinations are finished.
    pub fn check_split(&self, shard: Shard) -> Result<()> {
        if shard != Shard::WHOLE && !self.terms.precision.is_unset() {
            refuse!(
                "a sweep with {} cannot be split into shards, because one shard cannot tell when a \
                 combination is precise enough. Leave out --shard, or replace the precision with a \
                 number of --trials",
                self.terms.precision
            );
        }
        Ok(())
    }

    /// The trials that are `left`, in words.
    pub fn trials_left(&self, left: u128) -> String {
        let about = if self.terms.precision.is_unset() { "" } else { "about " };
        format!("trials left: {about}{}", grouped(left))
    }

    /// A name for its folder, from its first combination and a checksum of the whole plan.
    pub fn name(&self) -> String {
        let hint = match self.combinations.first() {
            Some(combination) => {
                format!("{}-n{}", combination.algorithm, combination.problem.board().queens())
            }
            None => String::new(),
        };
        format!("{hint}-{:08x}", crc32fast::hash(self.identity().as_bytes()))
    }

    /// The text that a plan's name is a checksum of. A sweep finds its folder again by that name,
    /// so a new term may add to this text only when it is in use.
    fn identity(&self) -> String {
        let Terms { trials, seed, budget, summary_only, curves, theory, .. } = &self.terms;
        let mut ids: Vec<u64> =
            self.combinations.iter().map(|combination| combination.id()).collect();
        ids.sort_unstable();
        let mut identity =
            format!("{trials} {seed} {budget} {summary_only} {curves} {theory} {ids:?}");
        if self.terms.history {
            identity += " history";
        }
        if self.terms.boards {
            identity += " boards";
        }
        for (flag, value) in self.terms.precision.flags() {
            identity += flag;
            identity += &value;
        }
        // People edit a program and repeat the command. The new version then gets a new folder.
        let programs = self.combinations.iter().filter(|combination| combination.program);
        let versions: BTreeSet<_> =
            programs.filter_map(|combination| combination.code_version.as_deref()).collect();
        for version in versions {
            identity += version;
        }
        identity
    }
}

/// The terms that have changed. It is no change to ask for more trials, for a tighter precision,
/// or for the exact values.
fn changed_terms(old: &Terms, new: &Terms) -> Vec<String> {
    let mut changes = Vec::new();
    let mut add = |term: &str, before: &dyn Display, after: &dyn Display| {
        changes.push(format!("{term} changed from {before} to {after}"));
    };
    if new.seed != old.seed {
        add("--seed", &old.seed, &new.seed);
    }
    if new.budget != old.budget {
        add("the budget", &old.budget, &new.budget);
    }
    if new.trials < old.trials {
        add("--trials", &grouped(old.trials), &grouped(new.trials));
    }
    if !new.precision.asks_as_much_as(old.precision) {
        add("the precision", &old.precision, &new.precision);
    }
    let on_or_off = |is_on: bool| if is_on { "on" } else { "off" };
    for (flag, was_on, is_on) in [
        ("--summary-only", old.summary_only, new.summary_only),
        ("--curves", old.curves, new.curves),
        ("--history", old.history, new.history),
        ("--boards", old.boards, new.boards),
    ] {
        if is_on != was_on {
            add(flag, &on_or_off(was_on), &on_or_off(is_on));
        }
    }
    if old.theory && !new.theory {
        add("--theory", &"on", &"off");
    }
    changes
}

/// How two combinations with one id differ. An id leaves out the version of the code, and the
/// defaults, which another release may set otherwise.
fn changed_default(
    old: &Combination,
    old_terms: &Terms,
    new: &Combination,
    new_terms: &Terms,
) -> Option<String> {
    if old.code_version != new.code_version {
        return Some(format!("{old} was run with another version of its code"));
    }
    let recorded = |combination: &Combination, terms: &Terms| {
        terms.limits_of(combination).recorded(combination.budget)
    };
    if recorded(old, old_terms) != recorded(new, new_terms) {
        return Some(format!("the budget of {old} changed from {} to {}", old.budget, new.budget));
    }
    for (key, before) in old.parameters.iter() {
        if let Some(after) = new.parameters.get(key)
            && after.to_string() != before.to_string()
        {
            return Some(format!("in {old}, `{key}` changed from {before} to {after}"));
        }
    }
    None
}
