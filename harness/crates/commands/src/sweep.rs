//! `sweep`: many trials of each setting on each problem.
//!
//! It has two steps, because the plan decides where the results go. [`plan`] checks the request,
//! and [`sweep`] runs the plan into whichever store the front end has opened for it.

mod rounds;
mod run;

pub use nqueens_plan::experiment::Experiment;
pub use rounds::Rounds;
pub use run::{Host, Planned, plan, sweep};
