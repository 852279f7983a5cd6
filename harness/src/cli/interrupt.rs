//! Ctrl-C and SIGTERM.

use std::time::Duration;

use nqueens_search::Cancel;

use super::{Ending, console};

/// What a command gets to save its work and end, within the two seconds that are promised.
const GRACE: Duration = Duration::from_millis(1700);

/// A flag that either signal raises. If the command has not ended soon after, the process exits
/// anyway, which is safe because every file is replaced in one step.
pub(crate) fn on_signal() -> Cancel {
    let cancel = Cancel::new();
    let raised = cancel.clone();
    // Without a handler a signal simply kills the process, and saved work survives that too.
    let _ = ctrlc::set_handler(move || {
        raised.cancel();
        std::thread::sleep(GRACE);
        console::note("interrupted; repeat the command to carry on");
        std::process::exit(Ending::Interrupted as i32);
    });
    cancel
}
