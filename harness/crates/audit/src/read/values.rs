//! The values of a table, as programs and spreadsheets write them.
//!
//! Each language has its own words for true, false and nothing, and a spreadsheet adds decimals.

use nqueens_text::show::excerpt;
use nqueens_text::{Result, parse, refuse};

// Spreadsheets translate TRUE and FALSE.
const YES: &[&str] = &[
    "true",
    "1",
    "yes",
    "t",
    "y",
    "solved",
    "success",
    "succeeded",
    "successful",
    "found",
    "solution",
    "ok",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
    "si",
    "sí",
    "sim",
    "ja",
    "oui",
];
const NO: &[&str] = &[
    "false",
    "0",
    "no",
    "f",
    "n",
    "failed",
    "failure",
    "fail",
    "unsolved",
    "not solved",
    "not found",
    "no solution",
    "stuck",
    "local minimum",
    "local maximum",
    "local optimum",
    "plateau",
    "timeout",
    "falsch",
    "faux",
    "falso",
    "onwaar",
    "não",
    "nein",
    "non",
];
const MISSING: &[&str] =
    &["", "-", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "nil", "[]"];

/// Spreadsheets keep 15 digits, and round longer numbers.
const MAX_COUNT: u64 = 1_000_000_000_000_000;

pub(super) fn is_missing(value: &str) -> bool {
    is_among(MISSING, value)
}

/// Whether `value` is a number, a list, or a word for yes or no, and so is probably not the name of
/// a column.
pub(super) fn is_data(value: &str) -> bool {
    let is_numbers = value.contains(|character: char| character.is_ascii_digit())
        && !value.contains(char::is_alphabetic);
    is_numbers || real(value).is_some() || as_truth(value).is_some()
}

pub(super) fn as_truth(value: &str) -> Option<bool> {
    let word = without_decimals(value);
    // NumPy saves 1 as `1.000000000000000000e+00`.
    if is_among(YES, word) || word.parse() == Ok(1.0_f64) {
        Some(true)
    } else {
        (is_among(NO, word) || word.parse() == Ok(0.0_f64)).then_some(false)
    }
}

pub(super) fn truth(value: &str) -> Result<bool> {
    match as_truth(value) {
        Some(truth) => Ok(truth),
        None if value.is_empty() => {
            refuse!("the value is missing. Write true or false, or delete the row")
        }
        None => {
            refuse!("`{}` is neither yes nor no. Write true or false, or 1 or 0", excerpt(value))
        }
    }
}

/// A count of steps or restarts, or `None` if the value has none.
pub(super) fn count(value: &str) -> Result<Option<u64>> {
    match value.parse() {
        Ok(count @ ..=MAX_COUNT) => Ok(Some(count)),
        _ if is_missing(value) => Ok(None),
        _ if may_have_three_decimals(value) => parse::whole(value, 0..=MAX_COUNT).map(Some),
        _ => grouped_count(value),
    }
}

/// The same, in a column where `1,000` is known to be a thousand.
pub(super) fn grouped_count(value: &str) -> Result<Option<u64>> {
    let groups: Vec<&str> = value.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() > 1
        && !value.starts_with('0')
        && groups[0].len() <= 3
        && groups[1..].iter().all(|group| group.len() == 3);
    match groups.concat().parse() {
        Ok(count @ ..=MAX_COUNT) if is_grouped => Ok(Some(count)),
        _ if is_missing(value) => Ok(None),
        _ => parse::whole(without_decimals(value), 0..=MAX_COUNT).map(Some),
    }
}

/// Whether `value` is like `4.000`, which may be 4 or 4000.
pub(super) fn may_have_three_decimals(value: &str) -> bool {
    value.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals == "000")
}

/// A cost. A program that maximises writes it with a minus sign.
pub(super) fn cost(value: &str) -> Result<Option<u64>> {
    count(value.strip_prefix('-').unwrap_or(value))
}

/// Any number, with a point or a comma before its decimals.
pub(super) fn real(value: &str) -> Option<f64> {
    value.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `4` for `4.0` or `4,00`. Three zeros stay, because they may be thousands.
pub(super) fn without_decimals(value: &str) -> &str {
    match value.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => {
            whole
        }
        _ => value,
    }
}

fn is_among(words: &[&str], value: &str) -> bool {
    let plain =
        |byte: u8| if matches!(byte, b'_' | b'-') { b' ' } else { byte.to_ascii_lowercase() };
    words.iter().any(|word| {
        word.len() == value.len() && word.bytes().map(plain).eq(value.bytes().map(plain))
    })
}
