//! Problems that each trial draws at random, such as a board with 12 blocked diagonals.
//!
//! A plan stores only what is drawn and how many. The trial's seed gives the instance itself. That
//! instance is the same for every algorithm, and it does not depend on the solver's random numbers.
//! Drawing it is not counted in the trial's time.
//!
//! A sweep takes one kind of draw, on boards that are otherwise empty. A board may have up to 10⁷
//! rows, and up to 10⁷ squares may be drawn. A draw that meets a dead end starts again. If draws
//! reach the count too seldom or never, it is refused before any work, whatever the seed.

use std::fmt;

use nqueens_board::Problem;
use nqueens_instances::{Family, Generator};
use nqueens_text::show::counted;
use nqueens_text::{Error, Result, refuse};
use serde::{Deserialize, Serialize};

/// What each trial draws at random, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draw {
    /// What is drawn.
    pub kind: Drawn,
    /// How many are drawn.
    pub count: u64,
}

/// The things that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drawn {
    /// Squares that no queen may stand on.
    Blocked,
    /// Diagonals that no queen may stand on.
    Diagonals,
    /// Queens that cannot move.
    Fixed,
}

impl Drawn {
    /// The one kind of draw that was `asked` for, if any, with its counts.
    pub fn only<T>(asked: impl IntoIterator<Item = (Self, T)>) -> Result<Option<(Self, T)>> {
        let mut asked = asked.into_iter();
        let Some((kind, counts)) = asked.next() else { return Ok(None) };
        if let Some((other, _)) = asked.next() {
            refuse!(
                "--{} and --{} cannot be used together; give only one of them",
                kind.flag(),
                other.flag()
            );
        }
        Ok(Some((kind, counts)))
    }

    /// The name of the flag that asks for it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Blocked => "random-blocked",
            Self::Diagonals => "random-diagonals",
            Self::Fixed => "random-fixed",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Blocked => "blocked square",
            Self::Diagonals => "blocked diagonal",
            Self::Fixed => "fixed queen",
        }
    }
}

impl Draw {
    /// What draws the instances on `board`. It refuses a count that the board has no room for.
    pub fn generator(self, board: &Problem) -> Result<Generator> {
        let family = match self.kind {
            Drawn::Blocked => Family::Blocked,
            Drawn::Diagonals => Family::Diagonals,
            Drawn::Fixed => Family::Fixed,
        };
        Generator::new(board, family, self.count).map_err(|cause| {
            Error::input(format!("--{} {} with {board}: {cause}", self.kind.flag(), self.count))
        })
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.count, self.kind.noun()))
    }
}
