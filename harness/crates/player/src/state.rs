//! One state of a trace.
//!
//! An event only borrows its board from the solver, and says how that board was reached. A state
//! owns its board, and says how it was left, which is what a reader wants to know.

use nqueens_board::{BoardView, Placement, Square};
use nqueens_search::{Change, Detail, Event, Run};

/// A trace leaves out a board with more queens than this, which nobody could read. It still shows
/// the moves.
pub const MAX_QUEENS: usize = 256;
/// A trace leaves out a longer list of tabu or open squares. This is all the squares of 64x64.
const MAX_MARKED: usize = 4096;

/// A board that a search reached, and what followed.
#[derive(Debug)]
pub struct State {
    /// Its place in the whole trace.
    pub index: u64,
    /// The steps so far.
    pub step: u64,
    /// The evaluations so far.
    pub evaluations: u64,
    /// The cost of the board.
    pub cost: u64,
    /// How many queens are on the board.
    pub queens: usize,
    /// The board. It is `None` if it has more than [`MAX_QUEENS`] queens.
    pub board: Option<Placement>,
    /// The mean cost of the population, if the board is the best of one.
    pub(crate) mean_cost: Option<f64>,
    /// The squares that queens may not go back to.
    pub(crate) tabu: Option<Vec<Square>>,
    /// The squares that inference has not ruled out.
    pub(crate) open: Option<Vec<Square>>,
    /// What followed. It is `None` for the last state.
    pub next: Option<Next>,
}

/// How a state was left.
#[derive(Debug)]
pub struct Next {
    /// What was done to the board.
    pub change: Change,
    pub(crate) cost: u64,
    pub(crate) queens: usize,
    pub(crate) mean_cost: Option<f64>,
    /// The reason for the change. Lists of tabu or open squares are kept in the next state instead.
    pub(crate) detail: Option<Detail<'static>>,
}

impl State {
    /// The state that `event` reports.
    pub(crate) fn new(index: u64, event: &Event<'_>) -> Self {
        let mut state = Self::of_board(event.board, event.cost);
        state.index = index;
        state.step = event.steps;
        state.evaluations = event.evaluations;
        state.mean_cost = event.mean_cost();
        let copy_if_few =
            |squares: &[Square]| (squares.len() <= MAX_MARKED).then(|| squares.to_vec());
        match event.detail {
            Some(Detail::Tabu(squares)) => state.tabu = copy_if_few(squares),
            Some(Detail::Open(squares)) => state.open = copy_if_few(squares),
            _ => {}
        }
        state
    }

    /// The state that a trial ended in, for a solver that reports no states.
    pub(crate) fn at_end_of(run: Run, board: BoardView<'_>) -> Self {
        Self { step: run.steps, evaluations: run.evaluations, ..Self::of_board(board, run.cost) }
    }

    fn of_board(board: BoardView<'_>, cost: u64) -> Self {
        let queens = board.squares().len();
        Self {
            index: 0,
            step: 0,
            evaluations: 0,
            cost,
            queens,
            board: (queens <= MAX_QUEENS).then(|| board.into()),
            mean_cost: None,
            tabu: None,
            open: None,
            next: None,
        }
    }

    /// About how many bytes it takes once a program such as Python has read its JSON.
    pub(crate) fn bytes_when_read(&self) -> usize {
        // These are rough sizes of Python's objects: a dictionary with a sentence in it, an integer
        // in a list, and a list of two integers.
        const STATE: usize = 2000;
        const QUEEN: usize = 32;
        const MARKED_SQUARE: usize = 100;
        let queens = if self.board.is_some() { self.queens } else { 0 };
        let marked: usize = self.tabu.iter().chain(&self.open).map(Vec::len).sum();
        STATE + QUEEN * queens + MARKED_SQUARE * marked
    }

    /// The queens that a backtracking search took back before its next step.
    pub(crate) fn taken_back(&self) -> u64 {
        let Some(next) = &self.next else { return 0 };
        match (next.change, next.detail) {
            (Change::Place(_), _) => (self.queens + 1).saturating_sub(next.queens) as u64,
            (_, Some(Detail::TakenBack(queens))) => queens,
            _ => 0,
        }
    }

    /// Records that `event` came next.
    pub(crate) fn followed_by(self, event: &Event<'_>) -> Self {
        // The details that borrow nothing are copied, so that they outlive the event.
        let detail = event.detail.and_then(|detail| match detail {
            Detail::After(stop) => Some(Detail::After(stop)),
            Detail::TakenBack(queens) => Some(Detail::TakenBack(queens)),
            Detail::Sideways { count, limit } => Some(Detail::Sideways { count, limit }),
            Detail::Proposal { proposed, rise, chance, temperature } => {
                Some(Detail::Proposal { proposed, rise, chance, temperature })
            }
            _ => None,
        });
        let queens = event.board.squares().len();
        let next = Next {
            change: event.change,
            cost: event.cost,
            queens,
            mean_cost: event.mean_cost(),
            detail,
        };
        Self { next: Some(next), ..self }
    }
}

/// The name of a change in JSON, and the squares that it concerns.
pub(crate) fn name_and_squares(change: Change) -> (&'static str, Vec<Square>) {
    match change {
        Change::Move(from, to) => ("move", vec![from, to]),
        Change::Swap(one, other) => ("swap", vec![one, other]),
        Change::Place(square) => ("place", vec![square]),
        Change::Stay => ("stay", Vec::new()),
        Change::Generation => ("generation", Vec::new()),
        Change::Start | Change::Restart => ("restart", Vec::new()),
        _ => ("step", Vec::new()),
    }
}
