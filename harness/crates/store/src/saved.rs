//! `state/progress.json`: the plan of a folder, and the work on it that is finished.
//!
//! Saving this file is what makes work count. Rows in the log beyond its checksum are dropped, and
//! their trials run again.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use nqueens_plan::Plan;
use nqueens_plan::shard::Shard;
use nqueens_sweep::machine::{Machine, Machines};
use nqueens_sweep::progress::Progress;
use nqueens_sweep::state::State;
use nqueens_text::show::grouped;
use nqueens_text::{Result, refuse};
use serde::Deserialize;

use crate::checksum::Checksum;
use crate::files::{Output, PROGRESS, ROWS};
use crate::row_log::RowLog;
use crate::sealed::{self, Sealed};

/// What to do about a damaged state.
pub(crate) const REMEDY: &str =
    "Restore it from a copy, or add --overwrite to run the sweep from the beginning";

/// A state, as its folder keeps it.
#[derive(Debug, Deserialize)]
#[serde(from = "Flat")]
pub(crate) struct Saved {
    pub(crate) state: State,
    /// How much of the row log belongs to the state.
    pub(crate) rows: Checksum,
    /// The size of each file that the finished sweep wrote; empty until then.
    pub(crate) published: BTreeMap<String, u64>,
}

/// The members of [`Saved`], written out.
///
/// serde would read a flattened field whole into memory first, and cannot do so with 128-bit sums.
#[derive(Deserialize)]
struct Flat {
    plan: Plan,
    shard: Shard,
    progress: Vec<Progress>,
    #[serde(default)]
    machines: Machines,
    rows: Checksum,
    published: BTreeMap<String, u64>,
}

impl From<Flat> for Saved {
    fn from(Flat { plan, shard, progress, machines, rows, published }: Flat) -> Self {
        Self { state: State { plan, shard, progress, machines }, rows, published }
    }
}

impl Sealed for Saved {
    const KIND: &str = "sweep state";

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let own = serde_json::json!({ "rows": self.rows, "published": self.published });
        self.state.write_json(&own, out)
    }

    fn format_version(&self) -> u32 {
        self.state.format_version()
    }
}

impl Saved {
    pub(crate) fn new(state: State) -> Self {
        Self { state, rows: Checksum::default(), published: BTreeMap::new() }
    }

    /// What `folder` has saved, if anything. Whatever an earlier stored format lacks is filled in.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>> {
        Self::read_advising(folder, REMEDY)
    }

    /// Like [`read`](Self::read), for a caller that has its own `remedy` for a damaged file.
    pub(crate) fn read_advising(folder: &Path, remedy: &str) -> Result<Option<Self>> {
        let Some(mut saved) = sealed::read::<Self>(&folder.join(PROGRESS), remedy)? else {
            return Ok(None);
        };
        let state = &mut saved.state;
        if state.machines.all().is_empty() && state.progress.iter().any(Progress::has_trials) {
            state.machines.add(&machine_in_summary(folder).unwrap_or_else(Machine::unknown));
        }
        if saved.state.lacks_by_step() {
            let rows = saved.read_rows_advising(folder, remedy)?;
            saved.state.restore_by_step(&rows)?;
        }
        Ok(Some(saved))
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        sealed::write(&folder.join(PROGRESS), self)
    }

    /// The rows that go with this state, which was read from `folder`.
    pub(crate) fn read_rows(&self, folder: &Path) -> Result<RowLog> {
        self.read_rows_advising(folder, REMEDY)
    }

    /// Like [`read_rows`](Self::read_rows), with the caller's own `remedy` for a damaged file.
    pub(crate) fn read_rows_advising(&self, folder: &Path, remedy: &str) -> Result<RowLog> {
        RowLog::open(&folder.join(ROWS), self.rows, remedy)
    }

    /// Whether the exact values were asked for, and all worked out.
    pub(crate) fn has_theory(&self) -> bool {
        self.state.plan.terms.theory && !self.published.is_empty()
    }

    /// The same work under a plan that [continues](Self::require_continued_by) it.
    pub(crate) fn extended(mut self, plan: Plan) -> Self {
        if plan != self.state.plan {
            self.published.clear();
        }
        Self { state: self.state.extended(plan), ..self }
    }

    /// Refuses `plan` unless all this work, which is in `folder`, counts towards it.
    pub(crate) fn require_continued_by(&self, plan: &Plan, folder: &Path) -> Result<()> {
        let done = self.state.work_done();
        let mut obstacles = plan.obstacles_to_continuing(&done);
        if plan.terms.trials < done.terms.trials {
            let least = grouped(done.terms.trials);
            obstacles
                .push(format!("finished trials go up to {least}, so --trials cannot be lower"));
        }
        if obstacles.is_empty() {
            return Ok(());
        }
        let on_precision = if plan.terms.precision.asks_as_much_as(done.terms.precision) {
            ""
        } else if done.terms.precision.is_unset() {
            " This folder has a fixed number of trials, and a precision might have stopped sooner."
        } else {
            " This precision is looser than the folder's, and might have stopped sooner."
        };
        refuse!(
            "the folder {} has the results of another experiment:\n  {}\nYou can only add trials \
             and combinations to a folder.{on_precision} Choose another --out, or add --overwrite \
             to delete the old results and start again",
            folder.display(),
            obstacles.join("\n  ")
        )
    }
}

/// In stored formats 1 and 2, the state does not name its machine. The `summary.json` beside it
/// does.
fn machine_in_summary(folder: &Path) -> Option<Machine> {
    #[derive(Deserialize)]
    struct Head {
        machine: Machine,
    }
    let file = File::open(Output::Json.in_folder(folder)).ok()?;
    let head: Head = serde_json::from_reader(BufReader::new(file)).ok()?;
    Some(head.machine)
}
