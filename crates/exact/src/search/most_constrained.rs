//! Backtracking that always branches on the row or column with the fewest open squares.
//!
//! If a branch takes long, the search asks [`matching`] whether the missing queens still have room,
//! and gives the branch up if they have not. With a symmetry, it finds only the solutions that the
//! symmetry leaves unchanged: after each queen it places that queen's mirror image.

use nqueens_board::{Square, Symmetry};
use nqueens_cpu::Cpu;

use super::choice::{self, Choice};
use super::{Grid, Search, matching};
use crate::geometry::GOLDEN_RATIO;
use crate::layout::Layout;
use crate::line::{Axis, Line};
use crate::mask::Mask;

/// A board is tested for room each time this many queens have been tried beneath it, which keeps
/// the tests to a small share of the time.
const ROOM_TEST_INTERVAL: u64 = 4096;

/// A board on the path from the root, and what is still to be tried on it.
#[derive(Clone, Debug)]
struct Frame<M> {
    grid: Grid<M>,
    line: Line,
    untried: M,
    /// Whether leaving the line empty is the last thing to try.
    is_optional: bool,
    /// The count of placements at which to test for room.
    next_room_test: u64,
}

/// A board of the search, small enough to keep thousands of.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    /// The queens that are not fixed.
    pub(crate) queens: Vec<Square>,
    /// The columns and the rows that may take the others.
    pub(crate) lines: [u128; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct MostConstrained<M> {
    root: Grid<M>,
    fixed: usize,
    symmetry: Symmetry,
    frames: Vec<Frame<M>>,
    depth: usize,
    /// The depth that the search started from, and ends on returning to.
    start_depth: usize,
    queens: Vec<Square>,
    placements: u64,
    evaluations: u64,
}

impl<M: Mask> MostConstrained<M> {
    /// Searches for the solutions that `symmetry`, which must be one of the problem's own, leaves
    /// unchanged.
    pub(crate) fn new(layout: &Layout, symmetry: Symmetry, cpu: Cpu) -> Self {
        let root = Grid::new(layout, cpu);
        let frame = Frame {
            grid: root.clone(),
            line: Line::default(),
            untried: M::EMPTY,
            is_optional: false,
            next_room_test: 0,
        };
        let mut search = Self {
            frames: vec![frame; root.missing() as usize + 1],
            root,
            fixed: layout.fixed.len(),
            symmetry,
            depth: 0,
            start_depth: 0,
            queens: layout.fixed.clone(),
            placements: 0,
            evaluations: 0,
        };
        search.reset();
        search
    }

    /// The current board's open squares.
    #[inline]
    pub(crate) fn grid(&self) -> &Grid<M> {
        &self.frames[self.depth].grid
    }

    pub(crate) fn position(&self) -> Position {
        let queens = self.queens[self.fixed..].to_vec();
        Position { queens, lines: Axis::BOTH.map(|axis| self.grid().live(axis).into()) }
    }

    /// Searches afresh among the boards that extend `position`.
    pub(crate) fn start_from(&mut self, position: &Position) {
        self.reset();
        for &queen in &position.queens {
            self.push(queen);
        }
        self.frames[self.depth].grid.keep(position.lines.map(M::narrow));
        self.start_depth = self.depth;
        self.branch();
    }

    /// Gives up every board that extends the current one.
    #[inline]
    pub(crate) fn prune(&mut self) {
        let frame = &mut self.frames[self.depth];
        frame.untried = M::EMPTY;
        frame.is_optional = false;
    }

    /// [`place_next`](Search::place_next), to be compiled with the instructions of the processor.
    #[inline(always)]
    fn advance(&mut self) -> Option<Square> {
        loop {
            let frame = &mut self.frames[self.depth];
            if frame.untried.is_empty() {
                if frame.is_optional {
                    frame.grid.leave_empty(frame.line);
                    let next_room_test = frame.next_room_test;
                    self.branch();
                    // It is the same board with less room, so its test is not put off.
                    self.frames[self.depth].next_room_test = next_room_test;
                } else if self.depth == self.start_depth {
                    return None;
                } else {
                    self.depth -= 1;
                    self.queens.pop();
                }
            } else if self.placements >= frame.next_room_test {
                frame.next_room_test = self.placements + ROOM_TEST_INTERVAL;
                if !matching::has_room(&frame.grid) {
                    self.prune();
                }
            } else {
                let target = first_place(self.depth as u32, frame.line.len(self.root.size()));
                let place = nearest(frame.untried, target);
                frame.untried &= !M::only(place);
                let queen = frame.line.square(place);
                self.placements += 1;
                self.push(queen);
                self.branch();
                return Some(queen);
            }
        }
    }

    /// Moves to a deeper board that has one more queen.
    #[inline(always)]
    fn push(&mut self, queen: Square) {
        let (path, rest) = self.frames.split_at_mut(self.depth + 1);
        rest[0].grid.place(&path[self.depth].grid, queen, &self.queens);
        self.queens.push(queen);
        self.depth += 1;
    }

    /// Chooses the line to branch on.
    #[inline(always)]
    fn branch(&mut self) {
        self.prune();
        let missing_image = self.missing_image();
        let frame = &mut self.frames[self.depth];
        let chosen = frame.grid.cpu().run(
            #[inline(always)]
            || choice::most_constrained(&frame.grid),
        );
        let Some(Choice { line, is_optional }) = chosen else { return };
        frame.next_room_test = self.placements + ROOM_TEST_INTERVAL;
        let size = self.root.size();
        let placed = self.queens.len() as u32;
        self.evaluations += u64::from((size.rows() - placed) * (size.columns() - placed));
        if let Some(image) = missing_image {
            frame.line = Line::column(image.column);
            frame.untried = frame.grid.open(frame.line) & M::only(image.row);
        } else {
            frame.line = line;
            frame.untried = frame.grid.open(line);
            frame.is_optional = is_optional;
        }
    }

    /// The mirror image of the latest queen, if the symmetry needs a queen there and there is none.
    #[inline]
    fn missing_image(&self) -> Option<Square> {
        if self.symmetry == Symmetry::Identity {
            return None;
        }
        let image = self.symmetry.apply(self.root.size(), *self.queens.last()?);
        (!self.queens.contains(&image)).then_some(image)
    }
}

impl<M: Mask> Search for MostConstrained<M> {
    fn reset(&mut self) {
        self.frames[0].grid.clone_from(&self.root);
        self.queens.truncate(self.fixed);
        self.depth = 0;
        self.start_depth = 0;
        self.placements = 0;
        self.evaluations = 0;
        self.branch();
    }

    #[inline]
    fn place_next(&mut self) -> Option<Square> {
        self.root.cpu().run(
            #[inline(always)]
            || self.advance(),
        )
    }

    #[inline]
    fn queens(&self) -> &[Square] {
        &self.queens
    }

    #[inline]
    fn is_solved(&self) -> bool {
        self.grid().missing() == 0 && self.missing_image().is_none()
    }

    fn for_each_open(&self, visit: impl FnMut(Square)) {
        self.grid().clone().with_lines_closed(&self.queens).open_squares().for_each(visit);
    }

    #[inline]
    fn take_evaluations(&mut self) -> u64 {
        std::mem::take(&mut self.evaluations).max(1)
    }
}

/// Where along a line of `length` squares the queen at `depth` is tried first.
///
/// Multiples of the golden ratio scatter the queens evenly. Starting always from one end, or from
/// the middle, packs them together, and from about n = 40 the last few then never fit.
#[inline]
fn first_place(depth: u32, length: u32) -> u32 {
    // This is a fraction from 0 up to 1, with 16 bits after the point.
    let fraction = depth.wrapping_mul(GOLDEN_RATIO) >> 16;
    (fraction * length) >> 16
}

/// The member closest to `target`.
#[inline(always)]
fn nearest<M: Mask>(places: M, target: u32) -> u32 {
    let before = places & M::below(target);
    let after = places & !M::below(target);
    if before.is_empty() || !after.is_empty() && after.first() - target < target - before.last() {
        after.first()
    } else {
        before.last()
    }
}
