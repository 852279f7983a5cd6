//! Swap repair on a plain problem: the greedy start, and then the swaps.
//!
//! No two queens ever share a row, so only the diagonals are counted.

use nqueens_board::{BoardView, Strip};
use nqueens_search::{Attempt, Change, LocalSearch, Observer, Rng, Stop, Trial};

use super::MAX_UNCHECKED_QUEENS;
use super::diagonals::Diagonals;
use super::greedy::UnusedRows;
use crate::column_set::ColumnSet;

/// The buffers of one thread's swap repair. The cost never rises, so its board is always its best
/// one.
#[derive(Debug)]
pub(super) struct Search {
    strip: Strip,
    patience: u64,
    /// The row of each queen, and then, during repair, the rows that have none.
    rows: Vec<u32>,
    /// How much of `rows` earlier attempts have written to. The rest is still zero, and the system
    /// has not had to find memory for it.
    written: usize,
    unused: UnusedRows,
    diagonals: Diagonals,
    /// The queens that may be attacked. On each diagonal, at most one queen is not among them.
    suspects: ColumnSet,
}

impl Search {
    pub(super) fn new(strip: Strip, patience: u64) -> Self {
        Self {
            strip,
            patience,
            rows: vec![0; strip.rows() as usize],
            written: 0,
            unused: UnusedRows::default(),
            diagonals: Diagonals::new(strip),
            suspects: ColumnSet::new(strip.columns()),
        }
    }

    /// Makes the first board, and returns its cost. The board is whole even if the trial is
    /// stopped.
    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) -> (u64, Result<(), Stop>) {
        let previously_written = std::mem::replace(&mut self.written, self.rows.len());
        if previously_written > 0 {
            self.diagonals.clear();
        }
        self.suspects.clear();
        if trial.given_start().is_some() {
            self.load_given_start(trial);
            return (self.diagonals.cost(), Ok(()));
        }
        self.unused.reset(self.strip.rows(), trial.rng());
        for column in 0..self.strip.columns() {
            match self.unused.take_unattacked(column, &self.diagonals, trial) {
                Ok(Some(row)) => {
                    self.rows[column as usize] = row;
                    self.diagonals.add_unattacked(column, row);
                }
                Ok(None) => {
                    self.rows[column as usize] = self.unused.take_any(trial.rng());
                    self.add(column);
                }
                Err(stop) => {
                    let cost = if self.has_time_to_place_rest(column, stop, trial) {
                        self.place_rest_at_random(column, trial.rng())
                    } else {
                        self.place_rest_on_first_row(column, previously_written)
                    };
                    return (cost, Err(stop));
                }
            }
        }
        if self.diagonals.cost() > 0 {
            self.list_unused_rows(self.strip.columns());
        }
        (self.diagonals.cost(), Ok(()))
    }

    fn load_given_start(&mut self, trial: &mut Trial<'_, impl Observer>) {
        let mut has_queen = vec![false; self.rows.len()];
        let (queens, spare) = self.rows.split_at_mut(self.strip.columns() as usize);
        trial.draw_start(queens);
        for &row in queens.iter() {
            has_queen[row as usize] = true;
        }
        let unused = (0..self.strip.rows()).filter(|&row| !has_queen[row as usize]);
        for (place, row) in spare.iter_mut().zip(unused) {
            *place = row;
        }
        for column in 0..self.strip.columns() {
            self.add(column);
        }
    }

    fn has_time_to_place_rest(
        &self,
        placed: u32,
        stop: Stop,
        trial: &Trial<'_, impl Observer>,
    ) -> bool {
        let rest = self.strip.rows() - placed;
        // Queens in random rows often share a diagonal, which takes an entry in the hash map. We
        // count eight simple operations for each.
        rest <= MAX_UNCHECKED_QUEENS && trial.has_time_to_complete(stop, 8 * u64::from(rest))
    }

    /// Gives the queens after the first `placed` unused rows at random, and returns the cost.
    #[cold]
    fn place_rest_at_random(&mut self, placed: u32, rng: &mut Rng) -> u64 {
        self.list_unused_rows(placed);
        rng.shuffle(&mut self.rows[placed as usize..]);
        for column in placed..self.strip.columns() {
            self.add(column);
        }
        self.diagonals.cost()
    }

    /// Puts the queens after the first `placed` on the first row, and returns the cost. Those from
    /// `previously_written` on are there already.
    #[cold]
    fn place_rest_on_first_row(&mut self, placed: u32, previously_written: usize) -> u64 {
        let missing = placed..self.strip.columns();
        self.written = placed as usize;
        self.rows[self.written..previously_written.max(self.written)].fill(0);
        let (placed_rows, rest) = self.rows[..missing.end as usize].split_at(placed as usize);
        let on_first_row = rest.len() as u64 + u64::from(placed_rows.contains(&0));
        let crossings = self.diagonals.through_first_row(missing);
        self.diagonals.cost() + crossings + on_first_row * (on_first_row - 1) / 2
    }

    fn list_unused_rows(&mut self, placed: u32) {
        let places = self.rows[placed as usize..].iter_mut();
        for (place, row) in places.zip(self.unused.iter()) {
            *place = row;
        }
    }

    fn repair(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        let mut idle_steps = 0;
        while self.diagonals.cost() > 0 {
            if idle_steps == self.patience {
                return Err(Stop::LocalMinimum);
            }
            trial.step(1)?;
            let before = self.diagonals.cost();
            let change = self.step(trial.rng());
            let cost = self.diagonals.cost();
            trial.report(change, self.best(), cost);
            idle_steps = if cost < before { 0 } else { idle_steps + 1 };
        }
        Ok(())
    }

    #[inline]
    fn step(&mut self, rng: &mut Rng) -> Change {
        let is_attacked = |column| self.diagonals.through(column, self.rows[column as usize]) > 2;
        let column = self.suspects.pick(rng, is_attacked);
        let drawn = rng.below(self.strip.rows() - 1);
        let other = drawn + u32::from(drawn >= column);
        let row = self.rows[column as usize];
        let other_row = self.rows[other as usize];
        let has_partner = other < self.strip.columns();

        let mut change = self.diagonals.change(column, row, other_row);
        if has_partner {
            // If the two share a diagonal, each move alone would end that attack. But after the
            // swap they share another diagonal.
            let share_diagonal = column.abs_diff(other) == row.abs_diff(other_row);
            change += self.diagonals.change(other, other_row, row) + 2 * i64::from(share_diagonal);
        }
        if change > 0 {
            return Change::Stay;
        }

        self.rows.swap(column as usize, other as usize);
        self.diagonals.remove(column, row);
        self.add(column);
        let from = self.strip.square(row, column);
        if !has_partner {
            return Change::Move(from, self.strip.square(other_row, column));
        }
        self.diagonals.remove(other, other_row);
        self.add(other);
        Change::Swap(from, self.strip.square(other_row, other))
    }

    /// Counts a queen that may be attacked.
    fn add(&mut self, column: u32) {
        self.diagonals.add(column, self.rows[column as usize]);
        self.suspects.insert(column);
    }
}

impl LocalSearch for Search {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let (cost, started) = self.start(trial);
        trial.report_start(self.best(), cost);
        match started {
            Err(stop) if cost > 0 => Attempt::new(stop, cost),
            _ => {
                let stop = self.repair(trial).err().unwrap_or(Stop::Solved);
                Attempt::new(stop, self.diagonals.cost())
            }
        }
    }

    #[inline]
    fn best(&self) -> BoardView<'_> {
        self.strip.view(&self.rows[..self.strip.columns() as usize])
    }
}
