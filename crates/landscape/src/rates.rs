//! The rates that follow from the sum of the prospects of all boards.

use nqueens_search::Restarts;

use crate::prospect::Prospect;

/// How a hill climber does from a uniformly random start, with no budget.
///
/// The methods named `trial_…` cover a whole trial, with the restarts that the hill climber was
/// given. The others do not depend on that limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// Summed over all starts.
    total: Prospect,
    restarts: Restarts,
}

impl Rates {
    pub(crate) fn new(total: Prospect, restarts: Restarts) -> Self {
        Self { total, restarts }
    }

    /// The chance that one attempt ends in a solution.
    pub fn success_rate(&self) -> f64 {
        self.total.success / self.starts()
    }

    /// The mean steps of an attempt that succeeds, if any does.
    pub fn steps_success_mean(&self) -> Option<f64> {
        ratio(self.total.success_steps, self.total.success)
    }

    /// The mean steps of an attempt that fails, if any does. A chance below 10⁻²⁰⁰ counts as none.
    pub fn steps_failure_mean(&self) -> Option<f64> {
        ratio(self.total.failure_steps, self.total.failure)
    }

    /// The mean steps of one attempt, however it ends.
    pub fn steps_mean(&self) -> f64 {
        self.steps() / self.starts()
    }

    /// The failed attempts to expect before a success, if there is a solution.
    pub fn expected_restarts(&self) -> Option<f64> {
        ratio(self.total.failure, self.total.success)
    }

    /// The steps to expect up to a success, failed attempts included, if there is a solution.
    pub fn expected_steps_with_restarts(&self) -> Option<f64> {
        ratio(self.steps(), self.total.success)
    }

    /// The chance that a trial ends in a solution.
    pub fn trial_success_rate(&self) -> f64 {
        let rate = self.success_rate();
        match self.restarts {
            _ if rate == 0.0 => 0.0,
            Restarts::AtMost(0) => rate,
            Restarts::AtMost(limit) => -libm::expm1((limit as f64 + 1.0) * libm::log1p(-rate)),
            Restarts::Unlimited => 1.0,
        }
    }

    /// The mean restarts of a trial, unless it would never end.
    pub fn trial_restarts_mean(&self) -> Option<f64> {
        match (ratio(self.trial_success_rate(), self.success_rate()), self.restarts) {
            (Some(attempts), _) => Some(attempts - 1.0),
            (None, Restarts::AtMost(limit)) => Some(limit as f64),
            (None, Restarts::Unlimited) => None,
        }
    }

    /// The mean steps of a trial, however it ends, unless it would never end.
    pub fn trial_steps_mean(&self) -> Option<f64> {
        self.trial_restarts_mean().map(|restarts| (restarts + 1.0) * self.steps_mean())
    }

    fn starts(&self) -> f64 {
        self.total.success + self.total.failure
    }

    fn steps(&self) -> f64 {
        self.total.success_steps + self.total.failure_steps
    }
}

fn ratio(amount: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| amount / whole)
}
