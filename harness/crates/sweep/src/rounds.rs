//! Combinations that run until their intervals are narrow enough.
//!
//! They go in rounds, which end at fixed numbers of trials. Whether another follows depends on the
//! tally at that point alone, so neither threads nor interruptions can change a result.

use nqueens_plan::Combination;
use nqueens_stats::StoppingRule;

use crate::progress::Progress;
use crate::tally::Tally;

/// How far a combination has to go, in trials from its first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    /// Every trial before this one is needed. A combination that has them all is finished.
    pub(crate) end: u64,
    /// Where the last round will probably end.
    pub(crate) forecast: u64,
}

/// The round that `combination` is in, after this much `progress`.
pub(crate) fn current(combination: &Combination, progress: &Progress) -> Round {
    let cap = combination.trials_planned;
    let unbroken_end = progress.unbroken_end();
    if combination.precision.is_unset() || unbroken_end >= cap {
        return Round { end: cap, forecast: cap };
    }

    // If the user gave a list of starts, a round goes through the whole list one or more times. The
    // first few starts need not be typical.
    let pass = combination.problem.starts().unwrap_or(1);
    let round_end_from = |trials| StoppingRule::next_look(trials).next_multiple_of(pass);
    let has_ended_a_round =
        unbroken_end > 0 && round_end_from(unbroken_end.saturating_sub(pass) + 1) == unbroken_end;
    let effort = progress.tally().totals().effort();
    // The trials that are needed, as a multiple of those that are done.
    let shortfall = stopping_rule(combination).shortfall(&effort);
    if has_ended_a_round && shortfall <= 1.0 {
        return Round { end: unbroken_end, forecast: unbroken_end };
    }

    let end = round_end_from(unbroken_end - unbroken_end % pass + 1).min(cap);
    let forecast = if unbroken_end == 0 { end } else { (unbroken_end as f64 * shortfall) as u64 };
    Round { end, forecast: forecast.clamp(end, cap) }
}

/// Whether `tally` is as precise as was asked of `combination`. The one trial of a deterministic
/// algorithm always is.
pub(crate) fn is_precise(combination: &Combination, tally: &Tally) -> bool {
    StoppingRule::new(combination.precision.rate, combination.precision.work)
        .is_met(&tally.effort())
}

fn stopping_rule(combination: &Combination) -> StoppingRule {
    // No number of trials would bound the work for a solution that does not exist.
    let is_unsolvable = combination.problem.board().is_known_unsolvable();
    let work = if is_unsolvable { None } else { combination.precision.work };
    StoppingRule::new(combination.precision.rate, work)
}
