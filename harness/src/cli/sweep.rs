//! `harness sweep`.

mod preview;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use nqueens_plan::shard::Shard;
use nqueens_registry::Registry;
use nqueens_store::NamedFiles;
use nqueens_store::files::Output;
use nqueens_sweep::summary::Summary;
use nqueens_text::{Result, json, refuse};
use preview::Preview;
use serde::Serialize;

use super::console::{Console, say};
use super::flags::{self, BudgetFlags, ReadingFlags, ThreadsFlag};
use super::output::{Ending, OutputArgs};
use super::programs::ProgramFlags;
use crate::Sweep;

/// Run many trials of several algorithms on several boards, and compare the results
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  harness sweep
  harness sweep --algorithms steepest,random-best --sizes 8,10..16 --sideways 0,10,100
  harness sweep --algorithms annealing,genetic --set genetic.population=20,100 --curves
  harness sweep --algorithms backtracking -n 12 --random-diagonals 1..16 --trials 1000
  harness sweep --algorithms random-best --sideways 0,100 --precision 0.1%
  harness sweep --program mine='python3 queens.py {n} {seed}' -n 8 --trials 100
  harness sweep experiment.toml --trials 1e6 --summary-only

If a sweep was stopped, repeat the command to continue it. `harness algorithms` lists the
algorithms and their parameters.")]
pub(super) struct SweepArgs {
    /// Read flags from this TOML file, whose keys are the names of the flags. A flag on the command
    /// line replaces the same key in the file
    #[arg(value_name = "EXPERIMENT.toml", value_parser = flags::path_parser())]
    file: Option<PathBuf>,
    #[command(flatten)]
    experiment: ExperimentFlags,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    output: OutputArgs<Format>,
}

/// Each of these is the field of [`Experiment`](crate::Experiment) that has the same name.
#[derive(Debug, Args, Serialize)]
struct ExperimentFlags {
    /// The algorithms to compare. An algorithm with values for its parameters is called a setting,
    /// such as tabu:tenure=5 [default: the hill climbers]
    #[arg(long, alias = "algorithm", value_name = "A,B")]
    algorithms: Option<Vec<String>>,
    /// The sizes of the boards, such as 8 or 6x10. A range is written 10..16, or 10..100:10 for
    /// steps of 10, or 8..256:x2 for doubling [default: 8,10,16]
    #[arg(long, short = 'n', alias = "size", value_name = "8,10..16")]
    sizes: Option<Vec<String>>,
    /// Try each of these numbers of queens [default: each board's shorter side]
    #[arg(long, value_name = "K")]
    queens: Option<Vec<String>>,
    /// The rules are classic, no-three-in-line or both. The second also forbids three queens on a
    /// straight line of any slope [default: classic]
    #[arg(long)]
    rules: Option<Vec<String>>,
    /// Try each of these limits on consecutive sideways moves, which keep the cost the same. The
    /// cost is the number of attacking pairs. This is short for --set sideways=0,10,100
    #[arg(long, value_name = "0,10,100")]
    sideways: Option<Vec<String>>,
    /// Try each of these values with every algorithm that has this parameter. Write
    /// ALGORITHM.PARAMETER to change only one algorithm
    #[arg(long, value_name = "PARAMETER=V1,V2")]
    set: Option<Vec<String>>,
    /// Run this many trials of each combination. A trial is one search from its start to its end. A
    /// combination is one setting on one problem. With a precision, this is only an upper limit
    /// [default: 10000, or one for each board of --start, or 1e9 with a precision]
    #[arg(long, value_name = "N")]
    trials: Option<String>,
    /// Run trials until the success rate is known to within this margin, such as 0.001 or 0.1%,
    /// with 95% confidence
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    precision: Option<String>,
    /// Run trials until the evaluations per solution are known to within this share, such as 1%. An
    /// evaluation finds the cost of one board or one move
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    work_precision: Option<String>,
    /// The seed decides every random choice, so the same seed gives the same results [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// Do not write trials.csv, which has a row for each trial
    #[arg(long)]
    summary_only: bool,
    /// Write curves.csv, which shows how the best cost falls as the evaluations grow
    #[arg(long)]
    curves: bool,
    /// Write history.csv, with each trial's start, each new best cost and its end. Also write
    /// by-step.csv, with the mean fitness at each step
    #[arg(long)]
    history: bool,
    /// Add each trial's best board to trials.csv
    #[arg(long)]
    boards: bool,
    /// Show the exact value beside each estimate, where it can be computed. That is for hill
    /// climbers, up to n = 8, or n = 10 with moves=swap
    #[arg(long)]
    theory: bool,
    #[command(flatten)]
    #[serde(flatten)]
    instances: InstanceFlags,
    #[command(flatten)]
    #[serde(flatten)]
    budget: BudgetFlags,
}

#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Fixed queens, blocked squares and starts")]
struct InstanceFlags {
    /// Put queens on these squares of every board, and never move them. Give squares such as "b4
    /// d5", or a file
    #[arg(long, value_name = "SQUARES")]
    fixed: Option<String>,
    /// Allow no queen on these squares of every board. Give the squares, or a file
    #[arg(long, value_name = "SQUARES")]
    blocked: Option<String>,
    /// Start the trials from the boards in this file, one board after another
    #[arg(long, value_name = "BOARDS")]
    start: Option<String>,
    /// Read the problems from these CSPLib .param files, or folders of them, instead of using
    /// --sizes
    #[arg(long, alias = "instance", value_name = "PATH", num_args = 1..)]
    instances: Option<Vec<String>>,
    /// Block this many random squares in each trial
    #[arg(long, value_name = "M1,M2")]
    random_blocked: Option<Vec<String>>,
    /// Block this many random diagonals in each trial
    #[arg(long, value_name = "D1,D2")]
    random_diagonals: Option<Vec<String>>,
    /// Put this many fixed queens on random squares in each trial
    #[arg(long, value_name = "K1,K2")]
    random_fixed: Option<Vec<String>>,
    #[command(flatten)]
    #[serde(flatten)]
    reading: ReadingFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Running")]
struct RunningFlags {
    /// Write the files to this folder [default: a folder in results/runs/, named after the
    /// experiment]
    #[arg(long, value_name = "DIR", value_parser = flags::path_parser())]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Split the trials into K parts, called shards, and run only part I, counted from 0.
    /// `harness merge` joins the shards
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Start from the beginning, and replace the files of an earlier sweep
    #[arg(long)]
    overwrite: bool,
    /// Only list the combinations and the size of the files, and run no trials
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    // With --dry-run: the experiment, with the contents of every file that it names.
    Toml,
}

impl SweepArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        if self.output.format == Format::Toml && !self.running.dry_run {
            refuse!("--format toml prints the experiment, and not its results; add --dry-run");
        }
        let mut files = NamedFiles::default();
        let mut experiment =
            files.experiment(flags::fields(&self.experiment)?, self.file.as_deref())?;
        let mut programs = self.programs.read()?;
        programs.join(&mut experiment)?;
        let registry = &programs.added_to(registry)?;
        let console = Console::interruptible(registry, "trials");
        programs.report_to(&console);
        let context = console.context();
        let sweep = Sweep::cancellable(registry, &experiment, context.cancel)?;
        let sweep = self.running.apply_to(sweep);
        self.output.keep_out_of(&sweep.destination.root)?;
        self.output.check(files.paths())?;
        if self.running.dry_run {
            self.preview(&sweep)?;
            return Ok(Ending::Done);
        }

        let summary = sweep.run_with(context.listener)?;
        console.clear();
        let printed = self.output.write(|out| match self.output.format {
            Format::Json => json::write_indented(out, &summary),
            Format::Text | Format::Toml => writeln!(out, "{summary}"),
        });
        if printed.is_ok() {
            point_to_results(&summary, &sweep.folder());
        }
        if context.cancel.is_cancelled() {
            say(
                "note",
                "the sweep was interrupted, and its finished trials are saved. To resume it, \
                 repeat the command without --overwrite",
            );
            return Ok(Ending::Interrupted);
        }
        printed.map(|()| Ending::Done)
    }

    fn preview(&self, sweep: &Sweep<'_>) -> Result<()> {
        let plan = &sweep.planned.plan;
        let folder = sweep.folder();
        if let Some(left) = sweep.destination.preview(plan)? {
            let left = plan.trials_left(left);
            say("note", format_args!("the sweep would continue in {}; {left}", folder.display()));
        }
        for note in &sweep.planned.notes {
            say("note", note);
        }
        let preview = Preview::new(plan, sweep.destination.shard, &folder);
        self.output.write(|out| match self.output.format {
            Format::Text => write!(out, "{preview}"),
            Format::Json => json::write_indented(out, &preview),
            Format::Toml => write!(out, "{}", plan.terms.experiment),
        })
    }
}

impl RunningFlags {
    fn apply_to<'a>(&self, mut sweep: Sweep<'a>) -> Sweep<'a> {
        if let Some(folder) = &self.out {
            sweep = sweep.out(folder);
        }
        if let Some(threads) = self.threads.threads {
            sweep = sweep.threads(threads);
        }
        if let Some(shard) = self.shard {
            sweep = sweep.shard(shard);
        }
        sweep.overwrite(self.overwrite)
    }
}

/// Gives the warnings of a sweep, and says where its files are.
pub(super) fn point_to_results(summary: &Summary, folder: &Path) {
    for warning in summary.warnings() {
        say("warning", warning);
    }
    let files: Vec<_> =
        Output::all().map(Output::name).filter(|name| folder.join(name).exists()).collect();
    let hint = "Open report.html to see the charts, and which setting is best.";
    say("results", format_args!("{}\n  {}\n  {hint}", folder.display(), files.join(", ")));
}
