//! About how many solutions are there, on a board that is too large to count?

use std::time::{Duration, Instant};

use nqueens_approximate::{Estimator, Goal};
use nqueens_board::{Problem, Size};
use nqueens_count::{Approximation, Table};
use nqueens_plan::experiment::MAX_TRIALS;
use nqueens_search::Seed;
use nqueens_text::value::within;
use nqueens_text::{Error, Result, refuse, value};
use rayon::ThreadPool;
use serde::Deserialize;

use crate::context::Context;
use crate::problem::ProblemRequest;

const DEFAULT_PRECISION: f64 = 0.01;
const DEFAULT_SEED: Seed = Seed::new(1);

/// A finer interval would need over 10^10 samples, and rounding would begin to matter.
const FINEST_PRECISION: f64 = 1e-5;

/// What to estimate, and how well.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ApproximateRequest {
    /// The half-width of the 95% interval, as a share of the estimate.
    #[serde(with = "value")]
    pub precision: Option<f64>,
    /// A number of samples, in place of a precision.
    #[serde(with = "value")]
    pub samples: Option<u64>,
    /// It decides every sample.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The problem.
    pub problem: ProblemRequest,
}

impl ApproximateRequest {
    fn goal(&self) -> Result<Goal> {
        match (self.precision, self.samples) {
            (Some(_), Some(_)) => {
                refuse!("--precision and --samples both say when to stop; keep one")
            }
            (None, Some(samples)) => Ok(Goal::Samples(within("samples", samples, 1..=MAX_TRIALS)?)),
            (Some(precision), None) if !(FINEST_PRECISION..1.0).contains(&precision) => {
                let advice = "give a share that is at least 0.001% and below 100%, such as 1%";
                Err(Error::input(advice).in_field("precision"))
            }
            (precision, None) => Ok(Goal::Precision(precision.unwrap_or(DEFAULT_PRECISION))),
        }
    }
}

/// Estimates the number of solutions. If it is cancelled, it gives the estimate so far.
pub fn approximate(
    request: &ApproximateRequest,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Approximation> {
    let goal = request.goal()?;
    let problem = request.problem.problem(None, context)?;
    run(&problem, goal, request.seed, pool, context)
}

/// The same for each of several `sizes`. If it is cancelled, it gives the rows so far.
pub fn approximate_each(
    request: &ApproximateRequest,
    sizes: &[Size],
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Table<Approximation>> {
    let goal = request.goal()?;
    let accept = |problem: &Problem| Estimator::accept(problem).map_err(Error::input);
    let problems = request.problem.problems(sizes, accept, context)?;
    super::table(problems, |(problem, ())| run(&problem, goal, request.seed, pool, context))
}

fn run(
    problem: &Problem,
    goal: Goal,
    seed: Option<Seed>,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Approximation> {
    context.carry_on()?;
    let seed = seed.unwrap_or(DEFAULT_SEED);
    let estimator = Estimator::new(problem).map_err(Error::input)?;
    let mut sampling = estimator.start(goal, seed);
    let cancel = context.cancel;
    let started = Instant::now();
    while !sampling.is_finished() && !cancel.is_cancelled() {
        pool.install(|| sampling.advance(cancel));
        let done = sampling.samples();
        let total = sampling.expected_samples();
        let seconds_left = started.elapsed().as_secs_f64() * (total - done) as f64 / done as f64;
        context.progress(done, total, Duration::try_from_secs_f64(seconds_left).ok());
    }
    if !sampling.is_finished() && sampling.samples() == 0 {
        return Err(Error::Interrupted);
    }
    Ok(Approximation::new(problem, sampling.estimate(), seed, !sampling.is_finished()))
}
