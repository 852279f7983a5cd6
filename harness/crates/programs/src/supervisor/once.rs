//! Runs a child that does one job and exits.

use std::io;
use std::process::Command;
use std::time::Duration;

use super::event::{ErrorOutput, Stream};
use super::limit::{CHECK_INTERVAL, Ending, Limit, Watch};
use super::platform::Process;
use super::tail::{KEPT_ERROR_BYTES, Tail};

/// What a child did.
#[derive(Debug)]
pub struct Finished {
    /// Why it ended.
    pub ending: Ending,
    /// Its processor time, with that of its children.
    pub time: Duration,
    /// The end of its standard output.
    pub output: String,
    /// The end of its error output.
    pub errors: String,
}

/// Runs `command` with `input` as its standard input, and keeps the last `kept_bytes` of its
/// output. When this returns, the child and its children have been ended.
///
/// # Errors
///
/// If the child cannot be started. Whatever it does after that is an [`Ending`].
pub fn run(
    command: &mut Command,
    input: &[u8],
    kept_bytes: usize,
    limit: Limit<'_>,
) -> io::Result<Finished> {
    let mut output = Tail::new(kept_bytes);
    let mut errors = Tail::new(KEPT_ERROR_BYTES);
    let mut keep = |stream, bytes: &[u8]| match stream {
        Stream::Output => output.push(bytes),
        Stream::Errors => errors.push(bytes),
    };

    let mut process = Process::start(command, ErrorOutput::Kept)?;
    process.send(input);
    process.close_input();
    let mut watch = Watch::start(limit);
    let (ending, time) = loop {
        if let Some(exit) = process.exchange(CHECK_INTERVAL, &mut keep)? {
            if limit.is_exceeded_by(exit.time) {
                break (Ending::OutOfTime, exit.time);
            }
            break (Ending::Exited(exit.status), exit.time);
        }
        if let Some(ending) = watch.check(|| process.processor_time())?
            && ending.holds_for(&process)
        {
            break (ending, process.end()?.time);
        }
    };
    Ok(Finished { ending, time, output: output.take_text(), errors: errors.take_text() })
}
