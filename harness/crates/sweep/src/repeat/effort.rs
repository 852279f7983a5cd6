//! How many trials a check may repeat.
//!
//! More trials find smaller changes, but a slow solver must not make the user wait. The times that
//! the sweep has saved decide, so the same folder always gets the same check.

use std::collections::BTreeMap;

use crate::state::State;

/// Roughly what it takes to hand one trial to another thread or process, in seconds.
const OVERHEAD_SECONDS: f64 = 1e-4;

/// The limits of one kind of check, for each algorithm.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The check may take this share of the time that the algorithm's trials took.
    share: f64,
    /// It may always take this long.
    least_seconds: f64,
    /// It never takes longer than this, unless one trial does.
    most_seconds: f64,
    /// It runs this many trials if they fit in `most_seconds`, and one in any case.
    least_trials: usize,
    most_trials_per_combination: usize,
}

impl Effort {
    /// For saved trials that are about to be joined with new ones, or with those of other shards.
    pub(super) const THOROUGH: Self = Self {
        share: 0.1,
        least_seconds: 2.0,
        most_seconds: 60.0,
        least_trials: 4,
        most_trials_per_combination: 512,
    };

    /// For asking whether a solver repeats itself at all, which a few trials show.
    pub(super) const BRIEF: Self = Self {
        share: 0.05,
        least_seconds: 0.1,
        most_seconds: 10.0,
        least_trials: 2,
        most_trials_per_combination: 8,
    };

    /// The combinations to check, each with its number of trials. Built-in algorithms are left out,
    /// and so are those that cannot repeat themselves.
    pub(super) fn quotas(self, state: &State) -> Vec<Quota> {
        let unrepeatable = state.unrepeatable_algorithms();
        let mut algorithms: BTreeMap<&str, Vec<Timed>> = BTreeMap::new();
        for (index, (combination, progress)) in state.combinations().enumerate() {
            if !combination.is_custom() || unrepeatable.contains(&combination.algorithm) {
                continue;
            }
            let tally = progress.tally().totals();
            let seconds = tally.seconds();
            let seconds_per_trial = match tally.trials() {
                0 if progress.known.is_empty() => continue,
                // Its trials lie beyond a gap, so their time is not in the tally.
                0 => self.least_seconds,
                trials => seconds / trials as f64 + OVERHEAD_SECONDS,
            };
            let timed = Timed { index, seconds, seconds_per_trial };
            algorithms.entry(&combination.algorithm).or_default().push(timed);
        }
        algorithms.into_values().flat_map(|combinations| self.share_out(combinations)).collect()
    }

    /// Shares one algorithm's time among its combinations. The quickest come first, and leave to
    /// the others the time that they do not need.
    fn share_out(self, mut combinations: Vec<Timed>) -> Vec<Quota> {
        combinations
            .sort_by(|one, other| one.seconds_per_trial.total_cmp(&other.seconds_per_trial));
        let spent: f64 = combinations.iter().map(|combination| combination.seconds).sum();
        let mut seconds_left = (spent * self.share).clamp(self.least_seconds, self.most_seconds);
        let mut quotas = Vec::new();
        for (place, combination) in combinations.iter().enumerate() {
            let fitting = |seconds: f64| (seconds / combination.seconds_per_trial) as usize;
            let least = match place {
                0 => fitting(self.most_seconds).clamp(1, self.least_trials),
                _ => fitting(seconds_left).min(1),
            };
            let even_share = seconds_left / (combinations.len() - place) as f64;
            let trials = fitting(even_share).clamp(least, self.most_trials_per_combination);
            if trials == 0 {
                break;
            }
            seconds_left -= trials as f64 * combination.seconds_per_trial;
            quotas.push(Quota { index: combination.index, trials });
        }
        quotas
    }
}

/// How many trials of one combination a check repeats.
pub(super) struct Quota {
    /// The combination's place in the plan.
    pub(super) index: usize,
    pub(super) trials: usize,
}

/// How long the saved trials of one combination took.
struct Timed {
    index: usize,
    /// The time of all its trials.
    seconds: f64,
    seconds_per_trial: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The place and the quota of combinations that each ran 100 trials of these lengths.
    fn repeated(seconds_per_trial: &[f64]) -> Vec<(usize, usize)> {
        let timed = |(index, &seconds_per_trial): (usize, &f64)| Timed {
            index,
            seconds: 100.0 * seconds_per_trial,
            seconds_per_trial,
        };
        let combinations = seconds_per_trial.iter().enumerate().map(timed).collect();
        let quotas = Effort::THOROUGH.share_out(combinations);
        quotas.iter().map(|quota| (quota.index, quota.trials)).collect()
    }

    #[test]
    fn a_slow_solver_repeats_few_trials() {
        assert_eq!(repeated(&[0.001]), [(0, 512)]);
        assert_eq!(repeated(&[1.0]), [(0, 10)]);
        assert_eq!(repeated(&[3600.0, 1800.0]), [(1, 1)]);
        assert_eq!(repeated(&[3600.0, 0.001]), [(1, 512)]);
    }
}
