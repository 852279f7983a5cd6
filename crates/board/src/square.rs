//! One place on a board. It is always written as `(row, column)`, counted from 0.

use std::fmt;

/// One square. Squares sort by column, then by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 0 at the left.
    pub column: u32,
    /// Counted from 0 at the top.
    pub row: u32,
}

impl Square {
    /// The square at `row` and `column`.
    #[inline]
    pub const fn new(row: u32, column: u32) -> Self {
        Self { column, row }
    }

    /// Whether two different squares share a row, a column or a diagonal.
    #[inline]
    pub fn attacks(self, other: Self) -> bool {
        let rows_apart = self.row.abs_diff(other.row);
        let columns_apart = self.column.abs_diff(other.column);
        self != other && (rows_apart == 0 || columns_apart == 0 || rows_apart == columns_apart)
    }
}

/// Written as `(row, column)`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}
