//! A sweep's folder. Its `state/` is the record of all finished work, and every other file is made
//! from that, so no interruption can leave a result half written.

mod progress;
mod row;
mod rows;
mod state;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use progress::Progress;
pub(crate) use row::Row;
pub(crate) use rows::{Block, RowLog};
pub(crate) use state::State;

use crate::error::{OnFile, Result, refuse};
use crate::experiment::Experiment;
use crate::files::{self, EXPERIMENT};
use crate::plan::{Cell, Plan};
use crate::shard::Shard;
use crate::store::{self, Draft, Lock, sealed};
use crate::text::show::grouped;

const STATE_DIR: &str = "state";
const PROGRESS: &str = "state/progress.json";
const ROWS: &str = "state/trials.bin";
const LOCK: &str = "state/lock";
/// Left by `slurm-sweep.sh`, which does not queue a shard that has one.
const RECEIPT: &str = "state/slurm-finished.toml";

/// A folder that this process has to itself.
#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) state: State,
    pub(crate) rows: RowLog,
    _lock: Lock,
}

impl Folder {
    /// Opens `path` for `plan`, keeping whatever work it holds unless `overwrite` is set.
    pub(crate) fn open(path: &Path, plan: Plan, shard: Shard, overwrite: bool) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            refuse!("{} is a file; --out takes a folder", path.display());
        }
        fs::create_dir_all(path.join(STATE_DIR)).on_file("create the folder", path)?;
        let lock = Lock::acquire(&path.join(LOCK), path)?;
        if overwrite {
            // The experiment may be this run's input, which a repeat would need.
            clear(path, describes(path, &plan))?;
        }
        let state = match State::read(path)? {
            Some(earlier) if earlier.shard != shard => refuse!(
                "{} holds shard {}; pass the sweep's own folder as --out",
                path.display(),
                earlier.shard
            ),
            Some(earlier) => {
                require_extends(&plan, &earlier, path)?;
                earlier.extended(plan)
            }
            None => {
                if !overwrite {
                    require_vacant(path, &plan)?;
                }
                // Saving first means that rows are never found without their state.
                let state = State::new(plan, shard);
                sealed::write(&path.join(PROGRESS), &sealed::seal(&state)?)?;
                state
            }
        };
        let rows = RowLog::open_to_append(&path.join(ROWS), state.rows)?;
        Ok(Self { path: path.to_owned(), state, rows, _lock: lock })
    }

    /// What [`save`](Self::save) would write. Workers can go on while it is written.
    pub(crate) fn snapshot(&mut self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        self.state.rows = self.rows.mark();
        let (sealed, path) = (sealed::seal(&self.state)?, self.path.join(PROGRESS));
        let sync_rows = self.rows.syncer()?;
        Ok(move || sync_rows().and_then(|()| sealed::write(&path, &sealed)))
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        self.snapshot()?()
    }

    /// Saves the state as one whose files are still to be written.
    pub(crate) fn save_as_unfinished(&mut self) -> Result<()> {
        store::remove(&self.path.join(RECEIPT))?;
        self.state.published.clear();
        self.save()
    }

    /// Whether the sweep is finished, and its files are still as it wrote them.
    pub(crate) fn is_published(&self) -> bool {
        let is_intact = |(name, &bytes): (&String, &u64)| {
            fs::metadata(self.path.join(name)).is_ok_and(|file| file.len() == bytes)
        };
        !self.state.published.is_empty() && self.state.published.iter().all(is_intact)
    }
}

/// Where a shard keeps its part of the sweep in `root`.
pub(crate) fn shard_path(root: &Path, shard: Shard) -> PathBuf {
    if shard == Shard::WHOLE {
        return root.to_owned();
    }
    root.join(format!("shard-{}-of-{}", shard.index(), shard.count()))
}

/// The shards' folders inside `root`, in order of name.
pub(crate) fn shard_paths(root: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(root).into_iter().flatten().flatten();
    let shards = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("shard-"));
    let mut paths: Vec<_> =
        shards.map(|entry| entry.path()).filter(|path| has_state(path)).collect();
    paths.sort();
    paths
}

/// Does `action` to each shard that a sweep put in `root`, holding one lock at a time.
pub(crate) fn with_each_shard(root: &Path, action: fn(&Path) -> Result<()>) -> Result<()> {
    shard_paths(root).iter().filter(|path| shard_named(path).is_some()).try_for_each(|path| {
        let _lock = Lock::acquire(&path.join(LOCK), path)?;
        action(path)
    })
}

/// The inverse of [`shard_path`].
pub(crate) fn shard_named(path: &Path) -> Option<Shard> {
    let (index, count) = path.file_name()?.to_str()?.strip_prefix("shard-")?.split_once("-of-")?;
    Shard::new(index.parse().ok()?, count.parse().ok()?).ok()
}

pub(crate) fn has_state(path: &Path) -> bool {
    path.join(PROGRESS).exists()
}

/// Why the work of an `earlier` plan does not count towards `plan`; empty if all of it does.
pub(crate) fn conflicts(plan: &Plan, earlier: &Plan) -> Vec<String> {
    let conflicts = plan.conflicts_with(earlier);
    if !conflicts.is_empty() {
        return conflicts;
    }
    // A cell's name leaves out its defaults, which another release may set otherwise.
    let cells: HashMap<_, _> = plan.cells.iter().map(|cell| (cell.id(), cell)).collect();
    let change = |old: &Cell| {
        let new = cells.get(&old.id())?;
        if old.budget != new.budget {
            return Some(format!("{old}: {} there, {} here", old.budget, new.budget));
        }
        old.parameters.iter().find_map(|(key, there)| {
            let here =
                new.parameters.get(key).filter(|&here| here.to_string() != there.to_string());
            Some(format!("{old}: {key}={there} there, {key}={} here", here?))
        })
    };
    earlier.cells.iter().find_map(change).into_iter().collect()
}

/// Refuses `plan` unless all the `earlier` work in `path` counts towards it.
pub(crate) fn require_extends(plan: &Plan, earlier: &State, path: &Path) -> Result<()> {
    let done = earlier.work_done();
    let mut conflicts = conflicts(plan, &done);
    if plan.terms.trials < done.terms.trials {
        let least = grouped(done.terms.trials);
        conflicts.push(format!("finished trials go up to {least}, so --trials cannot be lower"));
    }
    if conflicts.is_empty() {
        return Ok(());
    }
    refuse!(
        "{} holds another plan:\n  {}\nonly trials and cells can be added to a folder; \
         choose another --out, or pass --overwrite to start afresh",
        path.display(),
        conflicts.join("\n  ")
    )
}

/// Whether `path` has an `experiment.toml` that says the same as `plan`. It may be the user's own.
pub(crate) fn describes(path: &Path, plan: &Plan) -> bool {
    Experiment::read(path.join(EXPERIMENT))
        .is_ok_and(|found| found.to_toml() == plan.terms.experiment)
}

/// Whether the `experiment.toml` in `path` is, byte for byte, what a sweep writes.
pub(crate) fn has_generated_experiment(path: &Path) -> bool {
    let file = path.join(EXPERIMENT);
    Experiment::read(&file)
        .is_ok_and(|found| fs::read(&file).is_ok_and(|bytes| bytes == found.to_toml().as_bytes()))
}

/// The files that a sweep writes, the state last, so that a half-cleared folder is still known.
fn own_files(path: &Path, with_experiment: bool) -> impl Iterator<Item = PathBuf> {
    let outputs = files::ALL.into_iter().filter(move |&name| name != EXPERIMENT || with_experiment);
    outputs.chain([ROWS, PROGRESS]).map(|name| path.join(name))
}

fn require_vacant(path: &Path, plan: &Plan) -> Result<()> {
    match own_files(path, !describes(path, plan)).find(|file| file.exists()) {
        None => Ok(()),
        Some(file) => refuse!(
            "{} would be replaced, and {} is missing, so that sweep cannot be continued; \
             choose another --out, or pass --overwrite to start afresh",
            file.display(),
            path.join(PROGRESS).display()
        ),
    }
}

/// Removes what a sweep wrote in `path`, whose lock the caller holds.
pub(crate) fn clear(path: &Path, keeps_experiment: bool) -> Result<()> {
    store::remove(&path.join(RECEIPT))?;
    own_files(path, !keeps_experiment && has_generated_experiment(path))
        .try_for_each(|file| store::remove(&Draft::path_for(&file)).and(store::remove(&file)))
}
