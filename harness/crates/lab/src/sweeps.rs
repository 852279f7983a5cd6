//! The sweeps that the lab holds: the folder's, and the latest few that pages ran in memory.
//!
//! A request that only reads gets a snapshot of the sweep, and holds no lock while it works. So a
//! slow trial does not delay a download, and a stalled download does not delay anything.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use nqueens_commands::Context;
use nqueens_commands::sweep::{self, Experiment, Host, Rounds};
use nqueens_plan::Plan;
use nqueens_report::live::Estimate;
use nqueens_search::Cancel;
use nqueens_sweep::summary::CombinationSummary;
use nqueens_tables::recorded::Recorded;
use nqueens_text::show::grouped;
use nqueens_text::{Error, Result};

use crate::message::Message;
use crate::platform::Platform;
use crate::snapshot::Snapshot;

/// The page's name for the sweep in the folder.
const FOLDER: &str = "folder";
/// The sweeps that are kept in memory, so that Back and a reload need not run them again. Each may
/// take about 100 MB.
const MAX_HELD: usize = 4;
/// The boards on which exact values take hundreds of megabytes. Larger ones have none.
const SIDES_OF_LARGE_THEORY: RangeInclusive<u32> = 8..=10;
/// How long a request runs trials before it shows them. Four updates a second look live, and leave
/// most of the time for the trials.
const SLICE: Duration = Duration::from_millis(250);
/// How long a request waits for trials that were told to stop. It takes longer only if they were
/// not.
const MAX_STOPPING: Duration = Duration::from_secs(2);
/// How often a request looks whether another has finished running trials.
const POLL: Duration = Duration::from_millis(10);

pub(crate) struct Sweeps {
    platform: Platform,
    folder: Mutex<Option<Arc<Held>>>,
    /// The latest first, each with its page's name for it.
    latest: Mutex<VecDeque<(String, Arc<Held>)>>,
}

struct Held {
    /// It is locked only to take or replace the pointer.
    snapshot: Mutex<Arc<Snapshot>>,
    /// It is locked while trials run. The sweep of a folder has none.
    rounds: Option<Mutex<Rounds>>,
}

impl Sweeps {
    pub(crate) fn new(platform: Platform) -> Self {
        Self { platform, folder: Mutex::default(), latest: Mutex::default() }
    }

    /// Holds the sweep of the folder, in place of what was read from it before.
    pub(crate) fn hold_folder(&self, recorded: Recorded) {
        *lock(&self.folder) = Some(Held::new(recorded, None, Vec::new()));
    }

    /// Checks `experiment`, and gets it ready to run.
    pub(crate) fn begin(&self, mut experiment: Experiment, context: Context<'_>) -> Result<Rounds> {
        refuse_long_rows(&experiment)?;
        let Platform { machine, threads, max_rows, has_room_for_theory } = &self.platform;
        let mut planned = sweep::plan(&experiment, context)?;
        if experiment.theory && !has_room_for_theory {
            refuse_large_theory(&planned.plan)?;
        }
        let combinations = planned.plan.combinations.iter();
        let trials: u128 =
            combinations.map(|combination| u128::from(combination.trials_planned)).sum();
        if trials > u128::from(*max_rows) && planned.plan.terms.keeps_rows() {
            experiment.summary_only = true;
            planned = sweep::plan(&experiment, context)?;
            let most = grouped(*max_rows);
            planned.notes.push(format!("with over {most} trials, the lab keeps only their totals"));
        }
        Rounds::begin(planned, Host::new(threads()?, machine.clone()), context)
    }

    /// Holds a sweep as `id`, and lets go of the oldest.
    pub(crate) fn hold(&self, id: &str, rounds: Rounds, notes: Vec<Message>) {
        let held = Held::new(rounds.recorded(), Some(rounds), notes);
        let mut latest = lock(&self.latest);
        latest.push_front((id.to_owned(), held));
        latest.truncate(MAX_HELD);
    }

    /// Runs trials for a moment. If another request is running them, it waits for that moment.
    pub(crate) fn advance(&self, id: &str, cancel: &Cancel) -> Result<()> {
        let held = self.get(id)?;
        let started = Instant::now();
        let is_over = || cancel.is_cancelled() || started.elapsed() > SLICE;
        let Some(rounds) = &held.rounds else { return Ok(()) };
        let Some(mut rounds) = lock_unless(rounds, is_over) else { return Ok(()) };

        let before = held.snapshot();
        let mut estimates = before.estimates.clone();
        estimates.resize(before.recorded.summary.cells().len(), Vec::new());
        // If a trial fails, those before it are still shown.
        let ran = run_rounds(&mut rounds, &mut estimates, cancel, is_over);
        let after = Snapshot {
            recorded: rounds.recorded(),
            estimates,
            notes: before.notes.clone(),
            time_left: rounds.time_left(),
        };
        *lock(&held.snapshot) = Arc::new(after);
        ran
    }

    /// Waits a little for any trials that are running. After Stop, the request that ran them may
    /// still be adding them up, and a page that looked at once would show too few.
    pub(crate) fn let_stop(&self, id: &str, cancel: &Cancel) -> Result<()> {
        let started = Instant::now();
        if let Some(rounds) = &self.get(id)?.rounds {
            drop(lock_unless(rounds, || cancel.is_cancelled() || started.elapsed() > MAX_STOPPING));
        }
        Ok(())
    }

    /// The sweep that is held as `id`, as it is now.
    pub(crate) fn snapshot(&self, id: &str) -> Result<Arc<Snapshot>> {
        Ok(self.get(id)?.snapshot())
    }

    fn get(&self, id: &str) -> Result<Arc<Held>> {
        if id == FOLDER
            && let Some(folder) = &*lock(&self.folder)
        {
            return Ok(Arc::clone(folder));
        }
        match lock(&self.latest).iter().find(|(known, _)| known == id) {
            Some((_, held)) => Ok(Arc::clone(held)),
            None => Err(Error::input(
                "the lab does not have these results any more. Run the experiment again",
            )),
        }
    }
}

impl Held {
    fn new(recorded: Recorded, rounds: Option<Rounds>, notes: Vec<Message>) -> Arc<Self> {
        let snapshot = Snapshot { recorded, estimates: Vec::new(), notes, time_left: None };
        Arc::new(Self { snapshot: Mutex::new(Arc::new(snapshot)), rounds: rounds.map(Mutex::new) })
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&lock(&self.snapshot))
    }
}

/// A board or a history can make a row thousands of times longer than the limit on rows allows for.
fn refuse_long_rows(experiment: &Experiment) -> Result<()> {
    for (field, is_wanted) in [("boards", experiment.boards), ("history", experiment.history)] {
        if is_wanted {
            let cause = "the lab has no room to keep this for every trial. Leave it out";
            return Err(Error::input(cause).in_field(field));
        }
    }
    Ok(())
}

fn refuse_large_theory(plan: &Plan) -> Result<()> {
    let boards = plan.combinations.iter().map(|combination| combination.problem.board());
    let mut sides = boards.map(|board| board.size().longer_side());
    if let Some(side) = sides.find(|side| SIDES_OF_LARGE_THEORY.contains(side)) {
        let cause = format!(
            "exact values on {side}x{side} need more memory than a browser's tab may have. Leave \
             them out, or use boards up to 7x7"
        );
        return Err(Error::input(cause).in_field("theory"));
    }
    Ok(())
}

/// Runs rounds until the sweep is finished or the time `is_over`, and records their estimates.
fn run_rounds(
    rounds: &mut Rounds,
    estimates: &mut [Vec<Estimate>],
    cancel: &Cancel,
    is_over: impl Fn() -> bool,
) -> Result<()> {
    while !rounds.is_finished() {
        let summary = rounds.run(cancel)?;
        add_estimates(estimates, summary.cells());
        if is_over() {
            break;
        }
    }
    Ok(())
}

/// Adds each combination's latest estimate to its earlier ones.
fn add_estimates(estimates: &mut [Vec<Estimate>], combinations: &[CombinationSummary]) {
    for (earlier, result) in estimates.iter_mut().zip(combinations) {
        // An estimate needs a tenth more trials than the one before. Closer points would not show
        // on a logarithmic axis.
        let least = earlier.last().map_or(0, |last| last.trials + last.trials / 10);
        if let Some(estimate) = Estimate::of(result)
            && estimate.trials > least
        {
            earlier.push(estimate);
        }
    }
}

/// For a lock that is only ever held for an instant.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a lock that may be held for long, and gives up once `is_over` says so.
fn lock_unless<T>(mutex: &Mutex<T>, is_over: impl Fn() -> bool) -> Option<MutexGuard<'_, T>> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) if is_over() => return None,
            Err(TryLockError::WouldBlock) => thread::sleep(POLL),
        }
    }
}
