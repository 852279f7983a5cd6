//! A count's result, in text and in JSON.
//!
//! The JSON result of a shard also holds its whole state. So `merge` can add up shards that ran
//! without a checkpoint.

use std::fmt;

use nqueens_board::Problem;
use nqueens_plan::FIRST_FORMAT;
use serde::Serialize;

use crate::plan::Question;
use crate::state::State;
use crate::table::Row;

/// Marks the JSON result of a shard, which `merge` takes in place of a checkpoint.
pub const SHARD_KIND: &str = "count-shard";

/// How many solutions were found, and of which problem.
#[derive(Debug, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    header: Option<Header>,
    #[serde(flatten)]
    question: Question,
    solutions: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<Classes>,
    /// Whether the problem may have more solutions than these.
    partial: bool,
    /// Why a list ended early.
    #[serde(skip)]
    early_end: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
}

/// The first members of a shard's result, by which `merge` knows it.
#[derive(Debug, Serialize)]
struct Header {
    format_version: u32,
    kind: &'static str,
}

/// A number of classes of symmetric solutions.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum Classes {
    Whole(u128),
    /// A shard can hold part of a class. That is a number of eighths, which an `f64` holds exactly
    /// up to 2^50 classes.
    Share(f64),
}

impl Answer {
    /// The result of a finished state.
    pub fn of(state: &State) -> Self {
        let weight = state.weight();
        let symmetries = u128::from(state.plan.symmetries);
        let classes = match weight % symmetries {
            0 => Classes::Whole(weight / symmetries),
            _ => Classes::Share(weight as f64 / symmetries as f64),
        };
        Self {
            header: None,
            question: state.plan.question.clone(),
            solutions: state.solutions,
            unique: state.plan.unique.then_some(classes),
            partial: state.shard.count() > 1,
            early_end: None,
            shard: None,
            state: None,
        }
    }

    /// The same, with all that `merge` needs.
    pub fn of_shard(state: &State) -> Self {
        Self {
            header: Some(Header { format_version: FIRST_FORMAT, kind: SHARD_KIND }),
            shard: Some(state.shard.to_string()),
            state: Some(state.clone()),
            ..Self::of(state)
        }
    }

    /// The totals under a list, with the reason for its `early_end`, if it had one.
    pub fn of_list(
        problem: &Problem,
        solutions: u128,
        unique: Option<u128>,
        early_end: Option<&'static str>,
    ) -> Self {
        Self {
            header: None,
            question: Question::new(problem),
            solutions,
            unique: unique.map(Classes::Whole),
            partial: early_end.is_some(),
            early_end,
            shard: None,
            state: None,
        }
    }
}

/// The digits come first and are not grouped, for scripts to read.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} solution{}", self.solutions, if self.solutions == 1 { "" } else { "s" })?;
        if let Some(classes) = self.unique {
            write!(f, ", {classes} up to symmetry")?;
        }
        match (&self.shard, self.early_end) {
            (Some(shard), _) if self.partial => write!(f, " (partial: shard {shard})"),
            (_, Some(cause)) => write!(f, " (partial: {cause})"),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(classes) => classes.fmt(f),
            Self::Share(classes) => classes.fmt(f),
        }
    }
}

impl Row for Answer {
    fn question(&self) -> &Question {
        &self.question
    }

    fn entries(&self) -> Vec<(&'static str, String)> {
        let mut entries = vec![("solutions", self.solutions.to_string())];
        entries.extend(self.unique.map(|classes| ("up to symmetry", classes.to_string())));
        entries
    }
}
