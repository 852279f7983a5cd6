//! One value as text.
//!
//! A row of `trials.csv` takes nearly as long to write as a small trial takes to run. So digits
//! come from a table, eight at a time, and every copy has a fixed length. With the `itoa` crate,
//! whose text has a varying length, a row takes a third longer or more.

use std::time::Duration;

use crate::table::Values;

/// The numbers below these have at most eight digits, and at most sixteen.
const EIGHT_DIGITS: u64 = 100_000_000;
const SIXTEEN_DIGITS: u64 = EIGHT_DIGITS * EIGHT_DIGITS;

/// Each number below 10,000 in four digits, the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
    while number < table.len() {
        table[number] = u32::from_le_bytes([
            b'0' + (number / 1000) as u8,
            b'0' + (number / 100 % 10) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
        ]);
        number += 1;
    }
    table
};

/// Adds a comma, and then the value in `row` unless it is missing.
#[inline(always)]
pub(super) fn push(text: &mut Vec<u8>, values: &Values, row: usize) {
    match values {
        Values::Whole(values) => push_whole(text, values[row]),
        Values::OptionalWhole(values) => match values[row] {
            Some(value) => push_whole(text, value),
            None => text.push(b','),
        },
        Values::Signed(values) => match values[row] {
            value @ 0.. => push_whole(text, value as u64),
            negative => text.extend_from_slice(format!(",{negative}").as_bytes()),
        },
        Values::Real(values) => text.extend_from_slice(real(values[row]).as_bytes()),
        Values::Time(values) => push_seconds(text, values[row]),
        Values::Truth(values) if values[row] => text.extend_from_slice(b",TRUE"),
        Values::Truth(_) => text.extend_from_slice(b",FALSE"),
        Values::Text(words) => {
            text.push(b',');
            text.extend_from_slice(words.at(row).as_bytes());
        }
    }
}

#[inline(always)]
fn push_whole(text: &mut Vec<u8>, number: u64) {
    match number {
        ..10 => text.extend_from_slice(&[b',', b'0' + number as u8]),
        10..EIGHT_DIGITS => push_short(text, number),
        EIGHT_DIGITS..SIXTEEN_DIGITS => {
            push_short(text, number / EIGHT_DIGITS);
            text.extend_from_slice(&padded(number % EIGHT_DIGITS).to_le_bytes());
        }
        _ => text.extend_from_slice(format!(",{number}").as_bytes()),
    }
}

/// A number of one to eight digits, other than 0.
#[inline(always)]
fn push_short(text: &mut Vec<u8>, number: u64) {
    let digits = padded(number);
    // Each leading zero is a byte in which the digits are the same as those of 0.
    let zeros = (digits ^ padded(0)).trailing_zeros() / 8;
    let mut field = [b','; 9];
    field[1..].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
    text.extend_from_slice(&field);
    text.truncate(text.len() - zeros as usize);
}

#[inline(always)]
fn push_seconds(text: &mut Vec<u8>, time: Duration) {
    let nanoseconds = u64::from(time.subsec_nanos());
    push_whole(text, time.as_secs());
    text.extend_from_slice(&[b'.', b'0' + (nanoseconds / EIGHT_DIGITS) as u8]);
    text.extend_from_slice(&padded(nanoseconds % EIGHT_DIGITS).to_le_bytes());
}

/// A number below 10⁸ in eight digits, the first in the lowest byte.
#[inline(always)]
fn padded(number: u64) -> u64 {
    let first_four = FOUR_DIGITS[(number as u32 / 10_000) as usize];
    let last_four = FOUR_DIGITS[(number as u32 % 10_000) as usize];
    u64::from(first_four) | (u64::from(last_four) << 32)
}

/// Every digit, and always a decimal point, so that readers keep it a float.
fn real(value: f64) -> String {
    if value.is_nan() {
        ",".to_owned()
    } else if value == f64::INFINITY {
        // pandas, polars and DuckDB all read this spelling as a number. polars takes `Inf` for
        // text.
        ",inf".to_owned()
    } else if value.fract() == 0.0 {
        format!(",{value:.1}")
    } else {
        format!(",{value}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_of_every_length_keep_their_digits() {
        let powers = (0..20).map(|exponent| 10_u64.pow(exponent));
        let numbers =
            powers.flat_map(|power| [power - 1, power, power + 1, power / 7 * 9]).chain([u64::MAX]);
        for number in numbers.chain(0..20_000) {
            let mut text = b"x".to_vec();
            push_whole(&mut text, number);
            assert_eq!(text, format!("x,{number}").as_bytes());
        }
    }
}
