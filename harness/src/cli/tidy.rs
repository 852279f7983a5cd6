//! Tidies a command line before clap reads it, so that people can type it in their own ways.

use std::ffi::OsString;

use nqueens_text::names;

/// Spells flags such as `--Summary_Only` in the standard way, and rejoins a list that the shell
/// split at the spaces after its commas.
pub(super) fn arguments(typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut tidy: Vec<OsString> = Vec::new();
    let mut typed = typed.peekable();
    while let Some(argument) = typed.next_if(|argument| argument != "--") {
        let text = argument.to_str().unwrap_or_default();
        if let Some(list) = tidy.last_mut()
            && list.as_encoded_bytes().ends_with(b",")
            && !argument.as_encoded_bytes().starts_with(b"-")
        {
            list.push(argument);
        } else if is_dashed_board(text) {
            // A space in front keeps it from being taken for a flag.
            tidy.push(format!(" {text}").into());
        } else {
            tidy.push(standard_flag(text).map_or(argument, OsString::from));
        }
    }
    tidy.extend(typed);
    tidy
}

/// Whether `argument` is a board such as `-1 3 0 2` or `- Q - -`, and not a flag or a number.
fn is_dashed_board(argument: &str) -> bool {
    let first_line = argument.lines().next().unwrap_or_default();
    // These letters stand for squares in a grid.
    let begins_name = |first: char| first.is_alphabetic() && !"qxoQXO".contains(first);
    let has_word =
        first_line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let is_flag = has_word || first_line.trim_start_matches('-').starts_with(begins_name);
    first_line.starts_with('-') && !is_flag && argument.contains([' ', ',', ';', '\t', '\n'])
}

/// `--summary-only` for `--Summary_Only`, or `None` if `argument` is not a long flag.
fn standard_flag(argument: &str) -> Option<String> {
    let (flag, value) = argument.split_at(argument.find('=').unwrap_or(argument.len()));
    let name = flag.strip_prefix("--")?;
    // A pasted grid can begin with dashes too.
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphabetic());
    if !name.split(['-', '_']).all(is_word) {
        return None;
    }
    Some(format!("--{}{value}", names::normalise(name)))
}
