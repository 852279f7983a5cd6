//! Runs other people's code in a child process.
//!
//! The supervisor starts a child with no shell, feeds it, and keeps the end of what it prints. It
//! measures the processor time of the child and of the child's own children, and it ends them all
//! at a [`Limit`]. They are also ended when the harness dies, even if it is killed.
//!
//! [`run`] is for a child that does one job and exits. A [`Resident`] lives on, and answers a line
//! with a line. This is no sandbox: a child may do whatever its user may.
//!
//! Each system has its limits:
//!
//! | System | Limits |
//! |---|---|
//! | Linux and macOS | A process that leaves its process group, as a daemon does, is ended only at the time limit or at Ctrl-C, and only while its parent lives. If the harness is killed, a small `/bin/sh` script ends the group |
//! | Windows | Processor time is counted in steps of about 16 ms. So a short trial shows 0 or 16 ms, and only the mean is useful |
//! | Other systems | A running child cannot be measured, so only the wall clock ends it |

mod event;
mod limit;
mod once;
mod resident;
#[allow(unsafe_code, reason = "no library offers these calls to the system")]
mod system;
mod tail;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use self::event::ErrorOutput;
pub use self::limit::{Ending, Limit};
pub use self::once::{Finished, run};
pub use self::resident::{Reply, Resident};
#[cfg(unix)]
use self::unix as platform;
#[cfg(windows)]
use self::windows as platform;
