//! How the stochastic beam chooses: it draws successors at random, and better ones are more likely.

use nqueens_search::Rng;

use super::search::Choice;
use super::successors::{Successor, Successors};
use crate::draw::RouletteWheel;
use crate::population::Population;

/// How likely a stochastic [`Beam`](crate::Beam) is to draw a successor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weight {
    /// exp(−cost / temperature).
    #[default]
    Boltzmann,
    /// 1 / (cost + 1). This favours good boards so little that it suits only small ones.
    Inverse,
}

pub(super) struct Weighted {
    scale: Scale,
    /// The least cost in each family.
    best: Vec<u32>,
    families: RouletteWheel,
}

/// The weights that are worked out in advance. A cost that is further above the least is rare.
const TABLE_LENGTH: usize = 32;

/// Turns a cost into a weight.
struct Scale {
    weight: Weight,
    temperature: f64,
    /// Boltzmann weights, by how far a cost is above the least.
    near_least: [f64; TABLE_LENGTH],
}

impl Scale {
    /// Boltzmann weights are relative to the `least` cost, so that they never all vanish.
    #[inline]
    fn weigh(&self, cost: u32, least: u32) -> f64 {
        match (self.weight, self.near_least.get((cost - least) as usize)) {
            (Weight::Boltzmann, Some(&weight)) => weight,
            (Weight::Boltzmann, None) => libm::exp(-f64::from(cost - least) / self.temperature),
            (Weight::Inverse, _) => 1.0 / f64::from(cost + 1),
        }
    }
}

impl Weighted {
    pub(super) fn new(weight: Weight, temperature: f64) -> Self {
        let near_least = std::array::from_fn(|above| libm::exp(-(above as f64) / temperature));
        Self {
            scale: Scale { weight, temperature, near_least },
            best: Vec::new(),
            families: RouletteWheel::default(),
        }
    }
}

impl Choice for Weighted {
    /// This is rejection sampling. It draws a family as if each member weighed as much as its best
    /// one. It then draws a member, and keeps it with the chance of its real weight over that. The
    /// chances are exact, and most successors are never weighed.
    #[inline(always)]
    fn choose(
        &mut self,
        beam: &mut Population,
        successors: &mut impl Successors,
        _: u32,
        rng: &mut Rng,
        chosen: &mut Vec<Successor>,
    ) {
        self.best.clear();
        successors.families(beam, &mut self.best);
        let least = self.best.iter().copied().fold(u32::MAX, u32::min);
        let weigh = |cost| self.scale.weigh(cost, least);
        self.families.reset(self.best.iter().copied().map(weigh));
        while chosen.len() < beam.len() {
            let family = self.families.spin(rng);
            let successor = successors.draw(beam, family, rng);
            if rng.unit() * weigh(self.best[family]) < weigh(successor.cost) {
                chosen.push(successor);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::recount;
    use super::super::search::choose_from;
    use super::*;
    use crate::testing::assert_distribution;

    #[track_caller]
    fn assert_weights(choice: Weighted, boards: &[&[u32]], weigh: impl Fn(f64) -> f64) {
        let rows = boards[0].len() as u32;
        let all = recount(rows, boards).into_iter();
        let mut choose = choose_from(choice, rows, boards);
        let weights = all.map(|(successor, _)| (successor, weigh(successor.cost.into())));
        assert_distribution(weights, |rng| choose(rng)[1]);
    }

    #[test]
    fn successors_are_drawn_in_proportion_to_their_weights() {
        let boards: &[&[u32]] = &[&[0, 0, 0, 0, 0], &[3, 1, 0, 2, 2]];
        assert_weights(Weighted::new(Weight::Inverse, 1.0), boards, |cost| 1.0 / (cost + 1.0));
        assert_weights(Weighted::new(Weight::Boltzmann, 2.0), boards, |cost| (-cost / 2.0).exp());
    }

    #[test]
    fn costs_beyond_the_table_are_weighed_too() {
        let boards: &[&[u32]] = &[&[0; 12], &[1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 8]];
        assert_weights(Weighted::new(Weight::Boltzmann, 40.0), boards, |cost| (-cost / 40.0).exp());
    }

    #[test]
    fn near_temperature_0_only_the_best_are_drawn() {
        let boards: &[&[u32]] = &[&[4, 5, 6, 3, 4, 5, 6, 5], &[0; 8]];
        assert_weights(Weighted::new(Weight::Boltzmann, 1e-300), boards, |cost| {
            (cost == 12.0).into()
        });
    }
}
