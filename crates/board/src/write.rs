//! Writing boards. Each notation says enough for [`Reader`](crate::Reader) to get the board back.

mod buffer;
mod columns;
mod frames;
mod rows;
mod svg;

use std::fmt;

use crate::BoardView;
use buffer::Buffer;
use rows::Marks;
pub use svg::Picture;

/// A way to write a board. Where the queens do not show the size, it is written too: `# 6x10` above
/// a grid or a matrix, and `on 6x10` after a list or chess squares.
///
/// ```
/// use nqueens_board::{Board, Notation};
///
/// let board = Board::new(vec![1, 3, 0, 2])?;
/// assert_eq!(board.view().written(Notation::Algebraic).to_string(), "a3 b1 c4 d2");
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Lines of `Q` and `.`.
    #[default]
    Grid,
    /// The row of each column's queen, as in `[1, 3, 0, 2]`. If some queens share a column, or
    /// nearly all the columns are empty, it is a list of `(row, column)` pairs.
    List,
    /// Lines of `1` and `0`.
    Matrix,
    /// Chess squares, as in `a3 b1 c4 d2`. Rank 1 is the bottom row, and `aa` follows `z`.
    Algebraic,
    /// Forsyth–Edwards notation, as in `2Q1/Q3/3Q/1Q2 w - - 0 1`.
    Fen,
    /// An object with `board_size` and `board`, and `squares` unless each column has one queen.
    Json,
    /// A [`Picture`], with attacks marked.
    Svg,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] =
        &[Self::Grid, Self::List, Self::Matrix, Self::Algebraic, Self::Fen, Self::Json, Self::Svg];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::List => "list",
            Self::Matrix => "matrix",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    /// Whether a board takes one line. Other boards need an empty line between them.
    pub fn is_one_line(self) -> bool {
        !matches!(self, Self::Grid | Self::Matrix | Self::Svg)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl BoardView<'_> {
    /// The board in `notation`, with no final newline. The text is made as it is written, so a
    /// board of any size is written in full.
    pub fn written(self, notation: Notation) -> impl fmt::Display {
        Written(self, notation)
    }
}

/// A grid without its size.
pub(crate) fn bare_grid(f: &mut fmt::Formatter<'_>, board: BoardView<'_>) -> fmt::Result {
    let mut out = Buffer::new(f);
    rows::squares(&mut out, board, Marks::GRID)?;
    out.flush()
}

struct Written<'a>(BoardView<'a>, Notation);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(board, notation) = *self;
        let out = &mut Buffer::new(f);
        match notation {
            Notation::Grid => rows::grid(out, board, Marks::GRID),
            Notation::Matrix => rows::grid(out, board, Marks::MATRIX),
            Notation::Fen => rows::fen(out, board),
            Notation::List => columns::in_order(out, board, columns::list),
            Notation::Algebraic => columns::in_order(out, board, columns::algebraic),
            Notation::Json => columns::in_order(out, board, columns::json),
            Notation::Svg => Picture::new(board).write(out),
        }?;
        out.flush()
    }
}
