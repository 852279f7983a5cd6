//! A child process on Linux and macOS.
//!
//! The child leads a new process group, which its own children join, so one signal ends them all.
//! One `poll` waits for all its pipes and for its exit, so a trial needs no extra thread.

mod family;
mod watchdog;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use self::family::Family;
use self::watchdog::Watchdog;
use super::event::{CHUNK_BYTES, ErrorOutput, Exit, Sink, Stream};
use super::system;

/// Where the system gives no notice of an exit, we ask this often once the pipes have closed.
const EXIT_POLL_INTERVAL: Duration = Duration::from_micros(200);
/// A pipe holds at most 1 MiB. More than that after an exit comes from some other process.
const MOST_CHUNKS_AFTER_EXIT: usize = 16;

/// A child and its process group. Dropping it ends them.
#[derive(Debug)]
pub(super) struct Process {
    id: Pid,
    input: Option<File>,
    /// What the child's pipe had no room for yet.
    unsent: VecDeque<u8>,
    is_input_complete: bool,
    /// The pipes that are still open.
    outputs: Vec<(Stream, File)>,
    buffer: Vec<u8>,
    /// It becomes readable when the child exits.
    exit_notice: Option<OwnedFd>,
    family: Family,
    watchdog: Option<Watchdog>,
    exit: Option<Exit>,
}

impl Process {
    pub(super) fn start(command: &mut Command, errors: ErrorOutput) -> io::Result<Self> {
        errors.connect(command);
        let mut watchdog = Watchdog::get();
        let mut child = command.process_group(0).spawn()?;
        let id = Pid::from_raw(child.id().cast_signed());
        if let Some(watchdog) = &mut watchdog {
            watchdog.guard(id);
        }

        let mut outputs = Vec::new();
        outputs.extend(child.stdout.take().map(|pipe| (Stream::Output, as_file(pipe))));
        outputs.extend(child.stderr.take().map(|pipe| (Stream::Errors, as_file(pipe))));
        let process = Self {
            id,
            input: child.stdin.take().map(as_file),
            unsent: VecDeque::new(),
            is_input_complete: false,
            outputs,
            buffer: vec![0; CHUNK_BYTES],
            exit_notice: system::exit_notice(id),
            family: Family::of(id),
            watchdog,
            exit: None,
        };
        if let Some(input) = &process.input {
            fcntl(input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(process)
    }

    /// Adds to the child's input, without waiting for the child to read it.
    pub(super) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.feed();
    }

    /// Ends the child's input, after what was sent.
    pub(super) fn close_input(&mut self) {
        self.is_input_complete = true;
        self.feed();
    }

    /// Waits until something happens, for at most `timeout`. If the child has exited, `sink` has
    /// had all its output, and its children have been ended.
    pub(super) fn exchange(
        &mut self,
        timeout: Duration,
        sink: Sink<'_>,
    ) -> io::Result<Option<Exit>> {
        if self.outputs.is_empty() && self.exit_notice.is_none() {
            std::thread::sleep(EXIT_POLL_INTERVAL);
            self.feed();
        } else {
            let ready = self.wait_for_pipes(timeout)?;
            self.read(&ready.outputs, sink)?;
            self.feed();
            if !ready.may_have_exited {
                return Ok(None);
            }
        }
        let Some(exit) = system::reap(self.id, false)? else { return Ok(None) };
        // The group's number stays reserved for as long as the group has a member.
        self.end_group();
        let exit = self.record(exit);
        for _ in 0..MOST_CHUNKS_AFTER_EXIT {
            if self.outputs.is_empty() {
                break;
            }
            let ready = self.wait_for_pipes(Duration::ZERO)?;
            self.read(&ready.outputs, sink)?;
        }
        Ok(Some(exit))
    }

    /// The processor time of the child and its children so far.
    pub(super) fn processor_time(&mut self) -> io::Result<Duration> {
        Ok(self.family.processor_time())
    }

    /// Whether the child is known to be running, or to be waiting for a core.
    pub(super) fn wants_processor(&self) -> bool {
        self.family.wants_processor()
    }

    /// Ends the child and its children now.
    pub(super) fn end(&mut self) -> io::Result<Exit> {
        if let Some(exit) = self.exit {
            return Ok(exit);
        }
        self.family.kill();
        self.end_group();
        loop {
            if let Some(exit) = system::reap(self.id, true)? {
                return Ok(self.record(exit));
            }
        }
    }

    fn end_group(&mut self) {
        // This fails only if nobody is left in the group.
        killpg(self.id, Signal::SIGKILL).ok();
        if let Some(watchdog) = self.watchdog.take() {
            watchdog.release();
        }
    }

    fn record(&mut self, mut exit: Exit) -> Exit {
        // The system's figure leaves out the children that the child did not wait for.
        exit.time = exit.time.max(self.family.time_seen());
        self.exit = Some(exit);
        exit
    }

    /// Writes as much of the input as the pipe takes.
    fn feed(&mut self) {
        while let Some(input) = &mut self.input
            && !self.unsent.is_empty()
        {
            match input.write(self.unsent.as_slices().0) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if is_transient(&error) => return,
                // A child need not read its input.
                Err(_) => self.input = None,
            }
        }
        self.unsent.clear();
        if self.is_input_complete {
            self.input = None;
        }
    }

    fn wait_for_pipes(&self, timeout: Duration) -> io::Result<Ready> {
        let mut watched = Vec::with_capacity(4);
        for (_, pipe) in &self.outputs {
            watched.push(PollFd::new(pipe.as_fd(), PollFlags::POLLIN));
        }
        if let Some(notice) = &self.exit_notice {
            watched.push(PollFd::new(notice.as_fd(), PollFlags::POLLIN));
        }
        if let Some(input) = &self.input
            && !self.unsent.is_empty()
        {
            watched.push(PollFd::new(input.as_fd(), PollFlags::POLLOUT));
        }
        match poll(&mut watched, PollTimeout::try_from(timeout).unwrap_or(PollTimeout::MAX)) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_ready = |index: usize| watched[index].any().unwrap_or(true);
        Ok(Ready {
            outputs: (0..self.outputs.len()).filter(|&index| is_ready(index)).collect(),
            may_have_exited: self.exit_notice.is_none() || is_ready(self.outputs.len()),
        })
    }

    /// Reads once from each of the `ready` pipes.
    fn read(&mut self, ready: &[usize], sink: Sink<'_>) -> io::Result<()> {
        // Backwards, so that removing a pipe does not move one that is still to be read.
        for &index in ready.iter().rev() {
            let (stream, pipe) = &mut self.outputs[index];
            match pipe.read(&mut self.buffer) {
                Ok(0) => drop(self.outputs.remove(index)),
                Ok(length) => sink(*stream, &self.buffer[..length]),
                Err(error) if is_transient(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end().ok();
    }
}

/// What one wait has found.
struct Ready {
    /// The places of the pipes that can be read.
    outputs: Vec<usize>,
    may_have_exited: bool,
}

fn as_file(pipe: impl Into<OwnedFd>) -> File {
    File::from(pipe.into())
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
