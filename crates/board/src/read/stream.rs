//! Hands on the boards of a text one at a time, with what only their neighbours can show.
//!
//! `1 1 2 3` does not show whether it counts from 0 or from 1, but another board of the file may.
//! So up to [`WINDOW`] boards are read ahead of the one that is handed on.

use std::collections::VecDeque;
use std::mem;

use super::block::{Part, Parts, one_part};
use super::choose::{self, Found, Previous};
use super::error::line_number;
use super::fields::is_space;
use super::scan::{self, LoneNumbers};
use super::{Base, Form, ReadError, Reader, ReaderOption, Reading, Result, WINDOW};
use super::{coordinates, encoding, error_at, quoted, records, unexpected};

impl Reader {
    /// Reads one board. The text may show that board several times, such as in a list and in a
    /// grid.
    pub fn board(self, text: &str) -> Result<Reading, ReadError> {
        let mut boards = self.open(text);
        let first = boards.next().unwrap_or_else(|| Err(no_board(text)))?;
        for other in boards {
            let other = other?;
            if other.reading.placement != first.reading.placement {
                let error =
                    error_at(other.start, "a second board starts here. Give only one board");
                return Err(error.with_line_in(text));
            }
        }
        Ok(first.reading)
    }

    /// Reads every board, and holds only a few at a time. There is at least one item, and there is
    /// none after an error.
    pub fn boards(self, text: &str) -> impl Iterator<Item = Result<Reading, ReadError>> {
        self.open(text).map(|found| Ok(found?.reading))
    }

    /// Reads a set of squares, such as `b4 d5`. Unlike [`board`](Self::board), it takes two lone
    /// numbers as one square, and a grid may have most of its squares marked.
    pub fn squares(self, text: &str) -> Result<Reading, ReadError> {
        Self { is_set_of_squares: true, ..self }.board(text)
    }

    /// Starts to read `text`. Beside a plain board, words and lone numbers are only remarks. They
    /// are read as boards themselves only if the text has no other.
    fn open(self, text: &str) -> Boards<'_> {
        let refuse = |error| Boards::new(text, one_part(Err(error)));
        if let Err(error) = encoding::check_length(text.len()) {
            return refuse(error);
        }

        let plain = Boards::new(text, scan::parts(self, text, LoneNumbers::Skip));
        // Looking for records takes a pass over the whole text, which a plain board does not need.
        if let Some(Ok(_)) = plain.ahead.front() {
            return plain;
        }
        let mut records = records::blocks(self, text).peekable();
        if let Some(Err(error)) = plain.ahead.front() {
            // Records count only if they are what the error is about, and hide no other board.
            let is_about_records =
                records.peek().is_some_and(|(passage, _)| error.is_within(passage));
            if !is_about_records
                || scan::parts(self, text, LoneNumbers::Skip).flatten().any(has_full_board)
            {
                return plain;
            }
        }

        let in_words =
            Boards::new(text, Box::new(records.map(|(_, block)| block.map(Part::Block))));
        let as_numbers = Boards::new(text, scan::parts(self, text, LoneNumbers::Read));
        let may_be_numbers = plain.ahead.is_empty() && as_numbers.ahead.iter().all(is_full);
        let has_size_or_form = self.size.is_some() || self.form.is_some();
        match (in_words.ahead.front(), as_numbers.ahead.front()) {
            (None, None) => refuse(no_board(as_numbers.skipped.map_or(text, |lines| lines.first))),
            (Some(Ok(worded)), Some(Ok(number))) if may_be_numbers && self.form.is_none() => {
                refuse(words_or_number(&worded.reading, number))
            }
            (Some(Err(_)), Some(_)) if may_be_numbers && has_size_or_form => as_numbers,
            (Some(_), _) => in_words,
            (None, _) => as_numbers,
        }
    }
}

/// The error for a text that has a board in words, and a `number` that could be a board too.
fn words_or_number(worded: &Reading, number: &Found<'_>) -> ReadError {
    let form = if worded.base.is_some() { Form::Pairs } else { Form::Sat };
    let one = choose::describe(worded.form, &worded.placement, form);
    let other = choose::describe("a bare number", &number.reading.placement, Form::List);
    choose::ambiguous(number.start, &one, &other)
}

/// Yields each board, up to the first error.
struct Boards<'a> {
    text: &'a str,
    /// The parts that have not been read. It is `None` after an error.
    parts: Option<Parts<'a>>,
    previous: Option<Previous>,
    /// The boards that have been read, and not yet handed on.
    ahead: VecDeque<Result<Found<'a>>>,
    /// The bases that the boards have shown so far.
    bases: Vec<Base>,
    /// The skipped lines that no note has told of yet.
    skipped: Option<SkippedLines<'a>>,
    /// Whether no board has been handed on yet.
    is_first: bool,
}

#[derive(Clone, Copy)]
struct SkippedLines<'a> {
    first: &'a str,
    count: usize,
}

impl<'a> Boards<'a> {
    fn new(text: &'a str, parts: Parts<'a>) -> Self {
        let mut boards = Self {
            text,
            parts: Some(parts),
            previous: None,
            ahead: VecDeque::new(),
            bases: Vec::new(),
            skipped: None,
            is_first: true,
        };
        boards.read_ahead();
        boards
    }

    fn read_ahead(&mut self) {
        while self.ahead.len() < WINDOW
            && let Some(part) = self.parts.as_mut().and_then(Iterator::next)
        {
            let boards = match part {
                Ok(Part::Block(block)) => choose::read_block(&block, &mut self.previous),
                Ok(Part::Skipped(line)) => {
                    self.skipped.get_or_insert(SkippedLines { first: line, count: 0 }).count += 1;
                    continue;
                }
                Err(error) => Err(error),
            };
            for mut board in boards.unwrap_or_else(|error| vec![Err(error)]) {
                match &mut board {
                    Ok(found) => self.record_base(&mut found.reading),
                    Err(_) => self.parts = None,
                }
                self.ahead.push_back(board);
            }
        }
    }

    /// Remembers the base that `reading` shows, and notes it if an earlier board showed the other.
    fn record_base(&mut self, reading: &mut Reading) {
        let Some(base) = reading.shown_base() else { return };
        if self.bases.contains(&base) {
            return;
        }
        self.bases.push(base);
        if self.bases.len() > 1 {
            let note = "the numbers of some boards count from 0, but those of others count from 1";
            reading.note(note, ReaderOption::Base);
        }
    }

    fn note_on(&self, skipped: SkippedLines<'_>) -> String {
        let line = line_number(self.text, skipped.first);
        let first = quoted(skipped.first);
        match skipped.count {
            1 => format!("line {line} was skipped, because it is not a board: {first}"),
            count => format!(
                "{count} lines were skipped, because they are not boards. The first is line {line}: {first}"
            ),
        }
    }
}

impl<'a> Iterator for Boards<'a> {
    type Item = Result<Found<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.ahead.pop_front()?;
        self.read_ahead();
        let mut found = match next {
            Ok(found) => found,
            Err(error) => return Some(Err(error.with_line_in(self.text))),
        };
        let is_first = mem::take(&mut self.is_first);
        let is_last = self.ahead.is_empty();

        if let [only_base] = self.bases[..] {
            coordinates::adopt_base(&mut found.reading, only_base);
        }
        if found.start == "1" && !(is_first && is_last) {
            found.reading.note(
                "a line with only `1` was read as a board of 1x1, but it may be a count",
                None,
            );
        }
        // A file may have a title above each board. Two notes are enough for all of them.
        if (is_first || is_last)
            && let Some(skipped) = self.skipped.take()
        {
            found.reading.note(self.note_on(skipped), None);
        }
        Some(Ok(found))
    }
}

fn has_full_board(part: Part<'_>) -> bool {
    let Part::Block(block) = part else { return false };
    choose::read_block(&block, &mut None).is_ok_and(|boards| boards.first().is_some_and(is_full))
}

/// Whether a board has as many queens as columns, and more than one.
fn is_full(board: &Result<Found<'_>>) -> bool {
    let Ok(found) = board else { return false };
    let placement = found.reading.placement();
    placement.squares().len() == placement.size().columns().max(2) as usize
}

fn no_board(text: &str) -> ReadError {
    if text.trim_matches(is_space).is_empty() {
        return error_at(text, "there is no board, because the input is empty");
    }
    unexpected(text, "a board, such as a grid, [1, 3, 0, 2] or a3 b1 c4 d2")
}
