#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "cli")]
mod cli;
#[doc(hidden)]
pub mod host;
mod results;
mod sweep;

#[cfg(feature = "cli")]
pub use cli::{run_arguments, run_command_line};
#[doc(inline)]
pub use nqueens_plan::{
    experiment::{Experiment, NamedInstances},
    given_limits::Limit,
    shard::Shard,
};
#[doc(inline)]
pub use nqueens_registry::{Algorithm, Config, Parameter, Registry};
#[doc(inline)]
pub use nqueens_sweep::{
    Update,
    summary::{CombinationSummary, Summary},
};
#[doc(inline)]
pub use nqueens_tables::{
    sheets::Sheet,
    table::{Column, Table, Values, Words},
};
#[doc(inline)]
pub use nqueens_text::{
    Error, Refusal,
    boards::{Boards, Text},
};
pub use results::{Aborted, Results};
pub use sweep::Sweep;

// What a caller or a solver needs besides, so that this crate is the only dependency.
#[doc(no_inline)]
pub use nqueens_board::{
    Base, BoardView, Conflicts, Form, Placement, Problem, Rules, Size, Square, Strip,
};
#[doc(no_inline)]
pub use nqueens_search::{
    Attempt, Budget, Cancel, Change, Cutoff, Detail, Event, LocalSearch, Observer, Restarting,
    Restarts, Run, RunError, Runner, Seed, Solver, SolverError, Stop, Trial, Unobserved,
};
#[doc(no_inline)]
pub use nqueens_stats::Interval;

/// Runs the Rust examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../tests/crates.md")]
struct Manual;
