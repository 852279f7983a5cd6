//! The columns of the tables that are made from a combination's summary.

use nqueens_plan::Exact;
use nqueens_stats::Histogram;
use nqueens_sweep::summary::{CombinationSummary, Head};
use serde::Serialize;

use crate::table::{Column, Table, Values};

/// The whole numbers of `summary.csv` that can be missing.
const OPTIONAL_COUNTS: [&str; 3] = ["proved_unsolvable", "steps_min", "steps_max"];

/// The combination's row of `summary.csv`. Scripts may find a column by its place, so new columns
/// are added at the end. That is why the columns that only some sweeps have stand among the others.
pub(super) fn estimates(head: &Head, result: &CombinationSummary) -> Table {
    let mut columns = Vec::new();
    for (name, number) in fields(&result.estimates) {
        match name.as_str() {
            "successes" => {
                columns.push(Column::whole("trials_planned", [result.combination.trials_planned]));
            }
            "proved_unsolvable" if head.plan.theory => columns.extend(exact_values(result.exact)),
            "seconds_per_solution_low" if head.has_precision() => {
                columns.push(Column::truth("precision_met", [result.is_precise()]));
            }
            _ => {}
        }
        let values = match number.as_u64() {
            count if OPTIONAL_COUNTS.contains(&name.as_str()) => Values::OptionalWhole(vec![count]),
            Some(count) => Values::Whole(vec![count]),
            None => Values::Real(vec![number.as_f64().unwrap_or(f64::NAN)]),
        };
        columns.push(Column::new(name, values));
    }
    Table::new(columns)
}

/// A combination that has no exact values still has their columns.
fn exact_values(exact: Option<Exact>) -> impl Iterator<Item = Column> {
    fields(&exact.unwrap_or_default()).map(move |(name, number)| {
        Column::real(format!("exact_{name}"), [exact.and(number.as_f64())])
    })
}

/// The fields of a struct of numbers, so that CSV and JSON have the same.
fn fields<T: Serialize>(numbers: &T) -> impl Iterator<Item = (String, serde_json::Value)> + use<T> {
    match serde_json::to_value(numbers) {
        Ok(serde_json::Value::Object(fields)) => fields.into_iter(),
        _ => unreachable!("a struct of numbers is a JSON object"),
    }
}

/// The combination's rows of `curves.csv`: the first `length` checkpoints.
pub(super) fn curve(result: &CombinationSummary, length: usize) -> Table {
    let length = if result.counted.evaluations { length } else { 0 };
    let points = result.tally.curve().points(length);
    let quartile = |name, index: usize| {
        Column::real(name, points.iter().map(|point| Some(point.cost_quartiles?[index])))
    };
    Table::new([
        Column::whole("evaluations", points.iter().map(|point| point.evaluations)),
        Column::real("cost_mean", points.iter().map(|point| point.cost_mean)),
        quartile("cost_q1", 0),
        quartile("cost_median", 1),
        quartile("cost_q3", 2),
        Column::real("solved_share", points.iter().map(|point| Some(point.solved_share))),
    ])
}

/// The combination's rows of `by-step.csv`.
pub(super) fn by_step(result: &CombinationSummary) -> Table {
    let points = result.by_step();
    let problem = result.combination.problem.board();
    Table::new([
        Column::whole("step", points.iter().map(|point| point.step)),
        Column::whole("running", points.iter().map(|point| point.running)),
        Column::real("solved_share", points.iter().map(|point| Some(point.solved_share))),
        Column::real("cost_mean", points.iter().map(|point| point.cost_mean)),
        Column::real("fitness_mean", points.iter().map(|point| point.fitness_mean(problem))),
        Column::real("population_cost_mean", points.iter().map(|point| point.population_cost_mean)),
        Column::real(
            "population_fitness_mean",
            points.iter().map(|point| point.population_fitness_mean(problem)),
        ),
    ])
}

/// One row of `distributions.csv`.
struct Bin {
    /// Its place in [`MEASURES`].
    measure: u32,
    solved: bool,
    value: u64,
    count: u64,
}

const MEASURES: [&str; 2] = ["steps", "restarts"];
const STEPS: u32 = 0;
const RESTARTS: u32 = 1;

/// The combination's rows of `distributions.csv`.
pub(super) fn distributions(result: &CombinationSummary) -> Table {
    let tally = result.tally.totals().without_missing_counts();
    let mut bins = Vec::new();
    let mut add = |measure, solved, histogram: &Histogram| {
        bins.extend(histogram.bins().map(|(value, count)| Bin { measure, solved, value, count }));
    };
    if result.counted.steps {
        add(STEPS, true, &tally.solved.steps_distribution);
        add(STEPS, false, &tally.failed.steps_distribution);
    }
    if result.counted.restarts {
        add(RESTARTS, true, &tally.solved.restarts_distribution);
        add(RESTARTS, false, &tally.failed.restarts_distribution);
    }
    Table::new([
        Column::text("measure", MEASURES, bins.iter().map(|bin| bin.measure)),
        Column::truth("solved", bins.iter().map(|bin| bin.solved)),
        Column::whole("value", bins.iter().map(|bin| bin.value)),
        Column::whole("count", bins.iter().map(|bin| bin.count)),
    ])
}
