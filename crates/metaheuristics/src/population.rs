//! Many boards, each with the counters of its rows and diagonals.
//!
//! Beam search, genetic search and MIMIC all keep their boards here. The place of a board is its
//! *slot*. All boards lie in a few flat buffers that are used again for each generation. So a new
//! board is a copy and a few moves, and allocates nothing.

mod generations;
mod member;
mod scan;
mod slots;

use nqueens_board::Problem;
use nqueens_cpu::Cpu;
use nqueens_model::require_size;
use nqueens_search::{SolverError, Stop};

pub(crate) use generations::Generations;
use member::Layout;
pub(crate) use member::Member;
use slots::Slots;

use crate::settings::require_between;

/// The most rows or columns. It keeps the sum of three counters within 15 bits.
pub(crate) const MAX_SIDE: u32 = 10_000;

/// With no three in line, each new board is counted afresh, in quadratic time.
const MAX_SIDE_NO_THREE_IN_LINE: u32 = 1000;

/// The most boards in a population, on any size of board.
pub(crate) const MAX_BOARDS: u32 = 100_000;

/// The most boards × rows. This bounds the memory, and the work that is done without reading the
/// clock.
const MAX_ROWS_IN_ALL: u32 = 4_000_000;

/// Refuses a problem that is too large for any population. It also refuses a number of `boards`
/// that is under `least`, or too large for the problem. `name` is the parameter that gave the
/// number.
pub(crate) fn require_fits(
    problem: &Problem,
    name: &'static str,
    least: u32,
    boards: u32,
) -> Result<(), SolverError> {
    require_size(problem, MAX_SIDE, MAX_SIDE_NO_THREE_IN_LINE)?;
    require_between(name, least..=MAX_BOARDS, boards)?;
    let most = MAX_ROWS_IN_ALL / problem.strip().rows();
    if boards <= most {
        return Ok(());
    }
    let reason = format!(
        "must be at most {most} on this board, not {boards}. \
         All the boards together may have at most 4,000,000 rows."
    );
    Err(SolverError::setting(name, reason))
}

/// Ends a search, through `?`, when it has a board of cost 0.
pub(crate) fn stop_if_solved(cost: u32) -> Result<(), Stop> {
    if cost == 0 { Err(Stop::Solved) } else { Ok(()) }
}

pub(crate) struct Population {
    layout: Layout,
    queens: Slots<u32>,
    counters: Slots<u16>,
    costs: Vec<u32>,
}

impl Population {
    /// Room for `boards` boards, each of which must be filled before it is read.
    pub(crate) fn new(problem: &Problem, boards: usize) -> Self {
        let layout = Layout::new(problem);
        Self {
            layout,
            queens: Slots::new(boards, layout.columns()),
            counters: Slots::new(boards, layout.counters()),
            costs: vec![0; boards],
        }
    }

    #[cfg(test)]
    pub(crate) fn of(rows: u32, boards: &[&[u32]]) -> Self {
        let size = nqueens_board::Size::new(rows, boards[0].len() as u32).unwrap();
        let mut population = Self::new(&Problem::new(size), boards.len());
        for (slot, board) in boards.iter().enumerate() {
            population.member(slot).fill(|queens| queens.copy_from_slice(board));
        }
        population
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.costs.len()
    }

    #[inline]
    pub(crate) fn cpu(&self) -> Cpu {
        self.layout.cpu
    }

    /// About how many simple operations it takes to make one board.
    #[inline]
    pub(crate) fn work_per_board(&self) -> u64 {
        self.layout.work_per_board()
    }

    #[inline]
    pub(crate) fn costs(&self) -> &[u32] {
        &self.costs
    }

    #[inline]
    pub(crate) fn queens(&self, slot: usize) -> &[u32] {
        self.queens.get(slot)
    }

    #[inline(always)]
    pub(crate) fn member(&mut self, slot: usize) -> Member<'_> {
        let queens = self.queens.get_mut(slot);
        let counters = self.counters.get_mut(slot);
        Member::new(&self.layout, queens, counters, &mut self.costs[slot])
    }

    /// Puts the board that `write` gives in `slot`, when its `cost` is known. Its lines are not
    /// counted, so it can be read but not moved.
    #[inline]
    pub(crate) fn fill_uncounted(
        &mut self,
        slot: usize,
        cost: u32,
        write: impl FnOnce(&mut [u32]),
    ) {
        write(self.queens.get_mut(slot));
        self.costs[slot] = cost;
    }

    /// Puts a copy of the board `original` of `source` in `slot`.
    #[inline(always)]
    pub(crate) fn copy(&mut self, slot: usize, source: &Self, original: usize) -> Member<'_> {
        let mut copy = self.member(slot);
        copy.assign(source.queens(original), source.counters.get(original), source.costs[original]);
        copy
    }

    /// The number of rows on which some board has a queen.
    pub(crate) fn rows_in_use(&self) -> usize {
        let mut in_use = [false; MAX_SIDE as usize];
        let mut count = 0;
        for slot in 0..self.len() {
            for &row in self.queens(slot) {
                count += usize::from(!in_use[row as usize]);
                in_use[row as usize] = true;
            }
        }
        count
    }

    /// Whether all the boards are the same.
    pub(crate) fn is_uniform(&self) -> bool {
        (1..self.len()).all(|slot| self.queens(slot) == self.queens(0))
    }
}
