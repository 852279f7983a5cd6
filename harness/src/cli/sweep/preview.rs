//! What `sweep --dry-run` shows: the combinations, and the size of the output.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use nqueens_plan::shard::Shard;
use nqueens_plan::{Combination, Plan, Terms};
use nqueens_tables::csv;
use nqueens_text::show::{bytes, counted, grouped};
use nqueens_text::table::table;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Preview<'a> {
    folder: String,
    trials: u64,
    trials_csv_bytes: u64,
    #[serde(rename = "cells")]
    combinations: &'a [Arc<Combination>],
    #[serde(skip)]
    terms: &'a Terms,
    #[serde(skip)]
    shard: Shard,
}

impl<'a> Preview<'a> {
    pub(super) fn new(Plan { terms, combinations }: &'a Plan, shard: Shard, folder: &Path) -> Self {
        let mut trials: u64 = 0;
        let mut trials_csv_bytes: u64 = 0;
        for combination in combinations {
            let count = trials_in_shard(combination, shard);
            let row_bytes =
                if terms.summary_only { 0 } else { csv::bytes_per_trial(combination, terms) };
            trials = trials.saturating_add(count);
            trials_csv_bytes =
                trials_csv_bytes.saturating_add(count.saturating_mul(row_bytes as u64));
        }
        Self {
            folder: folder.display().to_string(),
            trials,
            trials_csv_bytes,
            combinations,
            terms,
            shard,
        }
    }
}

impl fmt::Display for Preview<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.combinations.iter().map(|combination| {
            let trials = grouped(trials_in_shard(combination, self.shard));
            vec![
                combination.problem.to_string(),
                combination.algorithm.clone(),
                combination.config.clone(),
                trials,
            ]
        });
        writeln!(f, "{}\n", table(&["board", "algorithm", "setting", "trials"], 3, rows))?;
        let combinations = counted(self.combinations.len() as u64, "combination");
        let trials = counted(self.trials, "trial");
        writeln!(f, "{combinations} and {trials} would go to {}", self.folder)?;
        if !self.terms.precision.is_unset() {
            writeln!(
                f,
                "There may be fewer trials, because each combination stops when it reaches {}.",
                self.terms.precision
            )?;
        }
        if self.terms.history {
            writeln!(f, "history.csv would have a row for each new best cost of each trial.")?;
        }
        if self.terms.summary_only {
            return writeln!(
                f,
                "There would be no trials.csv. The other files take a few kB for each combination."
            );
        }
        let size = bytes(self.trials_csv_bytes as f64);
        writeln!(f, "trials.csv would take about {size}. To leave it out, add --summary-only.")
    }
}

fn trials_in_shard(combination: &Combination, shard: Shard) -> u64 {
    shard.share_len(0..combination.trials_planned, combination.id())
}
