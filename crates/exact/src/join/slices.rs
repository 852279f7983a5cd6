//! Tests one streamed placement against 512 held ones, with a few wide ANDs.
//!
//! 1. The held placements are transposed, 512 to a *block*. Each has a *lane*, which is one bit of
//!    a 512-bit *slice*. For each diagonal, a slice says which lanes have a queen on it.
//! 2. Two of those slices give the lanes that leave a square of the streamed quarter safe. For each
//!    two streamed rows, a table holds the lanes that leave a pair of squares safe.
//! 3. Each byte of a streamed placement is an index into one of those tables. So for six queens,
//!    the AND of three slices gives the lanes that fit.

use std::array;
use std::ops::{BitAnd, Not};

use super::lines::{LineSet, ones};
use super::placements::{MAX_PAIRS, pairs};
use super::quarter::Quarter;
use super::tables::tabulate;

/// The bytes in a slice: one cache line, and two AVX2 vectors.
pub(super) const BYTES: usize = 64;
/// The placements in a block. Each has a lane: the same bit of every slice.
pub(super) const LANES: usize = 8 * BYTES;
/// The lanes in a *word*, which is the part of a slice that the sparse method reads at once.
pub(super) const WORD_LANES: usize = u16::BITS as usize;
/// The words in a slice.
pub(super) const WORDS: usize = LANES / WORD_LANES;

/// A set of lanes.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Slice(pub(super) [u8; BYTES]);

impl Slice {
    const EMPTY: Self = Self([0; BYTES]);

    /// The 16 lanes from `16 × word` on.
    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[word])
    }

    fn insert(&mut self, lane: usize) {
        self.0[lane / 8] |= 1 << (lane % 8);
    }
}

impl BitAnd for Slice {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|byte| self.0[byte] & other.0[byte]))
    }
}

impl Not for Slice {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|byte| !self.0[byte]))
    }
}

/// Up to [`LANES`] placements of one quarter, transposed.
#[derive(Debug, Clone)]
pub(super) struct Block {
    /// The lanes that have a placement.
    filled: Slice,
    /// For each diagonal, the lanes with a queen on it.
    occupied: [Slice; 64],
}

impl Block {
    pub(super) const EMPTY: Self = Self { filled: Slice::EMPTY, occupied: [Slice::EMPTY; 64] };

    pub(super) fn insert(&mut self, lane: usize, diagonals: u64) {
        self.filled.insert(lane);
        for diagonal in ones(diagonals) {
            self.occupied[diagonal as usize].insert(lane);
        }
    }
}

/// The tables of step 2, for one block. They are loaded again for each block.
#[derive(Debug)]
pub(super) struct Lookup {
    tables: Box<[[Slice; 256]; MAX_PAIRS]>,
    pairs: usize,
}

impl Lookup {
    pub(super) fn new() -> Self {
        let tables = vec![[Slice::EMPTY; 256]; MAX_PAIRS];
        Self { tables: tables.try_into().expect("the length is MAX_PAIRS"), pairs: 1 }
    }

    /// Prepares to test the placements in `rows` of `quarter` against `block`.
    #[inline(always)]
    pub(super) fn load(&mut self, block: &Block, quarter: Quarter, rows: LineSet) {
        let safe = |row, column| {
            let [falling, rising] = quarter.diagonals(row, column);
            block.filled & !block.occupied[falling as usize] & !block.occupied[rising as usize]
        };
        tabulate(&mut *self.tables, quarter, rows, block.filled, safe, Slice::bitand);
        self.pairs = pairs(rows.len());
    }

    pub(super) fn pairs(&self) -> usize {
        self.pairs
    }

    /// The slices whose intersection is the lanes that share no diagonal with a placement.
    /// Kernels pass [`Lookup::pairs`] as a constant, which unrolls the loop.
    #[inline(always)]
    pub(super) fn slices<const PAIRS: usize>(
        &self,
        pairs: &[u8; PAIRS],
    ) -> impl Iterator<Item = &Slice> {
        (0..PAIRS).map(move |pair| &self.tables[pair][usize::from(pairs[pair])])
    }
}
