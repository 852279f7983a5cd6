//! What the moves of a search could have done where it stopped.
//!
//! A solver reports `local-minimum` wherever it goes no further. This module works out more exactly
//! what the board is, from the kind of moves that the search makes. On a plateau, some move keeps
//! the cost the same. In a strict local minimum, every move raises it.

use nqueens_board::{Placement, Problem};

use crate::moves::Moves;
use crate::neighbours::Neighbours;

/// The best that one move can do for a board. The names are the verdicts of `check`.
#[derive(Clone, Copy)]
pub(crate) enum Terrain {
    Improvable,
    Plateau,
    StrictLocalMinimum,
}

impl Terrain {
    /// `None` if `board` is a solution, or if no such move applies to it.
    pub(crate) fn of(board: &Placement, problem: &Problem, moves: Moves) -> Option<Self> {
        if problem.is_solved_by(board.view()) {
            return None;
        }
        match Neighbours::of(board, problem, moves)? {
            Neighbours { better: 1.., .. } => Some(Self::Improvable),
            Neighbours { equal: 1.., .. } => Some(Self::Plateau),
            Neighbours { worse: 1.., .. } => Some(Self::StrictLocalMinimum),
            Neighbours { .. } => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Improvable => "improvable",
            Self::Plateau => "plateau",
            Self::StrictLocalMinimum => "strict-local-minimum",
        }
    }
}
