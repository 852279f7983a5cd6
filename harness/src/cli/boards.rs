//! Boards in text and in JSON.

use std::io::{self, Write};

use clap::Args;
use nqueens_board::{BoardView, Notation};

use crate::error::Result;
use crate::text::names;

/// How boards are written.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct NotationArgs {
    /// How boards are written: grid, list, matrix, algebraic, fen, json or svg
    #[arg(long, value_parser = parse_notation)]
    pub(crate) notation: Option<Notation>,
}

fn parse_notation(text: &str) -> Result<Notation> {
    names::find("notation", text, Notation::ALL.iter().map(|&notation| (notation.name(), notation)))
}

impl NotationArgs {
    /// Writes a board and a newline. Unless a notation was chosen, a large one is summarised.
    pub(crate) fn write(&self, out: &mut dyn Write, board: BoardView<'_>) -> io::Result<()> {
        if self.notation.is_none() && board.size().longer_side() > BoardView::MAX_DRAWN_SIDE {
            return writeln!(out, "{board}; --notation list writes it out");
        }
        writeln!(out, "{}", board.written(self.notation.unwrap_or_default()))
    }

    /// Writes one of several boards, set off from those before it if it takes several lines.
    pub(crate) fn write_nth(
        &self,
        out: &mut dyn Write,
        index: usize,
        board: BoardView<'_>,
    ) -> io::Result<()> {
        if index > 0 && !self.notation.unwrap_or_default().is_one_line() {
            writeln!(out)?;
        }
        self.write(out, board)
    }
}

/// Writes a board as the last members of a JSON object, and the closing brace.
pub(crate) fn finish_json(out: &mut dyn Write, board: BoardView<'_>) -> io::Result<()> {
    write!(Skipping { out, bytes: "{".len() }, "{}", board.written(Notation::Json))
}

/// Drops the first `bytes` of a stream. A board's text can be too large to hold and cut.
struct Skipping<'a> {
    out: &'a mut dyn Write,
    bytes: usize,
}

impl Write for Skipping<'_> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        match self.bytes.min(buffer.len()) {
            0 => self.out.write(buffer),
            skipped => {
                self.bytes -= skipped;
                Ok(skipped)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
