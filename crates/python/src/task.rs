//! The link between a running command and the Python `Task` that waits for it.

use nqueens_harness::Update;
use pyo3::prelude::*;

use crate::wording::{around_quotes_in_python, in_python};

/// Asks the work that was given it to stop.
#[pyclass(frozen, module = "nqueens._native")]
pub(crate) struct Cancel(pub(crate) nqueens_harness::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self(nqueens_harness::Cancel::new())
    }

    fn cancel(&self) {
        self.0.cancel();
    }
}

/// The flag that stops a command, and the Python object that gets its messages.
/// It can be used without the GIL.
pub(crate) struct Task {
    pub(crate) cancel: nqueens_harness::Cancel,
    listener: Py<PyAny>,
}

impl Task {
    /// The link to a `Task` of the Python package.
    pub(crate) fn new(task: &Bound<'_, PyAny>) -> PyResult<Self> {
        let cancel = task.getattr("cancel")?.cast::<Cancel>()?.get().0.clone();
        Ok(Self { cancel, listener: task.clone().unbind() })
    }

    /// Passes on a warning that may quote a program.
    pub(crate) fn warn_of_program(&self, warning: &str) {
        self.call("warn", &around_quotes_in_python(warning));
    }

    /// Passes on a note that may quote a program.
    pub(crate) fn note_of_program(&self, note: &str) {
        self.call("note", &around_quotes_in_python(note));
    }

    fn call(&self, method: &str, text: &str) {
        Python::try_attach(|py| {
            // As in `tell`, this cannot fail unless Python is shutting down.
            let _ = self.listener.call_method1(py, method, (text,));
        });
    }

    /// Passes on a note, a warning or the progress.
    pub(crate) fn tell(&self, update: Update<'_>) {
        Python::try_attach(|py| {
            let listener = self.listener.bind(py);
            // The task only queues what it is told, which cannot fail unless Python is shutting
            // down.
            let _ = match update {
                Update::Note(note) => listener.call_method1("note", (in_python(note),)),
                Update::Warning(warning) => listener.call_method1("warn", (in_python(warning),)),
                Update::Progress { done, total, .. } => {
                    listener.call_method1("progress", (done, total))
                }
                _ => return,
            };
        });
    }
}
