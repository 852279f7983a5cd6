//! Samples of a job: a few trials that are run in two places and compared.
//!
//! Jobs and batches are the JSON text in which they travel between processes.

use std::time::Duration;

use nqueens_sweep::job::{Batch, Job};
use pyo3::prelude::*;

use crate::error::bad_input;

/// The name of a job's algorithm.
#[pyfunction]
pub(crate) fn job_algorithm(job: &str) -> PyResult<String> {
    Ok(read_job(job)?.algorithm().to_owned())
}

/// A job's setting: its algorithm, with the value of every parameter.
#[pyfunction]
pub(crate) fn job_config(job: &str) -> PyResult<String> {
    Ok(read_job(job)?.config().to_owned())
}

/// The seconds that each of a job's trials may take, if the user gave a limit.
#[pyfunction]
pub(crate) fn job_timeout(job: &str) -> PyResult<Option<f64>> {
    Ok(read_job(job)?.timeout().as_ref().map(Duration::as_secs_f64))
}

/// A job of the first `trials` trials of the same combination.
#[pyfunction]
pub(crate) fn sample_job(job: &str, trials: u64) -> PyResult<String> {
    serde_json::to_string(&read_job(job)?.sample(trials)).map_err(bad_input)
}

/// The seed of the first trial that ended differently in two batches of a sample.
#[pyfunction]
pub(crate) fn first_difference(sample: &str, one: &str, other: &str) -> PyResult<Option<u64>> {
    let one: Batch = serde_json::from_str(one).map_err(bad_input)?;
    let other: Batch = serde_json::from_str(other).map_err(bad_input)?;
    Ok(read_job(sample)?.first_difference(&one, &other))
}

fn read_job(job: &str) -> PyResult<Job> {
    serde_json::from_str(job).map_err(bad_input)
}
