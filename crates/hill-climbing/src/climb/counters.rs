//! The kernel for any size. It counts the queens on each row and diagonal.
//!
//! The attackers of a column's squares are then the sum of three slices of counters: one for the
//! rows, and one for each direction of diagonal. A vector adds those for a *block* of 32 rows at
//! once.
//!
//! A move cannot gain more than the attackers of its queen. So a search for the best move looks
//! only at the columns of the most attacked queens.

use nqueens_board::Strip;

use super::HillClimb;
use super::kernel::{Extent, Kernel, Move, Neighbourhood};
use super::simd::{Bytes, LANES, Simd, window};

/// The rows take one column's height of counters, and each direction of diagonal takes two.
const LINES_PER_ROW: usize = 5;

/// The buffers, each padded to whole vectors. `BLOCKS` is the number of vectors in a column, or 0
/// for a number known only at run time.
pub(super) struct Counters<S, const BLOCKS: usize> {
    simd: S,
    rows: usize,
    exact: Vec<u16>,
    capped: Vec<u8>,
    queens: Vec<Queens>,
    marked: Vec<MarkedColumn>,
}

/// The queens of [`LANES`] columns.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Queens {
    columns: [i16; LANES],
    rows: [i16; LANES],
    attacks: [i16; LANES],
}

/// The attackers that are given to a column that only fills a vector. Moves change this number too,
/// but by less than the number of queens, so it stays negative.
const NO_QUEEN: i16 = -(HillClimb::MAX_SIDE as i16) - 1;

/// A column that has marked moves.
#[derive(Clone, Copy, Default)]
struct MarkedColumn {
    column: u32,
    /// The marked moves in earlier columns.
    before: u32,
}

impl<S: Simd, const BLOCKS: usize> Counters<S, BLOCKS> {
    pub(super) fn new(simd: S, strip: Strip) -> Self {
        let blocks = (strip.rows() as usize).div_ceil(LANES);
        assert!(BLOCKS == 0 || BLOCKS == blocks);
        let empty = |block| Queens {
            columns: std::array::from_fn(|lane| (block * LANES + lane) as i16),
            rows: [0; _],
            attacks: [NO_QUEEN; _],
        };
        Self {
            simd,
            rows: strip.rows() as usize,
            exact: vec![0; LINES_PER_ROW * blocks * LANES],
            capped: vec![0; LINES_PER_ROW * blocks * LANES],
            queens: (0..blocks).map(empty).collect(),
            marked: vec![MarkedColumn::default(); blocks * LANES],
        }
    }
}

impl<S: Simd, const BLOCKS: usize> Kernel for Counters<S, BLOCKS> {
    type Moves<'a> = CountedBoard<'a, S>;

    #[inline(always)]
    fn start(&mut self, queens: &[u32]) -> (Self::Moves<'_>, u64) {
        // With constant lengths, most bounds checks and inner loops disappear.
        let blocks = if BLOCKS == 0 { self.queens.len() } else { BLOCKS };
        let mut board = CountedBoard {
            simd: self.simd,
            exact: &mut self.exact[..LINES_PER_ROW * blocks * LANES],
            capped: &mut self.capped[..LINES_PER_ROW * blocks * LANES],
            queens: &mut self.queens[..blocks],
            marked: &mut self.marked[..blocks * LANES],
            marked_columns: 0,
            marked_moves: 0,
            least_gain: 0,
        };
        let cost = board.reset(queens, self.rows);
        (board, cost)
    }
}

pub(super) struct CountedBoard<'a, S> {
    simd: S,
    /// The queens on each row, then on each rising diagonal, then on each falling one.
    exact: &'a mut [u16],
    /// The same counts, but at most 255, so that 32 of them fit in a vector.
    capped: &'a mut [u8],
    queens: &'a mut [Queens],
    marked: &'a mut [MarkedColumn],
    marked_columns: usize,
    marked_moves: u32,
    /// The least gain of the marked moves.
    least_gain: u32,
}

impl<S: Simd> CountedBoard<'_, S> {
    #[inline(always)]
    fn reset(&mut self, queens: &[u32], rows: usize) -> u64 {
        let height = self.height();
        self.exact.fill(0);
        // Rows past the last look too crowded to move to.
        self.exact[rows..height].fill(u16::MAX);
        for column in 0..queens.len() {
            for &line in &self.lines(column as u32, queens[column]) {
                self.exact[line] += 1;
            }
        }
        for line in 0..self.exact.len() {
            self.capped[line] = cap(self.exact[line]);
        }
        // Moves change the attacks on the spare columns too, and that must not build up from one
        // attempt to the next.
        for block in &mut self.queens[queens.len() / LANES..] {
            block.attacks = [NO_QUEEN; _];
        }
        let mut total = 0;
        for (column, &row) in queens.iter().enumerate() {
            let attacks = self.queens_on_lines(column as u32, row) - 3;
            let block = &mut self.queens[column / LANES];
            block.rows[column % LANES] = row as i16;
            block.attacks[column % LANES] = attacks as i16;
            total += u64::from(attacks);
        }
        total / 2
    }

    #[inline(always)]
    fn height(&self) -> usize {
        self.queens.len() * LANES
    }

    /// The indices of the three counters for a square.
    #[inline(always)]
    fn lines(&self, column: u32, row: u32) -> [usize; 3] {
        let column = column as usize;
        let row = row as usize;
        let height = self.height();
        [row, height + column + row, 4 * height - column + row]
    }

    /// The queens on the lines through a square. A queen on it counts three times.
    #[inline(always)]
    fn queens_on_lines(&self, column: u32, row: u32) -> u32 {
        let [row, rising, falling] = self.lines(column, row);
        u32::from(self.exact[row]) + u32::from(self.exact[rising]) + u32::from(self.exact[falling])
    }

    /// The attacks on a column's queen.
    #[inline(always)]
    fn attacks(&self, column: u32) -> u32 {
        self.queens[column as usize / LANES].attacks[column as usize % LANES] as u32
    }

    /// The capped counters for each row of a column.
    #[inline(always)]
    fn slices(&self, column: u32) -> [&[u8]; 3] {
        let [rows, rising, falling] = self.lines(column, 0);
        let slice = |first| &self.capped[first..first + self.height()];
        [slice(rows), slice(rising), slice(falling)]
    }

    /// [`queens_on_lines`](Self::queens_on_lines) for a block of a column, up to 255.
    #[inline(always)]
    fn sums(&self, [rows, rising, falling]: [&[u8]; 3], block: usize) -> S::Bytes {
        let simd = self.simd;
        let first = block * LANES;
        let rising = window(rising, first);
        let falling = window(falling, first);
        let diagonals = simd.load(rising).capped_add(simd.load(falling));
        diagonals.capped_add(simd.load(window(rows, first)))
    }

    /// A bit for each marked move in a block of a column.
    #[inline(always)]
    fn marks(&self, column: u32, block: usize) -> u32 {
        let limit = self.attacks(column) - self.least_gain;
        let sums = self.sums(self.slices(column), block);
        let mut marks = self.simd.mask_at_most(sums, self.simd.splat(limit.min(254) as u8));
        // A sum of 255 may stand for more, so the exact counters decide.
        let mut unsure = if limit < 255 { 0 } else { !marks };
        while unsure != 0 {
            let lane = unsure.trailing_zeros();
            let row = (block * LANES) as u32 + lane;
            marks |= u32::from(self.queens_on_lines(column, row) <= limit) << lane;
            unsure &= unsure - 1;
        }
        marks
    }

    /// The marked moves in a column.
    #[inline(always)]
    fn count(&self, column: u32) -> u32 {
        let limit = self.attacks(column) - self.least_gain;
        let mut count = 0;
        if limit < 255 {
            let slices = self.slices(column);
            let limit = self.simd.splat(limit as u8);
            for block in 0..self.queens.len() {
                count += self.simd.count_at_most(self.sums(slices, block), limit);
            }
        } else {
            for block in 0..self.queens.len() {
                count += self.marks(column, block).count_ones();
            }
        }
        count
    }

    /// The marked move in a column that has `rank` others above it.
    #[inline(always)]
    fn nth_in(&self, column: u32, mut rank: u32) -> Move {
        let mut block = 0;
        let mut marks = self.marks(column, 0);
        while block + 1 < self.queens.len() && marks.count_ones() <= rank {
            rank -= marks.count_ones();
            block += 1;
            marks = self.marks(column, block);
        }
        Move { column, row: (block * LANES) as u32 + self.simd.nth_bit(marks.into(), rank) }
    }

    /// Adds `change` to the counters of the three lines through a square.
    #[inline(always)]
    fn adjust(&mut self, column: u32, row: u32, change: i16) {
        for &line in &self.lines(column, row) {
            let count = self.exact[line].wrapping_add_signed(change);
            self.exact[line] = count;
            self.capped[line] = cap(count);
        }
    }
}

impl<S: Simd> Neighbourhood for CountedBoard<'_, S> {
    #[inline(always)]
    fn mark(&mut self, gain: u32, extent: Extent) -> bool {
        self.least_gain = gain;
        self.marked_columns = 0;
        self.marked_moves = 0;
        for block in 0..self.queens.len() {
            let mut promising = self.simd.mask_above(&self.queens[block].attacks, gain as i16 - 1);
            while promising != 0 {
                let column = (block * LANES) as u32 + promising.trailing_zeros();
                promising &= promising - 1;
                let count = self.count(column);
                // The entry is always written, but it is kept only if the column has moves. That
                // saves a branch.
                self.marked[self.marked_columns] =
                    MarkedColumn { column, before: self.marked_moves };
                self.marked_columns += usize::from(count > 0);
                self.marked_moves += count;
                if extent == Extent::FirstColumn && count > 0 {
                    return true;
                }
            }
        }
        self.marked_moves > 0
    }

    /// Tries each gain in turn, from the attackers of the most attacked queen down.
    ///
    /// That takes at most four tries. Each other queen attacks at most three squares of a column,
    /// so the most attacked queen can always move to a square with at most three attackers.
    #[inline(always)]
    fn mark_best(&mut self, extent: Extent) -> Option<u32> {
        let mut most = [0; LANES];
        for block in &*self.queens {
            for lane in 0..LANES {
                most[lane] = most[lane].max(block.attacks[lane]);
            }
        }
        let mut gain = most.iter().copied().fold(0, i16::max) as u32;
        while !self.mark(gain, extent) {
            gain = gain.checked_sub(1)?;
        }
        Some(gain)
    }

    #[inline(always)]
    fn marked(&self) -> u32 {
        self.marked_moves
    }

    #[inline(always)]
    fn nth(&self, rank: u32) -> Move {
        let marked = &self.marked[..self.marked_columns];
        let reached = marked.partition_point(|entry| entry.before <= rank);
        let MarkedColumn { column, before } = marked[reached - 1];
        self.nth_in(column, rank - before)
    }

    #[inline(always)]
    fn first(&self) -> Move {
        self.nth_in(self.marked[0].column, 0)
    }

    #[inline(always)]
    fn first_outward(&self, queens: &[u32]) -> Move {
        let column = self.marked[0].column;
        let own = queens[column as usize] as usize;
        let mut rows_above = (1 << (own % LANES)) - 1;
        for block in (0..=own / LANES).rev() {
            if let Some(lane) = (self.marks(column, block) & rows_above).checked_ilog2() {
                return Move { column, row: (block * LANES) as u32 + lane };
            }
            rows_above = u32::MAX;
        }
        self.first()
    }

    #[inline(always)]
    fn gain(&self, Move { column, row }: Move) -> u32 {
        self.attacks(column) - self.queens_on_lines(column, row)
    }

    #[inline(always)]
    fn shift(&mut self, Move { column, row: to }: Move) {
        let from = self.queens[column as usize / LANES].rows[column as usize % LANES] as u32;
        let own_attacks = self.queens_on_lines(column, to) as i16;
        self.adjust(column, from, -1);
        self.adjust(column, to, 1);
        let column = column as i16;
        let from = from as i16;
        let to = to as i16;
        // Update each queen's attackers. There are no branches, so the compiler makes vector code.
        for Queens { columns, rows, attacks } in &mut *self.queens {
            for lane in 0..LANES {
                let distance = (columns[lane] - column).abs();
                let row = rows[lane];
                let is_attacked_from =
                    |other: i16| (row == other) | ((row - other).abs() == distance);
                let changed = attacks[lane] + i16::from(is_attacked_from(to))
                    - i16::from(is_attacked_from(from));
                attacks[lane] = if distance == 0 { own_attacks } else { changed };
                rows[lane] = if distance == 0 { to } else { row };
            }
        }
    }
}

#[inline(always)]
fn cap(count: u16) -> u8 {
    count.min(u8::MAX.into()) as u8
}
