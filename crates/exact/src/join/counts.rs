//! The number of ways to fill one half, for every choice of its columns.
//!
//! Once the rows are chosen, the counts of one colour make a matrix. It has a row for each streamed
//! group and a column for each held group.
//!
//! The held quarter of one colour and the streamed quarter of the other lie in the same columns of
//! the board, and each takes the columns that the other leaves. So row i of one matrix belongs with
//! column i of the other. The number of solutions is one matrix times the transpose of the other,
//! entry by entry, added up.

use std::array;

use super::half::Held;
use super::kernel::Kernel;
use super::panels::{PANEL, Segment};
use super::symmetry::MAX_COLUMNS_WEIGHT;

/// The matrix of one colour. It is stored in *panels* of 16 columns, as the kernels write it.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// The first segment of every row, then the second segment of every row, and so on.
    segments: Vec<Segment>,
    /// The number of rows, rounded up so that a panel is a whole number of 16 × 16 tiles.
    height: usize,
}

impl Counts {
    /// Becomes a matrix of zeros.
    pub(super) fn reset(&mut self, rows: usize, panels: usize) {
        self.height = rows.next_multiple_of(PANEL);
        self.segments.clear();
        self.segments.resize(self.height * panels, [0; PANEL]);
    }

    /// Where a panel begins in [`Counts::segments_mut`].
    pub(super) fn start(&self, panel: usize) -> usize {
        panel * self.height
    }

    pub(super) fn segments_mut(&mut self) -> &mut [Segment] {
        &mut self.segments
    }

    /// Each panel, as a segment for each row.
    pub(super) fn panels(&self) -> impl Iterator<Item = &[Segment]> {
        self.segments.chunks(self.height.max(1))
    }

    #[inline(always)]
    pub(super) fn get(&self, streamed: usize, held: usize) -> u16 {
        self.segments[self.start(held / PANEL) + streamed][held % PANEL]
    }

    /// Checks that no count has overflowed, and that none will when it is weighed.
    ///
    /// The counts stay far below this limit on every board that is allowed. The kernels add with
    /// saturation, so a count that passed it would stop the work here and never spoil a total.
    pub(super) fn assert_exact(&self) {
        self.assert_within(u16::MAX / MAX_COLUMNS_WEIGHT);
    }

    /// Panics if a count is above `limit`, which must be one less than a power of two.
    pub(super) fn assert_within(&self, limit: u16) {
        let bits = self.segments.as_flattened().iter().fold(0, |bits, count| bits | count);
        assert!(bits <= limit, "a half has too many fillings to count");
    }

    /// Multiplies each count by the [symmetry](super::symmetry) weight of its choice of columns.
    pub(super) fn weigh(&mut self, held: &Held, other_held: &Held) {
        for (panel, groups) in held.columns.chunks(PANEL).enumerate() {
            let weights: Segment =
                array::from_fn(|column| groups.get(column).map_or(0, |group| group.weight));
            let start = self.start(panel);
            for (counts, row) in self.segments[start..].iter_mut().zip(&other_held.columns) {
                *counts = array::from_fn(|column| counts[column] * weights[column].min(row.weight));
            }
        }
    }

    /// The solutions that these counts and the other colour's make together.
    pub(super) fn join(&self, other: &Self, kernel: &dyn Kernel) -> u128 {
        let (own_tiles, _) = self.segments.as_chunks::<PANEL>();
        let (other_tiles, _) = other.segments.as_chunks::<PANEL>();
        let tiles_down = self.height / PANEL;
        let tiles_across = other.height / PANEL;
        let mut total = 0;
        for x in 0..tiles_across {
            for y in 0..tiles_down {
                let tile = &own_tiles[x * tiles_down + y];
                let mirrored = &other_tiles[y * tiles_across + x];
                total += u128::from(kernel.multiply(tile, mirrored));
            }
        }
        total
    }
}
