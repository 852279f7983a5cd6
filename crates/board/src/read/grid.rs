//! Reads the boards that show every square: drawn grids and matrices.
//!
//! First each line is cut into [`symbols`](super::symbols), and the labels are taken off. The rows
//! must then be equally wide. Last, [`marks`] decides which symbols are queens.
//!
//! A grid that is not square may be a square one with a row lost, or with some decoration. So it is
//! read only if its size is given, or if nothing about it suggests that.

use super::error::wrong_size;
use super::fields::{BARS, fields, has_words, is_word};
use super::marks::{self, EMPTY, QUEENS, Row};
use super::symbols::{Symbol, is_fully_marked, symbols};
use super::{
    Reader, ReaderOption, Reading, Result, SMALLEST_CLEAR_SIDE, error_at, quoted, unexpected,
};
use crate::{Placement, Size, Square};

/// The most characters that draw one square, as in `-Q-`.
const WIDEST_SQUARE: usize = 3;

/// Cuts rows into squares in another way, if that way applies to them.
type Recut = for<'a> fn(&[Row<'a>]) -> Option<Vec<Row<'a>>>;

/// These are tried in order, if the plain way gives a grid that is not square or has the wrong
/// size.
const RECUTS: [Recut; 4] =
    [without_dashes, with_wide_squares, with_spaces_for_one_colour, with_blanks_at_ends];

/// Reads a grid with a line for each row.
pub(super) fn drawn(reader: Reader, lines: &[&str]) -> Result<Reading> {
    let has_right_size = |rows: &[Row<'_>]| {
        let height = rows.len() as u32;
        let size = reader.size.or(Size::square(height).ok());
        rows.iter().all(|row| Size::new(height, row.symbols.len() as u32).ok() == size)
    };
    let plain = rows_of(reader, lines, 0)?;
    if !has_right_size(&plain) {
        for recut in RECUTS {
            if let Some(rows) = recut(&plain)
                && has_right_size(&rows)
            {
                return read(reader, &rows);
            }
        }
    }
    read(reader, &plain)
}

/// Reads a grid in which any number but 0 is a queen. It must be square unless its size is given,
/// since nothing else shows that no row is lost.
pub(super) fn weighted(reader: Reader, lines: &[&str]) -> Result<Reading> {
    let mut rows = rows_of(reader, lines, lines.len())?;
    for symbol in rows.iter_mut().flat_map(|row| &mut row.symbols) {
        if symbol.is_number() || symbol.is_among("1") {
            *symbol = Symbol::Mark('Q');
        }
    }
    let size = reader.size.or(Size::square(rows.len() as u32).ok());
    read(Reader { size, ..reader }, &rows)
}

/// Reads a grid whose rows follow each other with nothing between them.
pub(super) fn flat(reader: Reader, lines: &[&str]) -> Result<Reading> {
    let start = lines[0];
    let mut all: Vec<_> = lines.iter().flat_map(|line| symbols(line)).collect();
    let width = reader.size.map_or(all.len().isqrt(), |size| size.columns() as usize).max(1);
    // A comma after the last square leaves one blank too many.
    if all.len() % width == 1 && all.last() == Some(&Symbol::Blank) {
        all.pop();
    }
    let area = reader.size.map_or((width * width) as u64, Size::area);
    if all.len() as u64 != area {
        return Err(unexpected(start, "a mark for each square").helped_by(ReaderOption::Size));
    }
    let rows: Vec<_> =
        all.chunks(width).map(|symbols| Row { text: start, symbols: symbols.to_vec() }).collect();
    read(reader, &rows)
}

/// The symbols of each line, without labels and spare delimiters. No blank is taken from a row that
/// has only `least_width` symbols.
fn rows_of<'a>(reader: Reader, lines: &[&'a str], least_width: usize) -> Result<Vec<Row<'a>>> {
    for line in lines.iter().filter(|line| has_words(line)) {
        if let Some(word) = fields(line).find(|field| is_word(field)) {
            return Err(unexpected(word, "a queen or an empty square"));
        }
    }
    let mut rows: Vec<_> = lines.iter().map(|&text| Row { text, symbols: symbols(text) }).collect();
    trim_left(&mut rows, None, least_width);
    // The right side is trimmed in a mirror. Any blanks past a given size are on that side.
    mirror(&mut rows);
    trim_left(&mut rows, reader.size.map(|size| size.columns() as usize), least_width);
    mirror(&mut rows);
    Ok(rows)
}

fn mirror(rows: &mut [Row<'_>]) {
    for row in rows {
        row.symbols.reverse();
    }
}

/// Takes the labels off the left of the rows, and the blanks that are no squares. If blanks are the
/// empty squares, only those past the `given_width` are taken.
fn trim_left(rows: &mut [Row<'_>], given_width: Option<usize>, least_width: usize) {
    if has_labels_on_left(rows) {
        for row in rows.iter_mut() {
            let label = leading_blanks(row);
            row.symbols.drain(..=label);
        }
    }
    let marks_empty_squares =
        has_any(rows, EMPTY) || rows.iter().any(|row| is_fully_marked(&row.symbols));
    let kept = if marks_empty_squares { least_width } else { given_width.unwrap_or(usize::MAX) };
    for row in rows {
        let spare = leading_blanks(row).min(row.symbols.len().saturating_sub(kept));
        row.symbols.drain(..spare);
    }
}

/// Whether the first symbols of the rows count up from 0 or 1, or down to it.
fn has_labels_on_left(rows: &[Row<'_>]) -> bool {
    let labels = rows.iter().map(|row| row.symbols.get(leading_blanks(row))?.as_label());
    let count_from = |first| {
        let counting = (first..first + rows.len() as u32).map(Some);
        labels.clone().eq(counting.clone()) || labels.clone().eq(counting.rev())
    };
    // In a matrix of two rows, a 0 above a 1 may well be squares.
    (count_from(0) || count_from(1)) && (rows.len() > 2 || has_any(rows, QUEENS))
}

fn leading_blanks(row: &Row<'_>) -> usize {
    row.symbols.iter().take_while(|&&symbol| symbol == Symbol::Blank).count()
}

fn has_any(rows: &[Row<'_>], marks: &str) -> bool {
    rows.iter().flat_map(|row| &row.symbols).any(|symbol| symbol.is_among(marks))
}

/// Dashes are bullets and rules, if the empty squares have another mark.
fn without_dashes<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let mut rows = rows.to_vec();
    for row in &mut rows {
        row.symbols.retain(|symbol| !symbol.is_among("-"));
    }
    rows.retain(|row| !row.symbols.is_empty());
    has_any(&rows, EMPTY).then_some(rows)
}

/// Each field is one square that is drawn wide, as in `-Q- ---` or `Q --`.
fn with_wide_squares<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let mut recut = Vec::new();
    for &Row { text, .. } in rows {
        let mut symbols = Vec::new();
        for field in fields(text) {
            if rows.len() < SMALLEST_CLEAR_SIDE {
                return None;
            }
            symbols.push(wide_square(field)?);
        }
        recut.push(Row { text, symbols });
    }
    Some(recut)
}

/// The one mark of `field` that is not for an empty square, or else its first mark.
fn wide_square(field: &str) -> Option<Symbol> {
    if field.chars().count() > WIDEST_SQUARE {
        return None;
    }
    let mut marks = field.chars().map(Symbol::mark);
    let mut not_empty = marks.clone().filter(|mark| !mark.is_among(EMPTY));
    let symbol = not_empty.next().or(marks.next())?;
    not_empty.next().is_none().then_some(symbol)
}

/// Each character is a square, and the empty squares of one colour are spaces.
fn with_spaces_for_one_colour<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    if rows.len() < SMALLEST_CLEAR_SIDE {
        return None;
    }
    let indent_of = |row: &Row<'_>| row.text.len() - row.text.trim_start_matches(' ').len();
    let indent = rows.iter().map(indent_of).min()?;
    // A square is even if its row and its column add up to an even number. The first empty square
    // shows which colour is drawn as spaces, and all the others must agree.
    let mut are_even_squares_spaces = None;
    let mut recut = Vec::new();
    for (row, &Row { text, .. }) in rows.iter().enumerate() {
        let drawn = text[indent..].trim_end();
        let width = drawn.chars().count().max(rows.len());
        let padded = drawn.chars().chain(std::iter::repeat(' ')).take(width);
        let mut symbols = Vec::new();
        for (column, mark) in padded.enumerate() {
            if Symbol::mark(mark).is_among(QUEENS) {
                symbols.push(Symbol::mark(mark));
                continue;
            }
            let is_even = (row + column) % 2 == 0;
            let shows_even_as_spaces = is_even == (mark == ' ');
            if *are_even_squares_spaces.get_or_insert(shows_even_as_spaces) != shows_even_as_spaces
            {
                return None;
            }
            symbols.push(Symbol::Mark('.'));
        }
        recut.push(Row { text, symbols });
    }
    Some(recut)
}

/// Blank boxes at the ends of a row are squares too. That is so where only some empty squares have
/// a mark, such as those that a queen attacks.
fn with_blanks_at_ends<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    if !rows.iter().all(|row| row.text.contains(BARS) || row.text.contains(']')) {
        return None;
    }
    Some(rows.iter().map(|&Row { text, .. }| Row { text, symbols: symbols(text) }).collect())
}

/// Reads `rows` in which each symbol is one square. There must be at least one row.
fn read(reader: Reader, rows: &[Row<'_>]) -> Result<Reading> {
    let start = rows[0].text;
    let widths: Vec<_> =
        rows.iter().map(|row| RowWidth { text: row.text, width: row.symbols.len() }).collect();
    let size = size_of_grid(reader, &widths)?;
    let is_shape_in_doubt = reader.size.is_none() && !size.is_square();
    if is_shape_in_doubt && size.columns() == 1 {
        let cause = "each row has only one square. Mark the empty squares too, as in `. Q . .`";
        return Err(error_at(start, cause).helped_by(ReaderOption::Size));
    }

    let tallies = marks::tally(rows);
    let queen_marks = marks::of_queens(reader, &tallies, size)?;
    let mut queens = Vec::new();
    for (row, Row { symbols, .. }) in (0..).zip(rows) {
        for (column, symbol) in (0..).zip(symbols) {
            if queen_marks.symbols.contains(symbol) {
                queens.push(Square::new(row, column));
            }
        }
    }
    let form = if queen_marks.symbols == [Symbol::Mark('1')] { "a 0/1 matrix" } else { "a grid" };
    let mut reading = Reading::new(start, size, queens, form)?;
    if let Some(note) = queen_marks.note {
        reading.note(note, ReaderOption::QueenMark);
    }

    if is_shape_in_doubt {
        if let Some(doubt) = doubt_about_shape(reader, &reading.placement, &tallies) {
            let cause = format!("this grid seems to be {size}, but it {doubt}");
            return Err(error_at(start, cause).helped_by(ReaderOption::Size));
        }
        reading
            .note(format!("the grid was read as {size}, which is not square"), ReaderOption::Size);
    }
    Ok(reading)
}

/// Why a grid that is not square may not be meant so. It may be a square grid that has decoration,
/// has lost a row, or is joined to another.
fn doubt_about_shape(
    reader: Reader,
    board: &Placement,
    tallies: &[marks::Tally<'_>],
) -> Option<&'static str> {
    let size = board.size();
    let queens = board.squares();
    let has_queen_in_row = |row| queens.iter().any(|queen| queen.row == row);
    let has_queen_in_column = |column| queens.iter().any(|queen| queen.column == column);
    let has_queen_on_every_edge = has_queen_in_row(0)
        && has_queen_in_row(size.rows() - 1)
        && has_queen_in_column(0)
        && has_queen_in_column(size.columns() - 1);

    if !reader.is_set_of_squares && queens.len() > size.shorter_side() as usize {
        Some("has too many queens for that size")
    } else if tallies.iter().filter(|tally| tally.looks_empty()).count() > 1 {
        Some("has several marks for an empty square")
    } else if !reader.is_set_of_squares && !has_queen_on_every_edge {
        Some("has an edge with no queen, which may be only decoration")
    } else {
        None
    }
}

/// The text of a row, and how many squares it has.
pub(super) struct RowWidth<'a> {
    pub(super) text: &'a str,
    pub(super) width: usize,
}

/// The size of a grid whose rows must be equally wide. There must be at least one row.
pub(super) fn size_of_grid(reader: Reader, rows: &[RowWidth<'_>]) -> Result<Size> {
    // The median is the width that was meant, so the error names the odd row even if it is the
    // first.
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    let (_, &mut usual, _) = widths.select_nth_unstable(rows.len() / 2);
    for &RowWidth { text, width } in rows {
        if width != usual {
            let cause = format!(
                "the row {} has {width} squares, but other rows have {usual}",
                quoted(text)
            );
            return Err(error_at(text, cause));
        }
    }
    let start = rows[0].text;
    let found =
        Size::new(rows.len() as u32, usual as u32).map_err(|error| error_at(start, error))?;
    match reader.size {
        Some(given) if given != found => Err(wrong_size(start, found, given)),
        _ => Ok(found),
    }
}
