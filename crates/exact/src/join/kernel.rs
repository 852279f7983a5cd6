//! The inner loops of the join.
//!
//! There are two versions: one in plain Rust, and one for processors with AVX2. The choice is made
//! when a count starts. Both give every task the same count. Read the plain one first.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::fmt::Debug;

use super::filter::{Batches, Bucket, Candidates, StreamIndex};
use super::half::Stream;
use super::lines::LineSet;
use super::panels::{PANEL, PANELS, Segment};
use super::placements::Placement;
use super::quarter::Quarter;
use super::slices::{Block, Lookup};
pub(super) use portable::Portable;

/// How many bit counts of a byte can be added up in one byte. Each is at most 8.
const BYTE_SUMS: usize = u8::MAX as usize / 8;

/// A streamed placement that fits with some lane of a block.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fit {
    pub(super) placement: Placement,
    /// A bit for each [word](super::slices::Slice::word) of the block that has such a lane.
    pub(super) words: u32,
}

/// One version of the inner loops. Each loop tests against the block that `lookup` has loaded.
pub(super) trait Kernel: Debug + Sync {
    /// [`Lookup::load`], compiled for this kernel's instructions.
    fn load(&self, lookup: &mut Lookup, block: &Block, quarter: Quarter, rows: LineSet);

    /// The dense method: counts the pairs that fit, for each streamed group and each byte of the
    /// block. The counts of group g in panel p are added to `counts[starts[p] + g]`, with
    /// saturation.
    fn count_bytes(
        &self,
        lookup: &Lookup,
        groups: &[&[Placement]],
        starts: [usize; PANELS],
        counts: &mut [Segment],
    );

    /// The sum of `tile[y][x] × mirrored[x][y]` over a tile of two matrices.
    fn multiply(&self, tile: &[Segment; PANEL], mirrored: &[Segment; PANEL]) -> u64;

    /// [`StreamIndex::load`], compiled for this kernel's instructions.
    fn load_index(&self, index: &mut StreamIndex, stream: &Stream);

    /// [`Candidates::select`], compiled for this kernel's instructions.
    fn select(&self, candidates: &mut Candidates, index: &StreamIndex, bucket: &Bucket);

    /// The filtered method: counts the pairs that fit, for each batch b and each nibble of the
    /// bucket. It multiplies each count by `other[the nibble's group][b]`, which must be below 2¹⁵,
    /// and returns the sum.
    fn count_nibbles(
        &self,
        lookup: &Lookup,
        bucket: &Bucket,
        index: &StreamIndex,
        batches: &Batches,
        other: &[Segment],
    ) -> u64;

    /// The sparse method: replaces `kept` with the placements whose tags have no bit of `tag`.
    fn keep_clear_of(&self, placements: &[Placement], tag: u64, kept: &mut Vec<Placement>);

    /// The sparse method: replaces `fits` with the placements that fit with some lane.
    fn find_fits(&self, lookup: &Lookup, placements: &[Placement], fits: &mut Vec<Fit>);
}

/// The best kernel that this processor can run.
pub(super) fn fastest() -> &'static dyn Kernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = nqueens_cpu::Avx2::detect() {
        return avx2;
    }
    &Portable
}
