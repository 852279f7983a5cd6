//! The loop of beam search, for either way of finding successors and either way of choosing them.

use nqueens_board::{BoardView, Placement};
use nqueens_model::Domain;
use nqueens_search::{Attempt, Budget, LocalSearch, Observer, Rng, Stop, Trial};

use super::successors::{Successor, Successors};
use crate::population::{Generations, Population, stop_if_solved};

/// A way to choose the next beam among the successors.
pub(super) trait Choice: Send + 'static {
    /// Fills the empty `chosen` with a successor for each board, or as many as there are. None
    /// costs less than `floor`.
    fn choose(
        &mut self,
        beam: &mut Population,
        successors: &mut impl Successors,
        floor: u32,
        rng: &mut Rng,
        chosen: &mut Vec<Successor>,
    );
}

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) width: u32,
    pub(super) accept: f64,
    pub(super) patience: u64,
}

pub(super) struct BeamSearch<S, C> {
    settings: Settings,
    boards: Generations,
    successors: S,
    choice: C,
    chosen: Vec<Successor>,
}

impl<S: Successors, C: Choice> BeamSearch<S, C> {
    pub(super) fn new(domain: &Domain, settings: Settings, successors: S, choice: C) -> Self {
        let boards = Generations::new(domain, settings.width);
        Self { settings, boards, successors, choice, chosen: Vec::new() }
    }

    /// Searches until patience runs out. An error is the reason why it stopped sooner.
    fn search(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.boards.start(trial, |_, cost, _| stop_if_solved(cost))?;
        let domain = &self.boards.domain;
        let successors = u64::from(self.settings.width) * domain.moves().count(domain.problem());
        let mut idle_steps = 0;
        while idle_steps < self.settings.patience {
            trial.begin_step(successors)?;
            let floor = self.successors.scan(&mut self.boards.current, trial)?;
            let floor = floor.ok_or(Stop::LocalMinimum)?;
            self.boards.current.cpu().run(
                #[inline(always)]
                || self.choose(floor, trial.rng()),
            );
            trial.complete_step();
            self.replace(trial.rng());
            idle_steps = if self.boards.advance(trial) { 0 } else { idle_steps + 1 };
            stop_if_solved(self.boards.best_cost())?;
        }
        Ok(())
    }

    /// Fills `chosen`. If any successors are solutions, they are taken, whatever the choice would
    /// be.
    #[inline(always)]
    fn choose(&mut self, floor: u32, rng: &mut Rng) {
        let beam = &mut self.boards.current;
        self.chosen.clear();
        if floor == 0 {
            let solutions = self.successors.list(beam, 0).min(self.settings.width);
            self.chosen.extend((0..solutions).map(|rank| self.successors.listed(beam, rank)));
        }
        if self.chosen.is_empty() {
            self.choice.choose(beam, &mut self.successors, floor.max(1), rng, &mut self.chosen);
        }
    }

    /// Makes the next beam. Each chosen successor competes with the board in the same slot.
    fn replace(&mut self, rng: &mut Rng) {
        let Generations { current, next, .. } = &mut self.boards;
        for slot in 0..current.len() {
            if let Some(successor) = self.chosen.get(slot)
                && (successor.cost < current.costs()[slot] || rng.chance(self.settings.accept))
            {
                let mut board = next.copy(slot, current, successor.slot as usize);
                for (column, row) in successor.targets(current) {
                    board.shift(column, row);
                }
                board.set_cost(successor.cost);
            } else {
                next.copy(slot, current, slot);
            }
        }
    }
}

impl<S: Successors, C: Choice> LocalSearch for BeamSearch<S, C> {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let stop = self.search(trial).err().unwrap_or(Stop::LocalMinimum);
        self.boards.ended(stop)
    }

    fn best(&self) -> BoardView<'_> {
        self.boards.best()
    }

    fn final_population(&self) -> Vec<Placement> {
        self.boards.placements()
    }

    fn is_endless(&self, _: &Budget) -> bool {
        self.settings.patience > Attempt::ENDLESS
    }
}

/// Repeats a choice among the successors of `boards`.
#[cfg(test)]
pub(super) fn choose_from(
    mut choice: impl Choice,
    rows: u32,
    boards: &[&[u32]],
) -> impl FnMut(&mut Rng) -> Vec<Successor> {
    let mut beam = Population::of(rows, boards);
    let mut successors = super::kernel::PlainShifts::default();
    let problem = nqueens_board::Problem::square(rows).unwrap();
    let budget = Budget::unlimited();
    let mut trial = Trial::new(&problem, 0.into(), &budget, nqueens_search::Unobserved);
    let floor = successors.scan(&mut beam, &mut trial).unwrap().unwrap();
    move |rng| {
        let mut chosen = Vec::new();
        choice.choose(&mut beam, &mut successors, floor, rng, &mut chosen);
        chosen
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::Problem;

    use super::super::best::Best;
    use super::super::kernel::PlainShifts;
    use super::*;
    use crate::testing::assert_distribution;

    #[test]
    fn a_successor_replaces_a_worse_board_always_and_any_other_by_chance() {
        let domain = Domain::new(&Problem::square(4).unwrap(), Default::default()).unwrap();
        let settings = Settings { width: 3, accept: 0.3, patience: 1 };
        let mut search =
            BeamSearch::new(&domain, settings, PlainShifts::default(), Best::default());
        search.boards.current = Population::of(4, &[&[0, 0, 0, 0], &[3, 1, 0, 2], &[0, 1, 2, 3]]);
        search.chosen = vec![Successor { slot: 0, column: 1, row: 3, partner: None, cost: 3 }; 2];
        assert_distribution([([3, 3, 6], 0.3), ([3, 1, 6], 0.7)], |rng| {
            search.replace(rng);
            <[u32; 3]>::try_from(search.boards.next.costs()).unwrap()
        });
    }
}
