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
use crate::publish;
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
        folder.save_as_unfinished()?;
        crew::run(pool, folder, &self.solvers, &self.cancel, listener)?;
        listener(Update::Writing);
        // The trials' results come first, because the theory cannot stop inside a cell.
        let mut note = |note: &str| listener(Update::Note(note));
        let mut summary = publish::write_files(pool, folder, &self.cancel, &mut note)?;
        if self.plan.terms.theory && !self.cancel.is_cancelled() {
            let notes = pool.install(|| theory::fill_in(folder, self.registry, &self.cancel))?;
            notes.iter().for_each(|text| note(text));
            summary = publish::write_summaries(folder)?;
        }
        publish::mark_if_finished(folder, &self.cancel)?;
        Ok(summary)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Refuses a folder that holds another plan, without touching it. Returns the trials that are
    /// left, if it has some already.
    pub(crate) fn check_folder(&self) -> Result<Option<u128>> {
        let path = self.folder();
        if self.overwrite {
            return Ok(None);
        }
        let whole = self.check_neighbours(&path, &mut |_| {})?;
        let mut state = match State::read(&path)? {
            Some(earlier) => {
                folder::require_extends(&self.plan, &earlier, &path)?;
                earlier.extended(self.plan.clone())
            }
            None => State::new(self.plan.clone(), self.shard),
        };
        if let Some(whole) = whole {
            defer_to(&whole, &mut state);
        }
        Ok(self.left_if_begun(&state))
    }

    fn left_if_begun(&self, state: &State) -> Option<u128> {
        let all = State::new(self.plan.clone(), self.shard).trials_left();
        Some(state.trials_left()).filter(|&left| left < all)
    }

    fn open(&self, listener: &mut impl FnMut(Update<'_>)) -> Result<Folder> {
        if self.out.as_os_str().is_empty() {
            refuse!("the folder's name is empty; give --out a path");
        }
        let path = self.folder();
        let whole = if self.overwrite { None } else { self.check_neighbours(&path, listener)? };
        let discards_shards = self.overwrite && self.shard == Shard::WHOLE;
        if discards_shards {
            // A shard that is running refuses this before anything is lost.
            folder::with_each_shard(&path, |_| Ok(()))?;
        }
        let mut folder = Folder::open(&path, self.plan.clone(), self.shard, self.overwrite)?;
        if discards_shards {
            folder::with_each_shard(&path, |shard| folder::clear(shard, false))?;
        }
        if whole.is_some_and(|whole| defer_to(&whole, &mut folder.state)) {
            listener(Update::Note(
                "this shard overlaps a run in the sweep's own folder, so some trials run again",
            ));
        }
        if let Some(left @ 1..) = self.left_if_begun(&folder.state) {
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
            return Ok(
                whole.filter(|whole| folder::conflicts(&self.plan, &whole.work_done()).is_empty())
            );
        }
        if let Some(whole) = &whole {
            folder::require_extends(&self.plan, whole, &self.out)?;
        }
        // One shard speaks for all, and its damage is for its own run to report.
        if let Some(path) = folder::shard_paths(&self.out).first()
            && let Ok(Some(sibling)) = State::read(path)
        {
            folder::require_extends(&self.plan, &sibling, path)?;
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
