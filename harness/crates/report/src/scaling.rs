//! How the work per solution grows with the number of queens, by one measure.
//!
//! Two laws are fitted to each setting that solved four or more sizes: a power law, `a·n^k`, and an
//! exponential, `a·b^n`. This module chooses the combinations that go into each fit. It leaves out
//! sizes with no success, and sizes with only one random trial.
//!
//! [`Growth`] makes each fit, by weighted least squares on the logarithm of the work. The intervals
//! allow for each size's own error, and for the scatter about the law (Paule and Mandel's
//! estimate). A law fits unless a chi-squared test at the 5% level finds the sizes further from it
//! than their errors and a tolerance of 10% explain. Small boards are irregular, so often neither
//! law fits them.

use nqueens_stats::Growth;

use crate::lists::group_by;
use crate::measure::Measure;
use crate::study::{Entry, Factor, Study, marked};

/// The decimals of an exponent, and the fewest of a base.
const DECIMALS: usize = 2;
const MAX_DECIMALS: usize = 9;

pub(crate) struct Scaling<'a> {
    pub(crate) measure: Measure,
    pub(crate) fits: Vec<Fit<'a>>,
}

/// The laws of one setting, over the sizes.
pub(crate) struct Fit<'a> {
    /// The setting, and what its problems share besides the size.
    pub(crate) name: String,
    /// The combinations that were fitted, from the smallest board to the largest.
    pub(crate) entries: Vec<&'a Entry<'a>>,
    /// How many sizes were left out because they have solutions and none was found.
    pub(crate) unsolved: usize,
    pub(crate) growth: Growth,
}

/// The exponent or the base of a law, with its 95% interval.
pub(crate) struct Parameter {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// Whether its law fits.
    pub(crate) fits: bool,
    decimals: usize,
}

/// Which of the two laws fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Law {
    Power,
    Exponential,
    Both,
    Neither,
}

impl<'a> Scaling<'a> {
    pub(crate) fn new(study: &'a Study<'a>, measure: Measure) -> Self {
        let mut fits = Vec::new();
        if study.factors.contains(&Factor::Queens) {
            let entries =
                study.measured().filter(|entry| measure.applies_to(entry) && !entry.is_unsolvable);
            for (name, series) in group_by(entries, |entry| series_name(entry)) {
                fits.extend(Fit::new(name, series, measure));
            }
        }
        Self { measure, fits }
    }
}

fn series_name(entry: &Entry<'_>) -> String {
    let shared = entry.problem_without(&[Factor::Queens]);
    if shared.is_empty() { entry.name.clone() } else { format!("{} ({shared})", entry.name) }
}

impl<'a> Fit<'a> {
    /// There is no fit if too few sizes were solved.
    fn new(name: String, mut series: Vec<&'a Entry<'a>>, measure: Measure) -> Option<Self> {
        series.sort_by_key(|entry| entry.result.queens());
        let unsolved = series.iter().filter(|entry| !entry.has_solved()).count();
        let mut entries = Vec::new();
        let mut values = Vec::new();
        for entry in series {
            if measure.per_solution(entry) > Some(0.0)
                && let Some(logarithm) = measure.logarithm(entry)
            {
                entries.push(entry);
                values.push((f64::from(entry.result.queens()), logarithm));
            }
        }
        Some(Self { name, entries, unsolved, growth: Growth::fit(&values)? })
    }

    pub(crate) fn marked_name(&self) -> String {
        marked(&self.name, &self.entries)
    }

    /// The marked name as a sentence has it, between backticks.
    pub(crate) fn quoted(&self) -> String {
        marked(&format!("`{}`", self.name), &self.entries)
    }

    pub(crate) fn fewest_queens(&self) -> u32 {
        self.entries[0].result.queens()
    }

    pub(crate) fn most_queens(&self) -> u32 {
        self.entries[self.entries.len() - 1].result.queens()
    }

    pub(crate) fn law(&self) -> Law {
        match (self.growth.power_law.fits, self.growth.exponential.fits) {
            (true, true) => Law::Both,
            (true, false) => Law::Power,
            (false, true) => Law::Exponential,
            (false, false) => Law::Neither,
        }
    }

    /// The `k` of the power law.
    pub(crate) fn exponent(&self) -> Parameter {
        let line = self.growth.power_law;
        let interval = line.slope.interval();
        Parameter {
            value: line.slope.value(),
            low: interval.low,
            high: interval.high,
            fits: line.fits,
            decimals: DECIMALS,
        }
    }

    /// The `b` of the exponential.
    pub(crate) fn base(&self) -> Parameter {
        let line = self.growth.exponential;
        let interval = line.slope.interval();
        // Over large sizes a base is close to 1, such as 1.0023, and only its last digits matter.
        let decimals = 1.0 - line.slope.value().abs().log10().floor();
        Parameter {
            value: line.slope.value().exp(),
            low: interval.low.exp(),
            high: interval.high.exp(),
            fits: line.fits,
            decimals: (decimals as usize).clamp(DECIMALS, MAX_DECIMALS),
        }
    }
}

impl Law {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Power => "power law",
            Self::Exponential => "exponential",
            Self::Both => "both",
            Self::Neither => "neither",
        }
    }
}

impl Parameter {
    pub(crate) fn shown(&self) -> String {
        format!("{:.*}", self.decimals, self.value)
    }

    pub(crate) fn shown_interval(&self) -> String {
        let Self { low, high, decimals, .. } = self;
        format!("{low:.decimals$} to {high:.decimals$}")
    }
}
