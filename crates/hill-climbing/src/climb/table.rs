//! The kernel for up to 16 rows, which keeps the attacks on every square in vector registers.
//!
//! The table has a byte for each square, column after column. A queen's attacks are a fixed pattern,
//! so a move subtracts one pattern and adds another.

use std::hint::select_unpredictable;

use nqueens_board::Strip;

use super::kernel::{Extent, Kernel, Move, Neighbourhood};
use super::simd::{LANES, Simd, window};

const MAX_HEIGHT: usize = 16;

/// Added to a queen's own square. Her square minus another is then this plus the move's gain, while
/// staying put comes to 0 and never looks like a move.
const OCCUPIED: u8 = 64;

/// Added to the squares that only fill up a vector, so that no move to one looks good.
const OFF_BOARD: u8 = 128;

/// A table of `VECTORS` vectors, whose columns take `HEIGHT` bytes each.
pub(super) struct Table<S, const HEIGHT: usize, const VECTORS: usize> {
    simd: S,
    empty: [[u8; LANES]; VECTORS],
    offsets: [u16; MAX_HEIGHT],
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Table<S, HEIGHT, VECTORS> {
    pub(super) fn new(simd: S, strip: Strip) -> Self {
        let mut empty = [[OFF_BOARD; LANES]; VECTORS];
        let columns = empty.as_flattened_mut().as_chunks_mut::<HEIGHT>().0;
        for column in &mut columns[..strip.columns() as usize] {
            column[..strip.rows() as usize].fill(0);
        }
        Self { simd, empty, offsets: [0; _] }
    }
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Kernel for Table<S, HEIGHT, VECTORS> {
    type Moves<'a> = Attacks<'a, S, HEIGHT, VECTORS>;

    #[inline(always)]
    fn start(&mut self, queens: &[u32]) -> (Self::Moves<'_>, u64) {
        let (simd, zero) = (self.simd, self.simd.splat(0));
        let mut board = Attacks::<S, HEIGHT, VECTORS> {
            simd,
            cells: [zero; VECTORS],
            rows: zero,
            offsets: &mut self.offsets,
            marks: [0; _],
        };
        for index in 0..VECTORS {
            board.cells[index] = simd.load(&self.empty[index]);
        }
        for column in 0..queens.len() {
            board.add(column, queens[column] as usize);
        }
        let mut on_queens = zero;
        for index in 0..VECTORS {
            let added = simd.wrapping_sub(board.cells[index], simd.load(&self.empty[index]));
            on_queens =
                simd.wrapping_add(on_queens, simd.saturating_sub(added, simd.splat(OCCUPIED)));
        }
        (board, u64::from(simd.sum(on_queens) / 2))
    }
}

pub(super) struct Attacks<'a, S: Simd, const HEIGHT: usize, const VECTORS: usize> {
    simd: S,
    cells: [S::Vector; VECTORS],
    /// The row of each column's queen, in both halves.
    rows: S::Vector,
    /// The [`offset`](Self::offset) of each column's queen.
    offsets: &'a mut [u16; MAX_HEIGHT],
    /// A bit for each cell.
    marks: [u64; MAX_HEIGHT * MAX_HEIGHT / 64],
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Attacks<'_, S, HEIGHT, VECTORS> {
    const PATTERNS: &'static Patterns<HEIGHT> = &Patterns::new();
    const WORDS: usize = VECTORS.div_ceil(2);

    /// Where the pattern of a queen on this square begins, in [`Patterns::cells`].
    #[inline(always)]
    fn offset(column: usize, row: usize) -> usize {
        (row * 2 * MAX_HEIGHT + MAX_HEIGHT - column) * HEIGHT
    }

    #[inline(always)]
    fn pattern(&self, offset: usize) -> [S::Vector; VECTORS] {
        let patterns = Self::PATTERNS.cells.as_flattened().as_flattened();
        let pattern = &patterns[offset..offset + VECTORS * LANES];
        let mut vectors = self.cells;
        for index in 0..VECTORS {
            vectors[index] = self.simd.load(window(pattern, index * LANES));
        }
        vectors
    }

    /// `byte` in the lanes of `rows` that stand for `column`.
    #[inline(always)]
    fn in_lane(&self, byte: usize, column: usize) -> S::Vector {
        self.simd.load_twice(window(&Self::PATTERNS.rows[byte], MAX_HEIGHT - column))
    }

    #[inline(always)]
    fn add(&mut self, column: usize, row: usize) {
        self.offsets[column] = Self::offset(column, row) as u16;
        let pattern = self.pattern(Self::offset(column, row));
        for index in 0..VECTORS {
            self.cells[index] = self.simd.wrapping_add(self.cells[index], pattern[index]);
        }
        self.rows = self.simd.wrapping_add(self.rows, self.in_lane(row, column));
    }

    #[inline(always)]
    fn remove(&mut self, column: usize) {
        let pattern = self.pattern(self.offsets[column].into());
        for index in 0..VECTORS {
            self.cells[index] = self.simd.wrapping_sub(self.cells[index], pattern[index]);
        }
        self.rows = self.simd.saturating_sub(self.rows, self.in_lane(HEIGHT - 1, column));
    }

    /// [`OCCUPIED`] plus the gain for each move, and much less for the other cells.
    #[inline(always)]
    fn scores(&self) -> [S::Vector; VECTORS] {
        let mut scores = self.cells;
        for index in 0..VECTORS {
            let cells = self.cells[index];
            let own = self.simd.spread_rows::<HEIGHT>(cells, index * LANES / HEIGHT, self.rows);
            scores[index] = self.simd.saturating_sub(own, cells);
        }
        scores
    }

    /// The first word with a mark, and the number of its first cell.
    #[inline(always)]
    fn first_word(&self) -> (u64, u32) {
        let mut first = (self.marks[Self::WORDS - 1], 64 * (Self::WORDS as u32 - 1));
        for index in (0..Self::WORDS - 1).rev() {
            let word = self.marks[index];
            first = select_unpredictable(word != 0, (word, 64 * index as u32), first);
        }
        first
    }

    #[inline(always)]
    fn move_to(cell: u32) -> Move {
        Move { column: cell / HEIGHT as u32, row: cell % HEIGHT as u32 }
    }
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Neighbourhood
    for Attacks<'_, S, HEIGHT, VECTORS>
{
    #[inline(always)]
    fn mark(&mut self, gain: u32, _: Extent) -> bool {
        let (scores, least) = (self.scores(), self.simd.splat(OCCUPIED + gain as u8));
        self.marks = [0; _];
        for index in 0..VECTORS {
            let mask = self.simd.mask_at_most(least, scores[index]);
            self.marks[index / 2] |= u64::from(mask) << (index % 2 * LANES);
        }
        self.first_word().0 != 0
    }

    #[inline(always)]
    fn mark_best(&mut self, _: Extent) -> Option<u32> {
        let scores = self.scores();
        let mut best = scores[0];
        for index in 1..VECTORS {
            best = self.simd.max(best, scores[index]);
        }
        let best = self.simd.spread_max(best);
        self.marks = [0; _];
        for index in 0..VECTORS {
            let mask = self.simd.mask_equal(scores[index], best);
            self.marks[index / 2] |= u64::from(mask) << (index % 2 * LANES);
        }
        self.simd.bytes(best)[0].checked_sub(OCCUPIED).map(u32::from)
    }

    #[inline(always)]
    fn marked(&self) -> u32 {
        let mut count = 0;
        for index in 0..Self::WORDS {
            count += self.marks[index].count_ones();
        }
        count
    }

    #[inline(always)]
    fn nth(&self, rank: u32) -> Move {
        let (mut word, mut first_cell, mut skipped) = (self.marks[0], 0, 0);
        let mut before = 0;
        for index in 1..Self::WORDS {
            before += self.marks[index - 1].count_ones();
            let is_reached = rank >= before;
            word = select_unpredictable(is_reached, self.marks[index], word);
            first_cell = select_unpredictable(is_reached, 64 * index as u32, first_cell);
            skipped = select_unpredictable(is_reached, before, skipped);
        }
        Self::move_to(first_cell + self.simd.nth_bit(word, rank - skipped))
    }

    #[inline(always)]
    fn first(&self) -> Move {
        let (word, first_cell) = self.first_word();
        Self::move_to(first_cell + word.trailing_zeros())
    }

    #[inline(always)]
    fn first_outward(&self, queens: &[u32]) -> Move {
        let Move { column, row: topmost } = self.first();
        let in_column = self.first_word().0 >> (column * HEIGHT as u32 % 64);
        let above = in_column & ((1 << queens[column as usize]) - 1);
        Move { column, row: (above | 1 << topmost).ilog2() }
    }

    #[inline(always)]
    fn gain(&self, Move { column, row }: Move) -> u32 {
        let (scores, mut bytes) = (self.scores(), [[0; LANES]; VECTORS]);
        for index in 0..VECTORS {
            bytes[index] = self.simd.bytes(scores[index]);
        }
        (bytes.as_flattened()[column as usize * HEIGHT + row as usize] - OCCUPIED).into()
    }

    #[inline(always)]
    fn shift(&mut self, Move { column, row }: Move) {
        self.remove(column as usize);
        self.add(column as usize, row as usize);
    }
}

/// For each row, what a queen in the middle column adds to a board of twice the width. Any other
/// column's pattern is a window onto that, which keeps them all in the nearest cache.
#[repr(C, align(64))]
struct Patterns<const HEIGHT: usize> {
    cells: [[[u8; HEIGHT]; 2 * MAX_HEIGHT]; HEIGHT],
    rows: [[u8; 2 * MAX_HEIGHT]; HEIGHT],
}

impl<const HEIGHT: usize> Patterns<HEIGHT> {
    const fn new() -> Self {
        let mut patterns = Self { cells: [[[0; _]; _]; _], rows: [[0; _]; _] };
        let mut own_row = 0;
        while own_row < HEIGHT {
            let cells = &mut patterns.cells[own_row];
            let mut index = 0;
            while index < HEIGHT {
                cells[MAX_HEIGHT - index.abs_diff(own_row)][index] = 1;
                cells[MAX_HEIGHT + index.abs_diff(own_row)][index] = 1;
                cells[MAX_HEIGHT - index][own_row] = 1;
                cells[MAX_HEIGHT + index][own_row] = 1;
                index += 1;
            }
            cells[MAX_HEIGHT][own_row] = OCCUPIED;
            patterns.rows[own_row][MAX_HEIGHT] = own_row as u8;
            own_row += 1;
        }
        patterns
    }
}
