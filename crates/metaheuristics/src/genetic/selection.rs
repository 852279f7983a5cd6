//! Chooses the elite and the parents, by the costs of the boards.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use nqueens_search::Rng;

use super::{DEFAULT_ENTRANTS, DEFAULT_POPULATION};
use crate::draw::RouletteWheel;

/// How the pool of parents is chosen. Fitness is the number of pairs of queens minus the cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// Each parent is the fittest of [`tournament_size`](crate::Genetic::tournament_size) boards,
    /// drawn uniformly with replacement.
    #[default]
    Tournament,
    /// Each parent is drawn in proportion to fitness, or uniformly if no board has any.
    Roulette,
    /// Each parent is drawn in proportion to rank, from 1 for the worst board.
    Rank,
    /// The boards are sorted from the best down, and taken in pairs. The second worst board takes
    /// the place of the worst.
    Paired,
    /// Each pair of parents is the fittest two of
    /// [`tournament_size`](crate::Genetic::tournament_size) different random boards. It ignores
    /// [`parents`](crate::Genetic::parents).
    BestTwo,
}

pub(super) struct Selector {
    selection: Selection,
    entrants: u32,
    pairs_of_queens: u32,
    elite: usize,
    /// The slots from the best down. If only the best one is needed, it has only that.
    ranking: Vec<u32>,
    wheel: RouletteWheel,
    /// Every slot once. A tournament without replacement shuffles its entrants to the front.
    deck: Vec<u32>,
}

impl Selector {
    pub(super) fn new(selection: Selection, entrants: u32, queens: u32, elite: u32) -> Self {
        let pairs_of_queens = queens * (queens - 1) / 2;
        let elite = elite as usize;
        Self {
            selection,
            entrants,
            pairs_of_queens,
            elite,
            ranking: Vec::new(),
            wheel: RouletteWheel::default(),
            deck: Vec::new(),
        }
    }

    /// Gets ready to choose from boards of these costs.
    #[inline(always)]
    pub(super) fn prepare(&mut self, costs: &[u32]) {
        // Among equal boards the later slot wins. So a child can replace the elite, and the search
        // can cross a plateau.
        let rank_key = |&slot: &u32| (costs[slot as usize], Reverse(slot));
        let slots = 0..costs.len() as u32;
        self.ranking.clear();
        if self.elite > 1 || matches!(self.selection, Selection::Rank | Selection::Paired) {
            self.ranking.extend(slots);
            self.ranking.sort_unstable_by_key(rank_key);
        } else {
            let least = costs.iter().copied().fold(u32::MAX, u32::min);
            let latest = slots.zip(costs).map(|(slot, &cost)| if cost == least { slot } else { 0 });
            self.ranking.push(latest.fold(0, u32::max));
        }
        match self.selection {
            Selection::Roulette => {
                let fitness = |&cost: &u32| f64::from(self.pairs_of_queens.saturating_sub(cost));
                self.wheel.reset(costs.iter().map(fitness));
            }
            Selection::Rank => self.wheel.reset((1..=costs.len() as u32).rev().map(f64::from)),
            Selection::BestTwo => {
                self.deck.clear();
                self.deck.extend(0..costs.len() as u32);
            }
            Selection::Tournament | Selection::Paired => {}
        }
    }

    pub(super) fn elite(&self) -> &[u32] {
        &self.ranking[..self.elite]
    }

    /// Fills a `group` of places in the pool, from the place `first` on. For pairs, it has an even
    /// number of places.
    #[inline(always)]
    pub(super) fn fill(&mut self, group: &mut [u32], first: usize, costs: &[u32], rng: &mut Rng) {
        match self.selection {
            Selection::Tournament => hold_tournaments(group, self.entrants, costs, rng),
            Selection::Roulette => group.fill_with(|| self.wheel.spin(rng) as u32),
            Selection::Rank => group.fill_with(|| self.ranking[self.wheel.spin(rng)]),
            Selection::Paired => {
                for (place, parent) in (first..).zip(group) {
                    *parent = self.ranking[place.min(costs.len() - 2)];
                }
            }
            Selection::BestTwo => {
                for pair in group.as_chunks_mut().0 {
                    *pair = self.best_two(costs, rng);
                }
            }
        }
    }

    /// The winner and the runner-up of one tournament. Of equal boards, the first drawn wins.
    #[inline(always)]
    fn best_two(&mut self, costs: &[u32], rng: &mut Rng) -> [u32; 2] {
        let mut leaders = [(u32::MAX, 0); 2];
        for drawn in 0..self.entrants as usize {
            let undrawn = (self.deck.len() - drawn) as u32;
            self.deck.swap(drawn, drawn + rng.below(undrawn) as usize);
            let slot = self.deck[drawn];
            let cost = costs[slot as usize];
            if cost < leaders[0].0 {
                leaders = [(cost, slot), leaders[0]];
            } else if cost < leaders[1].0 {
                leaders[1] = (cost, slot);
            }
        }
        leaders.map(|(_, slot)| slot)
    }
}

/// Fills `winners`, each from a tournament of its own. It is never inlined, so that its loop has
/// all the registers to itself.
#[inline(never)]
fn hold_tournaments(winners: &mut [u32], entrants: u32, costs: &[u32], rng: &mut Rng) {
    // The default sizes get a copy of the loop in which they are constants. The compiler unrolls
    // it, and draws a slot with a shift in place of a multiplication.
    match <&[u32; DEFAULT_POPULATION as usize]>::try_from(costs) {
        Ok(costs) if entrants == DEFAULT_ENTRANTS => {
            fill_with_winners(winners, DEFAULT_ENTRANTS, costs, rng);
        }
        _ => fill_with_winners(winners, entrants, costs, rng),
    }
}

#[inline(always)]
fn fill_with_winners(winners: &mut [u32], entrants: u32, costs: &[u32], shared: &mut Rng) {
    // A local copy of the generator stays in registers.
    let mut rng = shared.clone();
    for winner in winners {
        let mut least = u32::MAX;
        let mut leader = 0;
        for _ in 0..entrants {
            let slot = rng.below_u64(costs.len() as u64) as usize;
            leader = select_unpredictable(costs[slot] < least, slot, leader);
            least = least.min(costs[slot]);
        }
        *winner = leader as u32;
    }
    *shared = rng;
}

#[cfg(test)]
mod tests {
    use nqueens_search::Seed;

    use super::*;
    use crate::population::Population;
    use crate::testing::assert_distribution;

    /// Russell and Norvig's four boards, of fitness 20, 24, 11 and 23.
    fn textbook_costs() -> Vec<u32> {
        let boards = ["24415124", "24748552", "32543213", "32752411"]
            .map(|digits| digits.bytes().map(|digit| u32::from(digit - b'1')).collect::<Vec<_>>());
        Population::of(8, &boards.each_ref().map(Vec::as_slice)).costs().to_vec()
    }

    #[track_caller]
    fn assert_weights(mut selector: Selector, costs: &[u32], weights: [f64; 4]) {
        selector.prepare(costs);
        assert_distribution((0..).zip(weights), |rng| {
            let mut parent = [0];
            selector.fill(&mut parent, 0, costs, rng);
            parent[0]
        });
    }

    #[test]
    fn roulette_draws_the_textbook_boards_by_fitness() {
        let costs = textbook_costs();
        assert!(costs.iter().map(|cost| 28 - cost).eq([20, 24, 11, 23]));
        assert_weights(Selector::new(Selection::Roulette, 1, 8, 0), &costs, [20., 24., 11., 23.]);
    }

    #[test]
    fn boards_without_fitness_still_breed() {
        let costs = Population::of(5, &[&[0; 5][..]; 4]).costs().to_vec();
        assert_eq!(costs, [10; 4]);
        assert_weights(Selector::new(Selection::Roulette, 1, 5, 0), &costs, [1.0; 4]);
    }

    #[test]
    fn rank_is_linear() {
        assert_weights(
            Selector::new(Selection::Rank, 1, 8, 0),
            &textbook_costs(),
            [2., 4., 1., 3.],
        );
    }

    #[test]
    fn a_tournament_of_t_favours_rank_r_by_the_growth_of_r_to_the_t() {
        for entrants in 1..=4 {
            let weights =
                [2., 4., 1., 3.].map(|rank: f64| rank.powi(entrants) - (rank - 1.).powi(entrants));
            let selector = Selector::new(Selection::Tournament, entrants as u32, 8, 0);
            assert_weights(selector, &textbook_costs(), weights);
        }
    }

    #[test]
    fn the_best_two_are_those_of_a_uniform_set_of_entrants() {
        let costs = [5, 3, 3, 9, 1, 5];
        for entrants in 2..=6 {
            // Every ordered choice of different entrants is equally likely.
            let mut tournaments: Vec<Vec<u32>> = vec![Vec::new()];
            for _ in 0..entrants {
                let mut longer = Vec::new();
                for drawn in &tournaments {
                    let others = (0..6).filter(|slot| !drawn.contains(slot));
                    longer.extend(others.map(|slot| [&drawn[..], &[slot]].concat()));
                }
                tournaments = longer;
            }
            let pairs = tournaments.into_iter().map(|mut drawn| {
                drawn.sort_by_key(|&slot| costs[slot as usize]);
                ([drawn[0], drawn[1]], 1.0)
            });
            let mut selector = Selector::new(Selection::BestTwo, entrants, 8, 0);
            selector.prepare(&costs);
            assert_distribution(pairs, |rng| {
                let mut pair = [0; 2];
                selector.fill(&mut pair, 0, &costs, rng);
                pair
            });
        }
    }

    #[test]
    fn pairing_goes_best_first_and_drops_the_worst() {
        let costs = textbook_costs();
        let mut rng = Rng::new(Seed::new(1));
        let mut selector = Selector::new(Selection::Paired, 1, 8, 2);
        selector.prepare(&costs);
        let mut parents = [0; 4];
        selector.fill(&mut parents, 0, &costs, &mut rng);
        assert_eq!(parents, [1, 3, 0, 0]);
        assert_eq!(selector.elite(), [1, 3]);
    }
}
