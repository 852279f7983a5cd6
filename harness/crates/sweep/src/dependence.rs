//! Notices when the trials of a user's solver are not independent.
//!
//! An interval assumes that each trial is a fresh draw. A solver that ignores its seed, or that
//! seeds itself from the clock, gives one result many times over. A hundred such trials say no more
//! than one. Their success rate and their evaluations then get no interval, and no precision is
//! met.
//!
//! The test compares the boards and the counts of the first 64 solved and the first 64 failed
//! trials, whose fingerprints the sweep keeps anyway. `summary.json` has its result as
//! `not_independent`:
//!
//! | Value | Meaning |
//! |---|---|
//! | `identical` | They all have the same board and counts. It takes five trials to say so, or twenty with fewer than seven queens. For a program that gets neither `{seed}` nor `{start}`, two are enough |
//! | `no-boards` | Such a program printed no board, so nothing shows that its trials differ |
//! | `streaks` | Equal results come in streaks, which independent trials would give less than once in 100,000 combinations. The time has no interval either |
//!
//! Trials that each have their own instance, start or shuffled model are not tested. If a solver
//! cannot be replayed, a merge or an extension keeps the streaks that its parts found.
//!
//! A tuning and the audit of a program make the same test, with [`IndependenceTest`]. If it fails,
//! they give no verdict.

use std::collections::HashMap;

use nqueens_board::Problem;
use nqueens_plan::Combination;
use nqueens_registry::Config;
use nqueens_search::{Run, Solver, Stop};
use serde::{Deserialize, Serialize};

use crate::known::{Fingerprint, KEPT_OF_EACH_OUTCOME, KnownTrials};
use crate::progress::Progress;

/// From this many queens on there are 40 solutions or more, so a few equal results are no accident.
const MANY_SOLUTIONS_FROM: u32 = 7;
/// Five fair draws from 40 solutions are all the same less than once in two million times.
const EQUAL_RESULTS_NEEDED: usize = 5;
/// A smaller board may have only two solutions. Twenty fair draws from those are all the same about
/// once in 500,000 times.
const EQUAL_RESULTS_NEEDED_IF_SMALL: usize = 20;

/// Results come in streaks if independent trials would give so few streaks less often than this.
const SIGNIFICANCE: f64 = 1e-5;

/// How the trials of a combination depend on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dependence {
    /// They all have the same board and the same counts.
    Identical,
    /// They have no seed and no board, so nothing shows that they differ.
    NoBoards,
    /// Each result is repeated for a while, and then another takes its place.
    Streaks,
}

impl Dependence {
    /// `None` if the trials of `combination` may well be independent.
    pub(crate) fn of(combination: &Combination, progress: &Progress) -> Option<Self> {
        // A solver that repeats itself for each seed has the same trials however they were split
        // up. So the whole is judged alone, and a streak in one part was luck.
        let keeps_streak = progress.had_streak && progress.is_unrepeatable;
        let found = Self::in_combination(combination, &progress.known, combination.unseeded);
        if found.is_none() && keeps_streak { Some(Self::Streaks) } else { found }
    }

    /// The likely cause, as a sentence without its full stop.
    pub fn cause(self, is_program: bool) -> String {
        let seed = if is_program { "`{seed}`" } else { "the trial's seed" };
        match self {
            Self::Identical => format!("The solver is deterministic, or it ignores {seed}"),
            Self::NoBoards => {
                format!("The program printed no board, and its command has no {seed}")
            }
            Self::Streaks => {
                format!("The solver probably seeds itself from the clock, and ignores {seed}")
            }
        }
    }

    fn in_combination(
        combination: &Combination,
        known: &KnownTrials,
        is_unseeded: bool,
    ) -> Option<Self> {
        // Where each trial has its own instance, start or order of a model, chance comes from
        // there.
        if combination.is_certain() || combination.problem.varies() || combination.shuffled {
            return None;
        }
        Self::among(known, combination.problem.board().queens(), is_unseeded)
    }

    /// Judges the `known` trials of a problem with so many `queens`.
    fn among(known: &KnownTrials, queens: u32, is_unseeded: bool) -> Option<Self> {
        let trials: Vec<_> = known.iter().collect();
        let &(_, first) = trials.first()?;
        if !known.are_all_alike() {
            let is_streaky = log_chance_of_streaks(&fair_sample(&trials)) < SIGNIFICANCE.ln();
            return is_streaky.then_some(Self::Streaks);
        }
        // Without a seed, only a difference between trials could show that they are independent.
        if is_unseeded && trials.len() > 1 {
            return Some(if first.shows_board() { Self::Identical } else { Self::NoBoards });
        }
        let is_small = queens < MANY_SOLUTIONS_FROM;
        let needed = if is_small { EQUAL_RESULTS_NEEDED_IF_SMALL } else { EQUAL_RESULTS_NEEDED };
        // Failures that show no board all look alike, however different they were.
        (first.shows_board() && trials.len() >= needed).then_some(Self::Identical)
    }
}

/// Whether these trials repeat each other too often for chance, whatever trials come after them.
/// The mere lack of a seed does not count, because later trials can settle that doubt.
pub(crate) fn has_streak(combination: &Combination, known: &KnownTrials) -> bool {
    Dependence::in_combination(combination, known, false).is_some()
}

/// The same test for trials that run outside a sweep, as those of an audit or a tuning do.
#[derive(Clone, Debug)]
pub struct IndependenceTest {
    /// A built-in algorithm needs no test, and a deterministic one does not claim to be random.
    is_needed: bool,
    is_unseeded: bool,
    queens: u32,
    known: KnownTrials,
    solved: usize,
    failed: usize,
}

impl IndependenceTest {
    /// For trials of `solver` on `problem`. The solver was made from `config`.
    pub fn new(config: &Config<'_>, solver: &dyn Solver, problem: &Problem) -> Self {
        Self {
            is_needed: config.is_custom() && !config.is_shuffled() && !solver.is_deterministic(),
            is_unseeded: config.is_unseeded(),
            queens: problem.queens(),
            known: KnownTrials::default(),
            solved: 0,
            failed: 0,
        }
    }

    /// Adds the next trial. Its `fingerprint` is asked for only if the test needs it.
    pub fn record(&mut self, run: &Run, fingerprint: impl FnOnce() -> Option<Fingerprint>) {
        let trial = (self.solved + self.failed) as u64;
        let alike = if run.stop == Stop::Solved { &mut self.solved } else { &mut self.failed };
        *alike += 1;
        if self.is_needed
            && *alike <= KEPT_OF_EACH_OUTCOME
            && let Some(fingerprint) = fingerprint()
        {
            self.known.insert(trial, fingerprint);
        }
    }

    /// `None` if the trials may well be independent.
    pub fn dependence(&self) -> Option<Dependence> {
        Dependence::among(&self.known, self.queens, self.is_unseeded)
    }
}

/// The first `trials`, as far as they are a fair sample.
///
/// Once a combination has enough trials of one outcome, it keeps only those of the other, and they
/// would look like a streak. So the sample ends there. It also takes the next trials for as long as
/// their numbers are consecutive, because no trial was left out between those.
fn fair_sample(trials: &[(u64, Fingerprint)]) -> Vec<Fingerprint> {
    let mut sample = Vec::new();
    let mut solved = 0;
    let mut failed = 0;
    for &(_, fingerprint) in trials {
        if solved == KEPT_OF_EACH_OUTCOME || failed == KEPT_OF_EACH_OUTCOME {
            break;
        }
        if fingerprint.solved {
            solved += 1;
        } else {
            failed += 1;
        }
        sample.push(fingerprint);
    }
    let rest = &trials[sample.len()..];
    if let Some(consecutive) = rest.chunk_by(|(trial, _), (next, _)| trial + 1 == *next).next() {
        sample.extend(consecutive.iter().map(|&(_, fingerprint)| fingerprint));
    }
    sample
}

/// An upper bound on the chance that a random order of these results has so few streaks, as a
/// logarithm. Independent trials are equally likely to come in any order.
fn log_chance_of_streaks(results: &[Fingerprint]) -> f64 {
    let mut counts: HashMap<Fingerprint, usize> = HashMap::new();
    for &result in results {
        *counts.entry(result).or_default() += 1;
    }
    let total = results.len();
    let kinds = counts.len();
    if kinds < 2 {
        return 0.0;
    }
    let all_orders =
        log_factorial(total) - counts.values().map(|&count| log_factorial(count)).sum::<f64>();
    // Each streak is of another kind than the one before it. The last streak of each kind has
    // whatever results are left, so only the lengths of the other streaks can be chosen.
    let orders_with = |streaks: usize| {
        let kinds_of_streaks =
            (kinds as f64).ln() + (streaks - 1) as f64 * ((kinds - 1) as f64).ln();
        let lengths_of_streaks = log_factorial(total - kinds)
            - log_factorial(streaks - kinds)
            - log_factorial(total - streaks);
        kinds_of_streaks + lengths_of_streaks
    };
    let streaks = results.chunk_by(PartialEq::eq).count();
    let mut chance = 0.0;
    for as_few in kinds..=streaks {
        chance += (orders_with(as_few) - all_orders).exp();
    }
    chance.ln()
}

fn log_factorial(number: usize) -> f64 {
    (2..=number).map(|factor| (factor as f64).ln()).sum()
}

#[cfg(test)]
mod tests {
    use nqueens_search::{Rng, Seed};

    use super::*;
    use crate::boards::Boards;
    use crate::row::Row;

    /// The verdict on a thousand trials. `result` gives each one's board, and whether it is solved.
    fn verdict(mut result: impl FnMut(u64) -> (String, bool)) -> Option<Dependence> {
        let mut all = KnownTrials::default();
        for trial in 0..1000 {
            let (board, is_solved) = result(trial);
            let boards = Boards { best: &board, ..Boards::default() };
            let mut fingerprint = Fingerprint::new(Row::default(), Some(boards)).unwrap();
            fingerprint.solved = is_solved;
            all.insert(trial, fingerprint);
        }
        let mut known = KnownTrials::default();
        known.merge(&all);
        Dependence::among(&known, 8, false)
    }

    #[test]
    fn a_solver_that_ignores_its_seed_or_reads_the_clock_is_noticed() {
        assert_eq!(verdict(|_| ("[1]".to_owned(), true)), Some(Dependence::Identical));
        for trials_per_second in [3, 20, 50, 300] {
            let by_clock = |trial| {
                let second = trial / trials_per_second;
                (format!("[{second}]"), second % 3 == 1)
            };
            assert_eq!(verdict(by_clock), Some(Dependence::Streaks), "{trials_per_second}");
        }
    }

    #[test]
    fn independent_trials_keep_their_interval_even_if_most_are_alike() {
        let mut rng = Rng::new(Seed::new(1));
        for rate in [0.0, 0.02, 0.14, 0.5, 0.9, 0.98] {
            for _ in 0..50 {
                let one_solution = |_| {
                    let is_solved = rng.chance(rate);
                    (if is_solved { "[1]" } else { "[_]" }.to_owned(), is_solved)
                };
                assert_eq!(verdict(one_solution), None, "{rate}");
            }
        }
    }
}
