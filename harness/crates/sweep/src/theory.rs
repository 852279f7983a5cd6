//! `--theory`: the exact value of each estimate that has one.
//!
//! On a small board, every start of a hill climber can be followed to its end. That gives the true
//! rates and means, which the estimates of a sweep should come close to.

use std::time::Instant;

use nqueens_board::Problem;
use nqueens_landscape::{Landscape, Moves, Rates};
use nqueens_plan::Exact;
use nqueens_plan::given_limits::GivenLimits;
use nqueens_registry::Registry;
use nqueens_search::{Cancel, Restarts};
use nqueens_text::{Error, Result};

use crate::state::State;
use crate::store::Store;

/// The pause after a save is this many times as long as the save took. A save writes every
/// combination, so saving after each of many quick combinations would take quadratic time.
const WORK_PER_SAVE: u32 = 20;

const NOT_WITH_A_BUDGET: &str =
    "exact theory is only for trials with no budget, so --theory adds nothing here";
const NOT_FOR_EVERY_COMBINATION: &str = "some combinations have no exact value. Exact theory \
     covers the hill climbers on square boards up to 8x8, or up to 10x10 with swaps. It needs a \
     queen in each column, random starts, no cutoff, and no fixed queens or blocked squares";

/// Computes and saves the exact values that `state` lacks. A shard takes the combinations whose
/// first trial is its own. Returns notes on the combinations that have no exact values.
pub fn fill_in(
    state: &mut State,
    store: &mut dyn Store,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<Vec<String>> {
    if state.plan.terms.budget != GivenLimits::default() {
        return Ok(vec![NOT_WITH_A_BUDGET.to_owned()]);
    }
    let shard = state.shard;
    let mut landscapes = LatestLandscape::default();
    let mut is_partial = false;
    let mut next_save = Instant::now();
    for index in 0..state.progress.len() {
        if cancel.is_cancelled() {
            break;
        }
        let combination = &state.plan.combinations[index];
        if state.progress[index].exact.is_some()
            || shard.owner(0, combination.id()) != shard.index()
        {
            continue;
        }
        let problem = combination.problem.board();
        let config = registry.config(&combination.config)?;
        let config = config.sized(problem).map_err(Error::input)?;
        let Some(climber) = config.climber().filter(|_| combination.problem.is_plain()) else {
            is_partial = true;
            continue;
        };
        let landscape = landscapes.of(problem, cancel);
        let rates = landscape.and_then(|landscape| landscape.rates_of(climber).ok());
        let exact = rates.and_then(|rates| of_whole_trial(&rates, climber.restart_limit()));
        is_partial |= exact.is_none() && !cancel.is_cancelled();
        state.progress[index].exact = exact;
        let now = Instant::now();
        if exact.is_some() && now >= next_save {
            store.save(state)?;
            next_save = now + now.elapsed() * WORK_PER_SAVE;
        }
    }
    store.save(state)?;
    Ok(if is_partial { vec![NOT_FOR_EVERY_COMBINATION.to_owned()] } else { Vec::new() })
}

/// The landscape of the latest problem. The combinations of one problem are consecutive in a plan,
/// so they share it.
#[derive(Default)]
struct LatestLandscape {
    problem: Option<Problem>,
    /// Missing if that problem is too large to have one.
    landscape: Option<Landscape>,
}

impl LatestLandscape {
    fn of(&mut self, problem: &Problem, cancel: &Cancel) -> Option<&Landscape> {
        if self.problem.as_ref() != Some(problem) {
            self.problem = Some(problem.clone());
            self.landscape = landscape_of(problem, cancel);
        }
        self.landscape.as_ref()
    }
}

/// A landscape for any hill climber. It is made for swaps, because they allow the larger boards. It
/// still refuses other moves on a board that is too large for them.
pub fn landscape_of(problem: &Problem, cancel: &Cancel) -> Option<Landscape> {
    Some(Landscape::with_moves(problem, Moves::Swap).ok()?.cancelled_by(cancel))
}

/// The exact values of a trial whose attempts have these `rates`. `None` for a trial that would
/// never end.
pub fn of_whole_trial(rates: &Rates, restarts: Restarts) -> Option<Exact> {
    let success_rate = rates.trial_success_rate();
    let steps_mean = rates.trial_steps_mean()?;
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
