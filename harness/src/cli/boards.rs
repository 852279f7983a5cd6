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
        match self.notation {
            Some(notation) => writeln!(out, "{}", board.written(notation)),
            None => writeln!(out, "{board}"),
        }
    }
}

/// Writes a board as the last members of a JSON object, and the closing brace.
pub(crate) fn finish_json(out: &mut dyn Write, board: BoardView<'_>) -> io::Result<()> {
    let object = board.written(Notation::Json).to_string();
    out.write_all(&object.as_bytes()[1..])
}
