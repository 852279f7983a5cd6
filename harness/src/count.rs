//! Long counts: running, saving and resuming them, and adding up their shards.

mod answer;
mod checkpoint;
mod merge;
mod run;
mod state;

pub(crate) use answer::Answer;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use merge::{merge, save_total};
pub(crate) use run::run;
pub(crate) use state::State;
