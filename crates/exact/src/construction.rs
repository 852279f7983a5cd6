//! The solver [`Construction`], which needs no search.
//!
//! It works on a [`Strip`]: a part of the board that has one column for each queen. Most of the
//! code deals with a trial that is stopped early. That trial must still report a whole board and
//! its true cost, and on a board of millions of queens it must do so quickly.

use nqueens_board::{BoardView, Problem, Strip};
use nqueens_search::{
    Budget, Change, Observer, Run, Runner, Seed, Solver, SolverError, Stop, Trial, Unobserved,
};

use crate::accept::require_no_start;

/// Writes down a solution from a formula, with no search.
///
/// It takes any number of queens on any rectangle, under the classic rules and with nothing fixed
/// or blocked. Each queen written down is one step and one evaluation.
///
/// ```
/// use nqueens_exact::{Construction, Seed, Solver};
///
/// assert!(Construction::new().solve(100_000, Seed::new(0))?.is_solved());
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Construction;

impl Construction {
    /// The most rows, or columns, that it takes. The rows of so many queens take 400 MB.
    const MAX_SIDE: u32 = 100_000_000;

    /// The solver. It has no parameters.
    pub fn new() -> Self {
        Self
    }
}

impl Solver for Construction {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        require_no_start(problem)?;
        SolverError::require_plain(problem, Self::MAX_SIDE)?;
        if problem.is_constrained() {
            return Err(SolverError::Unsupported(
                "this algorithm takes no fixed queens or blocked squares. Leave them out, or use \
                 `backtracking`"
                    .into(),
            ));
        }
        Ok(Box::new(Constructor::new(problem)))
    }

    fn is_deterministic(&self) -> bool {
        true
    }
}

/// The row of the queen in `column` of an `n` × `n` solution, for any `n` but 2 and 3.
///
/// This is the construction of Hoffman, Loessi and Moore (1969): two staircases of knight's moves,
/// which leave the main diagonal free for one more queen in the corner when `n` is odd.
#[inline]
fn row(n: u32, column: u32) -> u32 {
    let even = n - n % 2;
    let half = even / 2;
    if column == even {
        even
    } else if even % 6 != 2 {
        if column < half { 2 * column + 1 } else { 2 * (column - half) }
    } else {
        let wrapped = |row: u32| if row < even { row } else { row - even };
        let shifted = |column| wrapped(2 * column + half - 1);
        if column < half { shifted(column) } else { even - 1 - shifted(even - 1 - column) }
    }
}

/// The same for any strip. Two or three queens need a spare row; without it the last has no place.
#[inline]
fn row_in(strip: Strip, column: u32) -> u32 {
    match (strip.rows(), strip.columns()) {
        (_, 2) | (3, 3) => 2 * column,
        (_, 3) => [1, 3, 0][column as usize],
        (_, n) => row(n, column),
    }
}

struct Constructor {
    problem: Problem,
    /// The row of each queen.
    rows: Vec<u32>,
    /// How many queens are on the board.
    queens: usize,
    /// How far `rows` has been written to. The zeros beyond take no memory or time.
    written: usize,
}

impl Constructor {
    fn new(problem: &Problem) -> Self {
        let rows = vec![0; problem.queens() as usize];
        Self { problem: problem.clone(), rows, queens: 0, written: 0 }
    }

    fn run_with(&mut self, seed: Seed, budget: &Budget, observer: impl Observer) -> Run {
        let Self { problem, rows, queens, written } = self;
        let strip = problem.strip();
        let mut trial = Trial::new(problem, seed, budget, observer);
        let ending = write_down(strip, rows, &mut trial);
        let placed = trial.steps() as usize;
        let written_before = std::mem::replace(written, rows.len());
        *queens = rows.len();
        let cost = match ending {
            Ok(()) => 0,
            // Any board with a lone queen would seem to be a solution.
            Err(_) if rows.len() == 1 => {
                *queens = 0;
                0
            }
            Err(stop)
                if placed + 1 == rows.len()
                    || trial.has_time_to_complete(stop, (rows.len() - placed) as u64) =>
            {
                add_missing_queens(strip, rows, placed)
            }
            // There is no time to go on with the formula, so the other queens stay on row 0.
            Err(_) => {
                rows[placed..written_before.max(placed)].fill(0);
                *written = placed;
                cost_with_rest_on_first_row(&rows[..placed], strip.columns())
            }
        };
        trial.finish(ending.err().unwrap_or(Stop::Solved), strip.view(&rows[..*queens]), cost)
    }
}

fn write_down(
    strip: Strip,
    rows: &mut [u32],
    trial: &mut Trial<'_, impl Observer>,
) -> Result<(), Stop> {
    trial.report_start(strip.view(&[]), 0);
    if matches!((strip.rows(), strip.columns()), (2, 2) | (3, 3)) {
        return Err(Stop::NoSolution);
    }
    for column in 0..strip.columns() {
        trial.step(1)?;
        let row = row_in(strip, column);
        rows[column as usize] = row;
        let board = strip.view(&rows[..=column as usize]);
        trial.report(Change::Place(strip.square(row, column)), board, 0);
    }
    Ok(())
}

/// Makes an unsolved board whole, and returns its cost, without the slow recount of a large board.
///
/// The formula goes on, but the last queen joins the first one's row, since the trial did not find
/// a solution and must not seem to have. Every attacking pair then includes that queen.
fn add_missing_queens(strip: Strip, rows: &mut [u32], placed: usize) -> u64 {
    let last = strip.columns() - 1;
    for column in placed as u32..last {
        rows[column as usize] = row_in(strip, column);
    }
    let row = rows[0];
    rows[last as usize] = row;
    let mut attackers = 0;
    for (column, &other_row) in (0..last).zip(&*rows) {
        attackers += u64::from(other_row == row || other_row.abs_diff(row) == last - column);
    }
    attackers
}

/// The cost when the `placed` queens do not attack each other, and the other `columns` have theirs
/// on row 0.
fn cost_with_rest_on_first_row(placed: &[u32], columns: u32) -> u64 {
    let rest = placed.len() as u32..columns;
    // A placed queen attacks one of the rest if its rising diagonal meets row 0 among them.
    let crossings = (0..).zip(placed).filter(|&(column, row)| rest.contains(&(column + row)));
    let on_first_row = rest.len() as u64 + u64::from(placed.contains(&0));
    crossings.count() as u64 + on_first_row * (on_first_row - 1) / 2
}

impl Runner for Constructor {
    fn run(&mut self, seed: Seed, budget: &Budget, observer: Option<&mut dyn Observer>) -> Run {
        match observer {
            Some(observer) => self.run_with(seed, budget, observer),
            None => self.run_with(seed, budget, Unobserved),
        }
    }

    fn board(&self) -> BoardView<'_> {
        self.problem.strip().view(&self.rows[..self.queens])
    }
}
