//! Counts the queens on parallel lines: the rows, or the diagonals of one direction.
//!
//! Besides the counts, it keeps *windows* of bits, which let a scan look at eight squares at once.

use crate::climb::simd::{Bytes, LANES, Simd};

/// A group is eight neighbouring lines or rows, so that a byte has one bit for each.
pub(super) const GROUP: usize = u8::BITS as usize;

/// A byte for each lane. It is aligned, so that it loads quickly as one vector.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct PerLane(pub(super) [u8; LANES]);

impl PerLane {
    pub(super) const ZERO: Self = Self([0; LANES]);
}

/// One bit for a line, and one for each of the seven lines after it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// A bit is set if its line has a queen.
    pub(super) taken: PerLane,
    /// A bit is set if its line has two queens or more.
    pub(super) shared: PerLane,
}

/// The lines of one direction, in each lane.
///
/// The squares of a column lie on consecutive lines. So the window of the line through its top
/// square covers its first eight squares. Every eighth window from there covers eight more.
pub(super) struct Lines {
    /// The queens on each line. Empty lines follow the real ones, to fill the last group of any
    /// column.
    pub(super) counts: Vec<PerLane>,
    pub(super) windows: Vec<Window>,
    length: usize,
}

impl Lines {
    pub(super) fn new(length: usize) -> Self {
        let empty = Window { taken: PerLane::ZERO, shared: PerLane::ZERO };
        Self {
            counts: vec![PerLane::ZERO; length + GROUP],
            windows: vec![empty; length + GROUP],
            length,
        }
    }

    /// In each lane, moves a queen from one line to another, which may be the same. It renews all
    /// the windows.
    #[inline(always)]
    pub(super) fn shift<S: Simd>(&mut self, simd: S, from: S::Bytes, to: S::Bytes) {
        let zero = simd.splat(0);
        let one = simd.splat(1);
        let mut number = simd.splat(self.length as u8);
        let mut taken = zero;
        let mut shared = zero;
        let counts = &mut self.counts[..self.length];
        let windows = &mut self.windows[..self.length];
        for line in (0..self.length).rev() {
            number = number - one;
            let count = simd.load(&counts[line].0) + number.equal(from) - number.equal(to);
            counts[line].0 = count.to_array();
            // Each window is that of the next line, moved up by one bit, with this line's bit
            // added.
            taken = taken + taken - count.signed_greater(zero);
            shared = shared + shared - count.signed_greater(one);
            windows[line].taken.0 = taken.to_array();
            windows[line].shared.0 = shared.to_array();
        }
    }

    /// Replaces the counts of one lane. Its windows are right again after the next shift.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, counts: &[u8]) {
        for (line, &count) in self.counts[..self.length].iter_mut().zip(counts) {
            line.0[lane] = count;
        }
    }
}
