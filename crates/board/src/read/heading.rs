//! The lines around a board that have few words or none: headings, sizes, counts and costs.
//!
//! A line of words is easy to skip. But `8`, `8 8` and `x,y` look like parts of a board, and only
//! the lines next to them show that they are not. So most functions here also take the line
//! `above`, or the `rest` of the text.

use super::SMALLEST_CLEAR_SIDE;
use super::bits::are_distinct;
use super::block::is_board_of_digits;
use super::fields::{
    QUOTES, chess_square, fields, has_only, has_words, is_blank, is_entry, is_gap, is_number,
    is_pair, number, only_field, pair, without_remark,
};
use super::slices::{after, before, lines};
use super::symbols::{is_break, labels_columns, symbols};
use super::table::BoardColumns;
use crate::Size;
use crate::size::TIMES;

/// Names of a column that only numbers the rows of a table.
const INDEX_NAMES: [&str; 3] = ["id", "index", "idx"];
/// More such names. These may also start a title, as in `Solution found`.
const INDEX_OR_TITLE_NAMES: [&str; 5] = ["no", "nr", "#", "solution", "board"];
/// A count with this many digits hardly ever has only digits that fit a board of that size.
const DIGITS_OF_SURE_BOARD: usize = 6;

/// The size that a title mentions, such as `6x10` or `8 x 8`.
pub(super) fn stated_size(line: &str) -> Option<Size> {
    if !line.contains(TIMES) {
        return None;
    }
    if let Some(size) = fields(line).find_map(size_in_field) {
        return Some(size);
    }
    let signs = [" x ", " × ", " \u{fffd} "];
    let (left, right) = signs.into_iter().find_map(|sign| line.split_once(sign))?;
    let rows: u32 = fields(left).last()?.parse().ok()?;
    let columns: u32 = fields(right).next()?.parse().ok()?;
    // `1 x 0` may be part of a row of a grid.
    if rows > 1 && columns > 1 { Size::new(rows, columns).ok() } else { None }
}

/// Splits off the end of `[0, 2] on 3x2`.
pub(super) fn without_size(line: &str) -> (&str, Option<Size>) {
    let mut last_words = line.rsplitn(3, ' ');
    match (last_words.next().and_then(size_in_field), last_words.next()) {
        (Some(size), Some(on @ "on")) => (before(line, on).trim_end(), Some(size)),
        _ => (line, None),
    }
}

fn size_in_field(field: &str) -> Option<Size> {
    if field.contains(TIMES) { field.trim_end_matches([':', '.']).parse().ok() } else { None }
}

fn first_filled_line(text: &str) -> &str {
    lines(text).find(|line| !is_blank(line)).unwrap_or_default()
}

/// The number, or the gap, of a line that has nothing else but a remark. The number may be a real
/// one, such as a time.
pub(super) fn lone_entry(line: &str) -> Option<&str> {
    let content = without_remark(line.trim_end().strip_suffix(',').unwrap_or(line));
    let field = only_field(content)?;
    let is_delimiter = |byte| matches!(byte, b',' | b';' | b'\t' | b'[' | b'"' | b'|');
    if content.bytes().any(is_delimiter) {
        return None;
    }
    (is_entry(field) || is_real_number(field)).then_some(field)
}

fn is_real_number(field: &str) -> bool {
    // `11.1` may be a row of a grid that has 1 for a queen.
    let may_be_row = field.chars().all(|mark| matches!(mark, '1' | '.'));
    field.starts_with(char::is_numeric) && !may_be_row && field.parse::<f64>().is_ok()
}

/// Whether `text` starts with a list that has one entry on each line.
pub(super) fn starts_vertical_list(text: &str) -> bool {
    let entries = lines(text).map_while(lone_entry);
    // A count or a cost is never a gap. So a gap shows that even a few lines are a list.
    if entries.clone().take(SMALLEST_CLEAR_SIDE - 1).any(is_gap) {
        return true;
    }
    let length = entries.clone().count();
    let is_row_number = |entry: &&str| !is_board_of_digits(entry, length) && is_entry(entry);
    length >= SMALLEST_CLEAR_SIDE && 2 * entries.filter(is_row_number).count() > length
}

/// Whether `line` is a size such as `8 8`, and not one of some pairs that are written in that way.
pub(super) fn is_size_line(line: &str, above: &str, rest: &str) -> bool {
    let is_spaced_pair = |line: &str| {
        line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') && is_pair(line)
    };
    let Some([rows, columns]) = pair(line) else { return false };
    // A pair of small numbers may be a whole board of 2x2.
    if !is_spaced_pair(line) || is_pair(above) || rows.max(columns) <= 2 {
        return false;
    }
    let next = without_remark(first_filled_line(rest));
    let is_width_of_next =
        |side: u32| fields(next).count() == side as usize || symbols(next).len() == side as usize;
    !next.is_empty()
        && !is_spaced_pair(next)
        && (rows == columns || is_width_of_next(rows) || is_width_of_next(columns))
}

/// Whether a lone number is a board such as `2413`, or a row such as `0100`, and not a count.
pub(super) fn is_board_and_not_count(digits: &str, above: &str, rest: &str) -> bool {
    let length = digits.len();
    let neighbours = [above, first_filled_line(rest)];
    if !is_board_of_digits(digits, 2) {
        return false;
    }
    let is_as_long = |line: &&str| line.trim().len() == length && is_number(line.trim());
    if digits.starts_with('0') || neighbours.iter().any(is_as_long) {
        return true;
    }
    let fits_board = digits.chars().all(|digit| digit.to_digit(10) <= Some(length as u32));
    if !fits_board {
        return false;
    }
    // Few counts have only digits that fit a board, unless they are round numbers such as 1000.
    let may_be_round = digits.contains('0') && !are_distinct(digits.chars());
    if length >= DIGITS_OF_SURE_BOARD || (length >= SMALLEST_CLEAR_SIDE && !may_be_round) {
        return true;
    }
    // In doubt, it is a count if a board of another form stands next to it.
    let is_other_board = |line: &&str| {
        !has_words(line)
            && !is_break(line)
            && lone_entry(line).is_none()
            && symbols(line).len() != length
    };
    !neighbours.iter().any(is_other_board)
}

/// Whether a line without words is the heading of `rest`, such as `x,y`, `q1,q2,q3`, `,0` or
/// `# 1 2 3`.
pub(super) fn is_heading(line: &str, rest: &str) -> bool {
    let first = fields(line).next().unwrap_or_default();

    let is_letter =
        |field: &str| field.len() == 1 && field != "Q" && field.starts_with(char::is_alphabetic);
    let has_letters_for_names = fields(line).all(is_letter) && are_distinct(fields(line));

    // `q1,q2,q3` looks like chess squares that are all in one file.
    let file_of = |field| chess_square(field).map(|[file, _]| file);
    let has_numbered_names = file_of(first).is_some()
        && fields(line).all(|field| file_of(field) == file_of(first))
        && labels_columns(line);

    let has_names = has_letters_for_names || has_numbered_names;
    let counts_from_zero = fields(line).zip(0..).all(|(field, place)| number(field) == Some(place));
    (has_names && has_only(first_filled_line(rest), 1, is_number))
        || BoardColumns::under(line, rest).is_some()
        || ((counts_from_zero || first == "#") && has_index(line, rest))
}

/// Whether `heading` shows that the first column of `rest` only numbers its rows.
pub(super) fn has_index(heading: &str, rest: &str) -> bool {
    let Some(first) = fields(heading).next() else { return false };
    let is_first_among = |names: &[&str]| names.iter().any(|name| first.eq_ignore_ascii_case(name));
    let may_be_title = heading.contains(' ') && !labels_columns(after(heading, first));
    let is_index_named =
        is_first_among(&INDEX_NAMES) || (is_first_among(&INDEX_OR_TITLE_NAMES) && !may_be_title);
    // pandas and R give their index no name.
    let is_index_unnamed =
        heading.starts_with([',', ';', '\t', ' ']) || heading.starts_with("\"\"");

    let rows =
        lines(rest).skip_while(|row| is_blank(row)).take_while(|row| has_only(row, 2, is_number));
    let has_unnamed_columns = |unnamed: usize| {
        let first_row = rows.clone().next();
        first_row.is_some_and(|row| fields(row).count() == fields(heading).count() + unnamed)
    };
    if is_index_named && has_unnamed_columns(0) {
        return true;
    }
    is_index_unnamed
        && has_unnamed_columns(1)
        && (counts_up_from(0, rows.clone()) || counts_up_from(1, rows))
}

/// Whether the first numbers of `rows` count up from `start`.
pub(super) fn counts_up_from<'a>(start: u32, rows: impl Iterator<Item = &'a str>) -> bool {
    let indexes = rows.map(|row| fields(row).next().and_then(number).map(u64::from));
    indexes.zip(u64::from(start)..).all(|(index, expected)| index == Some(expected))
}

/// `row` without its first field, and the delimiter after that.
pub(super) fn without_index(row: &str) -> &str {
    let rest = match fields(row).next() {
        Some(index) => after(row, index).trim_start_matches(QUOTES),
        None => row,
    };
    rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)
}

/// Whether `line` is like `n k`, with exactly k pairs below it.
pub(super) fn counts_pairs_below(line: &str, rest: &str) -> bool {
    let Some([_, count]) = pair(line) else { return false };
    count > 2 && lines(rest).take_while(|line| is_pair(line)).count() == count as usize
}

/// Whether `text` names a column before a row, as `column,row` and `x,y` do.
pub(super) fn names_column_first(text: &str) -> bool {
    let text = text.to_lowercase();
    let column = fields(&text).position(|name| name.contains("col") || matches!(name, "x" | "c"));
    let row = fields(&text).position(|name| name.contains("row") || matches!(name, "y" | "r"));
    matches!((column, row), (Some(column), Some(row)) if column < row)
}
