//! Checks that a local search can take a problem.

use nqueens_board::{BoardView, Problem, Rules, Square};
use nqueens_search::SolverError;

/// Refuses a board with more rows or columns than the limit for its rules, and unknown rules.
#[doc(hidden)]
pub fn require_size(
    problem: &Problem,
    classic: u32,
    no_three_in_line: u32,
) -> Result<(), SolverError> {
    match problem.rules() {
        Rules::Classic => SolverError::require_within(problem, classic),
        Rules::NoThreeInLine => SolverError::require_within(problem, no_three_in_line),
        other => Err(SolverError::Unsupported(format!(
            "this algorithm does not take the rules {other}. Use another algorithm."
        ))),
    }
}

/// Refuses a start that lacks a fixed queen, or has a queen on a blocked square.
pub(crate) fn require_valid_start(problem: &Problem) -> Result<(), SolverError> {
    let Some(start) = problem.start() else { return Ok(()) };
    let has_queen = |square: &Square| start.squares().binary_search(square).is_ok();
    if let Some(square) = problem.fixed().iter().find(|square| !has_queen(square)) {
        return Err(SolverError::Unsupported(format!(
            "the start does not have the fixed queen at (row, column) = {square}. \
             Add that queen to the start."
        )));
    }
    if let Some(square) = problem.blocked().iter().find(|square| has_queen(square)) {
        return Err(SolverError::Unsupported(format!(
            "the start has a queen on the blocked square at (row, column) = {square}. \
             Move that queen to another square."
        )));
    }
    Ok(())
}

/// Whether the fixed queens break the rules among themselves, which no move can change.
pub(crate) fn is_broken_by_fixed_queens(problem: &Problem) -> bool {
    BoardView::anywhere(problem.size(), problem.fixed()).cost(problem.rules()) > 0
}
