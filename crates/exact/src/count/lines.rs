//! Counts the solutions of an n × n board with no three queens in line.
//!
//! A task is an [opening](openings): the queens of the central rows and columns. It stands for all
//! its mirror images too. From there the search is depth first. The open squares are a vector with
//! one lane for each column. A new queen closes the squares that it attacks, and its line through
//! each earlier queen. Both come from a [table]. The next queen goes in the column that has the
//! fewest open squares.

mod openings;
mod table;

use std::array;

use nqueens_board::Problem;
use nqueens_cpu::Cpu;
use nqueens_search::Cancel;

use super::{Job, JobWorker, scattered};
use crate::mask::Mask;
use openings::Opening;
use table::Table;

/// An opening has up to four queens, and the search needs at least two more to place.
pub(super) const MIN_N: u32 = 6;
/// The rows of a column are the bits of a `u32`.
pub(super) const MAX_N: u32 = u32::BITS;

pub(super) fn job(problem: &Problem, cpu: Cpu) -> Box<dyn Job> {
    // An AVX2 vector has eight lanes, so these are two, three and four vectors.
    match problem.queens() {
        ..=16 => Box::new(TableSearch::<16>::new(problem, cpu)),
        17..=24 => Box::new(TableSearch::<24>::new(problem, cpu)),
        _ => Box::new(TableSearch::<32>::new(problem, cpu)),
    }
}

/// A set of squares: the rows of each column.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Squares<const LANES: usize>([u32; LANES]);

impl<const LANES: usize> Squares<LANES> {
    const NONE: Self = Self([0; LANES]);

    #[inline(always)]
    fn remove(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] &= !other.0[lane];
        }
    }

    /// The column with the fewest squares. Returns `None` unless exactly `wanted` columns and as
    /// many rows still have a square, which every solution needs.
    #[inline(always)]
    fn tightest_column(&self, wanted: u32) -> Option<u32> {
        let mut open_rows = 0;
        let mut open_columns = 0;
        let mut least_key = u32::MAX;
        for lane in 0..LANES {
            let open = self.0[lane];
            open_rows |= open;
            open_columns += u32::from(open != 0);
            // The key has the number of squares above the column, so one minimum finds both. The
            // subtraction gives an empty column the highest key.
            least_key = least_key.min(open.len().wrapping_sub(1) << 8 | lane as u32);
        }
        (open_columns.min(open_rows.len()) == wanted).then_some(least_key & 0xff)
    }
}

/// A board on the path of the search, and the rows of one column still to be tried on it.
#[derive(Clone, Copy)]
struct Frame<const LANES: usize> {
    open: Squares<LANES>,
    column: u32,
    untried: u32,
}

#[derive(Debug)]
struct TableSearch<const LANES: usize> {
    n: u32,
    cpu: Cpu,
    table: Table<LANES>,
    openings: Vec<Opening>,
}

impl<const LANES: usize> TableSearch<LANES> {
    fn new(problem: &Problem, cpu: Cpu) -> Self {
        let n = problem.queens();
        let openings = scattered(openings::all(problem.size()));
        Self { n, cpu, table: Table::new(problem.size()), openings }
    }

    /// The solutions that have the queens of `opening`.
    #[inline(always)]
    fn completions(&self, opening: &Opening, cancel: &Cancel) -> Option<u64> {
        let Self { n, ref table, .. } = *self;
        let mut queens = [0; LANES];
        let mut open =
            Squares(array::from_fn(|lane| if lane < n as usize { u32::below(n) } else { 0 }));
        for (placed, queen) in opening.queens.iter().enumerate() {
            queens[placed] = table.index(queen.row, queen.column);
            table.close(&mut open, queens[placed], &queens[..placed]);
        }
        let in_opening = opening.queens.len();
        let Some(column) = open.tightest_column(n - in_opening as u32) else { return Some(0) };

        let mut frame = Frame { open, column, untried: open.0[column as usize] };
        let mut path = [frame; LANES];
        let mut placed = in_opening;
        let mut total = 0;
        loop {
            while frame.untried == 0 {
                if cancel.is_cancelled() {
                    return None;
                } else if placed == in_opening {
                    return Some(total);
                }
                placed -= 1;
                frame = path[placed];
            }
            let queen = table.index(frame.untried.first(), frame.column);
            frame.untried = frame.untried.without_first();
            let mut open = frame.open;
            table.close(&mut open, queen, &queens[..placed]);
            let missing = n - placed as u32 - 1;
            match open.tightest_column(missing) {
                None => {}
                Some(_) if missing == 1 => total += 1,
                Some(column) => {
                    path[placed] = frame;
                    queens[placed] = queen;
                    placed += 1;
                    frame = Frame { open, column, untried: open.0[column as usize] };
                }
            }
        }
    }
}

impl<const LANES: usize> Job for TableSearch<LANES> {
    fn tasks(&self) -> u64 {
        self.openings.len() as u64
    }

    fn worker(&self) -> Box<JobWorker<'_>> {
        Box::new(|task, cancel| {
            let opening = &self.openings[task as usize];
            let found = self.cpu.run(
                #[inline(always)]
                || self.completions(opening, cancel),
            )?;
            (!cancel.is_cancelled()).then(|| u128::from(found) * u128::from(opening.images))
        })
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::Rules;

    use super::*;

    fn total<const LANES: usize>(n: u32, cpu: Cpu) -> u128 {
        let problem = Problem::square(n).unwrap().with_rules(Rules::NoThreeInLine);
        let job = TableSearch::<LANES>::new(&problem, cpu);
        let mut worker = job.worker();
        (0..job.tasks()).map(|task| worker(task, &Cancel::new()).unwrap()).sum()
    }

    #[test]
    fn every_width_and_cpu_agrees_with_oeis_a365437() {
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            for total in [total::<16>, total::<24>, total::<32>] {
                assert_eq!([11, 12].map(|n| total(n, cpu)), [96, 410]);
            }
        }
    }
}
