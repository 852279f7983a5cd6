//! What every search with a population does alike: it makes the first boards, replaces each
//! generation with the next, reports it, and keeps the best board.

use nqueens_board::{BoardView, Placement};
use nqueens_model::Domain;
use nqueens_search::{Attempt, Observer, Stop, Trial};

use super::Population;

/// The current population, room for the next, and the attempt's best board.
pub(crate) struct Generations {
    pub(crate) domain: Domain,
    pub(crate) current: Population,
    pub(crate) next: Population,
    /// How many boards of `current` have been made. An attempt can end before they all are.
    made: usize,
    best: Vec<u32>,
    best_cost: u32,
}

impl Generations {
    pub(crate) fn new(domain: &Domain, boards: u32) -> Self {
        Self::with_room(domain, boards, boards)
    }

    /// For a search whose `next` boards are not a whole population.
    pub(crate) fn with_room(domain: &Domain, boards: u32, next: u32) -> Self {
        let current = Population::new(domain.problem(), boards as usize);
        let next = Population::new(domain.problem(), next as usize);
        let best = vec![0; domain.strip().columns() as usize];
        Self { domain: domain.clone(), current, next, made: 0, best, best_cost: u32::MAX }
    }

    /// Makes the first population: the trial's start, and then random boards. It calls `check` with
    /// each board and its cost. An error from that ends the attempt.
    pub(crate) fn start<O: Observer>(
        &mut self,
        trial: &mut Trial<'_, O>,
        mut check: impl FnMut(&[u32], u32, &Trial<'_, O>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.best_cost = u32::MAX;
        let ending = (0..self.current.len()).try_for_each(|slot| {
            if slot == 0 {
                self.current.member(slot).fill(|queens| self.domain.start(trial, queens));
            } else {
                trial.chore(self.current.work_per_board())?;
                trial.evaluate(1)?;
                self.current.member(slot).fill(|queens| self.domain.draw(trial.rng(), queens));
            }
            self.made = slot + 1;
            self.keep_if_best(slot);
            check(self.current.queens(slot), self.current.costs()[slot], trial)
        });
        let costs = &self.current.costs()[..self.made];
        trial.report_first_generation(self.best(), self.best_cost.into(), costs);
        ending
    }

    /// Makes the next population the current one, and says whether it holds a new best board.
    pub(crate) fn advance(&mut self, trial: &mut Trial<'_, impl Observer>) -> bool {
        std::mem::swap(&mut self.current, &mut self.next);
        self.report(trial)
    }

    /// Reports the current population as a new generation, and says whether it holds a new best
    /// board.
    pub(crate) fn report(&mut self, trial: &mut Trial<'_, impl Observer>) -> bool {
        let costs = self.current.costs();
        let least = costs.iter().copied().fold(u32::MAX, u32::min);
        let slot = costs.iter().take_while(|&&cost| cost != least).count();
        let best = self.domain.strip().view(self.current.queens(slot));
        trial.report_generation(best, least.into(), costs);
        self.keep_if_best(slot)
    }

    fn keep_if_best(&mut self, slot: usize) -> bool {
        let is_best = self.current.costs()[slot] < self.best_cost;
        if is_best {
            self.best_cost = self.current.costs()[slot];
            self.best.copy_from_slice(self.current.queens(slot));
        }
        is_best
    }

    /// Takes a board that was made elsewhere as the attempt's best.
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn set_best(&mut self, queens: impl Iterator<Item = u32>, cost: u32) {
        self.best.clear();
        self.best.extend(queens);
        self.best_cost = cost;
    }

    pub(crate) fn best(&self) -> BoardView<'_> {
        self.domain.strip().view(&self.best)
    }

    /// The boards of the current population.
    pub(crate) fn placements(&self) -> Vec<Placement> {
        let strip = self.domain.strip();
        (0..self.made).map(|slot| strip.view(self.current.queens(slot)).into()).collect()
    }

    pub(crate) fn best_cost(&self) -> u32 {
        self.best_cost
    }

    pub(crate) fn ended(&self, stop: Stop) -> Attempt {
        Attempt::new(stop, self.best_cost.into())
    }
}
