//! A trial, as a Python function sees it.
//!
//! The function calls it to get boards and to count its work. It remembers the best board that it
//! has seen, which is the answer if the budget ends before the function returns.

use nqueens_harness::{Change, Seed, Stop};
use nqueens_model::Domain;
use pyo3::exceptions::{PyBaseException, PyRuntimeError};
use pyo3::prelude::*;

use crate::costs::{CostedBoard, add_violations, move_costs, on_strip, read_whole_board};
use crate::meter::{METER, Work};

pyo3::create_exception!(
    nqueens,
    BudgetEnded,
    PyBaseException,
    "Stops a solver whose budget has ended. `except Exception` does not catch it."
);

/// One trial of your solver. It gives you a start and random numbers, and counts your work.
///
/// A board is a list, tuple or array with the row of the queen in each column. Rows count from 0.
/// Once the budget has ended, every method that counts raises `BudgetEnded`.
#[pyclass(module = "nqueens")]
pub(crate) struct Trial {
    domain: Domain,
    seed: Seed,
    rng: Option<Py<PyAny>>,
    start: Vec<u32>,
    pub(crate) current: CostedBoard,
    /// The best of the boards that the function has been given or has shown.
    pub(crate) best: CostedBoard,
    pub(crate) restarts: u64,
    /// Why the function was told to stop.
    pub(crate) stop: Option<Stop>,
    pub(crate) is_over: bool,
}

#[pymethods]
impl Trial {
    /// The number of queens.
    #[getter]
    fn n(&self) -> u32 {
        self.domain.strip().columns()
    }

    /// The number of rows that a queen can choose from. It is `n`, unless the board is larger.
    #[getter]
    fn rows(&self) -> u32 {
        self.domain.strip().rows()
    }

    /// The (row, column) of each queen that must stay.
    #[getter]
    fn fixed(&self) -> Vec<(u32, u32)> {
        let problem = self.domain.problem();
        on_strip(problem, problem.fixed()).collect()
    }

    /// The (row, column) of each square that cannot have a queen.
    #[getter]
    fn blocked(&self) -> Vec<(u32, u32)> {
        let problem = self.domain.problem();
        on_strip(problem, problem.blocked()).collect()
    }

    /// The seed of this trial. The same seed repeats the trial.
    #[getter]
    fn seed(&self) -> u64 {
        self.seed.get()
    }

    /// A `random.Random` that depends on the seed alone.
    #[getter]
    fn rng(&mut self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let rng = match self.rng.take() {
            Some(rng) => rng,
            None => py.import("random")?.call_method1("Random", (self.seed.get(),))?.unbind(),
        };
        Ok(self.rng.insert(rng).clone_ref(py))
    }

    /// The board that the built-in hill climbers start this trial from.
    fn start(&self) -> Vec<u32> {
        self.start.clone()
    }

    /// Counts a restart, and returns a new random board.
    fn restart(&mut self) -> PyResult<Vec<u32>> {
        self.spend(Work::BeforeStep(0))?;
        self.restarts += 1;
        let mut rows = self.start();
        METER.with(|meter| meter.draw(&self.domain, &mut rows));
        self.set_current(Change::Restart, CostedBoard::new(self.domain.problem(), rows.clone()));
        Ok(rows)
    }

    /// The number of attacking pairs. This counts one evaluation.
    ///
    /// Each missing fixed queen and each queen on a blocked square adds 1 to the cost.
    fn cost(slf: &Bound<'_, Self>, board: &Bound<'_, PyAny>) -> PyResult<u64> {
        let board = Self::read_board(slf, board)?;
        let mut this = slf.try_borrow_mut()?;
        this.spend(Work::Evaluation)?;
        this.keep_if_best(&board);
        Ok(board.cost)
    }

    /// `costs[column][row]` is the cost after the queen in that column moves to that row.
    ///
    /// This counts one evaluation for each move. A queen's own row has the cost of `board`.
    fn move_costs(slf: &Bound<'_, Self>, board: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<u64>>> {
        let rows = read_whole_board(slf.borrow().domain.problem(), board)?;
        let mut this = slf.try_borrow_mut()?;
        let strip = this.domain.strip();
        this.spend(Work::BeforeStep(strip.moves()))?;
        let problem = this.domain.problem();
        let mut costs = move_costs(strip, rows.clone(), problem.rules())?;
        if problem.is_constrained() {
            add_violations(problem, &rows, &mut costs);
        }
        // A queen's own row has the cost of the board itself.
        let cost = costs[0][rows[0] as usize];
        this.keep_if_best(&CostedBoard { rows, cost });
        Ok(costs)
    }

    /// Counts a step that led to `board`. Without `board`, the step left the board as it was.
    #[pyo3(signature = (board=None))]
    fn step(slf: &Bound<'_, Self>, board: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let board = match board {
            Some(board) => Self::read_board(slf, board)?,
            None => slf.borrow().current.clone(),
        };
        let mut this = slf.try_borrow_mut()?;
        this.spend(Work::Step)?;
        let change = this.change_to(&board.rows);
        this.set_current(change, board);
        Ok(())
    }
}

impl Trial {
    pub(crate) fn new(domain: &Domain, seed: Seed, start: CostedBoard) -> Self {
        Self {
            domain: domain.clone(),
            seed,
            rng: None,
            start: start.rows.clone(),
            current: start.clone(),
            best: start,
            restarts: 0,
            stop: None,
            is_over: false,
        }
    }

    /// Reading a board can run Python code, so the trial is not held for writing meanwhile.
    fn read_board(slf: &Bound<'_, Self>, board: &Bound<'_, PyAny>) -> PyResult<CostedBoard> {
        CostedBoard::read(slf.borrow().domain.problem(), board)
    }

    fn spend(&mut self, work: Work) -> PyResult<()> {
        if self.is_over || !METER.is_set() {
            return Err(PyRuntimeError::new_err(
                "A `Trial` can be used only while its function runs, and only on that function's \
                 thread. Do not keep it for later, or pass it to another thread.",
            ));
        }
        if self.stop.is_none() {
            self.stop = METER.with(|meter| meter.spend(work)).err();
        }
        match self.stop {
            Some(stop) => Err(BudgetEnded::new_err(stop.name())),
            None => Ok(()),
        }
    }

    /// Keeps `board` if it is the best so far.
    fn keep_if_best(&mut self, board: &CostedBoard) {
        if board.cost < self.best.cost {
            self.best = board.clone();
        }
    }

    /// Makes `board` the current one, and tells the observer.
    fn set_current(&mut self, change: Change, board: CostedBoard) {
        METER.with(|meter| meter.report(change, self.domain.strip().view(&board.rows), board.cost));
        self.keep_if_best(&board);
        self.current = board;
    }

    /// The move from the current board to `rows`. A trace shows a larger change as a new
    /// generation.
    fn change_to(&self, rows: &[u32]) -> Change {
        let strip = self.domain.strip();
        let old = &self.current.rows;
        let square = |rows: &[u32], column: usize| strip.square(rows[column], column as u32);
        let mut moved = (0..rows.len()).filter(|&column| old[column] != rows[column]);
        match (moved.next(), moved.next(), moved.next()) {
            (None, ..) => Change::Stay,
            (Some(column), None, _) => Change::Move(square(old, column), square(rows, column)),
            (Some(left), Some(right), None)
                if old[left] == rows[right] && old[right] == rows[left] =>
            {
                Change::Swap(square(old, left), square(old, right))
            }
            _ => Change::Generation,
        }
    }
}
