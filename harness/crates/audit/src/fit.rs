//! How well trials fit one climber, whether it is correct or faulty.
//!
//! Each measure has a test of its own. Their p-values are corrected for their number, so that all
//! of them together reject a correct program no more often than one would (Bonferroni's
//! correction).
//!
//! A test's *surprise* is minus the logarithm of its p-value. Very small p-values can still be told
//! apart in that form, and the surprises of several tests add up to a distance.

use std::cmp::Ordering;
use std::sync::Arc;

use nqueens_landscape::Moves;
use nqueens_stats::Baseline;

use crate::convention::Convention;
use crate::measures::{Measure, Measures};
use crate::printed::{surprise_of_mean, variance};
use crate::sample::{Sample, Symmetry};
use crate::theory::ExactMeans;
use crate::trials::Trials;

/// The p-value, over all its measures, below which a climber is rejected. It is below the usual 5%,
/// because to blame a correct program does more harm than to miss a small mistake.
const LEVEL: f64 = 0.02;
/// Below this, no larger sample or theory is worth computing.
const BEYOND_DOUBT: f64 = 1e-4;
/// The surprise of something that the climber never does. It is finite, so that two climbers that
/// are both ruled out can still be ranked.
const IMPOSSIBLE: f64 = 100.0;
/// A climber that fits only under an assumption must be this much nearer to be preferred. That is
/// the penalty for one more parameter in Akaike's information criterion.
const PER_ASSUMPTION: f64 = 2.0;

/// What the trials and the climber differ in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Difference {
    /// The mean of a measure, or else the share of its values that are `above` one.
    Measure { measure: Measure, above: Option<u64>, observed: f64, expected: f64 },
    /// This many failed trials stopped on a board that one of the climber's moves improves.
    BetterMoves { moves: Moves, boards: u64 },
    /// Every board has a queen on every row, or else some do not, and the climber's differ.
    Permutations { are_all: bool },
    /// The boards lean to one side.
    Lean,
}

pub(crate) struct Test {
    pub(crate) difference: Difference,
    /// Minus the logarithm of its p-value.
    surprise: f64,
}

/// The tests of some trials against a sample of one climber.
pub(crate) struct Fit {
    pub(crate) sample: Arc<Sample>,
    pub(crate) exact: Option<ExactMeans>,
    /// Which tally of `sample` has the convention that is assumed.
    tally: usize,
    tests: Vec<Test>,
}

impl Fit {
    /// Assumes the simplest of the conventions that leave the fewest failed tests. `measures` are
    /// those of `trials` that are to be tested.
    pub(crate) fn new(
        sample: Arc<Sample>,
        exact: Option<ExactMeans>,
        trials: &Trials,
        measures: &Measures,
    ) -> Self {
        let assuming = |tally| {
            let mut fit = Self { sample: Arc::clone(&sample), exact, tally, tests: Vec::new() };
            for measure in Measure::ALL {
                if let Some(test) = fit.test(measure, trials, measures) {
                    fit.tests.push(test);
                }
            }
            fit
        };
        // A smaller key is better.
        let sort_key = |fit: &Self| (!fit.is_in_doubt(), fit.failed_tests().count());
        let mut best = assuming(0);
        for tally in 1..sample.tallies.len() {
            if best.is_accepted() {
                break;
            }
            if sample.tallies[tally].convention.changes(trials, measures) {
                best = std::cmp::min_by_key(best, assuming(tally), sort_key);
            }
        }
        best.test_boards(trials);
        best
    }

    fn test(&self, measure: Measure, trials: &Trials, measures: &Measures) -> Option<Test> {
        let baseline = self.baseline(measure);
        let mut values = &measures[measure];
        let nearest_outcomes;
        if let Some(printed) = &trials.printed {
            let expected = baseline.mean()?;
            if let Some(mean) = printed.mean(measure) {
                let solved = measures.solved();
                let count = if measure == (Measure::Steps { solved: true }) {
                    solved
                } else {
                    printed.trials - solved
                };
                let surprise = surprise_of_mean(
                    mean.nearest_to(expected) - expected,
                    count,
                    &self.sampled()[measure],
                );
                let difference =
                    Difference::Measure { measure, above: None, observed: mean.value, expected };
                return Some(Test { difference, surprise });
            }
            if measure == Measure::Success {
                // A printed rate is rounded, so test the nearest rate that it may stand for.
                nearest_outcomes = printed.outcomes(printed.rate.nearest_to(expected));
                values = &nearest_outcomes;
            }
        }
        let found = baseline.test(values)?;
        let observed =
            if found.above.is_none() { measures[measure].mean()? } else { found.observed };
        let difference =
            Difference::Measure { measure, above: found.above, observed, expected: found.expected };
        Some(Test { difference, surprise: found.surprise })
    }

    /// Adds the tests of the last boards: which side they lean to, whether they are all
    /// permutations, and whether a move still improves them.
    fn test_boards(&mut self, trials: &Trials) {
        let evidence = &trials.evidence;
        if trials.may_keep_other_ties()
            && matches!(self.sample.symmetry, Symmetry::Even)
            && self.sample.scanned_moves == Some(Moves::Shift)
        {
            return;
        }
        let mut add = |difference, surprise| self.tests.push(Test { difference, surprise });
        match &self.sample.symmetry {
            _ if !evidence.has_boards() => return,
            Symmetry::Even => add(Difference::Lean, evidence.leans.surprise()),
            Symmetry::Leaning(expected) => {
                add(Difference::Lean, evidence.leans.surprise_against(expected))
            }
            Symmetry::Unknown => {}
        }
        let Some(moves) = self.sample.scanned_moves.filter(|_| !self.sample.is_cut_short) else {
            return;
        };
        let failures = &evidence.in_failures;
        let are_all = failures.are_all_permutations();
        if moves == Moves::Swap && !are_all && failures.boards > 0 {
            add(Difference::Permutations { are_all }, IMPOSSIBLE);
            return;
        }
        let permutation_surprise =
            failures.boards as f64 * -libm::log(self.sample.permutation_share());
        if moves == Moves::Shift && are_all && permutation_surprise > -libm::log(BEYOND_DOUBT) {
            add(Difference::Permutations { are_all }, permutation_surprise);
        }
        let boards =
            if moves == Moves::Swap { evidence.improvable_by_swap } else { evidence.improvable };
        if boards > 0 {
            add(Difference::BetterMoves { moves, boards }, IMPOSSIBLE);
        }
    }

    pub(crate) fn convention(&self) -> Convention {
        self.sample.tallies[self.tally].convention
    }

    /// The climber's own trials.
    pub(crate) fn sampled(&self) -> &Measures {
        &self.sample.tallies[self.tally].measures
    }

    /// What the climber gives for `measure`.
    pub(crate) fn baseline(&self, measure: Measure) -> Baseline<'_> {
        let exact_mean = self.exact.and_then(|exact| exact.of(measure, self.convention()));
        Baseline::new(&self.sampled()[measure], exact_mean)
    }

    /// The p-value of all the tests together.
    pub(crate) fn p_value(&self) -> f64 {
        self.tests.iter().map(|test| self.p_value_of(test)).fold(1.0, f64::min)
    }

    fn p_value_of(&self, test: &Test) -> f64 {
        (self.tests.len() as f64 * libm::exp(-test.surprise)).min(1.0)
    }

    /// Whether no test rejects the climber.
    pub(crate) fn is_accepted(&self) -> bool {
        self.p_value() >= LEVEL
    }

    /// Whether it is accepted, or might be with a larger sample.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.p_value() >= BEYOND_DOUBT
    }

    /// The tests that reject it.
    pub(crate) fn failed_tests(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| self.p_value_of(test) < LEVEL)
    }

    /// Whether the rate and the counts fit, whatever the boards show.
    pub(crate) fn are_counts_accepted(&self) -> bool {
        !self.failed_tests().any(|test| matches!(test.difference, Difference::Measure { .. }))
    }

    /// Accepted climbers come first, by how near they are and how little they assume. Then come the
    /// rest, by how near they are.
    pub(crate) fn likeliest_first(&self, other: &Self, measures: &Measures) -> Ordering {
        let remoteness = |fit: &Self| match fit.standing() {
            Standing::Accepted => {
                fit.fine_distance(measures)
                    + PER_ASSUMPTION * f64::from(fit.convention().assumptions())
            }
            _ => fit.distance(),
        };
        self.standing()
            .cmp(&other.standing())
            .then_with(|| remoteness(self).total_cmp(&remoteness(other)))
    }

    fn standing(&self) -> Standing {
        if self.is_accepted() {
            Standing::Accepted
        } else if self.is_in_doubt() {
            Standing::InDoubt
        } else {
            Standing::RuledOut
        }
    }

    /// How far the trials are from the climber, over all the tests.
    fn distance(&self) -> f64 {
        self.tests.iter().map(|test| test.surprise).sum()
    }

    /// The tests are cautious, and give no surprise to a small gap. This also counts the gaps
    /// between the means, so that it can rank two climbers that are both accepted.
    pub(crate) fn fine_distance(&self, measures: &Measures) -> f64 {
        let by_mean = |measure: Measure| {
            let sample = &self.sampled()[measure];
            let gap = measures[measure].mean()? - sample.mean()?;
            let noise = (variance(sample) + variance(&measures[measure]))
                / measures[measure].count() as f64;
            (noise > 0.0).then(|| gap * gap / noise)
        };
        self.distance() + Measure::ALL.into_iter().filter_map(by_mean).sum::<f64>()
    }

    /// About how many trials of `truth`, with the same `measures` recorded, would reject this
    /// climber.
    pub(crate) fn trials_to_reject(&self, truth: &Self, measures: &Measures) -> Option<f64> {
        let level = LEVEL / self.tests.len().max(1) as f64;
        let by_measure = |measure| {
            let values =
                self.baseline(measure).values_to_reject(&truth.baseline(measure), level)?;
            Some(
                values * truth.sampled().trial_count() as f64
                    / truth.sampled()[measure].count() as f64,
            )
        };
        let recorded = Measure::ALL.into_iter().filter(|&measure| measures[measure].count() > 0);
        let needed = recorded.filter_map(by_measure).reduce(f64::min)?;
        // The trials that we have did not reject it, so advise at least twice as many.
        Some(needed.max(2.0 * measures.trial_count() as f64))
    }
}

/// What the tests say of a climber, from the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Accepted,
    InDoubt,
    RuledOut,
}
