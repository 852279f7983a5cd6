//! `tune`: which setting of an algorithm needs the fewest evaluations per solution?

use nqueens_plan::experiment::MAX_SEED;
use nqueens_search::Seed;
use nqueens_text::settings::Settings;
use nqueens_text::value::{self, within};
use nqueens_text::{Result, refuse};
use nqueens_tune::{EFFORTS, Outcome, Space, Tuning, search};
use rayon::ThreadPool;
use serde::Deserialize;

use crate::context::Context;
use crate::problem::ProblemRequest;

const DEFAULT_SEED: u64 = 1;
/// Another program gets this many times less effort by default, or its tuning would take hours.
const PROGRAM_SLOWNESS: u64 = 100;

/// What to tune, and how hard.
#[derive(Clone, Debug, Deserialize)]
pub struct TuneRequest {
    /// The algorithm, with the parameters that stay fixed.
    #[serde(with = "value")]
    pub algorithm: String,
    /// The most evaluations to spend in all.
    #[serde(with = "value")]
    pub effort: Option<u64>,
    /// The seed from which every draw and trial is derived.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The problem to solve.
    pub problem: ProblemRequest,
    /// The parameters to vary, each with a range or a list. The default is those that matter most.
    #[serde(with = "value")]
    pub set: Settings,
}

/// Finds the best setting. `ready` is called once the request has been checked and before any
/// work, so that a front end can make sure of the place for the result.
pub fn tune(
    request: &TuneRequest,
    pool: &ThreadPool,
    ready: impl FnOnce() -> Result<()>,
    context: Context<'_>,
) -> Result<Outcome> {
    let problem = request.problem.problem(None, context)?;
    if problem.is_known_unsolvable() {
        refuse!("{problem} has no solution, so no setting can find one; choose another size");
    }
    let mut default_effort = Tuning::default_effort(&problem);
    if context.registry.config(&request.algorithm)?.is_program() {
        default_effort /= PROGRAM_SLOWNESS;
    }
    let effort = within("effort", request.effort.unwrap_or(default_effort), EFFORTS)?;
    let seed = within("seed", request.seed.map_or(DEFAULT_SEED, Seed::get), 0..=MAX_SEED)?;
    let space = Space::new(context.registry, &request.algorithm, &request.set, &problem)?;
    ready()?;

    let tuning = Tuning { registry: context.registry, problem, space, effort, seed };
    let progress = |spent| context.progress(spent, effort, None);
    let outcome = search(&tuning, pool, context.cancel, &progress)?;
    if let Some(warning) = outcome.warning() {
        context.warn(warning);
    }
    Ok(outcome)
}
