//! The line above a table of numbers.

use super::cells::{cells, is_header};
use super::fields::{
    Field, after, fields, is_number, is_pair, is_quote, lines, only_field, square,
};

/// Names of a column that only numbers the rows.
const INDEXES: &[&str] = &["id", "index", "idx"];
/// More such names, which may also start a title.
const INDEXES_IN_CSV: &[&str] = &["no", "nr", "#", "solution", "board"];

fn first_line(text: &str) -> &str {
    lines(text).find(|line| !line.trim().is_empty()).unwrap_or_default()
}

/// How many numbers the first line of `text` has, if it has nothing else.
fn columns(text: &str) -> Option<usize> {
    let line = first_line(text);
    fields(line).all(is_number).then(|| fields(line).count()).filter(|&count| count > 0)
}

/// Whether a line without words heads `rest`: `x,y`, `q1,q2,q3`, `,0`, or the number of queens.
pub(super) fn is_heading(line: &str, rest: &str) -> bool {
    if let Some(n @ 2..) = only_field(line).and_then(|field| field.parse::<usize>().ok()) {
        let next = first_line(rest);
        let is_entry = only_field(next).is_some_and(is_number);
        return !is_entry
            && (fields(next).count() == n || cells(next).len() == n || (is_pair(next) && n < 100));
    }
    let file = |field| square(field).map(|(file, _)| file);
    let Some(first) = fields(line).next() else { return false };
    let is_letter = |field: &str| {
        field.len() == 1 && field.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'Q')
    };
    let is_numbered =
        file(first).is_some() && fields(line).all(|it| file(it) == file(first)) && is_header(line);
    let counts = || fields(line).zip(0..).all(|(field, at)| Field::of(field) == Field::Number(at));
    ((is_numbered || fields(line).all(is_letter)) && columns(rest).is_some())
        || (counts() && has_index(line, rest))
}

/// Whether `heading` shows that the first column of `rest` only numbers its rows.
pub(super) fn has_index(heading: &str, rest: &str) -> bool {
    let Some(first) = fields(heading).next() else { return false };
    let is_unnamed = heading.starts_with([',', ';', '\t', ' ']) || heading.starts_with("\"\"");
    let is_among = |names: &[&str]| names.iter().any(|name| first.eq_ignore_ascii_case(name));
    let is_named = is_among(INDEXES) || (is_among(INDEXES_IN_CSV) && !heading.contains(' '));
    let counts_from = |start: u32| {
        let rows = lines(rest)
            .skip_while(|row| row.trim().is_empty())
            .take_while(|row| columns(row).is_some());
        rows.zip(start..)
            .all(|(row, at)| fields(row).next().map(Field::of) == Some(Field::Number(at)))
    };
    let names = fields(heading).count();
    (is_named && names > 1 && columns(rest) == Some(names))
        || (is_unnamed && columns(rest) == Some(names + 1) && (counts_from(0) || counts_from(1)))
}

pub(super) fn without_index(row: &str) -> &str {
    let rest =
        fields(row).next().map_or(row, |index| after(row, index).trim_start_matches(is_quote));
    rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)
}

/// Whether the heading over some pairs is like `column,row` or `x,y`.
pub(super) fn names_column_first(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let place = |word: &str, letters: [&str; 2]| {
        fields(&heading).position(|name| name.contains(word) || letters.contains(&name))
    };
    matches!((place("col", ["x", "c"]), place("row", ["y", "r"])), (Some(column), Some(row)) if column < row)
}
