//! `nqueens.audit`, from the fields of a call to its verdicts.
//!
//! There is a function for each kind of input: tables of trials, programs, and a printed result.

use std::path::PathBuf;
use std::sync::Arc;

use nqueens_commands::Context;
use nqueens_commands::audit::{
    AuditRequest, NamedSolver, SolverAuditRequest, Verdicts, audit, audit_printed, audit_solvers,
};
use nqueens_harness::{Error, Results};
use nqueens_store::{NamedFiles, with_home_folder};
use nqueens_sweep::threads;
use nqueens_text::Result;
use nqueens_text::boards::Text;
use nqueens_text::fields::Fields;
use pyo3::{FromPyObject, IntoPyObject};

use crate::commands::{json, take_threads};
use crate::programs::Programs;
use crate::task::Task;
use crate::wording::in_python;

/// The verdicts in each form. Python gets them as a dict.
#[derive(IntoPyObject)]
pub(crate) struct Answer {
    text: String,
    json: String,
    csv: String,
    /// The verdict of each group, in words.
    group_texts: Vec<String>,
}

/// Some trials to audit. It is read from Python's `_File`.
#[derive(FromPyObject)]
pub(crate) struct File {
    /// If nothing else is set, this is the path of a file.
    name: Option<String>,
    /// The trials as CSV.
    table: Option<String>,
    /// The exception that stopped a function.
    crash: Option<String>,
    /// Whether a function was stopped because its trials did not end.
    hangs: bool,
}

/// Audits tables of trials. `source` is the sweep that made them, if there is one.
pub(crate) fn files(
    mut fields: Fields,
    files: Vec<File>,
    source: Option<&Results>,
    context: Context<'_>,
) -> Result<Answer> {
    fields.allow_alias("columns", "column")?;
    let pool = threads::pool(take_threads(&mut fields)?)?;
    let mut request: AuditRequest = fields.read()?;
    for file in files {
        if let File { name: Some(path), table: None, crash: None, hangs: false } = file {
            request.files.extend(NamedFiles::default().each([with_home_folder(path)]));
            continue;
        }
        let index = request.files.len();
        if let Some(exception) = file.crash {
            request.crashes.insert(index, exception);
        }
        if file.hangs {
            request.hangs.insert(index);
        }
        let text = file.table.unwrap_or_default();
        request.files.push(Text { text, file: file.name, if_unreadable: None });
    }
    if let Some(sweep) = source {
        let combinations = &sweep.summary().combinations;
        request.dependence = combinations.iter().find_map(|combination| combination.dependence);
    }
    answer(&audit(&request, &pool, context)?)
}

/// The audit runs the programs itself, so that it sees what each trial claims.
pub(crate) fn programs(
    mut fields: Fields,
    mut programs: Programs,
    task: &Arc<Task>,
    context: Context<'_>,
) -> Result<Answer> {
    let pool = threads::pool(take_threads(&mut fields)?)?;
    let pattern: Option<PathBuf> = fields.take("each")?;
    let mut request: SolverAuditRequest = fields.read()?;
    if let Some(pattern) = &pattern {
        programs = programs.for_each(&with_home_folder(pattern))?;
        programs.report_to(task);
    }
    programs.accept("", &request.set);
    for program in programs.all() {
        let submission = program.submission().map(str::to_owned);
        request.solvers.push(NamedSolver { algorithm: program.name().to_owned(), submission });
    }
    let registry = &programs.added_to(context.registry)?;
    let verdicts = audit_solvers(&request, &pool, Context { registry, ..context });
    if pattern.is_some() {
        programs.finish(task);
    }
    answer(&verdicts?)
}

pub(crate) fn printed(mut fields: Fields, context: Context<'_>) -> Result<Answer> {
    let pool = threads::pool(take_threads(&mut fields)?)?;
    answer(&audit_printed(&fields.read()?, &pool, context)?)
}

fn answer(verdicts: &Verdicts) -> Result<Answer> {
    let mut csv = Vec::new();
    verdicts.write_csv(&mut csv).map_err(Error::input)?;
    let csv = String::from_utf8(csv).map_err(Error::input)?;
    let group_texts = verdicts.each().map(|verdict| in_python(&verdict.to_string())).collect();
    Ok(Answer { text: in_python(&verdicts.to_string()), json: json(verdicts)?, csv, group_texts })
}
