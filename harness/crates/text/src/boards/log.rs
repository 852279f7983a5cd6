//! Finds the boards in a log, such as the output of a program that prints its search.
//!
//! Programs print banners, prompts, tables and lists of costs around their boards. The board reader
//! cannot learn them all, so one rule covers every log:
//!
//! 1. Take the size from the user, or else from the boards that are clear.
//! 2. Skip whatever is not a board of that size.
//! 3. Never skip a damaged board. An earlier board would then be taken for the last.

mod no_board;
mod search;
mod series;
mod size;

use nqueens_board::{Placement, ReadError, Reader, ReaderOption, Reading, Size};

pub use self::no_board::NoBoard;
use self::search::{Found, Search, lines_of};
use self::size::ClearBoards;
use super::{ReadingOptions, Text};
use crate::show::{counted, excerpt};
use crate::{Error, Result};

/// How often the search for the last board may read each byte before it gives up. The limit keeps
/// the time linear for a long output that has no board.
const READINGS_FOR_LAST: usize = 4;
/// The same limit for the search for all boards. It is higher, because that search must go through
/// the whole text, and tries each line as each row of a grid.
const READINGS_FOR_ALL: usize = 100;
/// The boards of a log are all held in memory. So a longer text must have nothing but boards.
const MAX_LOG_BYTES: usize = 16 << 20;

/// `text` without the codes that colour it in a terminal.
pub fn without_colours(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// The last board of this `size` in `text`. It has a column for each queen.
pub fn last_board(text: &str, size: Size) -> Result<Placement, NoBoard> {
    let found = Search::new(Reader::new(), size, text, READINGS_FOR_LAST).last(&lines_of(text));
    found.ok_or(NoBoard::Absent)?.board.map(Reading::into_placement)
}

/// Reads text that is known to be the row of each column's queen.
pub fn read_list(list: &str, size: Size) -> Result<Placement, NoBoard> {
    Search::new(Reader::new(), size, list, 1).read_list(list).map(Reading::into_placement)
}

/// A text that a user gave, which may be a log.
#[derive(Debug)]
pub struct Log<'a> {
    given: &'a Text,
    options: ReadingOptions,
    size: Option<Size>,
}

/// The boards of a log, and a note that says how much was skipped.
#[derive(Debug)]
pub struct LoggedBoards {
    /// The boards, in order. There is at least one.
    pub boards: Vec<Reading>,
    /// A note that counts the skipped lines, and quotes the first.
    pub note: String,
}

impl<'a> Log<'a> {
    /// A log of boards of this `size`. If that is `None`, it is taken from the boards.
    pub fn new(given: &'a Text, options: ReadingOptions, size: Option<Size>) -> Self {
        Self { given, options, size }
    }

    /// The last board.
    pub fn last(&self) -> Result<Reading> {
        let text = without_colours(&self.given.text);
        let lines = lines_of(&text);
        let reader = self.options.reader(None);
        let size = self.size.or_else(|| ClearBoards::in_log(reader, &lines).size_of_answer());
        let found =
            size.and_then(|size| Search::new(reader, size, &text, READINGS_FOR_LAST).last(&lines));
        match found {
            Some(Found { board: Ok(board), .. }) => Ok(board),
            Some(Found { board: Err(NoBoard::Damaged(cause)), lines: place }) => {
                Err(self.damaged_board(&text, lines[place.start], &cause))
            }
            // The reader also knows the forms that no log has, such as a picture or a few squares.
            _ => {
                let last = self.options.reader(self.size).boards(&text).last();
                let last = last.expect("the reader gives a board or an error");
                last.map_err(|error| self.given.explain(&error))
            }
        }
    }

    /// Every board, if the text is a log. The caller has tried the board reader on the whole text,
    /// and gives any `error` from that. The text is a log if the reader stopped at something that
    /// is no board, or if it would take a list of costs for a board. Otherwise this is `None`, and
    /// the reader's answer stands.
    pub fn boards_among_other_text(
        &self,
        error: Option<&ReadError>,
    ) -> Result<Option<LoggedBoards>> {
        let is_log = match error {
            // Skipping would hide a doubt that only the user can settle.
            Some(error) => !matches!(error.option(), Some(ReaderOption::Base | ReaderOption::Form)),
            None => self.given.text.split(['\n', '\r']).any(series::is_labelled_as_series),
        };
        if !is_log || self.given.text.len() > MAX_LOG_BYTES {
            return Ok(None);
        }
        let text = without_colours(&self.given.text);
        let lines = lines_of(&text);
        let reader = self.options.reader(None);
        let Some(size) = self.size.or_else(|| ClearBoards::in_log(reader, &lines).only_size())
        else {
            return Ok(None);
        };

        let mut search = Search::new(reader, size, &text, READINGS_FOR_ALL);
        let mut boards = Vec::new();
        let mut skipped = Vec::new();
        let mut unread = lines.as_slice();
        while let Some(found) = search.last(unread) {
            match found.board {
                Ok(board) => boards.push(board),
                Err(NoBoard::Damaged(cause)) if is_about_other_text(error, &text) => {
                    return Err(self.damaged_board(&text, unread[found.lines.start], &cause));
                }
                Err(_) => return Ok(None),
            }
            skipped.extend(unread[found.lines.end..].iter().rev().copied());
            unread = &unread[..found.lines.start];
        }
        skipped.extend(unread.iter().rev().copied());
        // A list with no label may be a board that has lost an entry. It must not be skipped.
        let is_other_size = |line: &str| {
            self.size.is_some() && reader.board(line).is_ok_and(|board| size::is_clear(&board))
        };
        let may_hide_board =
            skipped.iter().any(|line| size::is_bare_list(line) && !is_other_size(line));
        // With no line to skip, a byte that could not be decoded is part of a board.
        let is_garbled = skipped.is_empty() && text.contains(char::REPLACEMENT_CHARACTER);
        if boards.is_empty() || search.has_given_up() || may_hide_board || is_garbled {
            return Ok(None);
        }
        boards.reverse();
        let note = match skipped.last() {
            Some(first) => format!(
                "skipped {} with no {size} board. The first is line {}: `{}`",
                counted(skipped.len() as u64, "line"),
                line_number(&text, first),
                excerpt(first.trim())
            ),
            None => format!("skipped everything that is not a board of {size}"),
        };
        Ok(Some(LoggedBoards { boards, note }))
    }

    fn damaged_board(&self, text: &str, line: &str, cause: &str) -> Error {
        let error = Error::input(format_args!("this board is damaged: {cause}"));
        self.given.blame(error.at(format_args!("line {}", line_number(text, line))))
    }
}

/// Whether the board reader stopped with an `error` at a line of words or statistics. Otherwise it
/// stopped at the damaged board itself, and its error says more exactly what is wrong.
fn is_about_other_text(error: Option<&ReadError>, text: &str) -> bool {
    let Some(number) = error.and_then(ReadError::line) else { return true };
    let text = text.replace("\r\n", "\n");
    let line = text.split(['\n', '\r']).nth(number - 1).unwrap_or_default();
    // A shorter word, such as `one` or `x`, may be the mistyped entry of a board.
    let is_word = |letters: &str| letters.chars().count() > 3;
    line.contains('%') || line.split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// The number, from 1, of a `line` that is a slice of `text`.
fn line_number(text: &str, line: &str) -> usize {
    let before = &text[..line.as_ptr().addr() - text.as_ptr().addr()];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}
