//! Finds what is wrong with a summary that parses, but that no sweep could have written.
//!
//! Anybody can edit `summary.json`, and the report trusts the sums in it.

use nqueens_plan::{CombinationProblem, Exact};
use nqueens_text::show::excerpt;

use super::combination::CombinationSummary;
use super::head::Head;
use crate::tally::Measures;

/// A sum of probabilities may pass 1 by this much, through rounding.
const ROUNDING: f64 = 1e-9;

pub(super) fn first_fault(head: &Head, combinations: &[CombinationSummary]) -> Option<String> {
    let Some(first) = combinations.first() else {
        return Some("it has no combinations".to_owned());
    };
    for result in combinations {
        let problem = &result.combination.problem;
        let fault = fault_in_numbers(result)
            .or_else(|| fault_in_problem(problem, &first.combination.problem, head));
        if let Some(fault) = fault {
            return Some(format!("in {}, {fault}", excerpt(&result.combination.to_string())));
        }
    }
    None
}

fn fault_in_problem(
    problem: &CombinationProblem,
    first: &CombinationProblem,
    head: &Head,
) -> Option<&'static str> {
    if !are_of_one_kind(problem, first) {
        Some("the problem is of another kind than the first")
    } else if problem.digest().is_some() && problem.given(&head.plan.given).is_none() {
        Some("the squares of the problem are missing")
    } else {
        None
    }
}

/// Whether they have the same columns in a table.
fn are_of_one_kind(one: &CombinationProblem, other: &CombinationProblem) -> bool {
    let kind_of_draw = |problem: &CombinationProblem| problem.draw().map(|draw| draw.kind);
    one.instance_name().is_some() == other.instance_name().is_some()
        && kind_of_draw(one) == kind_of_draw(other)
}

fn fault_in_numbers(result: &CombinationSummary) -> Option<&'static str> {
    let tally = result.tally.unpack();
    if tally.proved_unsolvable > Some(tally.failed.steps.count())
        || tally.reports.crashed > tally.failed.steps.count()
        || tally.backtracks.count() > tally.trials()
        || !adds_up(&tally.solved)
        || !adds_up(&tally.failed)
    {
        Some("the counts and sums disagree")
    } else if tally.trials() > result.combination.trials_planned || tally.cut_short > tally.trials()
    {
        Some("there are more trials than were planned")
    } else if !tally.curve.is_empty() && tally.curve.trials() != Some(tally.trials()) {
        Some("the curve does not match the number of trials")
    } else if !tally.by_step.is_empty() && tally.by_step.trials() != tally.trials() {
        Some("the sums by step do not match the number of trials")
    } else if !result.exact.is_none_or(is_possible) {
        Some("an exact value is impossible")
    } else {
        None
    }
}

fn adds_up(measures: &Measures) -> bool {
    let count = measures.steps.count();
    let largest_sum = u128::from(count) * u128::from(u64::MAX);
    let sums = [measures.steps, measures.restarts, measures.evaluations, measures.cost];
    let histograms = [&measures.steps_distribution, &measures.restarts_distribution];
    sums.iter().all(|values| values.count() == count && values.sum() <= largest_sum)
        && histograms.iter().all(|histogram| histogram.count() == count)
}

fn is_possible(exact: Exact) -> bool {
    (0.0..=1.0 + ROUNDING).contains(&exact.success_rate)
        && exact.steps_success_mean.is_none_or(is_count)
        && exact.steps_failure_mean.is_none_or(is_count)
        && is_count(exact.steps_mean)
        && is_count(exact.restarts_mean)
}

fn is_count(value: f64) -> bool {
    (0.0..=u64::MAX as f64).contains(&value)
}
