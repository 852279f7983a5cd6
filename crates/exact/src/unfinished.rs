//! The board that an unsolved search reports.
//!
//! Every trial reports a board with all its queens, so that its cost can be compared with that of a
//! local search. An unsolved search takes the partial board that had the most queens, and adds the
//! missing ones.

use nqueens_board::{BoardView, Problem, Square};
use nqueens_search::{Observer, Stop, Trial};

use crate::attackers::Attackers;
use crate::layout::Layout;
use crate::line::Axis;

/// Adds queens to a partial board until none is missing, and returns its cost.
///
/// Each queen takes one of the least attacked squares of an empty column. It takes a blocked square
/// only if there is no other. If the cost is still 0, the last queen takes an attacked square. The
/// search did not find a solution, and it must not seem to have found one. A single queen has no
/// attacked square, so it is left out.
///
/// After a timeout there may be no time to look at every square. The queens then go in the first
/// row.
pub(crate) fn add_missing_queens(
    problem: &Problem,
    layout: &Layout,
    queens: &mut Vec<Square>,
    stop: Stop,
    trial: &Trial<'_, impl Observer>,
) -> u64 {
    let size = problem.size();
    let wanted = problem.queens() as usize;
    let mut rows = vec![0];
    if trial.has_time_to_complete(stop, layout.size.area() * u64::from(layout.queens)) {
        rows = layout.lines(Axis::Rows).to_vec();
        // The last queen can always be attacked on a fixed queen's row, even if that was cut out.
        rows.extend(problem.fixed().first().map(|queen| queen.row));
        rows.sort_unstable();
        rows.dedup();
    }
    let cost = |queens: &[Square]| BoardView::anywhere(size, queens).cost(problem.rules());
    let mut attackers = Attackers::new(size, queens);
    let mut empty = empty_squares(problem, layout.lines(Axis::Columns), &rows, queens);
    while queens.len() < wanted {
        let must_be_attacked = queens.len() + 1 == wanted && cost(queens) == 0;
        let ranks = empty.iter().enumerate().map(|(index, &(square, is_blocked))| {
            let [in_column, ..] = attackers.by_line(square);
            Rank {
                is_blocked,
                shares_column: in_column > 0,
                attackers: attackers.of(square),
                index,
            }
        });
        let allowed = ranks.filter(|rank| !must_be_attacked || rank.attackers > 0);
        let Some(best) = allowed.min() else { break };
        let (queen, _) = empty.remove(best.index);
        queens.push(queen);
        attackers.add(queen);
    }
    cost(queens)
}

/// How bad a square is for the next queen. The derived order compares the fields from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_blocked: bool,
    shares_column: bool,
    attackers: u32,
    /// The place of the square among the empty ones.
    index: usize,
}

/// The squares of these lines that have no queen, in order, and whether each is blocked.
fn empty_squares(
    problem: &Problem,
    columns: &[u32],
    rows: &[u32],
    queens: &[Square],
) -> Vec<(Square, bool)> {
    let mut queens = queens.to_vec();
    queens.sort_unstable();
    let mut queens = &queens[..];
    let mut blocked = problem.blocked();
    let mut empty = Vec::with_capacity(columns.len() * rows.len());
    for &column in columns {
        for square in rows.iter().map(|&row| Square::new(row, column)) {
            if !skip_to(&mut queens, square) {
                empty.push((square, skip_to(&mut blocked, square)));
            }
        }
    }
    empty
}

/// Drops the squares before `square`, and tells whether it is the next.
#[inline]
fn skip_to(sorted: &mut &[Square], square: Square) -> bool {
    while sorted.first().is_some_and(|&first| first < square) {
        *sorted = &sorted[1..];
    }
    sorted.first() == Some(&square)
}
