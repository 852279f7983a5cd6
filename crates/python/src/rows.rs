//! Reads a board that Python gives as the row of each column's queen.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::error::bad_input;

/// The most characters of a wrong value that an error repeats.
const MAX_SHOWN: usize = 60;

/// The rows in a list, a tuple, an array or any other sequence, each below `height`.
pub(crate) fn read_rows(board: &Bound<'_, PyAny>, height: u32) -> PyResult<Vec<u32>> {
    if !is_sequence(board) {
        return Err(bad_input(format!(
            "{} is not a board. A board is a list, tuple or array with the row of the queen in \
             each column, such as [1, 3, 0, 2].",
            shown(board)
        )));
    }
    let mut rows = Vec::new();
    for (column, item) in board.try_iter()?.enumerate() {
        let item = item?;
        // An array made by `numpy.zeros` holds its whole numbers as floats.
        match item.extract::<f64>() {
            Ok(row) if row.fract() == 0.0 && (0.0..f64::from(height)).contains(&row) => {
                rows.push(row as u32);
            }
            _ if board.is_exact_instance_of::<PyTuple>() && is_sequence(&item) => {
                return Err(bad_input(format!(
                    "{} is a tuple of several values, and not a board. A function that takes a \
                     `Trial` must return the board alone.",
                    shown(board)
                )));
            }
            _ => {
                return Err(bad_input(format!(
                    "Column {column} of the board has {}, which is not a row. A row is a whole \
                     number from 0 to {}.",
                    shown(&item),
                    height - 1
                )));
            }
        }
    }
    Ok(rows)
}

fn is_sequence(board: &Bound<'_, PyAny>) -> bool {
    // A solver shows a board at every step, so the usual types are accepted at once.
    if board.is_exact_instance_of::<PyList>() || board.is_exact_instance_of::<PyTuple>() {
        return true;
    }
    let is_text = board.is_instance_of::<PyString>() || board.is_instance_of::<PyBytes>();
    // Looping over a mapping would give its columns for rows.
    let is_mapping = board.cast::<PyMapping>().is_ok();
    !is_text && !is_mapping && board.len().is_ok() && board.hasattr("__getitem__").unwrap_or(false)
}

fn shown(value: &Bound<'_, PyAny>) -> String {
    let text = format!("{value:?}");
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
