//! What a climber asks of the code that looks at its moves.

/// A queen's column, and the row that she would move to.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) column: u32,
    pub(super) row: u32,
}

/// How many of the moves that qualify have to be marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Those in the first column that has any.
    FirstColumn,
    All,
}

/// What is kept from one climb to the next.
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

    /// The first marked move, when a column is read from its queen up, and then from her down.
    fn first_outward(&self, queens: &[u32]) -> Move;

    /// The gain of a marked move.
    fn gain(&self, step: Move) -> u32;

    /// Makes a move.
    fn shift(&mut self, step: Move);
}
