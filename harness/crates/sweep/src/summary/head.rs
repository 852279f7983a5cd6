//! The part of a summary that is about the whole sweep.

use nqueens_plan::Terms;
use nqueens_plan::shard::Shard;
use serde::{Deserialize, Serialize};

use crate::machine::Machine;
use crate::state::State;

/// What `summary.json` says before its combinations.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    /// The earliest stored format that can hold the sweep.
    pub format_version: u32,
    /// The product's version.
    pub version: String,
    /// The first machine that ran any trials.
    pub machine: Machine,
    /// All that ran any trials, if there were several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub machines: Vec<Machine>,
    /// Whether every trial of the whole sweep is there.
    pub complete: bool,
    /// The share that was run, if the sweep was split.
    pub shard: Option<Shard>,
    /// What all the combinations have in common.
    pub plan: Terms,
}

impl Head {
    pub(super) fn new(state: &State) -> Self {
        let is_whole = state.shard == Shard::WHOLE;
        Self {
            format_version: state.format_version(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            machine: state.machines.first(),
            machines: match state.machines.all() {
                [_] => Vec::new(),
                several => several.to_vec(),
            },
            complete: is_whole && state.is_finished(),
            shard: (!is_whole).then_some(state.shard),
            plan: state.plan.terms.clone(),
        }
    }

    /// Whether the combinations ran until their intervals were narrow enough.
    pub fn has_precision(&self) -> bool {
        !self.plan.precision.is_unset()
    }
}
