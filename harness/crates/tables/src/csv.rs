//! Tables as CSV that keeps its types in pandas, polars, DuckDB and R.
//!
//! A table of trials can have billions of rows. It is cut into parts, which are formatted on all
//! the threads, a batch at a time. The `csv` crate quotes the header and each combination's key,
//! which may hold a user's text. The rest of a row is numbers and fixed words, and is written
//! directly.

mod field;

use std::io::{self, Write};

use nqueens_plan::{Combination, Terms};
use nqueens_sweep::row::Row;
use rayon::prelude::*;

use crate::sheets::{BOARD_COLUMN, Part, RepeatingTrials, Sheet, Sheets};
use crate::table::{Column, Table, Values};

/// About how many bytes follow the key in a row of `trials.csv`.
const BYTES_AFTER_KEY: usize = 75;

/// Room for a key or a header of the usual length.
const SHORT_LINE_BYTES: usize = 256;

/// The *weight* of a part is the time that it takes to format, counted in trials. Even a part with
/// no trials has a key and some columns to make, which weigh about this much.
const LEAST_WEIGHT: u64 = 256;

/// More threads than this would only fill the memory while they wait for the disk.
const MAX_THREADS: usize = 16;

/// The buffers that are kept for the next batch. A batch of small parts has many more, and keeping
/// them all would waste memory.
const SPARE_BUFFERS_PER_THREAD: usize = 4;

/// Writes a table, formatted on the current pool's threads.
pub fn write(sheets: &Sheets<'_>, sheet: Sheet, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let mut parts = sheets.parts(sheet).peekable();
    let Some(first) = parts.peek() else { return Ok(()) };
    let mut texts = vec![header(sheets, sheet, first)?];

    // A batch is the parts that are formatted together: about one block of trials for each thread.
    let threads = rayon::current_num_threads().min(MAX_THREADS);
    let batch_weight = Row::PER_BLOCK * threads as u64;
    // A few trials' histories or boards can fill a block.
    let least_weight =
        if sheets.has_long_records(sheet) { Row::PER_BLOCK / 2 } else { LEAST_WEIGHT };
    let mut spare: Vec<Vec<u8>> = Vec::new();
    while !texts.is_empty() {
        let mut batch = Vec::new();
        let mut weight = 0;
        while weight < batch_weight
            && let Some(part) = parts.next()
        {
            weight += part.trial_count().max(least_weight);
            batch.push(part);
        }
        spare.resize_with(batch.len(), Vec::new);
        // One batch goes to the disk while the next is formatted.
        let (written, formatted) = rayon::join(
            || texts.iter().try_for_each(|text| out.write_all(text)),
            || {
                let pairs = batch.par_iter().zip(&mut spare);
                pairs.try_for_each(|(part, text)| format_part(sheets, sheet, part, text))
            },
        );
        written?;
        formatted?;
        std::mem::swap(&mut texts, &mut spare);
        // A few buffers are used again, because fresh memory costs as much as formatting does.
        spare.truncate(SPARE_BUFFERS_PER_THREAD * threads);
    }
    Ok(())
}

/// Writes a small table, of which each part has a key of one row and then numbers.
pub fn write_keyed(parts: &[(Table, Table)], out: &mut dyn Write) -> io::Result<()> {
    let Some((first_key, first_rows)) = parts.first() else { return Ok(()) };
    let mut text = column_names(first_key, first_rows)?;
    for (key, rows) in parts {
        push_lines(&mut text, &key_fields(key)?, rows);
    }
    out.write_all(&text)
}

/// Roughly how long a combination's rows in `trials.csv` are.
pub fn bytes_per_trial(combination: &Combination, terms: &Terms) -> usize {
    let board = combination.problem.board();
    let instance = combination.problem.instance_name().unwrap_or_default();
    let key = format!(
        "{}{}{}{}{instance}",
        combination.config,
        combination.algorithm,
        board.size(),
        board.rules()
    );
    key.len() + BYTES_AFTER_KEY + board_bytes(combination, terms)
}

/// Roughly how long the text of a trial's board is, if the sweep records it.
pub fn board_bytes(combination: &Combination, terms: &Terms) -> usize {
    let queens = combination.problem.board().queens() as usize;
    if terms.boards { queens * format!("{queens}, ").len() } else { 0 }
}

fn header(sheets: &Sheets<'_>, sheet: Sheet, part: &Part<'_>) -> io::Result<Vec<u8>> {
    let mut empty = Table::default();
    sheets.rows(sheet, &part.without_trials(), |rows| empty = rows).map_err(io::Error::other)?;
    column_names(&sheets.key(part), &empty)
}

fn column_names(key: &Table, rows: &Table) -> io::Result<Vec<u8>> {
    quoted(key.columns().iter().chain(rows.columns()).map(Column::name))
}

/// Replaces `text` with the lines of a part.
fn format_part(
    sheets: &Sheets<'_>,
    sheet: Sheet,
    part: &Part<'_>,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    let key = key_fields(&sheets.key(part))?;
    text.clear();
    text.reserve_exact(part.trial_count() as usize * (key.len() + BYTES_AFTER_KEY));
    let formatted = if sheets.has_repeats(sheet) {
        sheets.repeating_trials(part, |trials| push_repeating_lines(text, &key, &trials))
    } else {
        sheets.rows(sheet, part, |rows| push_lines(text, &key, &rows))
    };
    formatted.map_err(io::Error::other)
}

/// Formats each shared row when a trial first has it, and copies that text for the later ones.
fn push_repeating_lines(text: &mut Vec<u8>, key: &[u8], trials: &RepeatingTrials<'_>) {
    let mut endings = vec![0..0; trials.shared.len()];
    for (row, &place) in trials.places.iter().enumerate() {
        text.extend_from_slice(key);
        for column in trials.own.columns() {
            field::push(text, column.values(), row);
        }
        let ending = &mut endings[place as usize];
        if ending.end > 0 {
            text.extend_from_within(ending.clone());
            continue;
        }
        let start = text.len();
        for column in trials.shared.columns() {
            field::push(text, column.values(), place as usize);
        }
        text.push(b'\n');
        *ending = start..text.len();
    }
}

/// The key is formatted once for all the rows.
fn key_fields(key: &Table) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(SHORT_LINE_BYTES);
    let mut fields = Vec::with_capacity(key.columns().len());
    for column in key.columns() {
        let start = text.len() + ",".len();
        field::push(&mut text, column.values(), 0);
        fields.push(start..text.len());
    }
    let mut line = quoted(fields.into_iter().map(|field| &text[field]))?;
    // The rest of the row takes the place of the newline.
    line.pop();
    Ok(line)
}

fn push_lines(text: &mut Vec<u8>, key: &[u8], rows: &Table) {
    // A board has commas, and never a quote. It is the last column, and no other needs quotes.
    let (columns, boards) = match rows.columns().split_last() {
        Some((last, others)) if last.name() == BOARD_COLUMN => (others, Some(last.values())),
        _ => (rows.columns(), None),
    };
    for row in 0..rows.len() {
        text.extend_from_slice(key);
        for column in columns {
            field::push(text, column.values(), row);
        }
        if let Some(Values::Text(boards)) = boards {
            text.extend_from_slice(b",\"");
            text.extend_from_slice(boards.at(row).as_bytes());
            text.push(b'"');
        }
        text.push(b'\n');
    }
}

/// One line of CSV, with quotes where they are needed.
fn quoted(fields: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<Vec<u8>> {
    // This runs once for each part, and the usual buffer is far larger than a line.
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(SHORT_LINE_BYTES).from_writer(Vec::new());
    writer.write_record(fields)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_type_is_written_so_that_readers_keep_it() {
        let key = Table::new([Column::word("config", "a,b".to_owned())]);
        let rows = Table::new([
            Column::real("real", [Some(1.0), Some(1e-7), None]),
            Column::new("whole", Values::OptionalWhole(vec![Some(7), None, Some(1234)])),
            Column::new(
                "time",
                Values::Time([5, 0, 12_000_000_340].map(Duration::from_nanos).into()),
            ),
            Column::truth("truth", [true, false, true]),
        ]);
        let mut text = Vec::new();
        push_lines(&mut text, &key_fields(&key).unwrap(), &rows);
        assert_eq!(
            String::from_utf8(text).unwrap(),
            "\"a,b\",1.0,7,0.000000005,TRUE\n\
             \"a,b\",0.0000001,,0.000000000,FALSE\n\
             \"a,b\",,1234,12.000000340,TRUE\n"
        );
    }
}
