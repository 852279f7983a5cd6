//! What one line is, as far as the line itself shows.
//!
//! A line may be words to skip, or a whole board, or a row that needs its neighbours. This module
//! also takes off what surrounds a board on its line, such as a label, a number or a remark.

use super::brackets::{self, OPENING, is_mapping, r_index, without_call};
use super::coordinates::is_dashed;
use super::fen::is_fen;
use super::fields::{
    QUOTES, count, fields, has_at_least, has_only, has_words, is_blank, is_chess_square, is_entry,
    is_number, is_space, lines_without_remarks, number, starts_with, without_remark,
};
use super::heading::{stated_size, without_size};
use super::json::is_json;
use super::prose::{is_caption, is_comment, is_damaged_list, is_prose};
use super::slices::{after, before, first_line, lines, offset, through, to_end_of_line};
use super::{Result, SMALLEST_CLEAR_SIDE};
use crate::Size;

/// The widest weighted matrix that is looked for among bracketed lists. Each line may start one, so
/// this bounds how often a line is read.
const WIDEST_WEIGHTED_MATRIX: usize = 128;
/// Brackets show that numbers belong together. So a list in brackets may be this short, and is
/// still taken for a board among words. With two entries it would be a pair.
const SHORTEST_BRACKETED_LIST: usize = 3;

pub(super) enum Line<'a> {
    /// A title, a comment or a remark.
    Prose,
    /// One or more whole boards without their label, and the size that is written after them.
    Whole(&'a str, Option<Size>),
    /// A line that only its neighbours explain: a row of a grid, a rule, bare numbers or nothing.
    Row(&'a str),
}

/// The first line of `text`, and what it is. If a bracket opens there and closes on a later line,
/// all those lines count as one.
pub(super) fn first(text: &str) -> Result<(&str, Line<'_>)> {
    let line = first_line(text);
    // Most lines of a long file are so plain that they need no other test.
    if has_only_digits_and(b" ", line)
        || has_only_digits_and(b",", line)
        || line.bytes().all(|byte| b" .Q".contains(&byte))
    {
        return Ok((line, Line::Row(line)));
    }
    if let Some(lines) = r_vector(text, line).or_else(|| weighted_matrix(text, line)) {
        return Ok((lines, Line::Whole(lines.trim_matches(is_space), None)));
    }
    if let Some(inside) = brackets::inside(line)
        && (is_json(line) || (has_only_digits_and(b", ", inside) && is_list_of_rows(inside)))
    {
        return Ok((line, Line::Whole(line, None)));
    }
    if is_comment(line.trim_matches(is_space)) {
        return Ok((line, Line::Prose));
    }

    // A bracket in a sentence may never be closed, and must not swallow the lines below.
    let opens_data =
        |&start: &usize| is_json(&text[start..]) || !is_prose(without_remark(&line[start..]));
    let bracket = bracket_of_assignment(line).or_else(|| line.find(OPENING));
    let Some(start) = bracket.filter(opens_data) else { return Ok((line, classify(line))) };
    let group = brackets::group(&text[start..])?;
    let lines = to_end_of_line(text, start + group.len());
    let has_words_only_in_remarks = lines.len() > line.len()
        && has_words(group)
        && !lines_without_remarks(group).any(has_words);
    Ok((lines, if has_words_only_in_remarks { Line::Whole(group, None) } else { classify(lines) }))
}

fn has_only_digits_and(others: &[u8], text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || others.contains(&byte))
}

fn classify(line: &str) -> Line<'_> {
    let content = without_remark(line);
    let content = if is_blank(content) { line } else { content };
    let row = without_full_stop(without_line_number(content));
    let (body, size) = without_size(row.trim_matches(is_space));
    let body = without_call(without_full_stop(body.trim_end_matches([';', ','])));

    // A mapping with no comma is one pair, and the others may be on the next lines.
    let is_whole_mapping = is_mapping(body) && body.contains(',');
    if is_json(body) || is_fen(body) || is_dashed(body) || is_whole_mapping {
        return Line::Whole(body, size);
    }
    let within_line =
        after_label(body, size).or_else(|| among_words(line)).or_else(|| in_one_csv_value(line));
    if let Some(board) = within_line {
        board
    } else if (is_prose(body) || is_caption(body)) && !is_damaged_list(body) {
        Line::Prose
    } else if size.is_some() || is_whole_board(body) {
        Line::Whole(body, size)
    } else {
        Line::Row(row)
    }
}

/// Cuts off the full stop after a bracket, as in `queen(2, 1).`.
fn without_full_stop(line: &str) -> &str {
    match line.trim_end().strip_suffix('.') {
        Some(rest) if rest.ends_with([']', ')', '}']) => rest,
        _ => line,
    }
}

/// Cuts off the `1:`, `1.` or `1)` that numbers a line, or a bullet before a bracket.
fn without_line_number(line: &str) -> &str {
    let Some((head, rest)) = line.trim_start().split_once([' ', '\t']) else { return line };
    let rest = rest.trim_start();
    if matches!(head, "-" | "*" | "•") && rest.starts_with(OPENING) {
        return rest;
    }
    let digits = head.strip_suffix([':', '.', ')']);
    if digits.is_none_or(|digits| digits.parse::<u32>().is_err()) {
        return line;
    }
    // NumPy ends every number with a point, as in `1. 3. 0. 2.`.
    let is_from_numpy = fields(line).all(|field| field.contains('.') && is_number(field));
    if is_mapping(line) || is_from_numpy { line } else { rest }
}

/// The lines of a vector as R prints it, if `line` is the first. Each starts with its position.
fn r_vector<'a>(text: &'a str, line: &str) -> Option<&'a str> {
    let position = |line: &str| r_index(line).filter(|_| line.matches('[').count() == 1);
    if position(line) != Some(1) {
        return None;
    }
    let later = lines(text).skip(1).take_while(|next| matches!(position(next), Some(2..)));
    Some(through(text, later.last().unwrap_or(line)))
}

/// The lines of a matrix with a bracketed list for each row, if `line` is the first. Each row looks
/// like a board. But together they are square, and have about one number other than 0 for each row.
fn weighted_matrix<'a>(text: &'a str, line: &str) -> Option<&'a str> {
    let has_several_zeros = line.matches('0').nth(1).is_some();
    if !has_several_zeros || is_json(line) || brackets::inside(line.trim()).is_none() {
        return None;
    }
    let side = fields(line).count();
    if !(SMALLEST_CLEAR_SIDE..=WIDEST_WEIGHTED_MATRIX).contains(&side) {
        return None;
    }
    let mut rows = lines(text);
    let mut last = line;
    let mut weights = 0;
    for _ in 0..side {
        last = rows.next()?;
        weights += count(last, |field| number(field) != Some(0));
        if weights > side + 1 || !last.contains(OPENING) || count(last, is_number) != side {
            return None;
        }
    }
    let matrix = through(text, last);
    (weights + 1 >= side && is_list_of_rows(matrix)).then_some(matrix)
}

/// Where the value starts in `int b[4][4] = {` or `q <- c(`.
fn bracket_of_assignment(line: &str) -> Option<usize> {
    let (name, value) = line.split_once('=').or_else(|| line.split_once("<-"))?;
    let value = value.trim_start();
    let is_list = value.strip_prefix('c').unwrap_or(value).starts_with(OPENING);
    let is_name = name.trim_start().starts_with(char::is_alphabetic) && !name.contains([',', ':']);
    (is_list && is_name).then(|| offset(line, value))
}

/// The board or the row that follows a label such as `q =`, `Solution 3:` or `Row 0:`.
fn after_label(line: &str, size: Option<Size>) -> Option<Line<'_>> {
    let before_bracket = &line[..line.find(['[', '{']).unwrap_or(line.len())];
    let after_sign = before_bracket.rfind([':', '=']).map_or(before_bracket.len(), |sign| sign + 1);
    let (label, value) = line.split_at(bracket_of_assignment(line).unwrap_or(after_sign));
    let label = label.trim_end().to_lowercase();
    let value = without_call(value.trim());

    let is_label = label.ends_with('=')
        || label.ends_with("<-")
        || (label.ends_with(':') && value.starts_with(OPENING))
        || has_words(&label);
    if !is_label {
        None
    } else if label.ends_with(':') && is_labelled_row(&label, value) {
        Some(Line::Row(value))
    } else if is_labelled_board(&label, value) || is_fen(value) {
        Some(Line::Whole(value, size))
    } else {
        None
    }
}

/// Whether `value` is one row of a grid, as in `Solution: ..Q.` or `Row 0: 0 0 1 0`.
fn is_labelled_row(label: &str, value: &str) -> bool {
    let is_drawn = value.contains('Q')
        && value.contains('.')
        && value.chars().all(|mark| "Q. ".contains(mark));
    let names_row = fields(label).next() == Some("row") && count(label, is_number) > 0;
    // In `Row 0: 12`, the value is the column of a queen.
    let has_several_squares = has_at_least(value, 2) || value.len() > 2;
    is_drawn || (names_row && !has_words(value) && has_several_squares)
}

/// Whether `value` is a board, and not just a few numbers such as a seed or a count.
fn is_labelled_board(label: &str, value: &str) -> bool {
    let all = fields(value).count();
    let entries = count(value, is_entry).max(count(value, is_chess_square));
    if value.starts_with(OPENING) {
        // One field may be mistyped. That must be reported, so the line is still a board.
        let is_list = entries >= SHORTEST_BRACKETED_LIST
            && entries + 1 >= all
            && brackets::inside(value).is_some();
        let is_grid = value.contains(['Q', 'q']) && !has_words(value);
        is_list || is_mapping(value) || is_grid
    } else if all == 1 {
        // Only the label tells `Board: 2413` from `Seed: 2413`.
        let name = label.trim_end_matches([':', '=', ' ']);
        has_only(value, 1, is_entry)
            && value.len() >= SMALLEST_CLEAR_SIDE
            && ["board", "state", "solution"].iter().any(|word| name.ends_with(word))
    } else {
        let is_large_number =
            !value.contains(' ') && value.split(',').skip(1).all(|group| group.len() == 3);
        all >= SMALLEST_CLEAR_SIDE && entries == all && !is_large_number
    }
}

/// A board that stands in quotes, in a column of a table such as a trace, or in a sentence.
fn among_words(line: &str) -> Option<Line<'_>> {
    let is_clear_fen = |text: &&str| is_fen(text) && text.split('/').count() >= SMALLEST_CLEAR_SIDE;
    if let Some(fen) = line.split(QUOTES).find(is_clear_fen) {
        return Some(Line::Whole(fen, None));
    }
    if !has_words(line) {
        return None;
    }
    // Two spaces separate the columns of a table.
    for column in line.split("  ") {
        let (text, size) = without_size(column.trim());
        if is_board_in_column(text, size) {
            return Some(Line::Whole(text, size));
        }
    }
    let list = brackets::group(&line[line.find('[')?..]).ok()?;
    let rest = after(line, list);
    let is_only_list = has_only(list, SHORTEST_BRACKETED_LIST, is_entry) && !rest.contains('[');
    is_only_list.then(|| Line::Whole(list, stated_size(rest)))
}

/// Whether `text` is a board as the harness writes it in a trace, with any `size` after it.
fn is_board_in_column(text: &str, size: Option<Size>) -> bool {
    let is_list_with_size =
        size.is_some() && fields(text).all(|field| is_entry(field) || is_chess_square(field));
    let is_board_of_one_square = matches!(text, "[0]" | "a1");
    is_list_with_size
        || is_board_of_one_square
        || has_only(text, 2, is_chess_square)
        || is_fen(text)
        || is_json(text)
}

/// The one list among the single values of a line, as in `7,0,"[1, 3, 0, 2]"` or `7,1 3 0 2`.
fn in_one_csv_value(line: &str) -> Option<Line<'_>> {
    let is_list = |value: &&str| has_only(value, SMALLEST_CLEAR_SIDE, is_number);
    let list = if let Some(start) = line.find(OPENING) {
        brackets::group(&line[start..]).ok().filter(is_list)?
    } else if line.contains('"') {
        let mut quoted_values = line.split('"').skip(1).step_by(2);
        quoted_values.find(is_list)?
    } else if line.contains(", ") {
        // A CSV file has no spaces after its commas.
        return None;
    } else {
        let is_spaced = |value: &&str| value.split(' ').all(is_number) && is_list_of_rows(value);
        line.split(',').filter(is_spaced).find(is_list)?
    };
    let sides = [before(line, list), after(line, list)];
    let mut other_values = sides.iter().flat_map(|side| side.split([',', ';', '\t']));
    let has_other_number = other_values.clone().flat_map(fields).any(is_number);
    let is_only_list =
        other_values.all(|value| !value.contains(OPENING) && !has_at_least(value, 2));
    (has_other_number && is_only_list).then_some(Line::Row(list))
}

/// Whether the numbers of `text` are the rows of queens, and not a pair or a row of a matrix.
fn is_list_of_rows(text: &str) -> bool {
    has_at_least(text, SHORTEST_BRACKETED_LIST)
        && fields(text).any(|field| matches!(number(field), Some(2..)))
}

/// Whether `line` holds whole boards, so that the lines around it do not matter.
fn is_whole_board(line: &str) -> bool {
    if starts_with(line, is_chess_square) {
        return has_at_least(line, 2);
    }
    let is_only_drawing =
        !line.contains(|mark: char| mark.is_ascii_digit() || ",;[({".contains(mark));
    // R labels the rows of a matrix `[1,]`, and its columns `[,1]`.
    let is_row_from_r = line.starts_with("[,") || (line.contains(",] ") && !line.ends_with(']'));
    if is_only_drawing || is_row_from_r {
        return false;
    }
    let is_closed_list = line == "[0]" || brackets::inside(line).is_some_and(is_list_of_rows);
    if is_closed_list || line.contains(['\n', '\r']) {
        return true;
    }
    // Brackets with a mistake in them count too, so that the mistake is reported.
    !is_blank(line) && !brackets::items(line).is_ok_and(|items| items.is_empty())
}
