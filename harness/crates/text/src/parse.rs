//! Single values and lists, as they are typed after a flag or in a file.
//!
//! Each function takes every spelling that can mean only one thing. Its error shows a good example.

mod range;

use std::ops::RangeInclusive;
use std::time::Duration;

use nqueens_board::{Base, Rules, Size};

use crate::decimal::Decimal;
use crate::show::{excerpt, grouped};
use crate::{Error, Result, names, refuse};

/// The most values in one list, after its ranges are expanded. No sweep has more combinations.
const MAX_LIST: usize = 100_000;
/// People type a seed such as 1.25e6, but they do not type one this large with decimals.
const LEAST_SEED_THAT_NOBODY_TYPES: u64 = 10_000_000_000;

/// A whole number such as `1000`, `1_000`, `1e3` or `2.5e3`, read without rounding.
pub fn whole(text: &str, allowed: RangeInclusive<u64>) -> Result<u64> {
    let shown = excerpt(text.trim());
    let Some(value) = exact_whole(text) else {
        if let Some((first, last)) = shown.split_once('-')
            && [first, last].iter().all(|end| exact_whole(end).is_some())
        {
            refuse!(
                "`{shown}` is not a whole number; in a list, a range is written {first}..{last}"
            );
        }
        refuse!("`{shown}` is not a whole number; write it like 100, 1_000_000 or 1e6");
    };
    match u64::try_from(value) {
        Ok(value) if allowed.contains(&value) => Ok(value),
        Ok(value) if value < *allowed.start() => {
            refuse!("{shown} is too small; use at least {}", allowed.start())
        }
        _ => refuse!("{shown} is too large; the limit is {}", grouped(*allowed.end())),
    }
}

/// A number that has too many digits to hold counts as the largest, so that it is called too large.
fn exact_whole(text: &str) -> Option<u128> {
    if let Some(number) = Decimal::read(text) {
        return number.whole();
    }
    let rough: f64 = text.trim().replace('_', "").parse().ok()?;
    let has_digits = text.contains(|character: char| character.is_ascii_digit());
    (has_digits && rough > u64::MAX as f64).then_some(u128::MAX)
}

/// A seed. One that was printed as a float has lost digits, and would silently give another trial.
pub(crate) fn seed(text: &str) -> Result<u64> {
    let seed = count(text)?;
    if looks_rounded(text, seed) {
        refuse!(
            "`{}` looks rounded, so it would give other trials. R and spreadsheets print long \
             numbers in this way. Write every digit of the seed, which R prints with format(seed, \
             scientific = FALSE). If you do mean this number, write {seed}",
            excerpt(text.trim())
        );
    }
    Ok(seed)
}

/// Whether `text` is like `2.84e+13`: printed by a program, with fewer digits than `seed` has.
fn looks_rounded(text: &str, seed: u64) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return false };
    let Some((integer, decimals)) = mantissa.split_once('.') else { return false };
    let digits_shown = integer.trim().trim_start_matches('0').len() + decimals.len();
    let places = decimals.trim_end_matches('0').len();
    // Programs put a sign on the exponent, and people do not.
    let is_printed = (seed >= LEAST_SEED_THAT_NOBODY_TYPES && places >= 1)
        || (exponent.starts_with('+') && places >= 2);
    is_printed && digits_shown < seed.to_string().len()
}

/// A finite number such as `0.3` or `1e-3`.
pub fn real(text: &str, allowed: RangeInclusive<f64>) -> Result<f64> {
    let shown = excerpt(text.trim());
    match text.trim().replace('_', "").parse::<f64>() {
        // Adding zero turns -0 into 0, so that equal settings are spelt the same.
        Ok(value) if value.is_finite() && allowed.contains(&value) => Ok(value + 0.0),
        Ok(value) if value < *allowed.start() => {
            refuse!("{shown} is too small; use at least {}", allowed.start())
        }
        Ok(value) if value.is_finite() => {
            refuse!("{shown} is too large; the limit is {}", allowed.end())
        }
        _ => refuse!("`{shown}` is not a number; write it like 0.3 or 1e-3"),
    }
}

/// `0.001` or `0.1%`, which are the same number to the last bit.
pub(crate) fn share(text: &str) -> Result<f64> {
    let number = |text: &str| real(text, f64::MIN..=f64::MAX);
    match text.trim().strip_suffix('%') {
        Some(percent) => number(&format!("{}e-2", number(percent)?)),
        None => number(text),
    }
}

/// The items of `8, 10..16, 20..100:10`, with each range expanded.
pub fn list(text: &str) -> Result<Vec<String>> {
    let mut items = Vec::new();
    let bare = text.trim().trim_start_matches('[').trim_end_matches(']');
    for item in bare.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let is_like_thousands =
            item.len() == 3 && item.starts_with('0') && item.parse::<u16>().is_ok();
        match item.split_once("..") {
            // A setting such as `tabu:tenure=1..5` holds no range, and its own parser says so.
            Some((first, last)) if !first.contains('=') => {
                items.extend(range::values(first, last, MAX_LIST + 1)?);
            }
            _ if is_like_thousands => {
                refuse!(
                    "a comma separates values, so `,{item}` is unclear; write 1000 or 1_000, \
                     without a comma"
                )
            }
            _ => items.push(item.to_owned()),
        }
        require_list_length(items.len())?;
    }
    require_list_length(items.len())?;
    Ok(items)
}

/// Refuses a list that is empty or too long.
pub fn require_list_length(length: usize) -> Result<()> {
    if length == 0 {
        refuse!("the list is empty; give at least one value");
    }
    if length > MAX_LIST {
        refuse!("the list is too long; the limit is {} values", grouped(MAX_LIST as u64));
    }
    Ok(())
}

/// A [`list`] with every item parsed.
pub fn list_of<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    list(text)?.iter().map(|item| parse(item)).collect()
}

/// Any whole number.
pub fn count(text: &str) -> Result<u64> {
    whole(text, 0..=u64::MAX)
}

/// A board's side, or a number of queens.
pub fn side(text: &str) -> Result<u32> {
    Ok(whole(text, 1..=Size::MAX_SIDE.into())? as u32)
}

/// `8`, or `6x10` for 6 rows and 10 columns.
pub fn size(text: &str) -> Result<Size> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    if rows.trim().is_empty() || columns.trim().is_empty() {
        refuse!("`{}` is not a size; write it like 8, or 6x10", excerpt(text.trim()));
    }
    Size::new(side(rows)?, side(columns)?).map_err(Error::input)
}

/// The name of some rules.
pub fn rules(text: &str) -> Result<Rules> {
    names::find("rules", text, Rules::ALL.iter().map(|&rules| (rules.name(), rules)))
}

/// Where the numbers of a board count from.
pub(crate) fn base(text: &str) -> Result<Base> {
    match text.trim() {
        "0" => Ok(Base::Zero),
        "1" => Ok(Base::One),
        _ => refuse!("rows and columns count from 0 or from 1; give one of those two numbers"),
    }
}

/// One character, such as the mark of a queen.
pub(crate) fn character(text: &str) -> Result<char> {
    let Ok(character) = text.parse() else {
        refuse!("`{}` is not one character; give just one, such as X", excerpt(text));
    };
    Ok(character)
}

/// `true` or `false`.
pub(crate) fn switch(text: &str) -> Result<bool> {
    names::find("truth value", text, [("true", true), ("false", false)])
}

/// `2s`, `1.5s`, `250ms` or `1h 30m`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text.trim().to_lowercase()).ok(),
    };
    match time {
        Some(time) if !time.is_zero() => Ok(time),
        _ => refuse!("`{}` is not a time above zero; write it like 2s, 250ms or 5m", excerpt(text)),
    }
}

/// Splits `PARAMETER=VALUE`.
pub fn assignment(text: &str) -> Result<(String, &str)> {
    match text.split_once('=') {
        Some((key, value)) => Ok((names::normalise(key), value.trim())),
        None => {
            refuse!("`{}` has no value; write PARAMETER=VALUE, as in sideways=10", excerpt(text))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn whole_numbers_are_read_exactly() {
        let read = |text| whole(text, 0..=u64::MAX).ok();
        for text in ["1000000", " 1_000_000", "1e6", "1E+06", "0.1e7", "1000000.0"] {
            assert_eq!(read(text), Some(1_000_000), "{text}");
        }
        assert_eq!(read("9007199254740993"), Some((1 << 53) + 1));
        for text in ["", "-1", "1.5", "1.000", "1e-1", "e3", "1e99", "1,000", "ten"] {
            assert_eq!(read(text), None, "{text}");
        }
        assert!(whole("1e99", 0..=9).unwrap_err().to_string().contains("too large"));
    }

    #[test]
    fn a_seed_that_lost_digits_is_refused() {
        let read = |text| seed(text).ok();
        for text in ["2.841841e+13", "2.84184E+13", "2.84e13", "2.8e+13", "2.841841e+07"] {
            assert_eq!(read(text), None, "{text}");
        }
        for text in ["28418412345670", "2.841841234567e13", "28418412345670.0"] {
            let is_whole = !text.contains('e');
            assert_eq!(read(text), is_whole.then_some(28_418_412_345_670), "{text}");
        }
        assert_eq!(["1.25e6", "2.5e9"].map(read), [Some(1_250_000), Some(2_500_000_000)]);
        assert_eq!(read("2.8418412345670e+13"), Some(28_418_412_345_670));
        assert_eq!(
            ["1e6", "1.5e6", "1.000000e+06"].map(read),
            [1e6, 1.5e6, 1e6].map(|seed| Some(seed as u64))
        );
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(list("8, 10..12,").unwrap(), ["8", "10", "11", "12"]);
        for text in ["", ",", "12..10", "8..", "1..1e18"] {
            assert!(list(text).is_err(), "{text}");
        }
    }

    #[test]
    fn ranges_step_and_multiply_exactly() {
        for (text, values) in [
            ("10..45:10", "10 20 30 40"),
            ("8..256:x2", "8 16 32 64 128 256"),
            ("1e3 .. 1e5 : X10", "1000 10000 100000"),
            ("0.1..1:0.1", "0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
            ("0..0.005:2.5e-3", "0 0.0025 0.005"),
            ("1e-3..1:x10", "0.001 0.01 0.1 1"),
            ("8..50:x1.5", "8 12 18 27 40.5"),
        ] {
            assert_eq!(list(text).unwrap().join(" "), values);
        }
        for (text, cause) in [
            ("1..9:0", "above 0"),
            ("1..9:x1", "above 1"),
            ("0..9:x2", "start above 0"),
            ("0.1..0.5", "needs a step"),
            ("0.5..0.1:0.1", "backward"),
            ("1..9:", "not a number"),
            ("1.000..5.000:1.000", "not a number"),
            ("0..1:1e-9", "too long"),
            ("1..9:x1.001", "too many digits"),
        ] {
            let error = list(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn what_is_accepted_is_in_range(text in "[0-9eEx×_.,: =+smh-]{0,12}|\\PC{0,12}") {
            prop_assert!(whole(&text, 3..=99).map_or(true, |value| (3..=99).contains(&value)));
            prop_assert!(real(&text, 0.0..=1.0).map_or(true, |value| (0.0..=1.0).contains(&value)));
            prop_assert!(list_of(&text, size).map_or(true, |sizes| !sizes.is_empty()));
            prop_assert!(duration(&text).map_or(true, |time| !time.is_zero()));
        }
    }
}
