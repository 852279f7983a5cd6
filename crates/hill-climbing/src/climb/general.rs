//! The hill climber as a textbook has it, for any problem and either kind of move.
//!
//! It is also the reference for the tests: every kernel must make the same moves from the same
//! seed.

use nqueens_board::BoardView;
use nqueens_model::{Candidates, Domain, Walk, Walker};
use nqueens_search::{Attempt, Detail, LocalSearch, Observer, Stop, Trial};

use super::settings::{HillClimb, Order, Pick, place_in_random_order};

pub(super) struct General {
    climb: HillClimb,
    walker: Walker,
    candidates: Candidates,
}

impl General {
    pub(super) fn new(climb: HillClimb, domain: &Domain) -> Self {
        let candidates = if climb.picks_best() {
            Candidates::of_best()
        } else {
            Candidates::of_improving(climb.picks_at_random())
        };
        Self { climb, walker: Walker::new(domain), candidates }
    }

    /// Makes one attempt. It always ends with an error, which is the reason why it stopped.
    fn climb(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let Self { climb, walker, candidates } = self;
        let limit = u64::from(climb.sideways);
        let mut sideways = 0;
        walker.start(trial)?;
        loop {
            let change = candidates.scan(walker, trial)?;
            let improves = matches!(change, Some(..0));
            let is_on_plateau = change == Some(0);
            if improves {
                sideways = 0;
            } else if is_on_plateau && sideways < limit {
                sideways += 1;
            } else {
                // The last scan counts as evaluations too.
                trial.begin_step(walker.moves())?;
                let is_at_limit = is_on_plateau && limit > 0;
                return Err(if is_at_limit { Stop::SidewaysLimit } else { Stop::LocalMinimum });
            }

            let stops_early = climb.pick == Pick::FirstChoice && improves;
            let mut evaluations = walker.moves();
            let step = if climb.picks_at_random() {
                let count = candidates.count();
                if stops_early {
                    evaluations = place_in_random_order(count, walker.moves(), trial.rng());
                }
                candidates.nth(walker, trial.rng().below_u64(count))
            } else {
                let (step, moves_before) = candidates.first(walker, climb.order == Order::Outward);
                if stops_early {
                    evaluations = moves_before + 1;
                }
                step
            };
            trial.step(evaluations)?;
            let detail = || (!improves).then_some(Detail::Sideways { count: sideways, limit });
            walker.advance(Some(step), trial, detail)?;
            // After a sideways move too, the result is the board that the attempt ends on.
            walker.remember();
        }
    }
}

impl LocalSearch for General {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let stop = self.climb(trial).err().unwrap_or(Stop::LocalMinimum);
        Attempt::new(stop, self.walker.best_cost())
    }

    fn best(&self) -> BoardView<'_> {
        self.walker.best()
    }
}
