use std::fmt;

use super::fields::offset;
use crate::Size;

/// A setting of the [`Reader`](super::Reader), named by the errors and notes that it would settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Reader::size`](super::Reader::size).
    Size,
    /// [`Reader::base`](super::Reader::base).
    Base,
    /// [`Reader::queen_mark`](super::Reader::queen_mark).
    QueenMark,
}

/// Why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    setting: Option<Setting>,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), setting: None }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The setting that would help, if the text is as its writer meant it.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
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

/// An error at a slice of the text, whose line is not yet counted.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    at: &'a str,
    error: ReadError,
}

impl<'a> Fault<'a> {
    pub(super) fn new(at: &'a str, cause: impl ToString) -> Self {
        Self { at, error: ReadError::new(cause) }
    }

    /// `at` is not what was `expected`.
    pub(super) fn stray(at: &'a str, expected: &str) -> Self {
        Self::new(at, format!("expected {expected}, found {}", quoted(at)))
    }

    pub(super) fn other_size(at: &'a str, found: Size, expected: Size) -> Self {
        Self::new(at, format!("this board is {found}, not {expected}")).settled_by(Setting::Size)
    }

    pub(super) fn settled_by(mut self, setting: Setting) -> Self {
        self.error.setting = Some(setting);
        self
    }

    pub(super) fn locate(self, text: &str) -> ReadError {
        ReadError { line: Some(line_number(text, self.at)), ..self.error }
    }
}

pub(super) fn line_number(text: &str, at: &str) -> usize {
    let before = &text[..offset(text, at)];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

/// The start of someone's text, safe to print on a terminal.
pub(super) fn quoted(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(40).collect();
    format!("`{start}{}`", if chars.next().is_some() { "…" } else { "" })
}
