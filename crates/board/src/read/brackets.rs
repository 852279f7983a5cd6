//! Nested lists, whichever language printed them.
//!
//! Round, square and curly brackets all mean the same here, and any kind closes any other.

use super::fields::{
    QUOTES, fields, has_at_least, is_blank, is_entry, is_number, is_space, lines_without_remarks,
    only_field, starts_with,
};
use super::slices::{after, starting_at, through};
use super::{Result, error_at, unexpected};

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];

/// The bracketed group with which `text` starts. Brackets within double quotes do not count.
pub(super) fn group(text: &str) -> Result<&str> {
    let mut depth = 0_usize;
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = is_in_string,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' if depth == 1 => return Ok(&text[..=index]),
            b']' | b')' | b'}' => depth -= 1,
            _ => {}
        }
    }
    Err(error_at(text, "a bracket opens here and is never closed"))
}

/// What is inside `text`, if it is one bracketed group.
pub(super) fn inside(text: &str) -> Option<&str> {
    let is_one_group =
        text.starts_with(OPENING) && group(text).is_ok_and(|group| group.len() == text.len());
    is_one_group.then(|| &text[1..text.len() - 1])
}

/// The list in a call such as `array([…], dtype=int8)` or `c(…)`. Any other text is left as it is.
pub(super) fn without_call(text: &str) -> &str {
    let arguments = text.trim_start_matches(is_in_name);
    let is_call = text.starts_with(char::is_alphabetic)
        && arguments.starts_with('(')
        && inside(arguments).is_some();
    if !is_call {
        return text;
    }
    match arguments.find('[') {
        Some(start) => group(&arguments[start..]).unwrap_or(arguments),
        None => arguments,
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "._".contains(character)
}

/// The position that R prints before each line of a vector, as in `[1] 2 4 1 3`.
pub(super) fn r_index(line: &str) -> Option<u32> {
    let (index, rest) = line.trim_start_matches(is_space).strip_prefix('[')?.split_once(']')?;
    let is_vector = rest.starts_with(is_space) && starts_with(rest, is_entry);
    if is_vector { index.parse().ok() } else { None }
}

/// Whether `text` is like `{0: 1, 1: 3}`.
pub(super) fn is_mapping(text: &str) -> bool {
    let is_one_number = |text| only_field(text).is_some_and(is_number);
    let is_key_and_value = |item| {
        str::split_once(item, ':').is_some_and(|(key, value)| {
            is_one_number(key) && !value.contains(':') && is_one_number(value)
        })
    };
    text.contains(':') && text.split(',').filter(|item| !is_blank(item)).all(is_key_and_value)
}

/// The rows, pairs or boards that `text` lists. A flat list has none, and nor has one row of a
/// grid.
pub(super) fn items(text: &str) -> Result<Vec<&str>> {
    let body = inside(text).unwrap_or(text);
    if is_plainly_flat(body) {
        return Ok(Vec::new());
    }
    let has_brackets = body.len() < text.len();

    let Groups { groups, first_field_outside } = Groups::of(body)?;
    // In `[ ][Q][ ]`, the brackets only draw the squares of one row.
    let is_nested = groups.iter().any(|group| has_brackets || !is_one_mark(group));
    if is_nested {
        return match first_field_outside {
            Some(field) => Err(unexpected(field, "a bracketed list")),
            None => Ok(groups),
        };
    }

    // The strings of `["..Q.", "Q..."]` are rows, but those of `["2", "0"]` and `['.', 'Q']` are
    // not.
    let strings: Vec<_> = lines_without_remarks(body)
        .flat_map(|line| line.split(QUOTES).skip(1).step_by(2))
        .collect();
    if strings.len() > 1 && !strings.iter().any(|string| is_one_mark(string) || is_entry(string)) {
        return Ok(strings);
    }

    // MATLAB writes `[0 1; 1 0]`, and MiniZinc writes `[| 0, 1 | 1, 0 |]`.
    let divider = if has_brackets && body.starts_with('|') { '|' } else { ';' };
    let rows = body.split(divider).filter(|row| !is_blank(row));
    if body.trim_matches('|').contains(divider) && rows.clone().all(|row| only_field(row).is_none())
    {
        return Ok(rows.map(str::trim).collect());
    }

    // Spaces separate the pairs of `0,1 1,0`.
    let words = body.split_whitespace();
    let are_pairs =
        words.clone().nth(1).is_some() && words.clone().all(|word| fields(word).count() == 2);
    Ok(if are_pairs { words.collect() } else { Vec::new() })
}

/// Whether `text` is like `1, 3, 0, 2` or `1 3 0 2`. This quick test spares a long list the others.
fn is_plainly_flat(text: &str) -> bool {
    text.as_bytes().windows(2).all(|bytes| matches!(bytes, [b'0'..=b'9' | b' ', _] | [b',', b' ']))
}

/// Whether `text` has at most one character, apart from its punctuation.
fn is_one_mark(text: &str) -> bool {
    fields(text).flat_map(str::chars).nth(1).is_none()
}

/// The bracketed groups at the top level of a text.
struct Groups<'a> {
    groups: Vec<&'a str>,
    first_field_outside: Option<&'a str>,
}

impl<'a> Groups<'a> {
    fn of(mut text: &'a str) -> Result<Self> {
        let first_field = |text: &'a str| lines_without_remarks(text).flat_map(fields).next();
        let mut groups = Vec::new();
        let mut outside = None;
        while let Some(start) = text.find(OPENING) {
            let group = group(&text[start..])?;
            let before_name = text[..start].trim_end_matches(is_in_name);
            let name = after(&text[..start], before_name);
            let group_with_name = through(starting_at(text, name), group);
            if !name.is_empty() && !has_at_least(group, 2) {
                // `np.int64(2)` is one number, and no group.
                outside = outside.or(Some(group_with_name));
            } else {
                outside = outside.or(first_field(before_name));
                groups.push(without_call(group_with_name));
            }
            text = after(text, group);
        }
        Ok(Self { groups, first_field_outside: outside.or_else(|| first_field(text)) })
    }
}
