//! A result that a program only printed, such as "14.8% of 500 trials".
//!
//! A printed number is rounded. So it stands for a small range of values, and we test the one that
//! is nearest to the candidate's.

use nqueens_board::Size;
use nqueens_stats::Histogram;
use nqueens_text::show::{excerpt, grouped};
use nqueens_text::value::{self, FromValue};
use nqueens_text::{Error, Result, refuse};
use serde_json::Value;

use crate::measures::Measure;
use crate::trials::Trials;

/// Nobody rounds a rate of 0.6 to 1, so we take a rate to be right to a whole percent at least.
const MAX_ROUNDING_OF_RATE: f64 = 0.005;

/// A number, with as many decimals as it was printed with. It may be a percentage.
#[derive(Clone, Copy, Debug)]
pub struct PrintedNumber {
    pub(crate) value: f64,
    /// How far the true value may be from it.
    rounding: f64,
}

impl PrintedNumber {
    /// The value that it may stand for and that is nearest to `expected`.
    pub(crate) fn nearest_to(self, expected: f64) -> f64 {
        expected.clamp(self.value - self.rounding, self.value + self.rounding)
    }
}

impl FromValue for PrintedNumber {
    fn from_value(value: Value) -> Result<Self> {
        let text = value::text(value)?;
        let digits = text.trim().trim_end_matches(['%', ' ']);
        let Some(number) =
            digits.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0)
        else {
            refuse!("`{}` is not a number such as 4.1 or 14.8%", excerpt(&text));
        };
        let scale = if text.contains('%') { 100.0 } else { 1.0 };
        // The text shows the zeros at the end of `4.10`, and the number shows the decimals of
        // `1e-3`.
        let decimals = count_decimals(digits).max(count_decimals(&number.to_string()));
        let rounding = 0.5 * libm::pow(0.1, decimals as f64);
        Ok(Self { value: number / scale, rounding: rounding / scale })
    }
}

fn count_decimals(number: &str) -> usize {
    number.split_once('.').map_or(0, |(_, decimals)| decimals.len())
}

/// The success rate of some trials, and perhaps their mean steps.
#[derive(Clone, Copy, Debug)]
pub struct Printed {
    /// The share of the trials that were solved.
    pub rate: PrintedNumber,
    /// How many trials there were. There is at least one.
    pub trials: u64,
    /// The mean steps of the solved trials.
    pub steps_solved: Option<PrintedNumber>,
    /// The mean steps of the failed trials.
    pub steps_failed: Option<PrintedNumber>,
}

impl Printed {
    /// The trials that this result is of, on a board of this `size`.
    pub fn trials_on(mut self, size: Size) -> Result<Trials> {
        let rate = self.rate.value;
        if rate > 1.0 {
            let cause = "a rate is at most 100%. Write a percentage with its sign, as in 14.8%";
            return Err(Error::input(cause).in_field("rate"));
        }
        self.rate.rounding = self.rate.rounding.min(MAX_ROUNDING_OF_RATE);
        let mut trials = Trials::new(size);
        trials.measures[Measure::Success] = self.outcomes(rate);
        let solved = trials.measures.solved();
        let nearest = solved as f64 / self.trials as f64;
        if (nearest - rate).abs() > 2.0 * self.rate.rounding {
            trials.warnings.push(format!(
                "This rate is not possible with {} trials. The audit assumed that {} of them were \
                 solved. Check --runs.",
                grouped(self.trials),
                grouped(solved)
            ));
        }
        // Programs print a mean of 0 where there were no such trials.
        self.steps_solved = self.steps_solved.filter(|_| solved > 0);
        self.steps_failed = self.steps_failed.filter(|_| solved < self.trials);
        trials.printed = Some(self);
        Ok(trials)
    }

    /// A 1 for each trial that is solved at this `rate`, and a 0 for each other.
    pub(crate) fn outcomes(&self, rate: f64) -> Histogram {
        let solved = ((rate * self.trials as f64).round() as u64).min(self.trials);
        let mut outcomes = Histogram::default();
        outcomes.record_many(1, solved);
        outcomes.record_many(0, self.trials - solved);
        outcomes
    }

    pub(crate) fn mean(&self, measure: Measure) -> Option<PrintedNumber> {
        match measure {
            Measure::Steps { solved: true } => self.steps_solved,
            Measure::Steps { solved: false } => self.steps_failed,
            _ => None,
        }
    }
}

/// Minus the logarithm of the chance that the mean of `count` values like those of `sample` is a
/// whole `gap` from the expected one, by Bernstein's inequality.
pub(crate) fn surprise_of_mean(gap: f64, count: u64, sample: &Histogram) -> f64 {
    let mean = sample.mean().unwrap_or_default();
    let towards_gap = sample.bins().map(|(value, _)| (value as f64 - mean) * gap.signum());
    let reach = towards_gap.fold(1.0, f64::max);
    // The sample has noise of its own.
    let effective_count = 1.0 / (1.0 / count as f64 + 1.0 / sample.count() as f64);
    let exponent =
        effective_count * gap * gap / (2.0 * variance(sample) + 2.0 * reach * gap.abs() / 3.0);
    (exponent - std::f64::consts::LN_2).max(0.0)
}

pub(crate) fn variance(values: &Histogram) -> f64 {
    let mean = values.mean().unwrap_or_default();
    let squares = values.bins().map(|(value, count)| count as f64 * (value as f64 - mean).powi(2));
    squares.sum::<f64>() / values.count().max(1) as f64
}
