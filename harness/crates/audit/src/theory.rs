//! A candidate's exact means.
//!
//! On a small board, theory knows the mean of each measure. A test against that mean is sharper
//! than one against a sample, which has noise of its own.

use nqueens_board::Problem;
use nqueens_landscape::Landscape;
use nqueens_plan::Exact;
use nqueens_registry::Config;
use nqueens_search::{Cancel, Restarts};
use nqueens_sweep::theory::{landscape_of, of_whole_trial};
use nqueens_text::Result;
use rayon::ThreadPool;

use crate::cancel::stop_if_cancelled;
use crate::convention::{Convention, Counts};
use crate::measures::Measure;

/// Theory's time grows with the sideways limit. Above this one, only the sample is used.
const MAX_SIDEWAYS: u32 = 1_000;

/// Exact theory for one problem.
pub(crate) struct Theory<'a> {
    /// `None` if the board is too large.
    landscape: Option<Landscape>,
    pool: &'a ThreadPool,
    cancel: &'a Cancel,
}

impl<'a> Theory<'a> {
    pub(crate) fn new(problem: &Problem, pool: &'a ThreadPool, cancel: &'a Cancel) -> Self {
        Self { landscape: landscape_of(problem, cancel), pool, cancel }
    }

    /// `None` where there is no theory.
    pub(crate) fn means(&self, config: &Config<'_>) -> Result<Option<ExactMeans>> {
        let Some(landscape) = &self.landscape else { return Ok(None) };
        let Some(climber) = config.climber() else { return Ok(None) };
        if climber.sideways_limit() > MAX_SIDEWAYS {
            return Ok(None);
        }
        let rates = self.pool.install(|| landscape.rates_of(climber));
        // Cancelled theory also fails, and that must not be remembered as having no theory.
        stop_if_cancelled(self.cancel)?;
        let Ok(rates) = rates else { return Ok(None) };
        let restart_limit = climber.restart_limit();
        let exact = of_whole_trial(&rates, restart_limit);
        Ok(exact.map(|exact| ExactMeans { exact, restart_limit }))
    }
}

/// What theory says of a whole trial of one candidate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactMeans {
    exact: Exact,
    restart_limit: Restarts,
}

impl ExactMeans {
    /// The mean of `measure`, as a program that follows `convention` counts it.
    pub(crate) fn of(&self, measure: Measure, convention: Convention) -> Option<f64> {
        let counted = |solved| Some(convention.count(solved, self.counts(solved)?));
        match measure {
            Measure::Success => Some(self.exact.success_rate),
            Measure::Steps { solved } => Some(counted(solved)?.steps),
            Measure::Restarts { solved } => Some(counted(solved)?.restarts),
            Measure::FinalCost => None,
        }
    }

    /// The mean counts of the solved trials, or of the failed ones.
    fn counts(&self, solved: bool) -> Option<Counts<f64>> {
        // A trial fails only when it has used every restart.
        let on_failure = match self.restart_limit {
            Restarts::AtMost(limit) => limit as f64,
            Restarts::Unlimited => 0.0,
        };
        if !solved {
            return Some(Counts { steps: self.exact.steps_failure_mean?, restarts: on_failure });
        }
        let Exact { success_rate, restarts_mean, .. } = self.exact;
        let on_success = (restarts_mean - (1.0 - success_rate) * on_failure) / success_rate;
        Some(Counts { steps: self.exact.steps_success_mean?, restarts: on_success })
    }
}
