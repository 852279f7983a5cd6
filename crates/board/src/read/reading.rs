use std::fmt;

use super::{Base, Setting};
use crate::Placement;

/// A board that was read. It displays as the form that the text had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    placement: Placement,
    form: &'static str,
    base: Option<Base>,
    notes: Vec<Note>,
}

/// Something that the reader assumed or skipped, which the user should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    setting: Option<Setting>,
}

impl Reading {
    pub(super) fn new(placement: Placement, form: &'static str, base: Option<Base>) -> Self {
        Self { placement, form, base, notes: Vec::new() }
    }

    pub(super) fn noting(mut self, note: Option<Note>) -> Self {
        self.note(note);
        self
    }

    pub(super) fn note(&mut self, note: Option<Note>) {
        self.notes.extend(note);
    }

    /// The base, unless it was only assumed.
    pub(super) fn shown_base(&self) -> Option<Base> {
        self.base.filter(|_| self.notes.iter().all(|note| note.setting != Some(Setting::Base)))
    }

    /// Where its numbers were counted from. Grids and chess squares have none.
    pub fn base(&self) -> Option<Base> {
        self.base
    }

    /// The queens.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Takes the queens.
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
        self.base.map_or(Ok(()), |base| write!(f, ", counted from {}", base as u32))
    }
}

impl Note {
    pub(super) fn new(text: impl Into<String>, setting: impl Into<Option<Setting>>) -> Self {
        Self { text: text.into(), setting: setting.into() }
    }

    /// The setting that overrides the assumption.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
