//! The section of restart advice: a table of cutoffs, and why some combinations have none.

use nqueens_charts::Bounds;
use nqueens_text::show::{amount, percent};

use crate::caption::Caption;
use crate::phrases::any_of_the_settings;
use crate::restarts::Restarts;
use crate::section::Section;
use crate::statement::Statement;
use crate::study::Entry;
use crate::table::Kind::{Name, Number, Phrase, Text};
use crate::table::{INTERVAL, Table, TableBuilder};

/// A sentence with more names would be hard to read.
const MAX_NAMES: usize = 3;

const INTRODUCTION: &str = "An attempt that has taken many steps may have a worse chance than a \
    new one. A cutoff ends each attempt after a fixed number of steps, so that the search can \
    restart. The table shows the best cutoff for each combination. To use a cutoff of K steps, \
    give the algorithm `cutoff=K` and `restarts=unlimited`. The table may say that restarts gain \
    nothing. A restart after a failure then still raises the success rate, but each solution \
    takes the same work as before.";

pub(super) fn section(restarts: &Restarts<'_>) -> Section {
    let mut points = Vec::new();
    if let Some(names) = any_of_the_settings(&restarts.restarted_too_often, MAX_NAMES) {
        points.push(format!(
            "There is no advice where {names} restarted too often. The advice needs trials that \
             have only one attempt. To get it, run a sweep with `restarts=0`."
        ));
    }
    if let Some(names) = any_of_the_settings(&restarts.solved_too_few, MAX_NAMES) {
        points.push(format!(
            "There is no advice where {names} solved too few trials to tell. To get it, run more \
             trials."
        ));
    }
    Section::new("Restart advice")
        .with_introduction(INTRODUCTION)
        .with_points(points.into_iter().map(Statement::new).collect())
        .with_table(table(restarts))
}

fn table(restarts: &Restarts<'_>) -> Table {
    let entries: Vec<&Entry<'_>> = restarts.advice.iter().map(|advice| advice.entry).collect();
    let caption = Caption::new(
        "The cutoff that saves the most evaluations, for each combination with enough successes. \
         Half of the trials chose the cutoff, and the other half measured its saving.",
    )
    .explaining(&entries);

    TableBuilder::new("restart-advice", caption.finish(), &restarts.advice)
        .column("Board", Text, |advice| advice.entry.problem.clone())
        .column("Algorithm", Name, |advice| advice.entry.marked_name())
        .column("Advice", Phrase, |advice| match advice.gain {
            Some(gain) if gain.is_confirmed() => format!("cutoff={}", gain.cutoff),
            Some(gain) => format!("cutoff={} (not confirmed)", gain.cutoff),
            None => "restarts gain nothing".to_owned(),
        })
        .optional_column("Evaluations per solution", Number, |advice| {
            advice.entry.result.evaluations_per_solution().map(amount)
        })
        .optional_column("With the cutoff", Number, |advice| {
            advice.evaluations_with_cutoff().map(amount)
        })
        .optional_column("Saving %", Number, |advice| Some(percent(advice.gain?.saving)))
        .optional_column(INTERVAL, Number, |advice| {
            Some(Bounds::from(advice.gain?.interval).shown(percent))
        })
        .finish()
}
