//! What counts as an even step along a range.
//!
//! From 1 to 2 is usually as large a change as from 100 to 200. So most ranges are stretched before
//! settings are drawn from them.

use libm::{exp, log};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Whole numbers, by the logarithm of one more.
    Whole,
    /// For a range that includes 0, which has no logarithm.
    Linear,
    /// For a range above 0 that reaches 1 or more.
    Logarithmic,
    /// The logarithm of the odds, for a range between 0 and 1. It is stretched near both ends,
    /// because 0.99 and 0.999 differ as much as 0.01 and 0.001 do.
    Odds,
}

impl Scale {
    /// The ends of a range on this scale. The whole numbers at the ends get their full share.
    pub(crate) fn span(self, low: f64, high: f64) -> [f64; 2] {
        let margin = if self == Self::Whole { 0.5 } else { 0.0 };
        [self.apply(low - margin), self.apply(high + margin)]
    }

    pub(crate) fn apply(self, value: f64) -> f64 {
        match self {
            Self::Whole => log(value + 1.0),
            Self::Linear => value,
            Self::Logarithmic => log(value),
            Self::Odds => log(value / (1.0 - value)),
        }
    }

    /// The inverse of [`Self::apply`].
    pub(crate) fn restore(self, scaled: f64) -> f64 {
        match self {
            Self::Whole => exp(scaled) - 1.0,
            Self::Linear => scaled,
            Self::Logarithmic => exp(scaled),
            Self::Odds => 1.0 / (1.0 + exp(-scaled)),
        }
    }
}
