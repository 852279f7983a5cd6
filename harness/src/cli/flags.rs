//! Flags that several commands share, and the way from flags to a request.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use nqueens_store::{NamedFiles, with_home_folder};
use nqueens_sweep::threads::{self, MAX_THREADS};
use nqueens_text::fields::Fields;
use nqueens_text::{Error, Result, parse};
use rayon::ThreadPool;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The request that some `flags` stand for, with the contents of the `files` that they name.
pub(super) fn request<T: DeserializeOwned>(
    flags: &impl Serialize,
    files: &mut NamedFiles,
) -> Result<T> {
    let mut fields = fields(flags)?;
    files.read_into(&mut fields)?;
    fields.read()
}

/// The `flags` as named values. A flag that names a file still holds that name.
pub(super) fn fields(flags: &impl Serialize) -> Result<Fields> {
    let mut values = serde_json::to_value(flags).map_err(Error::input)?;
    // A switch that is off was not given. So it must not turn off the same switch in an experiment
    // file.
    if let Value::Object(members) = &mut values {
        for value in members.values_mut() {
            if *value == Value::Bool(false) {
                *value = Value::Null;
            }
        }
    }
    Fields::of("flag", &values)
}

/// Reads a flag that is a path, which may begin with `~`.
pub(super) fn path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(with_home_folder)
}

/// One problem.
#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Problem")]
pub(super) struct ProblemFlags {
    /// The size of the board, such as 8, or 6x10 for 6 rows and 10 columns
    #[arg(short = 'n', long, allow_negative_numbers = true)]
    size: Option<String>,
    /// The number of queens to place [default: the board's shorter side]
    #[arg(long, value_name = "K")]
    queens: Option<String>,
    /// The rules are classic or no-three-in-line. The second also forbids three queens on a
    /// straight line of any slope [default: classic]
    #[arg(long)]
    rules: Option<String>,
    /// Put queens on these squares, and never move them. Give squares such as "b4 d5", or a file
    #[arg(long, value_name = "SQUARES")]
    fixed: Option<String>,
    /// Allow no queen on these squares. Give the squares, or a file
    #[arg(long, value_name = "SQUARES")]
    blocked: Option<String>,
    /// Read the size, and any fixed queens or blocked squares, from this CSPLib .param file
    #[arg(long, value_name = "FILE", value_parser = path_parser())]
    instance: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    reading: ReadingFlags,
}

impl ProblemFlags {
    /// Whether `-n` is a range or a list, such as `4..12` or `8,16`.
    pub(super) fn has_several_sizes(&self) -> bool {
        self.size.as_ref().is_some_and(|size| size.contains("..") || size.contains(','))
    }
}

/// The flags that add random squares to a problem. The seed decides which squares they are.
#[derive(Debug, Args, Serialize)]
pub(super) struct RandomFlags {
    /// Block this many random squares
    #[arg(long, value_name = "M")]
    random_blocked: Option<String>,
    /// Block this many random diagonals
    #[arg(long, value_name = "D")]
    random_diagonals: Option<String>,
    /// Put this many fixed queens on random squares
    #[arg(long, value_name = "K")]
    random_fixed: Option<String>,
}

/// The flags that say how to read a board, if its text can mean several things.
#[derive(Debug, Args, Serialize)]
pub(super) struct ReadingFlags {
    /// Say whether your rows and columns count from 0 or from 1 [default: what the numbers show, or
    /// else 0]
    #[arg(long, value_name = "0|1")]
    base: Option<String>,
    /// The character that stands for a queen in your grid, such as X [default: what the grid shows]
    #[arg(long, value_name = "MARK")]
    queen_mark: Option<String>,
    /// Say how your board is written: list, pairs, grid (or matrix), table, algebraic, fen, json or
    /// sat [default: what the text shows]
    #[arg(long, value_name = "FORM")]
    from: Option<String>,
}

/// The limits on one trial, with all its restarts.
#[derive(Debug, Args, Serialize)]
#[command(next_help_heading = "Budget of each trial (any of these replaces the default budget)")]
pub(super) struct BudgetFlags {
    /// End a trial after this many steps. For most algorithms, a step is one move. Give a number,
    /// or a formula such as 100n or n^2, where n is the number of queens
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_steps: Option<String>,
    /// End a trial after this many evaluations. An evaluation finds the cost of one board or one
    /// move. It means the same for every algorithm, so this limit is the fairest. Give a number or
    /// a formula
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_evaluations: Option<String>,
    /// End a trial after this much processor time, such as 2s or 250ms
    #[arg(long, value_name = "TIME")]
    timeout: Option<String>,
}

#[derive(Debug, Args)]
pub(super) struct ThreadsFlag {
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = parse_threads)]
    pub(super) threads: Option<usize>,
}

impl ThreadsFlag {
    pub(super) fn pool(&self) -> Result<ThreadPool> {
        threads::pool(self.threads)
    }
}

fn parse_threads(text: &str) -> Result<usize> {
    Ok(parse::whole(text, 1..=MAX_THREADS as u64)? as usize)
}
