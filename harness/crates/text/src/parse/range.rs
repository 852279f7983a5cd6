//! Ranges in a list: `10..16`, `10..100:10`, `8..256:x2`.

use crate::decimal::Decimal;
use crate::{Error, Result, refuse};

/// How a range gets from one value to the next.
#[derive(Clone, Copy)]
enum Step {
    Add(Decimal),
    Multiply(Decimal),
}

/// At most `limit` values, from `first` up to the end that `rest` gives, which is included.
pub(super) fn values(first: &str, rest: &str, limit: usize) -> Result<Vec<String>> {
    // Rust writes a range that includes its end as `10..=16`.
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (last, step) = match rest.split_once(':') {
        Some((last, step)) => (last, Some(step.trim())),
        None => (rest, None),
    };
    if first.trim().is_empty() || last.trim().is_empty() {
        refuse!("a range needs both its ends, as in 10..16");
    }
    let first = Decimal::parse(first)?;
    let last = Decimal::parse(last)?;
    if step.is_none() && (first.whole().is_none() || last.whole().is_none()) {
        refuse!("a range of fractions needs a step, as in 0.1..1:0.1");
    }
    if first > last {
        refuse!("the range {first}..{last} goes backward; write {last}..{first}");
    }
    let step = Step::parse(step.unwrap_or("1"), first)?;

    let mut values = Vec::new();
    let mut value = first;
    while value <= last && values.len() < limit {
        values.push(value.to_string());
        value = step.after(value)?;
    }
    Ok(values)
}

impl Step {
    /// Refuses a step with which a range that begins at `first` would never move on.
    fn parse(text: &str, first: Decimal) -> Result<Self> {
        let Some(factor) = text.strip_prefix(['x', 'X', '×', '*']) else {
            let step = Decimal::parse(text)?;
            if step == 0.into() {
                refuse!("a range's step must be above 0, as in 10..100:10");
            }
            return Ok(Self::Add(step));
        };
        let factor = Decimal::parse(factor)?;
        if factor <= 1.into() {
            refuse!("a range's factor must be above 1, as in 8..256:x2");
        }
        if first == 0.into() {
            refuse!("a range that multiplies must start above 0");
        }
        Ok(Self::Multiply(factor))
    }

    fn after(self, value: Decimal) -> Result<Decimal> {
        let next = match self {
            Self::Add(step) => value.checked_add(step),
            Self::Multiply(factor) => value.checked_mul(factor),
        };
        next.ok_or_else(|| {
            Error::input("the range's values have too many digits; list them instead")
        })
    }
}
