//! Sets of rows or columns, with one bit for each. A search is compiled for three widths of mask.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

/// The most rows, or columns, that backtracking takes, not counting those of fixed queens.
pub const MAX_SIDE: u32 = u128::BITS;

/// Evaluates an expression with `M` as the narrowest mask that covers a size. Each halving of the
/// width doubles the lines in a vector.
macro_rules! with_mask_for {
    ($size:expr, $mask:ident => $body:expr) => {
        match $size.longer_side() {
            ..=32 => {
                type $mask = u32;
                $body
            }
            33..=64 => {
                type $mask = u64;
                $body
            }
            _ => {
                type $mask = u128;
                $body
            }
        }
    };
}

pub(crate) use with_mask_for;

/// A set of indices below [`BITS`](Self::BITS).
pub(crate) trait Mask:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const BITS: u32;
    const EMPTY: Self;

    /// The members of `set` that fit.
    fn narrow(set: u128) -> Self;
    fn len(self) -> u32;
    /// The smallest member of a set that has one.
    fn first(self) -> u32;
    /// The largest member of a set that has one.
    fn last(self) -> u32;
    fn without_first(self) -> Self;

    #[inline(always)]
    fn only(index: u32) -> Self {
        Self::narrow(1) << index
    }

    /// [`only`](Self::only) or empty, without a branch.
    #[inline(always)]
    fn only_if(condition: bool, index: u32) -> Self {
        Self::narrow(condition.into()) << index
    }

    /// The places that a queen at `place` attacks on a line `gap` away from its own.
    #[inline(always)]
    fn attacked(place: u32, gap: u32) -> Self {
        let queen = Self::only(place);
        queen | queen << gap | queen >> gap
    }

    /// Every index below `end`.
    #[inline(always)]
    fn below(end: u32) -> Self {
        if end == 0 { Self::EMPTY } else { !Self::EMPTY >> (Self::BITS - end) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn contains(self, index: u32) -> bool {
        !(self & Self::only(index)).is_empty()
    }

    /// The members, smallest first.
    #[inline(always)]
    fn members(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }
}

macro_rules! impl_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const BITS: u32 = <$word>::BITS;
            const EMPTY: Self = 0;

            #[inline(always)]
            fn narrow(set: u128) -> Self {
                set as Self
            }

            #[inline(always)]
            fn len(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn last(self) -> u32 {
                self.ilog2()
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

impl_mask!(u32, u64, u128);

/// What the queens of earlier columns attack in the current one: the marks of their rows and of
/// their two diagonals, which move by one row with each column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attacks<M> {
    rows: M,
    rising: M,
    falling: M,
}

impl<M: Mask> Attacks<M> {
    /// Adds a queen on `row` of the current column.
    #[inline(always)]
    pub(crate) fn with(self, row: u32) -> Self {
        let bit = M::only(row);
        Self { rows: self.rows | bit, rising: self.rising | bit, falling: self.falling | bit }
    }

    /// Moves `columns` to the right.
    #[inline(always)]
    pub(crate) fn after(self, columns: u32) -> Self {
        Self { rising: self.rising >> columns, falling: self.falling << columns, ..self }
    }

    /// The rows of the current column that are not attacked.
    #[inline(always)]
    pub(crate) fn safe(self) -> M {
        !(self.rows | self.rising | self.falling)
    }
}
