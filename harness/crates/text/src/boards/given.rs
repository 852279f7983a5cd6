//! The boards of a request: text that is still to be read, or squares that need no reading.

use std::fmt::Display;

use nqueens_board::{Placement, ReadError, ReaderOption, Size, Square};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::json::pair;
use crate::value::{self, FromValue, ToValue};
use crate::{Error, Result};

/// One or more boards, or some squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boards {
    /// Text in any form that the reader knows.
    Text(Text),
    /// Squares that need no reading, on a board of any size.
    Squares(Vec<Square>),
    /// Whole boards that need no reading.
    Placed(Vec<Placement>),
}

/// Text that a user typed, or the contents of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    /// The text itself.
    pub text: String,
    /// What errors call the file that it came from.
    pub file: Option<String>,
    /// What to say if it cannot be read. A front end gives this where the text was probably meant
    /// as the name of a file.
    pub if_unreadable: Option<String>,
}

impl Text {
    /// Text that was typed.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Whether it is one word with a name or an extension in it, as the path of a file is.
    pub fn is_like_a_path(&self) -> bool {
        let is_separator =
            |character: char| character.is_whitespace() || "[({,;:=".contains(character);
        // These letters stand for squares in a grid.
        let is_name = |letters: &str| {
            letters.len() >= 3 && letters.contains(|letter| !"qxoQXO".contains(letter))
        };
        let mut words = self.text.split(|character: char| !character.is_ascii_alphabetic());
        !self.text.contains(is_separator) && words.any(is_name)
    }

    /// The problem that a CSPLib `.param` file states.
    pub fn instance(&self) -> Result<nqueens_board::Problem> {
        nqueens_board::read_instance(&self.text)
            .map_err(|error| self.refusal(with_advice(&error, error.option())))
    }

    /// The error for a board that could not be read, with the options that would help.
    pub fn explain(&self, error: &ReadError) -> Error {
        if error.option() == Some(ReaderOption::Form) {
            return self.refusal(format!("{error}. Set --from to the form that you mean"));
        }
        let message = with_advice(error, error.option());
        // Any text that is refused at some line may have been read in the wrong form.
        let may_be_board = error.line().is_some() && !self.text.trim().is_empty();
        self.refusal(with_advice(message, may_be_board.then_some(ReaderOption::Form)))
    }

    fn refusal(&self, message: String) -> Error {
        self.blame(Error::input(self.if_unreadable.as_ref().unwrap_or(&message)))
    }

    /// Says that `error` is about this text, and what to do if its file was not saved as UTF-8.
    pub fn blame(&self, mut error: Error) -> Error {
        if self.text.contains(char::REPLACEMENT_CHARACTER) {
            error = error.advising(
                ". Some characters could not be read, and are shown as \u{fffd}. Save the file as UTF-8",
            );
        }
        match &self.file {
            Some(name) => error.at(name),
            None => error,
        }
    }
}

impl From<Text> for Value {
    fn from(Text { text, file, if_unreadable }: Text) -> Self {
        let mut value = json!({"file": file, "if_unreadable": if_unreadable});
        // It is moved and not copied, as a file can be large.
        value["text"] = Value::String(text);
        value
    }
}

impl FromValue for Text {
    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::Object(_) => serde_json::from_value(value).map_err(Error::input),
            typed => value::text(typed).map(Self::new),
        }
    }
}

impl ToValue for Text {
    fn to_value(&self) -> Value {
        self.text.as_str().into()
    }
}

/// Besides [`Text`], it takes `{"squares": [[row, column], …]}`, and
/// `{"boards": [{"size": 8, "squares": …}, …]}`. These count from 0.
impl FromValue for Boards {
    fn from_value(mut value: Value) -> Result<Self> {
        if let Some(pairs) = value.get_mut("squares") {
            return squares(pairs.take()).map(Self::Squares);
        }
        if let Some(Value::Array(boards)) = value.get_mut("boards") {
            return boards.iter_mut().map(placement).collect::<Result<_>>().map(Self::Placed);
        }
        Text::from_value(value).map(Self::Text)
    }
}

impl ToValue for Boards {
    fn to_value(&self) -> Value {
        let pairs = |squares: &[Square]| Value::from_iter(squares.iter().copied().map(pair));
        let board = |board: &Placement| {
            let size = board.size().to_value();
            json!({"size": size, "squares": pairs(board.squares())})
        };
        match self {
            Self::Text(text) => text.to_value(),
            Self::Squares(squares) => json!({"squares": pairs(squares)}),
            Self::Placed(boards) => json!({"boards": Value::from_iter(boards.iter().map(board))}),
        }
    }
}

fn squares(pairs: Value) -> Result<Vec<Square>> {
    let pairs: Vec<[u32; 2]> = serde_json::from_value(pairs).map_err(|_| {
        Error::input("a square must be a row and a column, and both must be whole numbers from 0")
    })?;
    Ok(pairs.into_iter().map(|[row, column]| Square::new(row, column)).collect())
}

fn placement(board: &mut Value) -> Result<Placement> {
    let mut member = |name| board.get_mut(name).map(Value::take).unwrap_or_default();
    let size = Size::from_value(member("size"))?;
    Placement::new(size, squares(member("squares"))?).map_err(Error::input)
}

/// Adds to `message` the option that would settle what it is about.
pub(super) fn with_advice(message: impl Display, option: Option<ReaderOption>) -> String {
    let advice = match option {
        Some(ReaderOption::Size) => {
            ". If the board has another size, set -n to that size. A size such as 9x8 means 9 \
             rows and 8 columns"
        }
        Some(ReaderOption::Base) => ". Set --base to 0 or 1 to say where the counting starts",
        Some(ReaderOption::QueenMark) => ". Set --queen-mark to say which mark is a queen",
        Some(ReaderOption::Form) => {
            ". If it was read wrongly, set --from to list, pairs, grid or table"
        }
        _ => "",
    };
    format!("{message}{advice}")
}
