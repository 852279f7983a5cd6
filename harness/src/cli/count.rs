//! `harness count`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use nqueens_board::{Notation, Size};
use nqueens_commands::count::{
    ApproximateRequest, CountRequest, ListRequest, Listing, approximate, approximate_each, count,
    count_each, estimate, list,
};
use nqueens_count::Checkpoint;
use nqueens_plan::shard::Shard;
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_store::count::CheckpointFile;
use nqueens_text::fields::Fields;
use nqueens_text::{Result, refuse};
use serde::Serialize;

use super::console::{Console, say};
use super::flags::{self, ProblemFlags, ThreadsFlag};
use super::output::{Ending, Format, NotationArgs, OutputArgs};
use crate::host;

/// A list is flushed this often. So slow boards appear at once, and fast ones share a write.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Count or list every solution, or estimate how many there are
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness count -n 16
  harness count -n 4..12                                        a table, with a row for each size
  harness count -n 100 --approximate
  harness count -n 8 --unique --list --notation list
  harness count -n 12 --rules no-three-in-line
  harness count -n 8 --fixed 'b4 d5' --list
  harness count -n 22 --estimate
  harness count -n 22 --shard 0/4 --checkpoint counts/0.json    then: harness merge counts

The largest board for an exact count is n = 26, or n = 32 with no three in line. Lists and other
problems may have 128 rows and columns, not counting those of fixed queens. The largest board for
--approximate is n = 5000, or n = 20 with no three in line.")]
pub(super) struct CountArgs {
    /// Also count up to symmetry, where a solution and its turned and mirrored copies count as one.
    /// With --list, show only the first of those copies
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unique: bool,
    /// Print the solutions, in sorted order
    #[arg(long)]
    #[serde(skip)]
    list: bool,
    /// Print at most N solutions
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    /// Do not count. Work for a few seconds, and say how much processor time and memory the count
    /// would need
    #[arg(long, conflicts_with_all = ["list", "limit", "shard", "checkpoint"])]
    #[serde(skip)]
    estimate: bool,
    #[command(flatten)]
    #[serde(skip)]
    threads: ThreadsFlag,
    /// Split the work into K parts, called shards, and do only part I, counted from 0.
    /// `harness merge` adds up the shards
    #[arg(long, value_name = "I/K")]
    #[serde(skip)]
    shard: Option<Shard>,
    /// Save the progress in this file every second. If the file exists, continue from it
    #[arg(long, value_name = "FILE", value_parser = flags::path_parser())]
    #[serde(skip)]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    approximate: ApproximateFlags,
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

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Approximate count")]
struct ApproximateFlags {
    /// Estimate the count from random samples. The answer has a 95% interval, which is a range that
    /// very likely holds the true count
    #[arg(
        id = "approximate",
        long,
        conflicts_with_all = ["unique", "list", "limit", "estimate", "shard", "checkpoint"]
    )]
    #[serde(skip)]
    is_on: bool,
    /// Take samples until the interval is within this share of the estimate [default: 1%]
    #[arg(long, value_name = "SHARE", requires = "approximate", allow_hyphen_values = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    precision: Option<String>,
    /// Take exactly this many samples, instead of reaching a precision
    #[arg(long, value_name = "N", requires = "approximate", allow_negative_numbers = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<String>,
    /// The same seed gives the same estimate [default: 1]
    #[arg(long, value_name = "S", requires = "approximate", allow_negative_numbers = true)]
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
}

impl CountArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        if self.problem.has_several_sizes() {
            return self.table(registry);
        }
        if self.approximate.is_on {
            return self.approximate(registry);
        }
        if self.list || self.limit.is_some() {
            return self.list(registry);
        }
        let mut files = NamedFiles::default();
        let request: CountRequest = flags::request(&self, &mut files)?;
        let mut kept_files = files.paths().to_vec();
        if let Some(path) = &self.checkpoint {
            kept_files.extend(CheckpointFile::files(path));
        }
        self.output.check(&kept_files)?;
        let pool = self.threads.pool()?;
        let console = Console::interruptible(registry, "tasks");

        if self.estimate {
            let threads = pool.current_num_threads();
            self.output.print(&estimate(&request, threads, host::CLOCKS, console.context())?)?;
            return Ok(Ending::Done);
        }
        let mut file = self.checkpoint.as_deref().map(CheckpointFile::new);
        let checkpoint = file.as_mut().map(|file| file as &mut dyn Checkpoint);
        let answer = count(&request, self.shard, checkpoint, &pool, console.context())?;
        console.clear();
        self.output.print(&answer)?;
        Ok(Ending::Done)
    }

    fn approximate(&self, registry: &Registry) -> Result<Ending> {
        let request: ApproximateRequest = self.checked_fields()?.read()?;
        let pool = self.threads.pool()?;
        let console = Console::interruptible(registry, "samples");
        let approximation = approximate(&request, &pool, console.context())?;
        console.clear();
        self.output.print(&approximation)?;
        Ok(console.ending(Ending::Done))
    }

    fn table(&self, registry: &Registry) -> Result<Ending> {
        let flags_of_one_size = [
            ("--list", self.list),
            ("--limit", self.limit.is_some()),
            ("--estimate", self.estimate),
            ("--shard", self.shard.is_some()),
            ("--checkpoint", self.checkpoint.is_some()),
        ];
        for (flag, is_given) in flags_of_one_size {
            if is_given {
                refuse!("{flag} works on only one board; give -n one size");
            }
        }
        let mut fields = self.checked_fields()?;
        let sizes: Vec<Size> = fields.take("size")?;
        let pool = self.threads.pool()?;
        let unit = if self.approximate.is_on { "samples" } else { "tasks" };
        let console = Console::interruptible(registry, unit);
        if self.approximate.is_on {
            let table = approximate_each(&fields.read()?, &sizes, &pool, console.context())?;
            console.clear();
            self.output.print(&table)?;
        } else {
            let table = count_each(&fields.read()?, &sizes, &pool, console.context())?;
            console.clear();
            self.output.print(&table)?;
        }
        Ok(console.ending(Ending::Done))
    }

    /// The flags with the contents of their files, once it is known that the result can be written.
    fn checked_fields(&self) -> Result<Fields> {
        let mut files = NamedFiles::default();
        let mut fields = flags::fields(self)?;
        files.read_into(&mut fields)?;
        self.output.check(files.paths())?;
        Ok(fields)
    }

    fn list(&self, registry: &Registry) -> Result<Ending> {
        if self.shard.is_some() || self.checkpoint.is_some() {
            refuse!(
                "a list of solutions cannot be split or resumed; leave out --shard and --checkpoint"
            );
        }
        let request: ListRequest = self.checked_fields()?.read()?;
        if self.notation.notation == Some(Notation::Svg) && request.limit != Some(1) {
            refuse!("an SVG picture holds only one board; add --limit 1");
        }

        let console = Console::interruptible(registry, "solutions");
        let listing = list(&request, console.context())?;
        self.output.print_with(&listing, |out| self.write_boards(out, &listing))?;
        if self.output.format == Format::Text {
            say("total", listing.totals());
        }
        Ok(console.ending(Ending::Done))
    }

    fn write_boards(&self, out: &mut dyn Write, listing: &Listing) -> io::Result<()> {
        // With a notation chosen, no board is too large to be written whole.
        let notation = NotationArgs { notation: Some(self.notation.notation.unwrap_or_default()) };
        let mut next_flush = Instant::now();
        for (index, solution) in listing.boards().enumerate() {
            notation.write_nth(out, index, solution.view())?;
            if Instant::now() >= next_flush {
                out.flush()?;
                next_flush = Instant::now() + FLUSH_INTERVAL;
            }
        }
        Ok(())
    }
}
