//! The harness's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use nqueens_harness::{Error, RunError};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::wording::{board_keyword, in_python, reworded};

/// A `ValueError` whose message is already meant for Python.
pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The exception for an error in the arguments of `Board`.
pub(crate) fn bad_board(error: Error) -> PyErr {
    bad_input(reworded(&error.to_string(), board_keyword))
}

/// The exception for a command's error.
///
/// Work is only ever [interrupted](Error::Interrupted) by a `Task` that has failed, and that task
/// raises its own failure in place of this one.
pub(crate) fn exception(error: Error) -> PyErr {
    // A refusal displays its field as a mention, so that is reworded with the rest.
    let message = in_python(&error.to_string());
    match error {
        Error::Input(_) => bad_input(message),
        Error::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Error::Solver { config, problem, seed, cause: RunError::Failed(cause), .. } => {
            let Ok(raised) = cause.downcast::<PyErr>() else {
                return PyRuntimeError::new_err(message);
            };
            let note = format!(
                "This happened in a trial of {config} on {problem}. To repeat the trial, call \
                 `nq.solve` with seed={seed}."
            );
            with_note(*raised, &note)
        }
        _ => PyRuntimeError::new_err(message),
    }
}

/// A function's own exception comes back as it was raised, with a note on how to repeat it.
fn with_note(raised: PyErr, note: &str) -> PyErr {
    Python::attach(|py| {
        // Ctrl-C is not a fault of the trial that it interrupts, so it gets no note.
        if !raised.is_instance_of::<PyException>(py) {
            return raised;
        }
        match raised.value(py).call_method1("add_note", (note,)) {
            Ok(_) => raised,
            Err(failure) => failure,
        }
    })
}
