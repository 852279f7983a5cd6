//! `harness export`.

use clap::Args;
use nqueens_commands::export::{ExportRequest, export};
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_text::Result;
use serde::Serialize;

use super::console::Console;
use super::flags::{self, ProblemFlags, RandomFlags};
use super::output::{Ending, OutputArgs};

/// Write a problem as a model for a SAT, constraint or integer solver
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness export -n 8 --to dimacs | cadical -q | harness check - -n 8 --from sat
  harness export -n 50 --to dimacs --encoding commander --seed 1 --output queens.cnf
  harness export -n 8 --fixed 'b4 d5' --to minizinc --output queens.mzn
  harness export --instance blocked.param --to lp --output queens.lp

To compare solvers, name them in a sweep:
  harness sweep --algorithms cadical,glpk -n 16 --trials 30")]
pub(super) struct ExportArgs {
    /// The language of the model: dimacs for a SAT solver, minizinc for a constraint solver, or lp
    /// for an integer solver
    #[arg(long, value_name = "LANGUAGE")]
    to: Option<String>,
    /// How the rules are written. For dimacs, choose pairwise, sequential, binary, commander or
    /// product. For minizinc, choose all-different or boolean [default: the first of these]
    #[arg(long, value_name = "E")]
    encoding: Option<String>,
    /// Shuffle the model in the same way as the trial with this seed. The seed also chooses any
    /// random squares [default: no shuffling]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    #[serde(flatten)]
    random: RandomFlags,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
}

impl ExportArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let mut files = NamedFiles::default();
        let request: ExportRequest = flags::request(&self, &mut files)?;
        self.output.check(files.paths())?;
        let model = export(&request, Console::new(registry).context())?;
        self.output.print_with(&model, |out| write!(out, "{model}"))?;
        Ok(Ending::Done)
    }
}
