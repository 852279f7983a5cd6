//! Refuses work that cannot fit on the disk or in the memory, before any of it is done.
//!
//! | Work | What must fit |
//! |---|---|
//! | A sweep into a folder | About 120 bytes on the disk for each trial that this shard still has to run, and more with `--history` or `--boards` |
//! | A sweep in memory | About 370 bytes for each trial, which includes making its table |
//! | Reading the table of trials or of histories | About 360 or 240 bytes for each row |
//!
//! The sizes are estimates from the plan, and a disk quota is not seen in advance. With a
//! precision, `--trials` is only an upper limit, so such a sweep is never refused for its size. Nor
//! can a plan tell how long a history will be.
//!
//! So a sweep in memory also watches the free memory while it runs. A sweep in a folder does not
//! need to, because a full disk is an ordinary error that loses nothing.

mod estimate;
mod memory;
mod watched;

use std::path::Path;

use nqueens_plan::shard::Shard;
use nqueens_plan::{Combination, Plan, Terms};
use nqueens_sweep::summary::Summary;
use nqueens_tables::sheets::{Sheet, Sheets};
use nqueens_text::show::{bytes, grouped};
use nqueens_text::{Error, Result, refuse};

use self::estimate::{disk_bytes, memory_bytes, table_bytes};
use self::memory::SMALL_BYTES;
use crate::destination::Destination;
use crate::files::{Output, ROWS};

pub use self::watched::WatchedMemory;

/// Refuses a plan whose remaining trials cannot fit on the disk of `destination`.
pub fn require_disk(plan: &Plan, destination: &Destination) -> Result<()> {
    let folder = destination.path();
    match free_disk(&folder) {
        Some(free) => require_disk_within(free as f64, plan, destination),
        None => Ok(()),
    }
}

fn require_disk_within(mut free: f64, plan: &Plan, destination: &Destination) -> Result<()> {
    let folder = destination.path();
    let mut trials = planned_sum(plan, destination.shard, |_| 1.0);
    let mut needed =
        planned_sum(plan, destination.shard, |combination| disk_bytes(&plan.terms, combination));
    if needed <= free {
        return Ok(());
    }
    if destination.overwrite {
        free += replaced_bytes(&folder);
    } else if let Some(left) = destination.preview(plan)? {
        needed *= left as f64 / trials;
        trials = left as f64;
    }
    if needed > free {
        refuse!(
            "{} trials need about {} in {}, but that disk has only {} free. {} You can also ask \
             for fewer --trials, or give --out a folder on a larger disk",
            grouped(trials as u128),
            bytes(needed),
            folder.display(),
            bytes(free),
            how_to_keep_no_rows(&plan.terms),
        );
    }
    Ok(())
}

/// Refuses a plan whose trials cannot be kept in the memory and then be read as a table.
pub fn require_memory(plan: &Plan, shard: Shard) -> Result<()> {
    let terms = &plan.terms;
    let needed = planned_sum(plan, shard, |combination| memory_bytes(terms, combination));
    if let Some(free) = free_memory_below(needed) {
        refuse!(
            "{} trials need about {} of memory, but only {} is free. {} You can also ask for \
             fewer --trials, or name a folder with --out, which keeps the trials on the disk",
            grouped(planned_sum(plan, shard, |_| 1.0) as u128),
            bytes(needed),
            bytes(free),
            how_to_keep_no_rows(terms),
        );
    }
    Ok(())
}

/// Refuses to make a table that cannot fit in the memory.
pub fn require_memory_for_table(
    summary: &Summary,
    sheets: &Sheets<'_>,
    sheet: Sheet,
) -> Result<()> {
    if !sheet.is_of_trials() {
        return Ok(());
    }
    let mut rows = 0;
    let mut needed = 0.0;
    for (index, result) in summary.cells().iter().enumerate() {
        let combination_rows =
            if sheet == Sheet::History { history_rows(sheets, index)? } else { result.trials() };
        rows += combination_rows;
        needed +=
            combination_rows as f64 * table_bytes(&summary.head.plan, &result.combination, sheet);
    }
    if let Some(free) = free_memory_below(needed) {
        refuse!(
            "the table has {} rows, which need about {} of memory, but only {} is free. You can \
             still read the summary and the distributions. A sweep with a folder (--out) also \
             has these rows in {}.csv, which you can read in parts",
            grouped(rows),
            bytes(needed),
            bytes(free),
            sheet.name(),
        );
    }
    Ok(())
}

fn history_rows(sheets: &Sheets<'_>, combination: usize) -> Result<u64> {
    let mut rows = 0;
    let counted = sheets.histories(combination, |history| {
        rows += history.milestones().count() as u64;
        Ok(())
    });
    counted.map_err(|cause| Error::io("read the histories", cause))?;
    Ok(rows)
}

/// The sum of `each_trial` over the trials that `shard` is certain to have. The cap of a precision
/// is not a plan, so it counts for nothing.
fn planned_sum(plan: &Plan, shard: Shard, each_trial: impl Fn(&Combination) -> f64) -> f64 {
    let mut sum = 0.0;
    for combination in &plan.combinations {
        if combination.precision.is_unset() {
            let trials = shard.share_len(0..combination.trials_planned, combination.id());
            sum += trials as f64 * each_trial(combination);
        }
    }
    sum
}

/// A sentence that says which flags to change so that the sweep keeps no rows.
fn how_to_keep_no_rows(terms: &Terms) -> String {
    let mut records = Vec::new();
    if terms.history {
        records.push("--history");
    }
    if terms.boards {
        records.push("--boards");
    }
    let records = records.join(" and ");
    let change = match (terms.summary_only, records.is_empty()) {
        (false, true) => "Add --summary-only".to_owned(),
        (false, false) => format!("Add --summary-only, and leave out {records},"),
        (true, _) => format!("Leave out {records}"),
    };
    format!("{change} to keep the statistics without a row for each trial.")
}

/// The free space where `folder` is or will be. It is `None` if the system cannot tell, or if the
/// path is wrong, which gets a better message when the folder is made.
fn free_disk(folder: &Path) -> Option<u64> {
    let folder = std::path::absolute(folder).ok()?;
    let existing = folder.ancestors().find(|path| path.exists()).filter(|path| path.is_dir())?;
    let disk = fs4::statvfs(existing).ok()?;
    // A file system that does not know its size, such as a mounted cloud store, reports zero.
    (disk.total_space() > 0).then(|| disk.available_space())
}

/// The size of the large files that `--overwrite` removes from `folder`.
fn replaced_bytes(folder: &Path) -> f64 {
    let paths = Output::all().map(|file| file.in_folder(folder)).chain([folder.join(ROWS)]);
    paths.filter_map(|path| path.metadata().ok()).map(|metadata| metadata.len() as f64).sum()
}

/// The free memory, if it is less than what is `needed`.
fn free_memory_below(needed: f64) -> Option<f64> {
    if needed < SMALL_BYTES {
        return None;
    }
    let free = memory::free()? as f64;
    (free < needed).then_some(free)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Sweep;

    fn fits(sweep: &Sweep, free: f64) -> bool {
        require_disk_within(free, &sweep.planned.plan, &sweep.destination).is_ok()
    }

    #[test]
    fn only_the_trials_still_to_run_need_room_on_the_disk() {
        let folder = tempfile::tempdir().unwrap();
        let first = Sweep::new(5000, &folder.path().join("first"));
        first.run().unwrap();
        let size = replaced_bytes(&first.destination.root);
        assert!(fits(&first, 0.0));

        let mut fresh = Sweep::new(5000, &folder.path().join("fresh"));
        assert!(fits(&fresh, 1.2 * size) && !fits(&fresh, 0.8 * size));
        fresh.destination.shard = Shard::new(0, 2).unwrap();
        assert!(fits(&fresh, 0.6 * size) && !fits(&fresh, 0.4 * size));
        for overwrite in [false, true] {
            let mut sweep = Sweep::new(10_000, &first.destination.root);
            sweep.destination.overwrite = overwrite;
            assert!(fits(&sweep, 1.4 * size) && !fits(&sweep, 0.6 * size));
        }
    }
}
