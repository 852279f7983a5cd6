//! `summary.json`, and the same results in memory.

use std::path::Path;

use nqueens_board::{Rules, Size};
use nqueens_stats::Interval;
use serde::{Deserialize, Serialize};

use super::estimates::Estimates;
use crate::error::{Result, refuse};
use crate::files::SUMMARY_JSON;
use crate::folder::State;
use crate::plan::{Cell, Exact, Terms};
use crate::shard::Shard;
use crate::store::{self, sealed};
use crate::tally::Tally;

const MAX_BYTES: u64 = 2 << 30;

/// The results of a sweep. It displays as the table that `harness sweep` prints.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) head: Head,
    pub(crate) cells: Vec<CellSummary>,
}

/// What `summary.json` says before its cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Head {
    format_version: u32,
    /// The product's version.
    pub(crate) version: String,
    pub(crate) machine: Machine,
    pub(crate) complete: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) plan: Terms,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) os: String,
    pub(crate) architecture: String,
    pub(crate) processor: Option<String>,
    pub(crate) cores: Option<usize>,
}

/// The results of one algorithm setting on one problem. A mean of no trials is `None`.
#[derive(Clone, Debug)]
pub struct CellSummary {
    pub(crate) cell: Cell,
    pub(crate) estimates: Estimates,
    pub(crate) exact: Option<Exact>,
    pub(crate) tally: Tally,
}

impl Summary {
    pub(crate) fn new(state: &State) -> Self {
        let head = Head {
            format_version: sealed::FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            machine: Machine::this(),
            complete: state.is_finished() && state.shard == Shard::WHOLE,
            shard: Some(state.shard).filter(|&shard| shard != Shard::WHOLE),
            plan: state.plan.terms.clone(),
        };
        let cells = state.cells().map(|(cell, progress)| {
            CellSummary::new(cell.clone(), progress.exact, progress.tally())
        });
        Self { head, cells: cells.collect() }
    }

    /// Reads the `summary.json` in a sweep's folder.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Cells<T> {
            cells: Vec<T>,
        }
        /// Read apart from its [`Cell`], because serde cannot flatten 128-bit sums.
        #[derive(Deserialize)]
        struct Results {
            exact: Option<Exact>,
            tally: Tally,
        }

        let path = folder.as_ref().join(SUMMARY_JSON);
        let json = store::read_input(&path, MAX_BYTES)?;
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
        sealed::check_version(&path, json)?;
        let parse = || -> serde_json::Result<Self> {
            let (keys, results): (Cells<Cell>, Cells<Results>) =
                (serde_json::from_slice(json)?, serde_json::from_slice(json)?);
            let cells = keys.cells.into_iter().zip(results.cells);
            let cells =
                cells.map(|(cell, results)| CellSummary::new(cell, results.exact, results.tally));
            Ok(Self { head: serde_json::from_slice(json)?, cells: cells.collect() })
        };
        parse().or_else(|cause| {
            refuse!("{} is damaged ({cause}); run the sweep again to rewrite it", path.display())
        })
    }

    /// The cells, in the order of `summary.csv`.
    pub fn cells(&self) -> &[CellSummary] {
        &self.cells
    }

    /// Whether every planned trial is here: not so after an interruption, or in a shard.
    pub fn is_complete(&self) -> bool {
        self.head.complete
    }

    /// The head is indented, and each cell takes one line: large grids stay small and greppable.
    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            cell: &'a Cell,
            #[serde(flatten)]
            estimates: &'a Estimates,
            exact: Option<Exact>,
            tally: &'a Tally,
        }
        const PLAIN: &str = "plain data with string keys always serialises";
        let line = |CellSummary { cell, estimates, exact, tally }: &CellSummary| {
            serde_json::to_string(&Line { cell, estimates, exact: *exact, tally }).expect(PLAIN)
        };
        let head = serde_json::to_string_pretty(&self.head).expect(PLAIN);
        let cells = self.cells.iter().map(line).collect::<Vec<_>>().join(",\n    ");
        format!(
            "{},\n  \"cells\": [\n    {cells}\n  ]\n}}\n",
            head.trim_end_matches('}').trim_end()
        )
    }
}

impl CellSummary {
    fn new(cell: Cell, exact: Option<Exact>, tally: Tally) -> Self {
        Self { estimates: Estimates::new(&cell, &tally), cell, exact, tally }
    }

    /// The algorithm and its settings, as `--algorithm` takes them.
    pub fn config(&self) -> &str {
        &self.cell.config
    }

    /// The number of queens.
    pub fn queens(&self) -> u32 {
        self.cell.n
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.cell.board_size
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.cell.rules
    }

    /// The trials that were run.
    pub fn trials(&self) -> u64 {
        self.estimates.trials
    }

    /// The trials that found a solution.
    pub fn successes(&self) -> u64 {
        self.estimates.successes
    }

    /// The share of trials that found a solution.
    pub fn success_rate(&self) -> Option<f64> {
        self.estimates.success_rate
    }

    /// The success rate's 95% interval; `None` for a deterministic algorithm.
    pub fn success_interval(&self) -> Option<Interval> {
        self.estimates.success_rate_low.and(Interval::wilson(self.successes(), self.trials()))
    }

    /// The mean steps of the trials that found a solution.
    pub fn steps_success_mean(&self) -> Option<f64> {
        self.estimates.steps_success_mean
    }

    /// The mean steps of the trials that found none.
    pub fn steps_failure_mean(&self) -> Option<f64> {
        self.estimates.steps_failure_mean
    }

    /// The mean restarts of all trials.
    pub fn restarts_mean(&self) -> Option<f64> {
        self.estimates.restarts_mean
    }

    /// The mean steps of all trials.
    pub fn steps_mean(&self) -> Option<f64> {
        self.estimates.steps_mean
    }

    /// All evaluations, those of failures included, over successes.
    pub fn evaluations_per_solution(&self) -> Option<f64> {
        self.estimates.evaluations_per_solution
    }
}

impl Machine {
    fn this() -> Self {
        let processor = std::fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
            let line = info.lines().find(|line| line.starts_with("model name"))?;
            Some(line.split_once(':')?.1.trim().to_owned())
        });
        Self {
            os: std::env::consts::OS.to_owned(),
            architecture: std::env::consts::ARCH.to_owned(),
            processor,
            cores: std::thread::available_parallelism().ok().map(usize::from),
        }
    }
}
