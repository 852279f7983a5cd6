#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod budget;
mod cancel;
mod clock;
mod cutoff;

mod error;
mod limits;
mod observer;
mod outcome;
mod restarts;
mod rng;
mod seed;
mod solver;
mod stall;
mod stop;
mod timer;
mod trial;
mod with_cutoff;
mod work;

pub use budget::Budget;
pub use cancel::Cancel;
pub use clock::Clocks;
pub use cutoff::Cutoff;
pub use error::{RunError, SolverError};
pub use observer::{Change, Detail, Event, Observer, Unobserved};
pub use outcome::{Counts, Outcome, Reported, Run};
pub use restarts::{Attempt, LocalSearch, Restarting, Restarts};
pub use rng::{Rng, Streams};
pub use seed::Seed;
pub use solver::{Answer, Runner, Solver};
pub use stop::Stop;
pub use trial::Trial;
pub use with_cutoff::WithCutoff;
