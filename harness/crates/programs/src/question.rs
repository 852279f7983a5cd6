//! What a program is asked in one trial, and what comes of asking it.
//!
//! A program sees the board as a Python function does. It has `n` columns, one for each queen, and
//! at least as many rows. A board that is wider than it is high is turned on its side.

use std::collections::BTreeMap;
use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use nqueens_board::{Problem, Size, SizeError, Square};
use nqueens_registry::Value;
use nqueens_search::Seed;
use serde::Serialize;

use crate::command::Invocation;
use crate::output::Statement;
use crate::supervisor::{Ending, Limit};
use crate::template::Placeholder;

/// A small seed is from 1 to this. It fits a signed number of 32 bits, and CaDiCaL takes no larger.
const LARGEST_SMALL_SEED: u64 = 2_000_000_000;

/// One trial. A resident program gets it as a line of JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Question {
    pub(crate) n: u32,
    pub(crate) rows: u32,
    pub(crate) seed: u64,
    /// The row of each column's queen.
    pub(crate) start: Vec<u32>,
    /// Each is a row and a column.
    fixed: Vec<[u32; 2]>,
    blocked: Vec<[u32; 2]>,
    parameters: BTreeMap<String, Value>,
    #[serde(skip)]
    pub(crate) size: Size,
}

impl Question {
    /// Its seed and its start are filled in for each trial.
    pub(crate) fn new(
        problem: &Problem,
        parameters: BTreeMap<String, Value>,
    ) -> Result<Self, SizeError> {
        let strip = problem.strip();
        let on_strip = |square: &Square| {
            let turned = strip.square(square.row, square.column);
            [turned.row, turned.column]
        };
        Ok(Self {
            n: strip.columns(),
            rows: strip.rows(),
            seed: Seed::default().get(),
            start: Vec::new(),
            fixed: problem.fixed().iter().map(on_strip).collect(),
            blocked: problem.blocked().iter().map(on_strip).collect(),
            parameters,
            size: Size::new(strip.rows(), strip.columns())?,
        })
    }

    /// The text that stands in for `placeholder`. A list is numbers with spaces between them, which
    /// every language can read.
    pub(crate) fn value_of(&self, placeholder: &Placeholder) -> String {
        match placeholder {
            Placeholder::N => self.n.to_string(),
            Placeholder::Rows => self.rows.to_string(),
            Placeholder::Seed => self.seed.to_string(),
            Placeholder::SmallSeed => (self.seed % LARGEST_SMALL_SEED + 1).to_string(),
            // Only the asker that makes these files knows where they are.
            Placeholder::Model(_) | Placeholder::Answer => placeholder.to_string(),
            Placeholder::Start => spaced(&self.start),
            Placeholder::Fixed => spaced(self.fixed.as_flattened()),
            Placeholder::Blocked => spaced(self.blocked.as_flattened()),
            Placeholder::Parameter(key) => {
                self.parameters.get(key).map(Value::to_string).unwrap_or_default()
            }
        }
    }
}

fn spaced(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}

/// A way to put a question to a program.
pub(crate) trait Asker: Send {
    /// An error means that no trial of the program can be trusted to work.
    fn ask(&mut self, question: &Question, limit: Limit<'_>) -> Result<Response, AskError>;

    /// The command that it runs.
    fn invocation(&self, question: &Question) -> Invocation;

    /// What a user can type in a shell to ask the same.
    fn for_shell(&self, question: &Question) -> String {
        self.invocation(question).for_shell()
    }
}

/// Why a program cannot be asked.
#[derive(Debug)]
pub(crate) enum AskError {
    /// It could not be started.
    Start(io::Error),
    /// Its model could not be written.
    Model(io::Error),
    /// Its lines cannot be matched with the trials, for this reason.
    OutOfStep(String),
}

impl From<io::Error> for AskError {
    fn from(error: io::Error) -> Self {
        Self::Start(error)
    }
}

/// What came of one question.
#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) outcome: Outcome,
    /// The status of a program that answered, and then exited with a failing one.
    pub(crate) failing_status: Option<ExitStatus>,
    /// The processor time of the program and its children.
    pub(crate) time: Duration,
    /// The end of what it printed.
    pub(crate) output: String,
    /// The end of its error output.
    pub(crate) errors: String,
}

impl Response {
    /// For a trial that was cancelled before it began.
    pub(crate) fn cancelled() -> Self {
        let outcome = Outcome::Ended(Ending::Cancelled);
        Self {
            outcome,
            failing_status: None,
            time: Duration::ZERO,
            output: String::new(),
            errors: String::new(),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Outcome {
    /// It finished in the ordinary way, with a board or without.
    Answered(Statement),
    /// It crashed, or it was ended.
    Ended(Ending),
}

/// Whether the system ended the program. Windows has no signals, and gives a status such as
/// 0xC0000005, whose first digit marks an error.
pub(crate) fn is_fatal(status: ExitStatus) -> bool {
    match status.code() {
        Some(code) => cfg!(windows) && code.cast_unsigned() >> 28 == 0xC,
        // A signal ended it.
        None => true,
    }
}
