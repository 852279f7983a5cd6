//! The public way to run a sweep. It opens a store on this computer, and hands it to the command.

use std::cell::RefCell;
use std::fmt;
use std::path::PathBuf;

use nqueens_commands::Context;
use nqueens_commands::sweep::{self as command, Experiment, Host, Planned};
use nqueens_plan::Ceiling;
use nqueens_plan::shard::Shard;
use nqueens_registry::Registry;
use nqueens_search::Cancel;
use nqueens_store::destination::Destination;
use nqueens_store::space::{self, WatchedMemory};
use nqueens_sweep::dispatch::Delegate;
use nqueens_sweep::job::{Batch, Job};
use nqueens_sweep::state::State;
use nqueens_sweep::store::Memory;
use nqueens_sweep::summary::Summary;
use nqueens_sweep::{Update, threads};
use nqueens_tables::recorded::Recorded;
use nqueens_text::{Error, Result};

use crate::host;
use crate::results::{Aborted, Results};

/// A checked experiment, ready to run into a folder or in memory.
///
/// You can interrupt it, split it into shards or change its number of threads. Apart from the
/// times, the results are always the same.
pub struct Sweep<'a> {
    registry: &'a Registry,
    pub(crate) planned: Planned,
    pub(crate) destination: Destination,
    threads: Option<usize>,
    cancel: Cancel,
    delegate: Box<Delegate<'a>>,
}

impl<'a> Sweep<'a> {
    /// Expands `experiment` into combinations, and refuses any that cannot run.
    pub fn new(registry: &'a Registry, experiment: &Experiment) -> Result<Self> {
        Self::cancellable(registry, experiment, &Cancel::new())
    }

    /// Like [`new`](Self::new), but the planning stops once `cancel` is raised. So does a later
    /// call of [`run`](Self::run), which keeps the trials that are finished.
    pub fn cancellable(
        registry: &'a Registry,
        experiment: &Experiment,
        cancel: &Cancel,
    ) -> Result<Self> {
        let context = Context { registry, cancel, ceiling: Ceiling::NONE, listener: &|_| {} };
        let planned = command::plan(experiment, context)?;
        Ok(Self {
            registry,
            destination: Destination::default_for(&planned.plan, host::REPORTER),
            planned,
            threads: None,
            cancel: cancel.clone(),
            delegate: Box::new(|_| None),
        })
    }

    /// Sets the folder. The default is in `results/runs/`, and is named after the experiment.
    #[must_use]
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.destination.root = folder.into();
        self
    }

    /// Sets the number of threads. The default is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs only one shard of the trials, in a folder of its own inside the sweep's folder.
    #[must_use]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.destination.shard = shard;
        self
    }

    /// Sets whether to replace an earlier sweep in the folder. The default is to continue it.
    #[must_use]
    pub fn overwrite(mut self, overwrite: bool) -> Self {
        self.destination.overwrite = overwrite;
        self
    }

    /// Offers every job to `delegate`, for solvers that must run on a certain thread or in other
    /// processes. It returns what [`Job::run`] gave there, or `None` to have the job run as usual.
    /// Whatever a batch lacks is offered again, unless the sweep has been cancelled.
    #[doc(hidden)]
    #[must_use]
    pub fn delegating(self, delegate: impl Fn(&Job) -> Option<Batch> + Send + Sync + 'a) -> Self {
        Self { delegate: Box::new(delegate), ..self }
    }

    /// Where the files go.
    pub fn folder(&self) -> PathBuf {
        self.destination.path()
    }

    /// Runs the trials that the folder lacks, and writes the files.
    pub fn run(&self) -> Result<Summary> {
        self.run_with(|_| {})
    }

    /// Like [`run`](Self::run), and passes notes and progress to `listener`.
    pub fn run_with(&self, listener: impl FnMut(Update<'_>)) -> Result<Summary> {
        let listener = shared(listener);
        let context = self.context(&listener);
        let host = self.begin(context)?;
        let plan = &self.planned.plan;
        space::require_disk(plan, &self.destination)?;
        let (mut folder, mut state) = self.destination.open(
            plan,
            &|saved, rows| self.planned.compare_with_saved(saved, rows, &host, &self.cancel),
            &|note| listener(Update::Note(note)),
        )?;
        if folder.is_published(&state) {
            listener(Update::Note(
                "this sweep is already finished. To run it again from the beginning, add \
                 --overwrite",
            ));
            return Ok(Summary::new(&state));
        }
        let summary = command::sweep(&self.planned, &mut state, &mut folder, &host, context);
        if let Err(Error::Io { .. }) = summary {
            listener(Update::Note(
                "the saved trials are kept. When the files can be written again, repeat the \
                 command to continue",
            ));
        }
        summary
    }

    /// Runs every trial without touching the disk, and passes notes and progress to `listener`.
    pub fn run_in_memory(&self, listener: impl FnMut(Update<'_>)) -> Result<Results, Box<Aborted>> {
        let listener = shared(listener);
        let context = self.context(&listener);
        let plan = &self.planned.plan;
        let mut state = State::new(plan.clone(), self.destination.shard);
        let mut memory = Memory::default();
        let ran = self.begin(context).and_then(|host| {
            space::require_memory(plan, self.destination.shard)?;
            let mut store = WatchedMemory::new(&mut memory);
            command::sweep(&self.planned, &mut state, &mut store, &host, context)
        });
        match ran {
            Ok(summary) => {
                Ok(Results(Recorded { summary, trials: Some((state, Box::new(memory))) }))
            }
            Err(error) => {
                let results = Results(Recorded::new(state, memory));
                Err(Box::new(Aborted { error, results }))
            }
        }
    }

    fn context<'c>(&'c self, listener: &'c dyn Fn(Update<'_>)) -> Context<'c> {
        Context { registry: self.registry, cancel: &self.cancel, ceiling: Ceiling::NONE, listener }
    }

    fn begin(&self, context: Context<'_>) -> Result<Host<'_>> {
        self.planned.plan.check_split(self.destination.shard)?;
        let pool = threads::pool(self.threads)?;
        for note in &self.planned.notes {
            (context.listener)(Update::Note(note));
        }
        Ok(Host {
            clocks: host::CLOCKS,
            delegate: &*self.delegate,
            ..Host::new(pool, host::machine())
        })
    }
}

/// Lets several parts of a sweep hold the same listener. Only one of them calls it at a time.
fn shared(listener: impl FnMut(Update<'_>)) -> impl Fn(Update<'_>) {
    let listener = RefCell::new(listener);
    move |update| listener.borrow_mut()(update)
}

impl fmt::Debug for Sweep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep")
            .field("planned", &self.planned)
            .field("folder", &self.folder())
            .finish_non_exhaustive()
    }
}
