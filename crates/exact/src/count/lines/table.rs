//! The squares that any two queens close.

use nqueens_board::{Size, Square};

use super::Squares;
use crate::geometry::for_each_in_line;

/// Most pairs share their line with other pairs, or have no third square in line. So each line is
/// stored once, which keeps the table in the cache.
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
            (0..side * side).map(|at| Square::new(at % side, at / side)).collect();
        let attacks =
            |&queen: &Square| set(board.iter().filter(|&&at| at == queen || at.attacks(queen)));
        let mut table = Self {
            side,
            attacks: board.iter().map(attacks).collect(),
            line_of: vec![0; board.len() * board.len()],
            lines: vec![Squares::NONE],
        };
        let mut line = Vec::new();
        for (index, &a) in board.iter().enumerate() {
            for &b in &board[..index] {
                if table.line_of[table.pair(a, b)] == 0 {
                    line.clear();
                    line.push(a);
                    for_each_in_line(size, a, b, |square| line.push(square));
                    table.add(&line);
                }
            }
        }
        table
    }

    fn add(&mut self, line: &[Square]) {
        if line.len() >= 3 {
            let number =
                u16::try_from(self.lines.len()).expect("the largest board has fewer lines");
            self.lines.push(set(line));
            for (&a, &b) in line.iter().flat_map(|a| line.iter().map(move |b| (a, b))) {
                let pair = self.pair(a, b);
                self.line_of[pair] = number;
            }
        }
    }

    fn pair(&self, a: Square, b: Square) -> usize {
        self.index(a.row, a.column) * self.attacks.len() + self.index(b.row, b.column)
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
    squares.into_iter().for_each(|square| set.0[square.column as usize] |= 1 << square.row);
    set
}
