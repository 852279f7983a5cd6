//! The things that a sweep can vary between its combinations, besides the algorithm.

use nqueens_plan::Drawn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Factor<'a> {
    /// The problem, where the number of queens tells the boards apart.
    Queens,
    /// The problem, where several boards have the same number of queens.
    Board,
    /// The problem, among those of several files.
    Instance,
    /// The number of random blocked squares, blocked diagonals or fixed queens in each instance.
    Drawn(Drawn),
    /// The parameter with this name.
    Parameter(&'a str),
}

impl<'a> Factor<'a> {
    /// Its name in the names of files.
    pub(crate) fn key(self) -> &'a str {
        match self {
            Self::Queens => "n",
            Self::Board => "board",
            Self::Instance => "instance",
            Self::Drawn(kind) => kind.flag(),
            Self::Parameter(key) => key,
        }
    }

    /// Its name on an axis.
    pub(crate) fn title(self) -> &'a str {
        match self {
            Self::Queens => "number of queens, n",
            Self::Drawn(Drawn::Blocked) => "blocked squares drawn",
            Self::Drawn(Drawn::Diagonals) => "blocked diagonals drawn",
            Self::Drawn(Drawn::Fixed) => "fixed queens drawn",
            Self::Parameter("sideways") => "sideways limit",
            other => other.key(),
        }
    }

    pub(crate) fn is_problem(self) -> bool {
        !matches!(self, Self::Parameter(_))
    }

    pub(crate) fn is_board(self) -> bool {
        matches!(self, Self::Queens | Self::Board | Self::Instance)
    }

    pub(crate) fn is_drawn(self) -> bool {
        matches!(self, Self::Drawn(_))
    }
}
