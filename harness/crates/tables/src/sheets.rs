//! The tables of a sweep.
//!
//! A table is made in [parts](Part), so that a file of any length takes little memory. Every row of
//! a part begins with the same key, which says what combination it belongs to.

mod key;
mod of_combinations;
mod of_trials;
mod repeats;
mod sheet;

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

use nqueens_plan::Layout;
use nqueens_plan::shard::Shard;
use nqueens_registry::Registry;
use nqueens_sweep::counted::Counted;
use nqueens_sweep::history::History;
use nqueens_sweep::row::Record;
use nqueens_sweep::state::State;
use nqueens_sweep::store::Rows;
use nqueens_sweep::summary::{CombinationSummary, Summary};
use nqueens_text::Result;

use self::key::SweptParameter;
use self::of_trials::{
    CountColumns, HistoryRow, board_column, history_columns, in_pieces, outcome_columns,
    own_columns, trial_columns,
};
use self::repeats::DistinctRows;
use crate::table::Table;

pub use self::of_trials::BOARD_COLUMN;
pub(crate) use self::repeats::RepeatingTrials;
pub use self::sheet::Sheet;

/// What the tables are made from.
pub struct Sheets<'a> {
    summary: &'a Summary,
    /// Missing where only the summary was kept.
    trials: Option<(&'a State, &'a dyn Rows)>,
    swept: Vec<SweptParameter<'a>>,
    curve_length: usize,
    /// The counts that no combination lacks.
    counted_by_all: Counted,
    /// Whether the trials have a column of backtracks. Only a sweep that backtracks has one,
    /// because readers take a column that is wholly empty for text.
    has_backtracks: bool,
}

/// Some rows of one combination. In a table of trials it is one block, and otherwise it is all of
/// them.
#[derive(Debug)]
pub struct Part<'a> {
    result: &'a CombinationSummary,
    /// The combination's id. It is slow to work out, so only a part with trials has it.
    combination_id: u64,
    trials: Range<u64>,
    shard: Shard,
}

impl Part<'_> {
    /// The trials that it has rows for.
    pub fn trial_count(&self) -> u64 {
        (self.trials.end - self.trials.start).div_ceil(self.shard.count())
    }

    /// A part with the same columns.
    pub fn without_trials(&self) -> Self {
        Self { trials: 0..0, ..*self }
    }
}

impl<'a> Sheets<'a> {
    /// The tables of `summary`. Those of single trials need the state and the rows behind it.
    pub fn new(summary: &'a Summary, trials: Option<(&'a State, &'a dyn Rows)>) -> Self {
        let swept = summary.head.plan.swept.iter().map(|name| SweptParameter::new(name, summary));
        let counted = summary.combinations.iter().map(|result| result.counted);
        Self {
            summary,
            trials,
            swept: swept.collect(),
            curve_length: summary.curve_length(),
            counted_by_all: counted.fold(Counted::ALL, Counted::shared_with),
            has_backtracks: trials.is_some() && has_backtracks(summary),
        }
    }

    /// Whether the sweep has this table.
    pub fn has(&self, sheet: Sheet) -> bool {
        let terms = &self.summary.head.plan;
        match sheet {
            Sheet::Summary | Sheet::Distributions => true,
            Sheet::Trials => !terms.summary_only && self.trials.is_some(),
            Sheet::Curves => terms.curves,
            Sheet::ByStep => terms.history,
            Sheet::History => terms.history && self.trials.is_some(),
        }
    }

    /// Whether a few trials can make a long text in this table.
    pub fn has_long_records(&self, sheet: Sheet) -> bool {
        sheet == Sheet::History || sheet == Sheet::Trials && self.summary.head.plan.boards
    }

    /// For each row of the trials, the board that the solver returned and whether it gave up.
    pub fn answers(&self) -> Result<Vec<(Option<String>, bool)>> {
        let mut answers = Vec::new();
        for part in self.parts(Sheet::Trials) {
            let block = self.block(&part)?;
            for boards in self.records(&part, &block).filter_map(|(_, record)| record.boards) {
                answers.push((boards.returned.map(str::to_owned), boards.gave_up));
            }
        }
        Ok(answers)
    }

    /// The whole of a table that it [has](Self::has).
    pub fn table(&self, sheet: Sheet) -> Result<Table> {
        let mut table = Table::default();
        for part in self.parts(sheet) {
            let key = self.key(&part);
            self.rows(sheet, &part, |rows| table.append(key.clone(), rows))?;
        }
        Ok(table)
    }

    /// The parts of a table, in order. Each combination has at least one, even if it is empty.
    pub fn parts(&self, sheet: Sheet) -> impl Iterator<Item = Part<'a>> {
        (0..self.summary.combinations.len())
            .flat_map(move |combination| self.parts_of(combination, sheet))
    }

    fn parts_of(&self, combination: usize, sheet: Sheet) -> Vec<Part<'a>> {
        let result = &self.summary.combinations[combination];
        let mut parts = Vec::new();
        if let Some((state, rows)) = self.trials
            && sheet.is_of_trials()
        {
            let progress = &state.progress[combination];
            let combination_id = result.combination.id();
            for trials in rows.blocks(combination_id, progress.first()..progress.unbroken_end()) {
                parts.push(Part { result, combination_id, trials, shard: state.shard });
            }
        }
        if parts.is_empty() {
            parts.push(Part { result, combination_id: 0, trials: 0..0, shard: Shard::WHOLE });
        }
        parts
    }

    /// Passes the history of each of a combination's trials to `take`, in order.
    pub fn histories(
        &self,
        combination: usize,
        mut take: impl FnMut(History<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        for part in self.parts_of(combination, Sheet::History) {
            let block = self.block(&part).map_err(io::Error::other)?;
            for (_, record) in self.records(&part, &block) {
                take(record.history)?;
            }
        }
        Ok(())
    }

    /// The one row that says which combination a part belongs to.
    pub fn key(&self, part: &Part<'_>) -> Table {
        key::of_combination(&part.result.combination, &self.swept)
    }

    /// Passes the rows of a part to `take`, without their key, in one piece or more.
    pub fn rows(&self, sheet: Sheet, part: &Part<'_>, mut take: impl FnMut(Table)) -> Result<()> {
        match sheet {
            Sheet::Summary => take(of_combinations::estimates(&self.summary.head, part.result)),
            Sheet::Trials => self.trials(part, take)?,
            Sheet::History => self.history(part, take)?,
            Sheet::Distributions => take(of_combinations::distributions(part.result)),
            Sheet::ByStep => take(of_combinations::by_step(part.result)),
            Sheet::Curves => take(of_combinations::curve(part.result, self.curve_length)),
        }
        Ok(())
    }

    /// Whether [`repeating_trials`](Self::repeating_trials) can give the rows of this table.
    pub(crate) fn has_repeats(&self, sheet: Sheet) -> bool {
        sheet == Sheet::Trials && self.summary.head.plan.layout() == Layout::default()
    }

    /// Like [`rows`](Self::rows) for the trials, but rows that end alike share their last columns.
    pub(crate) fn repeating_trials(
        &self,
        part: &Part<'_>,
        mut take: impl FnMut(RepeatingTrials<'_>),
    ) -> Result<()> {
        let block = self.block(part)?;
        let mut rest = &*block;
        let seeds = part.result.combination.problem.seeds(self.summary.head.plan.seed);
        let mut numbers = part.shard.share(part.trials.clone(), part.combination_id);
        let mut distinct = DistinctRows::new(part.trial_count());
        loop {
            distinct.take(&mut rest);
            let numbers: Vec<_> = numbers.by_ref().take(distinct.places.len()).collect();
            if numbers.is_empty() {
                return Ok(());
            }
            take(RepeatingTrials {
                places: &distinct.places[..numbers.len()],
                own: own_columns(numbers, &seeds),
                shared: outcome_columns(&distinct.rows, self.count_columns(part)),
            });
        }
    }

    fn block(&self, part: &Part<'_>) -> Result<Cow<'a, [u8]>> {
        match self.trials {
            Some((_, rows)) if !part.trials.is_empty() => {
                rows.block(part.combination_id, part.trials.start)
            }
            _ => Ok(Cow::default()),
        }
    }

    /// Each trial in a part's `block`, by number.
    fn records<'b>(
        &self,
        part: &Part<'_>,
        mut block: &'b [u8],
    ) -> impl Iterator<Item = (u64, Record<'b>)> + use<'b> {
        let layout = self.summary.head.plan.layout();
        let numbers = part.shard.share(part.trials.clone(), part.combination_id);
        numbers.map_while(
            #[inline(always)]
            move |trial| Some((trial, Record::decode(&mut block, layout)?)),
        )
    }

    fn count_columns(&self, part: &Part<'_>) -> CountColumns {
        CountColumns {
            by_combination: part.result.counted,
            by_all: self.counted_by_all,
            has_backtracks: self.has_backtracks,
        }
    }

    fn trials(&self, part: &Part<'_>, mut take: impl FnMut(Table)) -> Result<()> {
        let block = self.block(part)?;
        let seeds = part.result.combination.problem.seeds(self.summary.head.plan.seed);
        let counts = self.count_columns(part);
        let records = self.records(part, &block);
        if self.summary.head.plan.boards {
            in_pieces(records, |trials, records| {
                let rows: Vec<_> = records.iter().map(|record| record.row).collect();
                take(trial_columns(trials, &seeds, &rows, counts).with(board_column(records)));
            });
        } else {
            let rows = records.map(|(trial, record)| (trial, record.row));
            in_pieces(rows, |trials, rows| take(trial_columns(trials, &seeds, rows, counts)));
        }
        Ok(())
    }

    fn history(&self, part: &Part<'_>, mut take: impl FnMut(Table)) -> Result<()> {
        let block = self.block(part)?;
        let problem = part.result.combination.problem.board();
        let rows = self.records(part, &block).flat_map(|(trial, record)| {
            record
                .history
                .milestones()
                .map(move |milestone| (trial, HistoryRow::new(milestone, &record.row)))
        });
        let counts = self.count_columns(part);
        in_pieces(rows, |trials, rows| take(history_columns(trials, problem, rows, counts)));
        Ok(())
    }
}

/// Whether any combination counts its backtracks. The registry says so for a built-in algorithm.
/// Each shard of a sweep then has the same columns, even if it ran none of that algorithm's trials.
/// A user's solver is known by what its trials counted.
fn has_backtracks(summary: &Summary) -> bool {
    let registry = Registry::standard();
    summary.combinations.iter().any(|result| {
        result.tally.has_backtracks() || registry.counts_backtracks(&result.combination.algorithm)
    })
}

impl fmt::Debug for Sheets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheets").field("swept", &self.swept).finish_non_exhaustive()
    }
}
