//! The programs that one call was given.
//!
//! Only `Registry.add_program` makes one, from an object that the user passed. A command that an
//! experiment file or a folder records is never started.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use nqueens_harness::Registry;
use nqueens_plan::experiment::{Commands, Experiment};
use nqueens_programs::{GeneralSolvers, Mode, Program};
use nqueens_text::settings::Settings;
use nqueens_text::{Result, refuse};

use crate::task::Task;

/// The programs, and what an experiment records of them.
#[derive(Clone, Default)]
pub(crate) struct Programs {
    all: Vec<Program>,
    general: GeneralSolvers,
    one_shot: Commands,
    resident: Commands,
    /// The different inputs that the one-shot programs have.
    inputs: BTreeSet<Option<String>>,
}

impl Programs {
    pub(crate) fn add(&mut self, name: &str, command: &str, mode: Mode<'_>) -> Result<()> {
        let program = Program::new(name, command, mode)?;
        let name = program.name();
        if self.all.iter().any(|earlier| earlier.name() == name) {
            refuse!("two programs are called `{name}`. Give each its own `name`");
        }
        let entry = (name.to_owned(), command.to_owned());
        match mode {
            Mode::OneShot { input } => {
                self.one_shot.0.push(entry);
                self.inputs.insert(input.map(str::to_owned));
            }
            Mode::Resident => self.resident.0.push(entry),
        }
        self.all.push(program);
        Ok(())
    }

    /// The algorithms of `registry`, the programs as they are, and the general solvers.
    pub(crate) fn added_to(&self, registry: &Registry) -> Result<Registry> {
        let mut registry = registry.clone();
        for program in &self.all {
            registry = registry.with(program.algorithm())?;
        }
        self.general.added_to(registry)
    }

    /// Records the commands in `experiment`, and lets the programs take its parameters.
    pub(crate) fn join(&mut self, experiment: &mut Experiment) -> Result<()> {
        // An experiment has room for only one input.
        let input = self.inputs.first().filter(|_| self.inputs.len() == 1);
        let input = input.and_then(Option::as_deref);
        experiment.add_programs(&self.one_shot, &self.resident, input)?;
        for program in &mut self.all {
            for config in experiment.algorithms.iter().flatten() {
                program.accept_keys_of(config);
            }
            for key in experiment.set_keys() {
                program.accept_key(key, None);
            }
        }
        Ok(())
    }

    /// A copy of the only program for each path that matches `pattern`.
    pub(crate) fn for_each(&self, pattern: &Path) -> Result<Self> {
        let [program] = self.all.as_slice() else {
            refuse!(
                "--each runs the same program on every file that matches. Give only one program"
            );
        };
        Ok(Self { all: program.for_each(pattern)?, ..Self::default() })
    }

    pub(crate) fn all(&self) -> &[Program] {
        &self.all
    }

    /// Lets the programs take the parameters of a command that runs one setting.
    pub(crate) fn accept(&mut self, config: &str, set: &Settings) {
        for program in &mut self.all {
            program.accept_keys_of(config);
            for (key, _) in set.iter() {
                program.accept_key(key, None);
            }
        }
    }

    /// Lets the programs take the parameters of a tuning, and gives those their defaults.
    pub(crate) fn accept_tuning(&mut self, config: &str, set: &Settings) {
        for program in &mut self.all {
            program.accept_keys_of(config);
            program.start_tuning_from(set);
        }
    }

    /// Has `task` warn of a crash or a long trial at once.
    pub(crate) fn report_to(&self, task: &Arc<Task>) {
        for program in self.all.iter().chain(self.general.programs()) {
            let task = Arc::clone(task);
            program.report_to(move |warning| task.warn_of_program(warning));
        }
    }

    /// Ends the resident programs, and passes on what is left to say about the trials.
    pub(crate) fn finish(&self, task: &Task) {
        for note in self.all.iter().chain(self.general.programs()).flat_map(Program::finish) {
            task.note_of_program(&note);
        }
    }
}
