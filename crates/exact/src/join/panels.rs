//! The sizes of the pieces in which the kernels add up counts.

use super::slices::{BYTES, LANES};

/// A *panel* is this many neighbouring groups, which are counted side by side. Their 16-bit counts
/// fill one AVX2 vector.
pub(super) const PANEL: usize = 16;

/// The part of one row of a [matrix](super::counts) that lies in one panel.
pub(super) type Segment = [u16; PANEL];

/// The panels in a block of the dense method, where each group of a panel has one byte.
pub(super) const PANELS: usize = BYTES / PANEL;

/// The lanes in a *nibble*, which is half a byte. In the filtered method they belong to one group.
pub(super) const NIBBLE: usize = 4;

/// The nibbles in a block.
pub(super) const NIBBLES: usize = LANES / NIBBLE;
