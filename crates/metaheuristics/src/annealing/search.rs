//! The annealing loop, for any way of moving queens.

use nqueens_board::{BoardView, Problem};
use nqueens_search::{
    Attempt, Budget, Change, LocalSearch, Observer, Restarting, Rng, Runner, SolverError, Stop,
    Trial,
};

use super::acceptance::{Acceptance, Constant, Metropolis};
use super::schedule::{Scale, Settings};
use crate::settings::ENDLESS;

/// The proposals that share one table of chances.
const STRETCH: u64 = 256;

/// A search that takes only improvements has stalled after this many fruitless proposals for each
/// move. The chance that it has overlooked one is e⁻³².
const STALLED_SWEEPS: u64 = 32;

/// A board that changes one move at a time, and remembers one earlier state.
pub(super) trait Walk: Send + 'static {
    const USES_STRIP: bool;

    type Move: Copy;

    fn start(&mut self, trial: &mut Trial<'_, impl Observer>);

    /// A uniform move, and how it would change the energy. There are at least two queens.
    fn propose(&self, rng: &mut Rng) -> (Self::Move, i64);

    fn take(&mut self, proposed: Self::Move) -> Change;

    fn board(&self) -> BoardView<'_>;

    fn cost(&self) -> u64;

    fn remember(&mut self);

    fn remembered(&self) -> BoardView<'_>;
}

pub(super) struct Annealer<W> {
    walk: W,
    settings: Settings,
    scale: Scale,
    best_cost: u64,
}

impl<W: Walk> Annealer<W> {
    pub(super) fn runner(
        walk: W,
        settings: Settings,
        scale: Scale,
        problem: &Problem,
    ) -> Result<Box<dyn Runner>, SolverError> {
        settings.validate()?;
        let annealer = Self { walk, settings, scale, best_cost: 0 };
        Ok(Box::new(Restarting::new(annealer, problem, settings.restarts())?))
    }

    /// Makes up to `length` proposals; the error is the reason to stop sooner.
    fn anneal(
        &mut self,
        mut rule: impl Acceptance,
        length: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        let only_improves = self.settings.accept == Some(0.0);
        let (mut done, mut last_move) = (0, 0);
        while done < length {
            if only_improves && done - last_move > STALLED_SWEEPS * self.scale.moves {
                return Err(Stop::LocalMinimum);
            }
            let stretch = done..length.min(done + STRETCH);
            done = stretch.end;
            rule.look_ahead(stretch.clone());
            for proposal in stretch {
                trial.step(1)?;
                let (proposed, change) = self.walk.propose(trial.rng());
                if rule.accepts(proposal, change, trial.rng()) {
                    last_move = proposal;
                    let change = self.walk.take(proposed);
                    trial.report(change, self.walk.board(), self.walk.cost());
                    self.keep_if_best()?;
                } else {
                    trial.report(Change::Stay, self.walk.board(), self.walk.cost());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn keep_if_best(&mut self) -> Result<(), Stop> {
        if self.walk.cost() < self.best_cost {
            self.best_cost = self.walk.cost();
            self.walk.remember();
        }
        if self.best_cost == 0 { Err(Stop::Solved) } else { Ok(()) }
    }
}

impl<W: Walk> LocalSearch for Annealer<W> {
    const USES_STRIP: bool = W::USES_STRIP;

    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        self.walk.start(trial);
        trial.report_start(self.walk.board(), self.walk.cost());
        self.best_cost = u64::MAX;
        let plan = self.settings.plan(self.scale, trial.budget());
        let ending = self.keep_if_best().and_then(|()| match self.settings.accept {
            Some(chance) => self.anneal(Constant(chance), plan.length, trial),
            None => self.anneal(Metropolis::new(plan), plan.length, trial),
        });
        Attempt::new(ending.err().unwrap_or(Stop::ScheduleEnded), self.best_cost)
    }

    fn best(&self) -> BoardView<'_> {
        self.walk.remembered()
    }

    fn is_endless(&self, budget: &Budget) -> bool {
        self.settings.plan(self.scale, budget).length > ENDLESS
    }
}
