//! What a search needs from a board and its moves.
//!
//! Annealing is written once against [`Walk`], and so it works both with one queen in each column
//! and with queens anywhere.

use nqueens_board::BoardView;
use nqueens_search::{Change, Detail, Observer, Rng, Stop, Trial};

/// A board that changes one move at a time, and remembers the best that it has been.
///
/// A method that takes the trial returns an error when the search must stop. [`Stop::Solved`] is
/// such an error too, so a search can leave its loop with `?` for any reason.
pub trait Walk: Send + 'static {
    /// As in [`LocalSearch`](nqueens_search::LocalSearch::USES_STRIP).
    const USES_STRIP: bool;

    /// A move. It is valid until the walk makes a move.
    type Move: Copy;

    /// Makes the first board of an attempt, remembers it and reports it. If that is no solution and
    /// there are no moves, it is a [`Stop::LocalMinimum`].
    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop>;

    /// The number of moves from any board.
    fn moves(&self) -> u64;

    /// A random move, and how far it would raise the energy, which is usually the cost. All moves
    /// are equally likely. It is `None` if the move would put a queen on a blocked square.
    fn sample(&mut self, rng: &mut Rng) -> Option<(Self::Move, i64)>;

    /// What a move would do.
    fn describe(&self, step: Self::Move) -> Change;

    /// Makes a move, without reporting it or remembering the board.
    fn take(&mut self, step: Self::Move);

    /// About how many simple operations it takes to evaluate a move or to make it. It is 0 if they
    /// take constant time.
    fn work_per_move(&self) -> u64;

    /// The current board.
    fn board(&self) -> BoardView<'_>;

    /// Its cost.
    fn cost(&self) -> u64;

    /// Takes the current board as the best.
    fn remember(&mut self);

    /// The board that was last remembered.
    fn best(&self) -> BoardView<'_>;

    /// Its cost.
    fn best_cost(&self) -> u64;

    /// Finishes a step that the trial has already counted. It makes the move if there is one, and
    /// reports the board. It returns whether that board is the best so far.
    #[inline(always)]
    fn advance<'d>(
        &mut self,
        step: Option<Self::Move>,
        trial: &mut Trial<'_, impl Observer>,
        detail: impl FnOnce() -> Option<Detail<'d>>,
    ) -> Result<bool, Stop> {
        let mut change = Change::Stay;
        if let Some(step) = step {
            if trial.is_observed() {
                change = self.describe(step);
            }
            self.take(step);
        }
        if trial.is_observed() {
            #[expect(clippy::redundant_closure, reason = "it shortens the detail's lifetime")]
            trial.explain(change, self.board(), self.cost(), || detail());
        }
        let is_best = step.is_some() && self.cost() < self.best_cost();
        if is_best {
            self.remember();
            if self.cost() == 0 {
                return Err(Stop::Solved);
            }
        }
        if step.is_some() && self.work_per_move() > 0 {
            trial.chore(self.work_per_move())?;
        }
        Ok(is_best)
    }
}

/// Reports a start that has been remembered, and says whether the search can go on from it.
pub(crate) fn begin(walk: &impl Walk, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
    trial.report_start(walk.best(), walk.best_cost());
    match (walk.best_cost(), walk.moves()) {
        (0, _) => Err(Stop::Solved),
        (_, 0) => Err(Stop::LocalMinimum),
        _ => Ok(()),
    }
}
