//! What a beam needs from the code that finds its successors.
//!
//! A beam can have a hundred million successors, and uses only a few. So it asks for those of one
//! cost, or for a random one, and never for the whole list.

use nqueens_search::{Observer, Rng, Stop, Trial};

use crate::population::Population;

/// The board in `slot`, with one column's queen moved to `row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Successor {
    pub(super) slot: u32,
    pub(super) column: u16,
    pub(super) row: u16,
    /// The column whose queen takes the row that the first one leaves, in a swap.
    pub(super) partner: Option<u16>,
    pub(super) cost: u32,
}

impl Successor {
    /// The column and the new row of each queen that moves.
    #[inline]
    pub(super) fn targets(self, beam: &Population) -> impl Iterator<Item = (u32, u32)> {
        let old_row = move || beam.queens(self.slot as usize)[usize::from(self.column)];
        let second = self.partner.map(|partner| (partner.into(), old_row()));
        std::iter::once((self.column.into(), self.row.into())).chain(second)
    }
}

/// The successors of a beam. They are divided into *families* of equal size, so that the stochastic
/// beam can draw a family first.
pub(super) trait Successors: Send + 'static {
    /// Gets ready to list them. If there are any, it returns a cost that none is below.
    fn scan(
        &mut self,
        beam: &mut Population,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<u32>, Stop>;

    /// Lists those of one cost, and returns how many there are.
    fn list(&mut self, beam: &mut Population, cost: u32) -> u32;

    /// The one that has `rank` others before it in the latest list.
    fn listed(&self, beam: &mut Population, rank: u32) -> Successor;

    /// The next cost above `cost` that one may have.
    fn next_cost(&self, cost: u32) -> Option<u32>;

    /// Appends the least cost in each family.
    fn families(&self, beam: &mut Population, least: &mut Vec<u32>);

    /// A random member of a family.
    fn draw(&self, beam: &mut Population, family: usize, rng: &mut Rng) -> Successor;
}
