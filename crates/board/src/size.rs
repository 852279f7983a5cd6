//! The size of a board, and the lines that cross it.

use std::fmt;
use std::str::FromStr;

use crate::Square;

/// What stands between the rows and the columns of a size. The last is all that is left of a `×`
/// that Windows saved in one byte.
pub(crate) const TIMES: [char; 4] = ['x', 'X', '×', char::REPLACEMENT_CHARACTER];

/// A board's rows and columns, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// use nqueens_board::Size;
///
/// assert_eq!("6x10".parse(), Size::new(6, 10));
/// assert_eq!("8".parse::<Size>()?.to_string(), "8x8");
/// # Ok::<(), nqueens_board::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u32,
    columns: u32,
}

/// Why something is not a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0.
    #[error("a board needs at least 1 row and 1 column")]
    Empty,
    /// A side is longer than [`Size::MAX_SIDE`].
    #[error("this board is too large. A board can have up to {} rows and columns", Size::MAX_SIDE)]
    TooLarge,
    /// The text is neither `8` nor `6x10`.
    #[error("`{0}` is not the size of a board. Write 8, or 6x10 for 6 rows and 10 columns")]
    Unreadable(String),
}

impl Size {
    /// The most rows, or columns, that a board can have. With this limit, the number of any
    /// diagonal fits in 32 bits.
    pub const MAX_SIDE: u32 = 1_000_000_000;

    /// The directions in which a queen attacks: along its row, its column and its two diagonals.
    pub(crate) const DIRECTIONS: usize = 4;

    /// A rectangle.
    pub fn new(rows: u32, columns: u32) -> Result<Self, SizeError> {
        if rows.min(columns) == 0 {
            Err(SizeError::Empty)
        } else if rows.max(columns) > Self::MAX_SIDE {
            Err(SizeError::TooLarge)
        } else {
            Ok(Self { rows, columns })
        }
    }

    /// A square of `side` rows and columns.
    pub fn square(side: u32) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> u32 {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> u32 {
        self.columns
    }

    /// The smaller of rows and columns.
    #[inline]
    pub fn shorter_side(self) -> u32 {
        self.rows.min(self.columns)
    }

    /// The larger of rows and columns.
    #[inline]
    pub fn longer_side(self) -> u32 {
        self.rows.max(self.columns)
    }

    /// The number of squares.
    #[inline]
    pub fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }

    /// Whether there are as many rows as columns.
    #[inline]
    pub fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// Whether `square` is on the board.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }

    /// The indices of the row, column, rising diagonal and falling diagonal through `square`.
    #[inline]
    pub(crate) fn lines_through(self, Square { row, column }: Square) -> [u32; Self::DIRECTIONS] {
        [row, column, row + column, row + (self.columns - 1 - column)]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |digits: &str| {
            digits.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
                std::num::IntErrorKind::PosOverflow => SizeError::TooLarge,
                _ => SizeError::Unreadable(text.to_owned()),
            })
        };
        let (rows, columns) = text.split_once(TIMES).unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}
