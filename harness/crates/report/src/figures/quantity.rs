//! The quantities that charts compare combinations by. Each has an axis, and a point for each
//! combination.

use nqueens_charts::{Axis, Bounds, Layer, LegendEntry, Mark, Point, Scale, Style, Unit};
use nqueens_stats::{Estimate, Moments};
use nqueens_sweep::summary::CombinationSummary;

use crate::caption::Caption;
use crate::measure::Measure;
use crate::study::Entry;

/// With a larger share of undecided instances, a curve would show the budget and not the problem.
const MAX_UNDECIDED: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    SuccessRate,
    /// The share of random instances that exact search solves.
    ShareSolvable,
    PerSolution(Measure),
    PerTrial(Measure),
    Steps,
    Restarts,
    /// The cost of a trial's best board.
    Cost,
}

impl Quantity {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::SuccessRate => "success rate",
            Self::ShareSolvable => "share solvable",
            Self::PerSolution(measure) => measure.title(),
            Self::PerTrial(Measure::Evaluations) => "evaluations per trial",
            Self::PerTrial(Measure::Time) => "time per trial",
            Self::Steps => "steps per trial",
            Self::Restarts => "restarts per trial",
            Self::Cost => "mean cost",
        }
    }

    /// The explanation that the lab shows beside its menu of quantities.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::SuccessRate => "This is the share of the trials that found a solution.",
            Self::ShareSolvable => "This is the share of the random problems that have a solution.",
            Self::PerSolution(Measure::Evaluations) => {
                "This is the evaluations of all the trials, divided by the solutions that they \
                 found. Lower is better, and it is the same on every computer."
            }
            Self::PerSolution(Measure::Time) => {
                "This is the time of all the trials, divided by the solutions that they found. \
                 Lower is better, and it depends on the computer."
            }
            Self::PerTrial(Measure::Evaluations) => {
                "This is how many boards a trial looked at, on average."
            }
            Self::PerTrial(Measure::Time) => "This is how long a trial took, on average.",
            Self::Steps => {
                "This is how many steps a trial took, on average. A step is much more work in \
                 some algorithms than in others."
            }
            Self::Restarts => {
                "This is how often a trial started again from a new board, on average."
            }
            Self::Cost => {
                "This is the cost of the best board of a trial, on average. A solution has cost 0."
            }
        }
    }

    pub(super) fn is_time(self) -> bool {
        matches!(self, Self::PerSolution(Measure::Time) | Self::PerTrial(Measure::Time))
    }

    pub(super) fn axis(self) -> Axis {
        let title = self.title();
        match self {
            Self::SuccessRate | Self::ShareSolvable => {
                Axis::new(title, Scale::FromZero, Unit::Share)
            }
            Self::Restarts | Self::Cost => Axis::new(title, Scale::FromZero, Unit::Real),
            _ if self.is_time() => Axis::new(title, Scale::Log, Unit::Seconds),
            _ => Axis::new(title, Scale::Log, Unit::Real),
        }
    }

    pub(super) fn applies_to(self, entry: &Entry<'_>) -> bool {
        match self {
            Self::SuccessRate | Self::Cost => true,
            Self::ShareSolvable => entry.combination.is_complete_search(),
            // A time that cannot be ranked is still drawn, and the caption warns of it.
            _ if self.is_time() => true,
            Self::PerSolution(measure) | Self::PerTrial(measure) => measure.applies_to(entry),
            Self::Steps => entry.result.counted.steps,
            Self::Restarts => entry.result.counted.restarts,
        }
    }

    pub(super) fn value(self, entry: &Entry<'_>) -> Option<f64> {
        let result = entry.result;
        match self {
            Self::SuccessRate => result.success_rate(),
            Self::ShareSolvable => share_solvable(result),
            Self::PerSolution(measure) => measure.per_solution(entry),
            Self::PerTrial(Measure::Evaluations) => result.estimates.evaluations_mean,
            Self::PerTrial(Measure::Time) => result.estimates.seconds_mean,
            Self::Steps => result.steps_mean(),
            Self::Restarts => result.restarts_mean(),
            Self::Cost => result.estimates.cost_mean,
        }
    }

    fn interval(self, entry: &Entry<'_>) -> Option<Bounds> {
        let result = entry.result;
        let all_trials = || result.tally.totals().without_missing_counts().all();
        match self {
            Self::SuccessRate => result.success_interval().map(Bounds::from),
            Self::ShareSolvable => interval_of_share_solvable(result),
            Self::PerSolution(measure) => measure.interval(entry),
            Self::PerTrial(Measure::Evaluations) => interval_of_mean(&all_trials().evaluations),
            Self::PerTrial(Measure::Time) => None,
            Self::Steps => interval_of_mean(&all_trials().steps),
            Self::Restarts => interval_of_mean(&all_trials().restarts),
            Self::Cost => interval_of_mean(&all_trials().cost),
        }
    }

    /// The combination's value with its interval, above `x`.
    pub(super) fn point(self, entry: &Entry<'_>, x: f64) -> Option<Point> {
        let y = self.value(entry)?;
        Some(Point { x, y, range: self.interval(entry), is_hollow: entry.is_marked() })
    }

    /// The combination's exact value above `x`, if the theory gave one.
    pub(super) fn exact_point(self, entry: &Entry<'_>, x: f64) -> Option<Point> {
        let exact = entry.result.exact?;
        (self == Self::SuccessRate).then(|| Point::at(x, exact.success_rate))
    }

    pub(super) fn legend_of_exact_values(self, shown: &[&Entry<'_>]) -> Option<LegendEntry> {
        let has_exact = shown.iter().any(|entry| self.exact_point(entry, 0.0).is_some());
        has_exact.then(|| LegendEntry::new(Mark::Crosses, Style::BLACK, "exact"))
    }

    /// Adds to `caption` how to read the points of the combinations that are `shown`.
    pub(super) fn explain(self, mut caption: Caption, shown: &[&Entry<'_>]) -> Caption {
        if self.is_time() {
            caption = caption.explaining_times(shown);
        }
        let points: Vec<Point> = shown.iter().filter_map(|entry| self.point(entry, 0.0)).collect();
        let has_undecided =
            self == Self::ShareSolvable && shown.iter().any(|entry| entry.is_cut_short());
        let why_missing = match self {
            Self::ShareSolvable => {
                "A point is left out if the search could not decide more than 2% of the instances \
                 within its budget."
            }
            _ => "Where no trial succeeded, no point is drawn.",
        };
        caption
            .note_if(
                points.iter().any(|point| point.range.is_some()),
                "The short line through each point is its 95% interval.",
            )
            .note_if(
                has_undecided,
                "An interval reaches higher where the search could not decide some instances, \
                 because those may have solutions.",
            )
            .note_if(points.len() < shown.len(), why_missing)
            .note_if(
                points.iter().any(|point| point.is_hollow),
                "A point is hollow if its name has a mark.",
            )
            .explaining(shown)
    }
}

pub(super) fn layer_of_exact_values(points: Vec<Point>) -> Layer {
    Layer { mark: Mark::Crosses, style: Style::BLACK, points }
}

fn share_solvable(result: &CombinationSummary) -> Option<f64> {
    let undecided = result.trials() - result.successes() - result.proved_unsolvable()?;
    let is_known = undecided as f64 <= MAX_UNDECIDED * result.trials() as f64;
    if result.combination.is_complete_search() && is_known { result.success_rate() } else { None }
}

/// An instance that was left undecided may be of either kind.
fn interval_of_share_solvable(result: &CombinationSummary) -> Option<Bounds> {
    let most_solvable = result.trials() - result.proved_unsolvable()?;
    let low = result.success_interval()?.low;
    let high = result.combination.rate_interval(most_solvable, result.trials())?.high;
    Some(Bounds { low, high })
}

/// An interval that reaches 0 comes from too few trials, and a log scale could not show it.
fn interval_of_mean(values: &Moments) -> Option<Bounds> {
    let interval = Estimate::mean(values)?.interval();
    (interval.low > 0.0).then(|| interval.into())
}
