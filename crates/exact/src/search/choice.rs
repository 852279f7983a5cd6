//! Chooses the row or column that gets the next queen.
//!
//! It is the line with the fewest open squares. On a hard board a tie matters, so it goes to the
//! line whose queen closes the most valuable squares. That queen forces further moves, and so it
//! soon meets a dead end if there is one.

use nqueens_board::Square;

use super::Grid;
use crate::line::{Axis, Line};
use crate::mask::Mask;

const SIDE: usize = crate::MAX_SIDE as usize;

/// A tie-break takes longer than a step. It pays only between lines that have at most `FEW_SQUARES`
/// open squares, on a board that still lacks `MANY_QUEENS`.
const FEW_SQUARES: u32 = 4;
const MANY_QUEENS: u32 = 12;

/// The line to branch on.
pub(super) struct Choice {
    pub(super) line: Line,
    /// Whether a solution could leave the line empty.
    pub(super) is_optional: bool,
}

/// The line with the fewest open squares. A line that must have a queen comes before one that need
/// not. Returns `None` if the board is complete or stuck.
#[inline(always)]
pub(super) fn most_constrained<M: Mask>(grid: &Grid<M>) -> Option<Choice> {
    if grid.missing() == 0 || grid.is_stuck() {
        return None;
    }
    let has_spare_columns = grid.live(Axis::Columns).len() > grid.missing();
    let has_spare_rows = grid.live(Axis::Rows).len() > grid.missing();
    let is_optional = has_spare_columns && has_spare_rows;
    let axes: &[Axis] = match (has_spare_columns, has_spare_rows) {
        (false, true) => &[Axis::Columns],
        (true, false) => &[Axis::Rows],
        _ => &Axis::BOTH,
    };
    for &axis in axes {
        if let Some(index) = grid.forced(axis).members().next() {
            return Some(Choice { line: axis.line(index), is_optional });
        }
    }

    let fewest = fewest_open_squares(grid, axes);
    let mut tied = [M::EMPTY; 2];
    for &axis in axes {
        for (index, open) in grid.lines(axis).iter().enumerate() {
            tied[axis as usize] |= M::only_if(open.len() == fewest, index as u32);
        }
    }
    let [columns, rows] = tied;
    let is_tie = columns.len() + rows.len() > 1;
    let is_hard = fewest <= FEW_SQUARES && grid.missing() >= MANY_QUEENS && !is_optional;
    let mut lines = columns.members().map(Line::column).chain(rows.members().map(Line::row));
    let line = if is_tie && is_hard && grid.has_true_diagonals() {
        most_constraining(grid, lines)?
    } else {
        lines.next()?
    };
    Some(Choice { line, is_optional })
}

/// The fewest open squares on any line that has one.
#[inline(always)]
fn fewest_open_squares<M: Mask>(grid: &Grid<M>, axes: &[Axis]) -> u32 {
    let mut fewest_less_one = u32::MAX;
    for &axis in axes {
        for open in grid.lines(axis) {
            // A line with no square wraps round to the highest number, so the loop needs no branch.
            fewest_less_one = fewest_less_one.min(open.len().wrapping_sub(1));
        }
    }
    fewest_less_one + 1
}

/// The line whose queen closes the most [`Worth`]. The score is a product over the line's squares,
/// so it is high only if the queen closes a lot wherever it stands.
#[inline(always)]
fn most_constraining<M: Mask>(grid: &Grid<M>, lines: impl Iterator<Item = Line>) -> Option<Line> {
    let mut worth = Worth::NONE;
    worth.add(grid);
    let mut best_line = None;
    let mut best_score = 0;
    for line in lines {
        let mut score = 1_u64;
        for place in grid.open(line).members() {
            score = score.saturating_mul(1 + u64::from(worth.attacked_from(line.square(place))));
        }
        if score > best_score {
            best_line = Some(line);
            best_score = score;
        }
    }
    best_line
}

/// What a line with so many `open` squares adds to the worth of each. It is 64 for up to two
/// squares, 16 for three, 4 for four, and 1 for more.
#[inline(always)]
fn scarcity_of(open: u32) -> u16 {
    64 >> (2 * open.saturating_sub(2)).min(6)
}

/// What the open squares on each line are worth. A square is worth more the fewer others its column
/// and its row have.
struct Worth {
    /// What each column, and each row, gives to each of its squares. It is at most 64, so the sums
    /// fit.
    scarcity: [[u16; SIDE]; 2],
    columns: [u16; SIDE],
    rows: [u16; SIDE],
    rising: [u16; 2 * SIDE],
    falling: [u16; 2 * SIDE],
}

impl Worth {
    const NONE: Self = Self {
        scarcity: [[0; SIDE]; 2],
        columns: [0; SIDE],
        rows: [0; SIDE],
        rising: [0; 2 * SIDE],
        falling: [0; 2 * SIDE],
    };

    #[inline(always)]
    fn add<M: Mask>(&mut self, grid: &Grid<M>) {
        for axis in Axis::BOTH {
            for (scarcity, open) in self.scarcity[axis as usize].iter_mut().zip(grid.lines(axis)) {
                *scarcity = scarcity_of(open.len());
            }
        }
        for column in grid.live(Axis::Columns).members() {
            let of_column = self.scarcity[0][column as usize];
            let mut of_rows = 0;
            for row in grid.open(Line::column(column)).members() {
                let row = row as usize;
                let column = column as usize;
                let of_row = self.scarcity[1][row];
                of_rows += of_row;
                self.rows[row] += of_column;
                self.rising[row + column] += of_column + of_row;
                self.falling[row + SIDE - column] += of_column + of_row;
            }
            self.columns[column as usize] = of_rows;
        }
    }

    /// The worth of the other squares on the four lines through an open square.
    #[inline(always)]
    fn attacked_from(&self, Square { row, column }: Square) -> u32 {
        let row = row as usize;
        let column = column as usize;
        let own = u32::from(self.scarcity[0][column] + self.scarcity[1][row]);
        let straight = u32::from(self.columns[column]) + u32::from(self.rows[row]);
        let diagonal =
            u32::from(self.rising[row + column]) + u32::from(self.falling[row + SIDE - column]);
        // Each diagonal counts the square itself once, and the row and the column do so together.
        straight + diagonal - 3 * own
    }
}
