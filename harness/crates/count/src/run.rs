//! Runs a count's tasks, and saves them as they finish.
//!
//! The pool's threads only count. The calling thread wakes a few times a second to show the
//! progress and to save it, so a slow disk never holds up the counting.

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use nqueens_exact::Counter;
use nqueens_search::Cancel;
use nqueens_text::Result;
use rayon::ThreadPool;

use crate::state::State;

/// How often the progress is shown, and an interruption is looked for.
pub(crate) const TICK: Duration = Duration::from_millis(200);
/// A save waits for the disk, so it happens only once a second.
const TICKS_PER_SAVE: u64 = 5;

/// A place where a count saves its work, so that it can go on after it was stopped.
pub trait Checkpoint {
    /// Brings `state` to where the saved count has got, or saves it if nothing is saved yet.
    fn resume(&mut self, state: &mut State) -> Result<()>;

    /// Replaces what is saved.
    fn save(&self, state: &State) -> Result<()>;
}

/// Works on `state` until it is finished or `cancel` is raised. It shows the state to `watch` a few
/// times a second, and saves it once a second and at the end. If a save fails the count stops,
/// because any further work could be lost. The last good save then stands.
pub fn run(
    counter: &Counter,
    state: &mut State,
    mut save: impl FnMut(&State) -> Result<()>,
    pool: &ThreadPool,
    cancel: &Cancel,
    mut watch: impl FnMut(&State),
) -> Result<()> {
    let pending = state.pending();
    let mut saved = state.finished();
    let state = Mutex::new(state);
    let lock = || state.lock().expect("no thread panics while it records a task");
    // Nothing is ever sent. The channel closes when the counting ends, which cuts a tick short.
    let (running, ended) = mpsc::channel::<Infallible>();
    thread::scope(|scope| {
        scope.spawn(|| {
            let record = |task, count| lock().record(task, count);
            pool.install(|| counter.run(pending.into_iter(), cancel, record));
            drop(running);
        });
        for tick in 1.. {
            let has_ended = ended.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected);
            let now = State::clone(&lock());
            // A signal is acted on at once, in case a task is slow to notice it.
            let is_due = has_ended || cancel.is_cancelled() || tick % TICKS_PER_SAVE == 0;
            if is_due && now.finished() > saved {
                if let Err(error) = save(&now) {
                    cancel.cancel();
                    return Err(error);
                }
                saved = now.finished();
            }
            if has_ended {
                break;
            }
            watch(&now);
        }
        Ok(())
    })
}
