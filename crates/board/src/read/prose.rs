//! Tells the lines that may be skipped from boards that are damaged.
//!
//! A title or a remark does no harm, and is skipped. But a list with one mistyped entry has a word
//! in it too. Skipping that would hide a board, and skipping a row of a grid would give another
//! board. So a line with words is skipped only if the rest of it does not look like a board.

use super::SMALLEST_CLEAR_SIDE;
use super::brackets::{self, OPENING};
use super::fields::{
    count, fields, has_at_least, has_words, is_chess_square, is_number, is_word, starts_with,
};
use super::heading::stated_size;
use super::slices::{after, before};
use super::symbols::labels_columns;

/// Whether `line` is like `# Eight queens`. The row `# Q # #` is no comment.
pub(super) fn is_comment(line: &str) -> bool {
    if line.starts_with("```") || line.starts_with("//") {
        return true;
    }
    // A spreadsheet writes `#DIV/0!` or `#N/A` in place of a value.
    let is_spreadsheet_error = |field: &str| field == "#N/A" || field.ends_with(['!', '?']);
    line.starts_with(['#', '%', '$'])
        && (has_words(line) || stated_size(line).is_some())
        && !is_damaged_row(line)
        && !starts_with(line, is_spreadsheet_error)
}

/// Whether words start the line or fill it. One word among the squares of a row is a mistake.
pub(super) fn is_prose(line: &str) -> bool {
    if !has_words(line) || is_damaged_row(line) {
        return false;
    }
    let starts_with_word = starts_with(line, is_word) && !line.trim_start().starts_with(OPENING);
    starts_with_word || count(line, is_word) > 1 || !has_at_least(line, SMALLEST_CLEAR_SIDE)
}

/// Whether `line` is a title without words, such as `6x10`, `n = 8`, `1:` or `#1`.
pub(super) fn is_caption(line: &str) -> bool {
    let is_assignment = line.starts_with(char::is_alphabetic) && line.contains('=');
    let counter = line.strip_suffix(':').or(line.strip_prefix('#'));
    is_assignment
        || stated_size(line).is_some()
        || counter.is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// Whether a line with words is a row of a grid all the same.
fn is_damaged_row(line: &str) -> bool {
    let start = line.split(|mark| !matches!(mark, '.' | 'Q')).next().unwrap_or(line);
    let starts_with_drawing = start.contains('.') && start.contains('Q');
    let squares = count(line, |field| matches!(field, "0" | "1" | "." | "_" | "Q"));
    // All its fields but one are squares, and with that one they would be a whole row.
    starts_with_drawing
        || (squares + 1 >= SMALLEST_CLEAR_SIDE && squares + 1 >= fields(line).count())
}

/// Whether a line with words is a list of rows, or of chess squares, all the same.
pub(super) fn is_damaged_list(line: &str) -> bool {
    let first = fields(line).next().unwrap_or(line);
    // `row 0 1 2 3` is a heading.
    if labels_columns(after(line, first)) {
        return false;
    }

    // Look after any label, and only at the start. Two spaces end a column of a table, and a round
    // bracket begins a square in a sentence.
    let unlabelled = line.rsplit(": ").next().unwrap_or(line);
    let first_column = unlabelled.split("  ").next().unwrap_or(unlabelled);
    let start = which_are_numbers(line, first_column.split('(').next().unwrap_or(first_column));
    if start.starts_with(&[true, true]) && is_half_numbers(&start) {
        return true;
    }

    if is_chess_square(first) && 2 * count(line, is_chess_square) > fields(line).count() {
        return true;
    }

    let has_consecutive_numbers = |text| {
        let are_numbers = which_are_numbers(line, text);
        are_numbers.windows(SMALLEST_CLEAR_SIDE).any(|window| !window.contains(&false))
    };
    if line.split(['(', ')']).any(has_consecutive_numbers) {
        return true;
    }

    let mut in_square_brackets = line.split('[').skip(1).filter_map(|rest| rest.split(']').next());
    if in_square_brackets.any(|list| is_half_numbers(&which_are_numbers(line, list))) {
        return true;
    }

    // `[0, one, two, three]` has few numbers, but the line is nothing except that list.
    is_number(first) && brackets::inside(line).is_some_and(|list| list.contains(','))
}

/// For each field of `part`, a slice of `line`, whether it is a number. The later groups of digits
/// in `1,234,567` are left out, as they are no numbers of their own.
fn which_are_numbers(line: &str, part: &str) -> Vec<bool> {
    let is_group_of_thousands =
        |field: &str| field.len() == 3 && is_number(field) && before(line, field).ends_with(',');
    fields(part).filter(|field| !is_group_of_thousands(field)).map(is_number).collect()
}

/// Whether there are three fields or more, and at least half of them are numbers.
fn is_half_numbers(are_numbers: &[bool]) -> bool {
    let numbers = are_numbers.iter().filter(|&&is_number| is_number).count();
    are_numbers.len() >= 3 && 2 * numbers >= are_numbers.len()
}
