//! The harness's messages, with Python's names for the fields.
//!
//! A message mentions a field as the command line does: `--max-steps 100`. Every error, note and
//! warning passes through here, and then says `max_steps=100`.

use nqueens_text::fields::SET;
use nqueens_text::mentions::{Piece, pieces};
use pyo3::prelude::*;

/// The keyword of a command that stands for `field`.
pub(crate) fn command_keyword(field: &str) -> String {
    match field {
        "size" => "n".to_owned(),
        // This flag of `count` is a function of its own.
        "approximate" => "nq.approximate_count".to_owned(),
        _ => board_keyword(field),
    }
}

/// The keyword of `Board` that stands for `field`. There the size is not called `n`.
pub(crate) fn board_keyword(field: &str) -> String {
    // `from` is a reserved word in Python.
    if field == "from" { "from_".to_owned() } else { field.replace('-', "_") }
}

/// A command's message, with keywords in place of flags.
#[pyfunction]
pub(crate) fn in_python(message: &str) -> String {
    reworded(message, command_keyword)
}

/// The same for a message about a program. Its indented lines are the program's command or output,
/// so the flags in them are not ours.
pub(crate) fn around_quotes_in_python(message: &str) -> String {
    let reword = |line: &str| if line.starts_with(' ') { line.to_owned() } else { in_python(line) };
    message.split_inclusive('\n').map(reword).collect()
}

/// `message`, with what `keyword` calls each field that it mentions.
pub(crate) fn reworded(message: &str, keyword: fn(&str) -> String) -> String {
    let mut text = String::new();
    let mut pieces = pieces(message).into_iter().peekable();
    while let Some(piece) = pieces.next() {
        match piece {
            Piece::Words(words) => text += words,
            Piece::Mention { field, value: Some(value) } => {
                text += &format!("`{}={}`", keyword(field), literal(value));
            }
            Piece::Mention { field, value: None } => {
                if field == SET
                    && let Some(Piece::Words(words)) = pieces.peek_mut()
                    && let Some(entry) = take_parameter(words)
                {
                    text += &format!("`{SET}={{{entry}}}`");
                } else {
                    text += &format!("`{}`", keyword(field));
                }
            }
        }
    }
    text
}

/// Takes a ` key=value` from the start of `words`, and writes it as an entry of a dict.
fn take_parameter(words: &mut &str) -> Option<String> {
    let rest = words.strip_prefix(' ')?;
    let assignment = rest.split_whitespace().next()?.trim_end_matches([',', ';', '.']);
    let (key, value) = assignment.split_once('=')?;
    *words = rest.strip_prefix(assignment)?;
    Some(format!("\"{key}\": {}", literal(value)))
}

/// A number stays as it is. A value such as `2s` or `6x10` is a string in Python.
fn literal(value: &str) -> String {
    if value.parse::<f64>().is_ok() { value.to_owned() } else { format!("\"{value}\"") }
}
