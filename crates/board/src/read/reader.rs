//! The reader and its options. An option settles something that a text may leave open.
//!
//! The methods that read a text are in [`stream`](super::stream).

use std::str::FromStr;

use super::ReadError;
use crate::Size;

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// As in Python and Rust.
    Zero,
    /// As in R and MiniZinc.
    One,
}

/// A way to read a text that could be read in several. It parses from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The row of each column's queen.
    List,
    /// Two numbers for each queen.
    Pairs,
    /// Every square, in rows or all in one line. It also parses from `matrix`.
    Grid,
    /// Boards with other numbers around them: a heading, a size line, an index or a cost.
    Table,
    /// Chess squares.
    Algebraic,
    /// Forsyth–Edwards notation.
    Fen,
    /// A JSON object, or an array of them.
    Json,
    /// A SAT solver's model, with a variable for each square.
    Sat,
}

impl Form {
    const ALL: [Self; 8] = [
        Self::List,
        Self::Pairs,
        Self::Grid,
        Self::Table,
        Self::Algebraic,
        Self::Fen,
        Self::Json,
        Self::Sat,
    ];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Pairs => "pairs",
            Self::Grid => "grid",
            Self::Table => "table",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Json => "json",
            Self::Sat => "sat",
        }
    }
}

impl FromStr for Form {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let name = text.trim().to_lowercase().replace("matrix", "grid");
        Self::ALL.into_iter().find(|form| form.name() == name).ok_or_else(|| {
            ReadError::new(format!("the forms are {}", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

/// Reads grids, lists of rows, pairs, chess squares, FEN, JSON and this crate's pictures.
///
/// It works out the form and the size from the text, where that is safe. The
/// [`Reading`](crate::Reading) says what it assumed. Where the text could mean two things, the
/// error names the [`ReaderOption`](crate::ReaderOption) that would settle it.
///
/// ```
/// use nqueens_board::Reader;
///
/// let list = Reader::new().board("q = [2, 4, 1, 3]")?;
/// let grid = Reader::new().board("..Q.\nQ...\n...Q\n.Q..")?;
/// assert_eq!(list.placement(), grid.placement());
/// assert_eq!(list.to_string(), "a list of each column's row, counted from 1");
/// # Ok::<(), nqueens_board::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) size: Option<Size>,
    pub(super) base: Option<Base>,
    pub(super) queen_mark: Option<char>,
    pub(super) form: Option<Form>,
    /// Whether the text is a set of squares, and not a board. A set may cover nearly none of the
    /// board, or nearly all of it.
    pub(super) is_set_of_squares: bool,
}

impl Reader {
    /// The longest text that is read: 128 MiB, enough for a list of 14 million queens.
    pub const MAX_BYTES: usize = 128 << 20;

    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the board's size. A text that shows another size is an error.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets where lists and pairs count from. JSON objects and pictures always count from 0.
    pub fn base(self, base: Base) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Sets the mark that stands for a queen in a grid, in either letter case.
    pub fn queen_mark(self, mark: char) -> Self {
        Self { queen_mark: Some(mark), ..self }
    }

    /// Sets the form of the text. A text that cannot be read in that form is an error.
    pub fn form(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }
}
