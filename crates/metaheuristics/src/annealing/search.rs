//! The loop of simulated annealing, for any [`Walk`].

use nqueens_board::BoardView;
use nqueens_model::Walk;
use nqueens_search::{Attempt, Budget, Detail, LocalSearch, Observer, SolverError, Stop, Trial};

use super::acceptance::{Acceptance, Constant, Metropolis};
use super::schedule::{Scale, Settings};

/// The proposals that share one table of chances. That is enough to make the table's two
/// exponentials cheap, and so few that the temperature hardly changes within them.
const BLOCK_LENGTH: u64 = 256;

/// A search that takes only improvements is at a local minimum after this many consecutive refusals
/// for each move that a board has. The chance that it has missed an improving move is then e⁻³².
const REFUSALS_PER_MOVE: u64 = 32;

pub(super) struct Annealer<W> {
    walk: W,
    settings: Settings,
    scale: Scale,
}

impl<W: Walk> Annealer<W> {
    pub(super) fn new(walk: W, settings: Settings, scale: Scale) -> Result<Self, SolverError> {
        settings.validate()?;
        Ok(Self { walk, settings, scale })
    }

    /// Makes up to `length` proposals. An error is the reason why it stopped sooner.
    fn anneal(
        &mut self,
        mut rule: impl Acceptance,
        length: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.walk.start(trial)?;
        let only_improves = self.settings.accept == Some(0.0);
        let mut done = 0;
        let mut last_move = 0;
        while done < length {
            if only_improves && done - last_move > REFUSALS_PER_MOVE * self.scale.moves {
                return Err(Stop::LocalMinimum);
            }
            let block = done..length.min(done + BLOCK_LENGTH);
            trial.chore(BLOCK_LENGTH * self.walk.work_per_move())?;
            done = block.end;
            rule.look_ahead(block.clone());
            for proposal in block {
                trial.step(1)?;
                let sampled = self.walk.sample(trial.rng());
                let mut detail = None;
                if trial.wants_details()
                    && let Some((step, rise)) = sampled
                {
                    let (chance, temperature) = rule.explain(proposal, rise);
                    let proposed = self.walk.describe(step);
                    detail = Some(Detail::Proposal { proposed, rise, chance, temperature });
                }
                match sampled {
                    Some((step, rise)) if rule.accepts(proposal, rise, trial.rng()) => {
                        last_move = proposal;
                        self.walk.advance(Some(step), trial, || detail)?
                    }
                    _ => self.walk.advance(None, trial, || detail)?,
                };
            }
        }
        Ok(())
    }
}

impl<W: Walk> LocalSearch for Annealer<W> {
    const USES_STRIP: bool = W::USES_STRIP;

    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let plan = self.settings.plan(self.scale, trial.budget());
        let ending = match self.settings.accept {
            Some(chance) => self.anneal(Constant(chance), plan.length, trial),
            None => self.anneal(Metropolis::new(plan), plan.length, trial),
        };
        Attempt::new(ending.err().unwrap_or(Stop::ScheduleEnded), self.walk.best_cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.walk.best()
    }

    fn is_endless(&self, budget: &Budget) -> bool {
        self.settings.plan(self.scale, budget).length > Attempt::ENDLESS
    }
}
