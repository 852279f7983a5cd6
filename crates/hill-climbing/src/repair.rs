//! The general repair search, which moves one attacked queen at a time.
//!
//! It takes any problem and either kind of move. Min-conflicts and swap repair each have quicker
//! code for their most common case, and use this search for the rest.

use nqueens_board::BoardView;
use nqueens_model::{Domain, Move, Walk, Walker};
use nqueens_search::{Attempt, LocalSearch, Observer, SolverError, Stop, Trial};

use crate::column_set::ColumnSet;

/// How [`MinConflicts`](crate::MinConflicts) makes the first board of an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// Places the queens column by column. For each, it tries up to 1,024 unused rows in random
    /// order. It takes the first that is not attacked, or else the least attacked. Each row that it
    /// tries is an evaluation.
    #[default]
    Greedy,
    /// Draws a random board, as the hill climbers do.
    Random,
}

/// Which of its moves an attacked queen makes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveRule {
    /// One of the best. With the chance `noise`, it makes a random move instead.
    Best { noise: f64 },
    /// A random move, unless that would raise the cost.
    RandomUnlessWorse,
}

#[derive(Debug)]
pub(crate) struct Repair {
    walker: Walker,
    start: Start,
    rule: MoveRule,
    patience: u64,
    /// At least one queen of every attacking pair and of every triple, and perhaps some safe
    /// queens.
    suspects: ColumnSet,
}

impl Repair {
    pub(crate) fn new(domain: &Domain, start: Start, rule: MoveRule, patience: u64) -> Self {
        let walker = Walker::new(domain);
        Self { suspects: ColumnSet::new(walker.queens()), walker, start, rule, patience }
    }

    /// Repairs until patience runs out. An error is the reason why it stopped sooner.
    fn repair(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        match self.start {
            Start::Greedy => self.walker.start_greedily(trial)?,
            Start::Random => self.walker.start(trial)?,
        }
        self.suspects.clear();
        self.suspect_all_attacked(trial)?;
        let mut idle_steps = 0;
        while idle_steps < self.patience {
            let step = self.choose(trial)?;
            let is_best = self.walker.advance(step, trial, || None)?;
            idle_steps = if is_best { 0 } else { idle_steps + 1 };
            match (step, self.rule) {
                (None, _) => {}
                // A step takes a pass over the board anyway, so every attacked queen is added.
                (Some(_), MoveRule::Best { .. }) => self.suspect_all_attacked(trial)?,
                (Some(step), MoveRule::RandomUnlessWorse) => {
                    for queen in self.walker.movers(step) {
                        self.suspects.insert(queen);
                    }
                }
            }
        }
        Ok(())
    }

    /// Counts a step, and returns its move unless the queen stays.
    fn choose(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<Option<Move>, Stop> {
        let takes_best = match self.rule {
            MoveRule::Best { noise } => !trial.rng().chance(noise),
            MoveRule::RandomUnlessWorse => false,
        };
        // To stay is evaluated too.
        let evaluations = if takes_best { u64::from(self.walker.choices()) + 1 } else { 1 };
        trial.step(evaluations)?;
        let rng = trial.rng();
        let queen = self.suspects.pick(rng, |queen| self.walker.is_attacked(queen));
        if takes_best {
            return Ok(self.walker.best_for(queen, rng));
        }
        let Some((step, change)) = self.walker.sample_for(queen, rng) else { return Ok(None) };
        let is_refused = change > 0 && matches!(self.rule, MoveRule::RandomUnlessWorse);
        Ok(if is_refused { None } else { Some(step) })
    }

    fn suspect_all_attacked(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        trial.chore(self.walker.queens().into())?;
        for queen in 0..self.walker.queens() {
            if self.walker.is_attacked(queen) {
                self.suspects.insert(queen);
            }
        }
        Ok(())
    }
}

impl LocalSearch for Repair {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let stop = self.repair(trial).err().unwrap_or(Stop::LocalMinimum);
        Attempt::new(stop, self.walker.best_cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.walker.best()
    }
}

pub(crate) fn check_patience(patience: Option<u64>) -> Result<(), SolverError> {
    match patience {
        Some(0) => Err(SolverError::setting("patience", "must be at least 1, not 0")),
        _ => Ok(()),
    }
}

/// The patience that is `used`, for
/// [`Solver::scaled_settings`](nqueens_search::Solver::scaled_settings), unless the user has
/// `given` one.
pub(crate) fn scaled_patience(given: Option<u64>, used: u64) -> Vec<(&'static str, f64)> {
    match given {
        Some(_) => Vec::new(),
        None => vec![("patience", used as f64)],
    }
}
