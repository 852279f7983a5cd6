//! Decides when there are enough trials for a given precision.
//!
//! A rule that looks at the results before it stops can make an interval miss more often. The tests
//! in `tests/stats/sequential.rs` measure that exactly, and their figures are at the top of that
//! file.

use crate::{Effort, Interval};

/// Fewer trials than this say too little of how much their work varies.
const FEWEST_FOR_WORK: u64 = 64;

/// The trials grow by one part in this many from look to look. It is also the first look, so that
/// each look adds at least one trial.
const LOOK_DIVISOR: u64 = 8;

/// A rule that says that there are enough trials once the 95% intervals are narrow enough.
///
/// Ask it only at certain numbers of trials, which are its [looks](Self::next_look). They are the
/// same for every rule. So a tighter rule can continue from a looser one, and it ends where it
/// would have ended alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoppingRule {
    rate: Option<f64>,
    work: Option<f64>,
}

impl StoppingRule {
    /// `rate` is half the width of the success rate's [interval](Interval::wilson_corrected).
    /// `work` is how far either end of the [work's](Effort::interval) may be from the estimate, as
    /// a share of it. Both must hold.
    pub fn new(rate: Option<f64>, work: Option<f64>) -> Self {
        Self { rate, work }
    }

    /// The first look at or after this many trials. Each look comes an eighth later than the one
    /// before, so at most an eighth of the trials is wasted.
    pub fn next_look(trials: u64) -> u64 {
        let mut look: u64 = LOOK_DIVISOR;
        while look < trials {
            look = look.saturating_add(look / LOOK_DIVISOR);
        }
        look
    }

    /// Whether these trials are enough.
    pub fn is_met(self, trials: &Effort) -> bool {
        self.shortfall(trials) <= 1.0
    }

    /// About how many times as many trials the rule needs. It is infinite if that is not known yet.
    pub fn shortfall(self, trials: &Effort) -> f64 {
        let mut shortfall = 0.0_f64;
        if let Some(wanted) = self.rate {
            shortfall = shortfall.max(rate_shortfall(trials, wanted).unwrap_or(f64::INFINITY));
        }
        if let Some(wanted) = self.work {
            shortfall = shortfall.max(work_shortfall(trials, wanted).unwrap_or(f64::INFINITY));
        }
        shortfall
    }
}

/// An interval's width falls as the square root of the trials, so the ratio of widths is squared.
fn rate_shortfall(trials: &Effort, wanted: f64) -> Option<f64> {
    let interval = Interval::wilson_corrected(trials.successes(), trials.trials())?;
    let margin = (interval.high - interval.low) / 2.0;
    Some((margin / wanted).powi(2))
}

fn work_shortfall(trials: &Effort, wanted: f64) -> Option<f64> {
    let work = trials.per_success()?;
    let interval = trials.interval()?;
    let margin = (interval.high - work).max(work - interval.low);
    let excess = if margin > 0.0 { margin / (wanted * work) } else { 0.0 };
    Some(excess.powi(2).max(FEWEST_FOR_WORK as f64 / trials.trials() as f64))
}
