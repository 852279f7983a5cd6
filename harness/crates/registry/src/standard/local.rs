//! The parameters that local searches share.

use nqueens_hill_climbing::Moves;

use crate::algorithm::{Algorithm, Config};
use crate::parameter::Parameter;

const MOVES: &[(&str, Moves)] = &[("shift", Moves::Shift), ("swap", Moves::Swap)];

/// Lets a tuning try both kinds of move.
pub(super) const EITHER_MOVE: (&str, &str) = ("moves", "shift,swap");

impl Algorithm {
    /// Adds the choice between shifts and swaps.
    pub(super) fn with_moves(self, default: &'static str) -> Self {
        let help = "With shift, one queen moves to another row of its column. With swap, two \
                    queens swap their rows.";
        self.parameter(Parameter::choice("moves", MOVES, help).with_default(default))
    }

    /// Says why it has no choice of moves. In the error, `reason` follows "because it".
    pub(super) fn without_moves(self, reason: &'static str) -> Self {
        self.without("moves", reason)
    }
}

impl Config<'_> {
    /// The choice that [`Algorithm::with_moves`] added.
    pub(super) fn moves(&self) -> Option<Moves> {
        self.choice("moves", MOVES)
    }
}

/// `restarts` for a search that restarts by default, unless the user sets its `patience`.
pub(super) fn restarts_unless_patience() -> Parameter {
    Parameter::restarts().with_help(
        "The search may start again from a new board this many times. With auto, there is no \
         limit. But if you set patience, auto means no restarts.",
    )
}
