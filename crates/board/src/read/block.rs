//! A block is a group of rows that explain each other. This module knows how one is usually meant.
//!
//! The line `0 1 0 0` may be a list of rows, or one row of a matrix. Only the lines around it can
//! tell. So they are gathered into a block, and the block is cut into boards as a whole. The rarer
//! ways to cut it are in [`interpretations`](super::interpretations).

use super::brackets::{OPENING, is_mapping};
use super::fields::{
    fields, is_blank, is_chess_square, is_digit_above_one, is_entry, is_number, is_pair, is_space,
    is_word, only_field, starts_with,
};
use super::marks::EMPTY;
use super::shape::{BoardText, Shape};
use super::symbols::{is_break, is_fully_marked, labels_columns, symbols, width, without_labels};
use super::{Form, Reader, ReaderOption, Reading, Result, error_at, unexpected};
use crate::Size;

/// How many rows decide whether a block is a grid. That is enough to outvote a few mistyped ones.
const SAMPLED_ROWS: usize = 100;
/// How many rows are looked at for the width of a grid. A label or a blank can make one of them
/// seem too wide, so the narrowest counts.
const ROWS_FOR_WIDTH: usize = 3;
/// How many rows are looked at for a mark of an empty square. The first may be labels.
const ROWS_FOR_MARKS: usize = 4;
/// A grid that lacks up to this many rows to be square may have lost them to stray text.
const MOST_LOST_ROWS: u32 = 2;

/// Some lines, or the items of a nested list, with what the text around them has shown.
#[derive(Clone, Default)]
pub(super) struct Block<'a> {
    pub(super) reader: Reader,
    pub(super) rows: Vec<&'a str>,
    /// The shape of its one board, if the syntax shows that.
    pub(super) shape: Option<Shape>,
    /// The size that the text states.
    pub(super) stated_size: Option<Size>,
    /// Whether a heading has named the columns, so that no row is a heading.
    pub(super) has_heading: bool,
    /// Whether the heading is like `column,row`.
    pub(super) has_columns_first: bool,
    /// Whether the rows had numbers of their own, such as `1:`, and so have no other index.
    pub(super) is_numbered: bool,
    /// Whether a line above the rows, or the one that ends them, was skipped.
    pub(super) has_remarks: bool,
    /// A skipped line that touches the rows. It may be a damaged row of their grid.
    pub(super) touching_text: Option<&'a str>,
}

/// A part of a text.
pub(super) enum Part<'a> {
    Block(Block<'a>),
    /// A line that is no board, such as a title.
    Skipped(&'a str),
}

/// The parts of a text, which are found only as they are needed.
pub(super) type Parts<'a> = Box<dyn Iterator<Item = Result<Part<'a>>> + Send + Sync + 'a>;

pub(super) fn one_part(part: Result<Part<'_>>) -> Parts<'_> {
    Box::new(std::iter::once(part))
}

impl<'a> Block<'a> {
    /// The size of its boards, if the text or the user has given it.
    pub(super) fn size(&self) -> Option<Size> {
        self.stated_size.or(self.reader.size)
    }

    /// The rows that are neither empty nor a rule.
    pub(super) fn filled_rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().copied().filter(|row| !is_filler(row))
    }

    /// Cuts the rows into boards, in the way that they are usually meant.
    pub(super) fn usual_boards(&self) -> Result<Vec<BoardText<'a>>> {
        if let Some(shape) = self.shape {
            return Ok(vec![BoardText::new(shape, self.rows.clone())]);
        }
        let first_field = self.rows.iter().find_map(|row| fields(row).next());
        if !first_field.is_some_and(is_chess_square) && self.is_grid() {
            return self.grids(Shape::Grid, self.size());
        }
        let mut boards = Vec::new();
        for rows in self.rows.split(|row| is_filler(row)) {
            if let Some(shape) = self.shape_as_one_board(rows) {
                boards.push(BoardText::new(shape, rows.to_vec()));
                continue;
            }
            for row in rows {
                let row = row.trim_matches(is_space);
                boards.push(BoardText::new(self.shape_of_flat_list(row), vec![row]));
            }
        }
        Ok(boards)
    }

    /// The shape of several rows that touch, if together they are one board.
    fn shape_as_one_board(&self, rows: &[&str]) -> Option<Shape> {
        let [first, .., last] = *rows else { return None };
        if starts_with(first, is_chess_square) {
            // `a1` on every line is the board of 1x1 again and again.
            return rows.iter().any(|&row| row != first).then_some(Shape::Algebraic);
        }
        let has_one_entry_on_each_line = !is_board_of_digits(first, rows.len())
            && rows.iter().all(|row| only_field(row).is_some());
        let is_wrapped_list = is_unfinished(first) && !is_unfinished(last);
        if has_one_entry_on_each_line || is_wrapped_list {
            Some(Shape::List)
        } else if is_pair(first) {
            Some(Shape::pairs(self.has_columns_first || is_mapping(first)))
        } else {
            None
        }
    }

    /// The shape of a board that is one flat list.
    pub(super) fn shape_of_flat_list(&self, list: &str) -> Shape {
        let columns = self.size().map(Size::columns);
        // In a set of squares, `0,1` is one square, unless it would be a whole board.
        let may_be_one_square =
            self.reader.is_set_of_squares && self.stated_size.is_none() && columns != Some(2);
        if starts_with(list, is_chess_square) {
            Shape::Algebraic
        } else if may_be_one_square && is_pair(list) {
            Shape::ROWS_FIRST
        } else if is_board_of_digits(list, 1) && columns != Some(1) {
            Shape::Digits
        } else {
            Shape::List
        }
    }

    /// Reads one of its boards, which has this `size` if that is known.
    pub(super) fn read(&self, board: &BoardText<'_>, size: Option<Size>) -> Result<Reading> {
        let mut reading = board.shape.read(Reader { size, ..self.reader }, &board.parts)?;
        reading.shows_size =
            self.stated_size.is_some() || matches!(board.shape.form(), Form::Grid | Form::Fen);

        let found = reading.placement.size();
        let missing_rows = found.columns().saturating_sub(found.rows());
        let may_lack_rows = board.shape == Shape::Grid
            && size.is_none()
            && (1..=MOST_LOST_ROWS).contains(&missing_rows);
        if may_lack_rows && let Some(line) = self.touching_text {
            return Err(unexpected(line, "another row of the grid").helped_by(ReaderOption::Size));
        }
        Ok(reading)
    }

    /// Whether the rows draw squares, and are not lists of numbers.
    pub(super) fn is_grid(&self) -> bool {
        let mut rows = self.filled_rows();
        let Some(first) = rows.next() else { return false };
        if rows.next().is_none() {
            return self.is_grid_of_one_line(first);
        }
        let sample = self.filled_rows().take(SAMPLED_ROWS);
        // One typing mistake cannot give a row of a matrix several numbers above 1.
        if self.has_heading && sample.clone().any(|row| numbers_above_one(row) > 1) {
            return false;
        }
        let sample = sample.filter(|row| !labels_columns(row));
        let has_only_one_or_two_numbers =
            |row| symbols(row).len() <= 2 && fields(row).all(is_number);
        let are_entries_or_pairs = sample.clone().all(has_only_one_or_two_numbers)
            && (first.contains('(')
                || sample.clone().flat_map(symbols).any(|symbol| symbol.is_number()));
        if are_entries_or_pairs {
            return false;
        }
        // Most of the rows decide, so that one mistyped square is reported as that.
        let drawn_rows = sample.clone().filter(|row| numbers_above_one(row) == 0).count();
        2 * drawn_rows > sample.count()
    }

    fn is_grid_of_one_line(&self, line: &str) -> bool {
        let is_drawing = |field: &str| {
            !(is_entry(field) || is_word(field) || field.contains(is_digit_above_one))
        };
        let has_brackets = line.contains(['[', '(']);
        let must_have_one_row = self.size().is_some_and(|size| size.rows() == 1);
        let may_be_row = (must_have_one_row && !has_brackets) || fields(line).any(is_drawing);
        (may_be_row && numbers_above_one(line) == 0)
            || (!has_brackets && !fields(line).any(is_number))
    }

    /// Cuts the rows into grids. Empty lines may stand between the rows of one grid. So a grid goes
    /// on until it has its `size`, or until it is square if that is not known.
    pub(super) fn grids(&self, shape: Shape, size: Option<Size>) -> Result<Vec<BoardText<'a>>> {
        // `.Q.. ...Q Q... ..Q.` is a whole board.
        if let [line] = self.rows[..]
            && let side @ 3.. = fields(line).count()
            && fields(line).all(|row| row.chars().count() == side)
        {
            return Ok(vec![BoardText::new(shape, fields(line).collect())]);
        }
        let mut grids = Vec::new();
        let mut paragraphs = self.paragraphs(size);
        while let Some(mut rows) = paragraphs.next() {
            let height = match size {
                Some(size) => size.rows() as usize,
                None => {
                    let last_rows = rows.iter().rev().take(ROWS_FOR_WIDTH);
                    last_rows.map(|row| width(row)).min().unwrap_or(0)
                }
            };
            let mut joined = 1;
            while rows.len() < height
                && let Some(more) = paragraphs.next()
            {
                rows.extend(more);
                joined += 1;
            }
            let is_double_spaced = rows.len() == joined;
            if size.is_none() && joined > 1 && rows.len() != height && !is_double_spaced {
                let cause =
                    "these rows have empty lines between them, and they do not make a square board";
                return Err(error_at(rows[0], cause).helped_by(ReaderOption::Size));
            }
            // Grids of a known size need no line between them.
            let has_several = size.is_some() && rows.len() % height == 0;
            let rows_of_each = if has_several { height } else { rows.len() };
            for rows in rows.chunks(rows_of_each) {
                grids.push(BoardText::new(shape, rows.to_vec()));
            }
        }
        Ok(grids)
    }

    /// The groups of rows between the empty lines and the rules, without the labels of columns.
    fn paragraphs(&self, size: Option<Size>) -> impl Iterator<Item = Vec<&'a str>> {
        let drawn = self.rows.iter().filter(|line| !is_break(line));
        let first_row =
            drawn.clone().find(|line| !labels_columns(line)).map_or("", |row| row.trim());

        // Under `-Q--`, `----` is a row and not a rule, unless the boards are whole without it.
        let are_whole = size.is_some_and(|size| {
            let mut groups = self.rows.split(|line| is_break(line));
            groups.all(|rows| rows.is_empty() || rows.len() as u32 == size.rows())
        });
        let may_look_like_rule = !are_whole && !first_row.contains([' ', '|']);
        let is_empty_row = move |line: &str| {
            may_look_like_rule
                && line.len() == first_row.len()
                && line.chars().all(|mark| first_row.contains(mark))
        };
        let ends_paragraph =
            move |line: &&str| is_break(line) && !is_empty_row(line.trim_matches(' '));

        // Where empty squares have a mark, `,,,` is only an empty line of a spreadsheet.
        let marks_empty_squares = drawn.take(ROWS_FOR_MARKS).any(|row| {
            let symbols = symbols(row);
            symbols.iter().skip(1).any(|symbol| symbol.is_among(EMPTY)) || is_fully_marked(&symbols)
        });
        let has_squares =
            move |line: &&str| !(labels_columns(line) || (marks_empty_squares && is_blank(line)));

        self.rows
            .split(ends_paragraph)
            .map(move |lines| Vec::from_iter(lines.iter().copied().filter(has_squares)))
            .filter(|rows| !rows.is_empty())
    }

    /// How many rows come before the last board, whether the boards are lists or grids. Those rows
    /// can be read now, though more of the last board may follow.
    pub(super) fn rows_before_last_board(&self) -> Option<usize> {
        let first = self.filled_rows().next()?;
        // Rows like this one are all of one board, up to an empty line.
        let is_part_of_list =
            is_unfinished(first) || is_pair(first) || fields(first).any(is_chess_square);
        let size = if is_part_of_list { None } else { self.size() };
        let start_of_last = match &self.grids(Shape::Grid, size).ok()?[..] {
            // With no empty line to go by, cut where a square grid would start.
            [only] if !is_part_of_list => {
                let side = self.size().map_or(symbols(first).len(), |size| size.rows() as usize);
                let side = side.max(1);
                only.parts[(only.parts.len() - 1) / side * side]
            }
            grids => grids.last()?.parts[0],
        };
        self.rows.iter().rposition(|&row| std::ptr::eq(row, start_of_last))
    }
}

/// How many numbers above 1 a row has, apart from its labels. A row of a grid has none.
fn numbers_above_one(row: &str) -> usize {
    without_labels(row).iter().filter(|symbol| symbol.is_number()).count()
}

/// Whether a list goes on after `row`. One in brackets of its own is whole, whatever follows.
pub(super) fn is_unfinished(row: &str) -> bool {
    row.trim_end().ends_with(',') && !row.contains(OPENING)
}

/// Whether `row` is empty, or has only punctuation or a rule.
pub(super) fn is_filler(row: &str) -> bool {
    is_blank(row) || is_break(row)
}

/// Whether `text` is a board such as `2413`, and not one entry of a list of this many `entries`.
pub(super) fn is_board_of_digits(text: &str, entries: usize) -> bool {
    let digits = only_field(text).unwrap_or_default().trim_end_matches('.');
    // Among other lines, two digits such as `03` are more likely one padded entry.
    let fewest_digits = if entries == 1 { 2 } else { 3 };
    let may_be_entry =
        !digits.starts_with('0') && digits.parse().is_ok_and(|row: usize| row <= entries);
    digits.len() >= fewest_digits
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && !may_be_entry
}
