//! Puts the first queens on a board.
//!
//! On a large board this can take longer than the trial's time limit. So every loop here tells the
//! trial about its work, and can be stopped part of the way. The trial must still report a whole
//! board with its true cost, and [`Position::complete_after_stop`] makes that.

use nqueens_board::{Problem, Square};
use nqueens_search::{Observer, Stop, Trial};

use super::Position;

/// The most rows that a greedy start tries for one queen. The last queens often have no safe row,
/// and without a limit each of them would try every row that is left.
const MAX_ROWS_TRIED: u32 = 1024;

/// A given board is placed in groups of this many queens. One queen is too little work to tell the
/// trial about.
const QUEENS_PER_CHECK: usize = 64;

impl Position {
    /// Fills the empty board with `queens`.
    pub fn fill(
        &mut self,
        queens: &[u32],
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        for group in queens.chunks(QUEENS_PER_CHECK) {
            trial.chore(group.len() as u64)?;
            for &row in group {
                self.place_in_time(self.placed, row, trial)?;
            }
        }
        Ok(())
    }

    /// Changes the board to `queens`.
    ///
    /// With no three in line, each queen takes long to place. So if at most a quarter of the queens
    /// differ, only those are moved.
    pub(crate) fn load(
        &mut self,
        queens: &[u32],
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        if self.triples.is_none() {
            self.queens.clear();
            self.queens.extend_from_slice(queens);
            self.pairs.reset(queens);
            self.placed = self.columns;
            return Ok(());
        }
        let differing = self.queens.iter().zip(queens).filter(|(old, new)| old != new).count();
        if self.placed < self.columns || 4 * differing > queens.len() {
            self.clear();
            return self.fill(queens, trial);
        }
        for (column, &row) in (0..).zip(queens) {
            if self.queens[column as usize] != row {
                trial.chore(self.work_per_move())?;
                self.shift(column, row);
            }
        }
        Ok(())
    }

    /// Makes a greedy start.
    ///
    /// For each of the empty `columns` in turn, it tries up to 1,024 of the unused `rows`, in
    /// random order. It takes the first that `allows` accepts and that is not attacked, or else the
    /// least attacked. Each row that it tries is an evaluation. Afterwards, `rows` has the rows
    /// that were taken, and then the rest.
    #[doc(hidden)]
    pub fn fill_greedily(
        &mut self,
        columns: impl Iterator<Item = u32>,
        rows: &mut [u32],
        allows: impl Fn(u32, u32) -> bool,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        for (taken, column) in columns.enumerate() {
            let unused = &mut rows[taken..];
            let best = self.try_rows(column, unused, &allows, trial)?;
            unused.swap(0, best);
            self.place_in_time(column, unused[0], trial)?;
        }
        Ok(())
    }

    /// Tries random rows of `unused` for a column. It moves those rows to the front, and returns
    /// the place of the best one.
    #[inline]
    fn try_rows(
        &self,
        column: u32,
        unused: &mut [u32],
        allows: impl Fn(u32, u32) -> bool,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<usize, Stop> {
        let count = unused.len() as u32;
        let [_, rising, falling] = self.pairs.column(column);
        // With equal lengths, one bounds check serves both diagonals.
        let falling = &falling[..rising.len()];
        // A local copy of the generator stays in registers.
        let mut rng = trial.rng().clone();
        let mut least_cost = u32::MAX;
        let mut best_place = 0;
        for tried in 0..count.min(MAX_ROWS_TRIED) {
            if let Err(stop) = trial.evaluate(1) {
                *trial.rng() = rng;
                return Err(stop);
            }
            let drawn = tried + rng.below(count - tried);
            unused.swap(tried as usize, drawn as usize);
            let row = unused[tried as usize];
            if allows(column, row) {
                let pairs = rising[row as usize] + falling[row as usize];
                let cost = pairs + self.triples_through(column, row);
                best_place = if cost < least_cost { tried } else { best_place };
                least_cost = least_cost.min(cost);
            }
            if least_cost == 0 {
                break;
            }
        }
        *trial.rng() = rng;
        Ok(best_place as usize)
    }

    /// Places a queen, and tells the trial if that took long.
    #[inline(always)]
    pub(crate) fn place_in_time(
        &mut self,
        column: u32,
        row: u32,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.place(column, row);
        if self.triples.is_some() { trial.chore(self.work_per_move()) } else { Ok(()) }
    }

    /// How many queens are on the board.
    #[doc(hidden)]
    pub fn placed(&self) -> usize {
        self.placed as usize
    }

    /// Completes a board whose setting up was ended by `stop`, and returns its cost.
    ///
    /// If there is time, `finish` completes `queens`, and the board is counted from scratch. If
    /// not, the queens that are not placed yet go on the first row, where their cost is quick to
    /// find.
    #[doc(hidden)]
    #[cold]
    pub fn complete_after_stop<'a, O: Observer>(
        &self,
        problem: &Problem,
        queens: &mut [u32],
        stop: Stop,
        trial: &mut Trial<'a, O>,
        finish: impl FnOnce(&mut [u32], &mut Trial<'a, O>),
    ) -> u64 {
        let columns = self.columns as usize;
        // These are rough numbers of operations to count the board from scratch.
        let per_queen = if self.triples.is_some() { columns } else { 8 };
        if trial.has_time_to_complete(stop, per_queen as u64 * columns as u64) {
            finish(queens, trial);
            return problem.strip().view(&queens[..columns]).cost(problem.rules());
        }
        let (placed, waiting) = queens.split_at_mut(self.queens.len());
        placed.copy_from_slice(&self.queens);
        waiting.fill(0);
        self.cost_with_rest_on_first_row()
    }

    /// The cost if all the missing queens stood on the first row. It takes linear time.
    fn cost_with_rest_on_first_row(&self) -> u64 {
        let empty_columns = self.queens.len() as u32..self.columns;
        let missing = empty_columns.len() as u64;
        let mut cost = self.cost();
        for column in empty_columns {
            let pairs = self.pairs.through(Square::new(0, column));
            cost += u64::from(pairs + self.triples_through(column, 0));
        }
        // Every two of the missing queens share that row.
        let missing_pairs = missing * missing.saturating_sub(1) / 2;
        cost += missing_pairs;
        if self.triples.is_some() {
            let placed_on_first_row = self.queens.iter().filter(|&&row| row == 0).count() as u64;
            let missing_triples = missing_pairs * missing.saturating_sub(2) / 3;
            cost += missing_pairs * placed_on_first_row + missing_triples;
        }
        cost
    }
}
