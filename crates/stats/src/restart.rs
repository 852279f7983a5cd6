//! Whether a search would be cheaper if it gave up on long attempts.
//!
//! The cutoff that looks best in a sample is partly the luckiest one, so the same sample overstates
//! its saving. The attempts are therefore split into two random halves. The first half chooses the
//! cutoff, which must save at least 2% and three standard errors there. The second half had no part
//! in that choice, so it measures the saving fairly. The same attempts are always split in the same
//! way.
//!
//! It takes 20 successes to show a gain, and 200 to say that there is none. A test
//! (`tests/stats/following_advice.rs`) follows the advice from simulated sweeps of 50 to 1,000
//! trials. It checks that the interval holds the true saving at least 93% of the time.

mod budget;
mod sample;

use crate::{Histogram, Interval, Moments};
pub use budget::TrialBudget;
use sample::Sample;

/// The standard errors by which a cutoff has to win, as it is the best of many.
const LEAST_LEAD: f64 = 3.0;
/// The work of a step is not known well enough to trust a smaller saving.
const LEAST_SAVING: f64 = 0.02;
/// To say that no cutoff gains, we must have been able to judge a very short one. With this many
/// successes, a cutoff that keeps only a tenth of them still keeps enough.
const SUCCESSES_TO_DENY: u64 = 10 * RestartAdvice::LEAST_SUCCESSES;

/// The attempts of a search that ended one way: in success, or in failure.
#[derive(Clone, Copy, Debug)]
pub struct Attempts<'a> {
    steps: &'a Histogram,
    work: &'a Moments,
    restarts: Moments,
}

impl<'a> Attempts<'a> {
    /// From the steps and the work of each.
    pub fn new(steps: &'a Histogram, work: &'a Moments) -> Self {
        Self { steps, work, restarts: Moments::default() }
    }

    /// Allows for a few that restarted by themselves, and so paid for more than one start.
    #[must_use]
    pub fn with_restarts(self, restarts: Moments) -> Self {
        Self { restarts, ..self }
    }
}

/// Whether to give up on long attempts, and start again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RestartAdvice {
    /// End each attempt after so many steps.
    #[non_exhaustive]
    Cutoff {
        /// The steps.
        steps: u64,
        /// The share of the work per success that this saves. It is measured on attempts that did
        /// not choose the cutoff, so it can be negative.
        saving: f64,
        /// The saving's 95% interval.
        interval: Interval,
        /// The saving in the attempts that chose the cutoff, which is too high on average. Pick
        /// the best of several pieces of advice by this, so that its `saving` stays fair.
        apparent_saving: f64,
    },
    /// No cutoff is clearly cheaper than letting each attempt finish.
    NoGain,
}

impl RestartAdvice {
    /// Fewer successes than this say too little of the work per success.
    pub const LEAST_SUCCESSES: u64 = 20;

    /// From independent attempts that ran without a cutoff; `None` with too few successes to tell.
    /// The same attempts always get the same advice.
    pub fn new(solved: Attempts<'_>, failed: Attempts<'_>) -> Option<Self> {
        Self::within(TrialBudget::default(), solved, failed)
    }

    /// Like [`new`](Self::new), where all the attempts of a trial have to share a `budget`.
    pub fn within(budget: TrialBudget, solved: Attempts<'_>, failed: Attempts<'_>) -> Option<Self> {
        let successes = solved.work.count();
        if successes < Self::LEAST_SUCCESSES {
            return None;
        }
        let no_gain = (successes >= SUCCESSES_TO_DENY).then_some(Self::NoGain);
        let Some(all) = Sample::new(solved, failed, budget) else { return no_gain };
        let (choosing, measuring) = all.halves();
        let Some((steps, apparent_saving)) = clear_gain(&choosing) else {
            // Half of the attempts can miss a gain that all of them show.
            return no_gain.filter(|_| clear_gain(&all).is_none());
        };
        let change = measuring.change(steps)?;
        Some(Self::Cutoff {
            steps,
            saving: change.saving(),
            interval: change.interval(),
            apparent_saving,
        })
    }
}

/// The best cutoff of a `sample` and its saving there, if that is more than chance would give.
fn clear_gain(sample: &Sample) -> Option<(u64, f64)> {
    let cutoff = sample.best_cutoff()?;
    let change = sample.change(cutoff)?;
    let is_clear = change.is_fall(LEAST_LEAD) && change.saving() >= LEAST_SAVING;
    is_clear.then(|| (cutoff, change.saving()))
}
