//! Learns the size of a log's boards from those that are clear.
//!
//! A board is clear if it is square, and has a queen for each of at least four columns.

use std::collections::BTreeMap;

use nqueens_board::{Reader, Reading, Rules, Size};

use super::search::{SHORTEST_LIST, Search, fields, is_counting};
use super::series::is_series;

/// This many boards from the end of a log are enough to show the size.
const MOST_BOARDS: usize = 50;
/// The search for them ends after this many lines, so that a long log takes no longer.
const MOST_LINES: usize = 5_000;
/// No program draws a wider grid among other text.
const WIDEST_GRID: usize = 256;

/// The clear boards near the end of a log, from the last to the first.
pub(super) struct ClearBoards(Vec<Reading>);

impl ClearBoards {
    pub(super) fn in_log(reader: Reader, lines: &[&str]) -> Self {
        let mut boards = Vec::new();
        let mut unread = lines;
        while !unread.is_empty()
            && boards.len() < MOST_BOARDS
            && lines.len() - unread.len() < MOST_LINES
        {
            let mut height = 1;
            if let Some((board, lines)) = clear_board_at_end(reader, unread) {
                boards.push(board);
                height = lines;
            }
            unread = &unread[..unread.len() - height];
        }
        Self(boards)
    }

    /// The size of the last board, if that is a solution. Other numbers are hardly ever one by
    /// chance. Otherwise it is the commonest size, so that some numbers at the end are not taken
    /// for a board.
    pub(super) fn size_of_answer(&self) -> Option<Size> {
        let last = self.0.first()?.placement();
        if last.view().cost(Rules::Classic) == 0 {
            return Some(last.size());
        }
        let mut counts = BTreeMap::new();
        for board in &self.0 {
            *counts.entry(board.placement().size().rows()).or_insert(0) += 1;
        }
        let (side, _) = counts.into_iter().max_by_key(|&(side, count)| (count, side))?;
        Size::square(side).ok()
    }

    /// Their size, if all have the same.
    pub(super) fn only_size(&self) -> Option<Size> {
        let size = self.0.first()?.placement().size();
        self.0.iter().all(|board| board.placement().size() == size).then_some(size)
    }
}

/// Whether `line` is a list of several whole numbers with no label, and not a row of a table or the
/// numbers of a grid's columns.
pub(super) fn is_bare_list(line: &str) -> bool {
    let entries = fields(line);
    let numbers = entries.iter().filter(|entry| entry.parse::<u32>().is_ok()).count();
    // One entry may be lost or mistyped.
    numbers >= SHORTEST_LIST - 1
        && numbers + 1 >= entries.len()
        && !line.contains(['|', ':', '=', '.', '%'])
        && !is_counting(line)
}

/// The clear board that ends on the last of `lines`, and how many lines it takes.
fn clear_board_at_end(reader: Reader, lines: &[&str]) -> Option<(Reading, usize)> {
    let line = *lines.last()?;
    for side in likely_sides(lines) {
        let size = Size::square(side as u32).ok()?;
        let board = Search::new(reader, size, line, 1).board_filling(lines, side);
        if let Some(board) = board.filter(is_clear) {
            return Some((board, side));
        }
    }
    // The longest group of consecutive numbers is the list, whatever words stand around it.
    let entries = fields(line);
    let groups = entries.split(|entry| entry.parse::<u32>().is_err());
    let longest = groups.max_by_key(|numbers| numbers.len())?.join(" ");
    let height = lines_in_brackets(lines);
    let passage = lines[lines.len() - height..].join("\n");
    let is_row_of_matrix = longest.split(' ').all(|entry| matches!(entry, "0" | "1"));
    let board = match reader.boards(&passage).last()? {
        Ok(board) if is_clear(&board) => board,
        _ if longest.contains(' ') => reader.board(&longest).ok().filter(is_clear)?,
        _ => return None,
    };
    let is_something_else = height == 1
        && !longest.is_empty()
        && (is_row_of_matrix || is_series(line, &Ok(board.clone())));
    (!is_something_else).then_some((board, height))
}

/// The sides that a board may have, if the last of `lines` is its last row or its last queen.
fn likely_sides(lines: &[&str]) -> Vec<usize> {
    let line = lines[lines.len() - 1];
    let entries = fields(line).len();
    let marks = line.chars().filter(|mark| !mark.is_whitespace()).count();
    let bars = line.matches(['|', '│', '┃', '║']).count();
    let last_lines = lines.iter().rev().take(WIDEST_GRID + 1);
    let similar_lines = last_lines.take_while(|other| fields(other).len() == entries).count();

    // The squares may have spaces between them, with a label at one end of the row or at both.
    let mut sides = vec![entries, entries.saturating_sub(1), entries.saturating_sub(2)];
    // They may touch, with or without a label.
    sides.extend([marks, marks.saturating_sub(1)]);
    // They may be boxes, and the label may have a box too.
    sides.extend([bars.saturating_sub(1), bars.saturating_sub(2), line.matches('[').count()]);
    // Each queen may have a line, with or without a heading above them.
    sides.extend([similar_lines, similar_lines.saturating_sub(1)]);
    sides.retain(|side| (SHORTEST_LIST..=WIDEST_GRID.min(lines.len())).contains(side));
    sides.sort_unstable_by(|one, other| other.cmp(one));
    sides.dedup();
    sides
}

/// How many lines a list takes that closes on the last line. It is 1 if there is no such list.
fn lines_in_brackets(lines: &[&str]) -> usize {
    let last = lines[lines.len() - 1];
    if !last.contains(']') || last.contains('[') {
        return 1;
    }
    // Each bracket may have a line of its own.
    let opening = lines.iter().rev().take(WIDEST_GRID + 2).position(|line| line.contains('['));
    opening.map_or(1, |above| above + 1)
}

pub(super) fn is_clear(board: &Reading) -> bool {
    let size = board.placement().size();
    let queens = board.placement().squares().len();
    size.is_square() && queens == size.columns() as usize && queens >= SHORTEST_LIST
}
