//! The inner loops in plain Rust, for any processor. [`Kernel`] says what each one does.
//!
//! They work on whole arrays of bytes, so that the compiler can use the vectors that it knows of.

use super::{BYTE_SUMS, Fit, Kernel};
use crate::join::filter::{Batches, Bucket, Candidates, StreamIndex};
use crate::join::half::Stream;
use crate::join::lines::LineSet;
use crate::join::panels::{PANEL, PANELS, Segment};
use crate::join::placements::{Placement, unrolled};
use crate::join::quarter::Quarter;
use crate::join::slices::{BYTES, Block, Lookup, Slice, WORDS};

#[derive(Debug)]
pub(in crate::join) struct Portable;

impl Kernel for Portable {
    fn load(&self, lookup: &mut Lookup, block: &Block, quarter: Quarter, rows: LineSet) {
        lookup.load(block, quarter, rows);
    }

    fn count_bytes(
        &self,
        lookup: &Lookup,
        groups: &[&[Placement]],
        starts: [usize; PANELS],
        counts: &mut [Segment],
    ) {
        unrolled!(lookup.pairs(), count_bytes(lookup, groups, starts, counts));
    }

    fn multiply(&self, tile: &[Segment; PANEL], mirrored: &[Segment; PANEL]) -> u64 {
        let mut total = 0;
        for y in 0..PANEL {
            for x in 0..PANEL {
                total += u64::from(tile[y][x]) * u64::from(mirrored[x][y]);
            }
        }
        total
    }

    fn load_index(&self, index: &mut StreamIndex, stream: &Stream) {
        index.load(stream);
    }

    fn select(&self, candidates: &mut Candidates, index: &StreamIndex, bucket: &Bucket) {
        candidates.select(index, bucket);
    }

    fn count_nibbles(
        &self,
        lookup: &Lookup,
        bucket: &Bucket,
        index: &StreamIndex,
        batches: &Batches,
        other: &[Segment],
    ) -> u64 {
        unrolled!(lookup.pairs(), count_nibbles(lookup, bucket, index, batches, other))
    }

    fn keep_clear_of(&self, placements: &[Placement], tag: u64, kept: &mut Vec<Placement>) {
        // Every placement is written, but `len` moves on only past those that stay. A branch would
        // often be mispredicted.
        kept.resize(placements.len(), Placement::default());
        let mut len = 0;
        for &placement in placements {
            kept[len] = placement;
            len += usize::from(placement.tag(tag) == 0);
        }
        kept.truncate(len);
    }

    fn find_fits(&self, lookup: &Lookup, placements: &[Placement], fits: &mut Vec<Fit>) {
        unrolled!(lookup.pairs(), find_fits(lookup, placements, fits));
    }
}

/// The lanes that share no diagonal with a placement.
#[inline(always)]
fn fitting_lanes<const PAIRS: usize>(lookup: &Lookup, pairs: &[u8; PAIRS]) -> Slice {
    lookup.slices(pairs).fold(Slice([u8::MAX; BYTES]), |lanes, &slice| lanes & slice)
}

fn count_bytes<const PAIRS: usize>(
    lookup: &Lookup,
    groups: &[&[Placement]],
    starts: [usize; PANELS],
    counts: &mut [Segment],
) {
    for (row, group) in groups.iter().enumerate() {
        for batch in group.chunks(BYTE_SUMS) {
            let mut sums = [0; BYTES];
            for placement in batch {
                let Slice(bytes) = fitting_lanes::<PAIRS>(lookup, placement.pairs());
                for (sum, lanes) in sums.iter_mut().zip(bytes) {
                    *sum += lanes.count_ones() as u8;
                }
            }
            for (start, panel) in starts.iter().zip(sums.as_chunks::<PANEL>().0) {
                for (count, &sum) in counts[start + row].iter_mut().zip(panel) {
                    *count = count.saturating_add(sum.into());
                }
            }
        }
    }
}

fn count_nibbles<const PAIRS: usize>(
    lookup: &Lookup,
    bucket: &Bucket,
    index: &StreamIndex,
    batches: &Batches,
    other: &[Segment],
) -> u64 {
    let (placements, _) = index.pairs.as_chunks::<PAIRS>();
    // For each batch, the pairs that fit in the low nibble of each byte, and in the high nibble.
    let mut fits = [[[0_u8; BYTES]; 2]; PANEL];
    for (batch, of_batch) in batches.iter().zip(&mut fits) {
        let [mut low, mut high] = *of_batch;
        for &place in *batch {
            let Slice(lanes) = fitting_lanes(lookup, &placements[place as usize]);
            for byte in 0..BYTES {
                // These count the ones in each two bits, and then in each four.
                let twos = lanes[byte] - (lanes[byte] >> 1 & 0x55);
                let fours = (twos & 0x33) + (twos >> 2 & 0x33);
                low[byte] += fours & 0x0f;
                high[byte] += fours >> 4;
            }
        }
        *of_batch = [low, high];
    }
    let mut total = 0;
    for (nibble, &group) in bucket.groups.iter().enumerate() {
        let mut of_nibble = 0_u32;
        for (of_batch, &count) in fits.iter().zip(&other[usize::from(group)]) {
            of_nibble += u32::from(of_batch[nibble % 2][nibble / 2]) * u32::from(count);
        }
        total += u64::from(of_nibble);
    }
    total
}

fn find_fits<const PAIRS: usize>(lookup: &Lookup, placements: &[Placement], fits: &mut Vec<Fit>) {
    fits.clear();
    for &placement in placements {
        let lanes = fitting_lanes::<PAIRS>(lookup, placement.pairs());
        if lanes.0.iter().fold(0, |any, byte| any | byte) != 0 {
            let words = (0..WORDS).map(|word| u32::from(lanes.word(word) != 0) << word).sum();
            fits.push(Fit { placement, words });
        }
    }
}
