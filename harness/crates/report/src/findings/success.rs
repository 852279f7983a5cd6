//! The findings on how often the combinations of one problem succeeded.

use nqueens_text::show::{amount, counted, percent};

use crate::phrases::listed;
use crate::ranking::Standing;
use crate::study::Entry;

/// More names would not fit on one line.
const MAX_NAMES: usize = 2;

/// `names_the_worst` is false if another finding will show how low a success rate can be.
pub(super) fn findings(standing: &Standing<'_>, names_the_worst: bool) -> Vec<String> {
    let Standing { problem, entries } = standing;
    if let [entry] = entries[..] {
        return on_only_combination(entry);
    }
    let (always_solving, mut rest): (Vec<&Entry<'_>>, Vec<&Entry<'_>>) =
        entries.iter().partition(|entry| entry.result.successes() == entry.result.trials());
    rest.sort_by(|left, right| right.success_rate().total_cmp(&left.success_rate()));

    let mut lines = Vec::new();
    if always_solving.is_empty() {
        lines.extend(on_the_rest(&format!("On {problem}"), &rest, names_the_worst));
    } else {
        lines.push(on_always_solving(problem, &always_solving, rest.is_empty()));
        lines.extend(on_the_rest("Among the other settings", &rest, names_the_worst));
    }
    lines
}

fn on_always_solving(problem: &str, entries: &[&Entry<'_>], are_all: bool) -> String {
    let who = if are_all && entries.len() > MAX_NAMES {
        format!("all {}", counted(entries.len() as u64, "setting"))
    } else {
        let names = entries.iter().map(|entry| entry.quoted()).collect();
        listed(names, "and", MAX_NAMES, "other setting")
    };
    let all_restarted = entries.iter().all(|entry| entry.result.restarts_mean() >= Some(1.0));
    let how = if all_restarted { ", by restarting" } else { "" };
    format!("On {problem}, {who} solved every trial{how}.")
}

/// `entries` go from the highest success rate to the lowest.
fn on_the_rest(opening: &str, entries: &[&Entry<'_>], names_the_worst: bool) -> Option<String> {
    let best = entries.first()?;
    let worst = entries.last()?;
    let name = best.quoted();
    let share = best.percent_solved();
    Some(if entries.len() == 1 {
        format!("On {}, {name} solved {share} of its trials.", best.problem)
    } else if best.success_rate() == worst.success_rate() {
        format!("{opening}, each solved {share} of its trials.")
    } else if names_the_worst {
        format!(
            "{opening}, {name} solved the most trials: {share}. {} solved the fewest: {}.",
            worst.quoted(),
            worst.percent_solved()
        )
    } else {
        format!("{opening}, {name} solved the most trials: {share}.")
    })
}

/// A combination that has its problem to itself gets more detail, because there is nothing to
/// compare.
fn on_only_combination(entry: &Entry<'_>) -> Vec<String> {
    let result = entry.result;
    let mut solved = format!(
        "On {}, {} solved {} of its trials",
        entry.problem,
        entry.quoted(),
        entry.percent_solved()
    );
    if let Some(interval) = result.success_interval() {
        solved +=
            &format!(" (95% interval {}% to {}%)", percent(interval.low), percent(interval.high));
    }
    solved.push('.');

    let Some(success_steps) = result.steps_success_mean() else { return vec![solved] };
    let mut steps = format!("On average, a successful trial took {} steps", amount(success_steps));
    if let Some(failure_steps) = result.steps_failure_mean() {
        steps += &format!(", and a failed trial took {}", amount(failure_steps));
    }
    steps.push('.');
    if let Some(restarts) = result.restarts_mean().filter(|&mean| mean > 0.0) {
        steps += &format!(" A trial restarted {} times on average.", amount(restarts));
    }
    vec![solved, steps]
}
