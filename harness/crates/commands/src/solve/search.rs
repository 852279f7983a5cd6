//! A request of `solve` that has been checked, and can run trials.
//!
//! Without a limit from the user, a trial gets its solver's default budget. An exact search has
//! none, so here it runs until it has an answer. In a sweep it would get the standard budget.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use nqueens_board::Problem;
use nqueens_instances::Generator;
use nqueens_plan::experiment::MAX_SEED;
use nqueens_plan::limits::Limits;
use nqueens_player::{Moves, Narrator, TraceLength, TraceSink, Tracer};
use nqueens_registry::panics::{self, catching_panics};
use nqueens_registry::{ALL_SOLUTIONS, Config, Registry};
use nqueens_search::{Observer, Run, RunError, Runner, Seed, Solver};
use nqueens_text::show::counted;
use nqueens_text::{Error, Result, refuse};

use super::outcome::{Outcome, Trial};
use super::population::FinalPopulation;
use super::request::SolveRequest;
use crate::context::Context;

/// One algorithm, ready for one problem.
pub struct Search<'a> {
    pub(super) context: Context<'a>,
    config: Config<'a>,
    solver: Box<dyn Solver>,
    /// It draws an instance for each trial, where the request asks for that.
    generator: Option<Generator>,
    /// The problem of the latest trial, and the runner that has its board.
    problem: Problem,
    runner: Box<dyn Runner>,
    limits: Limits,
    seed: Seed,
    pub(super) trace: Option<TraceLength>,
    collects_all: bool,
}

impl<'a> Search<'a> {
    /// Checks `request`, and chooses an algorithm if it names none.
    pub fn new(request: &SolveRequest, context: Context<'a>) -> Result<Self> {
        let &SolveRequest { max_steps, max_evaluations, timeout, .. } = request;
        let given_limits = Limits { max_steps, max_evaluations, timeout };
        let mut problem = request.problem.problem(request.start.as_ref(), context)?;
        let generator = match request.random.draw()? {
            Some(draw) => Some(draw.generator(&problem)?),
            None => None,
        };
        if let Some(generator) = &generator {
            // Any instance will do to choose and check the solver.
            problem = generator.draw(Seed::default());
        }
        given_limits.check(&problem)?;
        let limits = given_limits.on(&problem);

        let config = config(request, context.registry, &problem)?;
        let advice =
            if request.all { "\nFor every solution, use `harness count --list`" } else { "" };
        let solver =
            context.registry.solver(&config, &problem).map_err(|error| error.advising(advice))?;
        if request.algorithm.is_none() {
            context.note(format_args!(
                "using {}. To choose another algorithm, set --algorithm",
                config.label()
            ));
        }
        if let Some(advice) = config.sized(&problem).map_err(Error::input)?.advice() {
            context.warn(advice);
        }
        let seed = request.seed.unwrap_or_else(random_seed);
        let runner = panics::prepare(&*solver, &config, &problem, seed)?;
        Ok(Self {
            context,
            config,
            runner,
            solver,
            generator,
            problem,
            limits,
            seed,
            trace: request.trace,
            collects_all: request.all,
        })
    }

    pub(super) fn hold_trace_in_memory(&mut self) {
        if self.trace == Some(TraceLength::Full) {
            self.trace = Some(TraceLength::InMemory);
        }
    }

    /// The seed that was given, or else the one that was drawn.
    pub(super) fn seed(&self) -> Seed {
        self.seed
    }

    /// The problem of the latest trial.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Runs the trial with this `seed`. If the request asks for a trace, it goes to `sink`.
    pub(super) fn run(&mut self, seed: Seed, sink: &mut dyn TraceSink) -> Result<Trial> {
        if let Some(generator) = &self.generator {
            self.problem = generator.draw(seed);
            self.runner = panics::prepare(&*self.solver, &self.config, &self.problem, seed)?;
        }
        let default_budget = self.solver.default_budget(&self.problem);
        let budget = self.limits.or(default_budget).cancelled_by(self.context.cancel);
        let is_hill_climber = self.config.is_climber();
        let narrator =
            Narrator { problem: &self.problem, moves: self.moves(), is_hill_climber, run: None };
        let mut tracer = self.trace.map(|length| Tracer::new(sink, length, narrator));

        let observer = tracer.as_mut().map(|tracer| tracer as &mut dyn Observer);
        let ended: Result<Run, RunError> =
            catching_panics(|| self.runner.try_run(seed, &budget, observer));
        let ending = ended.as_ref().ok().map(|&run| (run, self.runner.board()));
        let trace = tracer.map(|tracer| tracer.finish(ending));
        let run = ended.map_err(|cause| Error::solver(&self.config, &self.problem, seed, cause))?;
        Ok(Trial { seed, run, trace })
    }

    /// The result of `trial`, which must be the latest.
    pub(super) fn outcome(&self, trial: &Trial) -> Outcome<'_> {
        Outcome {
            trial: *trial,
            config: &self.config,
            problem: &self.problem,
            board: self.runner.board(),
            collected: self.runner.collected(),
            final_population: FinalPopulation::new(self.runner.final_population(), &self.problem),
            collects_all: self.collects_all,
            was_drawn: self.generator.is_some(),
        }
    }

    /// Says what to do about so many `trials` that the budget ended, if there are any.
    pub(super) fn warn_of_trials_cut_short(&self, trials: u64) {
        if trials == 0 || self.context.cancel.is_cancelled() {
            return;
        }
        let mut limits = self.limits;
        if self.config.is_program() {
            // A program's default budget is a time limit, so that is the flag to name.
            limits = Limits::of(&limits.or(self.solver.default_budget(&self.problem)));
        }
        let remedy = limits.remedy();
        let verb = if trials == 1 { "was" } else { "were" };
        self.context.warn(format_args!("{} {verb} cut short: {remedy}", counted(trials, "trial")));
    }

    /// The moves that the setting asks for. A trace corrects this from the moves that it sees.
    fn moves(&self) -> Moves {
        let swaps = self.config.value("moves").is_some_and(|moves| moves.to_string() == "swap");
        if swaps { Moves::Swap } else { Moves::Shift }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("problem", &self.problem).finish_non_exhaustive()
    }
}

/// A random seed. It is small enough to be the seed of a sweep too.
pub(crate) fn random_seed() -> Seed {
    Seed::new(RandomState::new().hash_one(0) % (MAX_SEED + 1))
}

/// The algorithm that is named or that suits `problem`, with the values that the request sets.
fn config<'r>(
    request: &SolveRequest,
    registry: &'r Registry,
    problem: &Problem,
) -> Result<Config<'r>> {
    let mut values: Vec<_> = request.set.iter().collect();
    if request.all {
        values.push(ALL_SOLUTIONS);
    }
    let keys: Vec<&str> = values.iter().map(|&(key, _)| key).collect();
    let mut config = match &request.algorithm {
        Some(text) => registry.config(text).map_err(|error| error.in_field("algorithm"))?,
        None => registry.choose(problem, &keys)?,
    };
    if request.all && config.value(ALL_SOLUTIONS.0).is_none() {
        refuse!(
            "{} stops at its first solution. To list every solution, use `harness count --list`",
            config.label()
        );
    }

    for (key, value) in values {
        let key = match key.split_once('.') {
            Some((algorithm, key)) if config.is_called(algorithm) => key,
            _ => key,
        };
        let was_named = request.algorithm.is_some() && config.fixes(key);
        let before = config.value(key).cloned();
        config.fix(key, value)?;
        if was_named && config.value(key) != before.as_ref() {
            refuse!(
                "`{key}` has one value in --algorithm, but it is also set to another; keep one"
            );
        }
    }
    Ok(config)
}
