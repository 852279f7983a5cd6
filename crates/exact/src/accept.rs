//! The problems that exact search refuses, and the messages that say why.

use nqueens_board::{Problem, ProblemError, Rules};
use nqueens_search::SolverError;

use crate::mask::MAX_SIDE;

/// Returns the problem, unless no search here can take it.
pub(crate) fn accept<P>(problem: P) -> Result<Problem, SolverError>
where
    P: TryInto<Problem, Error: Into<ProblemError>>,
{
    let problem = problem.try_into().map_err(Into::into)?;
    require_known_rules(&problem)?;
    require_no_start(&problem)?;
    require_room_in_masks(&problem)?;
    Ok(problem)
}

/// Refuses what no [`Layout`](crate::layout::Layout) brings within [`MAX_SIDE`].
pub(crate) fn require_room_in_masks(problem: &Problem) -> Result<(), SolverError> {
    require_room(problem, MAX_SIDE, "exact search")
}

/// Refuses more than `max_side` rows or columns, which is the limit of `search`. Under the classic
/// rules, the rows and columns of fixed queens do not count.
pub(crate) fn require_room(
    problem: &Problem,
    max_side: u32,
    search: &str,
) -> Result<(), SolverError> {
    let size = problem.size();
    if size.longer_side() <= max_side {
        return Ok(());
    }
    let free_lines = size.longer_side() - problem.fixed().len() as u32;
    let limit = format!("The limit is {max_side} rows or columns");
    let advice = if problem.fixed().is_empty() {
        format!("{limit}. Use a smaller board")
    } else if problem.rules().forbids_three_in_line() {
        format!("{limit} with no three in line. Use a smaller board")
    } else if free_lines > max_side {
        let excess = free_lines - max_side;
        format!("{limit} without a fixed queen. Add {excess} more to the fixed queens")
    } else {
        return Ok(());
    };
    Err(SolverError::Unsupported(format!("{size} is too large for {search}. {advice}")))
}

pub(crate) fn require_no_start(problem: &Problem) -> Result<(), SolverError> {
    if problem.start().is_none() {
        return Ok(());
    }
    Err(SolverError::Unsupported(
        "exact search takes no start, because it begins with an empty board. \
         If some queens must stay where they are, give them as fixed queens"
            .into(),
    ))
}

pub(crate) fn require_known_rules(problem: &Problem) -> Result<(), SolverError> {
    match problem.rules() {
        Rules::Classic | Rules::NoThreeInLine => Ok(()),
        other => Err(SolverError::Unsupported(format!("exact search does not take {other}"))),
    }
}
