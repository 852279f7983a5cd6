//! The costs of a function's boards.
//!
//! A built-in search never leaves a fixed queen or uses a blocked square, but a function may. Each
//! such violation adds one to the cost, so that only a solution has a cost of 0.

use nqueens_board::{Board, Problem, Rules, Square, Strip};
use nqueens_text::show::grouped;
use pyo3::prelude::*;

use crate::error::bad_input;
use crate::rows::read_rows;

/// The most moves or attacks that are listed at once. Python needs about a gigabyte for so many.
pub(crate) const MAX_LISTED: u64 = 25_000_000;

/// The row of each column's queen, and the cost of that board.
#[derive(Clone)]
pub(crate) struct CostedBoard {
    pub(crate) rows: Vec<u32>,
    pub(crate) cost: u64,
}

impl CostedBoard {
    pub(crate) fn new(problem: &Problem, rows: Vec<u32>) -> Self {
        let board = problem.strip().view(&rows);
        let is_missing = |&(row, column): &(u32, u32)| rows[column as usize] != row;
        let is_blocked = |queen: &Square| problem.blocked().binary_search(queen).is_ok();
        let missing = on_strip(problem, problem.fixed()).filter(is_missing).count();
        let blocked = board.squares().filter(is_blocked).count();
        let cost = board.cost(problem.rules()) + (missing + blocked) as u64;
        Self { rows, cost }
    }

    pub(crate) fn read(problem: &Problem, board: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self::new(problem, read_whole_board(problem, board)?))
    }
}

/// The rows of a board that has all the queens of `problem`.
pub(crate) fn read_whole_board(problem: &Problem, board: &Bound<'_, PyAny>) -> PyResult<Vec<u32>> {
    let rows = read_rows(board, problem.strip().rows())?;
    let queens = problem.queens();
    if rows.len() != queens as usize {
        let given = rows.len();
        return Err(bad_input(format!(
            "The board has {given} queens, but it needs {queens}. Give one row for each column."
        )));
    }
    Ok(rows)
}

/// The row and the column of each square, as a function sees them. A function's board has a queen
/// in every column. So if a board is wider than it is high, its rows and columns are swapped.
pub(crate) fn on_strip(problem: &Problem, squares: &[Square]) -> impl Iterator<Item = (u32, u32)> {
    let strip = problem.strip();
    squares.iter().map(move |square| {
        let turned = strip.square(square.row, square.column);
        (turned.row, turned.column)
    })
}

/// For each column, the cost with its queen on each row.
pub(crate) fn move_costs(strip: Strip, rows: Vec<u32>, rules: Rules) -> PyResult<Vec<Vec<u64>>> {
    if strip.moves() > MAX_LISTED {
        return Err(bad_input(format!(
            "This board has too many moves to list their costs. The limit is {}. Use a smaller \
             board.",
            grouped(MAX_LISTED)
        )));
    }
    let board = Board::with_rows(strip.rows(), rows).map_err(bad_input)?;
    Ok(board.successor_costs(rules).collect())
}

/// Adds to the cost of each move from `rows` the violations that the board has after it.
pub(crate) fn add_violations(problem: &Problem, rows: &[u32], costs: &mut [Vec<u64>]) {
    // What a queen on each row of each column would add.
    let mut violations = vec![vec![0; problem.strip().rows() as usize]; rows.len()];
    for (row, column) in on_strip(problem, problem.fixed()) {
        violations[column as usize].fill(1);
        violations[column as usize][row as usize] = 0;
    }
    for (row, column) in on_strip(problem, problem.blocked()) {
        violations[column as usize][row as usize] += 1;
    }
    let present = |column: usize| violations[column][rows[column] as usize];
    let total: u64 = (0..rows.len()).map(present).sum();
    for (column, column_costs) in costs.iter_mut().enumerate() {
        let in_other_columns = total - present(column);
        for (cost, in_this_column) in column_costs.iter_mut().zip(&violations[column]) {
            *cost += in_other_columns + in_this_column;
        }
    }
}
