//! The filtered method: skips most of the pairs that cannot fit, and adds up the rest in bulk.
//!
//! It lies between the [dense](super::dense) and the [sparse](super::sparse) method. Each block is
//! filled with held placements that have some diagonals in common. Only the streamed placements
//! that keep off those diagonals are tested against it. At n = 22 that is a quarter to a third of
//! them. The [`filter`](super::filter) module makes the blocks and finds those placements.
//!
//! Few placements of one group have the same diagonals. So a group takes four lanes of a block at a
//! time (a *nibble*, which is half a byte), and not eight as in the dense method. The bit count of
//! each nibble is multiplied straight into the other colour's counts.

use std::array;

use super::counts::Counts;
use super::filter::{BATCH, Batches, Bucket, Candidates, StreamIndex, into_buckets};
use super::half::{Held, Stream};
use super::tester::Tester;

/// The held placements in buckets, and the buffers that each stream reuses.
#[derive(Debug)]
pub(super) struct Filtered {
    buckets: Vec<Bucket>,
    index: StreamIndex,
    candidates: Candidates,
}

impl Filtered {
    /// Returns `None` if cancelled.
    pub(super) fn new(held: &Held, tester: &Tester) -> Option<Self> {
        let mut buckets = Vec::new();
        for bucket in into_buckets(held) {
            if tester.cancel.is_cancelled() {
                return None;
            }
            buckets.push(bucket);
        }
        Some(Self { buckets, index: StreamIndex::default(), candidates: Candidates::default() })
    }

    /// The solutions that this half makes with the `other` one. Returns `None` if cancelled.
    pub(super) fn join(
        &mut self,
        stream: &Stream,
        other: &Counts,
        tester: &mut Tester,
    ) -> Option<u128> {
        let Self { buckets, index, candidates } = self;
        // The vector instruction that multiplies the counts takes them as signed numbers.
        other.assert_within(i16::MAX as u16);
        let kernel = tester.kernel;
        kernel.load_index(index, stream);
        let mut total = 0;
        for bucket in &*buckets {
            tester.load(&bucket.block, stream)?;
            kernel.select(candidates, index, bucket);
            let mut groups = candidates.groups();
            // Our streamed groups are the columns of the other matrix, so they go 16 at a time.
            for segments in other.panels() {
                let mut untested: Batches = array::from_fn(|_| groups.next().unwrap_or_default());
                let longest = untested.iter().map(|group| group.len()).max().unwrap_or(0);
                for _ in 0..longest.div_ceil(BATCH) {
                    let batches = take_batches(&mut untested);
                    let solutions =
                        kernel.count_nibbles(tester.lookup, bucket, index, &batches, segments);
                    total += u128::from(solutions);
                }
            }
        }
        Some(total)
    }
}

/// Removes up to [`BATCH`] placements from the front of each group.
#[inline]
fn take_batches<'a>(groups: &mut Batches<'a>) -> Batches<'a> {
    let mut batches = *groups;
    for (batch, rest) in batches.iter_mut().zip(groups) {
        (*batch, *rest) = rest.split_at(rest.len().min(BATCH));
    }
    batches
}
