//! What one line is, judged by itself.

use super::Fault;
use super::brackets::{self, OPENING};
use super::fields::{Field, after, fields, is_space, lines, offset, span};
use crate::Size;

pub(super) enum Line<'a> {
    /// A title, a comment or a remark.
    Prose,
    /// One or more whole boards, without their label, and the size written after them.
    Whole(&'a str, Option<Size>),
    /// A line that only its neighbours explain: a row of a grid, a rule, bare numbers, nothing.
    Row,
}

/// The first line of `text`, with the later ones that its brackets or R's `[26]` join to it.
pub(super) fn first(text: &str) -> Result<(&str, Line<'_>), Fault<'_>> {
    let mut line = &text[..text.find(['\n', '\r']).unwrap_or(text.len())];
    if is_comment(line.trim_matches(is_space)) {
        return Ok((line, Line::Prose));
    }
    if r_index(line) == Some(1) {
        let later = lines(text).skip(1).take_while(|next| r_index(next).is_some_and(|at| at > 1));
        let vector = span(text, line, later.last().unwrap_or(line));
        return Ok((vector, Line::Whole(vector.trim_matches(is_space), None)));
    }
    let is_prose = starts_with_words(line);
    if let Some(start) = line.find(OPENING)
        && (!is_prose || !has_words(&line[start..]))
    {
        let end = start + brackets::group(&text[start..])?.len();
        line = &text[..end + text[end..].find(['\n', '\r']).unwrap_or(text.len() - end)];
    }
    let (body, size) = without_size(line.trim_matches(is_space));
    let body = brackets::unwrapped(body.trim_end_matches(';'));
    let kind = if is_json(body) || is_fen(body) {
        Line::Whole(body, size)
    } else if let Some(board) = labelled(body) {
        Line::Whole(board, size)
    } else if starts_with_words(body) || (size.is_none() && stated_size(body).is_some()) {
        Line::Prose
    } else if size.is_some() || is_whole(body)? {
        Line::Whole(body, size)
    } else {
        Line::Row
    };
    Ok((line, kind))
}

/// `# Eight queens`, but not the row `# Q # #`.
fn is_comment(line: &str) -> bool {
    let is_remark = || has_words(line) || stated_size(line).is_some();
    line.starts_with("```")
        || line.starts_with("//")
        || (line.starts_with(['#', '%', '$']) && is_remark())
}

fn has_words(text: &str) -> bool {
    fields(text).any(|field| Field::of(field) == Field::Word)
}

/// Words later in a line are stray text in a board, and an error. These make the line a remark.
fn starts_with_words(line: &str) -> bool {
    let is_assignment = line.split_once('=').is_some_and(|(name, _)| {
        name.trim().chars().all(char::is_alphabetic) && !name.trim().is_empty()
    });
    let is_list = line.trim_start().starts_with(OPENING);
    let mut start = fields(line).take(if is_list { 1 } else { 2 });
    (is_assignment && !line.trim_end().ends_with('='))
        || start.any(|field| Field::of(field) == Field::Word)
}

/// The board after a label such as `q =` or `Solution 3:`. A few numbers there are only a remark.
fn labelled(line: &str) -> Option<&str> {
    let head = &line[..line.find('[').unwrap_or(line.len())];
    let start = head.rfind([':', '=']).map_or(head.len(), |colon| colon + 1);
    let is_numbered = || head.trim_end().ends_with(':') && head.len() < line.len();
    if !starts_with_words(line) && !is_numbered() {
        return None;
    }
    let board = brackets::unwrapped(line[start..].trim());
    let kinds = || fields(board).map(Field::of);
    let is_grouped_number =
        board.split(',').skip(1).all(|group| group.len() == 3) && !board.contains(' ');
    let is_board = if board.starts_with(OPENING) {
        let is_grid = || board.contains(['Q', 'q']) && !has_words(board);
        (kinds().nth(2).is_some() && kinds().all(Field::is_entry)) || is_grid()
    } else {
        kinds().nth(3).is_some()
            && !is_grouped_number
            && (kinds().all(Field::is_entry) || kinds().all(|kind| kind == Field::Square))
    };
    (is_board || is_fen(board)).then_some(board)
}

fn is_whole(line: &str) -> Result<bool, Fault<'_>> {
    let kinds = || fields(line).map(Field::of);
    if kinds().next() == Some(Field::Square) {
        return Ok(true);
    }
    if line.starts_with('[')
        && line
            .split_once(']')
            .is_some_and(|(label, _)| label.ends_with(',') || label.starts_with("[,"))
        && !line.ends_with(",]")
    {
        // R labels the rows of a matrix `[1,]` and its columns `[,1]`.
        return Ok(false);
    }
    let is_list = || {
        line == "[0]"
            || (kinds().nth(2).is_some() && kinds().any(|kind| matches!(kind, Field::Number(2..))))
    };
    Ok(line.contains(['\n', '\r'])
        || (brackets::inside(line).is_some() && is_list())
        || (!brackets::parts(line)?.is_empty() && fields(line).next().is_some()))
}

pub(super) fn is_json(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    let key = object.and_then(|object| object.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub(super) fn is_fen(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let ranks = words.next().unwrap_or_default();
    let is_piece = |c: char| c.is_ascii_digit() || "/QqKkRrBbNnPp".contains(c);
    ranks.chars().all(is_piece)
        && match words.next() {
            Some(side) => {
                matches!(side, "w" | "b") && (ranks.contains('/') || words.next() == Some("-"))
            }
            None => ranks.contains('/') && ranks.contains(['Q', 'q']),
        }
}

/// The position that R prints before each line of a vector.
pub(super) fn r_index(line: &str) -> Option<u32> {
    let (index, rest) = line.trim_start_matches(is_space).strip_prefix('[')?.split_once(']')?;
    let is_vector = fields(rest).next().is_some_and(|field| Field::of(field).is_entry());
    index.parse().ok().filter(|_| is_vector && rest.starts_with(is_space) && !rest.contains('['))
}

/// Splits off the end of `[0, 2] on 3x2`.
pub(super) fn without_size(line: &str) -> (&str, Option<Size>) {
    let mut words = line.rsplitn(3, ' ');
    match (words.next().and_then(size), words.next()) {
        (Some(size), Some(on @ "on")) => (line[..offset(line, on)].trim_end(), Some(size)),
        _ => (line, None),
    }
}

/// The size that a title mentions, such as `6x10`.
pub(super) fn stated_size(line: &str) -> Option<Size> {
    line.contains(['x', 'X', '×']).then(|| fields(line).find_map(size))?
}

/// Whether a title is only a size, and so belongs to the next board alone.
pub(super) fn is_only_size(line: &str) -> bool {
    let size = fields(line).find(|&field| field != "#");
    size.is_some_and(|size| after(line, size).trim().is_empty())
}

fn size(field: &str) -> Option<Size> {
    field.contains(['x', 'X', '×']).then(|| field.trim_end_matches([':', '.']).parse().ok())?
}
