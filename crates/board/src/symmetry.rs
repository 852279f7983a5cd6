//! Turning and reflecting a board.
//!
//! A symmetry keeps every attack as it is, so it takes each solution to another solution.

use crate::{Size, Square};

/// One of the eight ways to turn or reflect a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Exchanges left and right.
    Mirror,
    /// Exchanges top and bottom.
    Flip,
    /// Turns by 180°.
    HalfTurn,
    /// Turns by 90° clockwise.
    QuarterTurn,
    /// Turns by 90° anticlockwise.
    ThreeQuarterTurn,
    /// Reflects in the diagonal through the top left corner.
    Transpose,
    /// Reflects in the diagonal through the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// The symmetries that map a board onto itself: eight for a square, four for a rectangle.
    pub fn of(size: Size) -> &'static [Self] {
        use Symmetry::*;
        let all = &[
            Identity,
            Mirror,
            Flip,
            HalfTurn,
            QuarterTurn,
            ThreeQuarterTurn,
            Transpose,
            AntiTranspose,
        ];
        // The last four exchange the rows with the columns.
        if size.is_square() { all } else { &all[..4] }
    }

    /// Where `square`, which must be on a board of `size`, ends up.
    #[inline]
    pub fn apply(self, size: Size, Square { row, column }: Square) -> Square {
        let from_bottom = size.rows() - 1 - row;
        let from_right = size.columns() - 1 - column;
        match self {
            Self::Identity => Square::new(row, column),
            Self::Mirror => Square::new(row, from_right),
            Self::Flip => Square::new(from_bottom, column),
            Self::HalfTurn => Square::new(from_bottom, from_right),
            Self::QuarterTurn => Square::new(column, from_bottom),
            Self::ThreeQuarterTurn => Square::new(from_right, row),
            Self::Transpose => Square::new(column, row),
            Self::AntiTranspose => Square::new(from_right, from_bottom),
        }
    }
}
