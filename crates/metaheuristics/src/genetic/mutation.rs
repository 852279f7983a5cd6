//! Changing a child at random.

use nqueens_search::Rng;

use crate::draw::distinct_below;
use crate::population::Member;

/// How a child changes, at the [`mutation_rate`](crate::Genetic::mutation_rate).
///
/// A random board leaves about a third of its rows empty, and no swap fills one. So beyond the
/// smallest boards, swaps need [repair](crate::Genetic::repair_rate).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mutation {
    /// Each queen, at that rate, gets a uniform row, which may be the same.
    #[default]
    Reset,
    /// In each child, at that rate, two different columns exchange their rows.
    SwapRandom,
    /// In each child, at that rate, two neighbouring columns exchange their rows.
    SwapNeighbour,
}

pub(super) struct Mutator {
    mutation: Mutation,
    rate: f64,
    /// The chance, in 2⁻⁶³, that 0, 1, 2… genes in a row escape a reset. With it, one draw skips
    /// them all.
    escapes: Vec<u64>,
}

impl Mutator {
    pub(super) fn new(mutation: Mutation, rate: f64, columns: u32) -> Self {
        let certain = (1_u64 << 63) as f64;
        let chances = std::iter::successors(Some(certain), |chance| Some(chance * (1.0 - rate)));
        let escapes = chances.take(columns as usize + 1).map(|chance| chance as u64).collect();
        Self { mutation, rate, escapes }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.rate == 0.0
    }

    /// Whether a child can get a row that neither of its parents uses.
    pub(super) fn brings_new_rows(&self) -> bool {
        self.mutation == Mutation::Reset && !self.is_idle()
    }

    #[inline]
    pub(super) fn mutate(&self, child: &mut Member<'_>, rng: &mut Rng) {
        let (a, b) = match self.mutation {
            Mutation::Reset => return self.reset(child, rng),
            _ if child.columns() < 2 || !rng.chance(self.rate) => return,
            Mutation::SwapRandom => distinct_below(rng, child.columns()),
            Mutation::SwapNeighbour => {
                let left = rng.below(child.columns() - 1);
                (left, left + 1)
            }
        };
        let row_of_a = child.row(a);
        child.shift(a, child.row(b));
        child.shift(b, row_of_a);
    }

    #[inline]
    fn reset(&self, child: &mut Member<'_>, rng: &mut Rng) {
        let mut column = 0;
        loop {
            let draw = rng.bits() >> 1;
            if draw < self.escapes[(child.columns() - column) as usize] {
                return;
            }
            column += self.escapes[1..].partition_point(|&chance| draw < chance) as u32;
            child.shift(column, rng.below(child.rows()));
            column += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::population::Population;
    use crate::testing::assert_distribution;

    const PARENT: [u32; 3] = [0, 1, 2];

    fn mutate(mutation: Mutation, rate: f64) -> impl FnMut(&mut Rng) -> [u32; 3] {
        let [parents, mut brood] = [(); 2].map(|()| Population::of(3, &[&PARENT]));
        let mutator = Mutator::new(mutation, rate, 3);
        move |rng| {
            mutator.mutate(&mut brood.copy(0, &parents, 0), rng);
            brood.queens(0).try_into().unwrap()
        }
    }

    #[test]
    fn each_gene_is_reset_independently() {
        for rate in [0.0, 0.3, 1.0] {
            let gene = |(row, old): (&u32, u32)| rate / 3.0 + f64::from(*row == old) * (1.0 - rate);
            let children = (0..27).map(|code| [code / 9, code / 3 % 3, code % 3]);
            let chances =
                children.map(|child| (child, child.iter().zip(PARENT).map(gene).product()));
            assert_distribution(chances, mutate(Mutation::Reset, rate));
        }
    }

    #[test]
    fn swaps_are_uniform_and_once_a_child() {
        let any = [(PARENT, 0.4), ([1, 0, 2], 0.2), ([0, 2, 1], 0.2), ([2, 1, 0], 0.2)];
        assert_distribution(any, mutate(Mutation::SwapRandom, 0.6));
        let neighbours = [(PARENT, 0.4), ([1, 0, 2], 0.3), ([0, 2, 1], 0.3)];
        assert_distribution(neighbours, mutate(Mutation::SwapNeighbour, 0.6));
    }
}
