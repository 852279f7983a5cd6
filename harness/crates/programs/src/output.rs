//! Reads what a program says: its board, its counts and its claim.
//!
//! A program was seldom written for the harness. So the reader takes the last board of the right
//! size, and skips any other text.

mod figures;
mod line;

use nqueens_board::{Placement, Reader, Size};
use nqueens_formulations::{Answer, Model};
use nqueens_text::boards::log;
pub(crate) use nqueens_text::boards::log::NoBoard;
use nqueens_text::show;

pub(crate) use self::line::Line;

/// A resident program's answer for the largest board fits in a line of this length.
pub(crate) const LONGEST_ANSWER: usize = Reader::MAX_BYTES;

/// The bytes of output that are kept. They hold a grid with wide squares and a rule under each row,
/// and a megabyte of other text after it.
pub(crate) fn room_for(size: Size) -> usize {
    const BYTES_PER_SQUARE: u64 = 32;
    const OTHER_TEXT: u64 = 1 << 20;
    let bytes = size.area().saturating_mul(BYTES_PER_SQUARE).saturating_add(OTHER_TEXT);
    bytes.min(Reader::MAX_BYTES as u64) as usize
}

/// What a program says about one trial.
#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) board: Result<Placement, NoBoard>,
    pub(crate) steps: Option<u64>,
    pub(crate) restarts: Option<u64>,
    pub(crate) evaluations: Option<u64>,
    /// Whether it says that it found a solution.
    pub(crate) claim: Option<bool>,
    /// Whether it says that it has proved that there is none.
    pub(crate) is_unsolvable: bool,
    /// What is wrong with a count or a claim that was left out.
    pub(crate) bad_value: Option<String>,
}

impl Statement {
    /// Reads the output of a program that may print anything.
    pub(crate) fn in_text(output: &str, size: Size) -> Self {
        let text = log::without_colours(output);
        Self::with_figures(&text, log::last_board(&text, size))
    }

    /// Reads the output of a general solver that was given `model`.
    pub(crate) fn about_model(output: &str, model: &Model) -> Self {
        let text = log::without_colours(output);
        let answer = model.read_answer(&text);
        let is_unsatisfiable = answer == Answer::Unsatisfiable;
        let board = match answer {
            Answer::Board(board) => Ok(board),
            Answer::Unreadable(cause) => Err(NoBoard::Damaged(cause)),
            Answer::Unsatisfiable | Answer::Unknown => Err(NoBoard::Absent),
        };
        // A SAT solver's comments have its own statistics, whose names mean other things than ours.
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("c ")).collect();
        let mut statement = Self::with_figures(&lines.join("\n"), board);
        statement.is_unsolvable |= is_unsatisfiable;
        statement
    }

    fn with_figures(text: &str, board: Result<Placement, NoBoard>) -> Self {
        let lower_case = text.to_ascii_lowercase();
        let count = |name| figures::count(&lower_case, name);
        Self {
            board,
            steps: count("steps"),
            restarts: count("restarts"),
            evaluations: count("evaluations"),
            claim: figures::truth(&lower_case, "solved"),
            is_unsolvable: figures::truth(&lower_case, "unsolvable") == Some(true),
            bad_value: None,
        }
    }
}

/// The start of `text`, as a message may show it.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 100;
    show::printable(text).take(SHOWN_CHARACTERS).collect()
}
