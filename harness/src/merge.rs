//! Joins shards into one sweep, holding one shard's tallies and a few of each one's rows at a time.

mod base;
mod find;
mod parts;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_search::Cancel;
use parts::Parts;

use crate::error::{Error, Result};
use crate::folder::{Folder, Progress, RowLog};
use crate::output::Summary;
use crate::publish::publish;
use crate::shard::Shard;
use crate::threads;

/// Joins the shards at `paths`, which are their folders or folders that hold them, into `out`.
pub(crate) fn merge(
    paths: &[PathBuf],
    out: &Path,
    overwrite: bool,
    cancel: &Cancel,
    note: &mut dyn FnMut(&str),
) -> Result<Summary> {
    let parts = Parts::gather(paths, out, overwrite)?;
    let mut folder = Folder::open(out, parts.plan.clone(), Shard::WHOLE, overwrite)?;
    if folder.is_published() {
        note(&format!("{} already holds the whole sweep", out.display()));
        return Ok(Summary::new(&folder.state));
    }

    let base_elsewhere = parts.base.as_ref().filter(|base| !is_same_folder(&base.path, out));
    for (index, (cell, joined)) in parts.plan.cells.iter().zip(parts.cells).enumerate() {
        let (id, trials) = (cell.id(), cell.trials_planned);
        if !parts.plan.terms.summary_only {
            if let Some(base) = base_elsewhere {
                for block in base.rows.blocks(id, 0..joined.from_base) {
                    folder.rows.append(id, block.trials.clone(), &base.rows.read(block)?)?;
                }
            }
            interleave(&parts.shards, id, joined.from_base..trials, &mut folder.rows)?;
        }
        let progress = &mut folder.state.progress[index];
        *progress = Progress::default();
        progress.add(0..trials, joined.tally);
        progress.exact = joined.exact;
    }
    folder.save_as_unfinished()?;
    publish(&threads::pool(None)?, &mut folder, cancel, note)
}

/// Refuses the first of `paths` that holds no part of a sweep.
pub(crate) fn check_paths(paths: &[PathBuf]) -> Result<()> {
    paths.iter().try_for_each(|path| find::folders_at(path).map(drop))
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    // The parent of a bare name is the empty path, which does not resolve by itself.
    let resolved = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// Deals the shards' rows of a cell's `trials` back into one order.
fn interleave(
    shards: &BTreeMap<Shard, RowLog>,
    cell: u64,
    trials: Range<u64>,
    out: &mut RowLog,
) -> Result<()> {
    let Some(any_shard) = shards.keys().next() else { return Ok(()) };
    let mut readers: Vec<_> = shards.values().map(|log| log.rows(cell, trials.clone())).collect();
    let mut rows = Vec::new();
    for start in trials.clone().step_by(RowLog::BLOCK_ROWS as usize) {
        let block = start..trials.end.min(start + RowLog::BLOCK_ROWS);
        rows.clear();
        for trial in block.clone() {
            let owner = any_shard.owner(trial, cell);
            let missing = || {
                Error::Input(format!(
                    "shard {owner} lacks the row of trial {trial}; run it with --overwrite"
                ))
            };
            readers[owner as usize].next().ok_or_else(missing)??.encode(&mut rows);
        }
        out.append(cell, block, &rows)?;
    }
    Ok(())
}
