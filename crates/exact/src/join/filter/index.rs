//! An index of a stream by diagonal.
//!
//! For each long diagonal it has a bit for each streamed placement. So one AND tells which of 64
//! placements keep off that diagonal. The index is made once for a stream, and every bucket uses
//! it.

use std::array;

use crate::join::half::Stream;
use crate::join::lines::ones;
use crate::join::placements::unrolled;
use crate::join::tables::Diagonals;

/// A set of the 32 longest diagonals of a colour. Few placements share any of the others.
pub(super) type LongDiagonals = u32;

const DIAGONALS: usize = LongDiagonals::BITS as usize;

/// The placements that one word of the index describes.
pub(super) const WORD: usize = u64::BITS as usize;

#[inline(always)]
pub(super) fn long_diagonals(diagonals: u64) -> LongDiagonals {
    (diagonals >> (u64::BITS - LongDiagonals::BITS)) as LongDiagonals
}

/// A copy of a stream, with its groups end to end, and the index of that copy.
#[derive(Debug, Default)]
pub(in crate::join) struct StreamIndex {
    /// The placements, without their unused bytes.
    pub(in crate::join) pairs: Vec<u8>,
    /// Where each group starts, and where the last one ends.
    pub(super) starts: Vec<usize>,
    /// The long diagonals of each placement.
    diagonals: Vec<LongDiagonals>,
    /// For each diagonal, a bit for each placement with a queen on it.
    occupied: [Vec<u64>; DIAGONALS],
}

impl StreamIndex {
    #[inline(always)]
    pub(in crate::join) fn load(&mut self, stream: &Stream) {
        let diagonals = Diagonals::new(stream.quarter, stream.rows);
        unrolled!(diagonals.pairs(), copy_stream(self, stream, &diagonals));

        // One more entry makes sure that the end of the last group lies inside a word.
        self.diagonals.resize((self.diagonals.len() + 1).next_multiple_of(WORD), 0);
        for bits in &mut self.occupied {
            bits.clear();
        }
        for batch in self.diagonals.as_chunks().0 {
            for (bits, word) in self.occupied.iter_mut().zip(transpose(batch)) {
                bits.push(word);
            }
        }
    }

    /// Replaces `marks` with a bit for each placement. It is set if the placement has no queen on
    /// any of the `shared` diagonals.
    #[inline(always)]
    pub(super) fn mark_clear_of(&self, shared: LongDiagonals, marks: &mut Vec<u64>) {
        let len = self.starts[self.starts.len() - 1];
        marks.clear();
        marks.resize(len / WORD, u64::MAX);
        marks.push((1 << (len % WORD)) - 1);
        for diagonal in ones(shared.into()) {
            let occupied = &self.occupied[diagonal as usize];
            for (bits, occupied) in marks.iter_mut().zip(occupied) {
                *bits &= !occupied;
            }
        }
    }
}

#[inline(always)]
fn copy_stream<const PAIRS: usize>(
    index: &mut StreamIndex,
    stream: &Stream,
    diagonals: &Diagonals,
) {
    let len = stream.groups().map(<[_]>::len).sum();
    index.pairs.resize(len * PAIRS, 0);
    index.diagonals.resize(len, 0);
    index.starts.clear();
    let mut start = 0;
    for group in stream.groups() {
        index.starts.push(start);
        let pairs = &mut index.pairs.as_chunks_mut::<PAIRS>().0[start..];
        let occupied = &mut index.diagonals[start..];
        for ((placement, pairs), occupied) in group.iter().zip(pairs).zip(occupied) {
            *pairs = *placement.pairs();
            *occupied = long_diagonals(diagonals.of_pairs(placement.pairs::<PAIRS>()));
        }
        start += group.len();
    }
    index.starts.push(start);
}

/// Turns 64 sets of diagonals into a word for each diagonal: bit i of word d is bit d of `sets[i]`.
///
/// The low halves of the words make one 32 × 32 matrix of bits, and the high halves make another.
/// Both are transposed at once, by swapping two corners of ever smaller parts.
#[inline(always)]
fn transpose(sets: &[LongDiagonals; WORD]) -> [u64; DIAGONALS] {
    let mut words = array::from_fn(|i| u64::from(sets[i]) | u64::from(sets[i + 32]) << 32);
    swap_corners::<16>(&mut words);
    swap_corners::<8>(&mut words);
    swap_corners::<4>(&mut words);
    swap_corners::<2>(&mut words);
    swap_corners::<1>(&mut words);
    words
}

/// In each part of 2 × `SIDE` words and as many bits, swaps the two corners off the main diagonal.
#[inline(always)]
fn swap_corners<const SIDE: usize>(words: &mut [u64; DIAGONALS]) {
    // This has `SIDE` ones, then `SIDE` zeros, and so on.
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for part in words.chunks_exact_mut(2 * SIDE) {
        for i in 0..SIDE {
            let differing = (part[i] >> SIDE ^ part[i + SIDE]) & low_halves;
            part[i] ^= differing << SIDE;
            part[i + SIDE] ^= differing;
        }
    }
}
