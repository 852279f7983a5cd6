//! The dense method, for a half whose two quarters often fit together.
//!
//! Every held placement is tested against every streamed one, but no pair is looked at alone. The
//! eight lanes of a byte belong to one group, so the bit count of the byte is added straight into
//! the matrix.
//!
//! A block has four *panels* of 16 bytes. The bytes of a panel belong to 16 neighbouring groups, so
//! one vector addition updates a whole segment of the matrix. The groups are sorted by size, so
//! neighbours need about the same number of panels, and few lanes stay empty.

use super::counts::Counts;
use super::half::{Held, Stream};
use super::panels::{PANEL, PANELS};
use super::slices::Block;
use super::tester::Tester;

/// The lanes of one byte.
const BYTE_LANES: usize = u8::BITS as usize;

/// The held placements, laid out in blocks.
#[derive(Debug)]
pub(super) struct Dense {
    blocks: Vec<DenseBlock>,
    matrix_panels: usize,
}

#[derive(Clone, Debug)]
struct DenseBlock {
    block: Block,
    /// For each panel of the block, the panel of the matrix that it adds to.
    targets: [usize; PANELS],
}

impl Dense {
    pub(super) fn new(held: &Held) -> Self {
        let empty = DenseBlock { block: Block::EMPTY, targets: [0; PANELS] };
        let mut blocks = Vec::new();
        // The panels are numbered through all the blocks.
        let mut first_panel = 0;
        for (target, groups) in held.columns.chunks(PANEL).enumerate() {
            let largest_group = held.group(groups[0]).len();
            let end_panel = first_panel + largest_group.div_ceil(BYTE_LANES);
            blocks.resize(end_panel.div_ceil(PANELS), empty.clone());
            for (place_in_panel, &columns) in groups.iter().enumerate() {
                for (index, diagonals) in held.group(columns).enumerate() {
                    let panel = first_panel + index / BYTE_LANES;
                    let byte = panel % PANELS * PANEL + place_in_panel;
                    let DenseBlock { block, targets } = &mut blocks[panel / PANELS];
                    block.insert(byte * BYTE_LANES + index % BYTE_LANES, diagonals);
                    targets[panel % PANELS] = target;
                }
            }
            first_panel = end_panel;
        }
        Self { blocks, matrix_panels: held.columns.len().div_ceil(PANEL) }
    }

    /// Counts the ways to fill this half, for every choice of columns. Returns `None` if cancelled.
    pub(super) fn count(
        &self,
        stream: &Stream,
        counts: &mut Counts,
        tester: &mut Tester,
    ) -> Option<()> {
        let groups: Vec<_> = stream.groups().collect();
        counts.reset(groups.len(), self.matrix_panels);
        for DenseBlock { block, targets } in &self.blocks {
            tester.load(block, stream)?;
            let starts = targets.map(|panel| counts.start(panel));
            tester.kernel.count_bytes(tester.lookup, &groups, starts, counts.segments_mut());
        }
        counts.assert_exact();
        Some(())
    }
}
