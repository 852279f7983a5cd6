//! The part of a board that a search works on.
//!
//! A board that fits in the bit masks is searched whole. A larger one is cut down to the rows and
//! columns that have no fixed queen. The squares there that a fixed queen attacks count as blocked.
//! The searches know only the coordinates of what is left.
//!
//! If the lines that are left are not side by side, a shift no longer finds a diagonal, and
//! [`Gaps`] does that. The most-constrained search then does without its tie-break, and its test
//! for room matches only rows with columns.

use std::sync::Arc;

use nqueens_board::{Problem, Rules, Size, Square};

use crate::attackers::Attackers;
use crate::line::{Axis, Line};
use crate::mask::{MAX_SIDE, Mask};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    pub(crate) rules: Rules,
    /// The queens that belong here, `fixed` ones included.
    pub(crate) queens: u32,
    pub(crate) fixed: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    /// `None` if the lines are side by side on the board, so that shifts find the diagonals.
    pub(crate) gaps: Option<Arc<Gaps>>,
    /// The size of the whole board.
    pub(crate) board: Size,
    /// Where each column, and each row, is on the board.
    lines: [Vec<u32>; 2],
    /// The fixed queens whose lines were cut out.
    set_aside: Vec<Square>,
}

impl Layout {
    /// The problem must have been [accepted](crate::accept::accept).
    pub(crate) fn of(problem: &Problem) -> Self {
        if problem.size().longer_side() <= MAX_SIDE {
            Self::whole(problem)
        } else {
            Self::cut_down(problem)
        }
    }

    fn whole(problem: &Problem) -> Self {
        let size = problem.size();
        Self {
            size,
            rules: problem.rules(),
            queens: problem.queens(),
            fixed: problem.fixed().to_vec(),
            blocked: problem.blocked().to_vec(),
            gaps: None,
            board: size,
            lines: [size.columns(), size.rows()].map(|count| (0..count).collect()),
            set_aside: Vec::new(),
        }
    }

    fn cut_down(problem: &Problem) -> Self {
        let board = problem.size();
        let fixed = problem.fixed();
        let lines = [
            free_lines(board.columns(), fixed.iter().map(|queen| queen.column)),
            free_lines(board.rows(), fixed.iter().map(|queen| queen.row)),
        ];
        let size = Size::new(lines[1].len() as u32, lines[0].len() as u32);
        let is_unbroken = |lines: &Vec<u32>| lines.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let mut layout = Self {
            size: size.expect("a line of each kind is kept"),
            rules: problem.rules(),
            queens: problem.queens() - fixed.len() as u32,
            fixed: Vec::new(),
            blocked: Vec::new(),
            gaps: (!lines.iter().all(is_unbroken)).then(|| Arc::new(Gaps::new(&lines))),
            board,
            lines,
            set_aside: fixed.to_vec(),
        };
        let attackers = Attackers::new(board, fixed);
        let is_closed =
            |square| attackers.of(square) > 0 || problem.blocked().binary_search(&square).is_ok();
        layout.blocked = (0..layout.size.columns())
            .flat_map(|column| (0..layout.size.rows()).map(move |row| Square::new(row, column)))
            .filter(|&square| is_closed(layout.on_board(square)))
            .collect();
        layout
    }

    /// Where each line is on the board.
    pub(crate) fn lines(&self, axis: Axis) -> &[u32] {
        &self.lines[axis as usize]
    }

    /// Where a square is on the board.
    pub(crate) fn on_board(&self, Square { row, column }: Square) -> Square {
        let [columns, rows] = &self.lines;
        Square::new(rows[row as usize], columns[column as usize])
    }

    /// Sets `board` to the queens of the whole board, given those that are here.
    pub(crate) fn restore(&self, queens: &[Square], board: &mut Vec<Square>) {
        if self.set_aside.is_empty() {
            return queens.clone_into(board);
        }
        board.clone_from(&self.set_aside);
        board.extend(queens.iter().map(|&queen| self.on_board(queen)));
    }

    /// The places on the line `other` that a queen at `place` on the parallel `line` attacks.
    #[inline(always)]
    pub(crate) fn attacked<M: Mask>(&self, line: Line, place: u32, other: u32) -> M {
        match &self.gaps {
            None => M::attacked(place, line.index.abs_diff(other)),
            Some(gaps) => gaps.attacked(line, place, other),
        }
    }
}

/// The lines below `count` that are not `taken`. A full board keeps its first, to have a size.
fn free_lines(count: u32, taken: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut is_free = vec![true; count as usize];
    for line in taken {
        is_free[line as usize] = false;
    }
    let free: Vec<u32> = (0..count).filter(|&line| is_free[line as usize]).collect();
    if free.is_empty() { vec![0] } else { free }
}

/// Follows diagonals across the lines that were cut out.
#[derive(Debug)]
pub(crate) struct Gaps {
    /// Where each column, and each row, is on the board.
    lines: [Vec<u32>; 2],
    /// The reverse: the index of each of the board's lines, if it was kept.
    indices: [Vec<Option<u8>>; 2],
}

impl Gaps {
    fn new(lines: &[Vec<u32>; 2]) -> Self {
        let indices = lines.each_ref().map(|lines| {
            let mut indices = vec![None; lines.last().map_or(0, |&last| last as usize + 1)];
            for (&line, index) in lines.iter().zip(0..) {
                indices[line as usize] = Some(index);
            }
            indices
        });
        Self { lines: lines.clone(), indices }
    }

    /// As [`Layout::attacked`].
    #[inline]
    pub(crate) fn attacked<M: Mask>(&self, line: Line, place: u32, other: u32) -> M {
        let along = line.axis as usize;
        let across = 1 - line.axis as usize;
        let gap =
            self.lines[along][line.index as usize].abs_diff(self.lines[along][other as usize]);
        let level = self.lines[across][place as usize];
        let kept = |on_board: u32| {
            let index = self.indices[across].get(on_board as usize).copied().flatten();
            index.map_or(M::EMPTY, |index| M::only(index.into()))
        };
        // A step off the top or the left wraps round to far beyond the board.
        M::only(place) | kept(level + gap) | kept(level.wrapping_sub(gap))
    }
}
