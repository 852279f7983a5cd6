//! Tables in which only some columns hold the board, as their heading or their remarks show.
//!
//! The other columns are never read, so they may hold anything, such as a cost or a remark.

use std::iter;
use std::ops::Range;

use super::delimited::{self, delimiter_of, values};
use super::fields::{count, fields, file_number, has_words, is_blank, is_digit, is_entry, number};
use super::slices::{below, first_line, lines, starting_at, through};
use super::{SMALLEST_CLEAR_SIDE, WINDOW};

/// The names of a column that has a whole board in each value.
const BOARD_NAMES: [&str; 2] = ["board", "start"];

/// Where each row of a table has its board.
pub(super) struct BoardColumns {
    /// It is `None` if only spaces separate the columns.
    delimiter: Option<char>,
    /// The columns that hold the board, counted from 0.
    places: Range<usize>,
    /// How many columns the heading names. It is `None` if there is no heading.
    count: Option<usize>,
}

impl BoardColumns {
    /// Reads a heading such as `trial,q0,q1,q2,q3,cost` or `start,remark`, above the rows in
    /// `rest`. It is `None` unless the table has both a board and other columns.
    pub(super) fn under(heading: &str, rest: &str) -> Option<Self> {
        let delimiter = delimiter_of(heading);
        let names = values(heading, delimiter);
        // Without a delimiter, `board` or `start` is more likely a word of a title.
        let named = delimiter.and(named_column(&names));
        // Letters with no other name beside them are the labels of a drawn board.
        let lettered =
            lettered_columns(&names).filter(|_| delimiter.is_some() && has_words(heading));
        let places = numbered_columns(&names).or(named).or(lettered)?;
        let has_others = places.len() < names.len();
        let columns = Self { delimiter, places, count: Some(names.len()) };
        (has_others && columns.fit(rest)).then_some(columns)
    }

    /// Reads the rows at the start of `text` as a table without a heading. Each must have its
    /// numbers in the same columns, and some must have a remark beside them. One row is not enough,
    /// since its remark may be a mistyped entry.
    pub(super) fn without_heading(text: &str) -> Option<Self> {
        let line = first_line(text);
        // A remark may hold the other signs, so the delimiter is the one that separates the
        // numbers.
        let numbers = |sign: char| line.split(sign).filter(|value| is_entry(value.trim())).count();
        let delimiter =
            Some(delimited::SIGNS.into_iter().find(|&sign| numbers(sign) >= SMALLEST_CLEAR_SIDE)?);
        let places = records(text, delimiter)
            .take(WINDOW)
            .take_while(|row| count(row, is_entry) >= SMALLEST_CLEAR_SIDE)
            .filter(|row| has_words(row))
            .find_map(|row| numbers_beside_remark(&values(row, delimiter)))?;
        let columns = Self { delimiter, places, count: None };
        let mut rows = records(text, delimiter).take_while(|row| columns.board_in(row).is_some());
        let is_table =
            rows.clone().nth(1).is_some() && !rows.any(|row| columns.are_too_few_for(row));
        is_table.then_some(columns)
    }

    pub(super) fn has_heading(&self) -> bool {
        self.count.is_some()
    }

    /// The first row of `text`, with all the lines of its quoted values.
    pub(super) fn first_row<'a>(&self, text: &'a str) -> &'a str {
        delimited::record(text, self.delimiter)
    }

    /// Whether the numbers of `row` go on beyond these columns.
    fn are_too_few_for(&self, row: &str) -> bool {
        let values = values(row, self.delimiter);
        let before = values[..self.places.start].last();
        let after = values.get(self.places.end);
        before.into_iter().chain(after).any(|value| is_entry(value))
    }

    /// Whether the first row of `text` that is not empty belongs under the heading.
    pub(super) fn fit(&self, text: &str) -> bool {
        let Some(line) = lines(text).find(|line| !is_blank(line)) else { return false };
        let row = self.first_row(starting_at(text, line));
        let values = values(row, self.delimiter);
        // A row may end with spare delimiters, but it may not have more values than names.
        let Some(unnamed) = self.count.and_then(|count| values.get(count..)) else { return false };
        unnamed.iter().all(|value| value.is_empty())
            && self.board_in(row).is_some_and(|board| board.len() >= SMALLEST_CLEAR_SIDE)
    }

    /// The part of `row` that is its board. Most of it must be numbers, but not all, so that a
    /// mistyped board is reported and not skipped.
    pub(super) fn board_in<'a>(&self, row: &'a str) -> Option<&'a str> {
        let values = values(row, self.delimiter);
        let first = values.get(self.places.start)?;
        let last = values.get(self.places.end - 1)?;
        let board = through(starting_at(row, first), last);
        (2 * count(board, is_entry) > fields(board).count()).then_some(board)
    }
}

/// The rows of a table.
fn records(mut text: &str, delimiter: Option<char>) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let record = delimited::record(text, delimiter);
        text = below(text, record);
        Some(record)
    })
}

/// Whether `heading` has a name for each column of a board, as `q0,q1,q2,q3` and `A,B,C,D` do.
pub(super) fn names_each_column(heading: &str) -> bool {
    let names = values(heading, delimiter_of(heading));
    numbered_columns(&names).or_else(|| lettered_columns(&names)).is_some()
}

/// The places of the numbers in a row that has a remark before them or after them.
fn numbers_beside_remark(values: &[&str]) -> Option<Range<usize>> {
    let start = values.iter().position(|value| is_entry(value))?;
    let length = values[start..].iter().take_while(|value| is_entry(value)).count();
    let end = start + length;
    let before = values[..start].last().copied().unwrap_or_default();
    let after = values.get(end).copied().unwrap_or_default();
    // `Solution: 1` and `2 # solved` are no remarks, since each holds an entry of the board.
    let holds_entry = before.ends_with(is_digit)
        || after.starts_with(is_digit)
        || fields(before).last().is_some_and(is_entry)
        || fields(after).next().is_some_and(is_entry);
    let has_remark = has_words(before) || has_words(after);
    (length >= SMALLEST_CLEAR_SIDE && has_remark && !holds_entry).then_some(start..end)
}

/// The places of names that go through the alphabet, as a spreadsheet's `A,B,C,D` do.
fn lettered_columns(names: &[&str]) -> Option<Range<usize>> {
    let start = names.iter().position(|name| file_number(name) == Some(1))?;
    let series = names[start..].iter().zip(1..);
    let length = series.take_while(|&(name, place)| file_number(name) == Some(place)).count();
    (length >= SMALLEST_CLEAR_SIDE).then_some(start..start + length)
}

/// The places of names that count up from 0 or 1, as `q0,q1,q2,q3` do.
fn numbered_columns(names: &[&str]) -> Option<Range<usize>> {
    let start = names.iter().position(|name| matches!(stem_and_number(name), Some((_, 0 | 1))))?;
    let (stem, first) = stem_and_number(names[start])?;
    let series = names[start..].iter().zip(first..);
    let length =
        series.take_while(|&(name, place)| stem_and_number(name) == Some((stem, place))).count();
    (length >= SMALLEST_CLEAR_SIDE).then_some(start..start + length)
}

/// Splits a name such as `q3` into `q` and 3.
fn stem_and_number(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(is_digit);
    let place = number(&name[stem.len()..])?;
    (!stem.is_empty()).then_some((stem, place))
}

/// The place of the only column that has one of the [`BOARD_NAMES`].
fn named_column(names: &[&str]) -> Option<Range<usize>> {
    let is_board = |name: &&str| BOARD_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known));
    let place = names.iter().position(is_board)?;
    (names.iter().rposition(is_board) == Some(place)).then_some(place..place + 1)
}
