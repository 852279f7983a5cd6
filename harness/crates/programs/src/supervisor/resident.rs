//! A child that lives on, and answers a line with a line.
//!
//! Java and Python can take longer to start than to solve a small board, so one child serves many
//! trials. Its processor time is read at each reply, and the difference is the time of that reply.

use std::collections::VecDeque;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::event::{ErrorOutput, Exit, Stream};
use super::limit::{CHECK_INTERVAL, Ending, Limit, Watch};
use super::platform::Process;
use super::tail::{KEPT_ERROR_BYTES, Tail};

/// A child has finished starting once it has used no processor time for this long.
const IDLE_WHEN_READY: Duration = Duration::from_millis(50);
/// A child that never falls idle is taken to be ready after this long.
const LONGEST_START: Duration = Duration::from_secs(10);
/// A child that is no longer needed has this long to exit by itself, and to save its files.
const TIME_TO_EXIT: Duration = Duration::from_millis(250);

/// A running child. Dropping it ends the child and its children.
#[derive(Debug)]
pub struct Resident {
    process: Process,
    inbox: Inbox,
    /// The processor time that earlier replies have accounted for.
    accounted: Duration,
    /// Set once the child has gone.
    exit: Option<Exit>,
}

/// What came of waiting for a line.
#[derive(Debug)]
pub struct Reply {
    /// The line, without its end. If there is none, the child has gone, and the caller must start
    /// another.
    pub line: Result<String, Ending>,
    /// The processor time that the child and its children have used since the reply before.
    pub time: Duration,
}

impl Resident {
    /// Starts `command`. A line of its output that is longer than `longest_line` is dropped.
    pub fn start(
        command: &mut Command,
        errors: ErrorOutput,
        longest_line: usize,
    ) -> io::Result<Self> {
        let inbox = Inbox {
            lines: VecDeque::new(),
            partial: Some(Vec::new()),
            longest_line,
            errors: Tail::new(KEPT_ERROR_BYTES),
        };
        let process = Process::start(command, errors)?;
        Ok(Self { process, inbox, accounted: Duration::ZERO, exit: None })
    }

    /// Waits until a new child is idle, so that its start-up is no part of its first reply. This is
    /// for a child that does not say when it is ready. What it prints meanwhile is dropped.
    pub fn wait_until_idle(&mut self, is_cancelled: &dyn Fn() -> bool) -> io::Result<()> {
        let started = Instant::now();
        let mut last_busy = started;
        while self.exit.is_none()
            && last_busy.elapsed() < IDLE_WHEN_READY
            && started.elapsed() < LONGEST_START
            && !is_cancelled()
        {
            self.exchange()?;
            self.inbox.lines.clear();
            if !self.account()?.is_zero() || self.process.wants_processor() {
                last_busy = Instant::now();
            }
        }
        // A prompt has no end of line, and would run into the first answer.
        self.inbox.partial = Some(Vec::new());
        Ok(())
    }

    /// Sends `line`, and adds the end of the line. This never waits for the child to read it.
    pub fn send(&mut self, line: &str) {
        self.process.send(&[line.as_bytes(), b"\n"].concat());
    }

    /// Waits for the next line. The child is ended if it reaches the `limit` first.
    pub fn receive(&mut self, limit: Limit<'_>) -> io::Result<Reply> {
        self.receive_where(limit, |_| true)
    }

    /// Waits for the next line that `is_answer`, and drops the others.
    pub fn receive_where(
        &mut self,
        limit: Limit<'_>,
        is_answer: impl FnMut(&str) -> bool,
    ) -> io::Result<Reply> {
        let mut reply = self.wait_for_line(limit, is_answer, || true)?;
        reply.time += self.account()?;
        if reply.line.is_ok() && limit.is_exceeded_by(reply.time) {
            self.end()?;
            reply.line = Err(Ending::OutOfTime);
        }
        Ok(reply)
    }

    /// Waits for the next line from a child that does many tasks before it answers. The `limit` is
    /// on each task, and the reply has the time of the last one. `current_task` gives the number of
    /// the task that is under way, or `None` between tasks, when there is no limit.
    pub fn receive_after_tasks(
        &mut self,
        limit: Limit<'_>,
        current_task: &dyn Fn() -> Option<u64>,
    ) -> io::Result<Reply> {
        let mut task = None;
        let is_on_same_task = || {
            let earlier_task = std::mem::replace(&mut task, current_task());
            task.is_some() && task == earlier_task
        };
        self.wait_for_line(limit, |_| true, is_on_same_task)
    }

    /// Waits for the next line that `is_answer`, or until the child has gone or has reached the
    /// `limit`. The limit and the time start again whenever `is_on_same_task` returns `false`.
    fn wait_for_line(
        &mut self,
        limit: Limit<'_>,
        mut is_answer: impl FnMut(&str) -> bool,
        mut is_on_same_task: impl FnMut() -> bool,
    ) -> io::Result<Reply> {
        let mut watch = Watch::start(limit);
        let mut time = Duration::ZERO;
        loop {
            if let Some(line) = self.inbox.next_line(&mut is_answer) {
                return Ok(Reply { line: Ok(line), time });
            }
            if let Some(exit) = self.exit {
                return Ok(Reply { line: Err(Ending::Exited(exit.status)), time });
            }
            let verdict = watch.check(|| {
                time += self.account()?;
                Ok(time)
            })?;
            // This is asked after the check, so that no task is blamed for the time of another.
            let is_same_task = is_on_same_task();
            if let Some(ending) = verdict
                && (is_same_task || ending == Ending::Cancelled)
                && ending.holds_for(&self.process)
            {
                self.end()?;
                return Ok(Reply { line: Err(ending), time });
            }
            if !is_same_task {
                self.account()?;
                time = Duration::ZERO;
                watch.restart();
            }
            self.exchange()?;
        }
    }

    /// The next line that `is_answer` among those that have arrived already. The others are
    /// dropped.
    pub(crate) fn take_waiting(
        &mut self,
        mut is_answer: impl FnMut(&str) -> bool,
    ) -> Option<String> {
        self.inbox.next_line(&mut is_answer)
    }

    /// The end of its error output since this was last called, if that output is kept.
    pub fn take_errors(&mut self) -> String {
        self.inbox.errors.take_text()
    }

    fn exchange(&mut self) -> io::Result<()> {
        let mut keep = |stream, bytes: &[u8]| self.inbox.push(stream, bytes);
        self.exit = self.process.exchange(CHECK_INTERVAL, &mut keep)?;
        if self.exit.is_some() {
            // Its last line may have no end.
            self.inbox.push(Stream::Output, b"\n");
        }
        Ok(())
    }

    fn end(&mut self) -> io::Result<()> {
        self.exit = Some(self.process.end()?);
        self.inbox.lines.clear();
        Ok(())
    }

    /// The processor time since this was last called.
    fn account(&mut self) -> io::Result<Duration> {
        let total = match self.exit {
            Some(exit) => exit.time,
            None => self.process.processor_time()?,
        };
        let new = total.saturating_sub(self.accounted);
        self.accounted += new;
        Ok(new)
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.process.close_input();
        let started = Instant::now();
        while self.exit.is_none() && started.elapsed() < TIME_TO_EXIT && self.exchange().is_ok() {
            self.inbox.lines.clear();
        }
    }
}

/// What a child has printed, and nobody has taken yet.
#[derive(Debug)]
struct Inbox {
    lines: VecDeque<String>,
    /// The line that is still arriving, or `None` if it has grown too long.
    partial: Option<Vec<u8>>,
    longest_line: usize,
    errors: Tail,
}

impl Inbox {
    fn push(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Errors {
            self.errors.push(bytes);
            return;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.partial.take_if(|line| line.len() + piece.len() > self.longest_line);
            if let Some(line) = &mut self.partial {
                line.extend_from_slice(piece);
            }
            if piece.ends_with(b"\n")
                && let Some(line) = self.partial.replace(Vec::new())
                && !line.trim_ascii().is_empty()
            {
                self.lines.push_back(String::from_utf8_lossy(line.trim_ascii_end()).into_owned());
            }
        }
    }

    fn next_line(&mut self, is_answer: &mut impl FnMut(&str) -> bool) -> Option<String> {
        while let Some(line) = self.lines.pop_front() {
            if is_answer(&line) {
                return Some(line);
            }
        }
        None
    }
}
