//! The boards in a trial's record.
//!
//! A trial has a best board, and its solver may hand back another one, or none. `trials.csv` shows
//! the first, and an audit checks the second. Both are stored as the text that people read.

use nqueens_board::{BoardView, Notation};
use nqueens_search::{Answer, Runner};

use crate::leb128;

// The kinds of answer, as they are stored.
const BEST: u8 = 0;
const OTHER: u8 = 1;
const GAVE_UP: u8 = 2;
const UNFINISHED: u8 = 3;

/// The boards of one trial.
///
/// They are stored as the text of the best board, after its length, and then one byte for what the
/// solver returned:
///
/// | Byte | The solver returned |
/// |---|---|
/// | 0 | The best board |
/// | 1 | Another board, which follows in the same way |
/// | 2 | Nothing, because it gave up |
/// | 3 | Nothing, because its budget ended first |
#[derive(Clone, Copy, Debug, Default)]
pub struct Boards<'a> {
    /// The best board that the trial saw.
    pub best: &'a str,
    /// The board that the solver handed back.
    pub returned: Option<&'a str>,
    /// Whether the solver said that it had found no solution.
    pub gave_up: bool,
}

impl<'a> Boards<'a> {
    /// Adds the boards of the latest trial of `runner` to `out`.
    pub(crate) fn encode(runner: &dyn Runner, out: &mut Vec<u8>) {
        let best = board_as_text(runner.board());
        leb128::encode_bytes(best.as_bytes(), out);
        match runner.answer() {
            Answer::Best => out.push(BEST),
            Answer::GaveUp => out.push(GAVE_UP),
            Answer::Unfinished => out.push(UNFINISHED),
            Answer::Other(board) => {
                out.push(OTHER);
                leb128::encode_bytes(board_as_text(board).as_bytes(), out);
            }
        }
    }

    /// Takes one trial's boards off the front of `bytes`.
    pub(crate) fn decode(bytes: &mut &'a [u8]) -> Option<Self> {
        let best = decode_text(bytes)?;
        let kind = *bytes.split_off_first()?;
        let returned = match kind {
            BEST => Some(best),
            OTHER => Some(decode_text(bytes)?),
            _ => None,
        };
        Some(Self { best, returned, gave_up: kind == GAVE_UP })
    }
}

/// The board as a list, such as `[1, 3, 0, 2]`. The notation may add a size, as in `on 4x6`. That
/// is left out, because the combination has the size already.
pub fn board_as_text(board: BoardView<'_>) -> String {
    let mut text = board.written(Notation::List).to_string();
    if let Some(size_start) = text.find(" on ") {
        text.truncate(size_start);
    }
    text
}

fn decode_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(leb128::decode_bytes(bytes)?).ok()
}
