//! Counts the ways to place the last few queens.
//!
//! So near the end, it takes longer to choose the best line than to try them in order. This search
//! goes from left to right, and keeps the attacks in three bit masks.

use nqueens_search::Cancel;

use crate::line::{Axis, Line};
use crate::mask::{Attacks, Mask};
use crate::search::Grid;

/// A column with an open square.
struct Column<M> {
    open: M,
    /// How far right it is of the one before.
    gap: u32,
}

pub(super) struct Endgame<'a, M> {
    cancel: &'a Cancel,
    columns: Vec<Column<M>>,
}

impl<'a, M: Mask> Endgame<'a, M> {
    pub(super) fn new(cancel: &'a Cancel) -> Self {
        Self { cancel, columns: Vec::new() }
    }

    /// The ways to add the missing queens so that none attacks another. The result is too low if
    /// the count is cancelled. The grid must be neither complete nor stuck.
    pub(super) fn count(&mut self, grid: &Grid<M>) -> u128 {
        let mut previous = 0;
        self.columns.clear();
        for index in grid.live(Axis::Columns).members() {
            let open = grid.open(Line::column(index));
            self.columns.push(Column { open, gap: index - previous });
            previous = index;
        }
        self.completions(&self.columns, grid.missing() as usize, Attacks::default())
    }

    /// The ways to put `queens` on `columns`.
    #[inline(always)]
    fn completions(&self, columns: &[Column<M>], queens: usize, mut attacks: Attacks<M>) -> u128 {
        let mut total = 0;
        for (index, column) in columns[..=columns.len() - queens].iter().enumerate() {
            attacks = attacks.after(column.gap);
            let rows = column.open & attacks.safe();
            if queens == 1 {
                total += u128::from(rows.len());
            } else if !rows.is_empty() {
                total += self.after_one_of(rows, &columns[index + 1..], queens - 1, attacks);
            }
        }
        total
    }

    /// The sum of the completions after a queen on each of `rows`.
    fn after_one_of(
        &self,
        rows: M,
        columns: &[Column<M>],
        queens: usize,
        attacks: Attacks<M>,
    ) -> u128 {
        if self.cancel.is_cancelled() {
            return 0;
        }
        rows.members().map(|row| self.completions(columns, queens, attacks.with(row))).sum()
    }
}
