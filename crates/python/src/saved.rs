//! What a folder says about the algorithms that have run in it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;

/// A combination's algorithm, the version of its code, and the value of each parameter.
type SavedCombination = (String, Option<String>, BTreeMap<String, String>);

/// The combinations in `folder`. There are none if it holds no sweep that can be read: the sweep
/// that opens it next reports why.
#[pyfunction]
pub(crate) fn saved_combinations(py: Python<'_>, folder: PathBuf) -> Vec<SavedCombination> {
    let Ok(results) = py.detach(|| nqueens_harness::Results::read(folder)) else {
        return Vec::new();
    };
    results.summary().combinations.iter().map(|combination| combination.identity()).collect()
}
