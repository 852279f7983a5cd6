//! How narrow the intervals of a combination must be before it stops.
//!
//! With a precision, a combination runs only as many trials as it needs, and `--trials` is an upper
//! limit. If both precisions are given, both must be reached.
//!
//! # When a combination stops
//!
//! Its intervals are checked only at fixed numbers of trials. The first is 8, and each is an eighth
//! more than the last. It stops at the first check that is precise enough. With given starts, a
//! check waits for a whole pass over those boards. So neither threads nor interruptions change the
//! files.
//!
//! For the same reason, a tighter precision can extend a folder, and gives exactly what a new
//! folder would. So can a second precision, a higher limit, or a fixed number of trials above those
//! so far. A looser precision is refused, and so is any precision after a fixed number of trials,
//! because some combinations might have stopped sooner. Shards are refused, because no shard sees
//! enough of a combination to stop it.
//!
//! # What stopping does to the intervals
//!
//! A rule that stops at a narrow interval favours the counts at which Wilson's interval is too
//! narrow. Near a rate of 0 or 1, that interval would miss the true rate about one time in nine. So
//! a sweep with a precision reports it with a continuity correction. At the least favourable rate,
//! the corrected interval holds the true rate about 94% of the time.

use std::fmt;

use nqueens_text::{Result, refuse};
use serde::{Deserialize, Serialize};

/// The precision flags. With neither, a combination runs all its trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Precision {
    /// The most that the interval of the success rate may reach to each side.
    pub rate: Option<f64>,
    /// The same for the work per solution, as a share of the estimate.
    pub work: Option<f64>,
}

impl Precision {
    /// Every combination meets this at once. Any other [asks as much](Self::asks_as_much_as).
    pub const LOOSEST: Self = Self { rate: Some(f64::INFINITY), work: None };

    /// Whether neither flag was given.
    pub fn is_unset(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses a precision that no combination could meet, or that every combination meets at once.
    pub fn check(self) -> Result<()> {
        check_share("precision", self.rate, 0.5)?;
        check_share("work-precision", self.work, 1.0)
    }

    /// Whether no combination would stop sooner than under `other`.
    pub fn asks_as_much_as(self, other: Self) -> bool {
        // Without a precision, a combination never stops early.
        if self.is_unset() {
            return true;
        }
        let width = |share: Option<f64>| share.unwrap_or(f64::INFINITY);
        !other.is_unset()
            && width(self.rate) <= width(other.rate)
            && width(self.work) <= width(other.work)
    }

    /// The name and value of each flag that was given.
    pub fn flags(self) -> impl Iterator<Item = (&'static str, String)> {
        [("precision", self.rate), ("work-precision", self.work)]
            .into_iter()
            .filter_map(|(flag, share)| Some((flag, share?.to_string())))
    }
}

fn check_share(flag: &str, share: Option<f64>, bound: f64) -> Result<()> {
    let Some(share) = share else { return Ok(()) };
    let is_in_range = share > 0.0 && share < bound;
    if !is_in_range {
        refuse!(
            "--{flag} must be above 0 and below {bound}, not {share}; write it like 0.01 or 1%"
        );
    }
    Ok(())
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags: Vec<_> = self.flags().map(|(flag, value)| format!("--{flag} {value}")).collect();
        if flags.is_empty() { f.pad("a fixed number of trials") } else { f.pad(&flags.join(" ")) }
    }
}
