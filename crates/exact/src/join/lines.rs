//! Sets of rows or columns of a quarter.
//!
//! A quarter has every second row and every second column of the board. Its own lines are numbered
//! 0, 1, 2 and so on, and a set of them is a bit mask.

/// Which lines: 0, 2, 4, … or 1, 3, 5, …
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Parity {
    Even = 0,
    Odd = 1,
}

impl Parity {
    /// How many rows, or columns, of an `n`×`n` board have this parity.
    pub(super) const fn lines(self, n: u32) -> u32 {
        (n + 1 - self as u32) / 2
    }

    /// The place on the board of this parity's `index`-th line.
    pub(super) fn line(self, index: u32) -> u32 {
        2 * index + self as u32
    }
}

/// A subset of the lines of one parity. Sets are ordered by size, then by their bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LineSet {
    len: u8,
    bits: u16,
    /// How many lines there are to choose from.
    out_of: u8,
}

impl LineSet {
    fn new(bits: u32, out_of: u32) -> Self {
        Self { len: bits.count_ones() as u8, bits: bits as u16, out_of: out_of as u8 }
    }

    /// Every subset of `out_of` lines.
    pub(super) fn all(out_of: u32) -> impl Iterator<Item = Self> {
        (0..1 << out_of).map(move |bits| Self::new(bits, out_of))
    }

    /// Every way to choose `len` of `out_of` lines.
    pub(super) fn choose(len: u32, out_of: u32) -> impl Iterator<Item = Self> {
        Self::all(out_of).filter(move |lines| lines.len() == len)
    }

    pub(super) fn len(self) -> u32 {
        self.len.into()
    }

    /// The set as a number below 2 to the power of the number of lines, to index tables.
    pub(super) fn index(self) -> usize {
        self.bits.into()
    }

    /// The lines left over for the other colour.
    pub(super) fn complement(self) -> Self {
        Self::new(u32::from(self.bits) ^ ((1 << self.out_of) - 1), self.out_of.into())
    }

    /// The same lines, counted from the opposite edge.
    pub(super) fn reversed(self) -> Self {
        Self::new(u32::from(self.bits.reverse_bits()) >> (16 - self.out_of), self.out_of.into())
    }

    pub(super) fn iter(self) -> impl Iterator<Item = u32> {
        ones(self.bits.into())
    }
}

/// The positions of the set bits, lowest first.
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
