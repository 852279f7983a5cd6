//! Gives any local search a cutoff, so that no search needs a parameter of its own for that.

use std::fmt;

use nqueens_board::Problem;

use crate::{Budget, Cutoff, Runner, Solver, SolverError};

/// A local search whose attempts end at a [`Cutoff`].
pub struct WithCutoff {
    solver: Box<dyn Solver>,
    cutoff: Cutoff,
}

impl WithCutoff {
    /// Adds the cutoff to `solver`. Its limit on restarts stays as it is, so a hill climber also
    /// needs [`Restarts::Unlimited`](crate::Restarts::Unlimited) to go on after the first cutoff.
    pub fn new(solver: Box<dyn Solver>, cutoff: Cutoff) -> Self {
        Self { solver, cutoff }
    }
}

impl fmt::Debug for WithCutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithCutoff").field("cutoff", &self.cutoff).finish_non_exhaustive()
    }
}

impl Solver for WithCutoff {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        if self.cutoff.steps(0) == 0 {
            return Err(SolverError::setting("cutoff", "must be at least 1, not 0"));
        }
        let mut runner = self.solver.prepare(problem)?;
        runner.set_cutoff(self.cutoff)?;
        Ok(runner)
    }

    fn is_deterministic(&self) -> bool {
        self.solver.is_deterministic()
    }

    fn default_budget(&self, problem: &Problem) -> Budget {
        self.solver.default_budget(problem)
    }

    fn scaled_settings(&self, problem: &Problem, budget: &Budget) -> Vec<(&'static str, f64)> {
        self.solver.scaled_settings(problem, budget)
    }
}
