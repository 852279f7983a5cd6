//! `audit`: are these trials those of a correct hill climber, and if not, what is the likely
//! mistake?
//!
//! The trials come from files, from solvers that the audit runs itself, or from a printed result.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub use nqueens_audit::Verdicts;
use nqueens_audit::{
    Audit, ColumnChoices, MAX_TRIALS, Printed, PrintedNumber, SolverTrials, Trials, TrialsReader,
    Verdict,
};
use nqueens_board::{Problem, Size};
use nqueens_plan::limits::Limits;
use nqueens_registry::Config;
use nqueens_search::Seed;
use nqueens_sweep::dependence::Dependence;
use nqueens_text::boards::Text;
use nqueens_text::fields::SIDEWAYS;
use nqueens_text::settings::Settings;
use nqueens_text::value::{self, within};
use nqueens_text::{Error, Result, refuse};
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Deserialize;

use crate::context::Context;

/// This many trials tell the usual climbers apart, and take a program about a minute at most.
const DEFAULT_TRIALS: u64 = 1000;
const DEFAULT_SEED: Seed = Seed::new(1);

/// What some trials are meant to be.
#[derive(Clone, Debug, Deserialize)]
pub struct Expectation {
    /// The board. A file may show it, and then this picks one of its sizes.
    #[serde(with = "value")]
    pub size: Option<Size>,
    /// The limit on consecutive sideways moves. The default is to try the usual ones.
    #[serde(with = "value")]
    pub sideways: Option<u64>,
    /// The setting, such as `random-best` or `random-best:sideways=10`.
    #[serde(with = "value")]
    pub like: Option<String>,
}

/// Some files of trials.
#[derive(Clone, Debug, Deserialize)]
pub struct AuditRequest {
    /// Each is CSV, JSON or JSON Lines, with a record for each trial.
    #[serde(skip)]
    pub files: Vec<Text>,
    /// The exception of each function that crashed, by the place of its empty file among `files`.
    #[serde(skip)]
    pub crashes: BTreeMap<usize, String>,
    /// The place of the empty file of each function whose trials did not end.
    #[serde(skip)]
    pub hangs: BTreeSet<usize>,
    /// The columns that the user names.
    #[serde(with = "value")]
    pub column: ColumnChoices,
    /// What the trials are meant to be.
    pub expectation: Expectation,
    /// How the trials repeat each other, if the sweep that made them found that they do.
    #[serde(skip)]
    pub dependence: Option<Dependence>,
}

/// Solvers that the audit runs itself, such as other programs.
#[derive(Clone, Debug, Deserialize)]
pub struct SolverAuditRequest {
    /// The solvers.
    #[serde(skip)]
    pub solvers: Vec<NamedSolver>,
    /// The number of trials of each.
    #[serde(with = "value")]
    pub runs: Option<u64>,
    /// The seed from which the seed of each trial is derived.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The time limit of a trial.
    #[serde(with = "value")]
    pub timeout: Option<Duration>,
    /// What they are meant to be.
    pub expectation: Expectation,
    /// The values of their parameters.
    #[serde(with = "value")]
    pub set: Settings,
}

/// An algorithm of the registry.
#[derive(Clone, Debug)]
pub struct NamedSolver {
    /// Its name in the registry.
    pub algorithm: String,
    /// The path of the submission that it is, which the table then calls it.
    pub submission: Option<String>,
}

/// A result that a program printed, such as "14.8% of 500 trials".
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct PrintedAuditRequest {
    /// The share of the trials that were solved.
    #[serde(with = "value")]
    pub rate: PrintedNumber,
    /// How many trials there were.
    #[serde(with = "value")]
    pub runs: Option<u64>,
    /// The mean steps of the solved trials.
    #[serde(with = "value")]
    pub steps_solved: Option<PrintedNumber>,
    /// The mean steps of the failed trials.
    #[serde(with = "value")]
    pub steps_failed: Option<PrintedNumber>,
    /// What the program is meant to be.
    pub expectation: Expectation,
}

/// Audits each algorithm and size of each file, on the threads of `pool`. Among several files, one
/// that cannot be read does not stop the others.
pub fn audit(request: &AuditRequest, pool: &ThreadPool, context: Context<'_>) -> Result<Verdicts> {
    let audit = request.expectation.audit(pool, context)?;
    let size = request.expectation.size;
    let reader = TrialsReader { size, columns: &request.column, cancel: context.cancel };
    let read = |file: &Text| match &file.if_unreadable {
        Some(reason) => Err(Error::input(reason)),
        None => reader.read(&file.text).map_err(|error| file.blame(error)),
    };
    let contents: Vec<_> = pool.install(|| request.files.par_iter().map(read).collect());
    context.carry_on()?;

    let is_class = request.files.len() > 1;
    let mut verdicts = Verdicts::new(is_class);
    for (place, (file, groups)) in request.files.iter().zip(contents).enumerate() {
        let name = file.file.clone().unwrap_or_default();
        if let Some(exception) = request.crashes.get(&place) {
            verdicts.push(name, Verdict::crashed(exception, size));
            continue;
        }
        if request.hangs.contains(&place) {
            verdicts.push(name, Verdict::hung(size));
            continue;
        }
        let groups = match groups {
            Ok(groups) => groups,
            Err(error) if is_class => {
                let reason = error.to_string();
                let verdict =
                    Verdict::unreadable(reason.trim_start_matches(&format!("{name}: ")), size);
                verdicts.push(name, verdict);
                continue;
            }
            Err(error) => return Err(error),
        };
        let is_alone = !is_class && groups.len() == 1;
        for mut trials in groups {
            trials.source.clone_from(&file.file);
            trials.dependence = request.dependence.or(trials.dependence);
            let verdict = if is_alone { audit.run_alone(&trials) } else { audit.run(&trials) };
            verdicts.push(trials.name(is_class), verdict?);
        }
    }
    Ok(verdicts)
}

/// Runs each solver and audits its trials, on the threads of `pool`. In a class, one that hangs or
/// cannot be run does not stop the others.
pub fn audit_solvers(
    request: &SolverAuditRequest,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Verdicts> {
    let problem = Problem::new(request.expectation.required_size()?);
    let audit = request.expectation.audit(pool, context)?;
    let count = within("runs", request.runs.unwrap_or(DEFAULT_TRIALS), 1..=MAX_TRIALS)?;
    let configs = request.configs(context)?;
    let solvers = configs.iter().map(|config| context.registry.solver(config, &problem));
    let solvers = solvers.collect::<Result<Vec<_>>>()?;

    let is_class =
        configs.len() > 1 || request.solvers.iter().any(|solver| solver.submission.is_some());
    let mut verdicts = Verdicts::new(is_class);
    for (index, named) in request.solvers.iter().enumerate() {
        let solver_trials = SolverTrials {
            config: &configs[index],
            solver: &*solvers[index],
            problem: &problem,
            limits: Limits { timeout: request.timeout, ..Limits::default() },
            seed: request.seed.unwrap_or(DEFAULT_SEED),
            count,
        };
        let progress = |done| {
            context.progress(index as u64 * count + done, configs.len() as u64 * count, None)
        };
        let mut trials: Trials = solver_trials.run(pool, context.cancel, &progress)?;
        if let Some(failure) = trials.failure.take_if(|_| !is_class) {
            return Err(failure);
        }
        trials.source = Some(named.submission.as_ref().unwrap_or(&named.algorithm).clone());
        let verdict = if is_class { audit.run(&trials) } else { audit.run_alone(&trials) };
        verdicts.push(trials.name(true), verdict?);
    }
    Ok(verdicts)
}

/// Audits a printed result, on the threads of `pool`.
pub fn audit_printed(
    request: &PrintedAuditRequest,
    pool: &ThreadPool,
    context: Context<'_>,
) -> Result<Verdicts> {
    let size = request.expectation.required_size()?;
    let Some(trials) = request.runs else {
        refuse!("--rate needs --runs, which is the number of trials that the rate comes from")
    };
    let printed = Printed {
        rate: request.rate,
        trials: within("runs", trials, 1..=MAX_TRIALS)?,
        steps_solved: request.steps_solved,
        steps_failed: request.steps_failed,
    };
    let trials = printed.trials_on(size)?;
    let mut verdicts = Verdicts::new(false);
    verdicts
        .push(trials.name(false), request.expectation.audit(pool, context)?.run_alone(&trials)?);
    Ok(verdicts)
}

impl Expectation {
    fn required_size(&self) -> Result<Size> {
        self.size.ok_or_else(|| Error::input("the size of the board is missing. Give it with -n"))
    }

    /// The limit on sideways moves that the user gave, by itself or as part of `like`.
    fn sideways_limit(&self, context: Context<'_>) -> Result<Option<u64>> {
        let Some(like) = &self.like else { return Ok(self.sideways) };
        let like = context.registry.config(like)?;
        let named_limit = if like.fixes(SIDEWAYS) { like.whole(SIDEWAYS) } else { None };
        Ok(self.sideways.or(named_limit))
    }

    fn audit<'a>(&self, pool: &'a ThreadPool, context: Context<'a>) -> Result<Audit<'a>> {
        let mut audit = Audit::new(context.registry, pool).cancelled_by(context.cancel);
        if let Some(config) = &self.like {
            audit = audit.like(config);
        }
        if let Some(limit) = self.sideways {
            audit = audit.sideways(within(SIDEWAYS, limit, 0..=u32::MAX.into())?);
        }
        if let Some(size) = self.size {
            audit.check(size)?;
        }
        Ok(audit)
    }
}

impl SolverAuditRequest {
    /// Each solver with the parameters that it takes. One that takes a sideways limit gets the
    /// audit's.
    fn configs<'a>(&self, context: Context<'a>) -> Result<Vec<Config<'a>>> {
        let takes = |config: &Config<'_>, key: &str| config.keys().any(|own| own == key);
        let configs = self.solvers.iter().map(|solver| context.registry.config(&solver.algorithm));
        let mut configs = configs.collect::<Result<Vec<_>>>()?;
        for (key, value) in self.set.iter() {
            // If no solver takes the parameter, `fix` gives the error that lists those that exist.
            let is_unknown = !configs.iter().any(|config| takes(config, key));
            for config in configs.iter_mut().filter(|config| is_unknown || takes(config, key)) {
                config.fix(key, value)?;
            }
        }
        if let Some(limit) = self.expectation.sideways_limit(context)? {
            for config in &mut configs {
                if takes(config, SIDEWAYS) && !config.fixes(SIDEWAYS) {
                    config.fix(SIDEWAYS, &limit.to_string())?;
                }
            }
        }
        Ok(configs)
    }
}
