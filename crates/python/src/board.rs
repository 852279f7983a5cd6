//! Boards, to and from Python.
//!
//! A [`Position`] is what a Python `Board` holds. Its size, rules and text are read by the same
//! code as those of a command, so they take the same values and get the same errors.

use nqueens_board::{Notation, Placement, Problem, Rules, Size, Square};
use nqueens_plan::assemble::empty_board;
use nqueens_text::boards::log::Log;
use nqueens_text::boards::{self, ReadingOptions, Text};
use nqueens_text::names;
use nqueens_text::show::grouped;
use nqueens_text::value::{self, ToValue};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Deserialize;

use crate::costs::{MAX_LISTED, move_costs};
use crate::error::{bad_board, bad_input};
use crate::keywords::{self, Boards};
use crate::rows::read_rows;
use crate::wording::{board_keyword, reworded};

/// A row and a column.
type Pair = (u32, u32);

/// The keywords of `Board` and `Board.read`.
#[derive(Deserialize)]
struct Options {
    #[serde(with = "value")]
    size: Option<Size>,
    #[serde(with = "value")]
    rules: Option<Rules>,
    #[serde(with = "value")]
    queens: Option<u32>,
    #[serde(with = "value")]
    last: bool,
    reading: ReadingOptions,
}

impl Options {
    fn read(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        keywords::fields(keywords, board_keyword)?.read().map_err(bad_board)
    }

    /// The size that was given, or else a square of this `side`.
    fn size_or_square(&self, side: usize) -> PyResult<Size> {
        match self.size {
            Some(size) => Ok(size),
            None => Size::square(side.try_into().unwrap_or(u32::MAX)).map_err(bad_input),
        }
    }

    fn position(&self, queens: Placement) -> PyResult<Position> {
        let problem = empty_board(queens.size(), self.queens, self.rules).map_err(bad_board)?;
        Ok(Position { queens, problem })
    }
}

/// Queens on a board, and the problem that they are meant to solve.
#[pyclass(frozen, module = "nqueens._native")]
pub(crate) struct Position {
    queens: Placement,
    problem: Problem,
}

#[pymethods]
impl Position {
    /// From the row and the column of each queen.
    #[staticmethod]
    fn from_squares(squares: Vec<Pair>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let options = Options::read(keywords)?;
        let size = options.size_or_square(squares.len())?;
        let squares = squares.into_iter().map(|(row, column)| Square::new(row, column));
        options.position(Placement::new(size, squares).map_err(bad_input)?)
    }

    /// From the row of each column's queen.
    #[staticmethod]
    fn from_rows(rows: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let options = Options::read(keywords)?;
        // `read_rows` has the better message for something that has no length.
        let size = options.size_or_square(rows.len().unwrap_or(1))?;
        let rows = read_rows(rows, size.rows())?;
        let squares = rows.into_iter().zip(0..).map(|(row, column)| Square::new(row, column));
        options.position(Placement::new(size, squares).map_err(bad_input)?)
    }

    /// The board in `text`, and notes on what had to be assumed.
    #[staticmethod]
    fn read(text: &str, keywords: &Bound<'_, PyDict>) -> PyResult<(Self, Vec<String>)> {
        let options = Options::read(keywords)?;
        let text = Text::new(text);
        let reading = if options.last {
            Log::new(&text, options.reading, options.size).last()
        } else {
            let reading = options.reading.reader(options.size).board(&text.text);
            reading.map_err(|error| text.explain(&error))
        };
        let reading = reading.map_err(bad_board)?;
        let describe = |note| reworded(&boards::describe(note), board_keyword);
        let notes = reading.notes().iter().map(describe).collect();
        Ok((options.position(reading.into_placement())?, notes))
    }

    /// These positions, as the value of a keyword.
    #[staticmethod]
    fn as_boards(positions: Vec<PyRef<'_, Self>>) -> Boards {
        let placements = positions.iter().map(|position| position.queens.clone()).collect();
        Boards(boards::Boards::Placed(placements).to_value())
    }

    fn size(&self) -> (u32, u32) {
        (self.queens.size().rows(), self.queens.size().columns())
    }

    fn squares(&self) -> Vec<Pair> {
        self.queens.squares().iter().copied().map(pair).collect()
    }

    fn rules(&self) -> &'static str {
        self.problem.rules().name()
    }

    /// The number of queens that a solution has.
    fn queens(&self) -> u32 {
        self.problem.queens()
    }

    /// The row of each column's queen, unless two share a column.
    fn rows(&self) -> Option<Vec<Option<u32>>> {
        let mut rows = vec![None; self.queens.size().columns() as usize];
        for queen in self.queens.squares() {
            let earlier = rows[queen.column as usize].replace(queen.row);
            if earlier.is_some() {
                return None;
            }
        }
        Some(rows)
    }

    fn cost(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.queens.view().cost(self.problem.rules()))
    }

    fn is_solution(&self, py: Python<'_>) -> bool {
        py.detach(|| self.problem.is_solved_by(self.queens.view()))
    }

    fn attacks(&self, py: Python<'_>) -> PyResult<Vec<(Pair, Pair)>> {
        let view = self.queens.view();
        if view.cost(Rules::Classic) > MAX_LISTED {
            return Err(bad_input(format!(
                "This board has too many attacking pairs to list. The limit is {}. Use `cost` to \
                 count them.",
                grouped(MAX_LISTED)
            )));
        }
        let mut pairs: Vec<_> = py.detach(|| view.attacking_pairs().collect());
        pairs.sort_unstable();
        Ok(pairs.into_iter().map(|[one, other]| (pair(one), pair(other))).collect())
    }

    fn move_costs(&self) -> PyResult<Vec<Vec<u64>>> {
        let strip = self.problem.strip();
        let Some(rows) = strip.queens_of(self.queens.view()) else {
            return Err(bad_input("`move_costs` needs a board with one queen in each column."));
        };
        move_costs(strip, rows, self.problem.rules())
    }

    /// The board in the notation of that name. Without a name it is a grid, if it is small enough.
    fn written(&self, notation: Option<&str>) -> PyResult<String> {
        let Some(name) = notation else { return Ok(self.queens.to_string()) };
        let notations = Notation::ALL.iter().map(|&notation| (notation.name(), notation));
        let notation = names::find("notation", name, notations).map_err(bad_board)?;
        Ok(self.queens.view().written(notation).to_string())
    }
}

fn pair(square: Square) -> Pair {
    (square.row, square.column)
}
