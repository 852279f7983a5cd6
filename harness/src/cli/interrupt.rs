//! Turns Ctrl-C and SIGTERM into a request to stop, so that a command can save its work.
//!
//! SIGHUP is left alone, so that `nohup` works.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use nqueens_search::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::output::Ending;

/// A signal handler may only set a flag. A thread looks at that flag this often.
const POLL: Duration = Duration::from_millis(20);
/// The time that a command gets to save its work and end. We promise to stop within two seconds.
const GRACE: Duration = Duration::from_millis(1600);

/// Returns a flag that either signal raises. If the command has not ended after [`GRACE`], the
/// process exits anyway. That is safe, because every file is replaced in one step.
pub(crate) fn on_signal(note: fn(&str)) -> Cancel {
    let cancel = Cancel::new();
    let signalled = Arc::new(AtomicBool::new(false));
    let raised = cancel.clone();
    let watched = Arc::clone(&signalled);
    let watcher = thread::Builder::new().spawn(move || {
        while !watched.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
        raised.cancel();
        thread::sleep(GRACE);
        note(
            "the command was interrupted. To continue from any saved progress, repeat the command \
             without --overwrite",
        );
        process::exit(Ending::Interrupted as i32);
    });
    // Without a handler a signal simply kills the process, and saved work survives that too.
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
        }
    }
    cancel
}
