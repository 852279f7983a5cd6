//! Makes a child of two parents, in either encoding.
//!
//! A child begins as a copy of one parent, with that parent's counters and cost. The other parent
//! is the *donor*. Crossover and mutation then move only the queens that change, so the cost never
//! has to be counted from scratch.

use std::hint::select_unpredictable;

use nqueens_model::Domain;
use nqueens_search::Rng;

use super::crossover::Crosser;
use super::mutation::Mutator;
use super::{Encoding, Genetic};
use crate::population::Member;

pub(super) struct Breeder {
    domain: Domain,
    encoding: Encoding,
    crosser: Crosser,
    crossover_rate: f64,
    /// Whether the current pair of parents is crossed.
    is_crossed: bool,
    pub(super) mutator: Mutator,
    /// Buffers for the child and the donor as permutations.
    genes: [Vec<u32>; 2],
    /// A buffer for the child as the row of each column's queen.
    queens: Vec<u32>,
}

impl Breeder {
    pub(super) fn new(settings: &Genetic, domain: &Domain) -> Self {
        let strip = domain.strip();
        let rate = settings.mutation_rate_for(domain.problem());
        Self {
            domain: domain.clone(),
            encoding: settings.encoding,
            crosser: Crosser::new(settings.crossover_in_use(), settings.split, strip.rows()),
            crossover_rate: settings.crossover_rate,
            is_crossed: false,
            mutator: Mutator::new(settings.mutation_in_use(), rate, domain.columns().len() as u32),
            genes: Default::default(),
            queens: vec![0; strip.columns() as usize],
        }
    }

    /// Decides whether two `parents` are crossed, and where. Returns the parent that each of the
    /// two children begins as a copy of.
    #[inline(always)]
    pub(super) fn mate(&mut self, parents: [usize; 2], rng: &mut Rng) -> [usize; 2] {
        self.is_crossed = rng.chance(self.crossover_rate);
        if self.is_crossed {
            let genes = match self.encoding {
                Encoding::Rows => self.queens.len() as u32,
                Encoding::Permutation => {
                    self.domain.strip().rows() - self.domain.problem().fixed().len() as u32
                }
            };
            self.crosser.draw(genes, rng);
        }
        let [first, second] = parents;
        select_unpredictable(
            self.is_crossed & self.crosser.favours_donor(),
            [second, first],
            [first, second],
        )
    }

    /// Turns a copy of one parent into its `child` with the `donor`.
    #[inline(always)]
    pub(super) fn breed(&mut self, child: &mut Member<'_>, donor: &[u32], rng: &mut Rng) {
        if self.encoding == Encoding::Permutation {
            return self.breed_permutation(child, donor, rng);
        }
        if self.is_crossed {
            self.crosser.cross_rows(child, donor);
        }
        self.mutator.mutate_rows(child, &self.domain, rng);
    }

    fn breed_permutation(&mut self, child: &mut Member<'_>, donor: &[u32], rng: &mut Rng) {
        let Self { domain, genes: [own, other], queens, .. } = self;
        domain.permutation_of(child.queens(), own);
        if self.is_crossed {
            domain.permutation_of(donor, other);
            self.crosser.cross_permutations(own, other);
        }
        self.mutator.mutate_permutation(own, rng);
        domain.unblock(own);
        domain.arrange(own, queens);
        child.copy_columns(queens, |_| u64::MAX);
    }
}
