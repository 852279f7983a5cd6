//! The parents of one generation. They are all selected first, and then taken in pairs.

use nqueens_search::{Observer, Rng, Stop, Trial};

use super::selection::Selector;
use super::{Genetic, Selection};

/// Parents are selected in groups of this many. A tournament counts no evaluations, so the trial
/// must be told about its work. One small tournament is too little work to be worth telling.
const PARENTS_PER_GROUP: usize = 32;

pub(super) struct Pool {
    selector: Selector,
    entrants: u32,
    /// The slots of the parents.
    parents: Vec<u32>,
    /// The place of the next one to be paired.
    place: usize,
}

impl Pool {
    /// It also picks out the best `elite` boards.
    pub(super) fn new(settings: &Genetic, queens: u32, elite: u32) -> Self {
        let entrants = settings.entrants();
        let selector = Selector::new(settings.selection, entrants, queens, elite);
        Self { selector, entrants, parents: vec![0; size(settings)], place: 0 }
    }

    /// Selects the parents among boards of these `costs`, unless time runs out.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        costs: &[u32],
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.place = 0;
        self.selector.prepare(costs);
        let draws = PARENTS_PER_GROUP as u64 * u64::from(self.entrants);
        let groups = self.parents.chunks_mut(PARENTS_PER_GROUP);
        for (first, group) in (0..).step_by(PARENTS_PER_GROUP).zip(groups) {
            trial.chore(draws)?;
            self.selector.fill(group, first, costs, trial.rng());
        }
        Ok(())
    }

    /// The slots of the boards that go on unchanged.
    #[inline]
    pub(super) fn elite(&self) -> &[u32] {
        self.selector.elite()
    }

    /// Pairs off the parents in order, and shuffles them each time that they have been used up.
    #[inline(always)]
    pub(super) fn next_pair(&mut self, rng: &mut Rng) -> [usize; 2] {
        if self.place >= self.parents.len() {
            // The shuffle gets only a copy, so that the caller's generator can stay in registers.
            let mut copy = rng.clone();
            copy.shuffle(&mut self.parents);
            *rng = copy;
            self.place = 0;
        }
        let first = self.parents[self.place];
        let second = *self.parents.get(self.place + 1).unwrap_or(&self.parents[0]);
        self.place += 2;
        [first as usize, second as usize]
    }
}

/// How many parents a generation selects.
fn size(settings: &Genetic) -> usize {
    let needed = settings.children_in_use().next_multiple_of(2) as usize;
    let share = (settings.parents * f64::from(settings.population)).round().max(2.0) as usize;
    if settings.selection == Selection::BestTwo {
        // A pool that is used twice is shuffled, which would part the pairs.
        needed
    } else if settings.is_generational() {
        share
    } else {
        share.min(needed)
    }
}
