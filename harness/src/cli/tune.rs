//! `harness tune`.

use std::path::PathBuf;

use clap::Args;
use nqueens_commands::tune::{TuneRequest, tune};
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_store::tuning::TuningFolder;
use nqueens_text::Result;
use serde::Serialize;

use super::console::{Console, say};
use super::flags::{self, ProblemFlags, ThreadsFlag};
use super::output::{Ending, OutputArgs};
use super::programs::ProgramFlags;

/// Find the values of an algorithm's parameters that solve a problem with the least work
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness tune --algorithm random-best -n 8
  harness tune --algorithm annealing -n 100 --set temperature=0.02..2 --set moves=shift,swap
  harness tune --algorithm genetic:encoding=permutation -n 32 --effort 1e7 --out tuned

The winner is the setting with the fewest evaluations per solution. At the end, the winner and the
default are measured on fresh seeds, which had no part in the choice. The exit status is 1 if the
winner then finds no solution.")]
pub(super) struct TuneArgs {
    /// The algorithm to tune. Any values that you give here stay fixed, as in
    /// genetic:encoding=permutation
    #[arg(long, value_name = "A", required_unless_present_any = ["program", "resident"])]
    #[serde(skip)]
    algorithm: Option<String>,
    /// Vary this parameter, over a range LOW..HIGH or a list V1,V2 [default: the parameters that
    /// matter most]
    #[arg(long, value_name = "PARAMETER=LOW..HIGH")]
    set: Vec<String>,
    /// Vary the limit on consecutive sideways moves. This is short for --set sideways=LOW..HIGH
    #[arg(long, value_name = "LOW..HIGH")]
    sideways: Option<Vec<String>>,
    /// Spend at most this many evaluations in all. An evaluation finds the cost of one board or one
    /// move [default: 100,000 n^2, but from 1e8 to 1e10. A program gets a hundredth of that]
    #[arg(long, value_name = "EVALUATIONS", allow_negative_numbers = true)]
    effort: Option<String>,
    /// The seed decides every random choice, so the same seed gives the same result [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Write tune.json and candidates.csv to this folder
    #[arg(long, value_name = "DIR", value_parser = flags::path_parser())]
    #[serde(skip)]
    out: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    threads: ThreadsFlag,
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    #[serde(skip)]
    programs: ProgramFlags,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
}

impl TuneArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let mut files = NamedFiles::default();
        let mut programs = self.programs.read()?;
        let mut fields = flags::fields(&self)?;
        fields.insert("algorithm", programs.choose(self.algorithm.clone())?);
        files.read_into(&mut fields)?;
        let request: TuneRequest = fields.read()?;
        programs.start_tuning_from(&request.set);
        let registry = &programs.added_to(registry)?;
        let mut kept_files = files.paths().to_vec();
        if let Some(out) = &self.out {
            kept_files.extend(TuningFolder::files(out));
        }
        self.output.keep_apart_from(&kept_files)?;

        let mut folder = None;
        let open_outputs = || {
            folder = self.out.as_deref().map(TuningFolder::open).transpose()?;
            self.output.check(&[])
        };
        let console = Console::interruptible(registry, "evaluations");
        programs.report_to(&console);
        let outcome = tune(&request, &self.threads.pool()?, open_outputs, console.context())?;
        console.clear();

        // We try both, so that the result is not lost if only the disk or only the pipe fails.
        let saved = match folder {
            Some(folder) => {
                folder.write(&outcome, &outcome.candidates(), &|note| say("note", note))
            }
            None => Ok(()),
        };
        let printed = self.output.print_indented(&outcome);
        saved.and(printed)?;
        Ok(Ending::of_answer(outcome.is_solved()))
    }
}
