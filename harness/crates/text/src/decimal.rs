//! Decimal numbers, exact as they were typed. A float would turn `0.1..1:0.1` into
//! `0.30000000000000004`, and would lose the last digits of a long seed.

use std::fmt;

use crate::show::excerpt;
use crate::{Error, Result};

/// The most digits after the point.
const MAX_PLACES: u32 = 18;

/// A number of 0 or more, without trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(rust_decimal::Decimal);

impl Decimal {
    /// `2`, `0.25`, `1_000` or `1e-3`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text).ok_or_else(|| {
            let shown = excerpt(text.trim());
            Error::input(format!(
                "`{shown}` is not a number that can be used here; write it like 10, 0.25 or 1e-3"
            ))
        })
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim().replace('_', "");
        // In much of Europe `1.000` is a thousand, so it must not pass for 1.
        if text.ends_with(".000") && text != "0.000" {
            return None;
        }
        let number = if text.contains(['e', 'E']) {
            rust_decimal::Decimal::from_scientific(&text)
        } else {
            rust_decimal::Decimal::from_str_exact(&text)
        };
        Self::new(number.ok()?)
    }

    fn new(number: rust_decimal::Decimal) -> Option<Self> {
        let number = number.normalize();
        (number.is_sign_positive() && number.scale() <= MAX_PLACES).then_some(Self(number))
    }

    /// Its value, if it has no fraction.
    pub(crate) fn whole(self) -> Option<u128> {
        let (numerator, denominator) = self.fraction();
        (denominator == 1).then_some(numerator)
    }

    pub(crate) fn checked_add(self, other: Self) -> Option<Self> {
        Self::new(self.0.checked_add(other.0)?)
    }

    /// `None` if the product has too many digits to be exact.
    pub(crate) fn checked_mul(self, other: Self) -> Option<Self> {
        let product = self.0.checked_mul(other.0)?;
        // The library drops places, and rounds, where the digits do not fit.
        if product.scale() < self.0.scale() + other.0.scale() {
            return None;
        }
        Self::new(product)
    }

    /// This many times `count`, rounded down.
    pub fn of(self, count: u128) -> Option<u128> {
        let (numerator, denominator) = self.fraction();
        Some(count.checked_mul(numerator)? / denominator)
    }

    /// Its numerator, and its denominator, which is a power of ten.
    fn fraction(self) -> (u128, u128) {
        (self.0.mantissa().unsigned_abs(), 10_u128.pow(self.0.scale()))
    }
}

impl From<u64> for Decimal {
    fn from(whole: u64) -> Self {
        Self(whole.into())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
