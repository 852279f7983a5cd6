use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::rows::Mark;
use super::{PROGRESS, Progress, ROWS, RowLog};
use crate::error::Result;
use crate::plan::{Cell, Plan, Terms};
use crate::shard::Shard;
use crate::store::sealed::{self, Sealed};

/// Everything that a folder knows, apart from the rows of single trials.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    /// One for each of the plan's cells.
    pub(crate) progress: Vec<Progress>,
    /// How much of the row log belongs to this state.
    pub(super) rows: Mark,
    /// The size of each file that the finished sweep wrote; empty until then.
    pub(crate) published: BTreeMap<String, u64>,
}

impl Sealed for State {
    const KIND: &str = "sweep state";
    const REMEDY: &str = "restore it from a copy, or pass --overwrite to run the sweep afresh";
}

impl State {
    pub(crate) fn new(plan: Plan, shard: Shard) -> Self {
        let progress = vec![Progress::default(); plan.cells.len()];
        Self { plan, shard, progress, rows: Mark::default(), published: BTreeMap::new() }
    }

    /// The state of the folder at `path`, if it has one.
    pub(crate) fn read(path: &Path) -> Result<Option<Self>> {
        sealed::read(&path.join(PROGRESS))
    }

    /// The rows that go with this state, which was read from `path`.
    pub(crate) fn read_rows(&self, path: &Path) -> Result<RowLog> {
        RowLog::open(&path.join(ROWS), self.rows)
    }

    /// The least plan that has every finished trial. No trial depends on the theory.
    pub(crate) fn work_done(&self) -> Plan {
        let begun = self.cells().filter(|(_, progress)| progress.frontier() > 0);
        let trials = self.progress.iter().map(Progress::frontier).max().unwrap_or(0);
        Plan {
            terms: Terms { trials, theory: false, ..self.plan.terms.clone() },
            cells: begun.map(|(cell, _)| cell.clone()).collect(),
        }
    }

    /// The same work under a plan that has all of the [work done](Self::work_done).
    pub(crate) fn extended(self, plan: Plan) -> Self {
        if plan == self.plan {
            return self;
        }
        let mut known: HashMap<_, _> =
            self.plan.cells.iter().map(Cell::id).zip(self.progress).collect();
        let mut progress: Vec<_> =
            plan.cells.iter().map(|cell| known.remove(&cell.id()).unwrap_or_default()).collect();
        if !plan.terms.theory {
            progress.iter_mut().for_each(|progress| progress.exact = None);
        }
        Self { plan, progress, published: BTreeMap::new(), ..self }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (&Cell, &Progress)> {
        self.plan.cells.iter().zip(&self.progress)
    }

    /// The end of each cell's unbroken run of trials, by the cell's id.
    pub(crate) fn reaches(&self) -> HashMap<u64, u64> {
        self.cells().map(|(cell, progress)| (cell.id(), progress.reach())).collect()
    }

    /// The trials that this folder has still to run.
    pub(crate) fn trials_left(&self) -> u128 {
        let left = self.cells().flat_map(|(cell, progress)| {
            let gaps = progress.gaps(cell.trials_planned).into_iter();
            gaps.map(|gap| u128::from(self.shard.share_len(gap, cell.id())))
        });
        left.sum()
    }

    /// Whether the exact values were asked for, and all worked out.
    pub(crate) fn has_theory(&self) -> bool {
        self.plan.terms.theory && !self.published.is_empty()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.cells().all(|(cell, progress)| progress.reach() >= cell.trials_planned)
    }
}
