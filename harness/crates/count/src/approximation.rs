//! An approximate count's result, in text and in JSON.

use std::fmt;

use nqueens_approximate::{Doubt, Estimate};
use nqueens_board::Problem;
use nqueens_search::Seed;
use nqueens_text::show::{counted, grouped, percent};
use serde::{Serialize, Serializer};

use crate::plan::Question;
use crate::table::{BLANK, Row};

/// About how many solutions a problem has.
#[derive(Debug)]
pub struct Approximation {
    question: Question,
    estimate: Estimate,
    seed: Seed,
    /// Whether it was stopped before its goal.
    is_partial: bool,
}

#[derive(Serialize)]
struct Members<'a> {
    #[serde(flatten)]
    question: &'a Question,
    log10: Option<f64>,
    log10_low: Option<f64>,
    log10_high: Option<f64>,
    standard_error: Option<f64>,
    samples: u64,
    effective_samples: f64,
    /// The count itself, on a board so small that it needed no samples.
    solutions: Option<u32>,
    doubt: Option<&'static str>,
    seed: u64,
    partial: bool,
}

impl Approximation {
    /// What the samples of `problem` from this `seed` say.
    pub fn new(problem: &Problem, estimate: Estimate, seed: Seed, is_partial: bool) -> Self {
        Self { question: Question::new(problem), estimate, seed, is_partial }
    }

    /// A number, given as its logarithm, with enough digits to show the interval.
    fn number(&self, log10: f64) -> String {
        // One more decimal than the width of the interval needs, so that its ends differ.
        let decimals = match self.estimate.precision() {
            Some(precision) => (1.0 - precision.log10()).round().clamp(2.0, 9.0) as usize,
            None => 0,
        };
        number(log10, decimals)
    }

    fn interval(&self) -> Option<String> {
        let interval = self.estimate.interval.as_ref()?;
        Some(format!("{} to {}", self.number(*interval.start()), self.number(*interval.end())))
    }

    fn write_doubt(&self, f: &mut fmt::Formatter<'_>, doubt: Doubt) -> fmt::Result {
        let Some(log10) = self.estimate.log10 else {
            return write!(
                f,
                "no estimate: no sample found a solution\n\
                 This does not prove that there is none. Only an exact count can prove that."
            );
        };
        write!(f, "no reliable estimate: ")?;
        if doubt == Doubt::HeavyTail {
            writeln!(f, "a few samples are far larger than the rest")?;
        } else {
            let needed = grouped(self.estimate.effective_samples_needed().ceil() as u64);
            let effective = grouped(self.estimate.effective_samples as u64);
            writeln!(
                f,
                "an interval needs {needed} effective samples, but there are only {effective}"
            )?;
        }
        write!(
            f,
            "The mean of the samples is about {}, but the true count may be far from that. \
             More samples may help.",
            self.number(log10)
        )
    }
}

/// 10^`log10`, with so many `decimals` after its first digit. A small number is written out.
fn number(log10: f64, decimals: usize) -> String {
    let mut exponent = log10.floor();
    if (0.0..=decimals.max(3) as f64).contains(&exponent) {
        let places = decimals.saturating_sub(exponent as usize);
        return format!("{:.places$}", 10_f64.powf(log10));
    }
    let scale = 10_f64.powi(decimals as i32);
    let mut mantissa = (10_f64.powf(log10 - exponent) * scale).round() / scale;
    if mantissa >= 10.0 {
        mantissa /= 10.0;
        exponent += 1.0;
    }
    format!("{mantissa:.decimals$}e{exponent}")
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let estimate = &self.estimate;
        if let Some(count) = estimate.exact {
            return write!(f, "{} (exact)", counted(count.into(), "solution"));
        }
        if let Some(doubt) = estimate.doubt {
            self.write_doubt(f, doubt)?;
        }
        if let Some(log10) = estimate.log10
            && let Some(interval) = self.interval()
            && let Some(precision) = estimate.precision()
        {
            writeln!(f, "about {} solutions", self.number(log10))?;
            write!(f, "95% interval: {interval} (±{}%)", percent(precision))?;
        }
        write!(f, "\n{}, seed {}", counted(estimate.samples, "sample"), self.seed)?;
        if self.is_partial {
            write!(f, " (partial: interrupted)")?;
        }
        Ok(())
    }
}

impl Serialize for Approximation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let estimate = &self.estimate;
        let members = Members {
            question: &self.question,
            log10: estimate.log10,
            log10_low: estimate.interval.as_ref().map(|interval| *interval.start()),
            log10_high: estimate.interval.as_ref().map(|interval| *interval.end()),
            standard_error: estimate.standard_error,
            samples: estimate.samples,
            effective_samples: estimate.effective_samples,
            solutions: estimate.exact,
            doubt: estimate.doubt.map(|doubt| match doubt {
                Doubt::NothingFound => "nothing-found",
                Doubt::TooFewSamples => "too-few-samples",
                Doubt::HeavyTail => "heavy-tail",
            }),
            seed: self.seed.get(),
            partial: self.is_partial,
        };
        members.serialize(to)
    }
}

impl Row for Approximation {
    fn question(&self) -> &Question {
        &self.question
    }

    fn entries(&self) -> Vec<(&'static str, String)> {
        let estimate = &self.estimate;
        let (solutions, interval) = match (estimate.exact, estimate.log10, self.interval()) {
            (Some(count), ..) => (count.to_string(), "exact".to_owned()),
            (None, Some(log10), Some(interval)) => (self.number(log10), interval),
            _ => (BLANK.to_owned(), "no reliable estimate".to_owned()),
        };
        vec![
            ("solutions", solutions),
            ("95% interval", interval),
            ("samples", grouped(estimate.samples)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_any_size_read_well() {
        assert_eq!(number(2158.0294, 3), "1.070e2158");
        assert_eq!(number(352.4_f64.log10(), 3), "352.4");
        assert_eq!(number(0.004_f64.log10(), 0), "4e-3");
        assert_eq!(number(99_999_999_f64.log10(), 2), "1.00e8");
    }
}
