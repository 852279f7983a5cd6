//! The *prospect* of a board: how the attempts that start from it end.
//!
//! Every part of a prospect is a mean over those attempts. So the prospect of a board is the
//! average of the prospects of the boards that it can move to, with one step added.

use std::iter::Sum;
use std::ops::{Add, Mul};

/// A smaller chance of failure counts as none. That keeps it well above the subnormal numbers,
/// which are slow and imprecise.
const NEGLIGIBLE_CHANCE: f64 = 1e-200;

/// The four numbers fill one AVX2 vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Prospect {
    pub(crate) success: f64,
    /// Kept apart from `success`, because 1 minus that loses a small chance to rounding.
    pub(crate) failure: f64,
    /// The mean steps of a success, times its chance.
    pub(crate) success_steps: f64,
    /// The mean steps of a failure, times its chance.
    pub(crate) failure_steps: f64,
}

impl Prospect {
    const NONE: Self = Self { success: 0.0, failure: 0.0, success_steps: 0.0, failure_steps: 0.0 };
    pub(crate) const SOLVED: Self = Self { success: 1.0, ..Self::NONE };
    pub(crate) const STUCK: Self = Self { failure: 1.0, ..Self::NONE };

    /// The prospect one step earlier.
    #[inline]
    pub(crate) fn before_step(self) -> Self {
        Self {
            success_steps: self.success_steps + self.success,
            failure_steps: self.failure_steps + self.failure,
            ..self
        }
    }

    /// Drops a chance of failure that is [negligible](NEGLIGIBLE_CHANCE).
    #[inline]
    pub(crate) fn without_underflow(self) -> Self {
        if self.failure < NEGLIGIBLE_CHANCE {
            Self { failure: 0.0, failure_steps: 0.0, ..self }
        } else {
            self
        }
    }
}

impl Add for Prospect {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            success: self.success + other.success,
            failure: self.failure + other.failure,
            success_steps: self.success_steps + other.success_steps,
            failure_steps: self.failure_steps + other.failure_steps,
        }
    }
}

impl Mul<f64> for Prospect {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f64) -> Self {
        Self {
            success: self.success * weight,
            failure: self.failure * weight,
            success_steps: self.success_steps * weight,
            failure_steps: self.failure_steps * weight,
        }
    }
}

impl Sum for Prospect {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(prospects: I) -> Self {
        prospects.fold(Self::NONE, Self::add)
    }
}
