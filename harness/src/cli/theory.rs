//! `harness theory`.

use std::io;

use clap::Args;
use nqueens_commands::theory::{
    Moves, Theory, TheoryRequest, census, theory, write_census, write_rates, write_totals,
};
use nqueens_registry::Registry;
use nqueens_text::Result;
use serde::Serialize;

use super::console::Console;
use super::flags::{self, ThreadsFlag};
use super::output::{Ending, OutputArgs};

/// Compute the exact success rate of a hill climber, by following it from every start
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness theory -n 8 --algorithm random-best --sideways 0,10,100
  harness theory -n 6 --algorithm steepest,first-choice --set order=outward,top-down
  harness theory -n 10 --algorithm random-best,random-neighbour --set moves=swap
  harness theory -n 8 --census")]
pub(super) struct TheoryArgs {
    /// The size of the board. The largest is 8, or 10 with moves=swap
    #[arg(short = 'n', long, allow_negative_numbers = true)]
    size: String,
    /// The hill climbers, with any values for their parameters, such as steepest:order=top-down
    #[arg(long, alias = "algorithms", value_name = "A,B")]
    algorithm: Option<Vec<String>>,
    /// Try each of these limits on consecutive sideways moves, which keep the cost the same. This
    /// is short for --set sideways=0,10,100
    #[arg(long, value_name = "0,10,100")]
    sideways: Option<Vec<String>>,
    /// Try each of these values with every hill climber that has no value for this parameter yet
    #[arg(long, value_name = "PARAMETER=V1,V2")]
    set: Vec<String>,
    /// Count the boards of each cost instead. The table also counts the strict local minima, where
    /// every move raises the cost, and the plateau boards, where the best move keeps it the same
    #[arg(long)]
    census: bool,
    #[command(flatten)]
    #[serde(skip)]
    threads: ThreadsFlag,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
}

impl TheoryArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let request: TheoryRequest = flags::fields(&self)?.read()?;
        self.output.check(&[])?;
        let pool = self.threads.pool()?;
        let console = Console::interruptible(registry, "settings");
        let found = theory(&request, &pool, console.context())?;
        console.clear();

        self.output.print_with(&found, |out| match &found {
            Theory::Census(levels) => write_census(out, levels),
            Theory::Rates(rows) => {
                write_rates(out, rows)?;
                for (moves, noun) in [(Moves::Shift, "board"), (Moves::Swap, "permutation")] {
                    if rows.iter().any(|row| row.moves == moves) {
                        let levels =
                            census(request.size, moves, &pool).map_err(io::Error::other)?;
                        write_totals(out, &levels, noun)?;
                    }
                }
                Ok(())
            }
        })?;
        Ok(Ending::Done)
    }
}
