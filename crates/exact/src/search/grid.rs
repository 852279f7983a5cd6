//! The *open* squares of a board: those on which a queen can still be placed.
//!
//! They are kept twice, as a mask for each column and as a mask for each row. So a search can
//! branch on either kind of line, and it sees at once when one has no square left.

use std::sync::Arc;

use nqueens_board::{Rules, Size, Square};
use nqueens_cpu::Cpu;

use crate::geometry::for_each_in_line;
use crate::layout::{Gaps, Layout};
use crate::line::{Axis, Line};
use crate::mask::Mask;

/// The lines are padded to a multiple of this, so that a loop over them is whole vectors.
const PADDED_LINES: usize = 16;

/// The open squares as seen along one axis.
#[derive(Clone, Debug)]
struct OpenSquares<M> {
    /// Padded with closed lines to a whole number of vectors.
    open: Box<[M]>,
    /// The lines with an open square.
    live: M,
    /// The lines with exactly one.
    forced: M,
}

impl<M: Mask> OpenSquares<M> {
    fn new(lines: u32, length: u32) -> Self {
        let mut open = vec![M::below(length); lines as usize];
        open.resize(open.len().next_multiple_of(PADDED_LINES), M::EMPTY);
        Self { open: open.into(), live: M::EMPTY, forced: M::EMPTY }
    }

    /// Sets each line's open squares, given its index and its old ones. The loop has no branch, so
    /// that it compiles to vector code.
    #[inline(always)]
    fn fill(&mut self, open: impl Fn(usize, M) -> M) {
        let mut live = M::EMPTY;
        let mut with_choice = M::EMPTY;
        for index in 0..self.open.len() {
            let line = open(index, self.open[index]);
            self.open[index] = line;
            live |= M::only_if(!line.is_empty(), index as u32);
            with_choice |= M::only_if(!line.without_first().is_empty(), index as u32);
        }
        self.live = live;
        self.forced = live & !with_choice;
    }

    /// Becomes `before` with a queen at `place` on line `index`.
    #[inline(always)]
    fn place(&mut self, before: &Self, index: u32, place: u32) {
        let before = &before.open[..self.open.len()];
        self.fill(|other, _| {
            let open = before[other];
            let gap = index.abs_diff(other as u32);
            if gap == 0 { M::EMPTY } else { open & !M::attacked(place, gap) }
        });
    }

    /// The same, where lines have been cut out.
    fn place_across(&mut self, gaps: &Gaps, before: &Self, (line, place): (Line, u32)) {
        self.open.fill(M::EMPTY);
        self.live = M::EMPTY;
        self.forced = M::EMPTY;
        for other in (before.live & !M::only(line.index)).members() {
            let open = before.open[other as usize] & !gaps.attacked::<M>(line, place, other);
            self.open[other as usize] = open;
            self.live |= M::only_if(!open.is_empty(), other);
            self.forced |= M::only_if(open.without_first().is_empty(), other) & self.live;
        }
    }
}

/// The open squares, kept both by column and by row so that either can be branched on.
#[derive(Clone, Debug)]
pub(crate) struct Grid<M> {
    size: Size,
    rules: Rules,
    gaps: Option<Arc<Gaps>>,
    cpu: Cpu,
    axes: [OpenSquares<M>; 2],
    missing: u32,
}

impl<M: Mask> Grid<M> {
    /// The board with its fixed queens and blocked squares.
    pub(crate) fn new(layout: &Layout, cpu: Cpu) -> Self {
        let Layout { size, rules, ref fixed, .. } = *layout;
        let rows = size.rows();
        let columns = size.columns();
        let axes = [OpenSquares::new(columns, rows), OpenSquares::new(rows, columns)];
        let mut grid =
            Self { size, rules, gaps: layout.gaps.clone(), cpu, axes, missing: layout.queens };
        for &square in &layout.blocked {
            grid.close(square);
        }
        grid.recount();
        for (placed, &queen) in fixed.iter().enumerate() {
            if !grid.is_open(queen) {
                // Three fixed queens are in line.
                grid.keep([M::EMPTY; 2]);
                break;
            }
            grid.place(&grid.clone(), queen, &fixed[..placed]);
        }
        grid
    }

    /// Becomes `before`, on which `others` stand, with a queen on the open square `queen`.
    #[inline(always)]
    pub(crate) fn place(&mut self, before: &Self, queen: Square, others: &[Square]) {
        self.missing = before.missing - 1;
        if let Some(gaps) = &self.gaps {
            for axis in Axis::BOTH {
                let before = &before.axes[axis as usize];
                self.axes[axis as usize].place_across(gaps, before, axis.locate(queen));
            }
            return;
        }
        self.cpu.run(
            #[inline(always)]
            || {
                let [columns, rows] = &mut self.axes;
                let [old_columns, old_rows] = &before.axes;
                columns.place(old_columns, queen.column, queen.row);
                rows.place(old_rows, queen.row, queen.column);
            },
        );
        if self.rules.forbids_three_in_line() && !self.is_stuck() {
            self.close_lines(queen, others);
        }
    }

    /// Closes what the rules forbid in line with two of `queens`. [`place`](Self::place) saves
    /// itself that work on a grid that is stuck.
    pub(crate) fn with_lines_closed(mut self, queens: &[Square]) -> Self {
        if self.rules.forbids_three_in_line() && self.is_stuck() {
            for last in 1..queens.len() {
                self.close_lines(queens[last], &queens[..last]);
            }
        }
        self
    }

    #[inline]
    fn close_lines(&mut self, queen: Square, others: &[Square]) {
        for &other in others {
            for_each_in_line(self.size, queen, other, |square| self.close(square));
        }
        self.recount();
    }

    /// Whether the grid's diagonals are the board's.
    #[inline(always)]
    pub(crate) fn has_true_diagonals(&self) -> bool {
        self.gaps.is_none()
    }

    /// Closes every square that is not on both one of the columns and one of the rows.
    pub(crate) fn keep(&mut self, lines: [M; 2]) {
        self.cpu.run(
            #[inline(always)]
            || {
                for (axis, along) in self.axes.iter_mut().enumerate() {
                    along.fill(|index, open| {
                        if lines[axis].contains(index as u32) {
                            open & lines[1 - axis]
                        } else {
                            M::EMPTY
                        }
                    });
                }
            },
        );
    }

    /// Decides that `line` gets no queen.
    pub(crate) fn leave_empty(&mut self, line: Line) {
        let mut lines = [!M::EMPTY; 2];
        lines[line.axis as usize] = !M::only(line.index);
        self.keep(lines);
    }

    /// Leaves the live and forced lines stale until the next [`recount`](Self::recount).
    #[inline]
    fn close(&mut self, Square { column, row }: Square) {
        let [columns, rows] = &mut self.axes;
        columns.open[column as usize] &= !M::only(row);
        rows.open[row as usize] &= !M::only(column);
    }

    fn recount(&mut self) {
        self.keep([!M::EMPTY; 2]);
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.cpu
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The queens yet to be placed.
    #[inline]
    pub(crate) fn missing(&self) -> u32 {
        self.missing
    }

    /// The lines that have an open square.
    #[inline(always)]
    pub(crate) fn live(&self, axis: Axis) -> M {
        self.axes[axis as usize].live
    }

    /// The lines that have exactly one.
    #[inline(always)]
    pub(crate) fn forced(&self, axis: Axis) -> M {
        self.axes[axis as usize].forced
    }

    /// The open places along each line, and perhaps some empty sets after.
    #[inline(always)]
    pub(crate) fn lines(&self, axis: Axis) -> &[M] {
        &self.axes[axis as usize].open
    }

    /// The open places along `line`.
    #[inline(always)]
    pub(crate) fn open(&self, line: Line) -> M {
        self.lines(line.axis)[line.index as usize]
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        self.open(Line::column(square.column)).contains(square.row)
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> {
        let columns = self.live(Axis::Columns).members().map(Line::column);
        columns.flat_map(|line| self.open(line).members().map(move |row| line.square(row)))
    }

    /// Whether too few columns or rows are left for the missing queens.
    #[inline(always)]
    pub(crate) fn is_stuck(&self) -> bool {
        self.live(Axis::Columns).len() < self.missing || self.live(Axis::Rows).len() < self.missing
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::Problem;

    use super::*;

    #[test]
    fn every_cpu_keeps_open_the_squares_that_no_queen_attacks() {
        let queens = [Square::new(0, 127), Square::new(99, 3), Square::new(64, 64)];
        let problem = Problem::new(Size::new(100, 128).unwrap()).with_fixed(queens).unwrap();
        let safe: Vec<Square> = (0..128)
            .flat_map(|column| (0..100).map(move |row| Square::new(row, column)))
            .filter(|&square| queens.iter().all(|&queen| queen != square && !queen.attacks(square)))
            .collect();
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let grid = Grid::<u128>::new(&Layout::of(&problem), cpu);
            assert_eq!(grid.open_squares().collect::<Vec<_>>(), safe);
            let by_row = (0..100).map(|row| grid.open(Line::row(row)).len() as usize);
            assert_eq!(by_row.sum::<usize>(), safe.len());
        }
    }
}
