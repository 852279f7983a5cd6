//! How the neighbours of a board compare with it. A neighbour is a board that one move leads to.
//!
//! A hill climber does not report this, because most kinds never look at every move. So the cost of
//! each move is worked out again here, and only for the states that a trace keeps.

use std::cmp::Ordering;

use nqueens_board::{Placement, Problem};
use nqueens_model::{Domain, Walker};
use nqueens_search::{Budget, Seed, Trial, Unobserved};

use crate::moves::Moves;

/// No hill climber takes a board with a longer side. On such a board, trying every move could take
/// longer than the search did.
const MAX_SIDE: u32 = 100_000;

/// The neighbours of a board, counted by their cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbours {
    pub(crate) better: u64,
    pub(crate) equal: u64,
    pub(crate) worse: u64,
}

impl Neighbours {
    /// Counts the neighbours of `board`. It is `None` if such `moves` do not apply to that board. A
    /// move that would take a fixed queen away, or put a queen on a blocked square, is not counted.
    pub(crate) fn of(board: &Placement, problem: &Problem, moves: Moves) -> Option<Self> {
        if problem.strip().rows() > MAX_SIDE {
            return None;
        }
        let queens = problem.strip().queens_of(board.view())?;
        let moves = match moves {
            Moves::Shift => nqueens_model::Moves::Shift,
            Moves::Swap if are_all_different(&queens) => nqueens_model::Moves::Swap,
            Moves::Swap | Moves::Anywhere => return None,
        };
        let domain = Domain::new(problem, moves).ok()?;
        if domain.is_ruled_out() {
            return None;
        }
        let mut walker = Walker::new(&domain);
        let budget = Budget::unlimited();
        let mut trial = Trial::new(problem, Seed::default(), &budget, Unobserved);
        walker.load(&queens, &mut trial).ok()?;

        let mut neighbours = Self::default();
        for queen in 0..walker.queens() {
            for change in walker.changes(queen).iter().filter(|&&change| change != Walker::CLOSED) {
                match change.cmp(&0) {
                    Ordering::Less => neighbours.better += 1,
                    Ordering::Equal => neighbours.equal += 1,
                    Ordering::Greater => neighbours.worse += 1,
                }
            }
        }
        Some(neighbours)
    }
}

fn are_all_different(rows: &[u32]) -> bool {
    let mut sorted = rows.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}
