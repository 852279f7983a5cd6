//! A sweep's folder. Its `state/` is the record of all finished work, and every other file is made
//! from that, so no interruption can leave a result half written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_plan::Plan;
use nqueens_plan::shard::Shard;
use nqueens_sweep::state::State;
use nqueens_sweep::store::{Publishing, Rows, Store};
use nqueens_sweep::summary::Summary;
use nqueens_tables::sheets::Sheet;
use nqueens_text::{OnFile, Result, refuse};

use crate::atomic::{self, Draft};
use crate::files::{self, LOCK, Output, PROGRESS, ROWS, SLURM_FINISHED, STATE_DIR};
use crate::lock::Lock;
use crate::manifest::Manifest;
use crate::render::Reporter;
use crate::row_log::RowLog;
use crate::saved::Saved;
use crate::{publish, recognition};

/// A folder that this process has to itself.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    rows: RowLog,
    /// The size of each file that the finished sweep wrote. It is empty until then.
    published: BTreeMap<String, u64>,
    reporter: Reporter,
    _lock: Lock,
}

impl Folder {
    /// Opens `path` for `plan`, keeping whatever work it holds unless `overwrite` is set.
    pub(crate) fn open(
        path: &Path,
        plan: Plan,
        shard: Shard,
        overwrite: bool,
        reporter: Reporter,
        note: &dyn Fn(&str),
    ) -> Result<(Self, State)> {
        if path.exists() && !path.is_dir() {
            refuse!("{} is a file, but --out takes a folder", path.display());
        }
        files::create_state_dir(path).on_file("create the folder", path)?;
        let lock = Lock::acquire(&path.join(LOCK), path)?;
        if overwrite {
            clear(path, Some(&plan), reporter, note)?;
        }
        let earlier = match Saved::read(path)? {
            Some(earlier) if earlier.state.shard != shard => refuse!(
                "{} holds shard {}. Give --out the sweep's own folder, which is the one that \
                 holds the shards",
                path.display(),
                earlier.state.shard
            ),
            Some(earlier) => {
                earlier.require_continued_by(&plan, path)?;
                earlier
            }
            None => {
                if !overwrite {
                    require_vacant(path, &plan)?;
                }
                // Saving first means that rows are never found without their state.
                let fresh = Saved::new(State::new(plan.clone(), shard));
                fresh.write(path)?;
                // The two folders may be new, and their names must reach the disk too.
                atomic::sync_parent(&path.join(STATE_DIR));
                atomic::sync_parent(path);
                fresh
            }
        };
        let rows = earlier.read_rows(path)?.for_appending()?;
        recognition::recognise_files(path, &earlier.state, &rows, reporter)?;
        let Saved { state, published, .. } = earlier.extended(plan);
        Ok((Self { path: path.to_owned(), rows, published, reporter, _lock: lock }, state))
    }

    /// Whether the sweep is finished, and its files are still as it wrote them.
    pub fn is_published(&self, state: &State) -> bool {
        let manifest = Manifest::read(&self.path);
        let is_intact = |name: &String| {
            if *name == Output::Experiment.name() {
                publish::describes(&self.path, &state.plan)
            } else {
                manifest.is_intact(name)
            }
        };
        // A folder of stored format 2 may have its histories, but not yet their means.
        let lacks_by_step = state.plan.terms.history
            && !self.published.contains_key(&Output::Csv(Sheet::ByStep).name());
        !self.published.is_empty() && !lacks_by_step && self.published.keys().all(is_intact)
    }

    /// Says that the files are still to be written.
    pub(crate) fn unpublish(&mut self) {
        self.published.clear();
    }
}

impl Rows for Folder {
    fn blocks(&self, combination: u64, trials: Range<u64>) -> Vec<Range<u64>> {
        self.rows.blocks(combination, trials)
    }

    fn block(&self, combination: u64, first: u64) -> Result<Cow<'_, [u8]>> {
        self.rows.block(combination, first)
    }
}

impl Store for Folder {
    /// Saves the state as one whose files are still to be written.
    fn begin(&mut self, state: &State) -> Result<()> {
        atomic::remove(&self.path.join(SLURM_FINISHED))?;
        self.unpublish();
        self.save(state)
    }

    fn publish(&mut self, summary: &Summary, state: &State, job: Publishing<'_>) -> Result<()> {
        publish::write_all(&self.path, summary, state, &self.rows, self.reporter, job)
    }

    fn publish_exact_values(&mut self, summary: &Summary, job: Publishing<'_>) -> Result<()> {
        publish::write_summaries(&self.path, summary, self.reporter, job)
    }

    /// Records that the files are final.
    fn finish(&mut self, state: &State) -> Result<()> {
        for file in Manifest::read(&self.path).outputs(Some(&state.plan)) {
            if let Ok(metadata) = file.in_folder(&self.path).metadata() {
                self.published.insert(file.name(), metadata.len());
            }
        }
        self.save(state)
    }

    fn append(&mut self, combination: u64, trials: Range<u64>, rows: &[u8]) -> Result<()> {
        self.rows.append(combination, trials, rows)
    }

    fn snapshot(&mut self, state: &State) -> Result<Box<dyn FnOnce() -> Result<()>>> {
        let saved = Saved {
            state: state.clone(),
            rows: self.rows.checksum(),
            published: self.published.clone(),
        };
        let sync_rows = self.rows.syncer()?;
        let path = self.path.clone();
        Ok(Box::new(move || {
            // A state must never count rows that are not yet on the disk.
            sync_rows()?;
            saved.write(&path)
        }))
    }
}

/// Does `action` to each shard that a sweep put in `root`, holding one lock at a time.
pub(crate) fn with_each_shard(
    root: &Path,
    mut action: impl FnMut(&Path) -> Result<()>,
) -> Result<()> {
    for path in files::shard_paths(root) {
        if files::shard_named(&path).is_some() {
            let _lock = Lock::acquire(&path.join(LOCK), &path)?;
            action(&path)?;
        }
    }
    Ok(())
}

/// The outputs that stand in the way of `plan`. An `experiment.toml` that says the same does not,
/// and may be the input of this very sweep.
fn outputs_against(path: &Path, plan: Option<&Plan>) -> impl Iterator<Item = Output> {
    let is_described = plan.is_some_and(|plan| publish::describes(path, plan));
    Manifest::read(path)
        .outputs(plan)
        .filter(move |&file| !(file == Output::Experiment && is_described))
}

/// Refuses a folder that has a sweep's files but not its state.
fn require_vacant(path: &Path, plan: &Plan) -> Result<()> {
    let outputs = outputs_against(path, Some(plan)).map(|file| file.in_folder(path));
    match outputs.chain([path.join(ROWS)]).find(|file| file.exists()) {
        None => Ok(()),
        Some(file) => refuse!(
            "{} would be replaced. It seems to be from another sweep, which cannot be continued \
             because {} is missing. Choose another --out, or add --overwrite to start again",
            file.display(),
            path.join(PROGRESS).display()
        ),
    }
}

/// Removes what a sweep wrote in `path`, whose lock the caller holds, to make way for `plan`. The
/// state goes last, so that a half-cleared folder is still known.
pub(crate) fn clear(
    path: &Path,
    plan: Option<&Plan>,
    reporter: Reporter,
    note: &dyn Fn(&str),
) -> Result<()> {
    atomic::remove(&path.join(SLURM_FINISHED))?;
    if !recognition::unrecorded(&Manifest::read(path)).is_empty()
        && let Ok(Some(saved)) = Saved::read(path)
        && let Ok(rows) = saved.read_rows(path)
    {
        recognition::recognise_files(path, &saved.state, &rows, reporter)?;
    }
    let manifest = Manifest::read(path);
    for file in outputs_against(path, plan) {
        atomic::remove(&Draft::path_for(&file.in_folder(path)))?;
        manifest.remove(&file.name(), note)?;
    }
    atomic::remove(&path.join(ROWS))?;
    atomic::remove(&path.join(PROGRESS))
}
