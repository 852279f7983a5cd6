//! Reads the column of boards.
//!
//! One board often cannot tell whether its rows count from 0 or from 1. A program does the same in
//! every trial, so the whole column is read in one way.

use nqueens_board::{Base, Placement, Problem, ReadError, Reader, ReaderOption, Size};

use super::table::Table;
use super::values;
use crate::tally::FinalBoard;

/// On a board with more rows than this, a row may take two digits.
const MAX_ONE_DIGIT_ROWS: u32 = 10;
/// Fewer numbers than this may be anything, such as a pair.
pub(super) const SMALLEST_CLEAR_SIDE: u32 = 4;

/// The boards of one problem.
pub(super) struct BoardColumn<'a> {
    table: &'a Table,
    column: usize,
    problem: &'a Problem,
    base: Base,
}

/// How well one way of reading suits some rows. The solutions are compared first.
#[derive(PartialEq, PartialOrd)]
struct Score {
    solutions: usize,
    full_boards: usize,
}

impl<'a> BoardColumn<'a> {
    /// It counts from 0 or from 1: whichever makes sense of more boards in `some_rows`.
    pub(super) fn new(
        table: &'a Table,
        column: usize,
        problem: &'a Problem,
        some_rows: &[usize],
    ) -> Self {
        let from_zero = Self { table, column, problem, base: Base::Zero };
        let from_one = Self { base: Base::One, ..from_zero };
        let score = from_zero.score(some_rows);
        if score.full_boards < some_rows.len() && from_one.score(some_rows) > score {
            from_one
        } else {
            from_zero
        }
    }

    fn score(&self, rows: &[usize]) -> Score {
        let boards: Vec<FinalBoard> = rows.iter().filter_map(|&row| self.read(row)).collect();
        let solutions = boards.iter().filter(|board| board.is_solution()).count();
        let full_boards = boards.iter().filter(|board| board.is_full()).count();
        Score { solutions, full_boards }
    }

    pub(super) fn value(&self, row: usize) -> &str {
        self.table.value(row, self.column)
    }

    /// `None` if the value is not a board.
    pub(super) fn read(&self, row: usize) -> Option<FinalBoard> {
        let value = self.value(row);
        if values::is_missing(value) {
            return Some(FinalBoard::Missing);
        }
        let size = self.problem.size();
        if let Some(queens) =
            plain_list(value).and_then(|list| rows_on_board(list, size, self.base))
        {
            return Some(FinalBoard::new(self.problem, self.problem.strip().view(&queens)));
        }
        match placement(value, size, self.base) {
            Ok(board) => Some(FinalBoard::new(self.problem, board.view())),
            // A queen off the board is the program's fault, and not the file's.
            Err(error)
                if matches!(error.option(), Some(ReaderOption::Size | ReaderOption::Base)) =>
            {
                Some(FinalBoard::Incomplete)
            }
            Err(_) => None,
        }
    }

    pub(super) fn is_of_other_size(&self, row: usize) -> bool {
        own_size(self.value(row)).is_some_and(|size| size != self.problem.size())
    }
}

/// The size of the board in `value`, if it is clearly a square board with a queen for each column.
pub(super) fn own_size(value: &str) -> Option<Size> {
    if let Some(list) = plain_list(value)
        && list.iter().any(|&row| row > 1)
    {
        let side = list.len() as u32;
        return Size::square(side).ok().filter(|_| list.iter().all(|&row| row <= side));
    }
    // A number alone is more often a count than a board such as `2413`.
    if values::real(value).is_some() {
        return None;
    }
    let board = Reader::new().board(value).ok()?.into_placement();
    let side = board.size().columns();
    let is_clear = board.size().is_square()
        && side >= SMALLEST_CLEAR_SIDE
        && board.squares().len() == side as usize;
    is_clear.then(|| board.size())
}

/// The numbers of a flat list such as `[1, 3, 0, 2]`. Nearly every file has these, and this is much
/// quicker than the reader.
fn plain_list(value: &str) -> Option<Vec<u32>> {
    let inside = value
        .strip_prefix(['[', '('])
        .and_then(|rest| rest.strip_suffix([']', ')']))
        .unwrap_or(value);
    let separator = if inside.contains(',') { ',' } else { ' ' };
    let list: Vec<u32> = inside
        .split(separator)
        .map(|entry| entry.trim_ascii().parse().ok())
        .collect::<Option<_>>()?;
    (list.len() >= SMALLEST_CLEAR_SIDE as usize).then_some(list)
}

fn rows_on_board(mut list: Vec<u32>, size: Size, base: Base) -> Option<Vec<u32>> {
    for row in &mut list {
        *row = row.checked_sub(base as u32).filter(|&row| row < size.rows())?;
    }
    (size.is_square() && list.len() == size.columns() as usize).then_some(list)
}

fn placement(value: &str, size: Size, base: Base) -> Result<Placement, ReadError> {
    let read = |text: &str| Ok(Reader::new().size(size).base(base).board(text)?.into_placement());
    // Spreadsheets and pandas take `0413` for a number, and write `413` or `413.0`.
    let digits = values::without_decimals(value);
    if size.rows() > MAX_ONE_DIGIT_ROWS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        read(value)
    } else if digits.len() + 1 == size.columns() as usize {
        read(&format!("0{digits}"))
    } else {
        read(digits)
    }
}
