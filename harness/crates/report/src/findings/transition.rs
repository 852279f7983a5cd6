//! The findings on a phase transition: where random instances stop being solvable, and where they
//! are hardest.

use nqueens_charts::evenly_spaced;
use nqueens_text::show::{amount, grouped, time};

use crate::lists::group_by;
use crate::measure::TIME_MARGIN;
use crate::phrases::time_margin;
use crate::statement::Statement;
use crate::study::{Entry, Study};

/// Each gets two lines, and the findings should stay short.
const MAX_SERIES: usize = 3;
/// The transition is where the success rate falls through this.
const MIDPOINT: f64 = 0.5;

/// There are none unless the sweep varied the number of random blocked squares, blocked diagonals
/// or fixed queens.
pub(super) fn findings(study: &Study<'_>) -> Vec<Statement> {
    let Some(drawn) = study.drawn_factor() else { return Vec::new() };
    let all_series =
        group_by(study.measured(), |entry| (entry.problem_without(&[drawn]), &entry.name));
    let mut lines = Vec::new();
    for ((board, name), mut series) in evenly_spaced(all_series, MAX_SERIES) {
        series.sort_by_key(|entry| entry.combination.problem.draw().map(|draw| draw.count));
        lines.extend(on_share_solved(&board, name, &series).map(Statement::new));
        match on_hardest(&series) {
            Some(text) => lines.push(Statement::new(text)),
            None => lines.extend(on_slowest(&series).map(Statement::on_time)),
        }
    }
    lines
}

/// `series` goes from the fewest drawn to the most.
fn on_share_solved(board: &str, name: &str, series: &[&Entry<'_>]) -> Option<String> {
    let crossing = series
        .windows(2)
        .find(|pair| pair[0].success_rate() >= MIDPOINT && pair[1].success_rate() < MIDPOINT);
    let verb = if crossing.is_some() { "falls" } else { "goes" };
    let stretch = crossing.unwrap_or(series);
    let before = stretch.first()?;
    let after = stretch.last()?;
    let are_all_decided = series.iter().all(|entry| is_decided(entry));
    let share =
        if are_all_decided { "the share of solvable instances" } else { "the success rate" };
    Some(format!(
        "For `{name}` on {board}, {share} {verb} from {} with {} to {} with {}.",
        before.percent_solved(),
        before.combination.problem.draw()?,
        after.percent_solved(),
        grouped(after.combination.problem.draw()?.count),
    ))
}

/// Whether every trial that found no solution proved that there is none.
fn is_decided(entry: &Entry<'_>) -> bool {
    entry.result.proved_unsolvable() == Some(entry.result.trials() - entry.result.successes())
}

fn on_hardest(series: &[&Entry<'_>]) -> Option<String> {
    let means =
        series.iter().filter_map(|entry| Some((entry, entry.result.estimates.evaluations_mean?)));
    let (hardest, evaluations) = means.max_by(|(_, left), (_, right)| left.total_cmp(right))?;
    let draw = hardest.combination.problem.draw()?;
    Some(format!(
        "It works hardest with {draw}, where a trial takes {} evaluations.",
        amount(evaluations)
    ))
}

/// For a solver that counts no evaluations, such as a SAT solver, time is the only measure of work.
fn on_slowest(series: &[&Entry<'_>]) -> Option<String> {
    if series.len() < 2 || series.iter().any(|entry| entry.has_incomparable_times()) {
        return None;
    }
    let means =
        series.iter().filter_map(|entry| Some((entry, entry.result.estimates.seconds_mean?)));
    let (slowest, most) = means.clone().max_by(|(_, left), (_, right)| left.total_cmp(right))?;
    let (_, least) = means.min_by(|(_, left), (_, right)| left.total_cmp(right))?;
    // On small boards nearly all of a program's time is start-up, and a peak would be only noise.
    if most <= least * (1.0 + TIME_MARGIN) {
        return Some(format!(
            "Its time has no clear peak. It stays within {} of {} per trial.",
            time_margin(),
            time(least)
        ));
    }
    let draw = slowest.combination.problem.draw()?;
    Some(format!("It takes longest with {draw}, where a trial takes {}.", time(most)))
}
