//! Plans a sweep, and runs it into a store.

use std::fmt;
use std::sync::Arc;

use nqueens_plan::experiment::Experiment;
use nqueens_plan::{Expansion, Plan};
use nqueens_search::{Cancel, Clocks, Solver};
use nqueens_sweep::dispatch::{self, Delegate, Runners};
use nqueens_sweep::machine::Machine;
use nqueens_sweep::repeat::{self, Comparison};
use nqueens_sweep::state::State;
use nqueens_sweep::store::{Publishing, Rows, Store};
use nqueens_sweep::summary::Summary;
use nqueens_sweep::{Update, theory};
use nqueens_text::{Error, Result};
use rayon::ThreadPool;

use crate::context::Context;

/// An experiment that has been checked, and can run.
pub struct Planned {
    /// Its combinations.
    pub plan: Plan,
    /// What the user should know about the way that the request was read.
    pub notes: Vec<String>,
    /// The solver of each combination.
    solvers: Vec<Box<dyn Solver>>,
}

/// What runs the trials.
pub struct Host<'a> {
    /// The worker threads.
    pub pool: Arc<ThreadPool>,
    /// The computer, as the results will name it.
    pub machine: Machine,
    /// What the trials and their timeouts are timed by.
    pub clocks: Clocks,
    /// It is offered every job first, for solvers that must run somewhere else.
    pub delegate: &'a Delegate<'a>,
}

impl Host<'static> {
    /// A host that runs every trial on the threads of `pool`, by the clocks of the system.
    pub fn new(pool: impl Into<Arc<ThreadPool>>, machine: Machine) -> Self {
        Self { pool: pool.into(), machine, clocks: Clocks::SYSTEM, delegate: &|_| None }
    }
}

/// Expands `experiment` into combinations, and refuses any that cannot run.
pub fn plan(experiment: &Experiment, context: Context<'_>) -> Result<Planned> {
    let Expansion { plan, solvers, notes } =
        Expansion::new(experiment, context.registry, context.ceiling, context.cancel)?;
    Ok(Planned { plan, notes, solvers })
}

/// Runs the trials that `state` lacks, and keeps them in `store`. If it is cancelled, the summary
/// is of the trials so far. If it fails, those are still in `state` and `store`.
pub fn sweep(
    planned: &Planned,
    state: &mut State,
    store: &mut dyn Store,
    host: &Host<'_>,
    context: Context<'_>,
) -> Result<Summary> {
    let runners = planned.runners(host, context.cancel);
    store.begin(state)?;
    let mut listener = context.listener;
    let ran = dispatch::run_trials(&host.pool, state, store, &runners, &mut listener)
        .and_then(|()| repeat::examine_solvers(state, &runners));
    let solver_failure = match ran {
        Ok(()) => None,
        // The trials before a solver failed are still worth publishing.
        Err(failure @ Error::Solver { .. }) => Some(failure),
        Err(other) => return Err(other),
    };

    // The results of the trials come first, because the theory can take far longer.
    listener(Update::Writing);
    let note = |note: &str| context.note(note);
    let publishing = Publishing { pool: &host.pool, cancel: context.cancel, note: &note };
    let mut summary = Summary::new(state);
    let published = store.publish(&summary, state, publishing);
    if let Some(failure) = solver_failure {
        return Err(failure);
    }
    published?;

    if add_exact_values(state, store, host, context)? {
        summary = Summary::new(state);
        store.publish_exact_values(&summary, publishing)?;
    }
    if state.is_finished() && !context.cancel.is_cancelled() {
        store.finish(state)?;
    }
    Ok(summary)
}

/// Adds the exact values to `state`, if the plan asks for them. Returns whether it looked for any.
pub(super) fn add_exact_values(
    state: &mut State,
    store: &mut dyn Store,
    host: &Host<'_>,
    context: Context<'_>,
) -> Result<bool> {
    let Context { registry, cancel, .. } = context;
    if !state.plan.terms.theory || cancel.is_cancelled() {
        return Ok(false);
    }
    for note in host.pool.install(|| theory::fill_in(state, store, registry, cancel))? {
        context.note(note);
    }
    Ok(true)
}

impl Planned {
    /// Runs some `saved` trials again, to learn whether these solvers are the ones that ran them.
    pub fn compare_with_saved(
        &self,
        saved: &State,
        rows: &dyn Rows,
        host: &Host<'_>,
        cancel: &Cancel,
    ) -> Result<Comparison> {
        repeat::compare_with_saved(saved, rows, &self.runners(host, cancel))
    }

    pub(super) fn runners<'a>(&'a self, host: &Host<'a>, cancel: &Cancel) -> Runners<'a> {
        Runners {
            solvers: &self.solvers,
            delegate: host.delegate,
            cancel: cancel.clone(),
            machine: host.machine.clone(),
            clocks: host.clocks,
        }
    }
}

impl fmt::Debug for Planned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planned").field("command", &self.plan.terms.command).finish_non_exhaustive()
    }
}

impl fmt::Debug for Host<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("machine", &self.machine).finish_non_exhaustive()
    }
}
