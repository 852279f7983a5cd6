//! The kernel for up to 16 rows, which keeps the attackers of every square in vector registers.
//!
//! The table has a byte for each square, column after column. The squares that a queen attacks are
//! a fixed pattern. So a move subtracts one pattern and adds another, and then a few vector
//! operations compare all the moves at once.

use std::hint::select_unpredictable;

use nqueens_board::Strip;

use super::kernel::{Extent, Kernel, Move, Neighbourhood};
use super::simd::{Bytes, LANES, Simd, window};

/// The most rows. A shuffle picks among 16 bytes, so a column must fit in that many.
const MAX_HEIGHT: usize = 16;

/// This is added to a queen's own square. The queen's square minus another square of its column is
/// then this plus the gain of that move. To stay gives 0, and so never looks like a move. It is far
/// above any number of attackers.
const OCCUPIED: u8 = 64;

/// This is added to the entries that only fill a vector, so that no move to one looks good. It is
/// above any real entry, and still leaves room in a byte for attackers.
const OFF_BOARD: u8 = 128;

/// A table of `VECTORS` vectors, whose columns take `HEIGHT` bytes each.
pub(super) struct Table<S, const HEIGHT: usize, const VECTORS: usize> {
    simd: S,
    /// The table of a board with no queens.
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
        let simd = self.simd;
        let zero = simd.splat(0);
        let mut board = Attacks::<S, HEIGHT, VECTORS> {
            simd,
            squares: [zero; VECTORS],
            rows: zero,
            offsets: &mut self.offsets,
            marks: [0; _],
        };
        for index in 0..VECTORS {
            board.squares[index] = simd.load(&self.empty[index]);
        }
        for column in 0..queens.len() {
            board.add(column, queens[column] as usize);
        }
        // Only a queen's own square is above `OCCUPIED`, and the excess is its attackers.
        let mut on_queens = zero;
        for index in 0..VECTORS {
            let added = board.squares[index] - simd.load(&self.empty[index]);
            on_queens = on_queens + added.capped_sub(simd.splat(OCCUPIED));
        }
        (board, u64::from(simd.sum(on_queens) / 2))
    }
}

/// The table of the current board.
pub(super) struct Attacks<'a, S: Simd, const HEIGHT: usize, const VECTORS: usize> {
    simd: S,
    squares: [S::Bytes; VECTORS],
    /// The row of each column's queen, in both halves.
    rows: S::Bytes,
    /// The [`offset`](Self::offset) of each column's queen.
    offsets: &'a mut [u16; MAX_HEIGHT],
    /// A bit for each square, which is set if the move to it is marked.
    marks: [u64; MAX_HEIGHT * MAX_HEIGHT / 64],
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Attacks<'_, S, HEIGHT, VECTORS> {
    const PATTERNS: &'static Patterns<HEIGHT> = &Patterns::new();
    const WORDS: usize = VECTORS.div_ceil(2);

    /// Where the pattern of a queen on this square begins, in [`Patterns::squares`].
    #[inline(always)]
    fn offset(column: usize, row: usize) -> usize {
        (row * 2 * MAX_HEIGHT + MAX_HEIGHT - column) * HEIGHT
    }

    #[inline(always)]
    fn pattern(&self, offset: usize) -> [S::Bytes; VECTORS] {
        let patterns = Self::PATTERNS.squares.as_flattened().as_flattened();
        let pattern = &patterns[offset..offset + VECTORS * LANES];
        let mut vectors = self.squares;
        for index in 0..VECTORS {
            vectors[index] = self.simd.load(window(pattern, index * LANES));
        }
        vectors
    }

    /// A vector with `byte` in the two lanes of `rows` that stand for `column`, and 0 elsewhere.
    #[inline(always)]
    fn in_lane(&self, byte: usize, column: usize) -> S::Bytes {
        self.simd.load_twice(window(&Self::PATTERNS.rows[byte], MAX_HEIGHT - column))
    }

    #[inline(always)]
    fn add(&mut self, column: usize, row: usize) {
        self.offsets[column] = Self::offset(column, row) as u16;
        let pattern = self.pattern(Self::offset(column, row));
        for index in 0..VECTORS {
            self.squares[index] = self.squares[index] + pattern[index];
        }
        self.rows = self.rows + self.in_lane(row, column);
    }

    #[inline(always)]
    fn remove(&mut self, column: usize) {
        let pattern = self.pattern(self.offsets[column].into());
        for index in 0..VECTORS {
            self.squares[index] = self.squares[index] - pattern[index];
        }
        // To subtract the highest row sets the column's lane to 0, whatever row it had.
        self.rows = self.rows.capped_sub(self.in_lane(HEIGHT - 1, column));
    }

    /// For each square, [`OCCUPIED`] plus the gain of the move to it. An entry that is no move has
    /// much less.
    #[inline(always)]
    fn scores(&self) -> [S::Bytes; VECTORS] {
        let mut scores = self.squares;
        for index in 0..VECTORS {
            let squares = self.squares[index];
            let own = self.simd.spread_rows::<HEIGHT>(squares, index * LANES / HEIGHT, self.rows);
            scores[index] = own.capped_sub(squares);
        }
        scores
    }

    /// The first word with a mark, and the number of its first square.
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
    fn move_to(square: u32) -> Move {
        Move { column: square / HEIGHT as u32, row: square % HEIGHT as u32 }
    }
}

impl<S: Simd, const HEIGHT: usize, const VECTORS: usize> Neighbourhood
    for Attacks<'_, S, HEIGHT, VECTORS>
{
    #[inline(always)]
    fn mark(&mut self, gain: u32, _: Extent) -> bool {
        let scores = self.scores();
        let least = self.simd.splat(OCCUPIED + gain as u8);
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
            best = best.larger(scores[index]);
        }
        let best = self.simd.spread_max(best);
        self.marks = [0; _];
        for index in 0..VECTORS {
            let mask = self.simd.mask_equal(scores[index], best);
            self.marks[index / 2] |= u64::from(mask) << (index % 2 * LANES);
        }
        best.to_array()[0].checked_sub(OCCUPIED).map(u32::from)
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
        let mut word = self.marks[0];
        let mut first_square = 0;
        let mut skipped = 0;
        let mut before = 0;
        for index in 1..Self::WORDS {
            before += self.marks[index - 1].count_ones();
            let is_reached = rank >= before;
            word = select_unpredictable(is_reached, self.marks[index], word);
            first_square = select_unpredictable(is_reached, 64 * index as u32, first_square);
            skipped = select_unpredictable(is_reached, before, skipped);
        }
        Self::move_to(first_square + self.simd.nth_bit(word, rank - skipped))
    }

    #[inline(always)]
    fn first(&self) -> Move {
        let (word, first_square) = self.first_word();
        Self::move_to(first_square + word.trailing_zeros())
    }

    #[inline(always)]
    fn first_outward(&self, queens: &[u32]) -> Move {
        let Move { column, row: topmost } = self.first();
        let in_column = self.first_word().0 >> (column * HEIGHT as u32 % 64);
        // The first move is the nearest one above the queen, or else the topmost.
        let above = in_column & ((1 << queens[column as usize]) - 1);
        Move { column, row: (above | (1 << topmost)).ilog2() }
    }

    #[inline(always)]
    fn gain(&self, Move { column, row }: Move) -> u32 {
        let scores = self.scores();
        let mut bytes = [[0; LANES]; VECTORS];
        for index in 0..VECTORS {
            bytes[index] = scores[index].to_array();
        }
        (bytes.as_flattened()[column as usize * HEIGHT + row as usize] - OCCUPIED).into()
    }

    #[inline(always)]
    fn shift(&mut self, Move { column, row }: Move) {
        self.remove(column as usize);
        self.add(column as usize, row as usize);
    }
}

/// What a queen adds to the table.
///
/// For each row, it has the pattern of a queen in the middle column of a board of twice the width.
/// The pattern for any other column is a slice of that one. So all the patterns fit in the
/// processor's first cache.
#[repr(C, align(64))]
struct Patterns<const HEIGHT: usize> {
    squares: [[[u8; HEIGHT]; 2 * MAX_HEIGHT]; HEIGHT],
    /// For each row, that row's number in the middle column and 0 elsewhere.
    rows: [[u8; 2 * MAX_HEIGHT]; HEIGHT],
}

impl<const HEIGHT: usize> Patterns<HEIGHT> {
    const fn new() -> Self {
        let mut patterns = Self { squares: [[[0; _]; _]; _], rows: [[0; _]; _] };
        let mut own_row = 0;
        while own_row < HEIGHT {
            let squares = &mut patterns.squares[own_row];
            let mut index = 0;
            while index < HEIGHT {
                squares[MAX_HEIGHT - index.abs_diff(own_row)][index] = 1;
                squares[MAX_HEIGHT + index.abs_diff(own_row)][index] = 1;
                squares[MAX_HEIGHT - index][own_row] = 1;
                squares[MAX_HEIGHT + index][own_row] = 1;
                index += 1;
            }
            squares[MAX_HEIGHT][own_row] = OCCUPIED;
            patterns.rows[own_row][MAX_HEIGHT] = own_row as u8;
            own_row += 1;
        }
        patterns
    }
}
