//! The results of one combination.
//!
//! This is the part of a summary that Rust programs read. Each figure comes from the tally, so a
//! summary that was read from a file gives the same figures as the sweep did.

use std::collections::BTreeMap;
use std::sync::Arc;

use nqueens_board::{Rules, Size};
use nqueens_plan::{Combination, Exact};
use nqueens_stats::{Estimate, Interval};

use super::estimates::Estimates;
use super::time::CombinationTime;
use crate::by_step;
use crate::counted::Counted;
use crate::dependence::Dependence;
use crate::machine::MachineId;
use crate::rounds;
use crate::tally::PackedTally;
use crate::times::Times;

/// What is stored of a combination. Everything else in its summary is worked out from this.
pub(super) struct Measured {
    pub(super) combination: Arc<Combination>,
    pub(super) exact: Option<Exact>,
    pub(super) tally: PackedTally,
    pub(super) times: Times,
    pub(super) is_unrepeatable: bool,
    pub(super) dependence: Option<Dependence>,
}

/// The results of one setting on one problem. A mean of no trials is `None`, and so is
/// the mean of a count that the solver did not make.
#[derive(Clone, Debug)]
pub struct CombinationSummary {
    /// The algorithm and the problem.
    #[doc(hidden)]
    pub combination: Arc<Combination>,
    /// The statistics of its trials.
    #[doc(hidden)]
    pub estimates: Estimates,
    /// What theory says that they should be, if that was asked for and is known.
    #[doc(hidden)]
    pub exact: Option<Exact>,
    /// The sums that the estimates come from.
    #[doc(hidden)]
    pub tally: PackedTally,
    /// The counts that its solver made.
    #[doc(hidden)]
    pub counted: Counted,
    /// Set if its trials are not independent, so that it has no intervals.
    #[doc(hidden)]
    pub dependence: Option<Dependence>,
    pub(super) times: Times,
    pub(super) time: CombinationTime,
    pub(super) is_unrepeatable: bool,
}

impl CombinationSummary {
    /// Its times are those of the `reference` machine, if that has timed it.
    pub(super) fn new(measured: Measured, reference: Option<MachineId>) -> Self {
        let Measured { combination, exact, mut tally, times, is_unrepeatable, dependence } =
            measured;
        let totals = tally.totals();
        let counted = Counted::new(&combination, &totals);
        let mut time = CombinationTime::new(&combination, &totals, &times, reference);
        // Trials that are all the same still give the time of that one trial fairly.
        if dependence == Some(Dependence::Streaks) {
            time.per_success = None;
        }
        let estimates = Estimates::new(&combination, &totals, &time, dependence.is_none());
        if totals.proved_unsolvable != estimates.proved_unsolvable {
            tally = tally.with_proved_unsolvable(estimates.proved_unsolvable);
        }
        Self {
            combination,
            estimates,
            exact,
            tally,
            counted,
            dependence,
            times,
            time,
            is_unrepeatable,
        }
    }

    /// Its algorithm as it was listed, the version of that code, and each parameter's value.
    #[doc(hidden)]
    pub fn identity(&self) -> (String, Option<String>, BTreeMap<String, String>) {
        let parameters = self.combination.parameters.iter();
        let parameters = parameters.map(|(key, value)| (key.to_owned(), value.to_string()));
        (
            self.combination.algorithm.clone(),
            self.combination.code_version.clone(),
            parameters.collect(),
        )
    }

    /// The trials that proved their instance to have no solution; `None` if they were saved in
    /// stored format 1 without that count.
    pub fn proved_unsolvable(&self) -> Option<u64> {
        self.estimates.proved_unsolvable
    }

    /// The ends of the 95% interval of the evaluations per solution. The upper may be infinite.
    pub fn evaluations_interval(&self) -> Option<(f64, f64)> {
        let low = self.estimates.evaluations_per_solution_low?;
        let high = self.estimates.evaluations_per_solution_high.unwrap_or(f64::INFINITY);
        Some((low, high))
    }

    /// How its trials went, step by step. There are no points unless the sweep records histories,
    /// and every trial counted its steps.
    #[doc(hidden)]
    pub fn by_step(&self) -> Vec<by_step::Point> {
        let has_every_count =
            self.counted.steps && self.tally.totals().reports.missing().steps == 0;
        if has_every_count { self.tally.by_step().points() } else { Vec::new() }
    }

    /// The setting: the algorithm and its parameters, as `--algorithm` takes them.
    pub fn config(&self) -> &str {
        &self.combination.config
    }

    /// The number of queens.
    pub fn queens(&self) -> u32 {
        self.combination.problem.board().queens()
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.combination.problem.board().size()
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.combination.problem.board().rules()
    }

    /// The trials that were run.
    pub fn trials(&self) -> u64 {
        self.estimates.trials
    }

    /// The trials that found a solution.
    pub fn successes(&self) -> u64 {
        self.estimates.successes
    }

    /// The trials in which a program crashed.
    pub fn crashed(&self) -> u64 {
        self.estimates.crashed
    }

    /// The share of trials that found a solution.
    pub fn success_rate(&self) -> Option<f64> {
        self.estimates.success_rate
    }

    /// The success rate's 95% interval; `None` for a deterministic algorithm on one instance, and
    /// for trials that are not independent.
    pub fn success_interval(&self) -> Option<Interval> {
        self.combination
            .rate_interval(self.successes(), self.trials())
            .filter(|_| self.dependence.is_none())
    }

    /// Whether its intervals are as narrow as the precision asks. They are not if it reached the
    /// most trials that `--trials` allows first, or if it was interrupted.
    pub fn is_precise(&self) -> bool {
        self.combination.precision.is_unset()
            || self.dependence.is_none()
                && rounds::is_precise(&self.combination, &self.tally.totals())
    }

    /// Whether it has run all that it may, and is still not [precise](Self::is_precise).
    pub fn is_capped(&self) -> bool {
        self.trials() == self.combination.trials_planned
            && self.dependence.is_none()
            && !self.is_precise()
    }

    /// The mean steps of the trials that found a solution.
    pub fn steps_success_mean(&self) -> Option<f64> {
        self.estimates.steps_success_mean
    }

    /// The mean steps of the trials that found none.
    pub fn steps_failure_mean(&self) -> Option<f64> {
        self.estimates.steps_failure_mean
    }

    /// The mean restarts of all trials.
    pub fn restarts_mean(&self) -> Option<f64> {
        self.estimates.restarts_mean
    }

    /// The mean steps of all trials.
    pub fn steps_mean(&self) -> Option<f64> {
        self.estimates.steps_mean
    }

    /// The least steps of any trial. It can be `None` for stored formats 1 and 2, which rounded the
    /// steps of long trials.
    pub fn steps_min(&self) -> Option<u64> {
        self.estimates.steps_min
    }

    /// The most steps of any trial. It can be `None` for stored formats 1 and 2, which rounded the
    /// steps of long trials.
    pub fn steps_max(&self) -> Option<u64> {
        self.estimates.steps_max
    }

    /// The mean number of queens that a trial took back, over the trials that counted them.
    pub fn backtracks_mean(&self) -> Option<f64> {
        self.estimates.backtracks_mean
    }

    /// The evaluations of all the trials, including the failed ones, divided by the successes.
    pub fn evaluations_per_solution(&self) -> Option<f64> {
        self.estimates.evaluations_per_solution
    }

    /// The processor time of all the trials, including the failed ones, divided by the successes.
    pub fn seconds_per_solution(&self) -> Option<f64> {
        self.estimates.seconds_per_solution
    }

    /// The ends of the 95% interval of the seconds per solution. It allows for the luck of the
    /// trials and for the drift in the machine's speed. The upper end may be infinite.
    pub fn seconds_interval(&self) -> Option<(f64, f64)> {
        let low = self.estimates.seconds_per_solution_low?;
        let high = self.estimates.seconds_per_solution_high.unwrap_or(f64::INFINITY);
        Some((low, high))
    }

    /// The natural logarithm of the seconds per solution, with the same two errors, for tests and
    /// fits. Random trials that all failed are treated as if one had succeeded, so it is then a
    /// lower bound.
    #[doc(hidden)]
    pub fn log_seconds_per_solution(&self) -> Option<Estimate> {
        self.time.per_success?.logarithm()
    }

    /// Whether its times can be compared with those of the other combinations for which this is
    /// true. They cannot if another kind of machine measured them, or if they are the wall-clock
    /// times of stored format 1 or 2.
    pub fn has_comparable_times(&self) -> bool {
        self.time.is_comparable
    }

    /// Whether a web browser measured its times. They are then wall-clock times.
    #[doc(hidden)]
    pub fn has_browser_times(&self) -> bool {
        self.time.is_from_a_browser
    }
}
