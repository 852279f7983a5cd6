//! What a hill climber needs from a kernel, which is the code that finds its moves.
//!
//! A kernel first *marks* the moves that qualify, such as the best ones. The hill climber then
//! picks one of the marked moves by its number. So the rules for picking are written once, for all
//! kernels.

/// A queen's column, and the row that it would move to.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) column: u32,
    pub(super) row: u32,
}

/// How many of the moves that qualify have to be marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Only those in the first column that has any. That is enough to take the first move.
    FirstColumn,
    /// All of them, to take a random one.
    All,
}

/// A kernel's buffers, which are kept from one attempt to the next.
pub(super) trait Kernel: Send + 'static {
    type Moves<'a>: Neighbourhood;

    /// The neighbourhood of a board, and the board's cost.
    fn start(&mut self, queens: &[u32]) -> (Self::Moves<'_>, u64);
}

/// The moves from the current board. A move's gain is the amount by which it lowers the cost.
///
/// Each marking replaces the last. Marked moves are numbered by column, then by row.
pub(super) trait Neighbourhood {
    /// Marks the moves that gain at least `gain`, and tells whether there are any.
    fn mark(&mut self, gain: u32, extent: Extent) -> bool;

    /// Marks the best moves and returns their gain, unless every move raises the cost.
    fn mark_best(&mut self, extent: Extent) -> Option<u32>;

    /// How many moves are marked.
    fn marked(&self) -> u32;

    /// The marked move with `rank` others before it.
    fn nth(&self, rank: u32) -> Move;

    /// The first marked move.
    fn first(&self) -> Move;

    /// The first marked move, when a column is read from its queen up, and then from its queen
    /// down.
    fn first_outward(&self, queens: &[u32]) -> Move;

    /// The gain of a marked move.
    fn gain(&self, step: Move) -> u32;

    /// Makes a move.
    fn shift(&mut self, step: Move);
}
