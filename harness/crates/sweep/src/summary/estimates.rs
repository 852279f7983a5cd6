//! The statistics of one combination, worked out from its tally.

use nqueens_board::Rules;
use nqueens_plan::Combination;
use serde::Serialize;

use super::time::CombinationTime;
use crate::counted::Counted;
use crate::tally::Tally;

/// A combination's statistics. Its fields are the columns of `summary.csv`, in order. Scripts may
/// find a column by its place, so a new one goes at the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Estimates {
    /// The trials that were run.
    pub trials: u64,
    /// Those that found a solution.
    pub successes: u64,
    /// Those that the budget ended.
    pub cut_short: u64,
    /// The successes divided by the trials.
    pub success_rate: Option<f64>,
    /// The lower end of its 95% interval.
    pub success_rate_low: Option<f64>,
    /// The upper end.
    pub success_rate_high: Option<f64>,
    /// The mean steps of the trials that found a solution.
    pub steps_success_mean: Option<f64>,
    /// The mean steps of the others.
    pub steps_failure_mean: Option<f64>,
    /// The mean steps of all trials.
    pub steps_mean: Option<f64>,
    /// Their standard deviation.
    pub steps_sd: Option<f64>,
    /// Their median.
    pub steps_median: Option<f64>,
    /// Their 95th percentile.
    pub steps_p95: Option<f64>,
    /// The mean restarts of all trials.
    pub restarts_mean: Option<f64>,
    /// The mean cost of the trials' best boards.
    pub cost_mean: Option<f64>,
    /// The mean evaluations of all trials.
    pub evaluations_mean: Option<f64>,
    /// The evaluations of all the trials, divided by the successes.
    pub evaluations_per_solution: Option<f64>,
    /// The mean number of solutions that a trial found.
    pub solutions_mean: Option<f64>,
    /// The mean processor time of all trials.
    pub seconds_mean: Option<f64>,
    /// The time of all the trials, divided by the successes.
    pub seconds_per_solution: Option<f64>,
    /// The trials that proved their instance to have no solution.
    pub proved_unsolvable: Option<u64>,
    /// The lower end of the 95% interval of the evaluations per solution.
    pub evaluations_per_solution_low: Option<f64>,
    /// The upper end. With no success there is none.
    pub evaluations_per_solution_high: Option<f64>,
    /// The lower end of the 95% interval of the seconds per solution.
    pub seconds_per_solution_low: Option<f64>,
    /// The upper end. With no success there is none.
    pub seconds_per_solution_high: Option<f64>,
    /// The trials in which a program crashed.
    pub crashed: u64,
    /// The mean backtracks of the trials that counted them.
    pub backtracks_mean: Option<f64>,
    /// The least steps of any trial.
    pub steps_min: Option<u64>,
    /// The most steps of any trial.
    pub steps_max: Option<u64>,
}

impl Estimates {
    pub(super) fn new(
        combination: &Combination,
        tally: &Tally,
        time: &CombinationTime,
        are_independent: bool,
    ) -> Self {
        let trials = tally.trials();
        let successes = tally.successes();
        let given = tally.clone().without_missing_counts();
        let all = given.all();
        let rate_interval =
            combination.rate_interval(successes, trials).filter(|_| are_independent);

        let counted = Counted::new(combination, tally);
        let if_steps_count = |estimate: Option<f64>| estimate.filter(|_| counted.steps);
        let evaluations = all.evaluations.sum() as f64;
        let has_evaluations =
            counted.evaluations && (evaluations > 0.0 || combination.deterministic);
        let if_evaluations_count = |estimate: Option<f64>| estimate.filter(|_| has_evaluations);
        let work_interval =
            if has_evaluations && are_independent { tally.effort().interval() } else { None };
        let time_interval = time.per_success.and_then(|time| time.interval());

        Self {
            trials,
            successes,
            cut_short: tally.cut_short,
            success_rate: ratio(successes as f64, trials),
            success_rate_low: rate_interval.map(|interval| interval.low),
            success_rate_high: rate_interval.map(|interval| interval.high),
            steps_success_mean: if_steps_count(given.solved.steps.mean()),
            steps_failure_mean: if_steps_count(given.failed.steps.mean()),
            steps_mean: if_steps_count(all.steps.mean()),
            steps_sd: if_steps_count(all.steps.standard_deviation()),
            steps_median: if_steps_count(all.steps_distribution.quantile(0.5)),
            steps_p95: if_steps_count(all.steps_distribution.quantile(0.95)),
            restarts_mean: all.restarts.mean().filter(|_| counted.restarts),
            cost_mean: all.cost.mean(),
            evaluations_mean: if_evaluations_count(all.evaluations.mean()),
            evaluations_per_solution: if_evaluations_count(ratio(evaluations, successes)),
            solutions_mean: ratio(tally.solutions as f64, trials),
            seconds_mean: ratio(time.seconds, trials),
            seconds_per_solution: ratio(time.seconds, successes),
            proved_unsolvable: proved_unsolvable(combination, tally),
            evaluations_per_solution_low: work_interval.map(|interval| interval.low),
            evaluations_per_solution_high: work_interval.and_then(|interval| finite(interval.high)),
            seconds_per_solution_low: time_interval.map(|interval| interval.low),
            seconds_per_solution_high: time_interval.and_then(|interval| finite(interval.high)),
            crashed: tally.reports.crashed,
            backtracks_mean: tally.backtracks.mean(),
            steps_min: tally.long_trials.least_steps(&all).filter(|_| counted.steps),
            steps_max: tally.long_trials.most_steps(&all).filter(|_| counted.steps),
        }
    }
}

fn ratio(total: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}

/// JSON has no infinity.
fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// A folder of stored format 1 may lack this count. It is still 0 where no trial can have made such
/// a proof.
fn proved_unsolvable(combination: &Combination, tally: &Tally) -> Option<u64> {
    if tally.proved_unsolvable.is_some() {
        return tally.proved_unsolvable;
    }
    let board = combination.problem.board();
    let is_solvable =
        tally.successes() > 0 || board.rules() == Rules::Classic && !board.is_known_unsolvable();
    let is_all_cut_short = tally.cut_short == tally.trials();
    (is_solvable || is_all_cut_short).then_some(0)
}
