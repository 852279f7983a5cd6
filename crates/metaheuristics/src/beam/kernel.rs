//! Finds the successors of a beam that shifts on a plain problem, without listing them.
//!
//! A family is the moves of one queen. None of them costs less than the board would without that
//! queen. So when the search asks for a low cost, most columns need no scan at all.

use nqueens_search::{Observer, Rng, Stop, Trial};

use super::successors::{Successor, Successors};
use crate::bits::{at_most, ones};
use crate::draw::skipping;
use crate::population::Population;

#[derive(Default)]
pub(super) struct PlainShifts {
    columns: usize,
    /// For each board and column, the cost without that queen.
    costs_without: Vec<u32>,
    /// The least of those for each board.
    floors: Vec<u32>,
    /// No successor costs this much.
    ceiling: u32,
    /// The cost that was asked for last.
    cost: u32,
    /// The columns that may have a move of that cost.
    scanned: Vec<ScannedColumn>,
}

#[derive(Clone, Copy)]
struct ScannedColumn {
    slot: u32,
    column: u32,
    /// The successors of that cost in the earlier columns of the list.
    before: u32,
}

fn shifted(slot: usize, column: u32, row: u32, cost: u32) -> Successor {
    Successor { slot: slot as u32, column: column as u16, row: row as u16, partner: None, cost }
}

impl Successors for PlainShifts {
    fn scan(
        &mut self,
        beam: &mut Population,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<u32>, Stop> {
        self.columns = beam.queens(0).len();
        self.costs_without.resize(beam.len() * self.columns, 0);
        self.floors.clear();
        for (slot, costs_without) in self.costs_without.chunks_exact_mut(self.columns).enumerate() {
            let board = beam.member(slot);
            trial.chore(u64::from(board.columns() * board.rows()))?;
            self.floors.push(board.costs_without(costs_without));
        }
        self.ceiling = beam.costs().iter().copied().fold(0, u32::max) + self.columns as u32;
        Ok(self.floors.iter().copied().min())
    }

    #[inline(always)]
    fn list(&mut self, beam: &mut Population, cost: u32) -> u32 {
        self.cost = cost;
        self.scanned.clear();
        let boards = self.costs_without.chunks_exact(self.columns).zip(&self.floors);
        let mut total = 0;
        for (slot, (costs_without, &floor)) in (0..).zip(boards) {
            if floor > cost {
                continue;
            }
            let board = beam.member(slot as usize);
            for (first, group) in (0..).step_by(64).zip(costs_without.chunks(64)) {
                for queen in ones(at_most(group, cost)) {
                    let column = first + queen;
                    self.scanned.push(ScannedColumn { slot, column, before: total });
                    total += board.count_moves(column, cost - group[queen as usize]);
                }
            }
        }
        total
    }

    #[inline(always)]
    fn listed(&self, beam: &mut Population, rank: u32) -> Successor {
        let reached = self.scanned.partition_point(|scanned| scanned.before <= rank);
        let ScannedColumn { slot, column, before } = self.scanned[reached - 1];
        let attackers =
            self.cost - self.costs_without[slot as usize * self.columns + column as usize];
        let row = beam.member(slot as usize).nth_move(column, attackers, rank - before);
        shifted(slot as usize, column, row, self.cost)
    }

    fn next_cost(&self, cost: u32) -> Option<u32> {
        Some(cost + 1).filter(|&next| next < self.ceiling)
    }

    fn families(&self, beam: &mut Population, least: &mut Vec<u32>) {
        for (slot, costs_without) in self.costs_without.chunks_exact(self.columns).enumerate() {
            let board = beam.member(slot);
            least.extend(
                (0..).zip(costs_without).map(|(column, cost)| cost + board.column(column).least()),
            );
        }
    }

    #[inline]
    fn draw(&self, beam: &mut Population, family: usize, rng: &mut Rng) -> Successor {
        let slot = family / self.columns;
        let column = (family % self.columns) as u32;
        let board = beam.member(slot);
        let row = skipping(board.row(column), rng.below(board.rows() - 1));
        shifted(slot, column, row, self.costs_without[family] + board.through(column, row))
    }
}

/// Every successor with its board, found by counting each board from scratch.
#[cfg(test)]
pub(super) fn recount(rows: u32, boards: &[&[u32]]) -> Vec<(Successor, Vec<u32>)> {
    let mut all = Vec::new();
    for (slot, board) in (0..).zip(boards) {
        for (column, &own_row) in (0..).zip(*board) {
            for row in (0..rows).filter(|&row| row != own_row) {
                let mut queens = board.to_vec();
                queens[usize::from(column)] = row;
                let moved = nqueens_board::Board::with_rows(rows, queens.clone()).unwrap();
                let cost = moved.view().cost(nqueens_board::Rules::Classic) as u32;
                let successor = Successor { slot, column, row: row as u16, partner: None, cost };
                all.push((successor, queens));
            }
        }
    }
    all
}
