//! Runs the real binary in a scratch folder.
//!
//! `NQUEENS_TEST_HARNESS` gives another command line to start it with, such as a release's binary,
//! or an emulator and a build for another platform. Paths in it must be absolute.
#![allow(unused, reason = "each test binary uses its own part of this module")]

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// One row of a CSV file, by column.
pub(crate) type Record = BTreeMap<String, String>;

pub(crate) struct Lab(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Lab {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The command for `line`, whose arguments are split as a shell would.
    pub(crate) fn command(&self, line: &str) -> Command {
        let harness = match env::var("NQUEENS_TEST_HARNESS") {
            Ok(other) => shlex::split(&other).unwrap(),
            Err(_) => vec![env!("CARGO_BIN_EXE_harness").to_owned()],
        };
        let mut command = Command::new(&harness[0]);
        command.args(&harness[1..]).args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}\n{}", ran.stderr);
        ran
    }

    /// Runs a command that must be refused as bad input, with `cause` in the message.
    #[track_caller]
    pub(crate) fn refused(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{line}\n{ran:?}");
    }

    /// The JSON result of a command, whether its answer is yes or no.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --format json"));
        serde_json::from_str(&ran.stdout).unwrap_or_else(|error| panic!("{line}: {error}\n{ran:?}"))
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn csv(&self, name: &str) -> Vec<Record> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Every data file of a sweep's folder, without its timings and the machines that they were
    /// taken on.
    pub(crate) fn results(&self, folder: &str) -> BTreeMap<&'static str, Value> {
        let names = [
            "summary.csv",
            "trials.csv",
            "distributions.csv",
            "curves.csv",
            "history.csv",
            "by-step.csv",
            "summary.json",
            "experiment.toml",
        ];
        let found = names.into_iter().filter(|name| self.path(folder).join(name).exists());
        let read = |name: &'static str| {
            let path = format!("{folder}/{name}");
            let mut value = match name.rsplit('.').next() {
                Some("csv") => serde_json::to_value(self.csv(&path)).unwrap(),
                Some("json") => serde_json::from_str(&self.read(&path)).unwrap(),
                _ => self.read(&path).into(),
            };
            drop_timings(&mut value);
            (name, value)
        };
        found.map(read).collect()
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

fn drop_timings(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !name.contains("seconds") && !name.starts_with("machine"));
            fields.values_mut().for_each(drop_timings);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_timings),
        _ => {}
    }
}

pub(crate) fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap_or_else(|_| panic!("{column} is no number in {record:?}"))
}
