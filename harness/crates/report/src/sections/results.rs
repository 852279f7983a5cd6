//! The section of results: a table of every combination, and the charts that the sweep was run to
//! see.

use nqueens_charts::Bounds;
use nqueens_text::show::{amount, grouped, percent, time};

use crate::caption::Caption;
use crate::figures;
use crate::measure::Measure;
use crate::ranking::Ranking;
use crate::section::Section;
use crate::study::{Entry, Study};
use crate::table::Kind::{Name, Number, Text};
use crate::table::{BLANK, INTERVAL, Table, TableBuilder};

/// It opens with one chart and the table, which together show what the findings say.
pub(super) fn section(study: &Study<'_>, ranking: &Ranking<'_>) -> Section {
    let mut opening = figures::leading(study, ranking);
    let first_shown = opening.iter().position(|figure| !figure.is_flat());
    let later = opening.split_off(first_shown.map_or(0, |index| index + 1));
    Section::new("Results").with_figures(opening).with_table(table(study)).with_figures(later)
}

pub(crate) fn table(study: &Study<'_>) -> Table {
    let entries: Vec<&Entry<'_>> = study.entries.iter().collect();
    let has_exact_values = entries.iter().any(|entry| entry.result.exact.is_some());
    let is_all_unsolved = !entries.iter().any(|entry| entry.has_solved());
    let caption = Caption::new(
        "Each row is a combination: one setting of an algorithm on one problem. Steps and \
         restarts are means per trial. The steps of solved trials and of failed trials are shown \
         separately.",
    )
    .note_if(
        entries.iter().any(|entry| entry.combination.is_certain()),
        "An algorithm that makes no random choices runs only one trial.",
    )
    .note_if(
        has_exact_values,
        "A number in brackets is the exact value, calculated from every possible starting board.",
    )
    .explaining_times(&entries)
    .explaining(&entries);

    TableBuilder::new("results", caption.finish(), &entries)
        .column("Board", Text, |entry| entry.problem.clone())
        .column("Algorithm", Name, |entry| entry.marked_name())
        .column("Trials", Number, |entry| grouped(entry.result.trials()))
        .optional_column("Cut short", Number, |entry| {
            entry.is_cut_short().then(|| grouped(entry.result.estimates.cut_short))
        })
        .optional_column("Crashed", Number, |entry| {
            (entry.result.crashed() > 0).then(|| grouped(entry.result.crashed()))
        })
        .optional_column("Proved unsolvable", Number, |entry| {
            let proofs = entry.result.proved_unsolvable()?;
            (!entry.combination.problem.is_plain()).then(|| grouped(proofs))
        })
        .optional_column("Solved %", Number, |entry| {
            let exact = entry.result.exact.map(|exact| exact.success_rate);
            beside_exact(entry.result.success_rate(), exact, percent)
        })
        .optional_column(INTERVAL, Number, |entry| {
            Some(Bounds::from(entry.result.success_interval()?).shown(percent))
        })
        .optional_column("Steps, solved", Number, |entry| {
            let exact = entry.result.exact.and_then(|exact| exact.steps_success_mean);
            beside_exact(entry.result.steps_success_mean(), exact, amount)
        })
        .optional_column("Steps, failed", Number, |entry| {
            let exact = entry.result.exact.and_then(|exact| exact.steps_failure_mean);
            beside_exact(entry.result.steps_failure_mean(), exact, amount)
        })
        .optional_column("Restarts", Number, |entry| {
            let exact = entry.result.exact.map(|exact| exact.restarts_mean);
            beside_exact(entry.result.restarts_mean(), exact, amount)
        })
        .optional_column("Mean cost", Number, |entry| {
            let cost = entry.result.estimates.cost_mean?;
            is_all_unsolved.then(|| amount(cost))
        })
        .optional_column(Measure::Evaluations.heading(), Number, |entry| {
            Measure::Evaluations.per_solution(entry).map(amount)
        })
        .then_by(Measure::Time)
        .optional_column("Time per trial", Number, |entry| {
            entry.result.estimates.seconds_mean.map(time)
        })
        .optional_column(Measure::Time.heading(), Number, |entry| {
            Measure::Time.per_solution(entry).map(time)
        })
        .finish()
}

/// The measured value, and then any exact one in brackets.
fn beside_exact(
    measured: Option<f64>,
    exact: Option<f64>,
    show: fn(f64) -> String,
) -> Option<String> {
    let measured = measured.map(show);
    let Some(exact) = exact else { return measured };
    Some(format!("{} ({})", measured.as_deref().unwrap_or(BLANK), show(exact)))
}
