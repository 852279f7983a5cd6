//! The reader's errors, and how each comes to know its line.
//!
//! Counting lines while reading would slow down every text, and most have no error. So an error
//! only remembers the address of the slice that is at fault. Its line is counted once, when the
//! error leaves the reader.

use std::fmt;

use crate::Size;

/// The most characters of the user's text that a message quotes. That is enough to find the place.
const LONGEST_QUOTATION: usize = 40;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// An option of the [`Reader`](super::Reader). An error or a note names the one that would help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReaderOption {
    /// [`Reader::size`](super::Reader::size).
    Size,
    /// [`Reader::base`](super::Reader::base).
    Base,
    /// [`Reader::queen_mark`](super::Reader::queen_mark).
    QueenMark,
    /// [`Reader::form`](super::Reader::form).
    Form,
}

/// Why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    option: Option<ReaderOption>,
    /// The address of the slice that is at fault. It is 0 once the line has been counted.
    address: usize,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), option: None, address: 0 }
    }

    pub(super) fn helped_by(self, option: ReaderOption) -> Self {
        Self { option: Some(option), ..self }
    }

    /// Whether the slice that is at fault starts within `text`.
    pub(super) fn is_within(&self, text: &str) -> bool {
        let start = text.as_ptr().addr();
        (start..=start + text.len()).contains(&self.address)
    }

    /// Counts its line in `text`, which is the whole text that was read.
    pub(super) fn with_line_in(self, text: &str) -> Self {
        Self { line: Some(line_of_address(text, self.address)), address: 0, ..self }
    }

    /// The line that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The option that would help, if the text has no mistake in it.
    pub fn option(&self) -> Option<ReaderOption> {
        self.option
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// The line of `text` on which its `slice` starts, counted from 1.
pub(super) fn line_number(text: &str, slice: &str) -> usize {
    line_of_address(text, slice.as_ptr().addr())
}

fn line_of_address(text: &str, address: usize) -> usize {
    let before = &text[..address.saturating_sub(text.as_ptr().addr())];
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    1 + line_ends
}

/// An error about a `slice` of the text.
pub(super) fn error_at(slice: &str, cause: impl ToString) -> ReadError {
    ReadError { address: slice.as_ptr().addr(), ..ReadError::new(cause) }
}

/// The error for a `slice` of the text that is not what was `expected`.
pub(super) fn unexpected(slice: &str, expected: &str) -> ReadError {
    error_at(slice, format!("expected {expected}, found {}", quoted(slice)))
}

/// The error for a board that begins at `start`, and does not have the size that was given.
pub(super) fn wrong_size(start: &str, found: Size, given: Size) -> ReadError {
    error_at(start, format!("this board is {found}, but it should be {given}"))
        .helped_by(ReaderOption::Size)
}

/// The start of the user's text, in backticks. It is safe to print on a terminal.
pub(super) fn quoted(text: &str) -> String {
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    let mut characters = text.trim().chars().map(printable);
    let start: String = characters.by_ref().take(LONGEST_QUOTATION).collect();
    let ellipsis = if characters.next().is_some() { "…" } else { "" };
    format!("`{start}{ellipsis}`")
}
