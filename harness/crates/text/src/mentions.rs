//! How a message names the fields of a request.
//!
//! A message is written once, for every front end. It mentions a field in the way that the command
//! line does, as `--max-steps`, or with a number as `--max-steps 100`. Python and the lab take the
//! message apart here, and put in their own names. Text between backticks is left alone, because it
//! is the user's own, or a whole command.

use serde::Serialize;

/// A piece of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Piece<'a> {
    /// Words that are the same for everybody.
    Words(&'a str),
    /// The mention of a field.
    Mention {
        /// Its name, such as `max-steps`.
        field: &'a str,
        /// The number, size or time that follows the name, if one does.
        value: Option<&'a str>,
    },
}

/// The pieces of `message`, in order.
pub fn pieces(message: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut words_start = 0;
    let mut is_quoted = false;
    let mut previous = ' ';
    for (index, character) in message.char_indices() {
        is_quoted ^= character == '`';
        let begins_word = previous.is_whitespace() || previous == '(';
        if begins_word
            && !is_quoted
            && index >= words_start
            && let Some((mention, length)) = leading_mention(&message[index..])
        {
            pieces.extend([Piece::Words(&message[words_start..index]), mention]);
            words_start = index + length;
        }
        previous = character;
    }
    pieces.push(Piece::Words(&message[words_start..]));
    pieces.retain(|piece| *piece != Piece::Words(""));
    pieces
}

/// The mention at the start of `text`, and its length in bytes.
fn leading_mention(text: &str) -> Option<(Piece<'_>, usize)> {
    let flag = leading(text, |character| character.is_ascii_lowercase() || character == '-');
    let field = if flag == "-n" { "size" } else { flag.strip_prefix("--")? };
    if !field.starts_with(|first: char| first.is_ascii_lowercase()) {
        return None;
    }
    let value = text[flag.len()..].strip_prefix(' ').and_then(leading_value);
    let length = flag.len() + value.map_or(0, |value| " ".len() + value.len());
    Some((Piece::Mention { field, value }, length))
}

fn leading_value(text: &str) -> Option<&str> {
    let word = leading(text, |character| character.is_alphanumeric() || ".%".contains(character));
    // A full stop ends the sentence, and is not part of the value.
    let value = word.trim_end_matches('.');
    value.starts_with(|first: char| first.is_ascii_digit()).then_some(value)
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    let end = text.find(|character| !belongs(character)).unwrap_or(text.len());
    &text[..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(message: &str) -> String {
        let mark = |piece| match piece {
            Piece::Words(words) => words.to_owned(),
            Piece::Mention { field, value } => format!("<{field}|{}>", value.unwrap_or("")),
        };
        pieces(message).into_iter().map(mark).collect()
    }

    #[test]
    fn a_mention_takes_the_number_that_follows_it() {
        assert_eq!(marked("--max-steps: too few"), "<max-steps|>: too few");
        assert_eq!(marked("(--timeout 2s) or -n 6x10."), "(<timeout|2s>) or <size|6x10>.");
        assert_eq!(marked("leave out --sizes and go"), "leave out <sizes|> and go");
    }

    #[test]
    fn the_users_own_text_is_left_alone() {
        for message in ["`a --seed 1` is unknown", "the row --Q- of a--b.txt", "-1 ---- -none"] {
            assert_eq!(marked(message), message);
        }
    }
}
