//! Cuts a text into blocks, line by line.
//!
//! The scanner gathers rows until something ends them: a line of words, a whole board, or the end
//! of the text. It remembers what the titles and headings have said, such as a size, and gives that
//! to each block. It reads only as far as it is asked to, so a long file takes little memory.

use std::{iter, mem};

use super::block::{Block, Part, Parts, is_filler, is_unfinished, one_part};
use super::fields::{
    fields, has_only, is_blank, is_chess_square, is_entry, is_pair, is_word, number, pair,
};
use super::line::{self, Line};
use super::slices::{after, below, first_line, lines, offset, starting_at, through};
use super::symbols::{is_break, labels_columns, width};
use super::table::{self, BoardColumns};
use super::{Base, Reader, Result, WINDOW, heading, nested, unexpected, wrapped};
use crate::Size;

/// Where a [`Picture`](crate::Picture) lists its queens.
const QUEENS_OF_PICTURE: &str = r#"<desc class="queens">"#;
/// How `harness check` heads its table of successors, which has queens in it but is no board.
const SUCCESSORS_HEADING: &str = "cost after a queen moves to each square";

/// What to do with a line that may be only a count, a cost or a size.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum LoneNumbers {
    #[default]
    Skip,
    Read,
}

#[derive(Default)]
struct Scanner<'a> {
    /// The text that has not been scanned yet.
    rest: &'a str,
    /// The rows that have been gathered, and what is known about them.
    block: Block<'a>,
    /// The last line that was part of a board.
    above: &'a str,
    /// The size in a title, which holds for all the boards below it.
    title_size: Option<Size>,
    /// The last size that was stated in any way.
    last_size: Option<Size>,
    /// Whether the heading shows that each row starts with its number.
    has_index: bool,
    /// Which columns hold the board, if this is a table that has others too.
    columns: Option<BoardColumns>,
    /// Whether the last line was part of a board, so that no table starts at the next.
    follows_board: bool,
    /// On a line with one number, whether that is an entry of a list with one on each line. On any
    /// other line it is `None`.
    is_in_vertical_list: Option<bool>,
    lone_numbers: LoneNumbers,
    /// Whether the text has only matrices, as the harness writes them. One of them may be just `1`.
    has_only_matrices: bool,
}

/// The blocks of `text`, and the lines between them that are skipped.
pub(super) fn parts(reader: Reader, text: &str, lone_numbers: LoneNumbers) -> Parts<'_> {
    if text.contains(QUEENS_OF_PICTURE) {
        return boards_in_picture(reader, text);
    }
    let is_line_of_matrix = |line: &str| {
        line.starts_with("# ") || line.split(' ').all(|field| matches!(field, "" | "0" | "1"))
    };
    let mut scanner = Scanner {
        rest: text,
        block: Block { reader, ..Block::default() },
        lone_numbers,
        has_only_matrices: lines(text).all(is_line_of_matrix),
        ..Scanner::default()
    };
    let steps = iter::from_fn(move || scanner.next_parts().transpose());
    Box::new(steps.flat_map(|step| step.unwrap_or_else(|error| one_part(Err(error)))))
}

fn boards_in_picture(reader: Reader, svg: &str) -> Parts<'_> {
    let reader = reader.base(Base::Zero);
    Box::new(svg.split(QUEENS_OF_PICTURE).skip(1).flat_map(move |rest| {
        let description = rest.split('<').next().unwrap_or(rest);
        let (list, stated_size) = heading::without_size(description);
        nested::blocks(list, Block { reader, stated_size, ..Block::default() })
    }))
}

impl<'a> Scanner<'a> {
    /// Scans lines until some parts are complete. It gives `None` at the end of the text.
    fn next_parts(&mut self) -> Result<Option<Parts<'a>>> {
        while !self.rest.is_empty() {
            // If this line has an error, nothing is left to scan.
            let from_line = mem::take(&mut self.rest);
            self.update_table_without_heading(from_line);
            let (text, line) = self.first_line(from_line)?;
            self.rest = below(from_line, text);
            self.follows_board = false;
            self.is_in_vertical_list = match (heading::lone_entry(text), self.is_in_vertical_list) {
                (None, _) => None,
                (Some(_), None) => Some(heading::starts_vertical_list(from_line)),
                (Some(_), known) => known,
            };

            let (Line::Row(content) | Line::Whole(content, _)) = line else {
                return self.skip_line(text).map(Some);
            };
            if is_filler(content) {
                self.end_table_at_empty_line();
            } else if self.is_remark_without_words(text, content) {
                return self.skip_line(text).map(Some);
            } else {
                self.above = content;
                self.follows_board = true;
            }

            if let Line::Whole(board, size) = line {
                return Ok(Some(self.whole_board(starting_at(from_line, board), board, size)));
            }
            self.block.is_numbered |= offset(text, content) > 0;
            let has_index = self.has_index && self.columns.is_none();
            let row = if has_index { heading::without_index(content) } else { content };
            if let Some(complete) = self.add_row(row) {
                return Ok(Some(complete));
            }
        }
        Ok((!self.block.rows.is_empty()).then(|| self.end_block()))
    }

    /// Notes where a table without a heading ends or starts. `text` begins with the next line.
    fn update_table_without_heading(&mut self, text: &str) {
        self.columns.take_if(|columns| {
            !columns.has_heading() && columns.board_in(columns.first_row(text)).is_none()
        });
        if self.columns.is_none() && !self.follows_board {
            self.columns = BoardColumns::without_heading(text);
        }
    }

    /// An empty line ends a table, unless more of its rows follow.
    fn end_table_at_empty_line(&mut self) {
        self.has_index &= self.block.rows.is_empty();
        self.columns
            .take_if(|columns| !is_filler(first_line(self.rest)) && !columns.fit(self.rest));
    }

    /// The first line of `text`. In a table, only the columns of its board say what the line is.
    fn first_line(&self, text: &'a str) -> Result<(&'a str, Line<'a>)> {
        let Some(columns) = &self.columns else { return line::first(text) };
        let row = columns.first_row(text);
        let Some(board) = columns.board_in(row) else { return line::first(text) };
        let line = match line::first(board)? {
            // A quoted value may spread its board over several lines.
            (first, _) if first.len() < board.len() => Line::Whole(board, None),
            // This column should have a board, so words in it are an error.
            (_, Line::Prose) => Line::Row(board),
            (_, line) => line,
        };
        Ok((row, line))
    }

    /// Whether a line is a heading, a size, a count or a cost. `content` is what is left of its
    /// `text` without any label or remark.
    fn is_remark_without_words(&self, text: &str, content: &str) -> bool {
        let last_row = self.block.rows.last().copied().unwrap_or_default();
        let may_skip_numbers = self.lone_numbers == LoneNumbers::Skip && !self.has_index;
        if may_skip_numbers && self.is_count_or_size(text, last_row) {
            return true;
        }
        // The indent of a heading matters, so the whole line is used unless it had a label.
        let heading = if content.len() < text.trim().len() { content } else { text };
        is_filler(last_row) && heading::is_heading(heading, self.rest)
    }

    /// Whether `text`, which follows `last_row`, has only numbers that are no part of a board.
    fn is_count_or_size(&self, text: &str, last_row: &str) -> bool {
        let lone_entry = self.is_in_vertical_list.and_then(|_| heading::lone_entry(text));
        let Some(digits) = lone_entry else {
            let ends_game_in_pgn = text == "*" && self.above.contains('/');
            return ends_game_in_pgn
                || (heading::is_size_line(text, self.above, self.rest)
                    && !self.is_whole_list(text));
        };
        let next = first_line(self.rest);

        let continues_list = self.is_in_vertical_list == Some(true)
            || (is_unfinished(last_row)
                && !last_row.contains(",,")
                && has_only(last_row, 1, is_entry));
        // `0.0` after a list of whole numbers is a cost or a time.
        let is_real_after_list = digits.trim_end_matches('.').contains('.')
            && !last_row.contains('.')
            && heading::lone_entry(next).is_none();
        if (continues_list && !is_real_after_list)
            || is_unfinished(text)
            || self.is_whole_list(text)
        {
            return false;
        }

        let stands_alone = last_row.is_empty() && next.is_empty();
        let is_matrix_of_one_square = digits == "1"
            && stands_alone
            && self.has_only_matrices
            && self.block.reader.size.is_none();
        // Between two queens, a lone number is a damaged third.
        let is_queen = |line: &str| is_pair(line) || is_chess_square(line.trim());
        let is_between_queens = is_queen(last_row) && is_queen(next);
        !is_matrix_of_one_square
            && !is_between_queens
            && !heading::is_board_and_not_count(digits, self.above, self.rest)
    }

    /// Whether `text` is a whole board of a known size. That can be so for one or two numbers.
    fn is_whole_list(&self, text: &str) -> bool {
        let Some(size) = self.block.reader.size.or(self.last_size) else { return false };
        fields(text).count() == size.columns() as usize
            && fields(text).filter_map(number).all(|row| row <= size.rows())
    }

    /// Skips a line that is no board. It ends the block, and may say something about the next one.
    fn skip_line(&mut self, text: &'a str) -> Result<Parts<'a>> {
        if self.block.size().is_none() && self.is_in_middle_of_grid() {
            return Err(unexpected(text, "another row of the grid"));
        }
        let may_be_damaged_row = !fields(text).all(is_word);
        let touches =
            |row: Option<&str>| may_be_damaged_row && row.is_some_and(|row| !is_break(row));

        if touches(self.block.rows.last().copied()) {
            self.block.touching_text = Some(text);
        }
        self.block.has_remarks = true;
        // pandas ends a Series with this, and has each entry after its index.
        self.block.has_columns_first |= text.contains("dtype:");
        let ended = self.end_block();

        self.block.touching_text = touches(lines(self.rest).next()).then_some(text);
        self.columns = BoardColumns::under(text, self.rest);
        self.block.has_heading = self.columns.is_some() || table::names_each_column(text);
        self.has_index = heading::has_index(text, self.rest);
        if text.starts_with(SUCCESSORS_HEADING)
            && let Some(last) = lines(self.rest).take_while(|row| !row.trim().is_empty()).last()
        {
            self.rest = below(self.rest, last);
        }

        let size_as_pair = match pair(text) {
            Some([rows, columns]) if rows == columns => Size::square(rows).ok(),
            _ => None,
        };
        let size = heading::stated_size(text).or(size_as_pair);
        self.block.stated_size = size.or(self.block.stated_size);
        self.last_size = size.or(self.last_size);
        // A line that is only a size belongs to the next board alone, and needs no note.
        let is_only_size = size_as_pair.is_some()
            || (size.is_some() && fields(text).filter(|&field| field != "#").count() <= 1);
        if is_only_size {
            return Ok(ended);
        }
        self.title_size = size.or(self.title_size);
        self.block.has_columns_first = heading::names_column_first(text);
        Ok(Box::new(ended.chain([Ok(Part::Skipped(text))])))
    }

    /// Whether the gathered rows are too few for their grid, and the next line is another like
    /// them.
    fn is_in_middle_of_grid(&self) -> bool {
        let Some(&last) = self.block.rows.last().filter(|row| !is_break(row)) else { return false };
        let Ok((_, Line::Row(next))) = line::first(self.rest) else { return false };
        if is_break(next) || width(next) != width(last) {
            return false;
        }
        // One row alone is tested by other rules, so the row is doubled.
        let is_row_of_grid = Block { rows: vec![last; 2], ..Block::default() }.is_grid();
        let drawn = self.block.rows.iter().filter(|row| !is_break(row) && !labels_columns(row));
        is_row_of_grid && drawn.count() < width(last)
    }

    /// Ends the block, and adds the blocks of a line with a whole `board`. `from_board` is the text
    /// from that board on.
    fn whole_board(
        &mut self,
        from_board: &'a str,
        mut board: &'a str,
        size: Option<Size>,
    ) -> Parts<'a> {
        let ended = self.end_block();
        let ends_line = size.is_none() && is_blank(first_line(after(from_board, board)));
        if ends_line && let Some(last) = wrapped::last_line_of_squares(board, self.rest) {
            board = through(from_board, last);
            self.rest = below(from_board, last);
        }
        let size_above = mem::replace(&mut self.block.stated_size, self.title_size);
        let outer = Block { stated_size: size.or(size_above), ..self.block.clone() };
        Box::new(ended.chain(nested::blocks(board, outer)))
    }

    /// Adds a row to the block. It gives any rows that are now known to be complete boards.
    fn add_row(&mut self, row: &'a str) -> Option<Parts<'a>> {
        if row.is_empty() {
            if self.may_change_size_here() {
                return Some(self.end_block());
            }
            let follows_empty_line = self.block.rows.last().is_some_and(|last| last.is_empty());
            if follows_empty_line {
                return None;
            }
        }
        self.block.rows.push(row);

        // A long block gives up all its boards but the last, to bound the memory. If it is all one
        // board, that is tried again only when its length has doubled, to keep the work linear.
        let length = self.block.rows.len();
        if length < WINDOW || !length.is_power_of_two() || self.is_in_vertical_list == Some(true) {
            return None;
        }
        let complete_rows = self.block.rows_before_last_board().filter(|&rows| rows > 0)?;
        let later = Block { rows: self.block.rows.split_off(complete_rows), ..self.block };
        let complete = mem::replace(&mut self.block, later);
        Some(one_part(Ok(Part::Block(complete))))
    }

    /// Whether the board after this empty line may have a size of its own. That is so if a grid of
    /// the stated size has just ended, or if a size line follows.
    fn may_change_size_here(&self) -> bool {
        let rows = &self.block.rows;
        let has_whole_grid =
            self.block.stated_size.is_some_and(|size| size.rows() as usize == rows.len())
                && !rows.iter().any(|row| is_break(row));
        let next = first_line(self.rest);
        has_whole_grid || heading::counts_pairs_below(next, below(self.rest, next))
    }

    /// Gives the gathered rows as a block, unless all are empty, and starts the next block.
    fn end_block(&mut self) -> Parts<'a> {
        let next =
            Block { rows: Vec::new(), touching_text: None, is_numbered: false, ..self.block };
        let ended = mem::replace(&mut self.block, next);
        if ended.rows.iter().all(|row| is_break(row)) {
            return Box::new(iter::empty());
        }
        self.block.stated_size = self.title_size;
        one_part(Ok(Part::Block(ended)))
    }
}
