//! `harness audit`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use nqueens_commands::audit::{
    AuditRequest, NamedSolver, SolverAuditRequest, Verdicts, audit, audit_printed, audit_solvers,
};
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_text::fields::Fields;
use nqueens_text::{Result, json};
use serde::Serialize;

use super::console::Console;
use super::flags::{self, ThreadsFlag};
use super::output::{Ending, OutputArgs};
use super::programs::ProgramFlags;

/// Check your own hill climber: are its boards right, and does it have a mistake?
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("source").required(true).multiple(true).args(["files", "program", "resident", "rate"]))]
#[command(after_help = "\
A trial is one search from a random start. A file needs one record for each trial. The record must
give the last board, the last cost, or whether the trial was solved. Each algorithm and size in the
file is audited on its own. The exit status is 0 if the audit finds nothing wrong, and otherwise 1.

Examples:
  harness audit trials.csv
  harness audit trials.json -n 8 --like random-best --sideways 100
  harness audit -n 8 --program mine='python3 queens.py {n} {seed}' --runs 2000
  harness audit -n 8 --rate 14.8% --runs 500 --steps-solved 4.1
  harness audit -n 8 --each 'submissions/*' --program 'python3 {path}/main.py' --format csv")]
pub(super) struct AuditArgs {
    /// Files of trials in CSV, JSON or JSON Lines, or - for standard input
    #[arg(value_name = "FILE", value_parser = flags::path_parser())]
    #[arg(conflicts_with_all = ["program", "resident", "each", "runs", "seed", "timeout", "set", "rate"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    expectation: ExpectationFlags,
    /// Say what a column holds, as in cost=end. ROLE is solved, cost, board, steps, restarts,
    /// algorithm or size
    #[arg(long, value_name = "ROLE=NAME", conflicts_with_all = ["program", "resident", "rate"])]
    column: Vec<String>,
    /// The number of trials of each program [default: 1000], or the number that --rate comes from
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    runs: Option<String>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    programs: ProgramFlags,
    /// Run --program for each file or folder that matches. Its command gets the match as {path}
    #[arg(long, value_name = "GLOB", value_parser = flags::path_parser())]
    each: Option<PathBuf>,
    #[command(flatten)]
    running: RunFlags,
    #[command(flatten)]
    printed: PrintedFlags,
    #[command(flatten)]
    output: OutputArgs<Format>,
}

/// What the trials are meant to be.
#[derive(Debug, Args, Serialize)]
struct ExpectationFlags {
    /// The board, up to 256: 8, or 6x10 for 6 rows and 10 columns [default: each size in the file]
    #[arg(short = 'n', long, allow_negative_numbers = true)]
    size: Option<String>,
    /// The program's limit on consecutive sideways moves [default: try the usual ones]
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    sideways: Option<String>,
    /// What the program is meant to be, such as random-best or random-best:sideways=10
    #[arg(long, value_name = "SETTING")]
    like: Option<String>,
}

/// How the audit runs a program.
#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Programs of your own")]
struct RunFlags {
    /// The seed from which each trial gets its own seed [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// The limit on the processor time of a trial [default: 10s]
    #[arg(long, value_name = "TIME")]
    timeout: Option<String>,
    /// Set one of the program's parameters
    #[arg(long, value_name = "PARAMETER=VALUE")]
    set: Vec<String>,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "A printed result")]
struct PrintedFlags {
    /// The share of the trials that were solved, such as 14.8%
    #[arg(long, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["program", "resident", "each", "input", "seed", "timeout", "set"])]
    rate: Option<String>,
    /// The mean steps of the solved trials
    #[arg(long, value_name = "MEAN", allow_negative_numbers = true, conflicts_with_all = ["files", "program", "resident"])]
    steps_solved: Option<String>,
    /// The mean steps of the failed trials
    #[arg(long, value_name = "MEAN", allow_negative_numbers = true, conflicts_with_all = ["files", "program", "resident"])]
    steps_failed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

impl AuditArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let mut fields = flags::fields(&self.expectation)?;
        let verdicts = if !self.files.is_empty() {
            self.audit_files(fields, registry)?
        } else {
            fields.insert("runs", self.runs.clone());
            self.output.check(&[])?;
            match self.printed.rate {
                Some(_) => self.audit_printed(fields, registry)?,
                None => self.audit_programs(fields, registry)?,
            }
        };
        self.output.write(|out| match self.output.format {
            Format::Text => writeln!(out, "{verdicts}"),
            Format::Json => json::write_indented(out, &verdicts),
            Format::Csv => verdicts.write_csv(out),
        })?;
        Ok(Ending::of_answer(verdicts.is_consistent()))
    }

    fn audit_files(&self, mut fields: Fields, registry: &Registry) -> Result<Verdicts> {
        // This refuses an --input, which is for a program.
        self.programs.read()?;
        fields.insert("column", self.column.clone());
        let mut request: AuditRequest = fields.read()?;
        let mut files = NamedFiles::default();
        request.files = match self.files.as_slice() {
            [only] => vec![files.file_or_input(only)?],
            several => files.each(several),
        };
        let console = Console::interruptible(registry, "trials");
        self.output.check(files.paths())?;
        audit(&request, &self.threads.pool()?, console.context())
    }

    fn audit_printed(&self, fields: Fields, registry: &Registry) -> Result<Verdicts> {
        let request = fields.or(flags::fields(&self.printed)?).read()?;
        let console = Console::interruptible(registry, "trials");
        audit_printed(&request, &self.threads.pool()?, console.context())
    }

    fn audit_programs(&self, fields: Fields, registry: &Registry) -> Result<Verdicts> {
        let mut request: SolverAuditRequest = fields.or(flags::fields(&self.running)?).read()?;
        let mut programs = match &self.each {
            Some(pattern) => self.programs.read_for_each(pattern)?,
            None => self.programs.read()?,
        };
        programs.accept_settings(&request.set);
        for (algorithm, submission) in programs.names() {
            request.solvers.push(NamedSolver { algorithm, submission });
        }
        let registry = programs.added_to(registry)?;
        let console = Console::interruptible(&registry, "trials");
        programs.report_to(&console);
        audit_solvers(&request, &self.threads.pool()?, console.context())
    }
}
