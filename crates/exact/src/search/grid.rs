//! The squares on which a queen can still be placed.

use nqueens_board::{Problem, Rules, Size, Square};

use crate::cpu::Cpu;
use crate::geometry::for_each_in_line;
use crate::mask::Mask;

/// A column or a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    /// [`COLUMNS`] or [`ROWS`].
    axis: usize,
    index: u32,
}

const COLUMNS: usize = 0;
const ROWS: usize = 1;

impl Line {
    pub(crate) fn column(index: u32) -> Self {
        Self { axis: COLUMNS, index }
    }

    /// The square at `place` along the line.
    #[inline]
    pub(crate) fn square(self, place: u32) -> Square {
        match self.axis {
            COLUMNS => Square::new(place, self.index),
            _ => Square::new(self.index, place),
        }
    }

    /// The number of squares.
    #[inline]
    pub(crate) fn len(self, size: Size) -> u32 {
        [size.rows(), size.columns()][self.axis]
    }
}

/// The open squares as seen along one axis.
#[derive(Clone, Debug)]
struct Lines<M> {
    /// The lines with an open square. The entries of `open` for the others are stale.
    live: M,
    open: Box<[M]>,
    /// The least [`rank`] of a live line.
    tightest: u32,
    squares: u32,
}

/// Orders lines by their open squares. The low byte is the index.
#[inline(always)]
fn rank(open: u32, index: u32) -> u32 {
    open << 8 | index
}

impl<M: Mask> Lines<M> {
    fn new(lines: u32, length: u32) -> Self {
        let open = vec![M::below(length); lines as usize].into();
        Self { live: M::below(lines), open, tightest: 0, squares: 0 }
    }

    /// Sets the open squares of each line of `live`, and closes the other lines.
    #[inline(always)]
    fn fill(&mut self, live: M, open: impl Fn(u32, M) -> M) {
        let (mut dead, mut tightest, mut squares) = (M::EMPTY, u32::MAX, 0);
        for index in live.members() {
            let line = &mut self.open[index as usize];
            *line = open(index, *line);
            dead |= M::narrow(line.is_empty().into()) << index;
            // An empty line wraps round to the highest rank.
            tightest = tightest.min(rank(line.len().wrapping_sub(1), index));
            squares += line.len();
        }
        (self.live, self.tightest, self.squares) = (live & !dead, tightest, squares);
    }

    /// Becomes `before` with a queen at `place` on line `index`.
    #[inline(always)]
    fn place(&mut self, before: &Self, index: u32, place: u32) {
        let queen = M::only(place);
        self.fill(before.live & !M::only(index), |other, _| {
            let gap = other.abs_diff(index);
            before.open[other as usize] & !(queen | queen << gap | queen >> gap)
        });
    }
}

/// The open squares, kept both by column and by row so that either can be branched on.
#[derive(Clone, Debug)]
pub(crate) struct Grid<M> {
    size: Size,
    rules: Rules,
    cpu: Cpu,
    axes: [Lines<M>; 2],
    missing: u32,
}

impl<M: Mask> Grid<M> {
    /// The board with its fixed queens and blocked squares.
    pub(crate) fn new(problem: &Problem, cpu: Cpu) -> Self {
        let (size, rules, fixed) = (problem.size(), problem.rules(), problem.fixed());
        let (rows, columns) = (size.rows(), size.columns());
        let axes = [Lines::new(columns, rows), Lines::new(rows, columns)];
        let mut grid = Self { size, rules, cpu, axes, missing: problem.queens() };
        problem.blocked().iter().for_each(|&square| grid.close(square));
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
    #[inline]
    pub(crate) fn place(&mut self, before: &Self, queen: Square, others: &[Square]) {
        self.missing = before.missing - 1;
        self.cpu.run(
            #[inline(always)]
            || {
                self.axes[COLUMNS].place(&before.axes[COLUMNS], queen.column, queen.row);
                self.axes[ROWS].place(&before.axes[ROWS], queen.row, queen.column);
            },
        );
        if self.rules == Rules::NoThreeInLine && !self.is_stuck() {
            for &other in others {
                for_each_in_line(self.size, queen, other, |square| self.close(square));
            }
            self.recount();
        }
    }

    /// Closes every square that is not on both one of the columns and one of the rows.
    pub(crate) fn keep(&mut self, lines: [M; 2]) {
        self.cpu.run(
            #[inline(always)]
            || {
                for (axis, along) in self.axes.iter_mut().enumerate() {
                    along.fill(along.live & lines[axis], |_, open| open & lines[1 - axis]);
                }
            },
        );
    }

    /// Decides that `line` gets no queen.
    pub(crate) fn leave_empty(&mut self, line: Line) {
        let mut lines = self.live();
        lines[line.axis] &= !M::only(line.index);
        self.keep(lines);
    }

    /// Leaves the totals stale until the next [`recount`](Self::recount).
    #[inline]
    fn close(&mut self, Square { column, row }: Square) {
        self.axes[COLUMNS].open[column as usize] &= !M::only(row);
        self.axes[ROWS].open[row as usize] &= !M::only(column);
    }

    fn recount(&mut self) {
        self.keep([!M::EMPTY; 2]);
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The queens yet to be placed.
    #[inline]
    pub(crate) fn missing(&self) -> u32 {
        self.missing
    }

    /// The columns and the rows that have an open square.
    #[inline]
    pub(crate) fn live(&self) -> [M; 2] {
        [self.axes[COLUMNS].live, self.axes[ROWS].live]
    }

    /// The open places along `line`.
    #[inline]
    pub(crate) fn open(&self, Line { axis, index }: Line) -> M {
        let lines = &self.axes[axis];
        if lines.live.contains(index) { lines.open[index as usize] } else { M::EMPTY }
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        self.open(Line::column(square.column)).contains(square.row)
    }

    /// How many squares are open.
    #[inline]
    pub(crate) fn open_count(&self) -> u32 {
        self.axes[COLUMNS].squares
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> {
        let columns = self.axes[COLUMNS].live.members().map(Line::column);
        columns.flat_map(|line| self.open(line).members().map(move |row| line.square(row)))
    }

    /// Whether too few columns or rows are left for the missing queens.
    #[inline]
    pub(crate) fn is_stuck(&self) -> bool {
        self.axes.iter().any(|lines| lines.live.len() < self.missing)
    }

    /// The line with the fewest open squares, and whether it could do without a queen. One that
    /// could not comes first. `None` if the board is complete or stuck.
    #[inline]
    pub(crate) fn most_constrained(&self) -> Option<(Line, bool)> {
        let key = |axis: usize| {
            let lines = &self.axes[axis];
            let spare = lines.live.len().checked_sub(self.missing)?;
            Some((spare > 0, lines.tightest, axis))
        };
        let (is_optional, rank, axis) = key(COLUMNS)?.min(key(ROWS)?);
        (self.missing > 0).then_some((Line { axis, index: rank & 0xff }, is_optional))
    }
}

#[cfg(test)]
mod tests {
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
            let grid = Grid::<u128>::new(&problem, cpu);
            assert_eq!(grid.open_squares().collect::<Vec<_>>(), safe);
            assert_eq!(grid.axes.map(|lines| lines.squares as usize), [safe.len(); 2]);
        }
    }
}
