//! A hill climber that looks at one random move at a time. It is the random hill climb of mlrose.

use nqueens_board::{BoardView, Problem};
use nqueens_model::{Domain, Moves, Walk, Walker};
use nqueens_search::{
    Attempt, Budget, LocalSearch, Observer, Restarts, Runner, Solver, SolverError, Stop, Trial,
};

use crate::repair::check_patience;

/// Proposes one random move at a time, and takes it only if it lowers the cost. This is mlrose's
/// random hill climb.
///
/// Each proposal is an evaluation, and each move that is taken is a step.
///
/// ```
/// use nqueens_hill_climbing::{Moves, RandomNeighbour, Restarts, Seed, Solver};
///
/// let climber = RandomNeighbour::new().moves(Moves::Swap).restarts(Restarts::Unlimited);
/// assert!(climber.patience(100).solve(12, Seed::new(1))?.is_solved());
/// # Ok::<(), nqueens_hill_climbing::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RandomNeighbour {
    moves: Moves,
    patience: u64,
    restarts: Restarts,
}

impl RandomNeighbour {
    /// The most rows or columns. With no three in line it is 10,000.
    const MAX_SIDE: u32 = 100_000;

    /// Shifts, a patience of 10 and no restarts.
    pub const fn new() -> Self {
        Self { moves: Moves::Shift, patience: 10, restarts: Restarts::AtMost(0) }
    }

    /// Sets the kind of move.
    #[must_use]
    pub const fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many consecutive refused proposals end an attempt.
    #[must_use]
    pub const fn patience(self, refusals: u64) -> Self {
        Self { patience: refusals, ..self }
    }

    /// Starts again from a random board after a failure.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: restarts.into(), ..self }
    }

    /// The kind of [`moves`](Self::moves) that was set.
    pub const fn move_kind(&self) -> Moves {
        self.moves
    }

    /// The [`patience`](Self::patience) that was set.
    pub const fn refusal_limit(&self) -> u64 {
        self.patience
    }

    /// The limit on [`restarts`](Self::restarts).
    pub const fn restart_limit(&self) -> Restarts {
        self.restarts
    }
}

impl Default for RandomNeighbour {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for RandomNeighbour {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        check_patience(Some(self.patience))?;
        SolverError::require_within(problem, Self::MAX_SIDE)?;
        let domain = Domain::new(problem, self.moves)?;
        let search = Search { walker: Walker::new(&domain), patience: self.patience };
        domain.runner(search, self.restarts)
    }
}

struct Search {
    walker: Walker,
    patience: u64,
}

impl Search {
    /// Climbs until patience runs out. An error is the reason why it stopped sooner.
    fn climb(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.walker.start(trial)?;
        let mut refusals = 0;
        while refusals < self.patience {
            trial.begin_step(1)?;
            refusals += 1;
            if let Some((step, change)) = self.walker.sample(trial.rng())
                && change < 0
            {
                trial.complete_step();
                self.walker.advance(Some(step), trial, || None)?;
                refusals = 0;
            }
        }
        Ok(())
    }
}

impl LocalSearch for Search {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let stop = self.climb(trial).err().unwrap_or(Stop::LocalMinimum);
        Attempt::new(stop, self.walker.best_cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.walker.best()
    }

    fn is_endless(&self, _: &Budget) -> bool {
        self.patience > Attempt::ENDLESS
    }
}
