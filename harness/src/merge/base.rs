use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::folder::{self, Progress, RowLog, State};
use crate::plan::Plan;
use crate::shard::Shard;

/// An unsplit folder that holds the first trials, where the shards extend an earlier sweep.
pub(super) struct Base {
    pub(super) path: PathBuf,
    pub(super) rows: RowLog,
    /// One for each cell of the merged plan.
    pub(super) progress: Vec<Progress>,
    /// Whether it has the exact values of its cells.
    pub(super) has_theory: bool,
    /// How many trials it has of each cell, by id.
    reaches: HashMap<u64, u64>,
}

impl Base {
    /// The candidate that has done the most of `plan`.
    pub(super) fn find<'a>(
        candidates: impl Iterator<Item = &'a Path>,
        plan: &Plan,
    ) -> Result<Option<Self>> {
        let mut best: Option<(&Path, State, bool)> = None;
        for path in candidates {
            let Some(state) = State::read(path)? else { continue };
            if state.shard == Shard::WHOLE && folder::conflicts(plan, &state.work_done()).is_empty()
            {
                let has_theory = state.has_theory();
                let state = state.extended(plan.clone());
                if best.as_ref().is_none_or(|(_, best, _)| state.trials_left() < best.trials_left())
                {
                    best = Some((path, state, has_theory));
                }
            }
        }
        let Some((path, state, has_theory)) = best else { return Ok(None) };
        let (rows, reaches) = (state.read_rows(path)?, state.reaches());
        Ok(Some(Self {
            path: path.to_owned(),
            rows,
            progress: state.progress,
            has_theory,
            reaches,
        }))
    }

    /// Whether it has every trial of `plan`, so that the shards of that plan have none to add.
    pub(super) fn holds(&self, plan: &Plan) -> bool {
        plan.cells.iter().all(|cell| self.reaches.get(&cell.id()) >= Some(&cell.trials_planned))
    }
}
