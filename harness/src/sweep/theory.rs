//! `--theory`: the exact value of each estimate that has one.

use nqueens_landscape::{Landscape, Rates};
use nqueens_search::Restarts;

use crate::error::Result;
use crate::folder::State;
use crate::limits::Limits;
use crate::plan::Exact;
use crate::registry::Registry;

/// Computes the exact values that `state` lacks. Returns notes on the cells that have none.
pub(super) fn fill_in(state: &mut State, registry: &Registry) -> Result<Vec<String>> {
    if state.plan.terms.budget != Limits::default() {
        return Ok(vec![
            "exact theory is for trials with no budget, so --theory adds nothing".to_owned(),
        ]);
    }
    let mut landscape = None;
    for (cell, progress) in state.plan.cells.iter().zip(&mut state.progress) {
        let (config, problem) = (registry.config(&cell.config)?, cell.problem()?);
        let Some(climber) = config.climber().filter(|_| progress.exact.is_none()) else { continue };
        // Cells come problem by problem, so one landscape serves a run of them.
        let current = landscape.take().filter(|(known, _)| *known == problem);
        let (_, found) = landscape
            .insert(current.unwrap_or_else(|| (problem.clone(), Landscape::new(problem).ok())));
        let rates = found.as_ref().and_then(|landscape| landscape.rates(&climber).ok());
        progress.exact = rates.and_then(|rates| of_whole_trial(&rates, config.restarts()?));
    }
    let note = "exact theory covers the hill climbers on full square boards up to 8x8; \
                the other cells have no exact value";
    let is_partial = state.progress.iter().any(|progress| progress.exact.is_none());
    Ok(is_partial.then(|| note.to_owned()).into_iter().collect())
}

/// `None` for a trial that would never end.
fn of_whole_trial(rates: &Rates, restarts: Restarts) -> Option<Exact> {
    let (success_rate, steps_mean) = (rates.trial_success_rate(), rates.trial_steps_mean()?);
    let steps_failure_mean = match restarts {
        Restarts::AtMost(limit) => {
            rates.steps_failure_mean().map(|steps| steps * (limit as f64 + 1.0))
        }
        Restarts::Unlimited => None,
    };
    let steps_in_failures = steps_failure_mean.unwrap_or(0.0) * (1.0 - success_rate);
    Some(Exact {
        success_rate,
        steps_success_mean: (success_rate > 0.0)
            .then(|| (steps_mean - steps_in_failures) / success_rate),
        steps_failure_mean,
        steps_mean,
        restarts_mean: rates.trial_restarts_mean()?,
    })
}
