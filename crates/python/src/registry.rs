//! The built-in algorithms with a user's functions, and the commands that run them.
//!
//! Each method reads its keywords, releases the GIL, and calls
//! a function of `commands` or `audit`.

use std::collections::BTreeSet;
use std::sync::Arc;

use nqueens_commands::Context;
use nqueens_harness::host;
use nqueens_harness::{Algorithm, Error, Parameter};
use nqueens_plan::Ceiling;
use nqueens_programs::Mode;
use nqueens_registry::interned;
use nqueens_sweep::job::{Batch, Job};
use nqueens_sweep::worker::run_job;
use nqueens_text::fields::Fields;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::audit;
use crate::error::{bad_input, exception};
use crate::plain::PlainFunction;
use crate::programs::Programs;
use crate::results::Results;
use crate::solver::Function;
use crate::task::Task;
use crate::wording::command_keyword;
use crate::{commands, keywords};

type Keywords<'py> = Bound<'py, PyDict>;
/// What was done, and the exception that cut it short.
type Partial<T> = (T, Option<Py<PyBaseException>>);

/// The algorithms that can be run. Each command takes its keywords and the `Task` that waits for
/// it, and releases the GIL.
#[pyclass(module = "nqueens._native")]
pub(crate) struct Registry {
    algorithms: nqueens_harness::Registry,
    /// The names of the algorithms that are Python functions.
    functions: BTreeSet<String>,
    /// They join the algorithms in each command, because a request can add to their parameters.
    programs: Programs,
}

#[pymethods]
impl Registry {
    #[new]
    fn new() -> Self {
        Self {
            algorithms: nqueens_harness::Registry::standard(),
            functions: BTreeSet::new(),
            programs: Programs::default(),
        }
    }

    /// Adds a function. Each of its `parameters` is a name and its default. One that `is_plain`
    /// counts nothing through its trial, and returns a `Statement`.
    fn add(
        &mut self,
        name: &str,
        version: &str,
        parameters: Vec<(String, String)>,
        function: Py<PyAny>,
        is_plain: bool,
    ) -> PyResult<()> {
        let callable = Arc::new(function);
        let mut algorithm =
            Algorithm::new(interned(name), "a Python function", move |config, _| {
                let function =
                    Function { callable: Arc::clone(&callable), config: config.to_string() };
                Ok(if is_plain { Box::new(PlainFunction(function)) } else { Box::new(function) })
            })
            .version(version);
        for (key, default) in &parameters {
            let parameter = Parameter::any(interned(key), "a keyword argument");
            algorithm = algorithm.parameter(parameter.with_default(interned(default)));
        }
        self.algorithms = self.algorithms.clone().with(algorithm).map_err(exception)?;
        self.functions.insert(name.to_owned());
        Ok(())
    }

    /// Adds a program. Nothing is started until a trial runs.
    fn add_program(
        &mut self,
        name: &str,
        command: &str,
        is_resident: bool,
        input: Option<&str>,
    ) -> PyResult<()> {
        let mode = if is_resident { Mode::Resident } else { Mode::OneShot { input } };
        self.programs.add(name, command, mode).map_err(exception)
    }

    fn solve(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run_with_programs(keywords, task, commands::solve)
    }

    fn check(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::check)
    }

    fn count(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::count)
    }

    fn estimate(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::estimate)
    }

    fn approximate_count(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<String> {
        self.run(keywords, task, commands::approximate_count)
    }

    fn sample(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::sample)
    }

    fn solutions(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::solutions)
    }

    fn export(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::export)
    }

    fn clauses(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<(Vec<Vec<i32>>, String)> {
        self.run(keywords, task, commands::clauses)
    }

    fn theory(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(keywords, task, commands::theory)
    }

    fn tune(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        let native_task = Task::new(task)?;
        self.run_with_programs(keywords, task, |fields, programs, context| {
            commands::tune(fields, programs, &native_task, context)
        })
    }

    fn algorithms(&self, keywords: &Keywords<'_>, task: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run_with_programs(keywords, task, commands::algorithms)
    }

    fn audit(
        &self,
        keywords: &Keywords<'_>,
        files: Vec<audit::File>,
        source: Option<&Results>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<audit::Answer> {
        let source = source.map(|results| &results.0);
        self.run(keywords, task, |fields, context| audit::files(fields, files, source, context))
    }

    fn audit_programs(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<audit::Answer> {
        let native_task = Arc::new(Task::new(task)?);
        self.run_with_programs(keywords, task, |fields, programs, context| {
            audit::programs(fields, programs, &native_task, context)
        })
    }

    fn audit_printed(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
    ) -> PyResult<audit::Answer> {
        self.run(keywords, task, audit::printed)
    }

    /// A function's job goes to `delegate` with its first trial. That returns what `run_job` gives,
    /// or `None` to end the sweep.
    fn sweep(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
        delegate: Py<PyAny>,
    ) -> PyResult<Partial<Results>> {
        let (results, failure) =
            self.run_with_programs(keywords, task, |mut fields, programs, context| {
                // More threads do not make a function quicker. So for `n_jobs`, suggest `workers`.
                if !self.functions.is_empty() {
                    fields.note_taken("workers");
                }
                let cancel = context.cancel;
                let offer = |job: &Job| {
                    if !self.functions.contains(job.algorithm()) {
                        return None;
                    }
                    let batch = run_in_python(job, &delegate);
                    if batch.is_none() {
                        cancel.cancel();
                    }
                    Some(batch.unwrap_or_default())
                };
                commands::sweep(fields, programs, offer, context)
            })?;
        Ok(partial(task.py(), Results(results), failure))
    }

    /// Runs a job's trials on this thread.
    fn run_job(&self, py: Python<'_>, job: &str) -> PyResult<Partial<String>> {
        let job: Job = serde_json::from_str(job).map_err(bad_input)?;
        let (batch, failure) = py.detach(|| run_job(&job, &self.algorithms, host::CLOCKS));
        let batch = serde_json::to_string(&batch).map_err(bad_input)?;
        Ok(partial(py, batch, failure))
    }
}

impl Registry {
    fn run<T: Send>(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
        command: impl FnOnce(Fields, Context<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.run_with_programs(keywords, task, |fields, _, context| command(fields, context))
    }

    fn run_with_programs<T: Send>(
        &self,
        keywords: &Keywords<'_>,
        task: &Bound<'_, PyAny>,
        command: impl FnOnce(Fields, Programs, Context<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let mut fields = keywords::fields(keywords, command_keyword)?;
        let all = self.programs.added_to(&self.algorithms).map_err(exception)?;
        fields.allow_parameters(all.parameter_names());
        let task = Arc::new(Task::new(task)?);
        self.programs.report_to(&task);
        let result = keywords.py().detach(|| {
            let context = Context {
                registry: &self.algorithms,
                cancel: &task.cancel,
                ceiling: Ceiling::NONE,
                listener: &|update| task.tell(update),
            };
            let result = command(fields, self.programs.clone(), context);
            self.programs.finish(&task);
            result
        });
        result.map_err(exception)
    }
}

fn partial<T>(py: Python<'_>, done: T, failure: Option<Error>) -> Partial<T> {
    (done, failure.map(|error| exception(error).into_value(py)))
}

/// The batch that `delegate` ran. There is none if the sweep has stopped, or Python is shutting
/// down.
fn run_in_python(job: &Job, delegate: &Py<PyAny>) -> Option<Batch> {
    let job_json = serde_json::to_string(job).ok()?;
    let batch = Python::try_attach(|py| {
        let reply = delegate.call1(py, (job_json, job.trials().start)).ok()?;
        reply.extract::<String>(py).ok()
    });
    serde_json::from_str(&batch.flatten()?).ok()
}
