//! A board of up to eight columns as one number, which is also its index in the tables.

/// The most rows, and the most columns.
pub(crate) const SIDE: usize = 8;

/// A board as a number, with an octal digit for the row of each column's queen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Code(u32);

impl Code {
    /// One more than the largest index of a board of `n` columns.
    pub(crate) fn span(n: usize) -> usize {
        SIDE.pow(n as u32)
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn row(self, column: usize) -> usize {
        (self.index() >> (3 * column)) % SIDE
    }

    pub(crate) fn with_row(self, column: usize, row: usize) -> Self {
        Self::from_index(self.index() ^ (self.row(column) ^ row) << (3 * column))
    }

    /// Whether every queen is on one of the first `n` rows.
    pub(crate) fn fits(self, n: usize) -> bool {
        (0..n).all(|column| self.row(column) < n)
    }

    #[inline]
    pub(crate) fn images(self, n: usize) -> [Self; 4] {
        // Exchanging the halves, then the pairs, then the single digits reverses all eight.
        let halves = (self.index() & 0o7777) << 12 | self.index() >> 12;
        let pairs = (halves & 0o0077_0077) << 6 | halves >> 6 & 0o0077_0077;
        let reversed = (pairs & 0o0707_0707) << 3 | pairs >> 3 & 0o0707_0707;
        let mirrored = reversed >> (3 * (SIDE - n));
        let all_on_last_row = (n - 1) * (0o1111_1111 >> (3 * (SIDE - n)));
        [self.index(), mirrored, all_on_last_row - self.index(), all_on_last_row - mirrored]
            .map(Self::from_index)
    }
}
