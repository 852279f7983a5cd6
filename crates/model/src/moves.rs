//! The two kinds of move of a search that keeps one queen in each column: shifts and swaps.

use nqueens_board::Problem;

/// How a search that keeps one queen in each column moves them.
///
/// Fixed queens never move. A move onto a blocked square is never made, but it counts as an
/// evaluation like any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// A queen moves to another row of its column. A random start draws each queen's row by itself,
    /// so queens may share a row.
    #[default]
    Shift,
    /// Two queens swap their rows, or one queen moves to an empty row. A random start gives each
    /// queen its own row.
    ///
    /// An n × n board has n(n − 1)/2 swaps. A scan takes columns 0 and 1 first, then 0 and 2, and
    /// so on.
    Swap,
}

impl Moves {
    /// The number of moves from any board of `problem`, including those onto blocked squares.
    pub fn count(self, problem: &Problem) -> u64 {
        let rows = u64::from(problem.strip().rows());
        let queens = u64::from(problem.queens());
        let free = queens - problem.fixed().len() as u64;
        match self {
            Self::Shift => free * (rows - 1),
            Self::Swap => free * free.saturating_sub(1) / 2 + free * (rows - queens),
        }
    }
}

/// One move of a [`Walker`](crate::Walker). It is valid until the walker makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// The place of the queen's column among the free columns.
    pub(crate) queen: u32,
    /// For a shift, the new row. For a swap, the place of the new row in the permutation.
    pub(crate) to: u32,
}

/// The number at `index` in the list 0, 1, 2, … from which `excluded` is left out.
#[inline]
pub(crate) fn skipping(excluded: u32, index: u32) -> u32 {
    index + u32::from(index >= excluded)
}
