//! Cuts one row of a grid into its symbols.
//!
//! A symbol is what is written at one place in the row. It is usually a square of the board. It may
//! also be the label of the row, or a blank that a spare comma leaves. Only the whole grid can
//! tell, so [`grid`](super::grid) decides that.

use super::SMALLEST_CLEAR_SIDE;
use super::fields::{
    BARS, chess_square, fields, file_number, is_blank, is_gap, is_space, number, only_field,
};

/// These only choose how the chess piece before them is drawn.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// Nothing between two delimiters.
    Blank,
    /// One character, in upper case. 0 and 1 are marks, though they may turn out to be labels.
    Mark(char),
    /// A number above 1, which is a label or a weight.
    Number(u32),
}

impl Symbol {
    pub(super) fn mark(mark: char) -> Self {
        Self::Mark(mark.to_ascii_uppercase())
    }

    pub(super) fn is_among(self, marks: &str) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(mark))
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The number that it stands for as a label. `A` is 1.
    pub(super) fn as_label(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Mark(digit @ '0'..='9') => digit.to_digit(10),
            // In base 36, `A` is 10.
            Self::Mark(letter) => Some(letter.to_digit(36)? - 9),
            Self::Blank => None,
        }
    }
}

pub(super) fn symbols(row: &str) -> Vec<Symbol> {
    let delimited = between_delimiters(row);
    // The last of one or two fields may be the whole row with no spaces, as in `3 0100`.
    let unspaced_place = match delimited {
        None => fields(row).take(3).count().checked_sub(1).filter(|&last| last < 2),
        Some(_) => None,
    };
    let all_fields = delimited.unwrap_or_else(|| fields(row).collect());

    let mut symbols = Vec::new();
    for (place, field) in all_fields.into_iter().enumerate() {
        let is_unspaced_row =
            Some(place) == unspaced_place && field.chars().all(|mark| matches!(mark, '0' | '1'));
        let value = if is_unspaced_row { None } else { number(field) };
        match value {
            Some(0) => symbols.push(Symbol::Mark('0')),
            Some(1) => symbols.push(Symbol::Mark('1')),
            Some(number) => symbols.push(Symbol::Number(number)),
            // A gap of one character, such as `.`, is a mark.
            None if field.is_empty() || (field.len() > 1 && is_gap(field)) => {
                symbols.push(Symbol::Blank);
            }
            None => {
                let marks = field.chars().filter(|mark| !VARIATION_SELECTORS.contains(mark));
                symbols.extend(marks.map(Symbol::mark));
            }
        }
    }
    symbols
}

/// The field, or the empty text, between each two delimiters of `row`. It is `None` if the row has
/// no delimiters, or if several fields stand between two of them.
fn between_delimiters(row: &str) -> Option<Vec<&str>> {
    let may_be_delimiter = |byte| matches!(byte, b',' | b';' | b'\t' | b'|' | b']' | 0x80..);
    if !row.bytes().any(may_be_delimiter) {
        return None;
    }
    let content = |text| if is_blank(text) { Some("") } else { only_field(text) };
    // The squares may be boxes, as in `| |Q|` or `[ ][Q]`.
    let borders: &[char] = if row.contains(BARS) {
        &BARS
    } else if row.matches(']').nth(1).is_some() {
        &[']']
    } else {
        let delimiter = [',', ';', '\t'].into_iter().find(|&sign| row.contains(sign))?;
        return row.split(delimiter).map(content).collect();
    };
    let row = row.trim_matches(is_space);
    let boxes = row.strip_prefix(borders).unwrap_or(row);
    boxes.split_terminator(borders).map(content).collect()
}

/// The symbols of a row, without those that can only be its labels.
pub(super) fn without_labels(row: &str) -> Vec<Symbol> {
    let is_label = |symbol: Symbol| symbol.as_label().is_some() && !symbol.is_among("01QXO");
    let has_bits = |symbols: &[Symbol]| symbols.iter().any(|symbol| symbol.is_among("01"));
    let symbols = symbols(row);
    match symbols[..] {
        [left, ref middle @ .., right] if is_label(left) && left == right => middle.to_vec(),
        [left, _, ..] if is_label(left) => symbols[1..].to_vec(),
        // After 0s and 1s, a number may be the last entry of a list.
        [ref rest @ .., right] if is_label(right) && !rest.is_empty() && !has_bits(rest) => {
            rest.to_vec()
        }
        _ => symbols,
    }
}

/// Whether a row has a mark on each of its squares, whatever the marks are, as `* Q * *` does. A
/// blank at its ends is then only a spare delimiter.
pub(super) fn is_fully_marked(symbols: &[Symbol]) -> bool {
    let mut groups =
        symbols.split(|&symbol| symbol == Symbol::Blank).filter(|group| !group.is_empty());
    let Some(marks) = groups.next() else { return false };
    // The first symbol may be a label.
    let has_two_kinds = marks[1..].windows(2).any(|pair| pair[0] != pair[1]);
    marks.len() >= SMALLEST_CLEAR_SIDE && has_two_kinds && groups.next().is_none()
}

/// About how many squares a row has, before the whole grid is known.
pub(super) fn width(row: &str) -> usize {
    let symbols = without_labels(row);
    let marked = symbols.iter().filter(|&&symbol| symbol != Symbol::Blank);
    let first = marked.clone().next();
    // With two kinds of mark, one is for the empty squares. The blanks are then no squares.
    let has_two_kinds = marked.clone().any(|symbol| Some(symbol) != first);
    if has_two_kinds { marked.count() } else { symbols.len() }
}

/// Whether a line is empty, or a rule such as `+---+---+`.
pub(super) fn is_break(line: &str) -> bool {
    // A line of tabs is a row of blank squares.
    if line.chars().all(|character| is_space(character) && character != '\t') {
        return true;
    }
    let is_box_drawing =
        |character| matches!(character, '\u{2500}'..='\u{257f}') && !BARS.contains(&character);
    let may_be_in_rule = |character| {
        is_space(character)
            || BARS.contains(&character)
            || is_box_drawing(character)
            || "-=+_:~".contains(character)
    };
    // `- - - -` has none of these, and may be a row of empty squares.
    let strokes = ["---", "===", "___", "~~~", "-+", ":-"];
    line.chars().all(may_be_in_rule)
        && (line.contains(is_box_drawing) || strokes.iter().any(|stroke| line.contains(stroke)))
}

/// Whether a line labels the columns of a grid, as `a b c`, `0 1 2`, `012` and `V1 V2 V3` do.
pub(super) fn labels_columns(line: &str) -> bool {
    let is_unspaced_count = |digits: &str| {
        digits.len() > 2 && ("0123456789".starts_with(digits) || "123456789".starts_with(digits))
    };
    counts_up(line) || only_field(line).is_some_and(is_unspaced_count)
}

/// Whether the fields of `line` count up from 0 or 1, and reach at least 2.
fn counts_up(line: &str) -> bool {
    let mut labels = fields(line).map(column_label);
    let Some(Some(mut last @ (0 | 1))) = labels.next() else { return false };
    for label in labels {
        if label != Some(last + 1) {
            return false;
        }
        last += 1;
    }
    last >= 2
}

/// The number that `field` stands for above a column. `3`, `V3` and `c` all stand for 3.
fn column_label(field: &str) -> Option<u32> {
    if let Some(number) = number(field) {
        Some(number)
    } else if let Some([_, number]) = chess_square(field) {
        Some(number)
    } else if field.len() <= 2 {
        file_number(field)
    } else {
        None
    }
}
