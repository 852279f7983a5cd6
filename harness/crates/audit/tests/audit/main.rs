//! The audit: its answers, the files that it reads, and how often it is wrong.

mod answers;
mod error_rates;
mod mistakes;
mod plain;
mod reading;

use std::sync::LazyLock;

use nqueens_audit::{Audit, ColumnChoices, Trials, TrialsReader};
use nqueens_board::{Problem, Size};
use nqueens_registry::Registry;
use nqueens_search::{Cancel, Seed, Solver, Stop};
use nqueens_text::value::FromValue;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| ThreadPoolBuilder::new().build().unwrap());

/// An audit, and the size of the trials that it is given.
struct Auditor {
    audit: Audit<'static>,
    size: Size,
}

impl Auditor {
    fn like(self, config: &str) -> Self {
        Self { audit: self.audit.like(config), ..self }
    }

    fn sideways(self, limit: u64) -> Self {
        Self { audit: self.audit.sideways(limit), ..self }
    }
}

fn audit(n: u32) -> Auditor {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::standard);
    Auditor { audit: Audit::new(&REGISTRY, &POOL), size: Size::square(n).unwrap() }
}

fn read(text: &str, size: Option<Size>, columns: Value) -> nqueens_text::Result<Vec<Trials>> {
    let columns = &ColumnChoices::from_value(columns)?;
    TrialsReader { size, columns, cancel: &Cancel::new() }.read(text)
}

/// The trials of a file that has only one group.
#[track_caller]
fn only_trials(text: &str, size: Size) -> Trials {
    let groups =
        read(text, Some(size), Value::Null).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let [trials] = groups.try_into().unwrap();
    trials
}

/// The verdict on a file, in words that are all on one line, and as JSON.
#[track_caller]
fn verdict(auditor: &Auditor, text: &str) -> (String, Value) {
    let verdict = auditor.audit.run(&only_trials(text, auditor.size)).unwrap();
    let json = serde_json::to_value(&verdict).unwrap();
    assert_eq!(json["consistent"], verdict.is_consistent());
    (Vec::from_iter(verdict.to_string().split_whitespace()).join(" "), json)
}

/// Whether a trial was solved, its steps and its restarts.
type Counts = (bool, u64, u64);

/// Trials of one of our own solvers, without end.
fn trials_of(solver: impl Solver, n: u32) -> impl Iterator<Item = Counts> {
    let problem = Problem::square(n).unwrap();
    let mut runner = solver.prepare(&problem).unwrap();
    let budget = solver.default_budget(&problem);
    let seeds = Seed::new(2024).trials(&problem);
    (0..).map(move |trial| {
        let run = runner.run(seeds(trial), &budget, None);
        (run.stop == Stop::Solved, run.steps, run.restarts)
    })
}

fn csv(trials: impl Iterator<Item = Counts>) -> String {
    let rows = trials.map(|(solved, steps, restarts)| format!("{solved},{steps},{restarts}\n"));
    format!("solved,steps,restarts\n{}", rows.collect::<String>())
}
