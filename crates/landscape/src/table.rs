//! Where the prospect of every board is kept. This is most of the memory that exact rates need.
//!
//! A whole prospect for each board of eight queens would take over 500 MB. Each kind of hill
//! climber allows a different saving, so there are two tables.

use crate::levels::Levels;
use crate::prospect::Prospect;
use crate::space::Space;

/// The prospects of the boards, each in a numbered slot.
pub(crate) trait Table<S: Space>: Sync {
    /// One board for each slot at this `cost`, in the order of the slots.
    fn boards(&self, cost: u8) -> Vec<S::Board>;

    /// How many boards share the slot of one that [`boards`](Self::boards) listed.
    fn weight(&self, board: S::Board) -> u32;

    fn slot(&self, board: S::Board) -> usize;

    fn get(&self, slot: usize) -> Prospect;

    fn set(&mut self, slot: usize, prospect: Prospect);
}

/// For a hill climber that picks at random. It treats a board and its reflections alike, so they
/// share a slot.
pub(crate) struct RandomPickTable<'a, S: Space> {
    levels: &'a Levels<S>,
    prospects: Vec<Prospect>,
}

impl<'a, S: Space> RandomPickTable<'a, S> {
    pub(crate) fn new(levels: &'a Levels<S>) -> Self {
        Self { levels, prospects: vec![Prospect::default(); levels.representative_count()] }
    }
}

impl<S: Space> Table<S> for RandomPickTable<'_, S> {
    fn boards(&self, cost: u8) -> Vec<S::Board> {
        self.levels.representatives(cost)
    }

    #[inline]
    fn weight(&self, board: S::Board) -> u32 {
        self.levels.weight(board)
    }

    #[inline]
    fn slot(&self, board: S::Board) -> usize {
        self.levels.representative_number(board)
    }

    #[inline]
    fn get(&self, slot: usize) -> Prospect {
        self.prospects[slot]
    }

    #[inline]
    fn set(&mut self, slot: usize, prospect: Prospect) {
        self.prospects[slot] = prospect;
    }
}

/// For a hill climber that picks in a fixed order. Every board needs its own slot, but an attempt
/// from it always ends the same way, so one small number describes it.
pub(crate) struct FixedOrderTable<'a, S: Space> {
    levels: &'a Levels<S>,
    /// Twice the steps of each attempt, plus 1 if it succeeds.
    endings: Vec<u32>,
}

impl<'a, S: Space> FixedOrderTable<'a, S> {
    pub(crate) fn new(levels: &'a Levels<S>) -> Self {
        Self { levels, endings: vec![0; levels.index_count()] }
    }
}

impl<S: Space> Table<S> for FixedOrderTable<'_, S> {
    fn boards(&self, cost: u8) -> Vec<S::Board> {
        self.levels.boards(cost)
    }

    #[inline]
    fn weight(&self, _: S::Board) -> u32 {
        1
    }

    #[inline]
    fn slot(&self, board: S::Board) -> usize {
        self.levels.space.index(board)
    }

    #[inline]
    fn get(&self, slot: usize) -> Prospect {
        let steps = f64::from(self.endings[slot] / 2);
        let success = f64::from(self.endings[slot] % 2);
        let failure = 1.0 - success;
        Prospect {
            success,
            failure,
            success_steps: success * steps,
            failure_steps: failure * steps,
        }
    }

    #[inline]
    fn set(&mut self, slot: usize, prospect: Prospect) {
        let steps = prospect.success_steps + prospect.failure_steps;
        self.endings[slot] = (2.0 * steps + prospect.success) as u32;
    }
}
