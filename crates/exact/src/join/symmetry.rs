//! Skips the choices of rows and columns that are mirror images of others.
//!
//! A *choice* is four sets: the even rows, the odd rows, the even columns and the odd columns of
//! the dark queens. Each of the board's eight symmetries turns a choice into one with as many
//! solutions. Three reflections generate those symmetries: the two flips and the transposition.
//!
//! Each reflection puts the choices in pairs, and a *key* decides between the two of a pair. The
//! one with the greater key has a *weight* of 2, so its solutions count twice. The other has a
//! weight of 0, and is skipped. If the keys are equal, both have a weight of 1. That leaves a
//! little over an eighth of the work.
//!
//! Each key compares a single set of rows or columns with the even rows of the dark queens. So
//! whole lists and whole groups are skipped, and the inner loops know nothing of symmetry.
//!
//! On an odd board, a flip reverses two of the four sets. On an even board it also changes the
//! colour of every square. A flip from left to right then gives the dark queens' rows to the light
//! queens, and a flip from top to bottom exchanges the even rows with the odd rows.

use std::cmp::Ordering;

use super::lines::LineSet;

/// The weights of the choices that share one set of even rows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Symmetry {
    is_even_board: bool,
    even_rows: LineSet,
}

/// The most that a set of columns weighs.
pub(super) const MAX_COLUMNS_WEIGHT: u16 = 4;

impl Symmetry {
    /// Returns `None` if a flip turns these rows into a greater set, which then stands for them.
    pub(super) fn new(n: u32, even_rows: LineSet) -> Option<Self> {
        let symmetry = Self { is_even_board: n.is_multiple_of(2), even_rows };
        (symmetry.key(even_rows) == even_rows).then_some(symmetry)
    }

    pub(super) fn even_rows(self) -> LineSet {
        self.even_rows
    }

    /// The weight for the flips that change the rows.
    pub(super) fn odd_rows_weight(self, odd_rows: LineSet) -> u16 {
        if self.is_even_board {
            weight_by_keys(self.even_rows, self.even_rows.complement())
                * self.weight_against(odd_rows.reversed())
        } else {
            weight_by_keys(
                (self.even_rows, odd_rows),
                (self.even_rows.reversed(), odd_rows.reversed()),
            )
        }
    }

    /// The weight for the other reflections is the lesser of this and
    /// [`Symmetry::odd_columns_weight`]. The transposition exchanges the rows with the columns.
    pub(super) fn even_columns_weight(self, columns: LineSet) -> u16 {
        let flip = if self.is_even_board { 1 } else { weight_by_keys(columns, columns.reversed()) };
        flip * self.weight_against(columns)
    }

    pub(super) fn odd_columns_weight(self, columns: LineSet) -> u16 {
        if self.is_even_board {
            self.weight_against(columns.reversed())
        } else {
            MAX_COLUMNS_WEIGHT
        }
    }

    /// Compares the even rows with the `lines` that a symmetry would put in their place.
    fn weight_against(self, lines: LineSet) -> u16 {
        weight_by_keys(self.even_rows, self.key(lines))
    }

    /// The greater of a set and its image under the flip that keeps its parity.
    fn key(self, lines: LineSet) -> LineSet {
        lines.max(if self.is_even_board { lines.complement() } else { lines.reversed() })
    }
}

/// The weight of a choice, from its own key and the key of its mirror image.
fn weight_by_keys<K: Ord>(key: K, mirrored: K) -> u16 {
    match key.cmp(&mirrored) {
        Ordering::Less => 0,
        Ordering::Equal => 1,
        Ordering::Greater => 2,
    }
}
