//! Runs a plan into a folder.

mod crew;
mod schedule;
mod theory;
mod worker;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nqueens_search::{Cancel, Solver};
use rayon::ThreadPool;

use crate::error::{Error, Result, refuse};
use crate::experiment::Experiment;
use crate::folder::{self, Folder, State};
use crate::output::Summary;
use crate::plan::{Expansion, Plan};
use crate::publish::publish;
use crate::registry::Registry;
use crate::shard::Shard;
use crate::text::show::grouped;
use crate::threads;

/// A checked experiment, ready to run.
///
/// However it is interrupted, threaded or split, its files equal those of one undisturbed run,
/// timings aside.
pub struct Sweep<'a> {
    registry: &'a Registry,
    plan: Plan,
    solvers: Vec<Box<dyn Solver>>,
    notes: Vec<String>,
    out: PathBuf,
    threads: Option<usize>,
    shard: Shard,
    overwrite: bool,
    cancel: Cancel,
}

/// What a running [`Sweep`] has to tell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Update<'a> {
    /// Something that the user should know.
    Note(&'a str),
    /// Sent several times a second while trials run.
    #[non_exhaustive]
    Progress {
        /// The trials that this run has finished.
        done: u64,
        /// The trials that it has to run in all.
        total: u64,
        /// An estimate, once every cell has been timed.
        time_left: Option<Duration>,
    },
    /// The trials are over, and the files are being made.
    Writing,
}

impl<'a> Sweep<'a> {
    /// Expands `experiment` into cells, and refuses any that cannot run.
    pub fn new(registry: &'a Registry, experiment: &Experiment) -> Result<Self> {
        let Expansion { plan, solvers, notes } = Expansion::new(experiment, registry)?;
        let out = Path::new("results").join("runs").join(plan.name());
        let (threads, shard, cancel) = (None, Shard::WHOLE, Cancel::new());
        Ok(Self { registry, plan, solvers, notes, out, threads, shard, overwrite: false, cancel })
    }

    /// Sets the folder. The default is under `results/runs/`, named from the plan.
    #[must_use]
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: folder.into(), ..self }
    }

    /// Sets the number of threads. The default is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs one share only, in a folder of its own inside the sweep's.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Whether to discard an earlier sweep in the folder, and not to continue it.
    #[must_use]
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Stops, keeping what is finished, once `cancel` is raised.
    #[must_use]
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Where the files go.
    pub fn folder(&self) -> PathBuf {
        folder::shard_path(&self.out, self.shard)
    }

    /// Runs the trials that the folder lacks, and writes the files.
    pub fn run(&self) -> Result<Summary> {
        self.run_with(|_| {})
    }

    /// Like [`run`](Self::run), and passes notes and progress to `listener`.
    pub fn run_with(&self, mut listener: impl FnMut(Update<'_>)) -> Result<Summary> {
        let pool = threads::pool(self.threads)?;
        self.notes.iter().for_each(|note| listener(Update::Note(note)));
        let mut folder = self.open(&mut listener)?;
        if folder.is_published() {
            listener(Update::Note("this sweep is already finished; --overwrite runs it afresh"));
            return Ok(Summary::new(&folder.state));
        }
        let summary = self.complete(&pool, &mut folder, &mut listener);
        if let Err(Error::Io { .. }) = summary {
            listener(Update::Note(
                "saved trials are kept; once writing works again, repeat the command to carry on",
            ));
        }
        summary
    }

    fn complete(
        &self,
        pool: &ThreadPool,
        folder: &mut Folder,
        listener: &mut impl FnMut(Update<'_>),
    ) -> Result<Summary> {
        folder.state.published.clear();
        folder.save()?;
        crew::run(pool, folder, &self.solvers, &self.cancel, listener)?;
        listener(Update::Writing);
        if self.plan.terms.theory && !self.cancel.is_cancelled() {
            let notes = pool.install(|| theory::fill_in(&mut folder.state, self.registry))?;
            notes.iter().for_each(|note| listener(Update::Note(note)));
        }
        publish(pool, folder, &self.cancel, &mut |note| listener(Update::Note(note)))
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Refuses a folder that holds another plan, without touching it.
    pub(crate) fn check_folder(&self) -> Result<()> {
        let path = self.folder();
        if self.overwrite {
            return Ok(());
        }
        self.check_neighbours(&path, &mut |_| {})?;
        State::read(&path)?
            .map_or(Ok(()), |earlier| folder::require_extends(&self.plan, &earlier.plan, &path))
    }

    fn open(&self, listener: &mut impl FnMut(Update<'_>)) -> Result<Folder> {
        if self.out.as_os_str().is_empty() {
            refuse!("the folder's name is empty; give --out a path");
        }
        let path = self.folder();
        let whole = if self.overwrite { None } else { self.check_neighbours(&path, listener)? };
        let mut folder = Folder::open(&path, self.plan.clone(), self.shard, self.overwrite)?;
        if whole.is_some_and(|whole| defer_to(&whole, &mut folder.state)) {
            listener(Update::Note(
                "this shard overlaps a run in the sweep's own folder, so some trials run again",
            ));
        }
        let left = folder.state.trials_left();
        if left > 0 && left < State::new(self.plan.clone(), self.shard).trials_left() {
            let left = grouped(left);
            listener(Update::Note(&format!(
                "continuing in {}; trials left: {left}",
                path.display()
            )));
        }
        Ok(folder)
    }

    /// Refuses to begin in a folder whose other parts belong to another plan. For a shard, returns
    /// the state of the sweep's own folder, if its work counts.
    fn check_neighbours(
        &self,
        own: &Path,
        listener: &mut impl FnMut(Update<'_>),
    ) -> Result<Option<State>> {
        let whole = if own == self.out { None } else { State::read(&self.out)? };
        if folder::has_state(own) {
            // It was checked when it began, or else it began with --overwrite.
            return Ok(whole.filter(|whole| folder::conflicts(&self.plan, &whole.plan).is_empty()));
        }
        if let Some(whole) = &whole {
            folder::require_extends(&self.plan, &whole.plan, &self.out)?;
        }
        // One shard speaks for all, and its damage is for its own run to report.
        if let Some(path) = folder::shard_paths(&self.out).first()
            && let Ok(Some(sibling)) = State::read(path)
        {
            folder::require_extends(&self.plan, &sibling.plan, path)?;
            if own == self.out {
                listener(Update::Note(
                    "the shards in this folder do not count until `harness merge` has joined them",
                ));
            }
        }
        Ok(whole)
    }
}

/// Spares a shard the trials that the sweep's own folder has. Returns whether it lost any work.
fn defer_to(whole: &State, shard: &mut State) -> bool {
    let reaches = whole.reaches();
    let mut is_lossy = false;
    for (cell, progress) in shard.plan.cells.iter().zip(&mut shard.progress) {
        let reach = reaches.get(&cell.id()).copied().unwrap_or(0);
        let is_merged = reach.min(progress.reach()) >= cell.trials_planned;
        if !is_merged && reach != progress.first() {
            is_lossy |= progress.start_from(reach);
            shard.published.clear();
        }
    }
    is_lossy
}

impl fmt::Debug for Sweep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sweep = f.debug_struct("Sweep");
        sweep
            .field("command", &self.plan.terms.command)
            .field("folder", &self.folder())
            .finish_non_exhaustive()
    }
}
