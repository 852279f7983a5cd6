//! Small pieces of English that several parts of the report use.

use nqueens_text::show::{counted, grouped};

use crate::lists::group_by;
use crate::measure::TIME_MARGIN;
use crate::study::Entry;

/// Writes `a, b or c`, where the `conjunction` is "or". If there are more than `limit` names, the
/// last place counts the others, as in `a or 4 other settings`. `noun` is then "other setting".
pub(crate) fn listed(
    mut names: Vec<String>,
    conjunction: &str,
    limit: usize,
    noun: &str,
) -> String {
    if names.len() > limit {
        let others = names.split_off(limit - 1);
        names.push(counted(others.len() as u64, noun));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) }
}

/// Lists the different names of `entries` with "or", if there are any.
pub(crate) fn any_of_the_settings(entries: &[&Entry<'_>], limit: usize) -> Option<String> {
    if entries.is_empty() {
        return None;
    }
    let by_name = group_by(entries, |entry| &entry.name);
    let names = by_name.iter().map(|(name, _)| format!("`{name}`")).collect();
    Some(listed(names, "or", limit, "other setting"))
}

/// The margin within which two times are never told apart, as in `20%`.
pub(crate) fn time_margin() -> String {
    format!("{:.0}%", 100.0 * TIME_MARGIN)
}

/// A number of trials that is only a guess.
pub(crate) fn about_trials(trials: u64) -> String {
    match trials {
        ..1_000_000 => format!("about {} trials", grouped(trials)),
        1_000_000..1_000_000_000 => format!("about {} million trials", trials as f64 / 1e6),
        _ => "over a billion trials".to_owned(),
    }
}

/// `words`, as the start of a sentence or a heading.
pub(crate) fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// `name`, as the name of a file or an anchor. It may hold the name of a parameter, which can be
/// any text.
pub(crate) fn slug(name: &str) -> String {
    /// This leaves room for an extension and more, within the 255 bytes that file systems allow.
    const MAX_LENGTH: usize = 120;
    let words: Vec<&str> = name
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").chars().take(MAX_LENGTH).collect()
}
