//! The reasons why a trial or an attempt ends.

use std::fmt;

/// Why a trial's last attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The verifier accepted the board. If the goal is every solution, all of them were found.
    Solved,
    /// No move lowers the cost and no sideways move is allowed, or the search has stopped
    /// improving.
    LocalMinimum,
    /// Moves of equal cost remain, but the limit on them is used up.
    SidewaysLimit,
    /// The end temperature or the last generation was reached.
    ScheduleEnded,
    /// The next step would have gone over the limit on steps or evaluations. Or the search did a
    /// great deal of work that its only limit does not count.
    Budget,
    /// The time ran out, even if the search then reached its goal.
    Timeout,
    /// The problem has no solution.
    NoSolution,
    /// The trial was asked to stop, through a [`Cancel`](crate::Cancel).
    Cancelled,
    /// The attempt had taken all the steps that its [`Cutoff`](crate::Cutoff) allows.
    Cutoff,
    /// The solver is another program, and a signal ended it, or it failed without giving a board.
    Crashed,
}

impl Stop {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::LocalMinimum => "local-minimum",
            Self::SidewaysLimit => "sideways-limit",
            Self::ScheduleEnded => "schedule-ended",
            Self::Budget => "budget",
            Self::Timeout => "timeout",
            Self::NoSolution => "no-solution",
            Self::Cancelled => "cancelled",
            Self::Cutoff => "cutoff",
            Self::Crashed => "crashed",
        }
    }

    /// Whether the search was stopped from outside, and could have gone on.
    #[inline]
    pub fn is_cut_short(self) -> bool {
        matches!(self, Self::Budget | Self::Timeout | Self::Cancelled)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
