//! A child process under the supervisor that also runs other people's programs.
//!
//! Python's workers are such children. The supervisor ends a child and its own children when a
//! trial reaches its limit, and when this process ends in any way.

use std::ffi::OsString;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nqueens_programs::supervisor::{Ending, ErrorOutput, Limit, Resident};
use pyo3::exceptions::{PyChildProcessError, PyInterruptedError, PyTimeoutError};
use pyo3::prelude::*;

use crate::task::Cancel;

/// How many processors this process may use. A cluster or a container may limit them.
#[pyfunction]
pub(crate) fn usable_processors() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A child that answers a line with a line. It is `None` once it is closed.
#[pyclass(frozen, module = "nqueens._native")]
pub(crate) struct Child(Mutex<Option<Resident>>);

#[pymethods]
impl Child {
    /// Starts `program`, with these variables added to its environment.
    #[new]
    fn new(
        py: Python<'_>,
        program: OsString,
        arguments: Vec<OsString>,
        environment: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let mut command = Command::new(program);
        command.args(arguments).envs(environment);
        let child = py.detach(|| Resident::start(&mut command, ErrorOutput::Shown, usize::MAX))?;
        Ok(Self(Mutex::new(Some(child))))
    }

    /// Sends a line. This never waits.
    fn send(&self, line: &str) {
        if let Some(child) = &mut *self.child() {
            child.send(line);
        }
    }

    /// Waits for a line. `current_trial` gives the number of the trial that is running, or `None`,
    /// and each trial may use so many `seconds` of processor time.
    ///
    /// After an error, the child has ended. A `TimeoutError` has the seconds that the trial used,
    /// a `ChildProcessError` has the exit status, and an `InterruptedError` follows `cancel`.
    fn receive(
        &self,
        py: Python<'_>,
        seconds: Option<f64>,
        current_trial: Py<PyAny>,
        cancel: &Cancel,
    ) -> PyResult<String> {
        let trial_number = |py: Python<'_>| {
            let number = current_trial.call0(py).ok()?;
            number.extract::<u64>(py).ok()
        };
        let reply = py.detach(|| {
            let limit = Limit {
                // A limit that is too long for a `Duration` is never reached.
                time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
                is_cancelled: &|_| cancel.0.is_cancelled(),
            };
            let mut child = self.child();
            let child = child.as_mut().ok_or(std::io::ErrorKind::Interrupted)?;
            child.receive_after_tasks(limit, &|| Python::try_attach(trial_number).flatten())
        })?;
        reply.line.map_err(|ending| match ending {
            Ending::OutOfTime | Ending::Asleep => PyTimeoutError::new_err(reply.time.as_secs_f64()),
            Ending::Exited(status) => PyChildProcessError::new_err(status.to_string()),
            Ending::Cancelled => PyInterruptedError::new_err(()),
        })
    }

    /// Gives the child a moment to exit, and then ends it and its children.
    fn close(&self, py: Python<'_>) {
        py.detach(|| *self.child() = None);
    }
}

impl Child {
    fn child(&self) -> MutexGuard<'_, Option<Resident>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
