//! Queens that stay in their columns.

use nqueens_board::{BoardView, Conflicts, Strip};
use nqueens_search::{Change, Observer, Rng, Trial};

use super::search::Walk;
use super::snapshot::Snapshot;
use crate::draw::{pair_below, skipping};

pub(super) struct ByColumn {
    strip: Strip,
    queens: Vec<u32>,
    conflicts: Conflicts,
    remembered: Snapshot<u32>,
}

impl ByColumn {
    pub(super) fn new(strip: Strip) -> Self {
        let queens = vec![0; strip.columns() as usize];
        let conflicts = Conflicts::new(strip.rows(), strip.columns());
        Self { strip, queens, conflicts, remembered: Snapshot::new() }
    }
}

impl Walk for ByColumn {
    const USES_STRIP: bool = true;

    /// A column, and its queen's new row.
    type Move = (u32, u32);

    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) {
        trial.draw_start(&mut self.queens);
        self.conflicts.reset(&self.queens);
        self.remembered.reset(&self.queens);
    }

    #[inline]
    fn propose(&self, rng: &mut Rng) -> (Self::Move, i64) {
        let (column, other) = pair_below(rng, self.strip.columns(), self.strip.rows() - 1);
        let from = self.queens[column as usize];
        let to = skipping(from, other);
        ((column, to), self.conflicts.change(column, from, to))
    }

    #[inline]
    fn take(&mut self, (column, to): Self::Move) -> Change {
        let from = std::mem::replace(&mut self.queens[column as usize], to);
        self.conflicts.shift(column, from, to);
        self.remembered.note_move(column);
        Change::Move(self.strip.square(from, column), self.strip.square(to, column))
    }

    #[inline]
    fn board(&self) -> BoardView<'_> {
        self.strip.view(&self.queens)
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.conflicts.cost()
    }

    fn remember(&mut self) {
        self.remembered.update(&self.queens);
    }

    fn remembered(&self) -> BoardView<'_> {
        self.strip.view(self.remembered.queens())
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Problem, Size};

    use super::*;
    use crate::testing::assert_distribution;

    #[test]
    fn every_move_is_proposed_equally_often() {
        let mut walk = ByColumn::new(Problem::new(Size::new(4, 3).unwrap()).strip());
        walk.queens = vec![0, 3, 1];
        walk.conflicts.reset(&walk.queens);
        let moves = [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (2, 0), (2, 2), (2, 3)];
        assert_distribution(moves.map(|to| (to, 1.0)), |rng| walk.propose(rng).0);
    }
}
