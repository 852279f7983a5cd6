//! Chooses the candidates: the settings that the trials are compared with.
//!
//! They are the hill climbers that choose their moves in different ways. Each is tried with every
//! limit on sideways moves and on restarts that the trials could have had. The user and the file
//! can add to those limits. The climbers that swap rows are tried only if something points to them,
//! such as last boards that all have a queen on every row.

use std::collections::{BTreeSet, HashSet};

use nqueens_board::Problem;
use nqueens_landscape::{Climber, Moves};
use nqueens_registry::{Config, Registry, USUAL_SIDEWAYS};
use nqueens_search::Restarts;
use nqueens_text::{Error, Result, refuse};

use crate::measures::{Measure, Measures};
use crate::trials::Trials;

/// The limits on sideways moves that are tried if the steps of the failed trials point to them.
const RARER_SIDEWAYS: [u64; 14] = [1, 2, 3, 5, 10, 15, 20, 25, 30, 50, 100, 200, 500, 1_000];

pub(crate) struct Candidates<'a> {
    registry: &'a Registry,
    restart_limits: Vec<Restarts>,
    move_kinds: &'static [Moves],
    pub(crate) configs: Vec<Config<'a>>,
    /// Whether the first is the one that the trials are meant to fit.
    pub(crate) is_first_named: bool,
    /// The sideways limits that are tried because the user gave none.
    pub(crate) guessed_sideways: BTreeSet<u64>,
}

impl<'a> Candidates<'a> {
    pub(crate) fn new(
        registry: &'a Registry,
        like: Option<Config<'a>>,
        sideways: Option<u64>,
        trials: &Trials,
    ) -> Result<Self> {
        let problem = Problem::new(trials.size);
        // A sweep's own file says what made it.
        let stated = stated_setting(registry, &problem, trials);
        let hints: Vec<Climber> = like.iter().chain(&stated).filter_map(Config::climber).collect();

        let mut guessed_sideways = BTreeSet::new();
        if sideways.is_none() {
            guessed_sideways.extend(USUAL_SIDEWAYS);
            guessed_sideways
                .extend(hints.iter().map(|climber| u64::from(climber.sideways_limit())));
        }
        let mut restart_limits = restart_limits(&trials.measures);
        restart_limits.extend(hints.iter().map(|climber| climber.restart_limit()));
        // Few programs swap, so those climbers are tried only if something points to them.
        let scans_swaps =
            trials.evaluations_per_step.is_some_and(|scan| scan < problem.strip().moves());
        let has_swaps = hints.iter().any(|climber| climber.move_kind() == Moves::Swap)
            || trials.evidence.in_failures.are_all_permutations()
            || scans_swaps;
        let move_kinds: &[Moves] =
            if has_swaps { &[Moves::Shift, Moves::Swap] } else { &[Moves::Shift] };

        let is_first_named = like.is_some();
        let mut configs = Vec::from_iter(like);
        // `add` gives only the climbers that scan all their moves.
        if let Some(stated) = stated
            && stated.climber().is_some_and(|climber| !climber.scans())
        {
            configs.push(stated);
        }
        let limits = Vec::from_iter(sideways.iter().chain(&guessed_sideways).copied());
        let mut candidates = Self {
            registry,
            restart_limits,
            move_kinds,
            configs,
            is_first_named,
            guessed_sideways,
        };
        candidates.add(&limits)?;
        Ok(candidates)
    }

    /// Adds the two sideways limits that are just below the median steps of the failed trials,
    /// because such a trial has used up its limit. It returns whether any of them is new.
    pub(crate) fn add_rarer_limits(&mut self, trials: &Trials) -> Result<bool> {
        let steps = trials.measures[Measure::Steps { solved: false }].quantile(0.5);
        let Some(steps) = steps.filter(|_| !trials.measures.has_restarts()) else {
            return Ok(false);
        };
        // The steps that lower the cost are nearly half as many as the queens. We take off only a
        // quarter, so that the true limit is not missed.
        let sideways_steps = steps - f64::from(trials.size.shorter_side()) / 4.0;
        let below =
            RARER_SIDEWAYS.into_iter().rev().filter(|&limit| limit as f64 <= sideways_steps);
        let mut new = Vec::new();
        for limit in below.take(2) {
            if self.guessed_sideways.insert(limit) {
                new.push(limit);
            }
        }
        self.add(&new)?;
        Ok(!new.is_empty())
    }

    fn add(&mut self, sideways_limits: &[u64]) -> Result<()> {
        for &restarts in &self.restart_limits {
            for &sideways in sideways_limits {
                for &moves in self.move_kinds {
                    self.configs.extend(self.registry.climbers(moves, sideways, restarts)?);
                }
            }
        }
        let mut seen = HashSet::new();
        self.configs.retain(|config| seen.insert(config.to_string()));
        Ok(())
    }
}

/// The setting that the trials are meant to fit, with the sideways limit that was given.
pub(crate) fn named<'a>(
    registry: &'a Registry,
    problem: &Problem,
    text: &str,
    sideways: Option<u64>,
) -> Result<Config<'a>> {
    let mut config = registry.config(text)?.sized(problem).map_err(Error::input)?;
    if let Some(limit) = sideways {
        if config.value("sideways").is_none() {
            refuse!("{} makes no sideways moves, so leave out --sideways", config.label());
        }
        if config.fixes("sideways") && config.whole("sideways") != Some(limit) {
            refuse!("--like {config} and --sideways {limit} give different limits. Keep one");
        }
        config.fix("sideways", &limit.to_string())?;
    }
    Ok(config)
}

/// The setting that the file names, if the registry knows it.
fn stated_setting<'a>(
    registry: &'a Registry,
    problem: &Problem,
    trials: &Trials,
) -> Option<Config<'a>> {
    let config = registry.config(trials.algorithm.as_deref()?).ok()?;
    config.sized(problem).ok()
}

/// The limits on restarts that could have given these trials.
fn restart_limits(trials: &Measures) -> Vec<Restarts> {
    let seen = |solved| trials[Measure::Restarts { solved }].bins().map(|(restarts, _)| restarts);
    let has_failures = trials.solved() < trials.trial_count();
    match seen(true).chain(seen(false)).max() {
        // The file counts no restarts, but trials that never fail may have had them.
        None if !has_failures => vec![Restarts::AtMost(0), Restarts::Unlimited],
        None | Some(0) => vec![Restarts::AtMost(0)],
        // Trials that fail have met the limit, which is one less if the first attempt was counted.
        // Without a limit, they have met a budget.
        Some(most) if has_failures || most == 1 => {
            vec![Restarts::AtMost(most), Restarts::AtMost(most - 1), Restarts::Unlimited]
        }
        Some(_) => vec![Restarts::Unlimited],
    }
}
