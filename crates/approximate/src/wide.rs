//! Numbers beyond the range of `f64`. A board of 1,000 rows has about 10^2158 solutions.

use std::f64::consts::LOG10_2;
use std::iter::Sum;
use std::ops::{Add, Mul};

const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f64::MAX_EXP - 1;

/// `mantissa` × 2^`exponent`, which is never negative.
///
/// The mantissa is from 1 up to 2, except in zero. So the derived order is that of the numbers.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Wide {
    exponent: i32,
    mantissa: f64,
}

impl Wide {
    /// Its exponent is below any other, but two of them can still be added without an overflow.
    pub(crate) const ZERO: Self = Self { exponent: i32::MIN / 4, mantissa: 0.0 };
    pub(crate) const ONE: Self = Self { exponent: 0, mantissa: 1.0 };

    /// `factor` × 2^`exponent`.
    #[inline]
    pub(crate) fn new(factor: f64, exponent: i32) -> Self {
        if factor < f64::MIN_POSITIVE {
            return Self::ZERO;
        }
        let bits = factor.to_bits();
        let fraction = bits & ((1 << MANTISSA_BITS) - 1);
        Self {
            exponent: exponent + (bits >> MANTISSA_BITS) as i32 - EXPONENT_BIAS,
            mantissa: f64::from_bits(fraction | 1_f64.to_bits()),
        }
    }

    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    pub(crate) fn exponent(self) -> i32 {
        self.exponent
    }

    /// This number divided by 2^`exponent`. A result too small for an `f64` is 0.
    #[inline]
    pub(crate) fn in_units_of(self, exponent: i32) -> f64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }

    /// This number divided by `whole`, which must not be zero.
    pub(crate) fn share_of(self, whole: Self) -> f64 {
        self.in_units_of(whole.exponent) / whole.mantissa
    }

    pub(crate) fn log10(self) -> f64 {
        libm::log10(self.mantissa) + f64::from(self.exponent) * LOG10_2
    }
}

/// 2^`exponent`, or 0 if that is too small for an `f64`.
#[inline]
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    let biased = (exponent + EXPONENT_BIAS).clamp(0, 2 * EXPONENT_BIAS);
    f64::from_bits((biased as u64) << MANTISSA_BITS)
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.in_units_of(exponent) + other.in_units_of(exponent), exponent)
    }
}

impl Sum for Wide {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Self::add)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_go_beyond_f64() {
        let huge = (0..3000).fold(Wide::ONE, |product, _| product * 10.0);
        assert!((huge.log10() - 3000.0).abs() < 1e-9);
        assert_eq!((huge + huge * 3.0).share_of(huge), 4.0);
        assert_eq!(huge + Wide::ONE, huge);
        assert_eq!(huge + Wide::ZERO, huge);
        assert!((huge * Wide::ZERO).is_zero());
        assert!(Wide::ZERO < Wide::ONE * 1e-300 && huge < huge * 1.5);
    }
}
