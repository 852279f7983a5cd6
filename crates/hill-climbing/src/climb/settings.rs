//! The parameters of a hill climber: which move it takes, in what order it looks, and when it
//! stops.

use nqueens_model::Moves;
use nqueens_search::{Restarts, Rng};

/// Which move a [`HillClimb`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// The first of the best moves.
    Steepest,
    /// Any of the best moves, each with the same chance.
    RandomBest,
    /// Any of the improving moves, each with the same chance.
    Stochastic,
    /// The first improving move. Later ones are not evaluated.
    FirstChoice,
}

/// What "first" means to [`Pick::Steepest`] and [`Pick::FirstChoice`]. The others ignore it.
///
/// Swaps have one fixed order: columns 0 and 1, then 0 and 2, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Columns go from left to right. In a column, rows go from the queen up to row 0, and then
    /// from the queen down.
    #[default]
    Outward,
    /// Columns go from left to right. In a column, rows go from row 0 down.
    TopDown,
    /// All moves in a random order, drawn afresh for each step.
    Random,
}

/// A hill climber. It starts from a random board, and makes moves for as long as they lower the
/// cost.
///
/// ```
/// use nqueens_hill_climbing::{HillClimb, Order, Restarts, Seed, Solver};
///
/// let climber = HillClimb::first_choice().order(Order::TopDown).restarts(Restarts::Unlimited);
/// assert!(climber.solve(12, Seed::new(1))?.is_solved());
/// # Ok::<(), nqueens_hill_climbing::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HillClimb {
    pub(super) pick: Pick,
    pub(super) order: Order,
    pub(super) moves: Moves,
    pub(super) sideways: u32,
    pub(super) restarts: Restarts,
}

impl HillClimb {
    /// The most rows or columns. A kernel keeps a queen's attackers in an `i16`, which this leaves
    /// room in. With no three in line, the limit is 10,000.
    pub(crate) const MAX_SIDE: u32 = 20_000;

    /// A hill climber with shifts, [`Order::Outward`], no sideways moves and no restarts.
    pub const fn new(pick: Pick) -> Self {
        Self {
            pick,
            order: Order::Outward,
            moves: Moves::Shift,
            sideways: 0,
            restarts: Restarts::AtMost(0),
        }
    }

    /// Takes the first of the best moves.
    pub const fn steepest() -> Self {
        Self::new(Pick::Steepest)
    }

    /// Takes any of the best moves, as the textbook's climber does.
    pub const fn random_best() -> Self {
        Self::new(Pick::RandomBest)
    }

    /// Takes any improving move.
    pub const fn stochastic() -> Self {
        Self::new(Pick::Stochastic)
    }

    /// Takes the first improving move.
    pub const fn first_choice() -> Self {
        Self::new(Pick::FirstChoice)
    }

    /// Sets the order in which moves are looked at.
    #[must_use]
    pub const fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets the kind of move.
    #[must_use]
    pub const fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Where no move improves, takes one of equal cost, at most `limit` consecutive times. An
    /// improvement or a restart resets the count.
    ///
    /// A hill climber that takes the first such move soon undoes its own last move. So a large
    /// limit helps only if it [picks at random](Self::picks_at_random).
    #[must_use]
    pub const fn sideways(self, limit: u32) -> Self {
        Self { sideways: limit, ..self }
    }

    /// Starts again from a random board after a failure.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: restarts.into(), ..self }
    }

    /// Which move it takes.
    pub const fn pick(&self) -> Pick {
        self.pick
    }

    /// The [`order`](Self::order) that was set.
    pub const fn move_order(&self) -> Order {
        self.order
    }

    /// The kind of [`moves`](Self::moves) that was set.
    pub const fn move_kind(&self) -> Moves {
        self.moves
    }

    /// The limit on [`sideways`](Self::sideways) moves.
    pub const fn sideways_limit(&self) -> u32 {
        self.sideways
    }

    /// The limit on [`restarts`](Self::restarts).
    pub const fn restart_limit(&self) -> Restarts {
        self.restarts
    }

    /// Whether only the best moves are candidates, as opposed to all that improve.
    pub const fn picks_best(&self) -> bool {
        matches!(self.pick, Pick::Steepest | Pick::RandomBest)
    }

    /// Whether every candidate is as likely to be taken, as opposed to the first in a fixed order.
    pub const fn picks_at_random(&self) -> bool {
        matches!(self.pick, Pick::RandomBest | Pick::Stochastic)
            || matches!(self.order, Order::Random)
    }
}

/// Where the first of `improving` moves comes when all the `moves` are shuffled, counting from 1.
#[inline(always)]
pub(super) fn place_in_random_order(improving: u64, moves: u64, rng: &mut Rng) -> u64 {
    // A local copy of the generator stays in registers.
    let mut unseen = moves;
    let mut copy = rng.clone();
    while copy.below_u64(unseen) >= improving {
        unseen -= 1;
    }
    *rng = copy;
    moves - unseen + 1
}
