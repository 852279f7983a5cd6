//! A board that was read, with what the user should know about how it was read.

use std::fmt;

use super::{Base, ReaderOption, Result, error_at};
use crate::{Placement, Size, Square};

/// A board that was read. It displays as a description of the form that the text had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) placement: Placement,
    /// The form of the text, in words.
    pub(super) form: &'static str,
    pub(super) base: Option<Base>,
    /// Whether the columns count from the base too. In a list, only the rows do.
    pub(super) has_column_numbers: bool,
    pub(super) shows_size: bool,
    pub(super) notes: Vec<Note>,
}

/// Something that the reader assumed or skipped, which the user should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    option: Option<ReaderOption>,
}

impl Reading {
    /// A board of these `queens`, whose text begins at `start`.
    pub(super) fn new(
        start: &str,
        size: Size,
        queens: Vec<Square>,
        form: &'static str,
    ) -> Result<Self> {
        let placement = Placement::new(size, queens).map_err(|error| error_at(start, error))?;
        Ok(Self {
            placement,
            form,
            base: None,
            has_column_numbers: false,
            shows_size: false,
            notes: Vec::new(),
        })
    }

    pub(super) fn note(&mut self, text: impl ToString, option: impl Into<Option<ReaderOption>>) {
        self.notes.push(Note { text: text.to_string(), option: option.into() });
    }

    /// The base, unless it was only assumed.
    pub(super) fn shown_base(&self) -> Option<Base> {
        let is_assumed = self.notes.iter().any(|note| note.option == Some(ReaderOption::Base));
        if is_assumed { None } else { self.base }
    }

    /// Where its numbers were counted from. Grids and chess squares have none.
    pub fn base(&self) -> Option<Base> {
        self.base
    }

    /// Whether the text draws or states the size, as a grid does and a few squares do not.
    pub fn shows_size(&self) -> bool {
        self.shows_size
    }

    /// The queens.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Gives up the notes, and keeps only the queens.
    pub fn into_placement(self) -> Placement {
        self.placement
    }

    /// What was assumed or skipped.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.form)?;
        if let Some(base) = self.base {
            write!(f, ", counted from {}", base as u32)?;
        }
        Ok(())
    }
}

impl Note {
    /// The option that overrides the assumption.
    pub fn option(&self) -> Option<ReaderOption> {
        self.option
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
