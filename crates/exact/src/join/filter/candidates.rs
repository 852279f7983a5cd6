//! Lists the streamed placements that may fit with one bucket.
//!
//! The index answers with a bit for each placement. Those bits are as good as random, so they are
//! turned into a list without any branch that depends on them.

use std::array;

use super::index::WORD;
use super::{Bucket, StreamIndex};

/// The streamed placements that keep off the diagonals of a bucket, group by group.
#[derive(Debug, Default)]
pub(in crate::join) struct Candidates {
    /// Their places in [`StreamIndex::pairs`], in order. What follows the last one means nothing.
    places: Vec<u32>,
    /// Where each group starts in `places`, and where the last one ends.
    starts: Vec<usize>,
    /// A bit for each streamed placement, which is set for a candidate.
    bits: Vec<u64>,
    /// For each word of `bits`, the number of candidates in the words before it.
    before_word: Vec<u32>,
}

impl Candidates {
    pub(in crate::join) fn groups(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.places[ends[0]..ends[1]])
    }

    /// Becomes the placements that have no queen on the diagonals that `bucket` shares.
    #[inline(always)]
    pub(in crate::join) fn select(&mut self, index: &StreamIndex, bucket: &Bucket) {
        index.mark_clear_of(bucket.shared, &mut self.bits);
        self.list_places();
        self.find_group_starts(&index.starts);
    }

    #[inline(always)]
    fn list_places(&mut self) {
        let Self { places, bits, before_word, .. } = self;
        places.resize(places.len().max(WORD * bits.len()), 0);
        before_word.resize(bits.len(), 0);

        let mut total = 0;
        // The place of the current byte's first bit. There are eight copies, to fill a vector.
        let mut first = [0; 8];
        for (word, before) in bits.iter().zip(before_word) {
            *before = total as u32;
            let room = &mut places[total..][..WORD];
            let mut len = 0;
            // Each byte writes eight places. The next byte writes over those that were too many.
            for byte in word.to_le_bytes() {
                let positions = &POSITIONS[usize::from(byte)];
                let eight: [u32; 8] = array::from_fn(|slot| first[slot] + positions[slot]);
                room[len..len + 8].copy_from_slice(&eight);
                len += byte.count_ones() as usize;
                first = first.map(|place| place + 8);
            }
            total += len;
        }
    }

    /// A group starts after all the candidates that come before its first placement.
    #[inline(always)]
    fn find_group_starts(&mut self, starts_in_stream: &[usize]) {
        let Self { starts, bits, before_word, .. } = self;
        starts.resize(starts_in_stream.len(), 0);
        for (start, place) in starts.iter_mut().zip(starts_in_stream) {
            let earlier_in_word = bits[place / WORD] & ((1 << (place % WORD)) - 1);
            *start = (before_word[place / WORD] + earlier_in_word.count_ones()) as usize;
        }
    }
}

/// For each byte, the positions of its ones.
static POSITIONS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut bit = 0;
        let mut len = 0;
        while bit < 8 {
            table[byte][len] = bit;
            len += byte >> bit & 1;
            bit += 1;
        }
        byte += 1;
    }
    table
};
