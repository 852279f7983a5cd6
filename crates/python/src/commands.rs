//! Each command, from the fields of a call to its result.
//!
//! This is the part of a front end that `harness/src/cli` is for the command line. It takes out the
//! fields that say where and how to run, reads the files that are named, and leaves the rest to the
//! request. Most results are JSON, which Python reads.

use std::path::PathBuf;

use nqueens_commands::Context;
use nqueens_commands::check::CheckRequest;
use nqueens_commands::count::CountRequest;
use nqueens_commands::solve::SolveRequest;
use nqueens_commands::tune::TuneRequest;
use nqueens_count::Checkpoint;
use nqueens_harness::{Error, Results, Shard, Sweep, Update, host};
use nqueens_store::NamedFiles;
use nqueens_store::count::CheckpointFile;
use nqueens_store::tuning::TuningFolder;
use nqueens_sweep::job::{Batch, Job};
use nqueens_sweep::threads::{self, MAX_THREADS};
use nqueens_text::fields::Fields;
use nqueens_text::show::grouped;
use nqueens_text::value::within;
use nqueens_text::{Result, refuse};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::programs::Programs;
use crate::task::Task;

pub(crate) fn solve(
    fields: Fields,
    mut programs: Programs,
    context: Context<'_>,
) -> Result<String> {
    let request: SolveRequest = request(fields)?;
    if let Some(config) = &request.algorithm {
        programs.accept(config, &request.set);
    }
    let registry = &programs.added_to(context.registry)?;
    json(&nqueens_commands::solve::solve(&request, Context { registry, ..context })?)
}

pub(crate) fn check(fields: Fields, context: Context<'_>) -> Result<String> {
    let request: CheckRequest = request(fields)?;
    let checked = nqueens_commands::check::check(&request, context)?;
    // A board that is too large to judge is an error, so that it never passes for a failure.
    checked.are_all_solutions()?;
    json(&checked)
}

pub(crate) fn count(mut fields: Fields, context: Context<'_>) -> Result<String> {
    let pool = threads::pool(take_threads(&mut fields)?)?;
    let path: Option<PathBuf> = fields.take("checkpoint")?;
    let request: CountRequest = request(fields)?;
    let mut file = path.as_deref().map(CheckpointFile::new);
    let checkpoint = file.as_mut().map(|file| file as &mut dyn Checkpoint);
    json(&nqueens_commands::count::count(&request, None, checkpoint, &pool, context)?)
}

pub(crate) fn estimate(mut fields: Fields, context: Context<'_>) -> Result<String> {
    let threads = threads::pool(take_threads(&mut fields)?)?.current_num_threads();
    json(&nqueens_commands::count::estimate(&request(fields)?, threads, host::CLOCKS, context)?)
}

pub(crate) fn approximate_count(mut fields: Fields, context: Context<'_>) -> Result<String> {
    let pool = threads::pool(take_threads(&mut fields)?)?;
    json(&nqueens_commands::count::approximate(&request(fields)?, &pool, context)?)
}

pub(crate) fn sample(mut fields: Fields, context: Context<'_>) -> Result<String> {
    let pool = threads::pool(take_threads(&mut fields)?)?;
    json(&nqueens_commands::sample::sample(&request(fields)?, &pool, context)?)
}

pub(crate) fn solutions(mut fields: Fields, context: Context<'_>) -> Result<String> {
    // It takes `threads` as `harness count --list` does, although one thread makes the list.
    take_threads(&mut fields)?;
    json(&nqueens_commands::count::list(&request(fields)?, context)?)
}

pub(crate) fn export(fields: Fields, context: Context<'_>) -> Result<String> {
    Ok(nqueens_commands::export::export(&request(fields)?, context)?.to_string())
}

/// The clauses of a DIMACS model, and its description as JSON.
pub(crate) fn clauses(fields: Fields, context: Context<'_>) -> Result<(Vec<Vec<i32>>, String)> {
    /// This many clauses take about two gigabytes as Python lists.
    const MAX_CLAUSES: u64 = 10_000_000;
    let exported = nqueens_commands::export::export(&request(fields)?, context)?;
    if exported.0.constraints() > MAX_CLAUSES {
        refuse!(
            "the formula has {} clauses, but `nq.clauses` can return only {}. Use a smaller board \
             or another encoding. `harness export` can write a larger formula to a file",
            grouped(exported.0.constraints()),
            grouped(MAX_CLAUSES)
        );
    }
    let mut clauses = Vec::new();
    exported.0.for_each_clause(|clause| {
        clauses.push(clause.to_vec());
        if context.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    })?;
    Ok((clauses, json(&exported.description())?))
}

pub(crate) fn theory(mut fields: Fields, context: Context<'_>) -> Result<String> {
    fields.allow_alias("algorithms", "algorithm")?;
    let pool = threads::pool(take_threads(&mut fields)?)?;
    json(&nqueens_commands::theory::theory(&fields.read()?, &pool, context)?)
}

pub(crate) fn algorithms(
    fields: Fields,
    programs: Programs,
    context: Context<'_>,
) -> Result<String> {
    let registry = &programs.added_to(context.registry)?;
    let context = Context { registry, ..context };
    json(&nqueens_commands::algorithms::algorithms(&fields.read()?, context)?)
}

/// With one thread, the trials run on the calling thread, as a Python function needs. The command
/// then reports its progress from another thread, so it needs `task` itself.
pub(crate) fn tune(
    mut fields: Fields,
    mut programs: Programs,
    task: &Task,
    context: Context<'_>,
) -> Result<String> {
    let thread_count = take_threads(&mut fields)?;
    let out: Option<PathBuf> = fields.take("out")?;
    let mut folder = None;
    let open_folder = || {
        folder = out.as_deref().map(TuningFolder::open).transpose()?;
        Ok(())
    };
    let request: TuneRequest = request(fields)?;
    programs.accept_tuning(&request.algorithm, &request.set);
    let registry = &programs.added_to(context.registry)?;
    let Context { cancel, ceiling, .. } = context;
    let tune = |pool: &_| {
        let context = Context { registry, cancel, ceiling, listener: &|update| task.tell(update) };
        nqueens_commands::tune::tune(&request, pool, open_folder, context)
    };
    let outcome = match thread_count {
        Some(1) => threads::with_calling_thread(tune)?,
        _ => tune(&threads::pool(thread_count)?)?,
    };
    if let Some(folder) = folder {
        let note = |note: &str| (context.listener)(Update::Note(note));
        folder.write(&outcome, &outcome.candidates(), &note)?;
    }
    json(&outcome)
}

/// Runs a sweep, in memory unless it has an `out`. Every job is first offered to `delegate`. The
/// result has the trials that finished, and the error if one ended the sweep early.
pub(crate) fn sweep(
    mut fields: Fields,
    mut programs: Programs,
    delegate: impl Fn(&Job) -> Option<Batch> + Send + Sync,
    context: Context<'_>,
) -> Result<(Results, Option<Error>)> {
    fields.allow_alias("algorithm", "algorithms")?;
    fields.allow_alias("size", "sizes")?;
    fields.allow_alias("instance", "instances")?;
    let file: Option<PathBuf> = fields.take("file")?;
    let out: Option<PathBuf> = fields.take("out")?;
    let threads = take_threads(&mut fields)?;
    let shard = take_shard(&mut fields)?;
    let overwrite = fields.take("overwrite")?;
    let mut experiment = NamedFiles::default().experiment(fields, file.as_deref())?;
    programs.join(&mut experiment)?;
    let registry = programs.added_to(context.registry)?;

    let mut sweep = Sweep::cancellable(&registry, &experiment, context.cancel)?
        .shard(shard)
        .overwrite(overwrite)
        .delegating(delegate);
    if let Some(threads) = threads {
        sweep = sweep.threads(threads);
    }
    if let Some(folder) = out {
        let sweep = sweep.out(folder);
        sweep.run_with(context.listener)?;
        return Ok((Results::read(sweep.folder())?, None));
    }
    match sweep.run_in_memory(context.listener) {
        Ok(results) => Ok((results, None)),
        Err(aborted) => Ok((aborted.results, Some(aborted.error))),
    }
}

/// The request, with the contents of the files that it names.
fn request<T: DeserializeOwned>(mut fields: Fields) -> Result<T> {
    NamedFiles::default().read_into(&mut fields)?;
    fields.read()
}

pub(crate) fn take_threads(fields: &mut Fields) -> Result<Option<usize>> {
    let Some(threads) = fields.take("threads")? else { return Ok(None) };
    Ok(Some(within("threads", threads, 1..=MAX_THREADS as u64)? as usize))
}

fn take_shard(fields: &mut Fields) -> Result<Shard> {
    match fields.take::<Option<String>>("shard")? {
        Some(text) => text.parse().map_err(|error: Error| error.in_field("shard")),
        None => Ok(Shard::WHOLE),
    }
}

pub(crate) fn json(result: &impl Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(Error::input)
}
