//! Joins shards into one sweep, holding one shard's tallies and one block of each's rows at a time.

mod parts;

use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_search::Cancel;
use parts::Parts;

use crate::error::{Error, Result, refuse};
use crate::folder::{Folder, Progress, Row, RowLog};
use crate::output::{self, Summary};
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
    let parts = Parts::gather(paths, (!overwrite).then_some(out))?;
    let is_out = |path: &Path| {
        path.canonicalize().is_ok_and(|path| out.canonicalize().is_ok_and(|out| out == path))
    };
    let base = parts.base.as_ref();
    let base_is_out = base.is_some_and(|base| is_out(&base.path));
    if overwrite && base_is_out && parts.cells.iter().any(|cell| cell.from_base > 0) {
        refuse!("the shards continue the trials in {}; merge without --overwrite", out.display());
    }
    let mut folder = Folder::open(out, parts.plan.clone(), Shard::WHOLE, overwrite)?;
    if folder.is_published() {
        note(&format!("{} already holds the whole sweep", out.display()));
        return Ok(Summary::new(&folder.state));
    }

    for (index, (cell, joined)) in parts.plan.cells.iter().zip(parts.cells).enumerate() {
        let (id, trials) = (cell.id(), cell.trials_planned);
        if !parts.plan.terms.summary_only {
            if let Some(base) = base.filter(|_| !base_is_out) {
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
    folder.save()?;
    output::publish(&threads::pool(None)?, &mut folder, cancel, note)
}

/// Deals the shards' rows of a cell's `trials` back into one order.
fn interleave(
    shards: &[(Shard, RowLog)],
    cell: u64,
    trials: Range<u64>,
    out: &mut RowLog,
) -> Result<()> {
    let Some(&(any_shard, _)) = shards.first() else { return Ok(()) };
    let cursors = shards
        .iter()
        .map(|(_, log)| (log, log.blocks(cell, trials.clone()), Vec::new().into_iter()));
    let mut cursors: Vec<_> = cursors.collect();
    let mut rows = Vec::new();
    for start in trials.clone().step_by(RowLog::BLOCK_ROWS as usize) {
        let block = start..trials.end.min(start + RowLog::BLOCK_ROWS);
        rows.clear();
        for trial in block.clone() {
            let owner = any_shard.owner(trial, cell);
            let (log, blocks, bytes) = &mut cursors[owner as usize];
            if bytes.len() == 0
                && let Some(next) = blocks.next()
            {
                *bytes = log.read(next)?.into_iter();
            }
            let missing = || {
                Error::Input(format!(
                    "shard {owner} lacks the row of trial {trial}; run it with --overwrite"
                ))
            };
            Row::decode(bytes).ok_or_else(missing)?.encode(&mut rows);
        }
        out.append(cell, block, &rows)?;
    }
    Ok(())
}
