//! `harness solve`.

mod print;

use clap::{Args, ValueEnum};
use nqueens_board::Notation;
use nqueens_commands::solve::{Search, Series, SolveRequest, solve, write_json};
use nqueens_plan::experiment::MAX_TRIALS;
use nqueens_player::{MAX_QUEENS, TraceLength};
use nqueens_registry::Registry;
use nqueens_search::Stop;
use nqueens_store::NamedFiles;
use nqueens_text::{Result, parse, refuse};
use serde::Serialize;

use super::console::{Console, say};
use super::flags::{self, BudgetFlags, ProblemFlags, RandomFlags};
use super::output::{Ending, NotationArgs, OutputArgs};
use super::programs::ProgramFlags;

/// The most boards in an SVG picture of a trace, so that it still fits on a page.
const MAX_FRAMES: usize = 24;
/// The same with `--trace=full`.
const MAX_FULL_FRAMES: usize = 600;
/// The most states in the player's page with `--trace=full`. A browser must hold them all.
const MAX_PLAYER_STATES: usize = 100_000;

/// Run one search, and show the board that it ends with
#[derive(Debug, Args, Serialize)]
#[command(after_help = "\
Examples:
  harness solve -n 1000000
  harness solve -n 8 --algorithm random-best --sideways 100 --seed 1 --trace
  harness solve --start '[4,5,6,3,4,5,6,5]' --algorithm steepest --trace
  harness solve -n 8 --fixed 'b4 d5'
  harness solve -n 16 --random-diagonals 13 --seed 1
  harness solve -n 8 --algorithm annealing --trace --format html --output search.html

To repeat a trial of a sweep, take its row of trials.csv. Give its config to --algorithm, its
board_size to -n and its seed to --seed.")]
pub(super) struct SolveArgs {
    /// The algorithm, with any values for its parameters, such as tabu or tabu:tenure=5.
    /// `harness algorithms` lists them [default: one that suits the problem]
    #[arg(long, value_name = "A")]
    algorithm: Option<String>,
    /// Allow this many consecutive sideways moves, which keep the cost the same. This is short for
    /// --set sideways=L
    #[arg(long, value_name = "L")]
    sideways: Option<String>,
    /// Give a value to one of the algorithm's parameters, as in --set tenure=5
    #[arg(long, value_name = "PARAMETER=VALUE")]
    set: Vec<String>,
    /// The seed decides every random choice, so the same seed gives the same search [default: a
    /// random seed, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// Run N trials. A trial is one search from its start to its end. These are the first N trials
    /// of a sweep with the same seed
    #[arg(long, value_name = "N", value_parser = |text: &str| parse::whole(text, 1..=MAX_TRIALS))]
    #[serde(skip)]
    trials: Option<u64>,
    /// Start from this board. Give the board, or a file
    #[arg(long, value_name = "BOARD")]
    start: Option<String>,
    /// Show each board of the search, with its cost and the move that followed. The cost is the
    /// number of attacking pairs. A long trace shows only its start and its end. With --trace=thin
    /// it also shows some steps in between, and with --trace=full it shows all
    #[arg(
        long,
        value_name = "thin|full",
        num_args = 0..=1,
        default_missing_value = "short",
        value_parser = ["short", "thin", "full"],
        ignore_case = true,
        hide_possible_values = true
    )]
    trace: Option<String>,
    /// Collect every solution, with a genetic algorithm
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    #[serde(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    #[serde(flatten)]
    random: RandomFlags,
    #[command(flatten)]
    #[serde(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    #[serde(skip)]
    programs: ProgramFlags,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs<Format>,
    #[command(flatten)]
    #[serde(skip)]
    notation: NotationArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    // The player, whose page holds the JSON of a trace.
    Html,
}

impl SolveArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let mut files = NamedFiles::default();
        let mut request: SolveRequest = flags::request(&self, &mut files)?;
        self.require_drawable(&request)?;
        request.trace = request.trace.map(|length| self.drawable_length(length));
        self.output.check(files.paths())?;
        let mut programs = self.programs.read()?;
        request.algorithm = programs.choose(request.algorithm)?;
        programs.accept_settings(&request.set);
        let registry = &programs.added_to(registry)?;
        let console = Console::interruptible(registry, "trials");
        programs.report_to(&console);
        let context = console.context();

        if self.output.format == Format::Html {
            let solved = solve(&request, context)?;
            self.output.write(|out| nqueens_player::write_page(out, &solved))?;
            let stop = solved.outcome().trial.run.stop;
            return Ok(console.ending(Ending::of_answer(stop == Stop::Solved)));
        }
        let search = Search::new(&request, context)?;
        if self.is_picture()
            && request.trace.is_some()
            && search.problem().queens() as usize > MAX_QUEENS
        {
            refuse!("a picture of a trace can show at most {MAX_QUEENS} queens; leave out --trace");
        }
        let mut series = Series::new(search, self.trials);
        self.output.write(|out| match self.output.format {
            Format::Text => print::write(out, &mut series, &self.notation),
            Format::Json | Format::Html => write_json(out, &mut series),
        })?;
        if let Some(score) = series.score() {
            say("solved", score);
        }
        series.warn_of_trials_cut_short();
        Ok(console.ending(Ending::of_answer(series.has_solved())))
    }

    fn is_picture(&self) -> bool {
        self.output.format == Format::Text && self.notation.notation == Some(Notation::Svg)
    }

    /// Refuses a request that the chosen page or picture could not show.
    fn require_drawable(&self, request: &SolveRequest) -> Result<()> {
        let is_page = self.output.format == Format::Html;
        if is_page && request.trace.is_none() {
            refuse!("--format html makes a page that plays a trace; add --trace");
        }
        if is_page && self.trials.is_some() {
            refuse!("a page can play only one trial; leave out --trials");
        }
        let has_many_boards = self.trials.is_some() || (request.all && request.trace.is_none());
        if self.is_picture() && has_many_boards {
            refuse!("an SVG picture holds one board or one trace; leave out --trials and --all");
        }
        Ok(())
    }

    /// A page or a picture has room for only so many states.
    fn drawable_length(&self, wanted: TraceLength) -> TraceLength {
        let is_page = self.output.format == Format::Html;
        match wanted {
            TraceLength::Full if self.is_picture() => TraceLength::AtMost(MAX_FULL_FRAMES),
            _ if self.is_picture() => TraceLength::AtMost(MAX_FRAMES),
            TraceLength::Full if is_page => TraceLength::AtMost(MAX_PLAYER_STATES),
            _ if is_page => TraceLength::Thin,
            _ => wanted,
        }
    }
}
