//! The columns of the tables that are made from the records of single trials.

use std::time::Duration;

use nqueens_board::Problem;
use nqueens_search::{Seed, Stop};
use nqueens_sweep::counted::Counted;
use nqueens_sweep::history::Milestone;
use nqueens_sweep::row::{Record, Row};

use crate::table::{Column, Table, Values};

/// Rows become columns this many at a time, which stay in the fastest cache.
const ROWS_AT_ONCE: usize = 256;

/// The last column of the trials of a sweep that records `boards`.
pub const BOARD_COLUMN: &str = "board";

/// Makes the columns of one combination's counts.
#[derive(Clone, Copy)]
pub(super) struct CountColumns {
    /// The counts that this combination has.
    pub(super) by_combination: Counted,
    /// The counts that no combination lacks.
    pub(super) by_all: Counted,
    /// Whether the sweep has a column of backtracks.
    pub(super) has_backtracks: bool,
}

impl CountColumns {
    /// A column has one type in all the combinations, so it allows missing values if any
    /// combination needs that.
    fn column(
        self,
        name: &'static str,
        is_counted: fn(Counted) -> bool,
        counts: impl Iterator<Item = Option<u64>>,
    ) -> Column {
        if is_counted(self.by_all) && !self.by_all.has_missing {
            return Column::whole(name, counts.map(Option::unwrap_or_default));
        }
        let counts = counts.map(|count| count.filter(|_| is_counted(self.by_combination)));
        Column::new(name, Values::OptionalWhole(counts.collect()))
    }
}

/// Passes on some rows at a time, after the number of each one's trial. The last piece may be
/// empty.
pub(super) fn in_pieces<T>(
    rows: impl Iterator<Item = (u64, T)>,
    mut take: impl FnMut(Vec<u64>, &[T]),
) {
    let mut trials = Vec::with_capacity(ROWS_AT_ONCE);
    let mut piece = Vec::with_capacity(ROWS_AT_ONCE);
    // Unlike a `for` loop, this runs each of several nested iterators as a loop of its own.
    rows.for_each(|(trial, row)| {
        trials.push(trial);
        piece.push(row);
        if piece.len() == ROWS_AT_ONCE {
            take(std::mem::replace(&mut trials, Vec::with_capacity(ROWS_AT_ONCE)), &piece);
            piece.clear();
        }
    });
    take(trials, &piece);
}

/// One row of `history.csv`. A count that a program did not give is missing.
pub(super) struct HistoryRow {
    milestone: Milestone,
    step: Option<u64>,
    evaluations: Option<u64>,
}

impl HistoryRow {
    pub(super) fn new(milestone: Milestone, trial: &Row) -> Self {
        Self {
            milestone,
            step: trial.given_steps().and(Some(milestone.step)),
            evaluations: trial.given_evaluations().and(Some(milestone.evaluations)),
        }
    }
}

pub(super) fn history_columns(
    trials: Vec<u64>,
    problem: &Problem,
    rows: &[HistoryRow],
    counts: CountColumns,
) -> Table {
    Table::new([
        Column::new("trial", Values::Whole(trials)),
        counts.column("step", |counted| counted.steps, rows.iter().map(|row| row.step)),
        counts.column(
            "evaluations",
            |counted| counted.evaluations,
            rows.iter().map(|row| row.evaluations),
        ),
        Column::whole("cost", rows.iter().map(|row| row.milestone.cost)),
        Column::new(
            "fitness",
            Values::Signed(rows.iter().map(|row| row.milestone.fitness(problem)).collect()),
        ),
    ])
}

pub(super) fn trial_columns(
    numbers: Vec<u64>,
    seeds: impl Fn(u64) -> Seed,
    rows: &[Row],
    counts: CountColumns,
) -> Table {
    own_columns(numbers, seeds).beside(outcome_columns(rows, counts))
}

/// The first columns of the trials, in which no two are alike.
pub(super) fn own_columns(numbers: Vec<u64>, seeds: impl Fn(u64) -> Seed) -> Table {
    let seeds = Column::whole("seed", numbers.iter().map(|&trial| seeds(trial).get()));
    Table::new([Column::new("trial", Values::Whole(numbers)), seeds])
}

/// The columns that say how the trials ended.
pub(super) fn outcome_columns(rows: &[Row], counts: CountColumns) -> Table {
    let times = rows.iter().map(|row| Duration::from_nanos(row.nanoseconds));
    let table = Table::new([
        Column::truth("solved", rows.iter().map(|row| row.stop() == Stop::Solved)),
        Column::text("stop", Row::STOPS.map(Stop::name), rows.iter().map(Row::stop_code)),
        counts.column("steps", |counted| counted.steps, rows.iter().map(Row::given_steps)),
        counts.column("restarts", |counted| counted.restarts, rows.iter().map(Row::given_restarts)),
        counts.column(
            "evaluations",
            |counted| counted.evaluations,
            rows.iter().map(Row::given_evaluations),
        ),
        Column::whole("cost", rows.iter().map(|row| row.cost)),
        Column::new("seconds", Values::Time(times.collect())),
        Column::whole("solutions", rows.iter().map(|row| row.solutions)),
    ]);
    if !counts.has_backtracks {
        return table;
    }
    let backtracks = rows.iter().map(Row::backtracks).collect();
    table.with(Column::new("backtracks", Values::OptionalWhole(backtracks)))
}

pub(super) fn board_column(records: &[Record<'_>]) -> Column {
    let boards = records.iter().map(|record| record.boards.unwrap_or_default().best.to_owned());
    Column::text(BOARD_COLUMN, boards, 0..records.len() as u32)
}
