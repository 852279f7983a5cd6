//! The command line. It turns flags into the requests of `nqueens-commands`, and prints the
//! results.
//!
//! Each command has a module, with a struct of its flags. A flag that belongs to the request is
//! kept as it was typed, and the request reads it, so that it means the same here as in Python and
//! the lab. Only the flags that say where to read, write or print are parsed by clap.

mod algorithms;
mod audit;
mod check;
mod console;
mod count;
mod export;
mod flags;
mod help;
mod interrupt;
#[cfg(feature = "lab")]
mod lab;
mod merge;
mod output;
mod programs;
mod report;
mod sample;
mod solve;
mod suggest;
mod sweep;
mod theory;
mod tidy;
mod tune;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use nqueens_registry::Registry;
use nqueens_text::{Error, Refusal, Result};
use output::{Ending, OutputArgs};

/// A laboratory for search on the N-Queens problem
#[derive(Debug, Parser)]
#[command(
    name = "harness",
    version,
    max_term_width = 100,
    after_help = "\
The problem is to place n queens on a board of n rows and n columns, so that no two of them attack
each other. `harness COMMAND --help` explains one command.

Examples:
  harness sweep                       compare the hill climbers over many trials
  harness solve -n 8 --trace          watch one search
  harness check '[2,4,7,3,0,6,1,5]'   say whether this board is a solution
  harness count -n 16                 count every solution

Exit status:
  0    The command did its work.
  1    The answer is no. For example, the board is not a solution.
  2    Something is wrong with your input.
  3    A file could not be read or written, or a solver failed.
  130  The command was interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Sweep(Box<sweep::SweepArgs>),
    Tune(tune::TuneArgs),
    Solve(solve::SolveArgs),
    Check(check::CheckArgs),
    Audit(audit::AuditArgs),
    Theory(theory::TheoryArgs),
    Count(count::CountArgs),
    Export(export::ExportArgs),
    Sample(sample::SampleArgs),
    Report(report::ReportArgs),
    #[cfg(feature = "lab")]
    Lab(lab::LabArgs),
    Merge(merge::MergeArgs),
    Algorithms(algorithms::AlgorithmsArgs),
    /// Print a script that lets your shell complete these commands and flags
    #[command(after_help = "\
Example:
  harness completions bash > ~/.local/share/bash-completion/completions/harness")]
    Completions {
        /// The shell that you use
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the `harness` command on this process's arguments, with the algorithms of `registry`.
///
/// Call it from your own `main` to get every command for an algorithm of your own.
pub fn run_command_line(registry: &Registry) -> ExitCode {
    ExitCode::from(run_arguments(registry, std::env::args_os()))
}

/// Like [`run_command_line`], on the given `arguments`, of which the first names the program.
/// Returns the exit status.
#[doc(hidden)]
pub fn run_arguments(registry: &Registry, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = tidy::arguments(arguments.into_iter());
    let cli = parse(&arguments).unwrap_or_else(|error| {
        suggest::with_suggestion(error, Cli::command(), &arguments, registry).exit()
    });
    cli.command.run(registry).unwrap_or_else(report_error) as u8
}

fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let matches = help::with_placeholders_kept(Cli::command()).try_get_matches_from(arguments)?;
    Cli::from_arg_matches(&matches)
}

fn report_error(error: Error) -> Ending {
    match &error {
        Error::Interrupted => {
            console::say("note", "interrupted");
            return Ending::Interrupted;
        }
        // The program that reads our output has all that it wants. `head` does this.
        Error::Io { cause, .. } if cause.kind() == ErrorKind::BrokenPipe => return Ending::Done,
        // The board of `check` is an argument, and has no flag to be named by.
        Error::Input(Refusal { field: Some(field), cause, .. }) if field == "board" => {
            console::say("error", cause);
        }
        _ => console::say("error", &error),
    }
    if matches!(error, Error::Input(_)) { Ending::BadInput } else { Ending::Failed }
}

impl Command {
    fn run(self, registry: &Registry) -> Result<Ending> {
        match self {
            Self::Sweep(args) => args.run(registry),
            Self::Tune(args) => args.run(registry),
            Self::Solve(args) => args.run(registry),
            Self::Check(args) => args.run(registry),
            Self::Audit(args) => args.run(registry),
            Self::Theory(args) => args.run(registry),
            Self::Count(args) => args.run(registry),
            Self::Export(args) => args.run(registry),
            Self::Sample(args) => args.run(registry),
            Self::Report(args) => args.run(),
            #[cfg(feature = "lab")]
            Self::Lab(args) => args.run(registry),
            Self::Merge(args) => args.run(registry),
            Self::Algorithms(args) => args.run(registry),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
                <OutputArgs>::default().write(|out| out.write_all(&script))?;
                Ok(Ending::Done)
            }
        }
    }
}
