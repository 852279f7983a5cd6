//! Min-conflicts, the repair heuristic of Minton, Johnston, Philips and Laird.
//!
//! Shifts without fixed queens or blocked squares have a quick search of their own, in [`search`].
//! Up to 256 rows, that hands its steps to [`masks`]. Everything else uses the general [`Repair`].

mod masks;
mod search;

use nqueens_board::Problem;
use nqueens_model::{Domain, Moves, Position, require_size};
use nqueens_search::{Budget, Restarting, Restarts, Runner, Solver, SolverError};

use self::search::{Search, Settings};
use crate::repair::{MoveRule, Repair, Start, check_patience, scaled_patience};

/// Picks a random attacked queen, moves it to one of the least attacked rows of its column, and
/// repeats.
///
/// Ties are broken at random. The queen's own row competes with the others, so a step may leave it
/// where it is. A step looks at every row, and counts that many evaluations.
///
/// ```
/// use nqueens_hill_climbing::{MinConflicts, Problem, Rules, Seed, Solver, Start};
///
/// let outcome = MinConflicts::new().solve(10_000, Seed::new(7))?;
/// assert!(outcome.is_solved() && outcome.steps() < 1000);
///
/// let textbook = MinConflicts::new().start(Start::Random).restarts(0);
/// println!("{}", textbook.solve(8, Seed::new(7))?.stop());
///
/// let no_three_in_line = Problem::square(50)?.with_rules(Rules::NoThreeInLine);
/// assert!(MinConflicts::new().solve(no_three_in_line, Seed::new(7))?.is_solved());
/// # Ok::<(), nqueens_hill_climbing::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinConflicts {
    start: Start,
    moves: Moves,
    noise: f64,
    patience: Option<u64>,
    restarts: Restarts,
}

impl MinConflicts {
    /// The most rows or columns under the classic rules. A step passes over the whole board, and on
    /// a larger one it could not stop close to a timeout. [`SwapRepair`](crate::SwapRepair) takes
    /// more.
    pub(crate) const MAX_SIDE: u32 = 5_000_000;

    /// A greedy start, no noise, and as many restarts as it takes.
    pub fn new() -> Self {
        Self {
            start: Start::Greedy,
            moves: Moves::Shift,
            noise: 0.0,
            patience: None,
            restarts: Restarts::Unlimited,
        }
    }

    /// Sets how an attempt makes its first board. A problem's own start replaces it in the first
    /// attempt.
    #[must_use]
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Sets the kind of move. With swaps, the queen swaps rows with the best partner.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets the chance, from 0 to 1, that a step takes its queen to a random other row instead.
    /// Such a step is one evaluation.
    #[must_use]
    pub fn noise(self, noise: f64) -> Self {
        Self { noise, ..self }
    }

    /// Ends an attempt after this many consecutive steps without a new lowest cost. For n queens,
    /// the default is 8n up to 10,000; with no three in line it is about n²/3, up to 50n.
    #[must_use]
    pub fn patience(self, steps: u64) -> Self {
        Self { patience: Some(steps), ..self }
    }

    /// Sets how often the search may start again, after its patience has run out.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: restarts.into(), ..self }
    }

    /// The defaults were measured with sweeps.
    fn patience_for(&self, problem: &Problem) -> u64 {
        let n = u64::from(problem.queens());
        self.patience.unwrap_or(if problem.rules().forbids_three_in_line() {
            n * (n / 3).clamp(2, 50)
        } else {
            (8 * n).min(10_000)
        })
    }
}

impl Default for MinConflicts {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for MinConflicts {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        if !(0.0..=1.0).contains(&self.noise) {
            let reason = format!("must be from 0 to 1, not {}", self.noise);
            return Err(SolverError::setting("noise", reason));
        }
        check_patience(self.patience)?;
        require_size(problem, Self::MAX_SIDE, Position::MAX_SIDE_NO_THREE_IN_LINE)?;
        let Self { start, moves, noise, restarts, .. } = *self;
        let patience = self.patience_for(problem);
        if moves == Moves::Shift && !problem.is_constrained() {
            let search = Search::new(problem, Settings { start, noise, patience });
            return Ok(Box::new(Restarting::new(search, problem, restarts)?));
        }
        let domain = Domain::new(problem, moves)?;
        domain.runner(Repair::new(&domain, start, MoveRule::Best { noise }, patience), restarts)
    }

    fn scaled_settings(&self, problem: &Problem, _: &Budget) -> Vec<(&'static str, f64)> {
        scaled_patience(self.patience, self.patience_for(problem))
    }
}
