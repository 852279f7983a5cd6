//! Seeds, and how each trial of a sweep gets its own.
//!
//! A trial's seed is worked out from its number, and not drawn in turn. So any thread or machine
//! can run any trial, in any order.

use std::fmt;

use nqueens_board::Problem;

/// Decides every random choice of one trial, the same way on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(u64);

/// The seed of a trial has 49 bits, which keeps it below 10¹⁵. R and Excel round longer numbers.
const TRIAL_SEED_MASK: u64 = (1 << 49) - 1;

/// The increment of the SplitMix64 generator, which is 2⁶⁴ divided by the golden ratio.
const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

impl Seed {
    /// Any number is a good seed.
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The seeds of an experiment's trials on `problem`, by trial number.
    ///
    /// They depend only on this seed and on the problem's size, queens and rules. So the same trial
    /// of two algorithms starts from the same random board. The seeds are below 10¹⁵, and no two
    /// trials get the same one.
    pub fn trials(self, problem: &Problem) -> impl Fn(u64) -> Self + Copy + Send + Sync + use<> {
        let size = problem.size();
        let numbers = [size.rows(), size.columns(), problem.queens()].map(u64::from);
        let parts = numbers.into_iter().chain(problem.rules().name().bytes().map(u64::from));
        let mut offset = mix(self.0, u64::MAX);
        for part in parts {
            offset = mix(offset ^ part, u64::MAX);
        }
        move |trial| Self(mix(offset.wrapping_add(trial), TRIAL_SEED_MASK))
    }

    /// A word of the SplitMix64 stream that starts from this seed.
    #[inline]
    pub(crate) fn split_mix(self, index: u64) -> u64 {
        mix(self.0.wrapping_add(INCREMENT.wrapping_mul(index)), u64::MAX)
    }
}

/// SplitMix64's mixing function, on the bits of `mask` only. Each line can be undone, so different
/// values within the mask give different results.
#[inline]
fn mix(value: u64, mask: u64) -> u64 {
    let value = value.wrapping_add(INCREMENT) & mask;
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9) & mask;
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) & mask;
    value ^ (value >> 31)
}

impl From<u64> for Seed {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
