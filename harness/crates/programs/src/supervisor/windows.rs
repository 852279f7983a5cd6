//! A child process on Windows.
//!
//! The child belongs to a job object, which measures it and its children, and ends them. Windows
//! cannot wait for several anonymous pipes at once, so each pipe has a thread.

use std::io::{self, Read, Write};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::event::{CHUNK_BYTES, ErrorOutput, Exit, Sink, Stream};
use super::system::Job;

/// The readers wait once this many chunks are unread, which keeps the memory flat.
const QUEUED_CHUNKS: usize = 4;
/// Once the pipes have closed, we ask this often whether the child has exited.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The pipes close when the job's processes have ended. We wait for that for at most this long.
const LAST_OUTPUT_TIMEOUT: Duration = Duration::from_secs(1);

/// A child and its job. Dropping it ends them.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    job: Job,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<(Stream, Vec<u8>)>,
}

impl Process {
    pub(super) fn start(command: &mut Command, errors: ErrorOutput) -> io::Result<Self> {
        errors.connect(command);
        let job = Job::new()?;
        // While it is suspended, it can start no child outside the job. In a group of its own it
        // does not get Ctrl-C, which would look like a crash.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.adopt(&child) {
            child.kill()?;
            return Err(error);
        }

        let (chunk_sender, chunks) = mpsc::sync_channel(QUEUED_CHUNKS);
        if let Some(pipe) = child.stdout.take() {
            read_in_background(Stream::Output, pipe, chunk_sender.clone())?;
        }
        if let Some(pipe) = child.stderr.take() {
            read_in_background(Stream::Errors, pipe, chunk_sender)?;
        }
        let input = child.stdin.take().map(write_in_background).transpose()?;
        Ok(Self { child, job, input, chunks })
    }

    /// Adds to the child's input, without waiting for the child to read it.
    pub(super) fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            // A child need not read its input.
            input.send(bytes.to_vec()).ok();
        }
    }

    /// Ends the child's input, after what was sent.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits until something happens, for at most `timeout`. If the child has exited, `sink` has
    /// had all its output, and its children have been ended.
    pub(super) fn exchange(
        &mut self,
        timeout: Duration,
        sink: Sink<'_>,
    ) -> io::Result<Option<Exit>> {
        match self.chunks.recv_timeout(timeout) {
            Ok((stream, bytes)) => sink(stream, &bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(EXIT_POLL_INTERVAL),
        }
        if self.child.try_wait()?.is_none() {
            return Ok(None);
        }
        let exit = self.end()?;
        while let Ok((stream, bytes)) = self.chunks.recv_timeout(LAST_OUTPUT_TIMEOUT) {
            sink(stream, &bytes);
        }
        Ok(Some(exit))
    }

    /// The processor time of the child and its children so far.
    pub(super) fn processor_time(&mut self) -> io::Result<Duration> {
        self.job.processor_time()
    }

    /// Whether the child is known to be running, or to be waiting for a core.
    pub(super) fn wants_processor(&self) -> bool {
        false
    }

    /// Ends the child and its children now.
    pub(super) fn end(&mut self) -> io::Result<Exit> {
        self.job.kill()?;
        Ok(Exit { status: self.child.wait()?, time: self.job.processor_time()? })
    }
}

fn read_in_background(
    stream: Stream,
    mut pipe: impl Read + Send + 'static,
    chunks: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if chunks.send((stream, buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

fn write_in_background(mut pipe: impl Write + Send + 'static) -> io::Result<Sender<Vec<u8>>> {
    let (sender, messages) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().spawn(move || {
        for bytes in messages {
            if pipe.write_all(&bytes).is_err() {
                break;
            }
        }
    })?;
    Ok(sender)
}
