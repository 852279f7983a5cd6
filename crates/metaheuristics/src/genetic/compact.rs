//! Quicker code for plain genetic search, on boards of up to 64 rows.
//!
//! The general search copies a parent's counters, and updates them for each queen that moves. How
//! many queens move is random, so the processor keeps predicting its branches wrongly. Here a board
//! is only one byte for each queen. A crossover blends two vectors, and the cost is counted from
//! scratch in vectors, without a branch. It draws the same random numbers in the same order as the
//! general search, so both make the same trial.
//!
//! It needs AVX2, because with narrower vectors it is slower than the general search. It also needs
//! `mutation=reset`, no repair, and children that exactly fill the places beside the elite. At n =
//! 32, tournaments take about a quarter of its time, and the mispredicted branches of mutation
//! about a third.

mod ring;
#[cfg(test)]
mod tests;

use nqueens_board::{Placement, Problem, Strip};
use nqueens_cpu::Avx2;
use nqueens_search::{Observer, Rng, Stop, Trial};

use self::ring::Ring;
use super::crossover::Crosser;
use super::mutation::Mutator;
use super::pool::Pool;
use super::{Encoding, Genetic, Goal, Mutation};
use crate::population::Generations;

/// The most rows. Higher values of a byte are kept for columns without a queen: see
/// [`Ring::empty`].
const MAX_ROWS: u32 = 64;
/// The largest population. Breeding is not interrupted here, and this many boards are bred quickly
/// enough for that.
const MAX_BOARDS: u32 = 10_000;

/// The compact boards of the narrowest width that holds the problem.
pub(super) enum Compact {
    Narrow(Boards<32>),
    Wide(Boards<64>),
}

impl Compact {
    /// `None` if the search needs anything that only the general boards can do.
    pub(super) fn new(settings: &Genetic, problem: &Problem, avx2: Avx2) -> Option<Self> {
        let is_suitable = problem.is_plain()
            && settings.encoding == Encoding::Rows
            && settings.mutation_in_use() == Mutation::Reset
            // With mutation there is no dead end to look for.
            && settings.mutation_rate_for(problem) > 0.0
            && settings.repair_rate == 0.0
            && settings.goal == Goal::First
            && settings.is_generational()
            && settings.population <= MAX_BOARDS
            && problem.strip().rows() <= MAX_ROWS;
        if !is_suitable {
            return None;
        }
        match problem.strip().columns() {
            ..=32 => Some(Self::Narrow(Boards::new(settings, problem, avx2))),
            _ => Some(Self::Wide(Boards::new(settings, problem, avx2))),
        }
    }

    /// Breeds up to this many `generations` from the first population in `start`, and records the
    /// best board there. An error is the reason why it stopped sooner.
    pub(super) fn evolve(
        &mut self,
        start: &mut Generations,
        pool: &mut Pool,
        generations: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        match self {
            Self::Narrow(boards) => boards.evolve(start, pool, generations, trial),
            Self::Wide(boards) => boards.evolve(start, pool, generations, trial),
        }
    }

    /// The boards of the latest generation.
    pub(super) fn placements(&self) -> Vec<Placement> {
        match self {
            Self::Narrow(boards) => boards.placements(),
            Self::Wide(boards) => boards.placements(),
        }
    }
}

/// A population of boards with at most `WIDTH` columns, and room for the next.
pub(super) struct Boards<const WIDTH: usize> {
    strip: Strip,
    avx2: Avx2,
    current: Vec<Ring<WIDTH>>,
    next: Vec<Ring<WIDTH>>,
    costs: Vec<u32>,
    elite: usize,
    crossover_rate: f64,
    crosser: Crosser,
    mutator: Mutator,
}

impl<const WIDTH: usize> Boards<WIDTH> {
    fn new(settings: &Genetic, problem: &Problem, avx2: Avx2) -> Self {
        let strip = problem.strip();
        let boards = settings.population as usize;
        let mutation_rate = settings.mutation_rate_for(problem);
        Self {
            strip,
            avx2,
            current: vec![Ring::empty(); boards],
            next: vec![Ring::empty(); boards],
            costs: vec![0; boards],
            elite: settings.elite as usize,
            crossover_rate: settings.crossover_rate,
            crosser: Crosser::new(settings.crossover_in_use(), settings.split, strip.rows()),
            mutator: Mutator::new(Mutation::Reset, mutation_rate, strip.columns()),
        }
    }

    fn evolve(
        &mut self,
        start: &mut Generations,
        pool: &mut Pool,
        generations: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.costs.copy_from_slice(start.current.costs());
        for (slot, board) in self.current.iter_mut().enumerate() {
            for (column, &row) in start.current.queens(slot).iter().enumerate() {
                board.put(column, row);
            }
        }
        self.avx2.run(
            #[inline(always)]
            || {
                for _ in 0..generations {
                    trial.begin_step((self.costs.len() - self.elite) as u64)?;
                    pool.select(&self.costs, trial)?;
                    // A local copy of the generator stays in registers.
                    let mut rng = trial.rng().clone();
                    self.breed(pool, &mut rng);
                    *trial.rng() = rng;
                    trial.complete_step();
                    self.advance(start)?;
                }
                Ok(())
            },
        )
    }

    /// Fills the next population.
    #[inline(always)]
    fn breed(&mut self, pool: &mut Pool, rng: &mut Rng) {
        let rows = self.strip.rows();
        let columns = self.strip.columns();
        let (elite, children) = self.next.split_at_mut(self.elite);
        for (board, &slot) in elite.iter_mut().zip(pool.elite()) {
            *board = self.current[slot as usize];
        }
        for siblings in children.chunks_mut(2) {
            let [mut parent, mut donor] = pool.next_pair(rng).map(|slot| &self.current[slot]);
            let mut exchanged = 0;
            if rng.chance(self.crossover_rate) {
                self.crosser.draw(columns, rng);
                exchanged = self.crosser.exchanged_columns();
            }
            for child in siblings {
                *child = parent.crossed(donor, exchanged, self.avx2);
                self.mutator.draw_resets(
                    columns as usize,
                    rng,
                    #[inline(always)]
                    |column, rng| child.put(column, rng.below(rows)),
                );
                std::mem::swap(&mut parent, &mut donor);
            }
        }
    }

    /// Makes the next population the current one. The error says that it holds a solution.
    #[inline(always)]
    fn advance(&mut self, record: &mut Generations) -> Result<(), Stop> {
        std::mem::swap(&mut self.current, &mut self.next);
        let columns = self.strip.columns() as usize;
        let mut least = u32::MAX;
        for (cost, board) in self.costs.iter_mut().zip(&self.current) {
            *cost = board.cost(columns, self.avx2);
            least = least.min(*cost);
        }
        if least < record.best_cost() {
            let slot = self.costs.iter().take_while(|&&cost| cost != least).count();
            record.set_best(self.current[slot].rows(columns), least);
        }
        if least == 0 { Err(Stop::Solved) } else { Ok(()) }
    }

    fn placements(&self) -> Vec<Placement> {
        let placement = |board: &Ring<WIDTH>| {
            let queens: Vec<u32> = board.rows(self.strip.columns() as usize).collect();
            self.strip.view(&queens).into()
        };
        self.current.iter().map(placement).collect()
    }
}
