//! The CSV files that are made from tallies.

use std::iter;

use serde::Serialize;
use serde_json::Value;

use super::sheet::{self, Key, boolean, float};
use super::{CellSummary, Summary};

pub(crate) fn summary(summary: &Summary) -> Vec<u8> {
    let columns = |result: &CellSummary| {
        let mut columns = fields(&result.estimates);
        columns.insert(1, ("trials_planned".to_owned(), result.cell.trials_planned.to_string()));
        if summary.head.plan.theory {
            let exact = fields(&result.exact.unwrap_or_default()).into_iter();
            let known = |value| if result.exact.is_some() { value } else { String::new() };
            columns.extend(exact.map(|(name, value)| (format!("exact_{name}"), known(value))));
        }
        columns
    };
    let names = summary.cells.first().map(columns).unwrap_or_default();
    let names = names.iter().map(|(name, _)| name.as_str());
    table(summary, names, |result| iter::once(columns(result).into_iter().map(|(_, value)| value)))
}

/// The name and text of each field of a struct of numbers.
fn fields(numbers: &impl Serialize) -> Vec<(String, String)> {
    let Ok(Value::Object(fields)) = serde_json::to_value(numbers) else { return Vec::new() };
    let text =
        |value: Value| if value.is_u64() { value.to_string() } else { float(value.as_f64()) };
    fields.into_iter().map(|(name, value)| (name, text(value))).collect()
}

pub(crate) fn distributions(summary: &Summary) -> Vec<u8> {
    table(summary, ["measure", "solved", "value", "count"], |result| {
        let (solved, failed) = (&result.tally.solved, &result.tally.failed);
        let histograms = [
            ("steps", true, &solved.steps_distribution),
            ("steps", false, &failed.steps_distribution),
            ("restarts", true, &solved.restarts_distribution),
            ("restarts", false, &failed.restarts_distribution),
        ];
        histograms.into_iter().flat_map(|(measure, solved, histogram)| {
            histogram.bins().map(move |(value, count)| {
                [
                    measure.to_owned(),
                    boolean(solved).to_owned(),
                    value.to_string(),
                    count.to_string(),
                ]
            })
        })
    })
}

pub(crate) fn curves(summary: &Summary) -> Vec<u8> {
    let length = summary.cells.iter().map(|result| result.tally.curve.len()).max().unwrap_or(0);
    let names = ["evaluations", "cost_mean", "cost_q1", "cost_median", "cost_q3", "solved_share"];
    table(summary, names, |result| {
        let trials = result.tally.trials();
        result.tally.curve.points().take(if trials > 0 { length } else { 0 }).map(move |point| {
            // A cost of only those trials that already have a board would be biased.
            let costs = Some(&point.costs).filter(|costs| costs.moments.count() == trials);
            let quantile =
                |share| float(costs.and_then(|costs| costs.distribution.quantile(share)));
            [
                point.evaluations.to_string(),
                float(costs.and_then(|costs| costs.moments.mean())),
                quantile(0.25),
                quantile(0.5),
                quantile(0.75),
                float(Some(point.solved as f64 / trials as f64)),
            ]
        })
    })
}

/// A file with the key and then the columns `names`, with some rows for each cell.
fn table<'s, 'n, R: Iterator<Item: IntoIterator<Item = String>>>(
    summary: &'s Summary,
    names: impl IntoIterator<Item = &'n str>,
    rows_of: impl Fn(&'s CellSummary) -> R,
) -> Vec<u8> {
    let key = &Key::new(&summary.head.plan.swept, summary.cells.iter().map(|result| &result.cell));
    let rows = summary
        .cells
        .iter()
        .flat_map(|result| rows_of(result).map(move |values| key.row(&result.cell, values)));
    sheet::encode(iter::once(key.header(names)).chain(rows))
}
