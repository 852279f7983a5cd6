//! Ends a child's process group if the harness dies first.
//!
//! A killed process can tidy up nothing, so another process must do it. A watchdog waits on a pipe
//! that only the harness holds. The system closes that pipe however the harness ends.
//!
//! The watchdog is the system's `sh`, with a fixed script that is only ever given numbers. A fork
//! of the harness would hold on to its memory and its locks, and would be killed with it by name.
//!
//! The watchdog learns a child's number just after the child has started. If the harness is killed
//! in between, that one child runs on until it ends by itself. To close that gap, the child would
//! have to report its own number before it starts the program. That needs a fork of the harness for
//! each trial, which is slow when the harness uses much memory.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use nix::unistd::Pid;

/// Each line names the group to guard, and an empty line names none.
const SCRIPT: &str = r#"trap '' HUP INT TERM
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group""#;

/// Starting a watchdog costs as much as a quick trial, so each one guards many children in turn.
static IDLE: Mutex<Vec<Watchdog>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub(super) struct Watchdog {
    shell: Child,
    /// The process that started it. A fork of that process must start its own.
    owner: u32,
}

impl Watchdog {
    /// An idle watchdog, or a new one. It is `None` on a system without `sh`, where children are
    /// ended only while the harness lives.
    pub(super) fn get() -> Option<Self> {
        let owner = process::id();
        while let Some(watchdog) = idle().pop() {
            if watchdog.owner == owner {
                return Some(watchdog);
            }
        }
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // It must survive a signal to the harness's own group.
            .process_group(0)
            .spawn();
        Some(Self { shell: shell.ok()?, owner })
    }

    pub(super) fn guard(&mut self, group: Pid) {
        self.tell(&format!("{group}\n"));
    }

    /// Makes the watchdog idle again. Its group has been ended, and another process may soon get
    /// that number.
    pub(super) fn release(mut self) {
        if self.tell("\n") {
            idle().push(self);
        } else {
            self.shell.wait().ok();
        }
    }

    /// Returns whether the watchdog is still there.
    fn tell(&mut self, line: &str) -> bool {
        self.shell.stdin.as_mut().is_some_and(|pipe| pipe.write_all(line.as_bytes()).is_ok())
    }
}

fn idle() -> MutexGuard<'static, Vec<Watchdog>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}
