//! `harness check`: its flags, and the choice of what to print on which stream.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::Args;
use nqueens_board::{Notation, Picture};
use nqueens_commands::check::{
    CheckRequest, Checked, check, check_files, write_in_full, write_line,
};
use nqueens_registry::Registry;
use nqueens_store::{NamedFiles, with_home_folder};
use nqueens_text::show::counted;
use nqueens_text::{Result, refuse};
use serde::{Serialize, Serializer};

use super::console::{Console, say};
use super::flags::{self, ReadingFlags};
use super::output::{Ending, NotationArgs, OutputArgs};

/// Say whether a board is a solution, and if not, why
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness check '[2,4,7,3,0,6,1,5]'
  harness check 'a6 b4 c1 d5 e8 f2 g7 h3' --rules no-three-in-line
  harness check 45634565 --successors
  harness count -n 8 --list | harness check -
  harness check outputs/*.txt --last
  harness check board.txt --successors --notation svg --output board.svg

A board can be a grid, a 0/1 matrix, a list of rows, pairs, chess squares, FEN or JSON.")]
pub(super) struct CheckArgs {
    /// A board, some files of one or more boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-", required = true, allow_negative_numbers = true)]
    #[serde(serialize_with = "joined")]
    board: Vec<String>,
    /// Check only the last board of each file. Use this for a program that prints its whole search
    #[arg(long)]
    last: bool,
    /// Show the cost after each move
    #[arg(long)]
    successors: bool,
    /// The size of the board: 8, or 6x10 for 6 rows and 10 columns [default: what the text shows]
    #[arg(short = 'n', long, allow_negative_numbers = true)]
    size: Option<String>,
    /// The number of queens in a solution [default: the shorter side of the board]
    #[arg(long, value_name = "K")]
    queens: Option<String>,
    /// The rules: classic or no-three-in-line [default: classic]
    #[arg(long)]
    rules: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
    #[command(flatten)]
    #[serde(skip)]
    notation: NotationArgs,
}

/// A board that is typed without quotes arrives as several arguments.
fn joined<S: Serializer>(words: &[String], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&words.join(" "))
}

impl CheckArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        if self.board.len() > 1 && self.board.iter().any(|word| Path::new(word).is_file()) {
            return self.run_on_files(registry);
        }
        let mut files = NamedFiles::default();
        let request: CheckRequest = flags::request(&self, &mut files)?;
        self.output.check(files.paths())?;

        let checked = check(&request, Console::new(registry).context())?;
        let boards = checked.boards;
        if boards > 1 && self.notation.notation == Some(Notation::Svg) {
            refuse!(
                "an SVG picture holds one board, but the input has {boards}. Add --last, or choose another --notation"
            );
        }
        self.output.print_with(&checked, |out| self.write_text(out, &checked))?;
        if boards > 1 {
            let solutions = counted(checked.solutions, "solution");
            say("total", format_args!("{solutions} among {}", counted(boards, "board")));
        }
        checked.are_all_solutions().map(Ending::of_answer)
    }

    fn run_on_files(&self, registry: &Registry) -> Result<Ending> {
        if self.notation.notation.is_some() {
            refuse!("--notation writes the boards of one file. Give one file at a time");
        }
        let request: CheckRequest = flags::fields(self)?.read()?;
        let mut files = NamedFiles::default();
        let texts = files.each(self.board.iter().map(with_home_folder));
        self.output.check(files.paths())?;
        let checked = check_files(&request, &texts, Console::new(registry).context())?;
        self.output.print(&checked)?;
        checked.are_all_solutions().map(Ending::of_answer)
    }

    fn write_text(&self, out: &mut dyn Write, checked: &Checked<'_>) -> io::Result<()> {
        // A chosen notation is meant for another program, so it gets the stream to itself.
        let has_notation = self.notation.notation.is_some();
        let mut stderr = BufWriter::new(io::stderr());
        for (index, findings) in checked.findings().enumerate() {
            if self.notation.notation == Some(Notation::Svg) {
                writeln!(out, "{}", Picture::new(findings.board()).with_costs(findings.moves()))?;
            } else if has_notation {
                self.notation.write_nth(out, index, findings.board())?;
            } else if checked.boards == 1 {
                self.notation.write(out, findings.board())?;
                writeln!(out)?;
            }
            let words: &mut dyn Write = if has_notation { &mut stderr } else { out };
            match checked.boards {
                1 => write_in_full(words, &findings)?,
                _ => write_line(words, index + 1, &findings)?,
            }
        }
        // On a terminal, the boards come before the words about them.
        out.flush()
    }
}
