//! The dense method, for a half whose two quarters often fit together.
//!
//! Every held placement is tested against every streamed one, but no pair is looked at alone. The
//! eight lanes of a byte belong to one group, so the bit count of the byte is added straight into
//! the matrix.
//!
//! A block has four *strips* of 16 bytes. The bytes of a strip belong to 16 neighbouring groups, so
//! one vector addition updates a whole segment of the matrix. The groups are sorted by size, so
//! neighbours need about the same number of strips, and few lanes stay empty.

use super::counts::Counts;
use super::half::{Held, Stream};
use super::slices::Block;
use super::strips::{STRIP, STRIPS};
use super::tester::Tester;

/// The lanes of one byte.
const BYTE_LANES: usize = u8::BITS as usize;

/// The held placements, laid out in blocks.
#[derive(Debug)]
pub(super) struct Dense {
    blocks: Vec<DenseBlock>,
    matrix_strips: usize,
}

#[derive(Clone, Debug)]
struct DenseBlock {
    block: Block,
    /// For each strip of the block, the strip of the matrix that it adds to.
    targets: [usize; STRIPS],
}

impl Dense {
    pub(super) fn new(held: &Held) -> Self {
        let empty = DenseBlock { block: Block::EMPTY, targets: [0; STRIPS] };
        let mut blocks = Vec::new();
        // The strips are numbered through all the blocks.
        let mut first_strip = 0;
        for (target, groups) in held.columns.chunks(STRIP).enumerate() {
            let largest_group = held.group(groups[0]).len();
            let end_strip = first_strip + largest_group.div_ceil(BYTE_LANES);
            blocks.resize(end_strip.div_ceil(STRIPS), empty.clone());
            for (place_in_strip, &columns) in groups.iter().enumerate() {
                for (index, diagonals) in held.group(columns).enumerate() {
                    let strip = first_strip + index / BYTE_LANES;
                    let byte = strip % STRIPS * STRIP + place_in_strip;
                    let DenseBlock { block, targets } = &mut blocks[strip / STRIPS];
                    block.insert(byte * BYTE_LANES + index % BYTE_LANES, diagonals);
                    targets[strip % STRIPS] = target;
                }
            }
            first_strip = end_strip;
        }
        Self { blocks, matrix_strips: held.columns.len().div_ceil(STRIP) }
    }

    /// Counts the ways to fill this half, for every choice of columns. Returns `None` if cancelled.
    pub(super) fn count(
        &self,
        stream: &Stream,
        counts: &mut Counts,
        tester: &mut Tester,
    ) -> Option<()> {
        let groups: Vec<_> = stream.groups().collect();
        counts.reset(groups.len(), self.matrix_strips);
        for DenseBlock { block, targets } in &self.blocks {
            tester.load(block, stream)?;
            let starts = targets.map(|strip| counts.start(strip));
            tester.kernel.count_bytes(tester.lookup, &groups, starts, counts.segments_mut());
        }
        counts.assert_exact();
        Some(())
    }
}
