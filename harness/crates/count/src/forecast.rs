//! Estimates the processor time and the memory of a count, without doing the count.
//!
//! The counter runs a small sample of its tasks. It reads the processor's clock, so time spent
//! waiting on a busy machine is left out. To get the time that a user would wait, divide by the
//! number of cores. On a huge board even one task may never end, so a second thread watches the
//! clock and stops it.
//!
//! The accuracy is measured only for n queens on an n × n board. The tasks of other problems differ
//! more from each other, so their times are rough. Their memory leaves out the list of tasks, which
//! takes a few megabytes.

use std::convert::Infallible;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use nqueens_board::Problem;
use nqueens_exact::Counter;
use nqueens_search::{Cancel, Clocks};
use nqueens_text::show::{bytes, counted, time};
use serde::Serialize;

use crate::plan::Question;
use crate::run::TICK;

/// The processor time to spend on the sample. It is short enough to wait for.
const SAMPLING_TIME: Duration = Duration::from_secs(2);
/// The processor time after which a sample that is still under way is given up.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// About how much memory the program needs before it counts anything.
const PROGRAM_BYTES: u64 = 6_000_000;

/// The processor time and the memory that a count would take.
#[derive(Debug, Serialize)]
pub struct Forecast {
    #[serde(flatten)]
    question: Question,
    core_seconds: f64,
    /// Whether a sample was given up, so that the time is probably too low.
    cut_short: bool,
    memory_bytes: u64,
    threads: usize,
}

impl Forecast {
    /// Runs a sample of the tasks of `counter`, which counts `problem`. Returns `None` if
    /// `interrupt` is raised.
    pub fn sample(
        problem: &Problem,
        counter: &Counter,
        threads: usize,
        clocks: Clocks,
        interrupt: &Cancel,
    ) -> Option<Self> {
        let cancel = &Cancel::new();
        let deadline = (clocks.process)() + TIME_LIMIT;
        let (sampling, ended) = mpsc::channel::<Infallible>();
        let estimate = thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if interrupt.is_cancelled() || (clocks.process)() > deadline {
                        cancel.cancel();
                    }
                }
            });
            // Dropping the sender ends the other thread, even after a panic.
            let _sampling = sampling;
            counter.estimate(SAMPLING_TIME, clocks.thread, cancel)
        });
        if interrupt.is_cancelled() {
            return None;
        }
        Some(Self {
            question: Question::new(problem),
            core_seconds: estimate.core_time().as_secs_f64(),
            cut_short: estimate.is_cut_short(),
            memory_bytes: PROGRAM_BYTES + estimate.memory(threads),
            threads,
        })
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cut_short {
            let limit = time(TIME_LIMIT.as_secs_f64());
            return write!(
                f,
                "too large to estimate: one small part of the count did not finish in {limit}. The \
                 whole count probably takes more than {} of processor time, and perhaps far more",
                time(self.core_seconds)
            );
        }
        write!(
            f,
            "about {} of processor time, and about {} of memory on {}",
            time(self.core_seconds),
            bytes(self.memory_bytes as f64),
            counted(self.threads as u64, "thread"),
        )
    }
}
