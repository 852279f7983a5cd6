//! The earlier work that the shards of a sweep may build on.
//!
//! A sweep can run whole and then be extended in shards. Those shards hold only the new trials, so
//! a merge takes the first trials from the earlier folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use nqueens_plan::Plan;
use nqueens_plan::shard::Shard;
use nqueens_sweep::machine::Machines;
use nqueens_sweep::progress::Progress;
use nqueens_sweep::state::State;
use nqueens_text::Result;

use crate::row_log::RowLog;
use crate::saved::Saved;

/// An unsplit folder that holds the first trials, where the shards extend an earlier sweep.
pub(super) struct Base {
    pub(super) path: PathBuf,
    pub(super) rows: RowLog,
    /// One for each combination of the merged plan.
    pub(super) progress: Vec<Progress>,
    pub(super) machines: Machines,
    /// Whether it has the exact values of its combinations.
    pub(super) has_theory: bool,
    /// How many trials it has of each combination, by id.
    unbroken_ends: HashMap<u64, u64>,
}

/// A folder that could be the base.
struct Candidate<'a> {
    path: &'a Path,
    saved: Saved,
    has_theory: bool,
}

impl Base {
    /// The folder among `paths` that has done the most of `plan`.
    pub(super) fn find(paths: &[PathBuf], plan: &Plan) -> Result<Option<Self>> {
        let mut best: Option<Candidate<'_>> = None;
        for path in paths {
            let Some(saved) = Saved::read(path)? else { continue };
            let is_usable = plan.obstacles_to_continuing(&saved.state.work_done()).is_empty();
            if saved.state.shard != Shard::WHOLE || !is_usable {
                continue;
            }
            let has_theory = saved.has_theory();
            let saved = saved.extended(plan.clone());
            let left = saved.state.trials_left();
            if best.as_ref().is_none_or(|best| left < best.saved.state.trials_left()) {
                best = Some(Candidate { path, saved, has_theory });
            }
        }
        let Some(Candidate { path, saved, has_theory }) = best else { return Ok(None) };
        let rows = saved.read_rows(path)?;
        let unbroken_ends = saved.state.unbroken_ends();
        let State { progress, machines, .. } = saved.state;
        Ok(Some(Self {
            path: path.to_owned(),
            rows,
            progress,
            machines,
            has_theory,
            unbroken_ends,
        }))
    }

    /// Whether it has every trial of `plan`, so that the shards of that plan have none to add.
    pub(super) fn holds(&self, plan: &Plan) -> bool {
        plan.combinations.iter().all(|combination| {
            self.unbroken_ends.get(&combination.id()) >= Some(&combination.trials_planned)
        })
    }
}
