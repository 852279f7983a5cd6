//! The textbook's backtracking, which fills the columns from the left and tries the rows from the
//! top. It meets the solutions in dictionary order.
//!
//! Bit masks let it jump to the next safe row. The rows that it jumps over still count as
//! evaluations, because the textbook would test each of them.

use std::sync::Arc;

use nqueens_board::{Size, Square};
use nqueens_cpu::Cpu;

use super::{Grid, Search};
use crate::geometry::for_each_in_line;
use crate::layout::{Gaps, Layout};
use crate::line::{Axis, Line};
use crate::mask::{Attacks, MAX_SIDE, Mask};

/// Where the search for one queen's square has got to.
#[derive(Clone, Copy, Debug, Default)]
struct Frame<M> {
    /// An index into the free columns.
    slot: usize,
    attacks: Attacks<M>,
    untried: M,
    /// The rows of the whole board above this one have been looked at.
    next_row: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct LeftToRight<M> {
    size: Size,
    gaps: Option<Arc<Gaps>>,
    /// Where each row is on the whole board, and how many that has.
    rows: [u32; MAX_SIDE as usize],
    height: u32,
    /// The columns without a fixed queen.
    columns: Vec<u32>,
    /// The rows of each column that are not blocked, attacked by a fixed queen or in line with two
    /// queens. Where shifts do not find all that a queen closes, there is such a table for each
    /// depth, `stride` apart.
    open: Vec<M>,
    stride: usize,
    fixed: usize,
    missing: usize,
    frames: Vec<Frame<M>>,
    depth: usize,
    queens: Vec<Square>,
    evaluations: u64,
}

impl<M: Mask> LeftToRight<M> {
    pub(crate) fn new(layout: &Layout) -> Self {
        let size = layout.size;
        let fixed = &layout.fixed;
        let grid = Grid::<M>::new(layout, Cpu::detect());
        let missing = grid.missing() as usize;
        let is_free = |&column: &u32| fixed.iter().all(|queen| queen.column != column);
        let mut open: Vec<M> =
            (0..size.columns()).map(|column| grid.open(Line::column(column))).collect();
        let needs_tables = layout.rules.forbids_three_in_line() || layout.gaps.is_some();
        let stride = if needs_tables { open.len() } else { 0 };
        open.resize(open.len() + stride * missing, M::EMPTY);
        let mut rows = [0; MAX_SIDE as usize];
        rows[..size.rows() as usize].copy_from_slice(layout.lines(Axis::Rows));
        let mut search = Self {
            size,
            gaps: layout.gaps.clone(),
            rows,
            height: layout.board.rows(),
            columns: (0..size.columns()).filter(is_free).collect(),
            open,
            stride,
            fixed: fixed.len(),
            missing,
            frames: vec![Frame::default(); missing + 1],
            depth: 0,
            queens: fixed.to_vec(),
            evaluations: 0,
        };
        search.reset();
        search
    }

    /// Gives up every board that extends the current one.
    #[inline]
    pub(crate) fn prune(&mut self) {
        let slot = self.columns.len();
        let next_row = self.height;
        self.frames[self.depth] = Frame { slot, next_row, ..Frame::default() };
    }

    /// Whether the missing queens fit in the free columns from `slot` on.
    #[inline]
    fn fits_from(&self, slot: usize) -> bool {
        slot + self.missing - self.depth <= self.columns.len()
    }

    /// Starts on a free column, given the attacks on the column `from`.
    #[inline(always)]
    fn enter(&mut self, slot: usize, attacks: Attacks<M>, from: u32) {
        if self.depth == self.missing || !self.fits_from(slot) {
            return self.prune();
        }
        let column = self.columns[slot];
        let attacks = attacks.after(column - from);
        let untried = self.open[self.depth * self.stride + column as usize] & attacks.safe();
        self.frames[self.depth] = Frame { slot, attacks, untried, next_row: 0 };
    }

    /// Makes the next depth's table: this one's, less what `queen` closes that shifts do not find.
    fn close_squares(&mut self, queen: Square) {
        let (now, next) = self.open[self.depth * self.stride..].split_at_mut(self.stride);
        next[..self.stride].copy_from_slice(now);
        if let Some(gaps) = &self.gaps {
            for column in queen.column + 1..self.stride as u32 {
                next[column as usize] &=
                    !gaps.attacked::<M>(Line::column(queen.column), queen.row, column);
            }
            return;
        }
        for &other in &self.queens {
            for_each_in_line(self.size, queen, other, |square| {
                next[square.column as usize] &= !M::only(square.row);
            });
        }
    }
}

impl<M: Mask> Search for LeftToRight<M> {
    fn reset(&mut self) {
        self.queens.truncate(self.fixed);
        self.depth = 0;
        self.evaluations = 0;
        self.enter(0, Attacks::default(), 0);
    }

    #[inline]
    fn place_next(&mut self) -> Option<Square> {
        while self.frames[self.depth].untried.is_empty() {
            let Frame { slot, attacks, next_row, .. } = self.frames[self.depth];
            self.evaluations += u64::from(self.height - next_row);
            if self.fits_from(slot + 1) {
                self.enter(slot + 1, attacks, self.columns[slot]);
            } else {
                self.depth = self.depth.checked_sub(1)?;
                self.queens.pop();
            }
        }
        let frame = &mut self.frames[self.depth];
        let queen = Square::new(frame.untried.first(), self.columns[frame.slot]);
        let next_row = self.rows[queen.row as usize] + 1;
        self.evaluations += u64::from(next_row - frame.next_row);
        frame.untried = frame.untried.without_first();
        frame.next_row = next_row;
        let slot = frame.slot + 1;
        let mut attacks = frame.attacks.with(queen.row);
        if self.stride > 0 {
            self.close_squares(queen);
            if self.gaps.is_some() {
                // The table has all the attacks, and shifts would find the wrong diagonals.
                attacks = Attacks::default();
            }
        }
        self.queens.push(queen);
        self.depth += 1;
        self.enter(slot, attacks, queen.column);
        Some(queen)
    }

    #[inline]
    fn queens(&self) -> &[Square] {
        &self.queens
    }

    #[inline]
    fn is_solved(&self) -> bool {
        self.depth == self.missing
    }

    fn for_each_open(&self, mut visit: impl FnMut(Square)) {
        let Frame { slot, attacks, .. } = self.frames[self.depth];
        for &column in &self.columns[slot..] {
            let safe = attacks.after(column - self.columns[slot]).safe();
            let open = self.open[self.depth * self.stride + column as usize] & safe;
            for row in open.members() {
                visit(Square::new(row, column));
            }
        }
    }

    #[inline]
    fn take_evaluations(&mut self) -> u64 {
        std::mem::take(&mut self.evaluations)
    }
}
