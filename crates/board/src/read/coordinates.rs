//! Reads the boards that name their squares: lists of rows, pairs, chess squares and SAT models.
//!
//! Such a text does not draw its board. So unless the size is given, the board is taken to be
//! square, with a column for each queen. The numbers themselves show whether they count from 0 or
//! from 1.

use super::fields::{
    chess_square, fields, file_number, is_gap, is_number, is_pair, lines_without_remarks, number,
};
use super::slices::{after, before};
use super::{Base, Reader, ReaderOption, Reading, Result, brackets, error_at, quoted, unexpected};
use crate::{Placement, Size, Square};

/// The side of a chessboard.
const CHESSBOARD: u32 = 8;

/// Which number of a pair comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    RowFirst,
    ColumnFirst,
}

/// Whether `text` is like `2-4-1-3`.
pub(super) fn is_dashed(text: &str) -> bool {
    text.split('-').nth(2).is_some() && text.split('-').all(is_number)
}

/// Reads the row of each column's queen.
pub(super) fn list(reader: Reader, parts: &[&str]) -> Result<Reading> {
    const FORM: &str = "a list of each column's row";
    let start = parts[0];
    if is_dashed(start) {
        return by_column(reader, start, start.split('-'), FORM);
    }
    if let Some(field) = parts.iter().find_map(|part| field_after_empty_entry(part)) {
        let cause = "an entry of the list is empty. Write `_` for a column without a queen";
        return Err(error_at(field, cause));
    }
    // R starts each line of a vector with a position, which is no entry.
    let skipped_in_line = usize::from(brackets::r_index(start).is_some());
    let lines = parts.iter().flat_map(|part| lines_without_remarks(part));
    let entries = lines.flat_map(|line| fields(line).skip(skipped_in_line));

    let mut drops_dashes = false;
    if parts.iter().any(|part| part.contains('-')) && entries.clone().any(|entry| entry == "-") {
        // Only the size tells a dash between entries from one that stands for an empty column.
        let Some(size) = reader.size else {
            let cause = "`-` may stand for an empty column, or it may only separate the entries";
            return Err(error_at(start, cause).helped_by(ReaderOption::Size));
        };
        drops_dashes = entries.clone().count() > size.columns() as usize;
    }
    by_column(reader, start, entries.filter(|&entry| !drops_dashes || entry != "-"), FORM)
}

/// The field after the first empty entry, as the `0` of `1,,0,2` is.
fn field_after_empty_entry(text: &str) -> Option<&str> {
    let mut rest = text;
    for (place, field) in fields(text).enumerate() {
        let punctuation = before(rest, field);
        let delimiters = punctuation.bytes().filter(|byte| matches!(byte, b',' | b';')).count();
        let follows_empty_entry = match place {
            0 => delimiters > 0,
            _ => delimiters > 1 || punctuation.starts_with("\t\t"),
        };
        if follows_empty_entry {
            return Some(field);
        }
        rest = after(rest, field);
    }
    None
}

/// Reads a list with nothing between its digits.
pub(super) fn digits(reader: Reader, text: &str) -> Result<Reading> {
    by_column(reader, text, text.matches(char::is_numeric), "digits, one for each column's row")
}

/// Reads one of `entries` for each column. The board begins at `start`.
fn by_column<'a>(
    reader: Reader,
    start: &'a str,
    entries: impl Iterator<Item = &'a str> + Clone,
    form: &'static str,
) -> Result<Reading> {
    let mut queens = Vec::new();
    let mut columns = 0;
    for entry in entries.clone() {
        match number(entry) {
            // With a colon it is a label, which a list should not have in it.
            Some(row) if !entry.ends_with(':') => queens.push(Square::new(row, columns)),
            _ if is_gap(entry) => {}
            _ => return Err(unexpected(entry, "a row number")),
        }
        columns += 1;
    }
    let size = given_size_or_square(reader, columns, start)?;
    if columns > size.columns() {
        let cause = format!("the list has {columns} entries, but {size} has fewer columns");
        return Err(error_at(start, cause).helped_by(ReaderOption::Size));
    }
    let numbered = Numbered { start, size, queens, form, has_column_numbers: false };
    let mut reading = numbered.count_from_zero(reader, entries)?;
    if 0 < columns && columns < size.columns() {
        let note = format!("the list fills only {columns} of the {} columns", size.columns());
        reading.note(note, None);
    }
    Ok(reading)
}

/// Reads two numbers for each queen.
pub(super) fn pairs(reader: Reader, parts: &[&str], order: Order) -> Result<Reading> {
    const EXPECTED: &str = "a row and a column";
    let start = parts[0];
    if is_pair(start)
        && let Some(other) = parts.iter().find(|part| !is_pair(part))
    {
        return Err(unexpected(other, EXPECTED));
    }
    let lines = parts.iter().flat_map(|part| lines_without_remarks(part));
    let all_fields = lines.flat_map(|line| line.split(':')).flat_map(fields);

    let mut queens = Vec::new();
    let mut rest = all_fields.clone();
    while let Some(field) = rest.next() {
        let Some((first, second)) = number(field).zip(rest.next().and_then(number)) else {
            return Err(unexpected(field, EXPECTED));
        };
        queens.push(match order {
            Order::RowFirst => Square::new(first, second),
            Order::ColumnFirst => Square::new(second, first),
        });
    }
    let size = given_size_or_square(reader, queens.len() as u32, start)?;
    let form = match order {
        Order::RowFirst => "(row, column) pairs",
        Order::ColumnFirst => "(column, row) pairs",
    };
    Numbered { start, size, queens, form, has_column_numbers: true }
        .count_from_zero(reader, all_fields)
}

/// A board whose queens still have the numbers of the text, which may count from 1.
struct Numbered<'a> {
    start: &'a str,
    size: Size,
    queens: Vec<Square>,
    form: &'static str,
    /// Whether the text numbers the columns too. A list does not, so its columns count from 0.
    has_column_numbers: bool,
}

/// One number of the text.
#[derive(Clone, Copy)]
struct Coordinate {
    /// Whether it is a row or a column.
    noun: &'static str,
    value: u32,
    /// How many rows, or columns, the board has.
    side: u32,
}

impl<'a> Numbered<'a> {
    fn coordinates(&self) -> impl Iterator<Item = Coordinate> {
        let for_each_queen = if self.has_column_numbers { 2 } else { 1 };
        self.queens.iter().flat_map(move |queen| {
            let row = Coordinate { noun: "row", value: queen.row, side: self.size.rows() };
            let column =
                Coordinate { noun: "column", value: queen.column, side: self.size.columns() };
            [row, column].into_iter().take(for_each_queen)
        })
    }

    /// Works out where the numbers count from, and makes them count from 0. An error points at the
    /// one among `fields` that is at fault.
    fn count_from_zero(
        self,
        reader: Reader,
        mut fields: impl Iterator<Item = &'a str>,
    ) -> Result<Reading> {
        let mut field_with =
            |value| fields.find(|field| number(field) == Some(value)).unwrap_or(self.start);

        let has_zero = self.coordinates().any(|coordinate| coordinate.value == 0);
        let known_base = match reader.base {
            Some(given) => Some(given),
            None if has_zero => Some(Base::Zero),
            None if self.coordinates().any(|Coordinate { value, side, .. }| value >= side) => {
                Some(Base::One)
            }
            None => None,
        };
        let base = known_base.unwrap_or(Base::Zero);
        if has_zero && base == Base::One {
            let cause = "this board has a 0, but its numbers should count from 1";
            return Err(error_at(field_with(0), cause).helped_by(ReaderOption::Base));
        }

        let first = base as u32;
        let off_board =
            self.coordinates().filter(|&Coordinate { value, side, .. }| value >= side + first);
        if let Some(Coordinate { noun, value, side }) =
            off_board.max_by_key(|largest| largest.value)
        {
            let field = field_with(value);
            let range = format!("{noun}s are numbered from {first} to {}", side - 1 + first);
            let cause = if reader.base.is_none() && value == side {
                format!("both 0 and {side} appear, but {side} {range} or from 1 to {side}")
            } else {
                format!("{noun} {} is out of range. The {range}", quoted(field))
            };
            return Err(error_at(field, cause).helped_by(ReaderOption::Size));
        }

        let Self { start, size, mut queens, form, has_column_numbers } = self;
        let is_assumed = known_base.is_none() && !queens.is_empty();
        for queen in &mut queens {
            *queen = from_zero(*queen, base, has_column_numbers);
        }
        let mut reading = Reading::new(start, size, queens, form)?;
        reading.base = Some(base);
        reading.has_column_numbers = has_column_numbers;
        if is_assumed {
            let note =
                "the numbers do not show whether they count from 0 or from 1, so 0 was assumed";
            reading.note(note, ReaderOption::Base);
        }
        Ok(reading)
    }
}

/// The square that the text calls `written`, when it counts from `base`.
fn from_zero(written: Square, base: Base, has_column_numbers: bool) -> Square {
    let first_column = if has_column_numbers { base as u32 } else { 0 };
    Square::new(written.row - base as u32, written.column - first_column)
}

/// Makes `reading` count from the `base` of the other boards, if its own base was only assumed.
pub(super) fn adopt_base(reading: &mut Reading, base: Base) {
    let was_assumed = reading.base != reading.shown_base();
    if !was_assumed {
        return;
    }
    let queens = reading.placement.squares().iter();
    let queens = queens.map(|&queen| from_zero(queen, base, reading.has_column_numbers));
    let Ok(placement) = Placement::new(reading.placement.size(), queens) else { return };
    reading.placement = placement;
    reading.base = Some(base);
    reading.notes.retain(|note| note.option() != Some(ReaderOption::Base));
    if base == Base::One {
        reading.note(
            "this board was counted from 1, because the other boards count from 1",
            ReaderOption::Base,
        );
    }
}

/// Reads chess squares.
pub(super) fn algebraic(reader: Reader, parts: &[&str]) -> Result<Reading> {
    let start = parts[0];
    let all_fields = parts.iter().copied().flat_map(fields);
    // `qa3` is a queen on a3, unless the board is wide enough to have a file `qa`.
    let has_file_qa = reader.size.is_some_and(|size| Some(size.columns()) >= file_number("qa"));
    let has_piece = |field: &str| field.strip_prefix(['q', 'Q']).and_then(chess_square).is_some();
    let length_of_piece = usize::from(!has_file_qa && all_fields.clone().all(has_piece));

    let mut squares = Vec::new();
    for field in all_fields.clone() {
        match chess_square(&field[length_of_piece..]) {
            Some([file, rank]) if rank > 0 => squares.push([file, rank]),
            _ => return Err(unexpected(field, "a square such as b4")),
        }
    }
    // `b4 d5` does not fit on 2x2, so it must be a few queens on a chessboard.
    let count = squares.len() as u32;
    let largest = squares.iter().flatten().copied().max().unwrap_or(0);
    let assumes_chessboard = reader.size.is_none() && count < largest && largest <= CHESSBOARD;
    let side = if assumes_chessboard { CHESSBOARD } else { count };
    let size = given_size_or_square(reader, side, start)?;

    let mut queens = Vec::with_capacity(squares.len());
    for ([file, rank], field) in squares.into_iter().zip(all_fields) {
        if file > size.columns() || rank > size.rows() {
            let cause = format!("{} is off the {size} board", quoted(field));
            return Err(error_at(field, cause).helped_by(ReaderOption::Size));
        }
        queens.push(Square::new(size.rows() - rank, file - 1));
    }
    let mut reading =
        Reading::new(start, size, queens, "chess squares, with rank 1 at the bottom")?;
    if assumes_chessboard {
        reading.note(
            "these squares do not show the size of the board, so 8x8 was assumed",
            ReaderOption::Size,
        );
    }
    Ok(reading)
}

/// Reads `literals` that go through the squares row by row. If the size is given, more may follow.
/// Those are the encoding's own variables.
pub(super) fn sat_model(reader: Reader, literals: &[&str]) -> Result<Reading> {
    let start = literals[0];
    let count = literals.len() as u64;
    let size = given_size_or_square(reader, count.isqrt() as u32, start)?;
    if count < size.area() || (count > size.area() && reader.size.is_none()) {
        let cause = format!("expected a variable for each square, found {count}");
        return Err(error_at(start, cause).helped_by(ReaderOption::Size));
    }
    let mut queens = Vec::new();
    for (index, literal) in (0..size.area() as u32).zip(literals) {
        if !literal.starts_with('-') {
            queens.push(Square::new(index / size.columns(), index % size.columns()));
        }
    }
    Reading::new(start, size, queens, "a SAT model")
}

fn given_size_or_square(reader: Reader, side: u32, start: &str) -> Result<Size> {
    reader.size.or(Size::square(side).ok()).ok_or_else(|| {
        error_at(start, "this board has no queens, so its size is not known")
            .helped_by(ReaderOption::Size)
    })
}
