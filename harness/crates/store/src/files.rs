//! The names in a sweep's folder.
//!
//! The files for the user are at the top, and the record of the work is in `state/`. Each shard has
//! a folder of the same kind inside the sweep's own, such as `shard-0-of-4`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use nqueens_plan::shard::Shard;
use nqueens_tables::sheets::Sheet;

pub(crate) const STATE_DIR: &str = "state";
pub(crate) const PROGRESS: &str = "state/progress.json";
pub(crate) const ROWS: &str = "state/trials.bin";
pub(crate) const MANIFEST: &str = "state/manifest.json";
pub(crate) const LOCK: &str = "state/lock";
/// `slurm-sweep.sh` leaves this in a finished shard, and does not queue a shard that has it. It is
/// removed whenever the shard gets more work.
pub(crate) const SLURM_FINISHED: &str = "state/slurm-finished.toml";
pub(crate) const EXPORTS_DIR: &str = "report";
pub(crate) const IOH_DIR: &str = "ioh";

/// A file that a sweep writes for its user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// One of the tables.
    Csv(Sheet),
    /// `summary.json`.
    Json,
    /// `experiment.toml`, which repeats the sweep.
    Experiment,
    /// `report.html`.
    Page,
}

impl Output {
    /// Every file that a sweep can write.
    pub fn all() -> impl Iterator<Item = Self> {
        let tables = Sheet::ALL.iter().copied().map(Self::Csv);
        tables.chain([Self::Json, Self::Experiment, Self::Page])
    }

    /// Its name in the folder.
    pub fn name(self) -> String {
        match self {
            Self::Csv(sheet) => format!("{}.csv", sheet.name()),
            Self::Json => "summary.json".to_owned(),
            Self::Experiment => "experiment.toml".to_owned(),
            Self::Page => "report.html".to_owned(),
        }
    }

    /// Its path in `folder`.
    pub fn in_folder(self, folder: &Path) -> PathBuf {
        folder.join(self.name())
    }
}

/// Whether `path` is, or will be, one of the files of the sweep in `folder` or of its shards.
pub fn belongs_to(folder: &Path, path: &Path) -> bool {
    let path = resolved(path);
    let Ok(inside) = path.strip_prefix(resolved(folder)) else { return false };
    let mut names = inside.iter().skip_while(|name| shard_named(Path::new(name)).is_some());
    let Some(name) = names.next() else { return false };
    name == STATE_DIR || Output::all().any(|file| *name == *file.name())
}

/// Whether two paths lead to one file or folder, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one) == resolved(other)
}

/// The absolute path, with links followed as far as it exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut resolved = Path::new(".").canonicalize().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::ParentDir => {
                resolved.pop();
            }
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}

/// The path of a file that a manifest calls `name`. A name has `/` on every system.
pub(crate) fn path_of(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    path.extend(name.split('/'));
    path
}

pub(crate) fn has_state(folder: &Path) -> bool {
    folder.join(PROGRESS).exists()
}

/// Makes `folder`, and the one inside it that holds the state.
pub(crate) fn create_state_dir(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder.join(STATE_DIR))
}

/// Where a shard keeps its part of the sweep in `root`.
pub(crate) fn shard_path(root: &Path, shard: Shard) -> PathBuf {
    if shard == Shard::WHOLE {
        return root.to_owned();
    }
    root.join(format!("shard-{}-of-{}", shard.index(), shard.count()))
}

/// The inverse of [`shard_path`].
pub(crate) fn shard_named(path: &Path) -> Option<Shard> {
    let (index, count) = path.file_name()?.to_str()?.strip_prefix("shard-")?.split_once("-of-")?;
    Shard::new(index.parse().ok()?, count.parse().ok()?).ok()
}

/// The shards' folders inside `root`, in order of name.
pub(crate) fn shard_paths(root: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(root) else { return Vec::new() };
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with("shard-") && has_state(&entry.path()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}
