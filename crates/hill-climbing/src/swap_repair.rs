//! Swap repair, the search of Sosič and Gu, which takes linear time.
//!
//! A plain problem has code of its own here, which needs so little memory that it can solve 100
//! million queens. Other problems use the general [`Repair`].

mod diagonals;
mod greedy;
mod search;

use nqueens_board::Problem;
use nqueens_model::Domain;
use nqueens_search::{Budget, Restarting, Restarts, Runner, Solver, SolverError};

use self::search::Search;
use crate::repair::{MoveRule, Repair, Start, check_patience, scaled_patience};
use crate::{MinConflicts, Moves};

/// Gives each queen a row of its own, on free diagonals wherever it can. It then swaps the rows of
/// the few queens that are still attacked. It is the quickest search for a very large board.
///
/// Each row that the start tries is an evaluation. A step picks an attacked queen and a random
/// other row, and makes that swap unless it would raise the cost. A step is one evaluation.
///
/// ```
/// use nqueens_hill_climbing::{Seed, Solver, SwapRepair};
///
/// let outcome = SwapRepair::new().solve(1_000_000, Seed::new(7))?;
/// assert!(outcome.is_solved());
/// # Ok::<(), nqueens_hill_climbing::SolverError>(())
/// ```
///
/// A given start must not have two queens in one row, because swaps could never separate them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwapRepair {
    patience: Option<u64>,
    restarts: Restarts,
}

/// The most queens that are placed in arbitrary rows without reading the clock. Such queens are
/// slow to count, because many share a diagonal. This limits a given start, and the rest of a start
/// that was stopped.
const MAX_UNCHECKED_QUEENS: u32 = 2_000_000;

impl SwapRepair {
    /// The most rows or columns that it takes. It needs about 6 bytes for each. With fixed queens,
    /// blocked squares or no three in line, its limits are those of [`MinConflicts`].
    const MAX_SIDE: u32 = 100_000_000;

    /// As many restarts as it takes.
    pub fn new() -> Self {
        Self { patience: None, restarts: Restarts::Unlimited }
    }

    /// Ends an attempt after this many consecutive steps without a new lowest cost. The default is
    /// 8 times the board's longer side, up to a million.
    #[must_use]
    pub fn patience(self, steps: u64) -> Self {
        Self { patience: Some(steps), ..self }
    }

    /// Sets how often the search may start again, after its patience has run out.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: restarts.into(), ..self }
    }

    /// The default was measured with sweeps.
    fn patience_for(&self, problem: &Problem) -> u64 {
        self.patience.unwrap_or((8 * u64::from(problem.strip().rows())).min(1_000_000))
    }
}

impl Default for SwapRepair {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for SwapRepair {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        check_patience(self.patience)?;
        if !problem.is_plain() {
            SolverError::require_within(problem, MinConflicts::MAX_SIDE)?;
            let domain = Domain::new(problem, Moves::Swap)?;
            let patience = self.patience_for(problem);
            let search = Repair::new(&domain, Start::Greedy, MoveRule::RandomUnlessWorse, patience);
            return domain.runner(search, self.restarts);
        }
        SolverError::require_within(problem, Self::MAX_SIDE)?;
        check_start(problem)?;
        let search = Search::new(problem.strip(), self.patience_for(problem));
        Ok(Box::new(Restarting::new(search, problem, self.restarts)?))
    }

    fn scaled_settings(&self, problem: &Problem, _: &Budget) -> Vec<(&'static str, f64)> {
        scaled_patience(self.patience, self.patience_for(problem))
    }
}

fn check_start(problem: &Problem) -> Result<(), SolverError> {
    let size = problem.size();
    if problem.start().is_some() && size.longer_side() > MAX_UNCHECKED_QUEENS {
        return Err(SolverError::Unsupported(format!(
            "this algorithm takes a start only on a board of at most {MAX_UNCHECKED_QUEENS} rows or \
             columns, and this one is {size}. Leave out the start."
        )));
    }
    Domain::require_distinct_rows(problem)
}
