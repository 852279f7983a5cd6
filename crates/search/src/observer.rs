//! How a caller watches a trial.
//!
//! A search reports each start and each step as an [`Event`]. Searches are generic over their
//! observer, so a trial that nobody watches does no work for events at all.

use nqueens_board::{BoardView, Square};

use crate::{Run, Stop};

/// Watches a trial, to trace it or to record its progress. Any `FnMut(&Event)` is one.
pub trait Observer {
    /// Called with each start and after each step.
    fn observe(&mut self, event: &Event<'_>);

    /// Whether events are wanted at all. A solver can skip preparing those that are not.
    #[inline]
    fn is_observing(&self) -> bool {
        true
    }

    /// Whether [details](Event::detail) are wanted, which take time to work out.
    #[inline]
    fn wants_details(&self) -> bool {
        self.is_observing()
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
    /// What else the search knew, where the boards do not show it.
    pub detail: Option<Detail<'a>>,
    /// The cost of each board of a population. It is empty for a search that has only one board.
    pub population_costs: &'a [u32],
}

impl<'a> Event<'a> {
    /// An event for the end of a trial that could not be watched. No earlier state of it is known.
    #[doc(hidden)]
    pub fn of_result(run: &Run, board: BoardView<'a>) -> Self {
        Self {
            change: Change::Start,
            board,
            cost: run.cost,
            steps: run.steps,
            evaluations: run.evaluations,
            detail: None,
            population_costs: &[],
        }
    }

    /// The mean cost of the population, if the search has one.
    pub fn mean_cost(&self) -> Option<f64> {
        let costs = self.population_costs;
        let total: u64 = costs.iter().copied().map(u64::from).sum();
        (!costs.is_empty()).then(|| total as f64 / costs.len() as f64)
    }
}

/// What explains an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail<'a> {
    /// A restart, and why the attempt before it ended.
    After(Stop),
    /// A move of equal cost.
    Sideways {
        /// How many consecutive sideways moves there have been, including this one.
        count: u64,
        /// How many consecutive ones are allowed.
        limit: u64,
    },
    /// A move was proposed, and taken unless the change is [`Change::Stay`].
    Proposal {
        /// The move.
        proposed: Change,
        /// How far it raises the energy, which is the cost unless the search has another.
        rise: i64,
        /// The chance that it had of being taken.
        chance: f64,
        /// The temperature, if that set the chance.
        temperature: Option<f64>,
    },
    /// The squares that queens have left in the last few steps, and may not go back to.
    Tabu(&'a [Square]),
    /// The squares that inference has left for the queens still to come.
    Open(&'a [Square]),
    /// A search that holds a whole board met a dead end, and took back this many queens before the
    /// step. This detail costs no time, so it is given even if details are not wanted.
    TakenBack(u64),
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

    fn wants_details(&self) -> bool {
        (**self).wants_details()
    }
}
