//! About how many bytes one trial takes on the disk and in the memory.
//!
//! The sizes are floats, so that no number of trials can overflow their sum.

use nqueens_plan::{Combination, Terms};
use nqueens_tables::csv;
use nqueens_tables::sheets::Sheet;

/// A trial's row in the log: seven numbers, most of which take one byte.
const LOG_BYTES: f64 = 10.0;
/// A short history has a start and an end.
const HISTORY_ROWS: f64 = 2.0;
/// A row of a history in the log: three small numbers.
const HISTORY_LOG_BYTES: f64 = 3.0;
/// A row of `history.csv` is about this much shorter than a row of `trials.csv`.
const HISTORY_CSV_SAVING: f64 = 45.0;

/// A row of the table of trials, and of the table of histories, with no swept parameter.
const TRIAL_TABLE_BYTES: f64 = 120.0;
const HISTORY_TABLE_BYTES: f64 = 80.0;
/// What a board takes in a table, apart from its text.
const BOARD_TABLE_BYTES: f64 = 50.0;
/// What each swept parameter adds to a row.
const PARAMETER_TABLE_BYTES: f64 = 16.0;
/// A table's columns can take twice their size as they grow, and Python's frame is one more copy.
const TABLE_COPIES: f64 = 3.0;

/// One trial's record in the log.
fn log_bytes(terms: &Terms, combination: &Combination) -> f64 {
    if !terms.keeps_rows() {
        return 0.0;
    }
    let mut total = LOG_BYTES + csv::board_bytes(combination, terms) as f64;
    if terms.history {
        // A history ends with the best board, at a byte for each queen.
        total += HISTORY_ROWS * HISTORY_LOG_BYTES + f64::from(combination.problem.board().queens());
    }
    total
}

/// One trial's share of a folder.
pub(super) fn disk_bytes(terms: &Terms, combination: &Combination) -> f64 {
    let line = csv::bytes_per_trial(combination, terms) as f64;
    let board = csv::board_bytes(combination, terms) as f64;
    let mut total = log_bytes(terms, combination);
    if !terms.summary_only {
        total += line;
    }
    if terms.history {
        total += HISTORY_ROWS * (line - board - HISTORY_CSV_SAVING);
    }
    total
}

/// One trial's share of a sweep in memory, with its tables.
pub(super) fn memory_bytes(terms: &Terms, combination: &Combination) -> f64 {
    let mut total = log_bytes(terms, combination);
    if !terms.summary_only {
        total += table_bytes(terms, combination, Sheet::Trials);
    }
    if terms.history {
        total += HISTORY_ROWS * table_bytes(terms, combination, Sheet::History);
    }
    total
}

/// The most that one row takes while its table is made.
pub(super) fn table_bytes(terms: &Terms, combination: &Combination, sheet: Sheet) -> f64 {
    let mut row = if sheet == Sheet::History { HISTORY_TABLE_BYTES } else { TRIAL_TABLE_BYTES };
    row += terms.swept.len() as f64 * PARAMETER_TABLE_BYTES;
    if sheet == Sheet::Trials && terms.boards {
        row += BOARD_TABLE_BYTES + csv::board_bytes(combination, terms) as f64;
    }
    TABLE_COPIES * row
}
