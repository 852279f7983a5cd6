//! Expands an experiment into combinations: each setting on each problem.
//!
//! Every combination's solver is made here, before any trial runs. So a sweep that cannot run is
//! refused at once, and not after hours of work on its first combinations.
//!
//! A sweep may have up to 100,000 combinations, and up to 10¹⁴ trials in each. Its experiment file,
//! with its instances and starts, may have up to 64 MiB.

use std::fmt;
use std::sync::Arc;

use nqueens_board::Problem;
use nqueens_registry::{Config, Registry, Value};
use nqueens_search::{Cancel, Solver};
use nqueens_text::fields::SIDEWAYS;
use nqueens_text::show::{counted, grouped};
use nqueens_text::value::within;
use nqueens_text::{Error, Result, refuse};

use crate::ceiling::Ceiling;
use crate::combination::Combination;
use crate::configs;
use crate::experiment::{Experiment, MAX_BYTES, MAX_SEED, MAX_TRIALS};
use crate::limits::Limits;
use crate::plan::Plan;
use crate::precision::Precision;
use crate::problems::{PlannedProblem, Problems, started};
use crate::terms::Terms;

/// Every combination is held in memory with its solver and its tally, so a sweep needs some limit.
const MAX_COMBINATIONS: usize = 100_000;

/// A plan, with what it takes to run it.
pub struct Expansion {
    /// The combinations and their terms.
    pub plan: Plan,
    /// The solver of each combination.
    pub solvers: Vec<Box<dyn Solver>>,
    /// What the user should know about how the experiment was read.
    pub notes: Vec<String>,
}

impl fmt::Debug for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expansion").field("plan", &self.plan).finish_non_exhaustive()
    }
}

impl Expansion {
    /// Makes every combination of `experiment`, and tries its solver on its problem.
    pub fn new(
        experiment: &Experiment,
        registry: &Registry,
        ceiling: Ceiling,
        cancel: &Cancel,
    ) -> Result<Self> {
        Self::expand(experiment, registry, ceiling, cancel)
            .map_err(|error| experiment.locate(error))
    }

    fn expand(
        experiment: &Experiment,
        registry: &Registry,
        ceiling: Ceiling,
        cancel: &Cancel,
    ) -> Result<Self> {
        check_bounds(experiment)?;
        experiment.require_programs(registry)?;
        let mut notes = Vec::new();
        let listed = configs::listed(experiment, registry, &mut notes)?;
        let problems = Problems::read(experiment, ceiling)?;
        let trials = problems.trials();
        check_size(configs::count(experiment, &listed) * problems.count(), ceiling)?;
        let configs = configs::distinct(configs::cross(experiment, &listed)?, &mut notes);

        let mut combinations = Vec::new();
        let mut solvers = Vec::new();
        let (given, reading_notes) = problems.for_each(|planned| {
            for config in &configs {
                let solver = checked_solver(registry, config, &planned, trials, cancel)?;
                let combination = new_combination(experiment, trials, config, &planned, &*solver)?;
                combinations.push(Arc::new(combination));
                solvers.push(solver);
            }
            Ok(())
        })?;
        notes.extend(reading_notes);

        let terms = Terms {
            command: experiment.to_command(),
            experiment: experiment.to_toml(),
            trials,
            precision: experiment.wanted_precision(),
            seed: experiment.listed_seed(),
            budget: experiment.limits(),
            summary_only: experiment.summary_only,
            curves: experiment.curves,
            history: experiment.history,
            boards: experiment.boards,
            theory: experiment.theory,
            swept: configs::swept(experiment, &configs),
            given,
        };
        if terms.experiment.len() as u64 > MAX_BYTES {
            refuse!(
                "the instances and starts are too large; the limit is {} MiB in all",
                MAX_BYTES >> 20
            );
        }
        Ok(Self { plan: Plan { terms, combinations }, solvers, notes })
    }
}

fn check_bounds(experiment: &Experiment) -> Result<()> {
    if let Some(trials) = experiment.trials {
        within("trials", trials, 1..=MAX_TRIALS)?;
    }
    within("seed", experiment.listed_seed(), 0..=MAX_SEED)?;
    if experiment.boards && experiment.summary_only {
        refuse!(
            "--boards adds a column to trials.csv, and --summary-only leaves that file out; \
             use only one of them"
        );
    }
    experiment.wanted_precision().check()
}

/// The solver for `config`, once it has accepted the problem from every start that will be used.
fn checked_solver(
    registry: &Registry,
    config: &Config<'_>,
    planned: &PlannedProblem<'_>,
    trials: u64,
    cancel: &Cancel,
) -> Result<Box<dyn Solver>> {
    let solver_for = |problem: &Problem| {
        if cancel.is_cancelled() {
            Err(Error::Interrupted)
        } else {
            registry.solver(config, problem)
        }
    };
    let solver =
        solver_for(planned.sample).map_err(|error| match planned.problem.instance_name() {
            Some(name) => error.at(name),
            None => error,
        })?;
    // The sample has the first start already.
    for (number, start) in (1..=trials).zip(planned.starts).skip(1) {
        let problem = started(planned.sample.clone(), start, number)?;
        solver_for(&problem).map_err(|error| error.at(format_args!("start {number}")))?;
    }
    Ok(solver)
}

/// Refuses a sweep with this many `combinations`. They are only counted so far, so even a huge
/// sweep is refused at once.
fn check_size(combinations: f64, ceiling: Ceiling) -> Result<()> {
    if combinations == 0.0 {
        refuse!("the sweep has no combinations; each list needs at least one value");
    }
    ceiling.admit_combinations(combinations as u64)?;
    if combinations > MAX_COMBINATIONS as f64 {
        refuse!(
            "the sweep has {}, but the limit is {}; give fewer sizes or values",
            counted(combinations as u64, "combination"),
            grouped(MAX_COMBINATIONS as u64)
        );
    }
    Ok(())
}

fn new_combination(
    experiment: &Experiment,
    trials: u64,
    config: &Config<'_>,
    planned: &PlannedProblem<'_>,
    solver: &dyn Solver,
) -> Result<Combination> {
    let sample = planned.sample;
    experiment.limits().check(sample)?;
    let limits = experiment.limits().on(sample);
    let budget = limits.in_sweep(solver, sample);
    let sized = config.sized(sample).map_err(Error::input)?;
    let mut combination = Combination {
        config: config.to_string(),
        algorithm: config.listed_name().to_owned(),
        label: config.label(),
        problem: planned.problem.clone(),
        sideways: sized.value(SIDEWAYS).and_then(Value::whole).unwrap_or(0),
        parameters: sized.resolved(solver, sample, &budget),
        budget: limits.recorded(Limits::of(&budget)),
        deterministic: solver.is_deterministic(),
        trials_planned: trials,
        precision: experiment.wanted_precision(),
        advice: sized.advice().map(str::to_owned),
        code_version: config.version().map(str::to_owned),
        custom: config.is_custom(),
        program: config.is_program(),
        unseeded: config.is_unseeded(),
        shuffled: config.is_shuffled(),
    };
    if combination.is_certain() {
        combination.trials_planned = 1;
        combination.precision = Precision::default();
    }
    Ok(combination)
}
