//! One combination as the report knows it: its results, its names, and its level of each factor.

use std::collections::BTreeMap;

use nqueens_board::Rules;
use nqueens_plan::Combination;
use nqueens_registry::{ALL_SOLUTIONS, Value};
use nqueens_stats::{Effort, Moments};
use nqueens_sweep::summary::CombinationSummary;
use nqueens_text::show::percent;

use super::factor::Factor;

/// The mark after the name of a combination with trials that were cut short.
pub(crate) const CUT_SHORT: char = '*';
/// The mark after the name of a combination that lacks some of its planned trials.
pub(crate) const UNFINISHED: char = '†';

pub(crate) struct Entry<'a> {
    pub(crate) result: &'a CombinationSummary,
    pub(crate) combination: &'a Combination,
    /// The problem's label, which tells a search for all solutions from a search for one. Only
    /// combinations with the same label are ranked against each other.
    pub(crate) problem: String,
    /// The algorithm's label, with every varied parameter written out, even where it is the
    /// default.
    pub(crate) name: String,
    /// Its value of each parameter that differs between the combinations of this algorithm.
    pub(crate) varied: BTreeMap<&'a str, Value>,
    /// The evaluations of its solved and its failed trials.
    pub(crate) effort: Effort,
    /// The best cost of each trial that failed.
    pub(crate) failed_costs: Moments,
    /// Whether its problem is known, or was proved, to have no solution.
    pub(crate) is_unsolvable: bool,
    pub(crate) has_solved_after_restarts: bool,
}

impl<'a> Entry<'a> {
    /// `defaults` has each parameter that differs between the combinations of this algorithm.
    pub(super) fn new(result: &'a CombinationSummary, defaults: &BTreeMap<&'a str, Value>) -> Self {
        let combination = &*result.combination;
        let tally = result.tally.totals();
        let mut varied = BTreeMap::new();
        for (&key, default) in defaults {
            varied.insert(key, given_value(combination, key).unwrap_or_else(|| default.clone()));
        }
        let goal = if seeks_all(combination) { " (all solutions)" } else { "" };
        Self {
            result,
            combination,
            problem: format!("{}{goal}", combination.problem),
            name: name(combination, &varied),
            varied,
            effort: Effort::new(tally.solved.evaluations, tally.failed.evaluations),
            failed_costs: tally.failed.cost,
            is_unsolvable: combination.problem.board().is_known_unsolvable(),
            has_solved_after_restarts: tally.solved.restarts.sum() > 0,
        }
    }

    /// The name, without the parameters that a chart's axes already show.
    pub(crate) fn name_without(&self, factors: &[Factor<'_>]) -> String {
        let is_shown = |part: &str| {
            part.split_once('=').is_some_and(|(key, _)| factors.contains(&Factor::Parameter(key)))
        };
        let mut name = String::with_capacity(self.name.len());
        let mut is_kept = true;
        for part in self.name.split(':') {
            // A value may have a colon of its own, and what follows that goes with it.
            if part.contains('=') {
                is_kept = !is_shown(part);
            }
            if is_kept {
                name.push_str(if name.is_empty() { "" } else { ":" });
                name.push_str(part);
            }
        }
        name
    }

    /// The problem, without the parts that a chart's axes already show. It may then be empty.
    pub(crate) fn problem_without(&self, factors: &[Factor<'_>]) -> String {
        if !factors.iter().any(|factor| factor.is_problem()) {
            return self.problem.clone();
        }
        let problem = &self.combination.problem;
        let mut parts = Vec::new();
        if !factors.iter().any(|factor| factor.is_board()) {
            parts.push(problem.shape());
        }
        if problem.board().rules() != Rules::Classic {
            parts.push(problem.board().rules().to_string());
        }
        if let Some(draw) = problem.draw()
            && !factors.iter().any(|factor| factor.is_drawn())
        {
            parts.push(draw.to_string());
        }
        parts.join(", ")
    }

    /// Whether a trial succeeds only with the complete set of solutions.
    pub(crate) fn seeks_all(&self) -> bool {
        seeks_all(self.combination)
    }

    /// What a successful trial finds, as a sentence has it.
    pub(crate) fn goal(&self) -> &'static str {
        if self.seeks_all() { "complete set" } else { "solution" }
    }

    pub(crate) fn counts_evaluations(&self) -> bool {
        self.result.estimates.evaluations_mean.is_some()
    }

    /// Whether it has times, but another machine or an earlier release measured them.
    pub(crate) fn has_incomparable_times(&self) -> bool {
        self.result.trials() > 0 && !self.result.has_comparable_times()
    }

    pub(crate) fn has_solved(&self) -> bool {
        self.result.successes() > 0
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.result.estimates.cut_short > 0
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        self.result.trials() < self.combination.trials_planned
    }

    pub(crate) fn is_marked(&self) -> bool {
        self.is_cut_short() || self.is_unfinished()
    }

    pub(crate) fn marked_name(&self) -> String {
        marked(&self.name, &[self])
    }

    /// The marked name as a sentence has it, between backticks.
    pub(crate) fn quoted(&self) -> String {
        marked(&format!("`{}`", self.name), &[self])
    }

    pub(crate) fn success_rate(&self) -> f64 {
        self.result.success_rate().unwrap_or_default()
    }

    /// The success rate as a sentence has it, such as `14.7%`.
    pub(crate) fn percent_solved(&self) -> String {
        format!("{}%", percent(self.success_rate()))
    }

    /// Its value of `factor`, if it has one.
    pub(crate) fn level(&self, factor: Factor<'_>) -> Option<Value> {
        let queens = self.result.queens();
        let size = self.result.size();
        match factor {
            Factor::Queens => Some(Value::Whole(queens.into())),
            Factor::Board => Some(Value::Word(format!("{queens} on {size}"))),
            Factor::Instance => {
                let name = self.combination.problem.instance_name()?.trim_end_matches(".param");
                let is_full = queens == size.shorter_side();
                Some(Value::Word(if is_full {
                    name.to_owned()
                } else {
                    format!("{queens} on {name}")
                }))
            }
            Factor::Drawn(_) => Some(Value::Whole(self.combination.problem.draw()?.count)),
            Factor::Parameter(key) => self.varied.get(key).cloned(),
        }
    }
}

/// `name`, followed by each mark that applies to any of `entries`.
pub(crate) fn marked(name: &str, entries: &[&Entry<'_>]) -> String {
    let mut name = name.to_owned();
    if entries.iter().any(|entry| entry.is_cut_short()) {
        name.push(CUT_SHORT);
    }
    if entries.iter().any(|entry| entry.is_unfinished()) {
        name.push(UNFINISHED);
    }
    name
}

/// The parameters that a combination's label names, with their values. Unlike its resolved
/// parameters, they are the same on every size of board.
pub(super) fn parameters_in_label(combination: &Combination) -> BTreeMap<&str, &str> {
    let parts_after_algorithm = combination.label.split(':').skip(1);
    parts_after_algorithm.filter_map(|part| part.split_once('=')).collect()
}

/// The value or formula that the combination has for `key`, unless it leaves that to the default.
fn given_value(combination: &Combination, key: &str) -> Option<Value> {
    if let Some(formula) = combination.formula(key) {
        Some(Value::Formula(formula.into()))
    } else if parameters_in_label(combination).contains_key(key) {
        combination.parameters.get(key).cloned()
    } else {
        None
    }
}

fn name(combination: &Combination, varied: &BTreeMap<&str, Value>) -> String {
    let mut parameters = BTreeMap::new();
    for (key, value) in parameters_in_label(combination) {
        parameters.insert(key, value.to_owned());
    }
    for (&key, value) in varied {
        parameters.insert(key, value.to_string());
    }
    let mut name = combination.algorithm.clone();
    for (key, value) in parameters {
        name.extend([":", key, "=", &value]);
    }
    name
}

fn seeks_all(combination: &Combination) -> bool {
    let (goal, all) = ALL_SOLUTIONS;
    combination.parameters.get(goal).is_some_and(|value| value.to_string() == all)
}
