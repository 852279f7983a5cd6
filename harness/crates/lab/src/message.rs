//! Notes and errors, as the page gets them.
//!
//! The commands mention a field as `--max-steps`, but the page calls that field "Maximum steps".
//! Only the page knows its labels. So a message is sent in pieces, and the page puts the labels in.

use std::fmt::Display;

use nqueens_text::{Error, mentions};
use serde::{Serialize, Serializer};

/// Some words that may mention fields. They serialise as a list of [pieces](mentions::Piece).
#[derive(Clone, Debug)]
pub(crate) struct Message(String);

impl Message {
    pub(crate) fn new(words: impl Display) -> Self {
        Self(words.to_string())
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        mentions::pieces(&self.0).serialize(serializer)
    }
}

/// Why a request gets no answer.
#[derive(Debug, Serialize)]
pub struct Refusal {
    /// The field that is at fault, if it is a single one.
    field: Option<String>,
    cause: Message,
}

impl Refusal {
    /// A refusal that blames no field.
    pub fn new(cause: impl Display) -> Self {
        Self { field: None, cause: Message::new(cause) }
    }

    /// As the page takes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a refusal has only text in it")
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(input) => Self { field: input.field, ..Self::new(input.cause) },
            other => Self::new(other),
        }
    }
}
