//! Finds the boards in a JSON object, such as the result of a search.
//!
//! Only the keys are parsed here. The values that hold boards are handed on as text. So they may
//! have any form that the reader knows, and an error in one still has its line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::fields::{count, is_entry};
use super::slices::{lines, offset};
use super::{Base, Result, error_at, quoted, unexpected};
use crate::Size;

/// Parts of the keys under which other programs keep a board.
const BOARD_WORDS: [&str; 6] = ["queen", "board", "solution", "position", "state", "placement"];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether `text` starts like a JSON object, or like an array of them. `{0: 1}` does not.
pub(super) fn is_json(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let Some(members) = object.strip_prefix('{') else { return false };
    let Some(key) = members.trim_start().strip_prefix('"') else { return false };
    key.split_once('"').is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// What an object, or an array of them, says about boards.
pub(super) struct Contents<'a> {
    /// The values that may be boards, or may hold some.
    pub(super) values: Vec<&'a str>,
    pub(super) size: Option<Size>,
    pub(super) base: Option<Base>,
}

pub(super) fn contents(text: &str) -> Result<Contents<'_>> {
    if text.starts_with('[') {
        return Ok(Contents { values: items(text)?, size: None, base: None });
    }
    let object: Object<'_> = parse(text)?;
    let value = |key| object.get(key).map(|value| value.get()).filter(|&value| value != "null");

    let mut size = None;
    if let Some(written) = value("board_size") {
        let parsed = written.trim_matches('"').parse();
        size = Some(parsed.map_err(|_| unexpected(written, "a size such as 8x8"))?);
    }
    // Only the harness writes `board_size`, and the harness counts from 0.
    let is_from_harness = size.is_some();
    let base = is_from_harness.then_some(Base::Zero);

    let values = if let Some(boards) = value("boards") {
        items(boards)?
    } else if let Some(board) = value("squares").or(value("board")) {
        vec![board]
    } else if object.contains_key("board") {
        // A trace has null for a board that is too large to keep.
        Vec::new()
    } else {
        let side = value("size").or(value("n"));
        size = size.or(side.and_then(|side| side.parse().ok()));
        boards_under_other_keys(text, &object, is_from_harness)?
    };
    Ok(Contents { values, size, base })
}

/// A member of an object whose value is a list or another object.
struct Member<'a, 'k> {
    key: &'k str,
    value: &'a str,
}

impl Member<'_, '_> {
    fn entries(&self) -> usize {
        count(self.value, is_entry)
    }
}

fn names_board(key: &str) -> bool {
    key == "q" || BOARD_WORDS.iter().any(|word| key.to_lowercase().contains(word))
}

/// The only list in another program's object, or else the lists that are named like a board.
fn boards_under_other_keys<'a>(
    text: &'a str,
    object: &Object<'a>,
    is_from_harness: bool,
) -> Result<Vec<&'a str>> {
    let members = object.iter().map(|(key, value)| Member { key, value: value.get() });
    let lists: Vec<_> =
        members.clone().filter(|member| member.value.starts_with(['[', '{'])).collect();
    // Beside `"solution": null`, the only list is something else, such as the costs.
    let has_null_board =
        members.clone().any(|member| names_board(member.key) && member.value == "null");
    let needs_name = is_from_harness || has_null_board || lists.len() > 1;

    let mut boards: Vec<_> =
        lists.iter().filter(|list| !needs_name || names_board(list.key)).collect();
    boards.sort_by_key(|board| offset(text, board.value));

    // A record may have both its first board and its last, but then they are equally long.
    let no_board = || error_at(text, "this JSON has no board under `board`, `boards` or `squares`");
    let first = boards.first().ok_or_else(no_board)?;
    let entries = first.entries();
    if boards.iter().any(|board| board.entries() != entries) {
        return Err(no_board());
    }
    let may_be_board_too = |list: &&Member<'_, '_>| {
        list.key != first.key
            && !names_board(list.key)
            && list.value.starts_with('[')
            && list.entries() == entries
    };
    if let Some(other) = lists.iter().find(may_be_board_too) {
        let one = quoted(first.key);
        let other = quoted(other.key);
        let cause = format!("the board may be {one} or {other}. Rename the right one to `board`");
        return Err(error_at(text, cause));
    }
    Ok(boards.iter().map(|board| board.value).collect())
}

/// The text of each item of an array.
fn items(array: &str) -> Result<Vec<&str>> {
    let items: Vec<&RawValue> = parse(array)?;
    Ok(items.into_iter().map(RawValue::get).collect())
}

fn parse<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        // serde_json counts lines from the start of this value, and not of the user's text.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let line = lines(text).nth(error.line().saturating_sub(1)).unwrap_or(text);
        // The cause can quote a whole string of the text, so it is cut short.
        error_at(line, format!("this JSON cannot be read: {cause:.100}"))
    })
}
