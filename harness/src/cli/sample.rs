//! `harness sample`.

use std::io::{self, Write};

use clap::Args;
use nqueens_board::{BoardView, Notation};
use nqueens_commands::sample::{SampleRequest, Samples, sample};
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_text::{Result, refuse};
use serde::Serialize;

use super::console::{Console, say};
use super::flags::{self, ProblemFlags, ThreadsFlag};
use super::output::{Ending, Format, NotationArgs, OutputArgs};

/// Choose solutions at random, each with the same chance
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness sample -n 8
  harness sample -n 50 --count 100 --seed 1 --notation list
  harness sample -n 12 --fixed 'b4 d5' --count 3

Up to n = 14, every solution has exactly the same chance. On larger boards, up to n = 5000, the
chances are nearly the same. Each board is chosen on its own, so a solution may appear twice.")]
pub(super) struct SampleArgs {
    /// Print this many boards [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    count: Option<String>,
    /// The same seed gives the same boards [default: a random one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    threads: ThreadsFlag,
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
    #[command(flatten)]
    #[serde(skip)]
    notation: NotationArgs,
}

impl SampleArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let mut files = NamedFiles::default();
        let request: SampleRequest = flags::request(&self, &mut files)?;
        if self.notation.notation == Some(Notation::Svg) && request.count > Some(1) {
            refuse!("an SVG picture holds only one board; leave out --count");
        }
        self.output.check(files.paths())?;
        let pool = self.threads.pool()?;

        let console = Console::interruptible(registry, "boards");
        let samples = sample(&request, &pool, console.context())?;
        self.output.print_with(&samples, |out| self.write_boards(out, &samples))?;
        if self.output.format == Format::Text {
            say("note", &samples);
        }
        Ok(console.ending(Ending::of_answer(!samples.is_unsolvable())))
    }

    fn write_boards(&self, out: &mut dyn Write, samples: &Samples<'_>) -> io::Result<()> {
        let is_large = samples.problem().size().longer_side() > BoardView::MAX_DRAWN_SIDE;
        let default = if is_large { Notation::List } else { Notation::default() };
        let notation = NotationArgs { notation: Some(self.notation.notation.unwrap_or(default)) };
        let mut written = 0;
        for batch in samples.batches() {
            for board in batch {
                notation.write_nth(out, written, board.view())?;
                written += 1;
            }
            out.flush()?;
        }
        Ok(())
    }
}
