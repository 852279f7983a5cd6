//! Reads boards as people and programs write them.
//!
//! Students paste whatever their program printed, so the reader is lenient. But it must never give
//! a board that the writer did not mean. So it tells of each assumption in a [`Note`], and it
//! refuses a text whose meaning is in doubt. The error then names the [`ReaderOption`] that helps.
//!
//! # Every leniency
//!
//! This list is meant to be complete, and is not meant to grow. A new layout should be met with the
//! one rule for logs, which the harness adds on top of this reader, and not with another guess.
//!
//! **Any text**
//!
//! - A file is UTF-8, or UTF-16 if it starts with a byte-order mark. A byte that is not valid
//!   becomes `�`, which does no harm in a title or a remark.
//! - A line ends with LF, CRLF or CR. Any Unicode space counts as a space.
//! - A number may be written as `2.`, `2.0`, `2e0`, `2L`, `"2"` or `np.int64(2)`. One that is
//!   within a millionth of a whole number counts as that number. `True` is 1, and `False` is 0.
//! - A line may end with `<br>`, or with a remark after `#`, `//`, `%`, `<-` or `←`.
//! - Titles, comments and other lines of words are skipped, with a note. So are lines that hold
//!   only a size, a count or a cost. A line with words that still looks like a list, or like a row
//!   of a grid, is a damaged board. That is an error, which gives its line.
//! - A board may follow a label such as `q =` or `Solution 3:`, a number such as `1:`, or a bullet.
//!   It may stand in a sentence, in a call such as `array(…)`, or in a column of a trace.
//! - A text may hold many boards, one after another or nested in brackets.
//!
//! **A list of each column's row**
//!
//! - Spaces, commas, semicolons, tabs or line ends separate the entries, within any kind of bracket
//!   or none. `2-4-1-3` and `2413` are lists too, and so is a vector that R prints over many lines.
//! - `_`, `.`, `?`, `-1`, `null`, `None`, `nil`, `NA` and `NaN` stand for an empty column. An entry
//!   with nothing in it is an error.
//! - A whole number that touches a list of one number on each line may be something else. It may be
//!   a size if it is above that many entries, or a count if it is below a permutation. Otherwise it
//!   is an entry.
//! - If a text has nothing but 0/1 matrices, a lone `1` is a board of 1x1, with a note.
//!
//! **Pairs**
//!
//! - A pair is a row and a column: `[(1, 0), (3, 1)]`, `1,0 3,1`, one pair on each line, or all the
//!   numbers in one list. A heading such as `column,row` or `x,y` puts the column first.
//! - The column also comes first in `{0: 1, 1: 3}`, `[1/2, 2/4]`, `Q_1 = 2` and a pandas Series.
//! - Pairs may repeat a pattern of words: `queen(2,1).`, `row: 2, col: 1`, `{"row": 2, "col": 1}`,
//!   or `x_2_1 = 1` with a variable for each square. That needs four queens, and a text with no
//!   other board.
//!
//! **A grid or a matrix**
//!
//! - Its squares may touch, or have spaces, commas, tabs, bars or brackets between them. It may
//!   have rules, and labels for its rows and columns. Empty lines may stand between its rows.
//! - It may be nested lists, a list of strings, an array of MiniZinc, or all its rows in one line.
//! - An empty square may be blank. A square may be up to three characters wide. The squares of one
//!   colour may be spaces.
//! - Any number but 0 may stand for a queen, as a weight does.
//! - Square grids of 4x4 or more may follow each other with no line between them.
//!
//! **A table**
//!
//! - Only numbers may stand around the boards: the heading `0,1,2,3` of pandas, a size above pairs,
//!   an index before each list, or a cost of 0 after each permutation.
//! - A heading may say where the boards are: in columns such as `q0,q1,…` or `A,B,…`, or in one
//!   column called `board` or `start`. The other columns are then ignored.
//! - A table of two or more rows needs no heading if each row has its numbers in the same columns,
//!   with remarks before or after them. A remark in double quotes may have several lines.
//!
//! **Other forms**
//!
//! - Chess squares may be in either letter case, and may have the piece first, as in `Qb4`. The
//!   column after `z` is `aa`.
//! - FEN may have any size, and may stand alone or in quotes, as in PGN.
//! - A JSON object has its boards under `boards`, `squares` or `board`. Otherwise its only list is
//!   taken, or the lists with names such as `queens` or `end_state`, if no other list is as long.
//!   `size` or `n` then gives the size.
//! - A SAT model has a variable for each square, row by row.
//! - An SVG picture from this crate lists its queens.
//!
//! # What a text leaves open
//!
//! | Question | How it is decided | Option |
//! |---|---|---|
//! | Do the numbers count from 0 or 1? | A 0 means from 0, and an n means from 1. Both in one board are an error. With neither, a board follows those before it and the next 1,024. Otherwise 0 is assumed, with a note | [`Reader::base`] |
//! | What is the size? | A grid shows it, or the text states it, as in `6x10` or a line `8 8`. Otherwise the board is square, with a column for each entry. A few chess squares are put on 8x8 | [`Reader::size`] |
//! | Is a grid meant to be not square? | Yes, with a note, if it has one mark for empty squares, a queen on every edge, and no more queens than its shorter side. Otherwise it is an error | [`Reader::size`] |
//! | Is `-` in a list an empty column? | Only if the board has a column for it. With no size, it is an error | [`Reader::size`] |
//! | Which mark is a queen? | `Q`, `♛` or `1`. Otherwise it is the one mark among plain empty squares, or the mark that appears n times. Anything less clear is an error | [`Reader::queen_mark`] |
//! | Which form has the text, if two would fit? | The one that is at least eight times as likely as the other. Otherwise it is an error. See [`choose`] | [`Reader::form`] |
//!
//! # The steps
//!
//! 1. [`scan`] goes through the lines. It skips remarks, and gathers the other lines into
//!    [`block`]s. If that finds no board, [`records`] looks for numbers in a pattern of words.
//! 2. [`interpretations`] lists the ways to read a block. Each cuts it into boards of some
//!    [`shape`].
//! 3. [`coordinates`] or [`grid`] reads each of those boards.
//! 4. [`choose`] takes the likeliest interpretation.
//! 5. [`stream`] adds what only the neighbouring boards can show, and hands on one board at a time.
//!
//! Every step works on [`slices`] of the text, and copies none of it. So an error only has to point
//! at a slice, and its line can be worked out at the end.

mod bits;
mod block;
mod brackets;
mod choose;
mod coordinates;
mod delimited;
mod encoding;
mod error;
mod fen;
mod fields;
mod grid;
mod heading;
mod instance;
mod interpretations;
mod json;
mod line;
mod marks;
mod nested;
mod prose;
mod reader;
mod reading;
mod records;
mod scan;
mod shape;
mod slices;
mod stream;
mod symbols;
mod table;
mod wrapped;

pub use encoding::decode;
pub use error::{ReadError, ReaderOption};
pub use instance::read_instance;
pub use reader::{Base, Form, Reader};
pub use reading::{Note, Reading};

use error::{Result, error_at, quoted, unexpected};

/// The fewest queens, or squares in a row of a grid, for which the reader takes a rare layout to be
/// a board. Two or three numbers stand together in any text, and 4x4 is the first size after 1x1
/// that has a solution.
const SMALLEST_CLEAR_SIDE: usize = 4;

/// How many rows are interpreted together, and how many boards are read ahead. It is plenty to show
/// the layout of a file, and it bounds the memory that a long file takes. It is a power of two.
const WINDOW: usize = 1024;
