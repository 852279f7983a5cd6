//! The ranking of the combinations of one problem, and the comparison of any two of them.

use std::collections::{BTreeMap, BTreeSet};

use nqueens_stats::Estimate;

use super::gap::{Gap, Test};
use crate::lists::group_by;
use crate::measure::Measure;
use crate::study::Entry;

/// In Holm's method, a pair can fail only because an earlier pair failed. It then seems to need no
/// more trials than it has. That advice would be useless, so we always advise at least this many
/// times as many.
const LEAST_GROWTH: f64 = 1.5;

pub(crate) struct ProblemRanking<'a> {
    pub(crate) problem: &'a str,
    pub(crate) measure: Measure,
    /// The best comes first. There is at least one.
    pub(crate) places: Vec<&'a Entry<'a>>,
    pub(crate) best_settings: Vec<BestSetting<'a>>,
    /// The tests of the pairs that the report shows.
    pub(crate) tests: BTreeMap<Pair, Test>,
    /// The values that the tests compare, for each place.
    estimates: Vec<Estimates>,
}

/// Two places of a ranking, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub(crate) ahead: usize,
    pub(crate) behind: usize,
}

/// The best value of one algorithm's parameter.
pub(crate) struct BestSetting<'a> {
    pub(crate) parameter: &'a str,
    /// The algorithm's best combination, and its best combination with another value.
    pub(crate) pair: Pair,
}

struct Estimates {
    /// The logarithm of the measure.
    logarithm: Option<Estimate>,
    /// The mean cost of the failures.
    cost: Option<Estimate>,
}

/// The two sides of a test.
struct Sides {
    ahead: Estimate,
    behind: Estimate,
}

impl Pair {
    pub(crate) fn with_best(place: usize) -> Self {
        Self { ahead: 0, behind: place }
    }

    /// The first place has none above it.
    pub(crate) fn with_one_above(place: usize) -> Option<Self> {
        Some(Self { ahead: place.checked_sub(1)?, behind: place })
    }
}

impl<'a> ProblemRanking<'a> {
    pub(super) fn new(problem: &'a str, places: Vec<&'a Entry<'a>>, measure: Measure) -> Self {
        let estimates = places
            .iter()
            .map(|entry| Estimates { logarithm: measure.logarithm(entry), cost: cost(entry) })
            .collect();
        let best_settings = best_settings(&places);
        Self { problem, measure, places, best_settings, tests: BTreeMap::new(), estimates }
    }

    pub(crate) fn best(&self) -> &'a Entry<'a> {
        self.places[0]
    }

    /// Where `entry` stands, if it is ranked here.
    pub(crate) fn place_of(&self, entry: &Entry<'_>) -> Option<usize> {
        self.places.iter().position(|ranked| std::ptr::eq(ranked.result, entry.result))
    }

    /// The value of the one behind, divided by the value of the one ahead.
    pub(crate) fn ratio(&self, pair: Pair) -> Option<f64> {
        let ahead = self.measure.per_solution(self.places[pair.ahead])?;
        let behind = self.measure.per_solution(self.places[pair.behind])?;
        let ratio = behind / ahead;
        ratio.is_finite().then_some(ratio)
    }

    /// The gap of a pair that the report [shows](Self::shown_pairs).
    pub(crate) fn gap(&self, pair: Pair) -> Gap {
        let Some(Sides { ahead, behind }) = self.sides(pair) else { return Gap::Untested };
        let Some(test) = self.tests.get(&pair) else {
            return if ahead.value() == behind.value() { Gap::Equal } else { Gap::Exact };
        };
        if test.is_significant() {
            return Gap::Real { corrected_p_value: test.corrected_p_value };
        }
        let margin = self.measure.margin();
        if self.ratio(pair).is_some_and(|ratio| ratio < 1.0 + margin) {
            return Gap::WithinMargin;
        }
        Gap::TooClose { trials_to_settle: self.trials_to_settle(pair, test.level) }
    }

    /// The trials of each combination that would bring the p-value below `level`, if any number
    /// would.
    fn trials_to_settle(&self, pair: Pair, level: f64) -> Option<u64> {
        let Sides { ahead, behind } = self.sides(pair)?;
        let first = self.places[pair.ahead];
        let second = self.places[pair.behind];
        let mut growth = ahead.factor_to_settle(behind, level)?;
        if first.has_solved() {
            // That factor supposes that all of the variance shrinks, but some of a time's does not.
            let variance = ahead.standard_error().powi(2) + behind.standard_error().powi(2);
            let lasting_variance = self.measure.lasting_error(first, ahead).powi(2)
                + self.measure.lasting_error(second, behind).powi(2);
            let lasting_share = lasting_variance / variance;
            if lasting_share * growth.max(1.0) >= 1.0 {
                return None;
            }
            growth *= (1.0 - lasting_share) / (1.0 - lasting_share * growth);
        }
        let trials = first.result.trials().max(second.result.trials());
        Some(round_up(growth.max(LEAST_GROWTH) * trials as f64))
    }

    /// It is quicker than [`gap`](Self::gap), which works out the trials that would settle a pair.
    pub(crate) fn is_real(&self, pair: Pair) -> bool {
        match self.tests.get(&pair) {
            Some(test) => test.is_significant(),
            None => self.gap(pair) == Gap::Exact,
        }
    }

    /// The best with each other place, each with the one above it, and the pairs of best settings.
    pub(super) fn shown_pairs(&self) -> BTreeSet<Pair> {
        let mut pairs = BTreeSet::new();
        for place in 1..self.places.len() {
            pairs.insert(Pair::with_best(place));
            pairs.extend(Pair::with_one_above(place));
        }
        pairs.extend(self.best_settings.iter().map(|setting| setting.pair));
        pairs
    }

    /// A pair can be tested if both sides have an estimate, and at least one of them is not exact.
    pub(super) fn testable_pairs(&self) -> Vec<Pair> {
        let (exact, random): (Vec<usize>, Vec<usize>) =
            self.estimated_places().partition(|&place| self.is_exact(place));
        let mut pairs = Vec::new();
        for (index, &place) in random.iter().enumerate() {
            for &other in exact.iter().chain(&random[..index]) {
                pairs.push(Pair { ahead: place.min(other), behind: place.max(other) });
            }
        }
        pairs
    }

    /// The number of those pairs, which may be too many to list.
    pub(super) fn count_testable_pairs(&self) -> u64 {
        let pairs_among = |count: usize| (count * count.saturating_sub(1) / 2) as u64;
        let exact = self.estimated_places().filter(|&place| self.is_exact(place)).count();
        pairs_among(self.estimated_places().count()) - pairs_among(exact)
    }

    /// The p-value before any correction, if the pair can be tested.
    pub(super) fn p_value(&self, pair: Pair) -> Option<f64> {
        if self.is_exact(pair.ahead) && self.is_exact(pair.behind) {
            return None;
        }
        let Sides { ahead, behind } = self.sides(pair)?;
        Some(ahead.welch(behind))
    }

    fn estimated_places(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&place| self.estimates[place].logarithm.is_some())
    }

    fn is_exact(&self, place: usize) -> bool {
        self.measure.is_exact(self.places[place])
    }

    /// A pair is compared by the measure, or by the cost if neither combination solved anything.
    fn sides(&self, pair: Pair) -> Option<Sides> {
        let of_ahead = &self.estimates[pair.ahead];
        let of_behind = &self.estimates[pair.behind];
        let mut sides = if self.places[pair.ahead].has_solved() {
            // The margin is taken off the gap, so that only what is left of it is tested.
            let behind = of_behind.logarithm?.shifted(-self.measure.margin().ln_1p());
            Sides { ahead: of_ahead.logarithm?, behind }
        } else {
            Sides { ahead: of_ahead.cost?, behind: of_behind.cost? }
        };
        // There may be no gap left. Also, a combination that solved nothing has only a lower bound,
        // which says nothing if it is the lower of the two.
        if sides.behind.value() < sides.ahead.value() {
            sides.behind = sides.ahead;
        }
        Some(sides)
    }
}

fn best_settings<'a>(places: &[&'a Entry<'a>]) -> Vec<BestSetting<'a>> {
    let mut settings = Vec::new();
    let by_algorithm = group_by(0..places.len(), |&place| &places[place].combination.algorithm);
    for (_, own_places) in by_algorithm {
        let best = own_places[0];
        for (&parameter, best_value) in &places[best].varied {
            let has_other_value =
                |place: usize| places[place].varied.get(parameter) != Some(best_value);
            if let Some(&next_best) = own_places.iter().find(|&&place| has_other_value(place)) {
                settings
                    .push(BestSetting { parameter, pair: Pair { ahead: best, behind: next_best } });
            }
        }
    }
    settings
}

/// Rounds up to two significant digits, because the number is only a guess.
fn round_up(count: f64) -> u64 {
    let unit = 10_u64.pow((count as u64).max(10).ilog10() - 1);
    (count.ceil() as u64).div_ceil(unit).saturating_mul(unit)
}

fn cost(entry: &Entry<'_>) -> Option<Estimate> {
    let costs = entry.failed_costs;
    if entry.combination.is_certain() {
        costs.mean().map(Estimate::exact)
    } else {
        Estimate::mean(&costs)
    }
}
