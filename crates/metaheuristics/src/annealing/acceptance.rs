//! Decides whether annealing takes a proposed move.
//!
//! The usual rule needs an exponential for each proposal, which is slow beside the rest of a step.
//! So [`Metropolis`] keeps bounds on the chances, and nearly always decides from those.

use std::ops::Range;

use nqueens_search::Rng;

use super::schedule::Plan;

/// A rule for taking moves.
pub(super) trait Acceptance {
    /// Announces the proposals that will be judged next.
    fn look_ahead(&mut self, _proposals: Range<u64>) {}

    /// Whether to take the attempt's `proposal`, which changes the energy by `change`.
    fn accepts(&self, proposal: u64, change: i64, rng: &mut Rng) -> bool;

    /// The chance that it would take the proposal, and the temperature if the rule uses one.
    fn explain(&self, proposal: u64, change: i64) -> (f64, Option<f64>);
}

/// Takes every improvement, and any other move with a fixed chance.
pub(super) struct Constant(pub(super) f64);

impl Acceptance for Constant {
    #[inline]
    fn accepts(&self, _: u64, change: i64, rng: &mut Rng) -> bool {
        change < 0 || rng.chance(self.0)
    }

    fn explain(&self, _: u64, change: i64) -> (f64, Option<f64>) {
        (if change < 0 { 1.0 } else { self.0 }, None)
    }
}

/// The last rise in energy that has an entry in the tables. Larger rises share that entry. At any
/// usual temperature they are almost never taken, so its upper bound is enough to refuse them.
const LARGEST_RISE: usize = 7;

/// Takes a rise Δ with chance exp(−Δ/T).
///
/// The temperature can change with every proposal, but it only falls. So for a block of proposals,
/// the chance at the first is an upper bound, and the chance at the last is a lower bound. Only a
/// draw between the two needs the exact chance.
pub(super) struct Metropolis {
    plan: Plan,
    /// The upper bound for each rise. It is in the units of a 53-bit draw, so that no draw has to
    /// be turned into a float.
    at_most: [u64; LARGEST_RISE + 1],
    /// The lower bound, in the same way.
    at_least: [u64; LARGEST_RISE + 1],
}

impl Metropolis {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, at_most: [u64::MAX; LARGEST_RISE + 1], at_least: [0; LARGEST_RISE + 1] }
    }

    #[cold]
    fn chance(&self, proposal: u64, rise: i64) -> f64 {
        libm::exp(-rise as f64 / self.plan.temperature(proposal))
    }

    fn chances(&self, proposal: u64) -> [u64; LARGEST_RISE + 1] {
        let factor = self.chance(proposal, 1);
        let mut chances = [1.0; LARGEST_RISE + 1];
        for rise in 1..=LARGEST_RISE {
            chances[rise] = chances[rise - 1] * factor;
        }
        chances.map(as_draws)
    }
}

/// How many of the 2⁵³ values of [`Rng::unit`] are below `chance`.
fn as_draws(chance: f64) -> u64 {
    libm::ceil(chance * (1_u64 << 53) as f64) as u64
}

impl Acceptance for Metropolis {
    fn look_ahead(&mut self, proposals: Range<u64>) {
        self.at_most = self.chances(proposals.start);
        self.at_least = self.chances(proposals.end - 1);
        // This entry also stands for all larger rises.
        self.at_least[LARGEST_RISE] = 0;
    }

    #[inline]
    fn accepts(&self, proposal: u64, change: i64, rng: &mut Rng) -> bool {
        let draw = rng.bits() >> 11;
        let rise = change.clamp(0, LARGEST_RISE as i64) as usize;
        draw < self.at_most[rise]
            && (draw < self.at_least[rise] || draw < as_draws(self.chance(proposal, change)))
    }

    fn explain(&self, proposal: u64, change: i64) -> (f64, Option<f64>) {
        let chance = if change > 0 { self.chance(proposal, change) } else { 1.0 };
        (chance, Some(self.plan.temperature(proposal)))
    }
}

#[cfg(test)]
mod tests {
    use nqueens_search::{Budget, Seed};
    use proptest::{prop_assert_eq, proptest};

    use super::super::schedule::{Scale, Settings};
    use super::*;
    use crate::testing::{assert_distribution, seeded};

    fn metropolis(temperature: f64, cooling: f64) -> Metropolis {
        let temperature = Some(temperature);
        let cooling = Some(cooling);
        let settings = Settings { temperature, cooling, ..Settings::default() };
        let mut rule = Metropolis::new(settings.plan(Scale::new(56, 1.0), &Budget::unlimited()));
        rule.look_ahead(0..200);
        rule
    }

    #[track_caller]
    fn assert_chance(rule: &impl Acceptance, change: i64, chance: f64) {
        let outcomes = [(true, chance), (false, 1.0 - chance)];
        assert_distribution(outcomes, |rng| rule.accepts(0, change, rng));
    }

    #[test]
    fn at_temperature_1_a_rise_of_1_is_taken_36_8_percent_of_the_time() {
        for (change, chance) in [(-1, 1.0), (0, 1.0), (1, 0.368), (2, 0.135), (8, 0.000_335)] {
            assert_chance(&metropolis(1.0, 0.99), change, chance);
        }
    }

    #[test]
    fn a_constant_chance_holds_for_every_move_that_does_not_improve() {
        for (change, chance) in [(-1, 1.0), (0, 0.3), (9, 0.3)] {
            assert_chance(&Constant(0.3), change, chance);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_tables_decide_as_the_formula_does(first in 0.1..30.0, cooling in 0.9..1.0, seed: u64) {
            let rule = metropolis(first, cooling);
            let mut fast = Rng::new(Seed::new(seed));
            let mut plain = Rng::new(Seed::new(seed));
            for proposal in 0..200 {
                for change in -2..12 {
                    let chance = f64::exp(-change as f64 / rule.plan.temperature(proposal));
                    prop_assert_eq!(rule.accepts(proposal, change, &mut fast), plain.chance(chance));
                }
            }
        }
    }
}
