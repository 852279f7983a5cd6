//! Evaluates all the moves from a board, a queen at a time.
//!
//! Each move is *listed under* one queen, so that a scan meets it once. A swap is listed under the
//! earlier of its two queens.

use nqueens_search::Rng;

use super::Walker;
use crate::Move;

impl Walker {
    /// The change in cost that marks a move as not allowed, such as one onto a blocked square.
    pub const CLOSED: i32 = i32::MAX;

    /// How each move that is listed under `queen` would change the cost.
    ///
    /// Shifts go from the top row down. Swaps are with each later queen, and then with each empty
    /// row.
    pub fn changes(&mut self, queen: u32) -> &[i32] {
        self.evaluate_choices(queen, self.listed_elsewhere(queen));
        &self.changes
    }

    #[inline]
    pub(crate) fn latest_changes(&mut self) -> &mut [i32] {
        &mut self.changes
    }

    /// The move at an `index` of [`changes`](Self::changes).
    #[inline]
    pub fn listed(&self, queen: u32, index: usize) -> Move {
        self.choice(queen, self.listed_elsewhere(queen) + index as u32)
    }

    /// The reverse of [`listed`](Self::listed).
    pub(crate) fn index_of(&self, Move { queen, to }: Move) -> usize {
        (to - u32::from(to > self.stay_target(queen)) - self.listed_elsewhere(queen)) as usize
    }

    /// How many of the moves that are listed under `queen` are shifts to a row above it. They come
    /// first.
    pub(crate) fn upward(&self, queen: u32) -> usize {
        (self.stay_target(queen) - self.listed_elsewhere(queen)) as usize
    }

    /// How many moves a scan lists before those of `queen`.
    pub(crate) fn listed_before(&self, queen: u32) -> u64 {
        let earlier_choices = u64::from(queen) * u64::from(self.choices());
        // A swap between two earlier queens is a choice of both, but it is listed once.
        let swappers = u64::from(self.listed_elsewhere(queen));
        earlier_choices - swappers * swappers.saturating_sub(1) / 2
    }

    /// One of the best moves that `queen` takes part in, chosen at random. To stay where it is
    /// counts as a move that keeps the cost, and gives `None`.
    pub fn best_for(&mut self, queen: u32, rng: &mut Rng) -> Option<Move> {
        self.evaluate_choices(queen, 0);
        let (least, ties) = self.least(i32::MIN);
        if least > 0 {
            return None;
        }
        let rank = rng.below(ties + u32::from(least == 0));
        let mut best = (0..).zip(&self.changes).filter(|&(_, &change)| change == least);
        best.nth(rank as usize).map(|(index, _)| self.choice(queen, index))
    }

    /// The least of the latest changes, and how many moves have it. Every change up to `floor`
    /// counts as `floor`.
    #[inline]
    pub(crate) fn least(&self, floor: i32) -> (i32, u32) {
        self.cpu.run(
            #[inline(always)]
            || {
                let least = self.changes.iter().copied().fold(Self::CLOSED, i32::min).max(floor);
                (least, self.changes.iter().map(|&change| u32::from(change <= least)).sum())
            },
        )
    }

    /// Whether it swaps on a plain problem that has no empty row.
    #[inline]
    pub(crate) fn has_only_plain_swaps(&self) -> bool {
        self.is_swapping()
            && self.domain.problem().is_plain()
            && self.strip.rows() == self.strip.columns()
    }

    /// How many of a queen's moves are listed under other queens. Those are its swaps with earlier
    /// ones.
    #[inline]
    fn listed_elsewhere(&self, queen: u32) -> u32 {
        if self.is_swapping() { queen } else { 0 }
    }

    /// Fills `changes` for the moves that `queen` takes part in, from the one at index `first` on.
    fn evaluate_choices(&mut self, queen: u32, first: u32) {
        let mut changes = std::mem::take(&mut self.changes);
        changes.resize((self.choices() - first) as usize, 0);
        let done = if self.is_swapping() {
            self.evaluate_plain_swaps(queen, first, &mut changes)
        } else {
            self.evaluate_shifts(queen, &mut changes)
        };
        // The moves that could not be evaluated in vectors go one by one.
        for (index, entry) in (first..).zip(&mut changes).skip(done) {
            *entry = match self.with_change(self.choice(queen, index)) {
                Some((_, change)) => change as i32,
                None => Self::CLOSED,
            };
        }
        self.changes = changes;
    }

    /// Evaluates all the shifts of a queen in vectors, and returns how many there are.
    fn evaluate_shifts(&self, queen: u32, changes: &mut [i32]) -> usize {
        let column = self.column(queen);
        let own_row = self.stay_target(queen) as usize;
        self.cpu.run(
            #[inline(always)]
            || {
                let mut on_own_row = [0];
                self.position.costs_in_column(column, own_row, &mut on_own_row);
                let own_cost = on_own_row[0] - 3;
                let (above, below) = changes.split_at_mut(own_row);
                self.position.costs_in_column(column, 0, above);
                self.position.costs_in_column(column, own_row + 1, below);
                for change in changes.iter_mut() {
                    *change -= own_cost;
                }
            },
        );
        for &to in self.domain.blocked(column) {
            changes[self.index_of(Move { queen, to })] = Self::CLOSED;
        }
        changes.len()
    }

    /// Evaluates a queen's swaps with later queens in vectors, and returns how many it has done.
    /// That is 0 unless the problem is plain and just those swaps come first.
    fn evaluate_plain_swaps(&mut self, queen: u32, first: u32, changes: &mut [i32]) -> usize {
        if first != queen || !self.domain.problem().is_plain() {
            return 0;
        }
        if self.line_totals.is_empty() {
            self.line_totals.extend(self.position.line_totals());
        }
        self.cpu.run(
            #[inline(always)]
            || self.position.swap_changes(queen, &self.line_totals, changes),
        );
        (self.queens() - queen - 1) as usize
    }
}
