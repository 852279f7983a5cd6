use std::collections::BTreeMap;
use std::fmt;

use nqueens_board::{Problem, Rules, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::registry::Value;
use crate::text::parse;

/// One algorithm setting on one problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// Canonical, as `--algorithm` takes it.
    pub(crate) config: String,
    /// The name as listed.
    pub(crate) algorithm: String,
    /// The listed name, with the settings that differ from its defaults.
    pub(crate) label: String,
    pub(crate) n: u32,
    #[serde(serialize_with = "as_text", deserialize_with = "size_from_text")]
    pub(crate) board_size: Size,
    #[serde(serialize_with = "as_text", deserialize_with = "rules_from_text")]
    pub(crate) rules: Rules,
    pub(crate) sideways: u64,
    /// Every parameter, with what the solver chose for those left at `auto`.
    pub(crate) parameters: BTreeMap<String, Value>,
    pub(crate) budget: Limits,
    pub(crate) deterministic: bool,
    pub(crate) trials_planned: u64,
    /// A warning about the settings.
    pub(crate) advice: Option<String>,
}

/// What the estimates of a cell tend to, by exact theory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exact {
    pub(crate) success_rate: f64,
    pub(crate) steps_success_mean: Option<f64>,
    pub(crate) steps_failure_mean: Option<f64>,
    pub(crate) steps_mean: f64,
    pub(crate) restarts_mean: f64,
}

impl Cell {
    /// Identifies the cell in stored files, whatever its place in a plan: FNV-1a of its key.
    pub(crate) fn id(&self) -> u64 {
        let key = format!("{} {} {} {}", self.config, self.n, self.board_size, self.rules);
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        key.bytes().fold(0xcbf2_9ce4_8422_2325, step)
    }

    pub(crate) fn problem(&self) -> Result<Problem> {
        let problem = Problem::new(self.board_size).with_rules(self.rules);
        problem.with_queens(self.n).map_err(Error::input)
    }

    /// The problem in as few words as it needs: `8x8`, `5 on 6x10`, `8x8 no-three-in-line`.
    pub(crate) fn board_label(&self) -> String {
        let Self { n, board_size, rules, .. } = self;
        let is_full = board_size.shorter_side() == *n;
        let board = if is_full { board_size.to_string() } else { format!("{n} on {board_size}") };
        if *rules == Rules::Classic { board } else { format!("{board} {rules}") }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.label, self.board_label())
    }
}

fn as_text<S: Serializer>(value: &impl fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

fn size_from_text<'de, D: Deserializer<'de>>(from: D) -> Result<Size, D::Error> {
    parse::size(&String::deserialize(from)?).map_err(de::Error::custom)
}

fn rules_from_text<'de, D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
    parse::rules(&String::deserialize(from)?).map_err(de::Error::custom)
}
