//! Joins shards into one sweep, with the same files as a sweep that was never split.
//!
//! All the parts are checked before anything is written. A merge holds one shard's tallies and a
//! few of each shard's rows at a time, so it needs little memory however large the sweep is.

mod base;
mod faults;
mod find;
mod parts;
mod solvers;

use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_plan::Combination;
use nqueens_plan::shard::Shard;
use nqueens_sweep::progress::Progress;
use nqueens_sweep::row::{Record, Row};
use nqueens_sweep::store::{Publishing, Rows, Store};
use nqueens_sweep::summary::Summary;
use nqueens_text::{Result, refuse};

use self::parts::{Joined, Parts};
use self::solvers::Solvers;
use crate::files;
use crate::folder::Folder;
use crate::render::Reporter;

/// Joins the shards at `paths`, which are their folders or folders that hold them, into `out`.
pub fn merge(
    paths: &[PathBuf],
    out: &Path,
    overwrite: bool,
    reporter: Reporter,
    job: Publishing<'_>,
) -> Result<Summary> {
    let parts = Parts::gather(paths, out, overwrite)?;
    let solvers = Solvers::require_same(&parts.plan, &parts.paths)?;
    let (mut folder, mut state) =
        Folder::open(out, parts.plan.clone(), Shard::WHOLE, overwrite, reporter, job.note)?;
    if folder.is_published(&state) {
        (job.note)(&format!("{} already holds the whole sweep", out.display()));
        return Ok(Summary::new(&state));
    }

    let base_elsewhere = parts.base.as_ref().filter(|base| !files::is_same(&base.path, out));
    for (index, combination) in parts.plan.combinations.iter().enumerate() {
        let Joined { from_base, tally, times, exact } = &parts.combinations[index];
        if parts.plan.terms.keeps_rows() {
            if let Some(base) = base_elsewhere {
                copy_rows(&base.rows, combination, 0..*from_base, &mut folder)?;
            }
            let from_shards = *from_base..combination.trials_planned;
            interleave_rows(&parts, combination, from_shards, &mut folder)?;
        }
        let mut progress = Progress::default();
        progress.add(0..combination.trials_planned, &tally.unpack());
        progress.exact = *exact;
        progress.times = times.clone();
        progress.known.merge(&solvers.known[index]);
        progress.had_streak = solvers.had_streak[index];
        state.progress[index] = progress;
    }
    state.mark_unrepeatable(&solvers.unrepeatable);
    state.machines = parts.machines;
    folder.begin(&state)?;
    let summary = Summary::new(&state);
    folder.publish(&summary, &state, job)?;
    if !job.cancel.is_cancelled() {
        folder.finish(&state)?;
    }
    Ok(summary)
}

/// Refuses the first of `paths` that holds no part of a sweep.
pub fn check_paths(paths: &[PathBuf]) -> Result<()> {
    for path in paths {
        find::folders_at(path)?;
    }
    Ok(())
}

fn copy_rows(
    rows: &dyn Rows,
    combination: &Combination,
    trials: Range<u64>,
    out: &mut Folder,
) -> Result<()> {
    let id = combination.id();
    for block in rows.blocks(id, trials) {
        let bytes = rows.block(id, block.start)?;
        out.append(id, block, &bytes)?;
    }
    Ok(())
}

/// Puts the shards' rows of a combination's `trials` back into one order.
fn interleave_rows(
    parts: &Parts,
    combination: &Combination,
    trials: Range<u64>,
    out: &mut Folder,
) -> Result<()> {
    let Some(any_shard) = parts.shards.keys().next() else { return Ok(()) };
    let id = combination.id();
    let layout = parts.plan.terms.layout();
    let mut readers: Vec<_> =
        parts.shards.values().map(|log| log.reader(id, trials.clone())).collect();
    let mut block_start = trials.start;
    let mut block = Vec::new();
    for trial in trials.clone() {
        let owner = any_shard.owner(trial, id);
        let Some(record) = readers[owner as usize].next_record(layout)? else {
            refuse!(
                "shard {owner} has no row for trial {trial}. Run that shard again with \
                 --overwrite"
            );
        };
        block.extend_from_slice(record);
        let end = trial + 1;
        let is_full = end - block_start == Row::PER_BLOCK || Record::is_block_full(&block, layout);
        if is_full || end == trials.end {
            out.append(id, block_start..end, &block)?;
            block_start = end;
            block.clear();
        }
    }
    Ok(())
}
