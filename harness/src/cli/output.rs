//! Where and how the result of a command is printed, and the status that it ends with.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use nqueens_board::{BoardView, Notation};
use nqueens_store::{exports, files, output};
use nqueens_text::{OnFile, Result, json, names, refuse};
use same_file::Handle;
use serde::Serialize;

use super::flags;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Done = 0,
    /// Unsolved, or not a solution.
    No = 1,
    BadInput = 2,
    /// A file or a solver failed.
    Failed = 3,
    Interrupted = 130,
}

impl Ending {
    pub(super) fn of_answer(is_yes: bool) -> Self {
        if is_yes { Self::Done } else { Self::No }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

/// Where and how a result is printed.
#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs<F: ValueEnum + Send + Sync + 'static = Format> {
    /// Print the result in this format
    #[arg(long, default_value = "text", ignore_case = true)]
    pub(super) format: F,
    /// Write the result to this file, instead of printing it
    #[arg(long, value_name = "FILE", value_parser = flags::path_parser())]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Prints a result that can show itself as text.
    pub(super) fn print(&self, result: &(impl Display + Serialize)) -> Result<()> {
        self.print_with(result, |out| writeln!(out, "{result}"))
    }

    /// Like [`print`](Self::print), for a result whose JSON is long enough to need indenting.
    pub(super) fn print_indented(&self, result: &(impl Display + Serialize)) -> Result<()> {
        self.write(|out| match self.format {
            Format::Text => writeln!(out, "{result}"),
            Format::Json => json::write_indented(out, result),
        })
    }

    /// Prints `result` as JSON, or else lets `write_text` print it.
    pub(super) fn print_with(
        &self,
        result: &impl Serialize,
        write_text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.write(|out| match self.format {
            Format::Text => write_text(out),
            Format::Json => json::write(out, result),
        })
    }
}

impl<F: ValueEnum + Send + Sync> OutputArgs<F> {
    /// Refuses, before any work, a destination that cannot be written or that is one of `inputs`.
    pub(super) fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        self.keep_apart_from(inputs)?;
        let Some(path) = &self.output else { return Ok(()) };
        // The file is only opened here. So if the input is bad, an old file keeps its contents, and
        // no new file is left behind.
        let is_new = path.symlink_metadata().is_err();
        File::options().create(true).append(true).open(path).on_file("write", path)?;
        if is_new {
            fs::remove_file(path).on_file("write", path)?;
        }
        Ok(())
    }

    /// Refuses a destination that the command reads or keeps.
    pub(super) fn keep_apart_from(&self, inputs: &[PathBuf]) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        if inputs.iter().any(|input| would_replace(path, input)) {
            refuse!(
                "--output would replace the command's own input, {}; name another file",
                path.display()
            );
        }
        Ok(())
    }

    /// Refuses a destination that is one of the files of the sweep in `folder`.
    pub(super) fn keep_out_of(&self, folder: &Path) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let is_linked =
            files::Output::all().any(|file| would_replace(path, &file.in_folder(folder)));
        if is_linked || files::belongs_to(folder, path) || exports::is_export(path) {
            refuse!("--output would replace the sweep's own {}; name another file", path.display());
        }
        Ok(())
    }

    /// Lets `print` write the result, buffered.
    pub(super) fn write<T>(
        &self,
        print: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T> {
        output::write(self.output.as_deref(), print)
    }
}

/// Whether writing to `output` would destroy `input`, under any of its names.
fn would_replace(output: &Path, input: &Path) -> bool {
    // A terminal or a pipe can be read and written with nothing lost.
    if output.exists() && !output.is_file() {
        return false;
    }
    if input == Path::new("-") && output.is_file() {
        // The shell may have opened the output file as standard input.
        return match (Handle::stdin(), Handle::from_path(output)) {
            (Ok(input), Ok(output)) => input == output,
            _ => false,
        };
    }
    let is_linked = input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    is_linked || files::is_same(input, output)
}

/// How boards are written.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(super) struct NotationArgs {
    /// Write boards in this notation: grid, list, matrix, algebraic, fen, json or svg
    #[arg(long, value_parser = parse_notation)]
    pub(super) notation: Option<Notation>,
}

fn parse_notation(text: &str) -> Result<Notation> {
    names::find("notation", text, Notation::ALL.iter().map(|&notation| (notation.name(), notation)))
}

impl NotationArgs {
    /// Writes a board and a newline. Unless a notation was chosen, a large one is summarised.
    pub(super) fn write(&self, out: &mut dyn Write, board: BoardView<'_>) -> io::Result<()> {
        if self.notation.is_none() && board.size().longer_side() > BoardView::MAX_DRAWN_SIDE {
            return writeln!(out, "{board}; --notation list writes it out");
        }
        writeln!(out, "{}", board.written(self.notation.unwrap_or_default()))
    }

    /// Writes one of several boards. An empty line separates boards that take several lines.
    pub(super) fn write_nth(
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
