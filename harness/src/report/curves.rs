//! Reads `curves.csv`.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::check::{is_count, is_share};
use crate::error::{Result, refuse};
use crate::output::Summary;
use crate::plan::Cell;
use crate::store;
use crate::text::show::excerpt;

const MAX_BYTES: u64 = 2 << 30;

/// Each cell's checkpoints, by its config, queens, board and rules.
#[derive(Default)]
pub(super) struct Curves(HashMap<(String, u32, String, String), Vec<Checkpoint>>);

pub(super) struct Checkpoint {
    pub(super) evaluations: f64,
    /// Of the best cost so far.
    pub(super) quartiles: Option<[f64; 3]>,
    pub(super) solved_share: f64,
}

#[derive(Deserialize)]
struct Row<'a> {
    config: &'a str,
    n: u32,
    board_size: &'a str,
    rules: &'a str,
    evaluations: u64,
    cost_q1: Option<f64>,
    cost_median: Option<f64>,
    cost_q3: Option<f64>,
    solved_share: f64,
}

impl Curves {
    /// `None` if the file is missing, or lacks any of the rows that `summary` calls for.
    pub(super) fn read(path: &Path, summary: &Summary) -> Result<Option<Self>> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(None);
        }
        let bytes = store::read_input(path, MAX_BYTES)?;
        // A last line without its end may have lost some digits.
        let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else { return Ok(None) };
        let curves = Self::parse(&bytes[..=end]).or_else(|cause| {
            refuse!("{} is damaged ({cause}); run the sweep again to rewrite it", path.display())
        })?;
        // Every cell with trials has as many rows as the longest curve.
        let rows = summary.cells.iter().map(|result| result.tally.curve.len()).max().unwrap_or(0);
        let mut measured = summary.cells.iter().filter(|result| result.trials() > 0);
        Ok(measured.all(|result| curves.of(&result.cell).len() >= rows).then_some(curves))
    }

    pub(super) fn of(&self, cell: &Cell) -> &[Checkpoint] {
        let key =
            (cell.config.clone(), cell.n, cell.board_size.to_string(), cell.rules.to_string());
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let mut reader = csv::Reader::from_reader(bytes);
        let header = reader.headers().map_err(|cause| cause.to_string())?.clone();
        if !header.iter().any(|name| name == "evaluations") {
            return Err("it has no column `evaluations`".to_owned());
        }
        let (mut curves, mut record) = (Self::default(), csv::StringRecord::new());
        while reader.read_record(&mut record).map_err(|cause| cause.to_string())? {
            let line = record.position().map_or(0, csv::Position::line);
            let row: Row<'_> =
                record.deserialize(Some(&header)).map_err(|cause| cause.to_string())?;
            let key = (row.config.into(), row.n, row.board_size.into(), row.rules.into());
            let curve = curves.0.entry(key).or_default();
            match row.checkpoint() {
                Some(next) if curve.last().is_none_or(|at| at.evaluations <= next.evaluations) => {
                    curve.push(next);
                }
                Some(_) => {
                    let config = excerpt(row.config);
                    return Err(format!("line {line} is out of order for {config}"));
                }
                None => return Err(format!("line {line} has an impossible cost or share")),
            }
        }
        Ok(curves)
    }
}

impl Row<'_> {
    fn checkpoint(&self) -> Option<Checkpoint> {
        let quartiles = match (self.cost_q1, self.cost_median, self.cost_q3) {
            (Some(q1), Some(median), Some(q3)) => Some([q1, median, q3]),
            (None, None, None) => None,
            _ => return None,
        };
        let are_costs = |costs: [f64; 3]| costs.is_sorted() && costs.into_iter().all(is_count);
        (quartiles.is_none_or(are_costs) && is_share(self.solved_share)).then_some(Checkpoint {
            evaluations: self.evaluations as f64,
            quartiles,
            solved_share: self.solved_share,
        })
    }
}
