//! Tabu search.
//!
//! It keeps a short list of the squares that queens have just left. At each step, it forbids the
//! moves back to those squares, and takes the best of the others. So it can leave a local minimum
//! without falling straight back in.

use std::collections::VecDeque;

use nqueens_board::{BoardView, Problem, Square, Strip};
use nqueens_model::{Candidates, Domain, Moves, Walk, Walker};
use nqueens_search::{
    Attempt, Budget, Detail, LocalSearch, Observer, Restarts, Runner, Solver, SolverError, Stop,
    Trial,
};

use crate::settings::{AutoValue, chosen_values, default_restarts, require, scaled_restarts};

/// Always takes the best move that is not tabu, even a worse one, with ties at random.
///
/// A move is tabu if it returns a queen to a square that it left in the last `tenure` steps. Such a
/// move is still allowed if it gives a lower cost than the attempt's best. If every move is tabu,
/// the attempt ends as a local minimum. A step evaluates every move.
///
/// ```
/// use nqueens_metaheuristics::{Moves, Seed, Solver, Tabu};
///
/// assert!(Tabu::new().solve(100, Seed::new(7))?.is_solved());
/// assert!(Tabu::new().moves(Moves::Shift).tenure(5).solve(20, Seed::new(7))?.is_solved());
/// # Ok::<(), nqueens_metaheuristics::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tabu {
    moves: Moves,
    tenure: u64,
    patience: Option<u64>,
    restarts: Option<Restarts>,
}

impl Tabu {
    /// The most rows or columns. With no three in line it is 10,000.
    const MAX_SIDE: u32 = 20_000;

    /// Swaps, a tenure of 3, and as many restarts as it takes.
    pub const fn new() -> Self {
        Self { moves: Moves::Swap, tenure: 3, patience: None, restarts: None }
    }

    /// Sets the kind of move.
    #[must_use]
    pub const fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets for how many steps a queen may not go back.
    #[must_use]
    pub const fn tenure(self, steps: u64) -> Self {
        Self { tenure: steps, ..self }
    }

    /// Sets how many consecutive steps without a new best board end an attempt. The default is ten
    /// times the number of queens.
    #[must_use]
    pub const fn patience(self, steps: u64) -> Self {
        Self { patience: Some(steps), ..self }
    }

    /// Sets how often the search may start again. By default there is no limit. But if you set
    /// `patience`, the default is 0.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: Some(restarts.into()), ..self }
    }

    fn patience_for(&self, problem: &Problem) -> u64 {
        self.patience.unwrap_or(10 * u64::from(problem.queens()))
    }

    fn restarts_in_use(&self) -> Restarts {
        self.restarts.unwrap_or(default_restarts(self.patience.is_some()))
    }
}

impl Default for Tabu {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Tabu {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        require(self.patience != Some(0), "patience", "at least 1", 0)?;
        SolverError::require_within(problem, Self::MAX_SIDE)?;
        let domain = Domain::new(problem, self.moves)?;
        let search = Search {
            walker: Walker::new(&domain),
            strip: domain.strip(),
            tenure: self.tenure,
            patience: self.patience_for(problem),
            candidates: Candidates::of_best(),
            tabu: VecDeque::new(),
        };
        domain.runner(search, self.restarts_in_use())
    }

    fn scaled_settings(&self, problem: &Problem, _: &Budget) -> Vec<(&'static str, f64)> {
        chosen_values([
            AutoValue::new("patience", self.patience_for(problem) as f64)
                .unless_given(self.patience),
            scaled_restarts(self.restarts, self.restarts_in_use()),
        ])
    }
}

struct Search {
    walker: Walker,
    strip: Strip,
    tenure: u64,
    patience: u64,
    candidates: Candidates,
    /// The oldest comes first.
    tabu: VecDeque<TabuSquare>,
}

/// A square of the strip that a queen has left.
struct TabuSquare {
    square: Square,
    /// The step at which it left.
    step: u64,
}

impl Search {
    /// Searches until patience runs out. An error is the reason why it stopped sooner.
    fn search(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let Self { walker, candidates, tabu, strip, .. } = self;
        tabu.clear();
        walker.start(trial)?;
        let mut idle_steps = 0;
        while idle_steps < self.patience {
            // A tabu move is allowed if its change is below that which gives the best cost.
            let above_best = i32::try_from(walker.cost() - walker.best_cost()).unwrap_or(i32::MAX);
            let moves_back = tabu.iter().filter_map(|left| walker.move_to(left.square));
            candidates.forbid(moves_back, -above_best);
            let change = candidates.scan(walker, trial)?;
            trial.begin_step(walker.moves())?;
            if change.is_none() {
                return Err(Stop::LocalMinimum);
            }
            let chosen = candidates.nth(walker, trial.rng().below_u64(candidates.count()));
            trial.complete_step();

            let step = trial.steps();
            for Square { column, .. } in walker.targets(chosen) {
                let square = Square::new(walker.rows()[column as usize], column);
                tabu.push_back(TabuSquare { square, step });
            }
            while tabu.front().is_some_and(|oldest| step - oldest.step >= self.tenure) {
                tabu.pop_front();
            }

            let mut shown = Vec::new();
            if trial.wants_details() {
                shown.extend(
                    tabu.iter().map(|left| strip.square(left.square.row, left.square.column)),
                );
            }
            let is_best = walker.advance(Some(chosen), trial, || Some(Detail::Tabu(&shown)))?;
            idle_steps = if is_best { 0 } else { idle_steps + 1 };
        }
        Ok(())
    }
}

impl LocalSearch for Search {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let stop = self.search(trial).err().unwrap_or(Stop::LocalMinimum);
        Attempt::new(stop, self.walker.best_cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.walker.best()
    }

    fn is_endless(&self, _: &Budget) -> bool {
        self.patience > Attempt::ENDLESS
    }
}
