//! Ends a search that would never reach its only limit.
//!
//! A limit on steps does not end a search that keeps evaluating boards and never takes a step. A
//! limit on evaluations does not end one that takes steps and evaluates nothing. We call that a
//! stall. When the budget has only one limit, a long stall ends the trial too.

use nqueens_board::Problem;

/// Consecutive attempts that take no step may draw this many queens in all. That is under a second
/// of work, and it is enough to guess a solution up to n = 9.
const MAX_QUEENS_DRAWN: u64 = 100_000_000;

/// The longest stall within an attempt, for each row of the board. It must allow the longest real
/// step: a generation that repairs every child of the largest population takes 8 million
/// evaluations for each row.
const MAX_STALL_PER_ROW: u64 = 10_000_000;

/// Measures for how long the limited counter has stood still.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stall {
    start: Option<Counters>,
}

/// The two counters, when the limited one was first seen at its present value.
#[derive(Clone, Copy, Debug)]
struct Counters {
    limited: u64,
    other: u64,
}

impl Stall {
    /// How far the `other` counter has grown while the `limited` one has had this value.
    #[inline]
    pub(crate) fn length(&mut self, limited: u64, other: u64) -> u64 {
        match self.start {
            Some(start) if start.limited == limited => other - start.other,
            _ => {
                self.start = Some(Counters { limited, other });
                0
            }
        }
    }

    /// The longest stall that any search is allowed.
    pub(crate) fn limit(problem: &Problem) -> u64 {
        MAX_STALL_PER_ROW * u64::from(problem.size().longer_side())
    }

    /// The most evaluations for consecutive attempts that take no step. Each of those evaluations
    /// is a whole new board, which is slow to draw and unlikely to be a solution. So this limit is
    /// the lower one.
    pub(crate) fn limit_of_attempts(problem: &Problem) -> u64 {
        MAX_QUEENS_DRAWN / u64::from(problem.queens())
    }
}
