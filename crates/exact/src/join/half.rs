//! The two quarters of one colour, and the part that each plays in a task.
//!
//! The quarter in the even rows is *held*. Its rows stay the same for a whole task, so it is worth
//! turning its placements into [bit slices](super::slices). The quarter in the odd rows is
//! *streamed*: for each set of odd rows, its placements are read once and tested against the held
//! ones.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cache::Cache;
use super::lines::LineSet;
use super::placements::{Placement, Placements};
use super::quarter::Quarter;
use super::tables::Diagonals;

/// A set of columns of the held quarter, which names one group. It has a
/// [symmetry](super::symmetry) weight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Columns {
    pub(super) lines: LineSet,
    pub(super) weight: u16,
}

/// The quarter in the even rows, whose placements stay the same throughout a task.
#[derive(Debug)]
pub(super) struct Held {
    placements: Arc<Placements>,
    diagonals: Diagonals,
    /// The groups, from the largest to the smallest. Those that are empty or weigh 0 are left out.
    pub(super) columns: Vec<Columns>,
}

impl Held {
    pub(super) fn new(
        cache: &Cache,
        quarter: Quarter,
        rows: LineSet,
        weight: impl Fn(LineSet) -> u16,
    ) -> Self {
        let placements = cache.get(quarter, rows);
        let mut columns: Vec<_> = LineSet::choose(rows.len(), quarter.width())
            .map(|lines| Columns { lines, weight: weight(lines) })
            .filter(|columns| columns.weight > 0 && !placements.group(columns.lines).is_empty())
            .collect();
        columns.sort_by_key(|columns| Reverse(placements.group(columns.lines).len()));
        Self { placements, diagonals: Diagonals::new(quarter, rows), columns }
    }

    /// The occupied diagonals of each placement that uses `columns`.
    pub(super) fn group(&self, columns: Columns) -> impl ExactSizeIterator<Item = u64> {
        self.placements.group(columns.lines).iter().map(|placement| self.diagonals.of(placement))
    }
}

/// The quarter in the odd rows, for one set of them.
#[derive(Debug)]
pub(super) struct Stream<'a> {
    pub(super) quarter: Quarter,
    pub(super) rows: LineSet,
    placements: Arc<Placements>,
    /// The held quarter of the other colour. It lies in the same columns of the board.
    other_held: &'a Held,
}

impl<'a> Stream<'a> {
    pub(super) fn new(
        cache: &Cache,
        quarter: Quarter,
        rows: LineSet,
        other_held: &'a Held,
    ) -> Self {
        Self { quarter, rows, placements: cache.get(quarter, rows), other_held }
    }

    /// The groups, in the order of the other colour's held groups. Each uses the columns that
    /// its held group leaves.
    pub(super) fn groups(&self) -> impl Iterator<Item = &[Placement]> {
        let taken = self.other_held.columns.iter();
        taken.map(|taken| self.placements.group(taken.lines.complement()))
    }
}
