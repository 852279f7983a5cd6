//! The usual mistakes, and what to look for in the code.

use nqueens_mistakes::{Fault, Start, Ties};
use serde::{Serialize, Serializer};

/// A mistake in a hill climber. It serialises as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    MissesADiagonal,
    MissesTheRows,
    SkipsARow,
    SkipsAColumn,
    FirstTies,
    NeverResetsSideways,
    StaysPut,
    StopsEarly,
    BiasedStart,
    FixedSeed,
    WrongBoard,
}

impl Mistake {
    fn of(fault: Fault) -> Self {
        match fault {
            Fault::IgnoresDiagonal => Self::MissesADiagonal,
            Fault::IgnoresRows => Self::MissesTheRows,
            Fault::SkipsRow(_) => Self::SkipsARow,
            Fault::SkipsColumn(_) => Self::SkipsAColumn,
            Fault::BreaksTies(_) => Self::FirstTies,
            Fault::NeverResetsSideways => Self::NeverResetsSideways,
            Fault::StaysPut => Self::StaysPut,
            Fault::StopsAfter(_) | Fault::NeverMovesSideways => Self::StopsEarly,
            Fault::Starts(_) => Self::BiasedStart,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::MissesADiagonal => "misses-a-diagonal",
            Self::MissesTheRows => "misses-the-rows",
            Self::SkipsARow => "skips-a-row",
            Self::SkipsAColumn => "skips-a-column",
            Self::FirstTies => "first-ties",
            Self::NeverResetsSideways => "never-resets-sideways",
            Self::StaysPut => "stays-put",
            Self::StopsEarly => "stops-early",
            Self::BiasedStart => "biased-start",
            Self::FixedSeed => "fixed-seed",
            Self::WrongBoard => "wrong-board",
        }
    }

    /// What to look for in the code.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::MissesADiagonal => {
                "Look at the function that counts attacks. It must check both diagonals, as in \
                 `abs(row1 - row2) == abs(column1 - column2)`. One `abs` is often missing."
            }
            Self::MissesTheRows => {
                "Look at the function that counts attacks. Two queens also attack each other if \
                 they are on the same row."
            }
            Self::SkipsARow => {
                "Look at the loop over the rows that a queen can move to. It must try all n rows. \
                 `range(n - 1)` and `range(1, n)` each leave one out."
            }
            Self::SkipsAColumn => {
                "Look at the loops over the queens, both for the moves and for the cost. Each must \
                 visit all n queens. `range(n - 1)` and `range(1, n)` each leave one out."
            }
            Self::FirstTies => {
                "Look at how the best move is chosen. `min` and `<` always keep the first one. \
                 Collect all the moves that have the lowest cost, and choose one at random."
            }
            Self::NeverResetsSideways => {
                "Look at the counter of sideways moves. The limit is for consecutive sideways \
                 moves, so set the counter back to 0 after each move that lowers the cost."
            }
            Self::StaysPut => {
                "Look at the loop that lists the moves. It must skip the row that the queen is \
                 already on. Otherwise the program uses up its sideways moves without moving a \
                 queen."
            }
            Self::StopsEarly => {
                "Look at what ends the main loop, such as a limit on steps or an early `break`. A \
                 hill climber should stop only after it has looked at every move and found none \
                 that it may take."
            }
            Self::BiasedStart => {
                "Look at how the first board is made. Each trial needs a new board, and each queen \
                 needs its own random row, chosen from all n rows."
            }
            Self::FixedSeed => {
                "Look for the place where the random generator gets its seed. Seed it once, before \
                 the first trial, or give each trial a different seed."
            }
            Self::WrongBoard => {
                "Check that the board that you save is the one whose cost you computed. A list \
                 may change after you keep it, so keep a copy. Then test your cost on one of \
                 these boards."
            }
        }
    }
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

/// A mistake that a program may have, and why the audit thinks so.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Suspicion {
    pub(crate) mistake: Mistake,
    /// One or two sentences.
    pub(crate) evidence: String,
    pub(crate) advice: &'static str,
}

impl Suspicion {
    pub(crate) fn new(mistake: Mistake, evidence: impl Into<String>) -> Self {
        Self { mistake, evidence: evidence.into(), advice: mistake.advice() }
    }

    /// For trials that are like those of a climber with this `fault`. `is_close` says whether they
    /// fit it, and are not only nearest to it.
    pub(crate) fn of_fault(fault: Fault, is_close: bool) -> Self {
        let like = if is_close { "like" } else { "most like" };
        let behaviour = fault_in_words(fault);
        let evidence = format!("Your trials are {like} those of a hill climber that {behaviour}.");
        Self::new(Mistake::of(fault), evidence)
    }
}

/// What a climber with this `fault` does.
fn fault_in_words(fault: Fault) -> String {
    let words = match fault {
        Fault::IgnoresDiagonal => "does not see attacks along one diagonal",
        Fault::IgnoresRows => "does not see attacks along a row",
        Fault::SkipsRow(_) => "never moves a queen to one of the rows",
        Fault::SkipsColumn(_) => "never moves one of the queens",
        Fault::BreaksTies(Ties::Last) => "always takes the last of several equal moves",
        Fault::BreaksTies(_) => "always takes the first of several equal moves",
        Fault::NeverResetsSideways => "never resets its count of sideways moves",
        Fault::StaysPut => "counts a queen's own square as a move",
        Fault::StopsAfter(steps) => return format!("gives up at step {steps}"),
        Fault::NeverMovesSideways => "stops where it should make a sideways move",
        Fault::Starts(Start::Permutation) => "starts with each queen on a different row",
        Fault::Starts(Start::FirstRows(1)) => "starts with all its queens on one row",
        Fault::Starts(Start::FirstRows(_)) => "starts with its queens on only some of the rows",
        Fault::Starts(Start::Diagonal) => "starts with all its queens on one diagonal",
    };
    words.to_owned()
}
