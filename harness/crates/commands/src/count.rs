//! `count`: how many solutions are there, what would it take to count them, and which are they?

mod approximate;
mod list;

use std::time::Instant;

pub use approximate::{ApproximateRequest, approximate, approximate_each};
pub use list::{ListRequest, Listing, list};
use nqueens_approximate::Estimator;
use nqueens_board::{Problem, Size};
use nqueens_count::{Answer, Checkpoint, Forecast, State, Table};
use nqueens_exact::Counter;
use nqueens_plan::shard::Shard;
use nqueens_search::Clocks;
use nqueens_text::show::{bytes, grouped};
use nqueens_text::{Error, Result, refuse, value};
use rayon::ThreadPool;
use serde::Deserialize;

use crate::context::Context;
use crate::problem::ProblemRequest;

/// A count says so first if it may need more bytes than this, which a laptop may not have free.
const MUCH_MEMORY: u64 = 4 << 30;

/// What to count.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct CountRequest {
    /// Whether to count the classes of symmetric solutions too.
    #[serde(with = "value")]
    pub unique: bool,
    /// The problem.
    pub problem: ProblemRequest,
}

impl CountRequest {
    fn counter(&self, problem: &Problem) -> Result<Counter> {
        match Counter::new(problem) {
            Ok(counter) if self.unique => Ok(counter.up_to_symmetry()),
            Ok(counter) => Ok(counter),
            Err(refusal) if Estimator::accept(problem).is_ok() => {
                refuse!("{refusal}. For an estimate with a 95% interval, use --approximate")
            }
            Err(refusal) => Err(Error::input(refusal)),
        }
    }
}

/// Counts the solutions, or only those in one `shard` of the tasks. With a `checkpoint`, it
/// continues from the work that is saved there, and it saves its own work there too.
pub fn count(
    request: &CountRequest,
    shard: Option<Shard>,
    checkpoint: Option<&mut dyn Checkpoint>,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Answer> {
    let problem = request.problem.problem(None, context)?;
    let counter = request.counter(&problem)?;
    let mut state = State::new(&problem, &counter, request.unique, shard.unwrap_or(Shard::WHOLE));
    let remedy = match checkpoint {
        Some(_) => "repeat the command to continue",
        None => "to be able to resume a count, give it a --checkpoint",
    };
    run(&counter, &mut state, checkpoint, pool, context)?;
    if !state.is_finished() {
        context.note(format_args!("the count stopped after {}; {remedy}", tasks_done(&state)));
        return Err(Error::Interrupted);
    }
    Ok(if shard.is_some() { Answer::of_shard(&state) } else { Answer::of(&state) })
}

/// Counts the solutions on each of several `sizes`. If it is cancelled, it gives the rows so far.
pub fn count_each(
    request: &CountRequest,
    sizes: &[Size],
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Table<Answer>> {
    let problems = request.problem.problems(sizes, |problem| request.counter(problem), context)?;
    table(problems, |(problem, counter)| {
        let mut state = State::new(&problem, &counter, request.unique, Shard::WHOLE);
        run(&counter, &mut state, None, pool, context)?;
        if state.is_finished() { Ok(Answer::of(&state)) } else { Err(Error::Interrupted) }
    })
}

/// A row for each of the `items`, up to an interruption.
fn table<Item, Row>(items: Vec<Item>, row_of: impl Fn(Item) -> Result<Row>) -> Result<Table<Row>> {
    let mut rows = Vec::new();
    for item in items {
        match row_of(item) {
            Ok(row) => rows.push(row),
            Err(Error::Interrupted) if !rows.is_empty() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(Table(rows))
}

/// Works on `state` until it is finished or cancelled.
fn run(
    counter: &Counter,
    state: &mut State,
    mut checkpoint: Option<&mut dyn Checkpoint>,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<()> {
    if let Some(checkpoint) = &mut checkpoint {
        checkpoint.resume(state)?;
    }
    let resumed = state.finished();
    if resumed > 0 {
        context.note(format_args!("the checkpoint holds {}", tasks_done(state)));
    }
    let memory = counter.memory(pool.current_num_threads());
    if memory > MUCH_MEMORY && !state.is_finished() {
        let memory = bytes(memory as f64);
        let advice = "to use less, give fewer --threads";
        context.note(format_args!("this count needs up to {memory} of memory; {advice}"));
    }

    let started = Instant::now();
    let save = |state: &State| match &checkpoint {
        Some(checkpoint) => checkpoint.save(state),
        None => Ok(()),
    };
    let show_progress = |state: &State| {
        let done = state.finished() - resumed;
        let left = state.tasks() - state.finished();
        let time_left = (done > 0).then(|| started.elapsed().mul_f64(left as f64 / done as f64));
        context.progress(state.finished(), state.tasks(), time_left);
    };
    nqueens_count::run(counter, state, save, pool, context.cancel, show_progress)
}

/// Samples the count for a few seconds, and says what all of it would take on so many `threads`.
pub fn estimate(
    request: &CountRequest,
    threads: usize,
    clocks: Clocks,
    context: Context<'_>,
) -> Result<Forecast> {
    let problem = request.problem.problem(None, context)?;
    let counter = request.counter(&problem)?;
    Forecast::sample(&problem, &counter, threads, clocks, context.cancel).ok_or(Error::Interrupted)
}

fn tasks_done(state: &State) -> String {
    format!("{} of {} tasks", grouped(state.finished()), grouped(state.tasks()))
}
