//! The data of the [filtered](super::filtered) method.
//!
//! The held placements are cut into [buckets](Bucket), each of which shares some diagonals. A
//! stream gets an [index](StreamIndex) by diagonal. For each bucket, the index then gives the
//! [candidates](Candidates): the streamed placements that keep off the bucket's diagonals.

mod buckets;
mod candidates;
mod index;

use super::panels::{NIBBLE, PANEL};
pub(super) use buckets::{Bucket, into_buckets};
pub(super) use candidates::Candidates;
pub(super) use index::StreamIndex;

/// How many bit counts of a nibble can be added up in one byte.
pub(super) const BATCH: usize = u8::MAX as usize / NIBBLE;

/// Some candidates from each of 16 neighbouring groups, as places in [`StreamIndex::pairs`]. A
/// kernel takes at most [`BATCH`] from each group at once.
pub(super) type Batches<'a> = [&'a [u32]; PANEL];
