//! Chooses the boards of the next generation, among the population and its children.
//!
//! The children that survive are copied over the boards that do not. The others stay where they
//! are, so a generation of two children copies at most two boards, however large the population is.

use std::cmp::Reverse;

use super::Genetic;

/// Which boards make the next generation.
///
/// Among boards of equal cost, the younger one survives. That lets a population cross a plateau.
///
/// In the terms of evolution strategies, [`Children`](Self::Children) with no elite and more
/// children than boards is (μ, λ), and [`Best`](Self::Best) is (μ + λ).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Survivors {
    /// The [`elite`](Genetic::elite) and the children. By default there is one child for each of
    /// the other places. With more [`children`](Genetic::children) than places, the best children
    /// survive. With fewer, the best of the old boards keep the places that are left.
    #[default]
    Children,
    /// Steady state: the children, by default 2, replace the worst boards, even if they are worse.
    Steady,
    /// The best of the population and the children together. By default there are as many children
    /// as boards.
    Best,
}

/// What a board is judged by. A lower one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    cost: u32,
    birth: Reverse<u64>,
    /// Its place among the boards, or among the children.
    slot: usize,
}

/// A child that survives, and the board whose place it takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Replacement {
    pub(super) child: usize,
    pub(super) slot: usize,
}

pub(super) struct Replacer {
    /// The most boards that a generation replaces.
    places: usize,
    /// Whether a child gets a place only from a board that is no better.
    must_compete: bool,
    /// For each board, how many were made before it in this attempt.
    births: Vec<u64>,
    next_birth: u64,
    worst_boards: Vec<Standing>,
    best_children: Vec<Standing>,
    replacements: Vec<Replacement>,
}

impl Replacer {
    pub(super) fn new(settings: &Genetic) -> Self {
        let elite = if settings.survivors == Survivors::Children { settings.elite } else { 0 };
        Self {
            places: settings.children_in_use().min(settings.population - elite) as usize,
            must_compete: settings.survivors == Survivors::Best,
            births: vec![0; settings.population as usize],
            next_birth: 0,
            worst_boards: Vec::new(),
            best_children: Vec::new(),
            replacements: Vec::new(),
        }
    }

    /// Gets ready for an attempt, whose first boards were made in order.
    pub(super) fn reset(&mut self) {
        for (slot, birth) in self.births.iter_mut().enumerate() {
            *birth = slot as u64;
        }
        self.next_birth = self.births.len() as u64;
    }

    /// Decides between boards and children of these costs. The best child meets the worst board,
    /// the second best meets the second worst, and so on.
    pub(super) fn choose(&mut self, board_costs: &[u32], child_costs: &[u32]) -> &[Replacement] {
        let child_births = self.next_birth..;
        self.next_birth += child_costs.len() as u64;
        list(board_costs, self.births.iter().copied(), &mut self.worst_boards);
        list(child_costs, child_births, &mut self.best_children);
        keep_lowest(&mut self.worst_boards, self.places, |&standing| Reverse(standing));
        keep_lowest(&mut self.best_children, self.places, |&standing| standing);

        self.replacements.clear();
        for (child, board) in self.best_children.iter().zip(&self.worst_boards) {
            if self.must_compete && child > board {
                break;
            }
            self.births[board.slot] = child.birth.0;
            self.replacements.push(Replacement { child: child.slot, slot: board.slot });
        }
        &self.replacements
    }
}

fn list(costs: &[u32], births: impl Iterator<Item = u64>, standings: &mut Vec<Standing>) {
    standings.clear();
    for (slot, (&cost, birth)) in costs.iter().zip(births).enumerate() {
        standings.push(Standing { cost, birth: Reverse(birth), slot });
    }
}

/// Keeps the `count` standings with the lowest keys, in order. No two are equal, so the result does
/// not depend on how the standard library sorts.
fn keep_lowest<K: Ord>(standings: &mut Vec<Standing>, count: usize, key: impl Fn(&Standing) -> K) {
    standings.select_nth_unstable_by_key(count - 1, &key);
    standings.truncate(count);
    standings.sort_unstable_by_key(key);
}

#[cfg(test)]
mod tests {
    use nqueens_search::{Rng, Seed};
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::testing::seeded;

    /// A board's cost, and then its age, so that sorting puts the best first.
    type Board = (u32, Reverse<u64>);

    fn best(count: usize, boards: &[Board]) -> Vec<Board> {
        let mut sorted = boards.to_vec();
        sorted.sort();
        sorted.truncate(count);
        sorted
    }

    /// The next generation, straight from the definitions.
    fn plain_survivors(settings: &Genetic, boards: &[Board], children: &[Board]) -> Vec<Board> {
        let size = boards.len();
        let next = match settings.survivors {
            Survivors::Children => {
                let children = best(size - settings.elite as usize, children);
                [best(size - children.len(), boards), children].concat()
            }
            Survivors::Steady => [best(size - children.len(), boards), children.to_vec()].concat(),
            Survivors::Best => [boards, children].concat(),
        };
        best(size, &next)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_survivors_are_those_of_the_definition(size in 2..40_u32, kind in 0..3_usize, seed: u64) {
            let mut rng = Rng::new(Seed::new(seed));
            let survivors = [Survivors::Children, Survivors::Steady, Survivors::Best][kind];
            let most_children = if survivors == Survivors::Steady { size } else { 2 * size };
            let child_count = 1 + rng.below(most_children);
            let settings = Genetic::new()
                .population(size)
                .elite(rng.below(size))
                .survivors(survivors)
                .children(child_count);
            let mut births = 0..;
            let mut draw = |count| -> Vec<Board> {
                (0..count).map(|_| (rng.below(5), Reverse(births.next().unwrap()))).collect()
            };
            let costs = |boards: &[Board]| boards.iter().map(|board| board.0).collect::<Vec<_>>();

            let mut boards = draw(size);
            let mut replacer = Replacer::new(&settings);
            replacer.reset();
            for _ in 0..10 {
                let children = draw(child_count);
                let expected = plain_survivors(&settings, &boards, &children);
                for replacement in replacer.choose(&costs(&boards), &costs(&children)) {
                    boards[replacement.slot] = children[replacement.child];
                }
                prop_assert_eq!(best(boards.len(), &boards), expected);
            }
        }
    }
}
