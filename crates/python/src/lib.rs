//! `nqueens._native`: the harness, as the Python package calls it.
//!
//! It turns Python's values into the requests of `nqueens-commands`, and their results, messages
//! and errors back into Python's. It decides nothing itself. `_native.pyi` has its types.
#![cfg(feature = "extension")]

mod audit;
mod board;
mod child;
mod commands;
mod costs;
mod error;
mod keywords;
mod meter;
mod plain;
mod programs;
mod registry;
mod results;
mod rows;
mod sample;
mod saved;
mod solver;
mod statement;
mod task;
mod trial;
mod wording;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::board::Position;
    #[pymodule_export]
    use crate::child::{Child, usable_processors};
    #[pymodule_export]
    use crate::keywords::{Boards, timeout_seconds};
    #[pymodule_export]
    use crate::plain::read_boards;
    #[pymodule_export]
    use crate::registry::Registry;
    #[pymodule_export]
    use crate::results::Results;
    #[pymodule_export]
    use crate::sample::{first_difference, job_algorithm, job_config, job_timeout, sample_job};
    #[pymodule_export]
    use crate::saved::saved_combinations;
    #[pymodule_export]
    use crate::statement::Statement;
    #[pymodule_export]
    use crate::task::Cancel;
    #[pymodule_export]
    use crate::trial::{BudgetEnded, Trial};
    #[pymodule_export]
    use crate::wording::in_python;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The time limit that each trial of a program has by default.
    #[pymodule_export]
    const PROGRAM_TIMEOUT_SECONDS: f64 = nqueens_programs::DEFAULT_TIME_LIMIT.as_secs_f64();

    /// The page that plays the trace in the JSON of `solve`.
    #[pyfunction]
    fn player_page(json: &str) -> PyResult<String> {
        nqueens_player::player_page(json).map_err(crate::error::exception)
    }

    /// Runs the `harness` command, and returns its exit status.
    #[pyfunction]
    fn run_arguments(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let registry = nqueens_harness::Registry::standard();
        py.detach(|| nqueens_harness::run_arguments(&registry, arguments))
    }
}
