//! The sizes of the pieces in which the kernels add up counts.

use super::slices::{BYTES, LANES};

/// A *strip* is this many neighbouring groups, which are counted side by side. Their 16-bit counts
/// fill one AVX2 vector.
pub(super) const STRIP: usize = 16;

/// The part of one row of a [matrix](super::counts) that lies in one strip.
pub(super) type Segment = [u16; STRIP];

/// The strips in a block of the dense method, where each group of a strip has one byte.
pub(super) const STRIPS: usize = BYTES / STRIP;

/// The lanes in a *nibble*, which is half a byte. In the filtered method they belong to one group.
pub(super) const NIBBLE: usize = 4;

/// The nibbles in a block.
pub(super) const NIBBLES: usize = LANES / NIBBLE;
