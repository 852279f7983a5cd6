//! The squares that a queen attacks, and the squares in line with any two queens.
//!
//! Most pairs of squares share their line with other pairs, or have no third square in line. So
//! each line is stored only once, which keeps the table in the processor's cache.

use nqueens_board::{Size, Square};

use super::Squares;
use crate::geometry::for_each_in_line;

#[derive(Debug)]
pub(super) struct Table<const LANES: usize> {
    side: u32,
    /// For each square, itself and all that a queen on it attacks.
    attacks: Vec<Squares<LANES>>,
    /// For each two squares, an index into `lines`.
    line_of: Vec<u16>,
    /// An empty set, then each line of three squares or more.
    lines: Vec<Squares<LANES>>,
}

impl<const LANES: usize> Table<LANES> {
    pub(super) fn new(size: Size) -> Self {
        let side = size.rows();
        let board: Vec<Square> =
            (0..side * side).map(|index| Square::new(index % side, index / side)).collect();
        let attacks = |&queen: &Square| {
            set(board.iter().filter(|&&square| square == queen || square.attacks(queen)))
        };
        let mut table = Self {
            side,
            attacks: board.iter().map(attacks).collect(),
            line_of: vec![0; board.len() * board.len()],
            lines: vec![Squares::NONE],
        };
        let mut line = Vec::new();
        for (index, &first) in board.iter().enumerate() {
            for &second in &board[..index] {
                if table.line_of[table.pair(first, second)] == 0 {
                    line.clear();
                    line.push(first);
                    for_each_in_line(size, first, second, |square| line.push(square));
                    table.add(&line);
                }
            }
        }
        table
    }

    fn add(&mut self, line: &[Square]) {
        if line.len() < 3 {
            return;
        }
        let number = u16::try_from(self.lines.len()).expect("the largest board has fewer lines");
        self.lines.push(set(line));
        for &first in line {
            for &second in line {
                let pair = self.pair(first, second);
                self.line_of[pair] = number;
            }
        }
    }

    /// The place of two squares in `line_of`.
    fn pair(&self, first: Square, second: Square) -> usize {
        let area = self.attacks.len();
        self.index(first.row, first.column) * area + self.index(second.row, second.column)
    }

    /// The number by which a square is known here.
    #[inline(always)]
    pub(super) fn index(&self, row: u32, column: u32) -> usize {
        (column * self.side + row) as usize
    }

    /// Takes from `open` the squares that `queen` attacks, or is in line with through one of
    /// `others`.
    #[inline(always)]
    pub(super) fn close(&self, open: &mut Squares<LANES>, queen: usize, others: &[usize]) {
        let area = self.attacks.len();
        let line_to = &self.line_of[queen * area..][..area];
        open.remove(&self.attacks[queen]);
        for &other in others {
            open.remove(&self.lines[usize::from(line_to[other])]);
        }
    }
}

fn set<'a, const LANES: usize>(squares: impl IntoIterator<Item = &'a Square>) -> Squares<LANES> {
    let mut set = Squares::NONE;
    for square in squares {
        set.0[square.column as usize] |= 1 << square.row;
    }
    set
}
