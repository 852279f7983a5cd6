//! The JSON file of a data set, which lists the trials in each of its `.dat` files.
//!
//! The structs have the members that IOHexperimenter's `Analyzer` logger writes, under its names.
//! So a trial is a `Run` here. A combination can have millions of trials, so they are read from the
//! log while they are written.

use std::io::{self, Write};

use nqueens_board::Problem;
use nqueens_sweep::history::History;
use nqueens_tables::sheets::Sheets;
use nqueens_text::json;
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use super::layout::{DataSet, Scenario};

/// The release of IOHexperimenter whose files these follow.
const FORMAT_VERSION: &str = "0.4.2";

#[derive(Serialize)]
struct Index<'a> {
    version: &'a str,
    suite: &'a str,
    function_id: usize,
    function_name: &'a str,
    maximization: bool,
    algorithm: Algorithm<'a>,
    attributes: [&'a str; 2],
    scenarios: Vec<DataFile<'a>>,
}

#[derive(Serialize)]
struct Algorithm<'a> {
    name: &'a str,
    info: &'a str,
}

#[derive(Serialize)]
struct DataFile<'a> {
    dimension: u32,
    path: String,
    runs: Runs<'a>,
}

struct Runs<'a> {
    scenario: &'a Scenario<'a>,
    sheets: &'a Sheets<'a>,
}

#[derive(Serialize)]
struct Run {
    instance: u32,
    evals: u64,
    best: Best,
}

/// When a trial first reached its best board, with that board's fitness `y` and its rows `x`.
#[derive(Serialize)]
struct Best {
    evals: u64,
    y: i64,
    x: Vec<u64>,
}

pub(super) fn write(out: &mut dyn Write, set: &DataSet<'_>, sheets: &Sheets<'_>) -> io::Result<()> {
    let data_files = set.scenarios.iter().map(|scenario| DataFile {
        dimension: scenario.problem.queens(),
        path: set.data_file(scenario),
        runs: Runs { scenario, sheets },
    });
    let index = Index {
        version: FORMAT_VERSION,
        suite: "nqueens",
        function_id: set.function_id,
        function_name: &set.function_name,
        maximization: true,
        algorithm: Algorithm { name: set.config, info: set.label },
        attributes: ["evaluations", "raw_y"],
        scenarios: data_files.collect(),
    };
    json::write(out, &index)
}

impl Serialize for Runs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let written = self.sheets.histories(self.scenario.combination, |history| {
            let run = Run::new(history, self.scenario.problem).ok_or(io::ErrorKind::InvalidData)?;
            list.serialize_element(&run).map_err(|cause| io::Error::other(cause.to_string()))
        });
        written.map_err(S::Error::custom)?;
        list.end()
    }
}

impl Run {
    /// `None` for an empty history, which only a damaged log has.
    fn new(history: History<'_>, problem: &Problem) -> Option<Self> {
        let end = history.milestones().last()?;
        let best = history.milestones().find(|milestone| milestone.cost == end.cost)?;
        // IOHprofiler counts evaluations from 1.
        Some(Self {
            instance: 1,
            evals: end.evaluations.max(1),
            best: Best {
                evals: best.evaluations.max(1),
                y: best.fitness(problem),
                x: history.board().collect(),
            },
        })
    }
}
