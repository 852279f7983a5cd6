//! Tests of whole reports. They run small sweeps in memory, so they need no `harness` program.
//!
//! No test depends on the clock. The times that a sweep measured are replaced with given ones.

mod live;
mod page;
mod ranking;
mod restarts;
mod scaling;
mod time;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use nqueens_commands::Context;
use nqueens_commands::sweep::{self, Experiment, Host};
use nqueens_plan::Ceiling;
use nqueens_plan::shard::Shard;
use nqueens_registry::Registry;
use nqueens_search::Cancel;
use nqueens_stats::Turns;
use nqueens_sweep::machine::Machine;
use nqueens_sweep::state::State;
use nqueens_sweep::store::Memory;
use nqueens_sweep::summary::Summary;
use nqueens_sweep::threads;
use nqueens_text::fields::Fields;
use serde_json::{Value, json};

use crate::{Records, Report};

/// Runs the sweep that `harness sweep` would run with these flags, and keeps no single trials.
fn sweep(flags: &str) -> Summary {
    let mut fields = Fields::new("flag");
    fields.insert("summary-only", true);
    for flag in flags.split("--").skip(1) {
        match flag.trim().split_once(' ') {
            Some((name, value)) => fields.insert(name, value),
            None => fields.insert(flag.trim(), true),
        }
    }
    let context = Context {
        registry: &Registry::standard(),
        cancel: &Cancel::new(),
        ceiling: Ceiling::NONE,
        listener: &|_| {},
    };
    let planned = sweep::plan(&Experiment::from_fields(fields, None).unwrap(), context).unwrap();
    let mut state = State::new(planned.plan.clone(), Shard::WHOLE);
    let host = Host::new(threads::pool(Some(1)).unwrap(), Machine::unknown());
    sweep::sweep(&planned, &mut state, &mut Memory::default(), &host, context).unwrap()
}

/// `summary`, as it is read back after an `edit` of its `summary.json`.
fn edited(summary: &Summary, edit: impl FnOnce(&mut Value)) -> Summary {
    let mut json = serde_json::to_value(summary).unwrap();
    edit(&mut json);
    Summary::from_json(json.to_string().as_bytes()).unwrap()
}

/// Gives a combination of `summary.json` some turns on one `machine`. Each has the nanoseconds that
/// an evaluation took in it.
fn give_times(combination: &mut Value, machine: u32, nanoseconds: &[f64]) {
    let mut turns = Turns::default();
    for price in nanoseconds {
        turns.record(1e6, price * 1e-3);
    }
    let timings = json!({ "trials": combination["trials"], "turns": turns });
    combination["machine_times"] = json!([{ "machine": machine, "timings": timings }]);
}

fn combinations_of(summary: &mut Value) -> &mut Vec<Value> {
    summary["cells"].as_array_mut().unwrap()
}

/// The report of a sweep in which every evaluation takes a nanosecond.
fn report(flags: &str) -> Reported {
    Reported::new(edited(&sweep(flags), |summary| {
        for combination in combinations_of(summary) {
            give_times(combination, 1, &[1.0; 16]);
        }
    }))
}

/// All that is reported of a summary. Each part is made only if a test asks for it.
struct Reported {
    summary: Summary,
    records: OnceCell<Value>,
    exports: OnceCell<BTreeMap<String, String>>,
}

impl Reported {
    fn new(summary: Summary) -> Self {
        Self { summary, records: OnceCell::new(), exports: OnceCell::new() }
    }

    fn page(&self) -> String {
        Report::new(&self.summary).page()
    }

    /// One of the lists that `harness report --format json` prints.
    fn records(&self, list: &str) -> &[Value] {
        let all =
            self.records.get_or_init(|| serde_json::to_value(Records::new(&self.summary)).unwrap());
        all[list].as_array().unwrap()
    }

    /// The findings, each on a line.
    fn findings(&self) -> String {
        let lines: Vec<&str> = self.records("findings").iter().filter_map(Value::as_str).collect();
        lines.join("\n")
    }

    fn exports(&self) -> &BTreeMap<String, String> {
        self.exports.get_or_init(|| Report::new(&self.summary).exports().collect())
    }

    fn has_export(&self, name: &str) -> bool {
        self.exports().contains_key(name)
    }

    #[track_caller]
    fn export(&self, name: &str) -> &str {
        self.exports().get(name).unwrap_or_else(|| panic!("there is no {name}"))
    }
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text:.3000}");
    }
}
