//! A sweep seen as an experiment: what its combinations are called, and what was varied between
//! them.
//!
//! A summary is only a list of combinations. The report needs to know which things differ between
//! them, because those become the axes of its charts. Statisticians call such a thing a *factor*,
//! and each of its values a *level*.

mod entry;
mod factor;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use nqueens_plan::Combination;
use nqueens_plan::Setups;
use nqueens_registry::Value;
use nqueens_sweep::summary::Summary;

use self::entry::parameters_in_label;
pub(crate) use self::entry::{CUT_SHORT, Entry, UNFINISHED, marked};
pub(crate) use self::factor::Factor;
use crate::lists::group_by;

pub(crate) struct Study<'a> {
    pub(crate) entries: Vec<Entry<'a>>,
    /// The parts of the problem come first, if they were varied.
    pub(crate) factors: Vec<Factor<'a>>,
    /// The number of points in the longest curve.
    pub(crate) curve_length: usize,
    /// The fixed queens, blocked squares and starts that the combinations were given.
    pub(crate) setups: &'a Setups,
}

impl<'a> Study<'a> {
    pub(crate) fn new(summary: &'a Summary) -> Self {
        let combinations: Vec<&Combination> =
            summary.combinations.iter().map(|result| &*result.combination).collect();
        let mut varied_by_algorithm = BTreeMap::new();
        for (algorithm, own_combinations) in
            group_by(combinations.iter().copied(), |combination| combination.algorithm.as_str())
        {
            varied_by_algorithm.insert(algorithm, varied_parameters(&own_combinations));
        }

        // One combination's proof that an instance has no solution holds for every combination on
        // that instance.
        let mut proved_unsolvable = HashSet::new();
        for result in &summary.combinations {
            let problem = &result.combination.problem;
            if result.proved_unsolvable() > Some(0) && problem.instance_name().is_some() {
                proved_unsolvable.insert(problem);
            }
        }
        // But a program's proof is only its claim, and a verified solution shows that the claim is
        // false.
        for result in summary.combinations.iter().filter(|result| result.successes() > 0) {
            proved_unsolvable.remove(&result.combination.problem);
        }
        let mut entries = Vec::new();
        for result in &summary.combinations {
            let mut entry =
                Entry::new(result, &varied_by_algorithm[result.combination.algorithm.as_str()]);
            entry.is_unsolvable |= proved_unsolvable.contains(&result.combination.problem);
            entries.push(entry);
        }

        let keys: BTreeSet<&str> =
            varied_by_algorithm.values().flat_map(BTreeMap::keys).copied().collect();
        let mut factors = Vec::new();
        factors.extend(drawn_factor(&combinations));
        factors.extend(board_factor(&combinations));
        factors.extend(keys.into_iter().map(Factor::Parameter));
        Self {
            entries,
            factors,
            curve_length: summary.curve_length(),
            setups: &summary.head.plan.given,
        }
    }

    /// The combinations that have run any trials.
    pub(crate) fn measured(&self) -> impl Iterator<Item = &Entry<'a>> + Clone {
        self.entries.iter().filter(|entry| entry.result.trials() > 0)
    }

    /// The factor of a study of a phase transition: how many of something each trial draws.
    pub(crate) fn drawn_factor(&self) -> Option<Factor<'a>> {
        self.factors.iter().copied().find(|factor| factor.is_drawn())
    }
}

fn drawn_factor<'a>(combinations: &[&Combination]) -> Option<Factor<'a>> {
    let mut draws = combinations.iter().filter_map(|combination| combination.problem.draw());
    let first = draws.next()?;
    draws.any(|draw| draw != first).then_some(Factor::Drawn(first.kind))
}

/// What tells the boards apart, if there are several.
fn board_factor<'a>(combinations: &[&Combination]) -> Option<Factor<'a>> {
    let mut instances = BTreeSet::new();
    let mut boards = BTreeSet::new();
    let mut queen_counts = BTreeSet::new();
    for combination in combinations {
        let board = combination.problem.board();
        instances.insert(combination.problem.instance_name());
        boards.insert((board.queens(), board.size()));
        queen_counts.insert(board.queens());
    }
    if instances.len() > 1 {
        Some(Factor::Instance)
    } else if boards.len() <= 1 {
        None
    } else if queen_counts.len() == boards.len() {
        Some(Factor::Queens)
    } else {
        Some(Factor::Board)
    }
}

/// The parameters that differ between one algorithm's combinations, each with its default.
fn varied_parameters<'a>(combinations: &[&'a Combination]) -> BTreeMap<&'a str, Value> {
    let given: Vec<_> =
        combinations.iter().map(|combination| parameters_in_label(combination)).collect();
    let keys: BTreeSet<&str> = given.iter().flat_map(BTreeMap::keys).copied().collect();
    let mut varied = BTreeMap::new();
    for key in keys {
        if given.iter().any(|own| own.get(key) != given[0].get(key)) {
            varied.insert(key, default_value(combinations, key));
        }
    }
    varied
}

/// The value of `key` in the combinations that do not set it. It is `auto` if it depends on the
/// board.
fn default_value(combinations: &[&Combination], key: &str) -> Value {
    let unset = combinations
        .iter()
        .filter(|combination| !parameters_in_label(combination).contains_key(key));
    let values: Vec<&Value> =
        unset.filter_map(|combination| combination.parameters.get(key)).collect();
    match values[..] {
        [first, ref others @ ..] if others.iter().all(|&value| value == first) => first.clone(),
        _ => Value::Word("auto".to_owned()),
    }
}
