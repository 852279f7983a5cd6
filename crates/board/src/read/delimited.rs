//! The records of a CSV file and their values, as slices of the text.
//!
//! As in RFC 4180, a value in double quotes may hold delimiters, line breaks and doubled quotes.
//! Any other quote is ordinary text, so that a stray one hides no later record. A CSV library would
//! copy the values, and the reader needs slices to find the line of an error.

use super::fields::{QUOTES, fields, is_space};
use super::slices::{first_line, through};

/// The signs that may separate values.
pub(super) const SIGNS: [char; 3] = ['\t', ';', ','];

/// The sign that separates the values of `line`. It is `None` if only spaces do.
pub(super) fn delimiter_of(line: &str) -> Option<char> {
    SIGNS.into_iter().find(|&sign| line.contains(sign))
}

/// The first record of `text`. It is one line, unless a quoted value goes on in the next.
pub(super) fn record(text: &str, delimiter: Option<char>) -> &str {
    let line = first_line(text);
    match delimiter {
        Some(delimiter) if line.contains('"') => {
            raw_values(text, delimiter).last().map_or(line, |last| through(text, last))
        }
        _ => line,
    }
}

/// The values of a `record`, without the quotes and spaces around them.
pub(super) fn values(record: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else { return fields(record).collect() };
    let values = raw_values(record, delimiter).into_iter();
    values.map(|value| value.trim_matches(is_space).trim_matches(QUOTES)).collect()
}

/// The values of the first record of `text`, as they are written.
fn raw_values(mut text: &str, delimiter: char) -> Vec<&str> {
    let mut values = Vec::new();
    loop {
        let length = quoted_length(text, delimiter).or_else(|| text.find([delimiter, '\n', '\r']));
        let (value, rest) = text.split_at(length.unwrap_or(text.len()));
        values.push(value);
        match rest.strip_prefix(delimiter) {
            Some(next) => text = next,
            None => return values,
        }
    }
}

/// The length of the first value of `text`, if quotes enclose all of it.
fn quoted_length(text: &str, delimiter: char) -> Option<usize> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut rest = inside.split_once('"')?.1;
    while let Some(after_doubled) = rest.strip_prefix('"') {
        rest = after_doubled.split_once('"')?.1;
    }
    let rest = rest.trim_start_matches(' ');
    let ends_value = rest.is_empty() || rest.starts_with([delimiter, '\n', '\r']);
    ends_value.then_some(text.len() - rest.len())
}
