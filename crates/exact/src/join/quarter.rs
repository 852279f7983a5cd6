//! The four quarters of the board, and the diagonals through their squares.
//!
//! The diagram in [`join`](super) shows them. The diagonals of one colour are at most 64, so a set
//! of them is one `u64`, and two placements fit if the AND of their sets is 0.

use super::lines::LineSet;
use super::lines::Parity::{self, Even, Odd};

/// The squares whose row has one parity and whose column has one parity.
#[derive(Debug, Clone, Copy)]
pub(super) struct Quarter {
    n: u32,
    rows: Parity,
    columns: Parity,
}

/// The colour of a square. The top left corner is dark.
#[derive(Debug, Clone, Copy)]
pub(super) enum Colour {
    Dark,
    Light,
}

impl Colour {
    /// The lines of this colour's queens, given the lines of the dark queens. It also works the
    /// other way round.
    pub(super) fn lines(self, dark: LineSet) -> LineSet {
        match self {
            Self::Dark => dark,
            Self::Light => dark.complement(),
        }
    }
}

impl Quarter {
    /// A colour's squares in the rows of one parity.
    pub(super) fn new(n: u32, colour: Colour, rows: Parity) -> Self {
        let columns = match (colour, rows) {
            (Colour::Dark, Even) | (Colour::Light, Odd) => Even,
            (Colour::Dark, Odd) | (Colour::Light, Even) => Odd,
        };
        Self { n, rows, columns }
    }

    pub(super) fn height(self) -> u32 {
        self.rows.lines(self.n)
    }

    pub(super) fn width(self) -> u32 {
        self.columns.lines(self.n)
    }

    /// The falling and the rising diagonal through a square of this quarter, as bits of a `u64`.
    ///
    /// The two quarters of a colour agree on the numbers. The longest diagonals have the highest
    /// bits. They are occupied most often, so the top of a set is its most useful part.
    pub(super) fn diagonals(self, row: u32, column: u32) -> [u32; 2] {
        let row = self.rows.line(row);
        let column = self.columns.line(column);
        let falling = rank_by_length(row, column);
        let rising = rank_by_length(row + column, self.n - 1);
        [63 - 2 * falling, 62 - 2 * rising]
    }
}

/// Ranks the parallel diagonals of one colour, with the longest first.
///
/// A diagonal is `position − centre` away from the main one. Within a colour those distances are
/// all even or all odd, so the diagonals on one side can take the ranks that the other side leaves.
fn rank_by_length(position: u32, centre: u32) -> u32 {
    position.abs_diff(centre) - u32::from(position < centre)
}
