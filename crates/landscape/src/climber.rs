//! The few facts about a hill climber that decide its exact rates.

use nqueens_hill_climbing::{HillClimb, Moves, Order, RandomNeighbour};
use nqueens_search::Restarts;

/// A search that has exact rates. Make one from a [`HillClimb`] or a [`RandomNeighbour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Climber {
    moves: Moves,
    /// Whether only the best moves are candidates, and not all that improve.
    pub(crate) picks_best: bool,
    /// The order whose first candidate it takes, unless each is as likely.
    pub(crate) order: Option<Order>,
    /// How many consecutive random moves it tries, unless it scans them all.
    patience: Option<u64>,
    sideways: u32,
    restarts: Restarts,
}

impl Climber {
    /// Its kind of move.
    pub const fn move_kind(&self) -> Moves {
        self.moves
    }

    /// Whether it chooses among the best moves, and not among all that improve.
    pub const fn picks_best(&self) -> bool {
        self.picks_best
    }

    /// Whether it chooses at random, and does not take the first in some order.
    pub const fn picks_at_random(&self) -> bool {
        self.order.is_none()
    }

    /// Whether it looks through a board's moves, and does not try some at random.
    pub const fn scans(&self) -> bool {
        self.patience.is_none()
    }

    /// Its limit on consecutive sideways moves.
    pub const fn sideways_limit(&self) -> u32 {
        self.sideways
    }

    /// Its limit on restarts.
    pub const fn restart_limit(&self) -> Restarts {
        self.restarts
    }

    /// The chance that it gives up, by how many of a board's `moves` improve. It is empty for a
    /// scan, which misses nothing.
    pub(crate) fn misses(&self, moves: u32) -> Vec<f64> {
        let Some(patience) = self.patience else { return Vec::new() };
        let refusal = |improving| f64::from(moves - improving) / f64::from(moves);
        (0..=moves).map(|improving| libm::pow(refusal(improving), patience as f64)).collect()
    }
}

impl From<HillClimb> for Climber {
    fn from(climber: HillClimb) -> Self {
        Self {
            moves: climber.move_kind(),
            picks_best: climber.picks_best(),
            order: (!climber.picks_at_random()).then_some(climber.move_order()),
            patience: None,
            sideways: climber.sideways_limit(),
            restarts: climber.restart_limit(),
        }
    }
}

impl From<RandomNeighbour> for Climber {
    /// If it moves at all, each improving move is as likely.
    fn from(climber: RandomNeighbour) -> Self {
        let scan =
            HillClimb::stochastic().moves(climber.move_kind()).restarts(climber.restart_limit());
        Self { patience: Some(climber.refusal_limit()), ..scan.into() }
    }
}
