//! The computers on which trials were timed.
//!
//! This crate never asks the system. The front end describes its machine, and hands that in. A
//! machine joins a sweep only by running a trial, and not by merging shards or writing the files
//! again.
//!
//! | Key of `summary.json` | Holds |
//! |---|---|
//! | `machine` | The first machine that ran any trials: its `os`, `architecture`, `processor` and `cores` |
//! | `machines` | A list of all of them. It is there only if they differ in one of those four |
//! | `machine_times`, in each combination | For each kind of machine, the trials that it ran and the sums of its timed turns |
//!
//! Two machines are of one kind if they have the same system and the same model of processor.
//!
//! In stored formats 1 and 2, only `summary.json` names the machine. Without that file, it is
//! [unknown](Machine::unknown).

use std::fmt;

use nqueens_text::show::counted;
use serde::{Deserialize, Serialize};

const UNKNOWN: &str = "unknown";

/// A kind of computer. Two nodes of a cluster that are built alike are one `Machine`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The operating system, such as `linux`.
    pub os: String,
    /// The instruction set, such as `x86_64`.
    pub architecture: String,
    /// The processor's model, if the system says.
    pub processor: Option<String>,
    /// The cores that the program may use.
    pub cores: Option<usize>,
}

/// A short name for one kind of machine. Stored times are filed under it, so the way in which it is
/// made must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct MachineId(u32);

impl Machine {
    /// A cluster gives each job its own number of cores, which does not change their speed. So the
    /// cores tell machines apart only where the processor has no name.
    pub(crate) fn id(&self) -> MachineId {
        let model = match &self.processor {
            Some(processor) => processor.clone(),
            None => self.cores.unwrap_or_default().to_string(),
        };
        let description = format!("{} {} {model}", self.os, self.architecture);
        MachineId(crc32fast::hash(description.as_bytes()))
    }

    /// A web browser. It has no clock of processor time, so its times are never compared.
    pub fn browser() -> Self {
        Self {
            os: "WebAssembly".to_owned(),
            architecture: "wasm32".to_owned(),
            processor: Some("a web browser".to_owned()),
            cores: None,
        }
    }

    /// Stands for one that ran some trials, and left no record of itself.
    pub fn unknown() -> Self {
        Self {
            os: UNKNOWN.to_owned(),
            architecture: UNKNOWN.to_owned(),
            processor: None,
            cores: None,
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::unknown() {
            return f.write_str("an unknown machine");
        }
        let processor = self.processor.as_ref().unwrap_or(&self.architecture);
        match self.cores {
            Some(cores) => {
                write!(f, "{processor} ({}, {})", counted(cores as u64, "core"), self.os)
            }
            None => write!(f, "{processor} ({})", self.os),
        }
    }
}

/// Each kind of machine that ran some trials of a sweep, in the order that they joined it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Machines(Vec<Machine>);

impl Machines {
    /// Adds `machine`, unless it is there already.
    pub fn add(&mut self, machine: &Machine) {
        if !self.0.contains(machine) {
            self.0.push(machine.clone());
        }
    }

    /// Adds each of the `others`.
    pub fn add_all(&mut self, others: &Self) {
        for machine in &others.0 {
            self.add(machine);
        }
    }

    /// The machines, in order.
    pub fn all(&self) -> &[Machine] {
        &self.0
    }

    /// The first that is known.
    pub fn first(&self) -> Machine {
        let unknown = Machine::unknown();
        self.0.iter().find(|&machine| *machine != unknown).cloned().unwrap_or(unknown)
    }
}
