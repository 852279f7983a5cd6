//! Finds the successors of a beam for any problem and either kind of move, by listing them all.

use nqueens_model::{Domain, Walk, Walker};
use nqueens_search::{Observer, Rng, Stop, Trial};

use super::successors::{Successor, Successors};
use crate::population::Population;

/// Every successor of the beam. Each is a family of its own.
pub(super) struct SuccessorList {
    walker: Walker,
    changes: Vec<i32>,
    all: Vec<Successor>,
    /// Those of the cost that was asked for last.
    tied: Vec<Successor>,
}

impl SuccessorList {
    pub(super) fn new(domain: &Domain) -> Self {
        Self { walker: Walker::new(domain), changes: Vec::new(), all: Vec::new(), tied: Vec::new() }
    }

    fn costs(&self) -> impl Iterator<Item = u32> {
        self.all.iter().map(|successor| successor.cost)
    }
}

impl Successors for SuccessorList {
    fn scan(
        &mut self,
        beam: &mut Population,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<u32>, Stop> {
        let Self { walker, changes, all, .. } = self;
        all.clear();
        for slot in 0..beam.len() as u32 {
            walker.load(beam.queens(slot as usize), trial)?;
            let cost = walker.cost() as u32;
            for queen in 0..walker.queens() {
                walker.changes(queen).clone_into(changes);
                trial.chore(changes.len() as u64)?;
                for (index, &change) in changes.iter().enumerate() {
                    if change == Walker::CLOSED {
                        continue;
                    }
                    let mut targets = walker.targets(walker.listed(queen, index));
                    let first = targets.next().expect("every move has a queen");
                    let second = targets.next();
                    all.push(Successor {
                        slot,
                        column: first.column as u16,
                        row: first.row as u16,
                        partner: second.map(|square| square.column as u16),
                        cost: cost.wrapping_add_signed(change),
                    });
                }
            }
        }
        Ok(self.costs().min())
    }

    fn list(&mut self, _: &mut Population, cost: u32) -> u32 {
        self.tied.clear();
        self.tied.extend(self.all.iter().filter(|successor| successor.cost == cost));
        self.tied.len() as u32
    }

    fn listed(&self, _: &mut Population, rank: u32) -> Successor {
        self.tied[rank as usize]
    }

    fn next_cost(&self, cost: u32) -> Option<u32> {
        self.costs().filter(|&other| other > cost).min()
    }

    fn families(&self, _: &mut Population, least: &mut Vec<u32>) {
        least.extend(self.costs());
    }

    fn draw(&self, _: &mut Population, family: usize, _: &mut Rng) -> Successor {
        self.all[family]
    }
}
