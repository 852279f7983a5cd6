//! Reading boards as people and programs write them.
//!
//! [`split`] cuts a text into pieces of one board each, and names each piece's shape. Then [`grid`]
//! or [`coordinates`] finds its queens. All of them work on slices of the text, so a fault only has
//! to point at a slice for its line to be known.

mod brackets;
mod cells;
mod coordinates;
mod encoding;
mod error;
mod fields;
mod grid;
mod instance;
mod json;
mod line;
mod marks;
mod reading;
mod split;

pub use encoding::decode;
pub use error::{ReadError, Setting};
pub use instance::read_instance;
pub use reading::{Note, Reading};

use crate::Size;
use error::Fault;
use split::{Piece, Shape};

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// As in Python and Rust.
    Zero,
    /// As in R and MiniZinc.
    One,
}

/// Reads grids, lists of rows, pairs, chess squares, FEN, JSON and this crate's pictures.
///
/// It decides from the content where that is safe, and says so in the [`Reading`]. Otherwise the
/// error names the [`Setting`] that would settle it.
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
    size: Option<Size>,
    base: Option<Base>,
    queen_mark: Option<char>,
    /// The text is a set of squares, which can be nearly none of the board or nearly all of it.
    any_squares: bool,
}

impl Reader {
    /// The longest text that is read: 128 MiB, enough for a list of 14 million queens.
    pub const MAX_BYTES: usize = 128 << 20;

    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the board's size. A text that shows another is an error.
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

    /// Reads one board, which the text may show in several ways.
    pub fn board(self, text: &str) -> Result<Reading, ReadError> {
        let mut readings = self.readings(text);
        let (_, first) =
            readings.next().unwrap_or_else(|| Err(split::no_board(text).locate(text)))?;
        for reading in readings {
            let (at, reading) = reading?;
            if reading.placement() != first.placement() {
                return Err(Fault::new(at, "a second board starts here; give one").locate(text));
            }
        }
        Ok(first)
    }

    /// Reads every board. There is at least one item, and none after an error.
    pub fn boards(self, text: &str) -> impl Iterator<Item = Result<Reading, ReadError>> {
        self.readings(text).map(|reading| Ok(reading?.1))
    }

    /// Reads a set of squares, such as `b4 d5`. Unlike [`board`](Self::board), it takes two lone
    /// numbers as one square, and a grid may have most of its squares marked.
    pub fn squares(self, text: &str) -> Result<Reading, ReadError> {
        Self { any_squares: true, ..self }.board(text)
    }

    fn readings(self, text: &str) -> impl Iterator<Item = Result<(&str, Reading), ReadError>> {
        let (pieces, mut note, fault) = match split::split(self, text) {
            Ok((pieces, note)) => (pieces, note, None),
            Err(fault) => (Vec::new(), None, Some(fault)),
        };
        let readings = pieces
            .into_iter()
            .map(move |piece| Ok((piece.text, self.piece(&piece)?.noting(note.take()))));
        let results = fault.map(Err).into_iter().chain(readings);
        results.scan(false, move |failed, result| {
            let is_over = std::mem::replace(failed, result.is_err());
            (!is_over).then(|| result.map_err(|fault| fault.locate(text)))
        })
    }

    fn piece<'a>(self, piece: &Piece<'a>) -> Result<Reading, Fault<'a>> {
        let text = piece.text;
        if let (Some(written), Some(given)) = (piece.size, self.size)
            && written != given
        {
            return Err(Fault::other_size(text, written, given));
        }
        let base = if piece.counts_from_zero { Some(Base::Zero) } else { self.base };
        let reader = Self { size: piece.size.or(self.size), base, ..self };
        match &piece.shape {
            Shape::List => coordinates::list(reader, text),
            Shape::Digits => coordinates::digits(reader, text),
            Shape::Pairs { column_first } => coordinates::pairs(reader, text, *column_first),
            Shape::Algebraic => coordinates::algebraic(reader, text),
            Shape::Fen => grid::fen(reader, text),
            Shape::Grid(rows) => grid::read(reader, rows),
        }
    }
}
