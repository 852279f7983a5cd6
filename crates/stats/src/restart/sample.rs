//! Attempts that ran without a cutoff, and what they would have cost with one.
//!
//! With a cutoff, the work per success is that of all attempts up to it, over the successes up to
//! it (Luby, Sinclair and Zuckerman, 1993). A tally has the steps of each attempt, but only the
//! mean and variance of their work. So work is taken to be a price for starting and a price for
//! each step. In some searches, late steps cost more than early ones. The interval is then wider,
//! however many attempts there are.

use libm::{exp, log};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use statrs::distribution::{ContinuousCDF, Normal};

use super::budget::{Ending, TrialBudget};
use super::{Attempts, RestartAdvice};
use crate::significance::Noise;
use crate::{Estimate, Histogram, Interval};

/// A cutoff is considered only if this many successes came before it.
const LEAST_FOUND: f64 = (RestartAdvice::LEAST_SUCCESSES / 2) as f64;
/// The standard error of the prices themselves, as a share of the work. No number of attempts
/// removes it, because some searches' steps do not all cost the same.
const PRICE_ERROR: f64 = 0.01;
/// For more tosses of a coin than this, the number of heads is as good as normal.
const MOST_TOSSES: u64 = 4096;

pub(super) struct Sample {
    /// From the fewest steps to the most.
    endings: Vec<Ending>,
    prices: Prices,
    budget: TrialBudget,
    /// For the split into halves. It comes from the attempts, so that no split is always the same.
    seed: u64,
}

/// The work of starting an attempt, and of each step.
#[derive(Clone, Copy)]
struct Prices {
    start: f64,
    step: f64,
    /// The standard error of `start` that comes from correcting it for restarts.
    start_error: f64,
}

impl Prices {
    /// The prices that give the work its mean and its standard deviation.
    fn fit(attempts: Attempts<'_>) -> Option<Self> {
        let mean_steps = attempts.steps.mean()?;
        let mean_work = attempts.work.mean()?;
        let square =
            |(steps, count): (u64, u64)| count as f64 * (steps as f64 - mean_steps).powi(2);
        let squares: f64 = attempts.steps.bins().map(square).sum();
        let steps_deviation = (squares / (attempts.work.count() - 1) as f64).sqrt();
        // Work that varies for other reasons too must not give the start a negative price.
        let slope =
            (attempts.work.standard_deviation()? / steps_deviation).min(mean_work / mean_steps);
        let intercept = mean_work - slope * mean_steps;

        // The trials that restarted are the long ones, so the slope includes the price of their
        // further starts. Where nearly all the variation comes from restarts, the two prices cannot
        // be told apart, and the correction is limited.
        let starts = 1.0 + attempts.restarts.mean().unwrap_or_default();
        let restarts_deviation = attempts.restarts.standard_deviation().unwrap_or_default();
        let starts_in_slope = (restarts_deviation / steps_deviation * mean_steps).min(starts / 2.0);
        let start = (intercept / (starts - starts_in_slope)).min(mean_work / starts);
        let step = (mean_work - start * starts) / mean_steps;
        let start_error = (start - intercept).abs() / 2.0;
        step.is_finite().then_some(Self { start, step, start_error })
    }

    fn work(self, steps: u64) -> f64 {
        self.start + self.step * steps as f64
    }

    /// Their work adds up to what was measured, with whatever it took to end.
    fn endings(self, attempts: Attempts<'_>, is_solved: bool) -> impl Iterator<Item = Ending> {
        let mean_steps = attempts.steps.mean().unwrap_or_default();
        let mean_work = attempts.work.mean().unwrap_or_default();
        // The line through the successes must meet the price of a start, even if some restarted.
        let slope = if is_solved { (mean_work - self.start) / mean_steps } else { self.step };
        attempts.steps.bins().map(move |(steps, count)| Ending {
            count: count as f64,
            is_solved,
            steps,
            work: (mean_work + slope * (steps as f64 - mean_steps)).max(0.0),
        })
    }
}

impl Sample {
    /// `None` if the successes say nothing of the price of a step.
    pub(super) fn new(
        solved: Attempts<'_>,
        failed: Attempts<'_>,
        budget: TrialBudget,
    ) -> Option<Self> {
        let prices = Prices::fit(solved)?;
        let mut endings: Vec<_> =
            prices.endings(solved, true).chain(prices.endings(failed, false)).collect();
        // The sort is stable, so the successes at a number of steps stay before the failures.
        endings.sort_by_key(|ending| ending.steps);
        let seed = solved.work.sum() as u64 ^ (failed.work.sum() as u64).rotate_left(32);
        Some(Self { endings, prices, budget, seed })
    }

    /// Sends each attempt to one of two samples, by the toss of a coin.
    pub(super) fn halves(&self) -> (Self, Self) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut first = Vec::new();
        let mut second = Vec::new();
        for &ending in &self.endings {
            let heads = heads(ending.count as u64, &mut rng);
            first.push(Ending { count: heads, ..ending });
            second.push(Ending { count: ending.count - heads, ..ending });
        }
        first.retain(|ending| ending.count > 0.0);
        second.retain(|ending| ending.count > 0.0);
        (Self { endings: first, ..*self }, Self { endings: second, ..*self })
    }

    /// The cutoff with the least work per success. A cutoff that keeps few successes is judged less
    /// surely, so one standard error is added to its score.
    pub(super) fn best_cutoff(&self) -> Option<u64> {
        let all = Totals::of(&self.endings);
        let mut ended = Totals::default();
        let mut best = None;
        let mut best_score = f64::INFINITY;
        for ending in &self.endings {
            ended.add(ending);
            if !ending.is_solved || ended.successes < LEAST_FOUND {
                continue;
            }
            let cutoff = Histogram::top_of_bin(ending.steps).max(1);
            let work = ended.work + (all.attempts - ended.attempts) * self.prices.work(cutoff);
            let standard_error = (ended.successes.recip() - all.successes.recip()).sqrt();
            let score = log(work / ended.successes) + standard_error;
            if score < best_score {
                best = Some(cutoff);
                best_score = score;
            }
        }
        best
    }

    /// What a `cutoff` does to the work per success. `None` if no success is left.
    pub(super) fn change(&self, cutoff: u64) -> Option<Change> {
        let like_successes = self.estimate(cutoff, Pace::OfSuccesses)?;
        let at_own_pace = self.estimate(cutoff, Pace::Own)?;
        Some(Change([like_successes, at_own_pace]))
    }

    /// The change in the logarithm of the work per success.
    fn estimate(&self, cutoff: u64, pace: Pace) -> Option<Estimate> {
        let cut = |ending| self.cut(ending, cutoff, pace);
        let cut_endings: Vec<_> = self.endings.iter().copied().map(cut).collect();
        let before = Totals::of(&self.endings);
        let after = Totals::of(&cut_endings);
        let work = self.budget.work_per_success(&cut_endings);
        let value = log(work / (before.work / before.successes));
        if !value.is_finite() {
            return None;
        }

        // The delta method, for two ratios that come from the same attempts.
        let variance_from = |ending: Ending| {
            let influence = after.influence(cut(ending)) - before.influence(ending);
            ending.count * influence * influence
        };
        let seen: f64 = self.endings.iter().copied().map(variance_from).sum();
        // A sample with no success after the cutoff does not prove that there are none. So the
        // error allows for one more, as long as the longest attempt.
        let longest = *self.endings.last()?;
        let steps = longest.steps.max(cutoff.saturating_add(1));
        let unseen = variance_from(Ending { count: 1.0, is_solved: true, steps, ..longest });
        let start_error = self.prices.start_error * after.attempts / after.work;
        let variance = seen + unseen + start_error.powi(2) + PRICE_ERROR.powi(2);
        Some(Estimate { value, noise: Noise { variance, freedom: before.successes } }.long_tailed())
    }

    /// How an attempt ends under a `cutoff`. One that would fail at the cutoff itself is stopped
    /// before it pays to find that it can go no further.
    fn cut(&self, ending: Ending, cutoff: u64, pace: Pace) -> Ending {
        if ending.steps < cutoff || ending.steps == cutoff && ending.is_solved {
            return ending;
        }
        let Prices { start, step, .. } = self.prices;
        let price_of_step = match pace {
            Pace::OfSuccesses => step,
            Pace::Own => {
                // A failure may have paid for one more step, which it could not take.
                let after_start = (ending.work - start).max(0.0);
                let steps = ending.steps as f64;
                step.clamp(after_start / (steps + 1.0), after_start / steps)
            }
        };
        let work = start + price_of_step * cutoff as f64;
        Ending { is_solved: false, steps: cutoff, work, ..ending }
    }
}

/// What the first steps of a long attempt cost. Where all steps cost the same, the two agree.
#[derive(Clone, Copy)]
enum Pace {
    /// As much as the steps of a success.
    OfSuccesses,
    /// As much as its own steps did on average.
    Own,
}

/// The change in the logarithm of the work per success, at each [`Pace`]. A tally cannot tell which
/// is right, so the estimate is halfway between them, and the interval holds both.
pub(super) struct Change([Estimate; 2]);

impl Change {
    /// The share of the work that is saved.
    pub(super) fn saving(&self) -> f64 {
        self.0.iter().map(|change| saving(change.value)).sum::<f64>() / 2.0
    }

    /// The saving's 95% interval.
    pub(super) fn interval(&self) -> Interval {
        let [one, other] = self.0.map(Estimate::interval);
        Interval { low: saving(one.high.max(other.high)), high: saving(one.low.min(other.low)) }
    }

    /// Whether the work falls by more than this many standard `errors`, at either pace.
    pub(super) fn is_fall(&self, errors: f64) -> bool {
        self.0.iter().all(|change| change.value + errors * change.noise.variance.sqrt() < 0.0)
    }
}

fn saving(change_in_logarithm: f64) -> f64 {
    1.0 - exp(change_in_logarithm)
}

#[derive(Default)]
struct Totals {
    attempts: f64,
    successes: f64,
    work: f64,
}

impl Totals {
    fn of(endings: &[Ending]) -> Self {
        let mut totals = Self::default();
        for ending in endings {
            totals.add(ending);
        }
        totals
    }

    fn add(&mut self, ending: &Ending) {
        self.attempts += ending.count;
        self.successes += ending.count * f64::from(ending.is_solved);
        self.work += ending.count * ending.work;
    }

    /// How one more such attempt would change the logarithm of the work per success.
    fn influence(&self, ending: Ending) -> f64 {
        ending.work / self.work - f64::from(ending.is_solved) / self.successes
    }
}

/// The number of heads in so many `tosses` of a fair coin.
fn heads(tosses: u64, rng: &mut impl Rng) -> f64 {
    if tosses <= MOST_TOSSES {
        return (0..tosses).filter(|_| rng.random()).count() as f64;
    }
    let tosses = tosses as f64;
    let deviation = Normal::standard().inverse_cdf(rng.random()) * tosses.sqrt() / 2.0;
    (tosses / 2.0 + deviation).round().clamp(0.0, tosses)
}
