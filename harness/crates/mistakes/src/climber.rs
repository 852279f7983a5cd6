//! The textbook's hill climber, with one mistake in it.
//!
//! It is written apart from the real hill climbers, so that their fast code needs no switch for a
//! mistake.

use std::ops::Range;

use nqueens_search::Rng;

use crate::lines::Lines;

/// Which of several equally good moves is taken. Columns are scanned from the left, and rows from
/// the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ties {
    /// Each is as likely.
    Random,
    /// The first, as `<` or `min` gives.
    First,
    /// The last, as `<=` gives.
    Last,
}

/// A start that is not drawn evenly from all boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// No two queens share a row.
    Permutation,
    /// Every queen is on one of this many rows at the top.
    FirstRows(u32),
    /// Every queen is on the main diagonal.
    Diagonal,
}

/// What a climber does wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Its cost leaves out the attacks along the rising diagonals.
    IgnoresDiagonal,
    /// Its cost leaves out the attacks along the rows.
    IgnoresRows,
    /// It never moves a queen to this row, which is the first or the last.
    SkipsRow(u32),
    /// It never moves the queen of this column.
    SkipsColumn(u32),
    /// It breaks ties in this way, though it is meant to break them at random.
    BreaksTies(Ties),
    /// An improvement does not set its count of sideways moves back to 0.
    NeverResetsSideways,
    /// It takes a queen's own square for a move.
    StaysPut,
    /// It gives up after this many steps.
    StopsAfter(u64),
    /// It makes no sideways move, though it is meant to.
    NeverMovesSideways,
    /// It starts from these boards.
    Starts(Start),
}

/// A hill climber that moves a queen within its column, and has one [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaultyClimber {
    /// The rows of the board.
    pub rows: u32,
    /// Its columns, which are no more than its rows.
    pub columns: u32,
    /// Whether it chooses among the best moves, as opposed to all that improve.
    pub picks_best: bool,
    /// How it is meant to choose among them.
    pub ties: Ties,
    /// Its limit on consecutive sideways moves.
    pub sideways: u64,
    /// Its limit on restarts.
    pub restarts: u64,
    /// Its mistake.
    pub fault: Fault,
}

/// One trial, as the faulty program would report it.
#[derive(Clone, Debug)]
pub struct FaultyTrial {
    /// Whether the program believes that it has found a solution.
    pub is_claimed: bool,
    /// Its moves, over all attempts.
    pub steps: u64,
    /// The failed attempts before the last.
    pub restarts: u64,
    /// The row of each column's queen at the end.
    pub queens: Vec<u32>,
}

impl FaultyClimber {
    /// Runs it once.
    pub fn run(&self, rng: &mut Rng) -> FaultyTrial {
        let queens = vec![0; self.columns as usize];
        let mut trial = FaultyTrial { is_claimed: false, steps: 0, restarts: 0, queens };
        loop {
            self.start(&mut trial.queens, rng);
            self.attempt(&mut trial, rng);
            if trial.is_claimed || trial.restarts == self.restarts {
                return trial;
            }
            trial.restarts += 1;
        }
    }

    fn start(&self, queens: &mut [u32], rng: &mut Rng) {
        let Fault::Starts(start) = self.fault else { return rng.fill_below(self.rows, queens) };
        match start {
            Start::FirstRows(rows) => rng.fill_below(rows, queens),
            Start::Permutation | Start::Diagonal => {
                let mut rows: Vec<u32> = (0..self.rows).collect();
                if start == Start::Permutation {
                    rng.shuffle(&mut rows);
                }
                queens.copy_from_slice(&rows[..queens.len()]);
            }
        }
    }

    fn attempt(&self, trial: &mut FaultyTrial, rng: &mut Rng) {
        let sees_rows = self.fault != Fault::IgnoresRows;
        let sees_rising = self.fault != Fault::IgnoresDiagonal;
        let limit = if self.fault == Fault::NeverMovesSideways { 0 } else { self.sideways };
        let mut lines = Lines::seeing(sees_rows, sees_rising, self.rows, &trial.queens);
        let mut cost = lines.cost() as i32;
        let mut moves = Vec::with_capacity(trial.queens.len() * 4);
        let mut sideways = 0;
        let mut steps = 0;
        while cost > 0 && self.fault != Fault::StopsAfter(steps) {
            self.find_moves(&lines, &trial.queens, &mut moves);
            let Some(Move { column, row, change }) = self.choose(&moves, rng) else { break };
            if change == 0 {
                if sideways == limit {
                    break;
                }
                sideways += 1;
            } else if self.fault != Fault::NeverResetsSideways {
                sideways = 0;
            }
            lines.remove(trial.queens[column], column);
            lines.add(row, column);
            trial.queens[column] = row;
            cost += change;
            steps += 1;
        }
        trial.steps += steps;
        trial.is_claimed = cost == 0;
    }

    /// The moves to choose among. They keep the cost only if no move lowers it.
    fn find_moves(&self, lines: &Lines, queens: &[u32], moves: &mut Vec<Move>) {
        moves.clear();
        let mut best_rank = 0;
        for (column, &from) in queens.iter().enumerate() {
            let attacks = lines.attacks_on_queen(from, column);
            // No move of this queen gains more than the attacks on it.
            if self.fault == Fault::SkipsColumn(column as u32) || -attacks > best_rank {
                continue;
            }
            for row in self.tried_rows() {
                let change = if row == from { 0 } else { lines.attacks_on(row, column) - attacks };
                // A lower rank is better. A climber that takes any improving move ranks them all
                // alike.
                let rank = if self.picks_best { change } else { change.signum() };
                if rank > best_rank || (row == from && self.fault != Fault::StaysPut) {
                    continue;
                }
                if rank < best_rank {
                    best_rank = rank;
                    moves.clear();
                }
                moves.push(Move { column, row, change });
            }
        }
    }

    /// A loop that is off by one loses the first row or the last.
    fn tried_rows(&self) -> Range<u32> {
        match self.fault {
            Fault::SkipsRow(0) => 1..self.rows,
            Fault::SkipsRow(row) => 0..row,
            _ => 0..self.rows,
        }
    }

    fn choose(&self, moves: &[Move], rng: &mut Rng) -> Option<Move> {
        let ties = if let Fault::BreaksTies(ties) = self.fault { ties } else { self.ties };
        let last = moves.len().checked_sub(1)?;
        Some(match ties {
            Ties::Random => moves[rng.below(last as u32 + 1) as usize],
            Ties::First => moves[0],
            Ties::Last => moves[last],
        })
    }
}

/// A move of the queen of `column` to `row`, and what it adds to the cost.
#[derive(Clone, Copy)]
struct Move {
    column: usize,
    row: u32,
    change: i32,
}

#[cfg(test)]
mod tests {
    use nqueens_search::Seed;

    use super::*;

    #[test]
    fn a_fault_that_changes_nothing_leaves_the_textbooks_rates() {
        for (sideways, rate) in [(0, 0.14), (100, 0.945)] {
            let climber = FaultyClimber {
                rows: 8,
                columns: 8,
                picks_best: true,
                ties: Ties::Random,
                sideways,
                restarts: 0,
                fault: Fault::StopsAfter(u64::MAX),
            };
            let mut rng = Rng::new(Seed::new(1));
            let solved = (0..10_000).filter(|_| climber.run(&mut rng).is_claimed).count();
            assert!((solved as f64 / 10_000.0 - rate).abs() < 0.012, "{solved}");
        }
    }
}
