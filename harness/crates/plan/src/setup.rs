//! What is on a problem's board before a trial begins: fixed queens, blocked squares and starts.
//!
//! A setup can be long, and many combinations can share it. So a plan keeps each one once, and a
//! combination names its own by a digest.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use nqueens_board::{Placement, Problem, Square};
use nqueens_text::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::hash::fnv_1a;

/// The setups of a plan, by digest.
pub type Setups = BTreeMap<String, Arc<Setup>>;

/// The fixed queens, blocked squares and starts of one problem. Each list of squares is text, as
/// in `[(0, 1), (2, 5)]`, with rows and columns counted from 0.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    fixed: Option<String>,
    blocked: Option<String>,
    /// The boards that the trials start from in turn.
    pub starts: Vec<String>,
}

impl Setup {
    pub(crate) fn new(problem: &Problem, starts: &[Placement]) -> Self {
        let unless_empty = |squares: &[Square]| (!squares.is_empty()).then(|| to_text(squares));
        Self {
            fixed: unless_empty(problem.fixed()),
            blocked: unless_empty(problem.blocked()),
            starts: starts.iter().map(|start| to_text(start.squares())).collect(),
        }
    }

    /// The name under which a plan keeps it. It is a part of a combination's id, so it can never
    /// change.
    pub(crate) fn digest(&self) -> String {
        let mut lists = vec![self.fixed_text(), self.blocked_text()];
        lists.extend(self.starts.iter().map(String::as_str));
        format!("{:016x}", fnv_1a(lists.into_iter().flat_map(str::bytes)))
    }

    /// `board`, with the fixed queens and blocked squares.
    pub(crate) fn constrain(&self, board: Problem) -> Result<Problem> {
        let board = board.with_fixed(from_text(self.fixed_text())).map_err(Error::input)?;
        board.with_blocked(from_text(self.blocked_text())).map_err(Error::input)
    }

    /// `problem`, with the start of this trial. The trials use the starts one after another.
    pub(crate) fn start(&self, problem: Problem, trial: u64) -> Result<Problem> {
        if self.starts.is_empty() {
            return Ok(problem);
        }
        let index = trial % self.starts.len() as u64;
        let squares = from_text(&self.starts[index as usize]);
        let start = Placement::new(problem.size(), squares).map_err(Error::input)?;
        problem.with_start(start).map_err(Error::input)
    }

    /// The flags of `harness solve` that give the same squares. They leave out the start.
    pub(crate) fn flags(&self) -> Vec<(&'static str, String)> {
        let mut flags = Vec::new();
        if let Some(fixed) = &self.fixed {
            flags.push(("fixed", fixed.clone()));
        }
        if let Some(blocked) = &self.blocked {
            flags.push(("blocked", blocked.clone()));
        }
        flags.push(("base", "0".to_owned()));
        flags
    }

    fn fixed_text(&self) -> &str {
        self.fixed.as_deref().unwrap_or("[]")
    }

    fn blocked_text(&self) -> &str {
        self.blocked.as_deref().unwrap_or("[]")
    }
}

fn to_text(squares: &[Square]) -> String {
    let squares: Vec<String> = squares.iter().map(Square::to_string).collect();
    format!("[{}]", squares.join(", "))
}

/// The squares in a text that [`to_text`] wrote.
fn from_text(text: &str) -> impl Iterator<Item = Square> {
    let digit_groups = text.split(|character: char| !character.is_ascii_digit());
    let mut numbers = digit_groups.flat_map(str::parse);
    iter::from_fn(move || {
        let row = numbers.next()?;
        let column = numbers.next()?;
        Some(Square::new(row, column))
    })
}
