//! The operations on a vector of bytes that keep each lane to itself.
//!
//! They include the usual operators, so a kernel that has one board in each lane reads like the
//! formulas for one board.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use super::LANES;

/// A byte in each lane.
///
/// A comparison gives a *flag* in each lane: all ones where it is true, and 0 where it is false.
///
/// Sums wrap round, so **a true flag counts as −1**. The kernels use this everywhere in place of a
/// branch. `count - flag` adds 1 where the flag is true, and `count + flag` takes 1 away. `value &
/// flag` is the value where the flag is true, and 0 elsewhere.
pub(crate) trait Bytes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    fn to_array(self) -> [u8; LANES];

    /// The unsigned maximum.
    fn larger(self, other: Self) -> Self;

    /// The unsigned minimum.
    fn smaller(self, other: Self) -> Self;

    /// The sum, or 255 if it would be more.
    fn capped_add(self, other: Self) -> Self;

    /// The difference, or 0 if it would be less.
    fn capped_sub(self, other: Self) -> Self;

    /// The absolute value of each signed byte.
    fn magnitude(self) -> Self;

    fn equal(self, other: Self) -> Self;

    /// Compares the bytes as signed numbers. x86-64 has an instruction for this, and none for
    /// unsigned ones.
    fn signed_greater(self, other: Self) -> Self;

    /// Compares the bytes as unsigned numbers.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.larger(other).equal(self)
    }

    /// Takes `if_set` in the lanes where the flag in `self` is true, and `if_clear` in the others.
    fn choose(self, if_set: Self, if_clear: Self) -> Self;

    /// The flags as a number, with bit i for lane i.
    fn mask(self) -> u32;

    /// Uses each byte as an index into `table`. An index of 128 or more gives 0. No index may be
    /// from 16 to 127.
    fn look_up(self, table: &[u8; 16]) -> Self;

    /// The low four bits of each byte, and the high four.
    fn nibbles(self) -> [Self; 2];
}
