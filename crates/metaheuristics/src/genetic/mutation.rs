//! Mutation, which changes a child at random.
//!
//! A reset gives each queen the same small chance. To draw a number for every queen would be slow.
//! So one draw decides how many queens are *skipped* before the next one that is reset.

use nqueens_model::Domain;
use nqueens_search::Rng;

use crate::draw::distinct_below;
use crate::population::Member;

/// How a child changes, at the [`mutation_rate`](crate::Genetic::mutation_rate).
///
/// A random board leaves about a third of its rows empty, and no swap fills one. So beyond the
/// smallest boards, swaps need [permutations](crate::Encoding) or
/// [repair](crate::Genetic::repair_rate).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mutation {
    /// Each queen, at that rate, gets a random row, which may be the one that it has.
    #[default]
    Reset,
    /// In each child, at that rate, two different columns exchange their rows.
    SwapRandom,
    /// In each child, at that rate, two neighbouring columns exchange their rows.
    SwapNeighbour,
    /// In each child, at that rate, the rows from one column to another are reversed.
    Inversion,
}

/// The guide is indexed by this many top bits of a draw. It then takes 4 kB, and on a small board
/// it nearly always gives the exact number of skipped queens.
const GUIDE_BITS: u32 = 11;
const GUIDE_BINS: usize = 1 << GUIDE_BITS;

pub(super) struct Mutator {
    mutation: Mutation,
    rate: f64,
    /// The chance that at least 0, 1, 2… consecutive queens are skipped, in units of 2⁻⁶³.
    skip_chances: Vec<u64>,
    /// For the top bits of a draw, the least number of queens that it can skip. The search of
    /// `skip_chances` begins there.
    guide: Box<[u16; GUIDE_BINS]>,
}

impl Mutator {
    pub(super) fn new(mutation: Mutation, rate: f64, columns: u32) -> Self {
        let certain = (1_u64 << 63) as f64;
        let chances = std::iter::successors(Some(certain), |chance| Some(chance * (1.0 - rate)));
        let skip_chances: Vec<_> =
            chances.take(columns as usize + 1).map(|chance| chance as u64).collect();
        let mut guide = Box::new([0; GUIDE_BINS]);
        let mut filled = 0;
        for (skipped, &chance) in skip_chances.iter().enumerate().rev() {
            // These are the bins that lie wholly below the chance.
            let below = (chance >> (63 - GUIDE_BITS)) as usize;
            guide[filled..below].fill(skipped as u16);
            filled = below;
        }
        Self { mutation, rate, skip_chances, guide }
    }

    pub(super) fn is_off(&self) -> bool {
        self.rate == 0.0
    }

    /// Whether a child can get a row that neither of its parents uses.
    pub(super) fn brings_new_rows(&self) -> bool {
        self.mutation == Mutation::Reset && !self.is_off()
    }

    /// Mutates a child in the encoding of rows. A swap that would put a queen on a blocked square
    /// is left out.
    #[inline(always)]
    pub(super) fn mutate_rows(&self, child: &mut Member<'_>, domain: &Domain, rng: &mut Rng) {
        if self.mutation == Mutation::Reset {
            return self.reset(child, domain, rng);
        }
        for pair in self.exchanges(domain.columns().len(), rng) {
            let [left, right] = pair.map(|gene| domain.columns()[gene]);
            let left_row = child.row(left);
            let right_row = child.row(right);
            if domain.allows(left, right_row) && domain.allows(right, left_row) {
                child.shift(left, right_row);
                child.shift(right, left_row);
            }
        }
    }

    #[inline]
    pub(super) fn mutate_permutation(&self, child: &mut [u32], rng: &mut Rng) {
        for [left, right] in self.exchanges(child.len(), rng) {
            child.swap(left, right);
        }
    }

    /// Draws a mutation, as the pairs of genes that swap their rows. An inversion swaps its two
    /// ends, then the two genes inside those, and so on.
    #[inline]
    fn exchanges(&self, genes: usize, rng: &mut Rng) -> impl Iterator<Item = [usize; 2]> + use<> {
        let mut left = 0;
        let mut right = 0;
        let mut swaps = 0;
        if genes >= 2 && rng.chance(self.rate) {
            if self.mutation == Mutation::SwapNeighbour {
                left = rng.below(genes as u32 - 1);
                right = left + 1;
            } else {
                let (first, second) = distinct_below(rng, genes as u32);
                left = first.min(second);
                right = first.max(second);
            }
            swaps =
                if self.mutation == Mutation::Inversion { (right - left).div_ceil(2) } else { 1 };
        }
        (0..swaps).map(move |inward| [(left + inward) as usize, (right - inward) as usize])
    }

    #[inline(always)]
    fn reset(&self, child: &mut Member<'_>, domain: &Domain, shared: &mut Rng) {
        // A local copy of the generator stays in registers.
        let mut rng = shared.clone();
        let columns = domain.columns();
        self.draw_resets(
            columns.len(),
            &mut rng,
            #[inline(always)]
            |gene, rng| child.shift(columns[gene], domain.draw_row(columns[gene], rng)),
        );
        *shared = rng;
    }

    /// Draws which of so many `genes` are reset, and passes each to `reset`, from the left.
    #[inline(always)]
    pub(super) fn draw_resets(
        &self,
        genes: usize,
        rng: &mut Rng,
        mut reset: impl FnMut(usize, &mut Rng),
    ) {
        let skip_chances = &self.skip_chances[..=genes];
        let mut left = genes;
        loop {
            let draw = rng.bits() >> 1;
            if draw < skip_chances[left] {
                return;
            }
            let mut skipped = usize::from(self.guide[(draw >> (63 - GUIDE_BITS)) as usize]);
            while draw < skip_chances[skipped + 1] {
                skipped += 1;
            }
            reset(genes - left + skipped, rng);
            left -= skipped + 1;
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
        let [parents, mut next] = [(); 2].map(|()| Population::of(3, &[&PARENT]));
        let mutator = Mutator::new(mutation, rate, 3);
        let domain = Domain::new(&3.try_into().unwrap(), Default::default()).unwrap();
        move |rng| {
            mutator.mutate_rows(&mut next.copy(0, &parents, 0), &domain, rng);
            next.queens(0).try_into().unwrap()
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

    #[test]
    fn an_inversion_reverses_any_range_of_columns() {
        let mutator = Mutator::new(Mutation::Inversion, 1.0, 4);
        let short = [[1, 0, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2]];
        let long = [[2, 1, 0, 3], [0, 3, 2, 1], [3, 2, 1, 0]];
        assert_distribution(short.into_iter().chain(long).map(|child| (child, 1.0)), |rng| {
            let mut child = [0, 1, 2, 3];
            mutator.mutate_permutation(&mut child, rng);
            child
        });
    }
}
