//! `harness algorithms`.

use clap::Args;
use nqueens_commands::algorithms::{AlgorithmsRequest, algorithms, write_details, write_overview};
use nqueens_programs::GeneralSolvers;
use nqueens_registry::Registry;
use nqueens_text::Result;

use super::console::Console;
use super::output::{Ending, OutputArgs};

/// List the algorithms, with their parameters and defaults
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  harness algorithms\n  harness algorithms annealing")]
pub(super) struct AlgorithmsArgs {
    /// Explain the parameters of these algorithms. With no name, you get a short list of all
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

impl AlgorithmsArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let were_asked_for = !self.names.is_empty();
        let request = AlgorithmsRequest { names: self.names };
        let general = GeneralSolvers::default();
        let registry = general.added_to(registry.clone())?;
        let console = Console::new(&registry);
        let mut entries = algorithms(&request, console.context())?;
        if were_asked_for {
            self.output.print_with(&entries, |out| write_details(out, &entries))?;
            return Ok(Ending::Done);
        }
        // A script may run every algorithm of the JSON. So the general solvers, which need another
        // program, are only in the text.
        let always_available = entries.len();
        let names = general.programs().iter().map(|program| program.name().to_owned()).collect();
        entries.extend(algorithms(&AlgorithmsRequest { names }, console.context())?);
        self.output
            .print_with(&&entries[..always_available], |out| write_overview(out, &entries))?;
        Ok(Ending::Done)
    }
}
