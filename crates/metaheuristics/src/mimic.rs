//! MIMIC, after De Bonet, Isbell and Viola (1996), with the rules that mlrose gives it.
//!
//! A generation has three stages. [`sample`] keeps the best boards. [`tree`] finds, for each
//! column, the other column that tells most about it in those boards. [`offspring`] draws new
//! boards from that tree.
//!
//! At n = 32, about a third of the time goes to the mutual information of the columns, and a fifth
//! to drawing boards.

mod best;
mod costs;
mod offspring;
mod sample;
mod tree;

use nqueens_board::{BoardView, Placement, Problem};
use nqueens_model::{Domain, Moves};
use nqueens_search::{
    Attempt, Budget, LocalSearch, Observer, Restarts, Runner, Solver, SolverError, Stop, Trial,
};

use crate::population::{self, Generations, require_fits, stop_if_solved};
use crate::settings::require;
use offspring::Offspring;
use sample::Sample;
use tree::Tree;

/// Keeps the best boards of a population, fits a tree of dependencies between their columns, and
/// draws the next population from it.
///
/// A step is a generation, and an evaluation a board. Fitting takes time in proportion to the
/// boards kept and the square of the columns. A queen is only ever drawn on a square that a kept
/// board has, so a small population soon loses the squares that a solution needs.
///
/// ```
/// use nqueens_metaheuristics::{Mimic, Restarts, Seed, Solver};
///
/// let mimic = Mimic::new().population(500).restarts(Restarts::Unlimited);
/// assert!(mimic.solve(8, Seed::new(7))?.is_solved());
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mimic {
    population: u32,
    keep: f64,
    patience: u64,
    restarts: Restarts,
}

impl Mimic {
    /// The most boards. There may also be at most 4,000,000 rows in all of them.
    pub const MAX_POPULATION: u32 = population::MAX_BOARDS;

    /// 200 boards of which a fifth are kept, a patience of 10 and no restarts.
    pub const fn new() -> Self {
        Self { population: 200, keep: 0.2, patience: 10, restarts: Restarts::AtMost(0) }
    }

    /// Sets the boards in a generation.
    #[must_use]
    pub const fn population(self, boards: u32) -> Self {
        Self { population: boards, ..self }
    }

    /// Sets the share of the boards that is kept. Boards that tie with the last of them are kept
    /// too.
    #[must_use]
    pub const fn keep(self, share: f64) -> Self {
        Self { keep: share, ..self }
    }

    /// Sets how many consecutive generations without an improvement end an attempt.
    ///
    /// As in mlrose, an improvement is a board that is better than the very first board and than
    /// all the boards that were drawn from a tree. The rest of the first population does not count.
    #[must_use]
    pub const fn patience(self, generations: u64) -> Self {
        Self { patience: generations, ..self }
    }

    /// Starts again from random boards after a failure.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: restarts.into(), ..self }
    }

    /// The place of the last board that is kept, from 0, if the boards were sorted by cost.
    fn last_kept(&self) -> usize {
        // Rounding must not turn 0.29 × 100 into 28.
        (self.keep * f64::from(self.population - 1) + 1e-9) as usize
    }
}

impl Default for Mimic {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Mimic {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        require_fits(problem, "population", 2, self.population)?;
        require(self.keep > 0.0 && self.keep <= 1.0, "keep", "above 0 and at most 1", self.keep)?;
        require(self.patience > 0, "patience", "at least 1", 0)?;
        let domain = Domain::new(problem, Moves::Shift)?;
        let search = Search {
            settings: *self,
            boards: Generations::new(&domain, self.population),
            kept: Sample::new(domain.strip()),
            tree: Tree::default(),
            offspring: Offspring::new(problem, self.population as usize),
        };
        domain.runner(search, self.restarts)
    }
}

struct Search {
    settings: Mimic,
    boards: Generations,
    kept: Sample,
    tree: Tree,
    offspring: Offspring,
}

impl Search {
    /// Searches until patience runs out. An error is the reason why it stopped sooner.
    fn search(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let Self { settings, boards, kept, tree, offspring } = self;

        boards.start(trial, |_, cost, _| stop_if_solved(cost))?;
        let mut best_cost = boards.current.costs()[0];
        let mut idle_steps = 0;
        while idle_steps < settings.patience {
            trial.begin_step(settings.population.into())?;
            kept.take_best(&boards.current, settings.last_kept(), trial)?;
            tree.fit(kept, trial)?;
            tree.draw(kept, offspring, trial)?;
            offspring.copy_into(&mut boards.next, trial)?;
            trial.complete_step();
            boards.advance(trial);

            let least = boards.current.costs().iter().copied().fold(best_cost, u32::min);
            stop_if_solved(least)?;
            idle_steps = if least < best_cost { 0 } else { idle_steps + 1 };
            best_cost = least;
        }
        Ok(())
    }
}

impl LocalSearch for Search {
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
