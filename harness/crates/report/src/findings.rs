//! The few lines that the report begins with.
//!
//! They answer the questions that a sweep is usually run for: what was solved, what took the least
//! work, how the work grows, and whether restarts would help. A name stands between backticks.

mod cutoff;
mod effects;
mod fastest;
mod growth;
mod success;
mod transition;
mod winner;

use nqueens_sweep::summary::Summary;
use nqueens_text::show::{amount, counted, grouped};

use crate::analysis::Analysis;
use crate::lists::group_by;
use crate::phrases::listed;
use crate::ranking::{Ranking, Standing};
use crate::statement::Statement;
use crate::study::{Entry, Study};

// A finding should fit on one line, so it names only so many things and counts the rest.
const MAX_UNRANKED_COMBINATIONS: usize = 2;
const MAX_UNSOLVED_PROBLEMS: usize = 3;
const MAX_UNSOLVABLE_PROBLEMS: usize = 8;

pub(crate) fn findings(analysis: &Analysis<'_>) -> Vec<Statement> {
    let Analysis { study, ranking, scaling, time_scaling, restarts, .. } = analysis;
    if study.measured().next().is_none() {
        return vec![Statement::new("No trial has finished yet.".to_owned())];
    }
    let mut lines = transition::findings(study);
    if lines.is_empty() {
        lines.extend(on_last_solved_problem(analysis));
        lines.extend(repeatable(on_unsolved_problems(ranking)));
    }
    lines.extend(repeatable(growth::in_evaluations(scaling)));
    lines.extend(growth::in_time(time_scaling).map(Statement::on_time));
    lines.extend(repeatable(cutoff::finding(restarts)));
    lines.extend(repeatable(on_combinations_without_evaluations(analysis)));
    lines.extend(repeatable(on_incomparable_times(study)));
    lines.extend(repeatable(on_unsolvable_problems(study)));
    lines
}

/// Findings that do not depend on times, and so are the same whenever the sweep is repeated.
fn repeatable(texts: impl IntoIterator<Item = String>) -> impl Iterator<Item = Statement> {
    texts.into_iter().map(Statement::new)
}

/// What a reader should know before trusting the numbers.
pub(crate) fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings = Vec::new();
    if !summary.is_complete() {
        warnings.push(partial_results(summary));
    }
    warnings.extend(summary.warnings());
    warnings
}

fn partial_results(summary: &Summary) -> String {
    let finished: u128 =
        summary.combinations.iter().map(|result| u128::from(result.trials())).sum();
    let planned: u128 = summary
        .combinations
        .iter()
        .map(|result| u128::from(result.combination.trials_planned))
        .sum();
    let trials = format!("{} of {} trials", grouped(finished), grouped(planned));
    match summary.head.shard {
        Some(shard) => {
            format!(
                "partial results: shard {shard} holds only {trials}. Join the shards with \
                 `harness merge`"
            )
        }
        None => format!(
            "partial results: only {trials} have run. To finish them, repeat the sweep's command"
        ),
    }
}

fn is_solved(standing: &Standing<'_>) -> bool {
    standing.entries.iter().any(|entry| entry.has_solved())
}

/// The last problem is usually the largest, and there the algorithms differ most.
fn on_last_solved_problem(analysis: &Analysis<'_>) -> Vec<Statement> {
    let Analysis { study, ranking, time_ranking, .. } = analysis;
    let Some(standing) = ranking.standings.iter().rfind(|standing| is_solved(standing)) else {
        return Vec::new();
    };
    let effect = effects::strongest(study, standing.problem);
    let mut lines = Vec::from_iter(repeatable(success::findings(standing, effect.is_none())));
    lines.extend(repeatable(effect));

    lines.extend(repeatable(ranking.of_problem(standing.problem).and_then(winner::finding)));
    if let Some(by_time) = time_ranking.of_problem(standing.problem) {
        lines.extend(fastest::finding(by_time, analysis).map(Statement::on_time));
    }
    lines
}

fn on_unsolved_problems(ranking: &Ranking<'_>) -> Vec<String> {
    let unsolved: Vec<&Standing<'_>> =
        ranking.standings.iter().filter(|standing| !is_solved(standing)).collect();
    let Some(last) = unsolved.last() else { return Vec::new() };
    let problems = unsolved.iter().map(|standing| standing.problem.to_owned()).collect();
    let problems = listed(problems, "or", MAX_UNSOLVED_PROBLEMS, "other problem");
    let mut lines = vec![format!("No trial found a solution on {problems}.")];
    lines.extend(closest_to_solving(last));
    lines
}

fn closest_to_solving(standing: &Standing<'_>) -> Option<String> {
    let Standing { problem, entries } = standing;
    let costs = entries.iter().filter_map(|entry| Some((entry, entry.result.estimates.cost_mean?)));
    let (closest, cost) = costs.min_by(|(_, left), (_, right)| left.total_cmp(right))?;
    let verb = if entries.len() > 1 { "came closest, with" } else { "ended with" };
    Some(format!("On {problem}, {} {verb} a mean cost of {}.", closest.quoted(), amount(cost)))
}

/// The combinations that count no evaluations, with the success rates of the first few.
fn on_combinations_without_evaluations(analysis: &Analysis<'_>) -> Option<String> {
    let Analysis { ranking, time_ranking, .. } = analysis;
    let entries = ranking.standings.iter().flat_map(|standing| &standing.entries).copied();
    let unranked: Vec<&Entry<'_>> = entries.filter(|entry| !entry.counts_evaluations()).collect();
    if unranked.is_empty() {
        return None;
    }
    let mut sentences =
        vec!["A solver that counts no evaluations is not ranked by them.".to_owned()];
    let mut ranked_by_time = time_ranking.problems.iter().flat_map(|ranked| &ranked.places);
    if ranked_by_time.any(|entry| !entry.counts_evaluations()) {
        sentences.push("Such a solver is ranked by time.".to_owned());
    }
    if unranked.iter().all(|entry| entry.result.successes() == entry.result.trials()) {
        sentences.push("All the trials of such solvers succeeded.".to_owned());
        return Some(sentences.join(" "));
    }
    for entry in unranked.iter().take(MAX_UNRANKED_COMBINATIONS) {
        let name = entry.quoted();
        let share = entry.percent_solved();
        sentences.push(format!("{name} solved {share} of its trials on {}.", entry.problem));
    }
    if unranked.len() > MAX_UNRANKED_COMBINATIONS {
        let left_out = unranked.len() - MAX_UNRANKED_COMBINATIONS;
        let more = counted(left_out as u64, "more such combination");
        sentences.push(format!("The table of results has {more}."));
    }
    Some(sentences.join(" "))
}

fn on_incomparable_times(study: &Study<'_>) -> Option<String> {
    let (left_out, comparable): (Vec<&Entry<'_>>, Vec<&Entry<'_>>) =
        study.measured().partition(|entry| entry.has_incomparable_times());
    if left_out.iter().any(|entry| entry.result.has_browser_times()) {
        return Some(
            "Nothing is ranked by time, because a web browser cannot measure processor time. \
             Other programs can make its times longer."
                .to_owned(),
        );
    }
    if comparable.is_empty() {
        return Some(
            "The combinations are not ranked by time. An earlier release measured their times on \
             the wall clock, so other programs may have made them longer."
                .to_owned(),
        );
    }
    if left_out.is_empty() {
        return None;
    }
    let combinations =
        left_out.iter().map(|entry| format!("{} on {}", entry.quoted(), entry.problem));
    let combinations =
        listed(combinations.collect(), "and", MAX_UNRANKED_COMBINATIONS, "other combination");
    Some(format!(
        "The ranking by time leaves out {combinations}. Another machine or an earlier release \
         measured those times, so they cannot be compared with the rest."
    ))
}

fn on_unsolvable_problems(study: &Study<'_>) -> Option<String> {
    let unsolvable = study.measured().filter(|entry| entry.is_unsolvable);
    let by_problem = group_by(unsolvable, |entry| entry.combination.problem.to_string());
    if by_problem.is_empty() {
        return None;
    }
    let problems = by_problem.into_iter().map(|(problem, _)| problem).collect();
    let problems = listed(problems, "or", MAX_UNSOLVABLE_PROBLEMS, "other problem");
    Some(format!("No solution exists on {problems}, so nothing is ranked there."))
}
