//! Finds the boards of a known size in a log, from the last to the first.
//!
//! This module only chooses which lines to show to the board reader. It goes backwards from the
//! end, so a long search before the answer costs nothing, and cannot confuse the reader.

use std::ops::Range;

use nqueens_board::{Form, Reader, Reading, Size};

use super::no_board::NoBoard;
use super::series::is_series;

/// The search may show this much text to the reader, on top of its allowance for each byte. So it
/// never gives up on a short output.
const SPARE_READING_BYTES: usize = 16 << 20;

/// Two or three consecutive numbers are common in any text. From this many on, they are meant as a
/// list.
pub(super) const SHORTEST_LIST: usize = 4;

/// A prompt usually ends with one of these.
const PROMPT_SIGNS: [char; 4] = [':', '?', '>', '='];

/// The lines of a log that may be part of a board.
pub(super) fn lines_of(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).filter(|line| !is_decoration(line)).collect()
}

/// A board, whole or damaged, and the places of the lines that it takes.
pub(super) struct Found {
    pub(super) board: Result<Reading, NoBoard>,
    pub(super) lines: Range<usize>,
}

/// A search for boards of one size.
pub(super) struct Search {
    reader: Reader,
    size: Size,
    /// How much more text it may show to the reader.
    bytes_left: usize,
}

impl Search {
    /// A search that may show each byte of `text` to the reader about this many `times`.
    pub(super) fn new(reader: Reader, size: Size, text: &str, times: usize) -> Self {
        let bytes_left = text.len().saturating_mul(times).saturating_add(SPARE_READING_BYTES);
        Self { reader: reader.size(size), size, bytes_left }
    }

    /// Whether it gave up before it had seen every line.
    pub(super) fn has_given_up(&self) -> bool {
        self.bytes_left == 0
    }

    /// The last board in `lines`.
    pub(super) fn last(&mut self, lines: &[&str]) -> Option<Found> {
        for end in (1..=lines.len()).rev() {
            let (board, height) = self.board_at_end(&lines[..end]);
            if !matches!(board, Err(NoBoard::Absent)) && !is_series(lines[end - 1], &board) {
                return Some(Found { board, lines: end - height..end });
            }
            if self.has_given_up() {
                break;
            }
        }
        None
    }

    /// The board that ends on the last of `lines`, and how many lines it takes.
    fn board_at_end(&mut self, lines: &[&str]) -> (Result<Reading, NoBoard>, usize) {
        let rows = self.size.rows() as usize;
        let queens = self.size.columns() as usize;
        let line = lines[lines.len() - 1];

        // A grid has a line for each row, and a list of squares may have one for each queen.
        if let Some(board) = self.board_filling(lines, rows) {
            return (Ok(board), rows);
        }
        if queens != rows
            && let Some(board) = self.board_filling(lines, queens)
        {
            return (Ok(board), queens);
        }
        if let Some((board, height)) = self.board_in_brackets(lines) {
            return (Ok(board), height);
        }
        // A line of only 0 and 1 is a list, unless it follows another such line.
        let follows_row = matches!(lines, [.., before, _] if self.is_row_of_grid(before));
        if self.is_row_of_grid(line) && (follows_row || !line.contains(['0', '1'])) {
            let cause = format!("the grid is not a whole {} board", self.size);
            return (Err(NoBoard::Damaged(cause)), 1);
        }
        let mut reading = self.last_in(line);
        if reading.is_none()
            && let Some((_, drawing)) = line.rsplit_once(PROMPT_SIGNS)
            && drawing.contains('Q')
        {
            // A grid of one row can follow a prompt too.
            reading = self.last_in(drawing);
        }
        let board = match reading {
            Some(reading) => Ok(reading),
            None => self.list_among_words(line),
        };
        // The numbers under a grid's columns look like a list.
        if board != Err(NoBoard::Absent)
            && is_counting(line)
            && let Some(grid) = self.board_filling(&lines[..lines.len() - 1], rows)
        {
            return (Ok(grid), rows + 1);
        }
        (board, 1)
    }

    /// Reads text that is known to be the row of each column's queen.
    pub(super) fn read_list(&self, list: &str) -> Result<Reading, NoBoard> {
        Ok(self.reader.form(Form::List).board(&format!("[{list}]"))?)
    }

    /// The board that needs every one of the last `height` lines.
    pub(super) fn board_filling(&mut self, lines: &[&str], height: usize) -> Option<Reading> {
        let passage = &lines[lines.len().checked_sub(height)?..];
        let [first, second, ..] = *passage else { return None };
        let rest = passage[1..].join("\n");
        for first in without_prompt(first, second) {
            let text = format!("{first}\n{rest}");
            let Some(board) = self.only_in(&text) else { continue };
            // If the same board is there without the first line or the last, that line is not its
            // own.
            let (without_last, _) = text.rsplit_once('\n')?;
            let has_spare_line = [without_last, &rest].into_iter().any(|shorter| {
                self.only_in(shorter).is_some_and(|same| same.placement() == board.placement())
            });
            return (!has_spare_line).then_some(board);
        }
        None
    }

    /// The board in a bracket that closes on the last line and opens on an earlier one, and how
    /// many lines that is.
    fn board_in_brackets(&mut self, lines: &[&str]) -> Option<(Reading, usize)> {
        let mut unopened = 0;
        for (start, line) in lines.iter().enumerate().rev() {
            self.bytes_left = self.bytes_left.checked_sub(line.len())?;
            unopened += line.matches([']', '}']).count();
            unopened = unopened.saturating_sub(line.matches(['[', '{']).count());
            if unopened == 0 {
                let passage = &lines[start..];
                if passage.len() == 1 {
                    return None;
                }
                let text = passage.join("\n");
                let from_bracket = &text[text.find(['[', '{'])?..];
                return Some((self.last_in(from_bracket)?, passage.len()));
            }
        }
        None
    }

    /// Whether `line` draws one row of a grid of this width.
    fn is_row_of_grid(&self, line: &str) -> bool {
        let Ok(row) = Size::new(1, self.size.columns()) else { return false };
        let is_narrow = (self.size.columns() as usize) < SHORTEST_LIST;
        let has_row_number = line.contains(|character| matches!(character, '2'..='9'));
        !is_narrow && !has_row_number && self.reader.size(row).form(Form::Grid).board(line).is_ok()
    }

    /// A line that has a number for each column is a list, even where the reader sees none.
    fn list_among_words(&self, line: &str) -> Result<Reading, NoBoard> {
        let columns = self.size.columns() as usize;
        if columns < SHORTEST_LIST {
            return Err(NoBoard::Absent);
        }
        if let Some((_, opened)) = line.rsplit_once('[') {
            let (inside, is_closed) = match opened.split_once(']') {
                Some((inside, _)) => (inside, true),
                None => (opened, false),
            };
            let entries = fields(inside);
            let numbers = entries.iter().filter(|entry| is_integer(entry)).count();
            if !is_closed && numbers > 1 && numbers == entries.len() {
                return Err(NoBoard::Damaged("the list is never closed".to_owned()));
            }
            if entries.len() == columns && 2 * numbers > columns {
                return self.read_list(&entries.join(", "));
            }
        }
        // One mistyped entry does not stop a list from being one.
        let unlabelled = fields(line.rsplit(PROMPT_SIGNS).next().unwrap_or(line));
        let mistyped = Vec::from_iter(unlabelled.iter().filter(|entry| !is_integer(entry)));
        let has_one_letter = matches!(mistyped[..], [entry] if entry.len() == 1 && entry.contains(char::is_alphabetic));
        if unlabelled.len() == columns
            && is_integer(unlabelled[0])
            && is_integer(unlabelled[columns - 1])
            && has_one_letter
        {
            return self.read_list(&unlabelled.join(", "));
        }
        let all = fields(line);
        match all.rsplit(|field| !is_integer(field)).find(|numbers| numbers.len() == columns) {
            Some(numbers) => self.read_list(&numbers.join(", ")),
            None => Err(NoBoard::Absent),
        }
    }

    /// The board in `text`, if it has exactly one and that is whole.
    fn only_in(&mut self, text: &str) -> Option<Reading> {
        let [reading] = <[Reading; 1]>::try_from(self.read(text)?).ok()?;
        self.is_whole(&reading).then_some(reading)
    }

    /// The last board in `text`, if that is whole.
    fn last_in(&mut self, text: &str) -> Option<Reading> {
        self.read(text)?.pop().filter(|reading| self.is_whole(reading))
    }

    fn read(&mut self, text: &str) -> Option<Vec<Reading>> {
        self.bytes_left = self.bytes_left.saturating_sub(text.len());
        self.reader.boards(text).collect::<Result<_, _>>().ok()
    }

    /// The reader also takes a few squares, or a short list, as a board that lacks some queens.
    fn is_whole(&self, reading: &Reading) -> bool {
        reading.shows_size() || reading.placement().squares().len() == self.size.columns() as usize
    }
}

/// Whether `line` is empty, a rule of a grid, or a banner such as `*****`.
fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_in_rule = |character| matches!(character, ' ' | '-' | '+' | '=' | '_' | '|' | '─'..='╿');
    line.chars().all(is_in_rule)
        || ['*', '#', '~'].iter().any(|&mark| line.chars().all(|other| other == mark))
}

/// The line itself, and then each ending of it that may follow a prompt such as `Enter n: `. The
/// user's answer and its line break are not in the output. So the program's next line starts right
/// after the prompt.
fn without_prompt<'a>(line: &'a str, next_line: &str) -> Vec<&'a str> {
    let mut endings = vec![line];
    // The rows of a grid are equally long.
    let as_long_as_next = line.char_indices().rev().nth(next_line.chars().count() - 1);
    let after_sign = line.rfind(PROMPT_SIGNS).map(|sign| sign + 1);
    for start in after_sign.into_iter().chain(as_long_as_next.map(|(start, _)| start)) {
        let (prompt, ending) = line.split_at(start);
        if prompt.contains(char::is_alphabetic) && !ending.trim().is_empty() {
            endings.push(ending);
        }
    }
    endings
}

/// Whether the numbers in `line` count upwards.
pub(super) fn is_counting(line: &str) -> bool {
    let numbers: Vec<u64> = fields(line).iter().filter_map(|field| field.parse().ok()).collect();
    numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}

/// The pieces of `text` between its spaces, delimiters and brackets.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let is_separator =
        |character: char| character.is_whitespace() || ",;|[](){}".contains(character);
    text.split(is_separator).filter(|field| !field.is_empty()).collect()
}

fn is_integer(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

#[cfg(test)]
mod tests;
