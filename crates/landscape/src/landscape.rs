//! [`Landscape`], which checks a question and hands it to the code for its kind of move.

use std::fmt;

use nqueens_board::{Problem, ProblemError, Rules};
use nqueens_hill_climbing::{HillClimb, Moves};
use nqueens_search::Cancel;

use crate::census::census;
use crate::levels::LazyLevels;
use crate::shifts::Shifts;
use crate::solve::total_prospect;
use crate::swaps::Swaps;
use crate::{Climber, LandscapeError, Level, Rates, limits};

/// The boards of one size, and the moves between them: all nⁿ for shifts, and n! for swaps.
///
/// Making one only checks the problem. The first question finds the cost of every board, and
/// later ones reuse that.
pub struct Landscape {
    n: u32,
    moves: Moves,
    shifts: LazyLevels<Shifts>,
    swaps: LazyLevels<Swaps>,
    cancel: Cancel,
}

impl Landscape {
    /// The landscape of a [`Problem`], or of a plain `n`.
    pub fn new<P>(problem: P) -> Result<Self, LandscapeError>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        Self::with_moves(problem, Moves::Shift)
    }

    /// Like [`new`](Self::new), with the size limit and the [`census`](Self::census) of these
    /// `moves`. Rates always follow the climber's own.
    pub fn with_moves<P>(problem: P, moves: Moves) -> Result<Self, LandscapeError>
    where
        P: TryInto<Problem, Error: Into<ProblemError>>,
    {
        let problem: Problem = problem.try_into().map_err(Into::into)?;
        let is_plain = problem.is_full_square()
            && matches!(problem.rules(), Rules::Classic)
            && !problem.is_constrained()
            && problem.start().is_none();
        if !is_plain {
            return Err(LandscapeError::Unsupported);
        }
        let n = problem.queens();
        require_size(n, moves)?;
        let shifts = LazyLevels::new(n as usize);
        let swaps = LazyLevels::new(n as usize);
        Ok(Self { n, moves, shifts, swaps, cancel: Cancel::new() })
    }

    /// Makes [`rates`](Self::rates) give up once `cancel` is raised.
    #[must_use]
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Returns the error that [`rates_of`](Self::rates_of) would give, without doing any work.
    pub fn check_climber(&self, climber: impl Into<Climber>) -> Result<(), LandscapeError> {
        let climber = climber.into();
        require_size(self.n, climber.move_kind())?;
        match climber.sideways_limit() {
            ..=limits::MAX_SIDEWAYS => Ok(()),
            limit => Err(LandscapeError::TooManySideways(limit)),
        }
    }

    /// The rates of `climber`, over all starts.
    pub fn rates(&self, climber: &HillClimb) -> Result<Rates, LandscapeError> {
        self.rates_of(*climber)
    }

    /// The rates of any kind of hill climber, over all starts.
    pub fn rates_of(&self, climber: impl Into<Climber>) -> Result<Rates, LandscapeError> {
        self.solve(climber.into())
    }

    /// This is not generic, so that the heavy code is compiled once, here, and not in each caller.
    fn solve(&self, climber: Climber) -> Result<Rates, LandscapeError> {
        self.check_climber(climber)?;
        let total = match climber.move_kind() {
            Moves::Shift => total_prospect(self.shifts.get(), &climber, &self.cancel),
            Moves::Swap => total_prospect(self.swaps.get(), &climber, &self.cancel),
        };
        Ok(Rates::new(total.ok_or(LandscapeError::Cancelled)?, climber.restart_limit()))
    }

    /// Counts the boards at each cost that occurs, from the lowest.
    pub fn census(&self) -> Vec<Level> {
        match self.moves {
            Moves::Shift => census(self.shifts.get()),
            Moves::Swap => census(self.swaps.get()),
        }
    }
}

fn require_size(n: u32, moves: Moves) -> Result<(), LandscapeError> {
    let most = match moves {
        Moves::Shift => limits::MAX_SIDE,
        Moves::Swap => limits::MAX_SIDE_FOR_SWAPS,
    };
    if n <= most { Ok(()) } else { Err(LandscapeError::TooLarge(n)) }
}

impl fmt::Debug for Landscape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landscape").field("n", &self.n).finish_non_exhaustive()
    }
}
