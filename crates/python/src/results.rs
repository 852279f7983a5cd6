//! A sweep's results. Its tables go over as the bytes of NumPy's arrays, because a table may have
//! millions of rows, and a Python object for each value would be slow.

use std::collections::HashMap;
use std::path::PathBuf;

use nqueens_harness::{Sheet, Values, Words};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::exception;
use crate::wording::in_python;

/// A column's name, NumPy type and bytes. For a column of text, the bytes are indices into the list
/// of words that comes last.
type Column<'py> = (String, &'static str, Bound<'py, PyByteArray>, Option<Vec<String>>);

/// Everything that a sweep found.
#[pyclass(frozen, module = "nqueens._native")]
pub(crate) struct Results(pub(crate) nqueens_harness::Results);

#[pymethods]
impl Results {
    #[staticmethod]
    fn read(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        py.detach(|| nqueens_harness::Results::read(folder)).map(Self).map_err(exception)
    }

    fn is_complete(&self) -> bool {
        self.0.summary().is_complete()
    }

    fn has_trials(&self) -> bool {
        self.0.summary().combinations.iter().any(|combination| combination.trials() > 0)
    }

    fn text(&self) -> String {
        in_python(&self.0.summary().to_string())
    }

    fn warnings(&self) -> Vec<String> {
        self.0.summary().warnings().iter().map(|warning| in_python(warning)).collect()
    }

    fn report(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.report())
    }

    fn report_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.report_json())
    }

    /// For each combination, its algorithm as it was listed, with the parameters that were given.
    fn labels(&self) -> Vec<String> {
        let results = &self.0.summary().combinations;
        results.iter().map(|result| result.combination.label.clone()).collect()
    }

    /// For each combination, the keywords of `solve` that repeat its trials.
    fn replay_keywords(&self) -> Vec<Vec<(&'static str, String)>> {
        let summary = self.0.summary();
        summary.combinations.iter().map(|combination| summary.replay_flags(combination)).collect()
    }

    /// For each combination, a line for each board that its trials start from in turn.
    fn starts(&self) -> Vec<String> {
        let summary = self.0.summary();
        let combinations = &summary.combinations;
        combinations.iter().map(|combination| summary.starts(combination).join("\n")).collect()
    }

    /// For each trial, the board that the solver returned and whether it gave up.
    fn answers(&self, py: Python<'_>) -> PyResult<Vec<(Option<String>, bool)>> {
        py.detach(|| self.0.0.sheets().answers()).map_err(exception)
    }

    /// `None` if the sweep has no table of that name.
    fn table<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Vec<Column<'py>>>> {
        let Some(&sheet) = Sheet::ALL.iter().find(|sheet| sheet.name() == name) else {
            return Ok(None);
        };
        let Some(table) = py.detach(|| self.0.table(sheet)).map_err(exception)? else {
            return Ok(None);
        };
        let mut columns = Vec::new();
        for column in table.columns() {
            columns.push(numpy_column(py, column.name(), column.values())?);
        }
        Ok(Some(columns))
    }
}

/// The types are those that pandas gives to the same column of a CSV file.
fn numpy_column<'py>(py: Python<'py>, name: &str, values: &Values) -> PyResult<Column<'py>> {
    let mut vocabulary = None;
    let (kind, bytes) = match values {
        Values::Whole(counts) => {
            ("int64", bytes(py, counts.iter().map(|count| count.to_ne_bytes())))
        }
        Values::Signed(numbers) => {
            ("int64", bytes(py, numbers.iter().map(|number| number.to_ne_bytes())))
        }
        Values::OptionalWhole(counts) if !counts.contains(&None) => {
            ("int64", bytes(py, counts.iter().map(|count| count.unwrap_or_default().to_ne_bytes())))
        }
        Values::OptionalWhole(counts) => {
            reals(py, counts.iter().map(|count| count.map_or(f64::NAN, |count| count as f64)))
        }
        Values::Real(numbers) => reals(py, numbers.iter().copied()),
        Values::Time(times) => reals(py, times.iter().map(|time| time.as_nanos() as f64 / 1e9)),
        Values::Truth(truths) => ("bool", bytes(py, truths.iter().map(|&truth| [u8::from(truth)]))),
        Values::Text(words) => {
            let distinct_words = vocabulary.insert(Vec::new());
            ("uint32", bytes(py, word_indices(words, distinct_words)))
        }
    };
    Ok((name.to_owned(), kind, bytes?, vocabulary))
}

fn reals(
    py: Python<'_>,
    values: impl ExactSizeIterator<Item = f64>,
) -> (&'static str, PyResult<Bound<'_, PyByteArray>>) {
    ("float64", bytes(py, values.map(f64::to_ne_bytes)))
}

fn bytes<const WIDTH: usize>(
    py: Python<'_>,
    items: impl ExactSizeIterator<Item = [u8; WIDTH]>,
) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, items.len() * WIDTH, |bytes| {
        let (slots, _) = bytes.as_chunks_mut();
        for (slot, item) in slots.iter_mut().zip(items) {
            *slot = item;
        }
        Ok(())
    })
}

/// The index of each word in `vocabulary`. A word is added to it when it first appears.
fn word_indices(
    words: &Words,
    vocabulary: &mut Vec<String>,
) -> impl ExactSizeIterator<Item = [u8; 4]> {
    let mut known = HashMap::new();
    let mut previous: Option<(&str, u32)> = None;
    words.iter().map(move |word| {
        let index = match previous {
            // The rows of one combination share the very same word, which then needs no hashing.
            Some((previous_word, index)) if std::ptr::eq(previous_word, word) => index,
            _ => *known.entry(word).or_insert_with(|| {
                vocabulary.push(word.to_owned());
                vocabulary.len() as u32 - 1
            }),
        };
        previous = Some((word, index));
        index.to_ne_bytes()
    })
}
