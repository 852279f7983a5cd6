//! The parameters that end an attempt after some steps.
//!
//! They mean the same for every local search. So the registry wraps the solver in the cutoff, and
//! the solver needs no code for it.

use nqueens_search::Cutoff;

use crate::parameter::{MAX_WHOLE, Parameter};

pub(crate) const STEPS: &str = "cutoff";
pub(crate) const RESTARTS: &str = "restarts";
pub(crate) const SCHEDULE: &str = "cutoff-schedule";

/// Makes a cutoff from its number of steps.
type Schedule = fn(u64) -> Cutoff;

pub(crate) const SCHEDULES: &[(&str, Schedule)] =
    &[("constant", Cutoff::Constant), ("luby", Cutoff::Luby)];

pub(crate) fn parameters() -> [Parameter; 2] {
    [
        Parameter::whole(
            STEPS,
            1..=MAX_WHOLE,
            "An attempt ends after this many steps. With auto, there is no such limit.",
        ),
        Parameter::choice(
            SCHEDULE,
            SCHEDULES,
            "With constant, every attempt has the same cutoff. With luby, the cutoff is multiplied \
             by 1, 1, 2, 1, 1, 2, 4 and so on, from one attempt to the next.",
        )
        .with_default("constant"),
    ]
}
