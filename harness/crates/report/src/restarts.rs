//! Whether each combination would need fewer evaluations if it ended long attempts and restarted.
//!
//! The lengths of attempts that ran without a cutoff tell what any cutoff would give: the work of
//! all the attempts up to that step, divided by the successes up to it. [`RestartAdvice`] does that
//! calculation. This module finds the combinations whose trials can stand for such attempts.
//!
//! - The cutoff that looks best in a sample is partly the luckiest one. So the trials are split
//!   into two random halves, always in the same way. The first half chooses the cutoff, which must
//!   save at least 2% and three standard errors there. The second half measures the saving that the
//!   report shows. The cutoff is "not confirmed" if the interval of that saving includes 0.
//! - "Restarts gain nothing" means that all the trials together show no clear saving. A combination
//!   needs 20 successes to show a gain, and 200 to deny one.
//! - The saving is for a sweep with the same budget. An attempt that starts late has only the rest
//!   of that budget, so a cutoff just short of the budget saves nothing.
//! - The evaluations of an attempt are taken to be a fixed number for the start, and a fixed number
//!   for each step. In some searches, such as `first-choice`, late steps take more than early ones.
//!   The interval is then wider, however many trials there are.
//! - There is no advice with `--start`, random instances or `goal=all`, because one attempt does
//!   not stand for the next there.
//!
//! The test `following_advice` of `nqueens-stats` follows the advice of simulated sweeps of 50 to
//! 1,000 trials. It checks that the interval holds the true saving at least 93% of the time.

use nqueens_registry::Registry;
use nqueens_stats::{Attempts, Interval, RestartAdvice, TrialBudget};
use nqueens_sweep::tally::Measures;

use crate::study::{Entry, Study};

/// Steps are tallied by trial, so a trial has to stand for an attempt. It may, if no more than this
/// share of the trials restarted.
const MAX_RESTARTED: f64 = 0.2;

#[derive(Default)]
pub(crate) struct Restarts<'a> {
    pub(crate) advice: Vec<Advice<'a>>,
    /// The combinations that could take a cutoff, but whose trials hold several attempts.
    pub(crate) restarted_too_often: Vec<&'a Entry<'a>>,
    /// The combinations with too few successes to show either a gain or that there is none.
    pub(crate) solved_too_few: Vec<&'a Entry<'a>>,
}

pub(crate) struct Advice<'a> {
    pub(crate) entry: &'a Entry<'a>,
    /// It is `None` if restarts gain nothing.
    pub(crate) gain: Option<Gain>,
}

#[derive(Clone, Copy)]
pub(crate) struct Gain {
    /// The steps after which an attempt should give up.
    pub(crate) cutoff: u64,
    /// The share of the evaluations that this saves.
    pub(crate) saving: f64,
    pub(crate) interval: Interval,
    /// The saving in the trials that chose the cutoff. It is never shown.
    apparent_saving: f64,
}

impl<'a> Restarts<'a> {
    pub(crate) fn new(study: &'a Study<'a>) -> Self {
        let registry = Registry::standard();
        let mut restarts = Self::default();
        for entry in study.measured() {
            let has_successes = entry.result.successes() >= RestartAdvice::LEAST_SUCCESSES;
            if entry.counts_evaluations()
                && has_successes
                && has_interchangeable_attempts(entry)
                && could_take_cutoff(entry, &registry)
            {
                restarts.examine(entry);
            }
        }
        restarts
    }

    fn examine(&mut self, entry: &'a Entry<'a>) {
        let tally = entry.result.tally.totals();
        let restarted = count_restarted(&tally.solved) + count_restarted(&tally.failed);
        if restarted > MAX_RESTARTED * tally.trials() as f64 {
            self.restarted_too_often.push(entry);
            return;
        }
        let budget = budget(entry);
        match RestartAdvice::within(budget, attempts(&tally.solved), attempts(&tally.failed)) {
            Some(RestartAdvice::Cutoff { steps, saving, interval, apparent_saving, .. }) => {
                let gain = Gain { cutoff: steps, saving, interval, apparent_saving };
                self.advice.push(Advice { entry, gain: Some(gain) });
            }
            Some(RestartAdvice::NoGain) => self.advice.push(Advice { entry, gain: None }),
            None => self.solved_too_few.push(entry),
        }
    }

    /// The largest of the measured savings would be partly the luckiest. So the choice is left to
    /// the trials that chose the cutoffs.
    pub(crate) fn most_promising(&self) -> Option<(&'a Entry<'a>, Gain)> {
        let gains = self.advice.iter().filter_map(|advice| Some((advice.entry, advice.gain?)));
        gains.max_by(|(_, left), (_, right)| left.apparent_saving.total_cmp(&right.apparent_saving))
    }
}

impl Gain {
    /// Whether the trials that measured the saving agree that there is one.
    pub(crate) fn is_confirmed(self) -> bool {
        self.interval.low > 0.0
    }
}

impl Advice<'_> {
    /// The evaluations per solution to expect from following the advice.
    pub(crate) fn evaluations_with_cutoff(&self) -> Option<f64> {
        Some(self.entry.result.evaluations_per_solution()? * (1.0 - self.gain?.saving))
    }

    /// The setting that follows the advice, as `--algorithm` takes it.
    pub(crate) fn config(&self) -> Option<String> {
        Some(config_with_cutoff(self.entry, self.gain?.cutoff))
    }
}

/// A restart keeps its trial's instance and drops its start. So one trial stands for the next
/// attempt of another only if all trials have the same instance, and no given start.
fn has_interchangeable_attempts(entry: &Entry<'_>) -> bool {
    !entry.combination.problem.varies() && !entry.seeks_all()
}

fn could_take_cutoff(entry: &Entry<'_>, registry: &Registry) -> bool {
    match entry.combination.parameters.get("cutoff") {
        Some(cutoff) => cutoff.is_auto(),
        // Stored format 1 does not keep this parameter, even if the algorithm has it.
        None => {
            let config = registry.config(&entry.combination.config);
            config.is_ok_and(|config| config.value("cutoff").is_some())
        }
    }
}

fn count_restarted(trials: &Measures) -> f64 {
    let bins = trials.restarts_distribution.bins();
    bins.filter(|&(restarts, _)| restarts > 0).map(|(_, count)| count as f64).sum()
}

fn attempts(trials: &Measures) -> Attempts<'_> {
    Attempts::new(&trials.steps_distribution, &trials.evaluations).with_restarts(trials.restarts)
}

fn budget(entry: &Entry<'_>) -> TrialBudget {
    let limits = entry.combination.budget;
    let evaluation_limits = [limits.max_evaluations, evaluations_before_timeout(entry)];
    let work = evaluation_limits.into_iter().flatten().min();
    TrialBudget { steps: limits.max_steps, work }
}

/// A timeout counts as the evaluations that fit in it, at the speed that these trials had.
fn evaluations_before_timeout(entry: &Entry<'_>) -> Option<u64> {
    let timeout = entry.combination.budget.timeout?;
    let estimates = &entry.result.estimates;
    let per_second = estimates.evaluations_mean? / estimates.seconds_mean?;
    Some((per_second * timeout.as_secs_f64()) as u64)
}

fn config_with_cutoff(entry: &Entry<'_>, cutoff: u64) -> String {
    let is_replaced = |part: &str| part.starts_with("restarts=") || part.starts_with("cutoff");
    let kept: Vec<&str> =
        entry.combination.config.split(':').filter(|part| !is_replaced(part)).collect();
    format!("{}:cutoff={cutoff}:restarts=unlimited", kept.join(":"))
}
