//! The tokeniser. A field is what stands between spaces, commas, brackets, bars and quotes.
//!
//! Every language punctuates a list in its own way, but the fields are the same in all of them. So
//! most of the reader looks only at fields, and asks whether each is a number, a word or a square.

use std::char::REPLACEMENT_CHARACTER;

use super::slices::lines;

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// What a list may have for a column without a queen.
const GAPS: [&str; 10] = ["-", "_", ".", "?", "-1", "null", "none", "nil", "na", "nan"];
/// How far from a whole number a value may be. Solvers of linear programs print 0.9999999 for 1.
const TOLERANCE: f64 = 1e-6;

/// The fields of `text`. The name of a call, as in `np.int64(2)`, is left out.
pub(super) fn fields(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        loop {
            let start = text.trim_start_matches(is_separator);
            let (field, rest) = start.split_at(start.find(is_separator).unwrap_or(start.len()));
            text = rest;
            let names_call = rest.starts_with('(') && field.starts_with(char::is_alphabetic);
            if !names_call {
                return (!field.is_empty()).then_some(field);
            }
        }
    })
}

#[inline(always)]
fn is_separator(character: char) -> bool {
    match character {
        ' ' | ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' => true,
        // The commonest characters are settled here, before the slower tests.
        '0'..='z' | '.' => false,
        _ => is_space(character) || QUOTES.contains(&character) || BARS.contains(&character),
    }
}

/// Whether `character` shows as nothing. Editors leave a byte-order mark, a space of no width or
/// DOS's end of file in a text.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A whole number, as any program prints it. One that is too large becomes `u32::MAX`. `True` is 1,
/// and `False` is 0.
pub(super) fn number(field: &str) -> Option<u32> {
    if let [digit @ b'0'..=b'9'] = field.as_bytes() {
        return Some(u32::from(digit - b'0'));
    }
    let unsigned = field.strip_prefix('-').unwrap_or(field);
    if !unsigned.starts_with(is_digit) {
        return truth_value(field);
    }
    if let Ok(whole) = field.parse() {
        return Some(whole);
    }
    // A label ends with a colon, and R ends an integer with `L`.
    let real: f64 = field.trim_end_matches([':', 'L']).parse().ok()?;
    let is_whole = real.is_infinite() || (real - real.round()).abs() < TOLERANCE;
    // This takes -0.0, and refuses -1.
    let is_negative = real <= -0.5;
    (is_whole && !is_negative).then_some(real.round() as u32)
}

fn truth_value(field: &str) -> Option<u32> {
    if field.eq_ignore_ascii_case("false") {
        Some(0)
    } else if field.eq_ignore_ascii_case("true") {
        Some(1)
    } else {
        None
    }
}

pub(super) fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Whether `character` is a digit that a 0/1 matrix cannot have.
pub(super) fn is_digit_above_one(character: char) -> bool {
    matches!(character, '2'..='9')
}

pub(super) fn is_number(field: &str) -> bool {
    number(field).is_some()
}

/// Whether `field` stands for a column without a queen.
pub(super) fn is_gap(field: &str) -> bool {
    GAPS.iter().any(|gap| field.eq_ignore_ascii_case(gap))
}

/// Whether a list of rows can hold `field`.
pub(super) fn is_entry(field: &str) -> bool {
    is_number(field) || is_gap(field)
}

/// The file and the rank of a chess square, both counted from 1. The file is its column, and the
/// rank is its row from the bottom. The piece may come first, as in `Qb4`.
pub(super) fn chess_square(field: &str) -> Option<[u32; 2]> {
    let mut text = field.trim_start_matches(['♕', '♛']);
    if let Some(rest) = text.strip_prefix('Q')
        && rest.starts_with(char::is_lowercase)
    {
        text = rest;
    }
    let end_of_letters = text.find(|character: char| !character.is_ascii_alphabetic())?;
    let (letters, digits) = text.split_at(end_of_letters);
    if digits.starts_with('+') {
        return None;
    }
    Some([file_number(letters)?, digits.parse().ok()?])
}

pub(super) fn is_chess_square(field: &str) -> bool {
    chess_square(field).is_some()
}

/// The column that `letters` name, counted from 1: `a` is 1, and `aa` is 27. The letters must all
/// be in one case.
pub(super) fn file_number(letters: &str) -> Option<u32> {
    let is_lower_case = letters.bytes().all(|letter| letter.is_ascii_lowercase());
    let is_upper_case = letters.bytes().all(|letter| letter.is_ascii_uppercase());
    if letters.is_empty() || !(is_lower_case || is_upper_case) {
        return None;
    }
    let mut file = 0_u32;
    for letter in letters.bytes() {
        let place_in_alphabet = letter.to_ascii_lowercase() - b'a' + 1;
        file = file.checked_mul(26)?.checked_add(place_in_alphabet.into())?;
    }
    Some(file)
}

/// Whether two letters stand together in `field`, other than the marks of a row such as `xxQx`.
///
/// A byte that could not be decoded counts as a letter, which it nearly always was. Among marks it
/// counts as a mark.
pub(super) fn is_word(field: &str) -> bool {
    let is_undecoded = |character: char| character == REPLACEMENT_CHARACTER;
    let is_letter = |character: char| character.is_alphabetic() || is_undecoded(character);
    let is_mark = |character: char| "qxoQXO".contains(character);
    let are_marks = |letters: &str| {
        letters.contains(is_mark) && letters.chars().all(|mark| is_mark(mark) || is_undecoded(mark))
    };
    let is_text = |letters: &str| letters.chars().nth(1).is_some() && !are_marks(letters);
    field.split(|character| !is_letter(character)).any(is_text)
        && !is_entry(field)
        && !is_chess_square(field)
}

pub(super) fn has_words(text: &str) -> bool {
    // Most lines have no two letters together, and this quick test spares them the slow one.
    let may_be_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let has_two_letters = text.as_bytes().windows(2).any(|bytes| bytes.iter().all(may_be_letter));
    has_two_letters && fields(text).any(is_word)
}

/// How many fields of `text` are of a kind.
pub(super) fn count(text: &str, is_kind: fn(&str) -> bool) -> usize {
    fields(text).filter(|field| is_kind(field)).count()
}

/// Whether `text` has at least this many fields. It reads no further than it must.
pub(super) fn has_at_least(text: &str, least: usize) -> bool {
    fields(text).nth(least - 1).is_some()
}

/// Whether `text` has at least `least` fields, and all of them are of a kind.
pub(super) fn has_only(text: &str, least: usize, is_kind: fn(&str) -> bool) -> bool {
    fields(text).all(is_kind) && has_at_least(text, least)
}

/// Whether the first field of `text` is of a kind.
pub(super) fn starts_with(text: &str, is_kind: fn(&str) -> bool) -> bool {
    fields(text).next().is_some_and(is_kind)
}

/// Whether `text` has no field. It may still have commas or brackets.
pub(super) fn is_blank(text: &str) -> bool {
    fields(text).next().is_none()
}

/// The one field of `text`, if it has no other.
pub(super) fn only_field(text: &str) -> Option<&str> {
    let mut all = fields(text);
    let first = all.next()?;
    all.next().is_none().then_some(first)
}

/// The two numbers of `text`, if it has nothing else.
pub(super) fn pair(text: &str) -> Option<[u32; 2]> {
    let mut all = fields(text);
    let first = number(all.next()?)?;
    let second = number(all.next()?)?;
    all.next().is_none().then_some([first, second])
}

pub(super) fn is_pair(text: &str) -> bool {
    pair(text).is_some()
}

/// Cuts off the end of `1 3 0 2 # solved`, `Q . . . <- last` or `Q . . . <br>`.
pub(super) fn without_remark(line: &str) -> &str {
    let may_start_remark = |byte| matches!(byte, b'#' | b'/' | b'%' | b'<' | 0x80..);
    if !line.bytes().any(may_start_remark) {
        return line;
    }
    if let Some((content, tag)) = line.trim_end().rsplit_once('<')
        && ["br>", "br/>", "br />"].iter().any(|known| tag.eq_ignore_ascii_case(known))
    {
        return content;
    }
    let signs = [" #", " //", " %", " <-", " ←"];
    match signs.iter().find_map(|sign| line.rsplit_once(sign)) {
        // `#` can also mark a square, so a remark must have words.
        Some((content, remark)) if !has_words(content) && has_words(remark) => content,
        _ => line,
    }
}

pub(super) fn lines_without_remarks(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(without_remark)
}
