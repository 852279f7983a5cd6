//! What the theory needs to know of a kind of move.

use std::iter;

use nqueens_hill_climbing::Order;

/// In place of a cost, for an index that is no board.
pub(crate) const UNLISTED: u8 = u8::MAX;

/// The boards of one size that a kind of move connects. A board has at most 64 moves.
pub(crate) trait Space: Sync {
    type Board: Copy + Default + Ord + Send + Sync;

    fn new(n: usize) -> Self;

    /// How many moves each board has.
    fn moves(&self) -> u32;

    /// The cost at each index.
    fn costs(&self) -> Vec<u8>;

    fn board(&self, index: usize) -> Self::Board;

    fn index(&self, board: Self::Board) -> usize;

    /// The board and its three reflections that keep a queen in each column. Some may be equal.
    fn images(&self, board: Self::Board) -> [Self::Board; 4];

    fn gains(&self, board: Self::Board) -> impl Gains;

    /// The first of some `moves` from `board`.
    fn first(&self, board: Self::Board, moves: MoveSet, order: Order) -> usize;

    /// The board after the move of this `number`.
    fn after(&self, board: Self::Board, number: usize) -> Self::Board;

    /// The boards that some `moves` lead to.
    #[inline]
    fn successors(&self, board: Self::Board, moves: MoveSet) -> impl Iterator<Item = Self::Board> {
        moves.numbers().map(move |number| self.after(board, number))
    }

    /// Whether a board is the *representative* of its reflections, which is the least of them.
    #[inline]
    fn is_representative(&self, board: Self::Board) -> bool {
        self.images(board).iter().all(|&image| board <= image)
    }
}

/// By how much each move from a board lowers its cost.
pub(crate) trait Gains {
    /// The moves that gain this much or more.
    fn at_least(&self, gain: u8) -> Option<MoveSet>;

    /// No move gains more.
    fn bound(&self) -> u8;

    /// The best moves, if they improve.
    #[inline]
    fn best(&self) -> Option<MoveSet> {
        (1..=self.bound()).rev().find_map(|gain| self.at_least(gain))
    }
}

/// One move or more, as a bit for the number of each.
#[derive(Clone, Copy)]
pub(crate) struct MoveSet(u64);

impl MoveSet {
    #[inline]
    pub(crate) fn new(bits: u64) -> Option<Self> {
        (bits != 0).then_some(Self(bits))
    }

    #[inline]
    pub(crate) fn only(number: usize) -> Self {
        Self(1 << number)
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub(crate) fn lowest(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// The highest number below `limit`, or else the lowest of all.
    #[inline]
    pub(crate) fn last_before(self, limit: usize) -> usize {
        (self.0 & ((1 << limit) - 1) | 1 << self.lowest()).ilog2() as usize
    }

    #[inline]
    pub(crate) fn numbers(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let number = self.lowest();
            self.0 &= self.0.checked_sub(1)?;
            Some(number)
        })
    }
}
