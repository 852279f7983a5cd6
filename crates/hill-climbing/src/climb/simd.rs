//! The vector operations that the kernels are written in.
//!
//! A vector has 32 *lanes* of one byte each, and an operation works on all of them at once. The
//! kernels are written once against the [`Simd`] trait, and are compiled for each instruction set
//! in [`levels`]. The right one is chosen when the program runs.
//!
//! Only code that is inlined into [`Simd::enable`] is compiled for the processor's extensions. So
//! the kernels follow three rules that would look odd elsewhere:
//!
//! - Every function that uses vectors is `#[inline(always)]`.
//! - Vector operations stay out of closures, which might not be inlined.
//! - Loops go over ranges of indices, because the compiler does not inline every iterator adapter.

mod bytes;
mod levels;
mod vectors;
mod words;

pub(super) use bytes::Bytes;
#[cfg(target_arch = "x86_64")]
pub(super) use levels::Avx2;
pub(super) use levels::Portable;
pub(super) use words::Words;

/// The bytes in a vector, which is the width of AVX2. Narrower processors use two registers for it.
pub(super) const LANES: usize = 32;

/// The `N` bytes from `first` on.
#[inline(always)]
pub(super) fn window<const N: usize>(bytes: &[u8], first: usize) -> &[u8; N] {
    bytes[first..first + N].try_into().expect("the slice has N bytes")
}

/// An instruction set that this processor has.
///
/// It makes vectors, and has the operations that cross lanes. Those that keep each lane to itself
/// are in [`Bytes`] and [`Words`]. A *mask* is a number whose bit i stands for lane i.
pub(super) trait Simd: Copy + Send + 'static {
    /// A vector of [`LANES`] bytes.
    type Bytes: Bytes;

    /// A vector of [`LANES`] numbers of two bytes each.
    type Words: Words<Bytes = Self::Bytes>;

    /// Whether [`Bytes::look_up`] is one instruction, and not a loop.
    const HAS_LOOK_UP: bool;

    /// Runs `work` with the instruction set switched on.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// A vector with these bytes.
    fn load(self, bytes: &[u8; LANES]) -> Self::Bytes;

    /// A vector with these bytes in both of its halves.
    fn load_twice(self, bytes: &[u8; LANES / 2]) -> Self::Bytes;

    /// A vector with these words.
    fn load_words(self, words: &[u16; LANES]) -> Self::Words;

    /// A vector with the same byte in every lane.
    fn splat(self, byte: u8) -> Self::Bytes;

    /// Each byte as a word.
    fn widen(self, bytes: Self::Bytes) -> Self::Words;

    /// The sum of all lanes.
    fn sum(self, vector: Self::Bytes) -> u32;

    /// The largest byte, in every lane.
    fn spread_max(self, vector: Self::Bytes) -> Self::Bytes;

    /// Copies the byte of each queen's square to every square of its column.
    ///
    /// `squares` holds whole columns of `HEIGHT` bytes, and the first of them is `first_column`.
    /// `rows` has the row of each column's queen, in both of its halves. Each row is under
    /// `HEIGHT`.
    fn spread_rows<const HEIGHT: usize>(
        self,
        squares: Self::Bytes,
        first_column: usize,
        rows: Self::Bytes,
    ) -> Self::Bytes;

    /// The mask of the lanes in which two vectors are equal.
    fn mask_equal(self, left: Self::Bytes, right: Self::Bytes) -> u32;

    /// The mask of the lanes in which `vector` is at most `limit`.
    fn mask_at_most(self, vector: Self::Bytes, limit: Self::Bytes) -> u32;

    /// The number of lanes in which `vector` is at most `limit`.
    fn count_at_most(self, vector: Self::Bytes, limit: Self::Bytes) -> u32;

    /// The mask of the `values` that are above `limit`.
    fn mask_above(self, values: &[i16; LANES], limit: i16) -> u32;

    /// The position of the set bit that has `rank` other set bits below it.
    fn nth_bit(self, word: u64, rank: u32) -> u32;
}
