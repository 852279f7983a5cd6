//! What a count counts, and how it is cut into tasks.
//!
//! It is stored with every checkpoint and every shard's result. Work is resumed or added up only if
//! the plans are equal, so that no solution can be missed or counted twice.

use std::fmt;

use nqueens_board::{Problem, Square};
use nqueens_exact::Counter;
use nqueens_text::show::counted;
use serde::{Deserialize, Serialize};

/// What is counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub(crate) n: u32,
    pub(crate) board_size: String,
    rules: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fixed: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<[u32; 2]>,
}

impl Question {
    /// Whether it asks for n queens on a board of n rows and n columns.
    pub(crate) fn is_full_square(&self) -> bool {
        self.board_size == format!("{0}x{0}", self.n)
    }

    /// The question of how many solutions `problem` has.
    pub fn new(problem: &Problem) -> Self {
        let pairs =
            |squares: &[Square]| squares.iter().map(|square| [square.row, square.column]).collect();
        Self {
            n: problem.queens(),
            board_size: problem.size().to_string(),
            rules: problem.rules().to_string(),
            fixed: pairs(problem.fixed()),
            blocked: pairs(problem.blocked()),
        }
    }
}

/// What is counted, and how it is cut into tasks. Only work on equal plans adds up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) question: Question,
    /// Whether the classes of symmetric solutions are counted too.
    pub(crate) unique: bool,
    pub(crate) symmetries: u32,
    method: String,
    /// The version of the way in which the counter numbers its tasks.
    numbering: u32,
    pub(crate) tasks: u64,
}

impl Plan {
    pub(crate) fn new(problem: &Problem, counter: &Counter, unique: bool) -> Self {
        Self {
            question: Question::new(problem),
            unique,
            symmetries: counter.symmetries(),
            method: counter.method().to_string(),
            numbering: Counter::NUMBERING,
            tasks: counter.tasks(),
        }
    }

    /// How this plan differs from `wanted`, in words that follow a file's name.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        let found = self.to_string();
        let expected = wanted.to_string();
        if found != expected {
            Some(format!("is a count of {found}, not of {expected}"))
        } else if self.question != wanted.question {
            Some("is a count with other squares fixed or blocked".to_owned())
        } else if self != wanted {
            Some(
                "is from another version of the harness, which splits this count into other tasks"
                    .to_owned(),
            )
        } else {
            None
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Question { n, board_size, rules, fixed, blocked } = &self.question;
        write!(f, "{} on {board_size} ({rules}", counted((*n).into(), "queen"))?;
        for (squares, what) in [(fixed, "fixed"), (blocked, "blocked")] {
            if !squares.is_empty() {
                write!(f, ", {} {what}", squares.len())?;
            }
        }
        f.write_str(if self.unique { ", --unique)" } else { ")" })
    }
}
