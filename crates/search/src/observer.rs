use nqueens_board::{BoardView, Square};

/// Watches a trial, to trace it or to record its progress. Any `FnMut(&Event)` is one.
pub trait Observer {
    /// Called with each start and after each step.
    fn observe(&mut self, event: &Event<'_>);

    /// Whether events are wanted at all. A solver can skip preparing those that are not.
    #[inline]
    fn is_observing(&self) -> bool {
        true
    }
}

/// A state that a trial has just reached.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// What led to it.
    pub change: Change,
    /// The current board; for a population, its best.
    pub board: BoardView<'a>,
    /// That board's cost.
    pub cost: u64,
    /// The trial's steps so far.
    pub steps: u64,
    /// The trial's evaluations so far.
    pub evaluations: u64,
}

/// What led to an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The first attempt began.
    Start,
    /// A later attempt began.
    Restart,
    /// A queen moved from the first square to the second.
    Move(Square, Square),
    /// The queens that stood on these squares exchanged rows (or columns, on a wide board).
    Swap(Square, Square),
    /// A step left the board as it was.
    Stay,
    /// A population was replaced by the next.
    Generation,
    /// A queen was added, after taking back any that led nowhere.
    Place(Square),
}

/// The observer of a trial that nobody watches. It compiles to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline]
    fn observe(&mut self, _: &Event<'_>) {}

    #[inline]
    fn is_observing(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Event<'_>)> Observer for F {
    fn observe(&mut self, event: &Event<'_>) {
        self(event);
    }
}

impl Observer for &mut (dyn Observer + '_) {
    fn observe(&mut self, event: &Event<'_>) {
        (**self).observe(event);
    }
}
