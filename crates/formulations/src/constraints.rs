//! The rules of a problem, as limits on the number of queens in sets of squares.
//!
//! Every model that has a variable for each square is made from these. A square is known by the
//! number of its variable, which is row × columns + column + 1. The constraints are made one at a
//! time and handed to a visitor, so that no model has to fit in the memory.

use nqueens_board::{Problem, Size, Square};

/// How many of some squares have a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queens {
    AtMost(u32),
    Exactly(u32),
}

/// The way from one square of a line to the next.
#[derive(Clone, Copy)]
struct Step {
    down: i64,
    right: i64,
}

const ALONG_ROW: Step = Step { down: 0, right: 1 };
const ALONG_COLUMN: Step = Step { down: 1, right: 0 };
const DIAGONALS: [Step; 2] = [Step { down: 1, right: 1 }, Step { down: 1, right: -1 }];

/// The variable of `square`. The board has been checked to be small enough for that.
pub(crate) fn variable_of(square: Square, size: Size) -> i32 {
    (square.row * size.columns() + square.column + 1) as i32
}

/// The reverse of [`variable_of`].
pub(crate) fn square_of(variable: i32, size: Size) -> Square {
    let index = variable.unsigned_abs() - 1;
    Square::new(index / size.columns(), index % size.columns())
}

/// The constraints of one problem.
pub(crate) struct Constraints<'a> {
    problem: &'a Problem,
    /// By variable.
    is_blocked: Vec<bool>,
}

impl<'a> Constraints<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let mut is_blocked = vec![false; problem.size().area() as usize + 1];
        for &square in problem.blocked() {
            is_blocked[variable_of(square, problem.size()) as usize] = true;
        }
        Self { problem, is_blocked }
    }

    /// Whether the number of queens needs a constraint of its own. If it does not, each column has
    /// a queen, or each row on a board that is wider than it is high.
    pub(crate) fn has_fewer_queens(&self) -> bool {
        self.problem.queens() < self.problem.size().shorter_side()
    }

    /// Visits every constraint but that on the number of queens.
    pub(crate) fn for_each<E>(
        &self,
        mut visit: impl FnMut(Queens, &[i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = self.problem.size();
        for &square in self.problem.fixed() {
            visit(Queens::Exactly(1), &[variable_of(square, size)])?;
        }
        for &square in self.problem.blocked() {
            visit(Queens::AtMost(0), &[variable_of(square, size)])?;
        }

        let (main, across) = self.main_and_other_direction();
        let limit = if self.has_fewer_queens() { Queens::AtMost(1) } else { Queens::Exactly(1) };
        self.lines(main, limit, &mut visit)?;
        self.lines(across, self.limit_across(), &mut visit)?;
        for step in DIAGONALS {
            self.lines(step, Queens::AtMost(1), &mut visit)?;
        }
        if self.problem.rules().forbids_three_in_line() {
            for step in other_slopes(size) {
                self.lines(step, Queens::AtMost(2), &mut visit)?;
            }
        }
        Ok(())
    }

    /// Visits the open squares of each column, or of each row if there are fewer rows.
    pub(crate) fn for_each_main_line<E>(
        &self,
        mut visit: impl FnMut(&[i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (main, _) = self.main_and_other_direction();
        self.lines(main, Queens::Exactly(1), &mut |_, squares| visit(squares))
    }

    fn main_and_other_direction(&self) -> (Step, Step) {
        let size = self.problem.size();
        if size.columns() <= size.rows() {
            (ALONG_COLUMN, ALONG_ROW)
        } else {
            (ALONG_ROW, ALONG_COLUMN)
        }
    }

    /// With n queens on n × n squares, every row has a queen too. That follows from the rest, but
    /// only by the pigeonhole principle, which takes a SAT solver exponential time. It matters when
    /// few squares of a row are left, so it is stated if any square is fixed or blocked.
    fn limit_across(&self) -> Queens {
        if self.problem.is_full_square() && self.problem.is_constrained() {
            Queens::Exactly(1)
        } else {
            Queens::AtMost(1)
        }
    }

    /// Visits each line in the direction of `step` on which `queens` is any restriction.
    fn lines<E>(
        &self,
        step: Step,
        queens: Queens,
        visit: &mut impl FnMut(Queens, &[i32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = self.problem.size();
        let mut line = Vec::new();
        for first in first_squares(size, step) {
            line.clear();
            let squares = std::iter::successors(Some(first), |&square| next(square, step, size));
            line.extend(squares.map(|square| variable_of(square, size)));
            line.retain(|&variable| !self.is_blocked[variable as usize]);
            match queens {
                Queens::AtMost(most) if line.len() <= most as usize => continue,
                // Many readers refuse an empty constraint. One blocked square is just as
                // impossible.
                Queens::Exactly(_) if line.is_empty() => line.push(variable_of(first, size)),
                _ => {}
            }
            visit(queens, &line)?;
        }
        Ok(())
    }
}

fn next(square: Square, step: Step, size: Size) -> Option<Square> {
    let row = u32::try_from(i64::from(square.row) + step.down).ok()?;
    let column = u32::try_from(i64::from(square.column) + step.right).ok()?;
    Some(Square::new(row, column)).filter(|&square| size.contains(square))
}

/// The squares at which lines begin: those from which a step back would leave the board.
fn first_squares(size: Size, step: Step) -> impl Iterator<Item = Square> {
    let columns = size.columns();
    let sideways = step.right.unsigned_abs() as u32;
    (0..size.rows()).flat_map(move |row| {
        let starts = if i64::from(row) < step.down {
            0..columns
        } else if step.right >= 0 {
            0..sideways
        } else {
            columns - sideways..columns
        };
        starts.map(move |column| Square::new(row, column))
    })
}

/// The directions in which three squares can lie, other than those in which a queen attacks.
fn other_slopes(size: Size) -> impl Iterator<Item = Step> {
    let most_down = i64::from(size.rows() - 1) / 2;
    let most_right = i64::from(size.columns() - 1) / 2;
    (1..=most_down)
        .flat_map(move |down| (-most_right..=most_right).map(move |right| Step { down, right }))
        .filter(|step| step.right != 0 && step.down != step.right.abs())
        .filter(|step| greatest_common_divisor(step.down, step.right.abs()) == 1)
}

fn greatest_common_divisor(first: i64, second: i64) -> i64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
