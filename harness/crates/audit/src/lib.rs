//! Says whether the trials of any program are what a known search would give, and if not, why not.
//!
//! [`Trials`] come from a file through a [`TrialsReader`], from a program through [`SolverTrials`],
//! or from a [`Printed`] result. An [`Audit`] tests them against each *candidate*, which is a
//! setting of a correct hill climber. If they fit none, it tests them against climbers with the
//! usual mistakes. The answer is a [`Verdict`], and [`Verdicts`] are those of a whole class.
//!
//! This crate's README describes the method, and says how often it is wrong.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

mod audit;
mod cache;
mod cancel;
mod candidates;
mod class;
mod convention;
mod cost_unit;
mod diagnosis;
mod evidence;
mod fit;
mod kind;
mod measures;
mod mistake;
mod printed;
mod read;
mod reason;
mod references;
mod sample;
mod solver_trials;
mod steps;
mod tally;
mod theory;
mod trials;
mod verdict;

pub use audit::Audit;
pub use class::Verdicts;
pub use printed::{Printed, PrintedNumber};
pub use read::{ColumnChoices, TrialsReader};
pub use solver_trials::SolverTrials;
pub use trials::{MAX_TRIALS, Trials};
pub use verdict::Verdict;
