//! The flags that turn other programs into algorithms.
//!
//! This is the only place where the command line makes a program, and it looks at nothing but its
//! own flags. What an experiment file records is never started.

use std::path::Path;

use clap::Args;
use nqueens_plan::experiment::{Commands, Experiment};
use nqueens_programs::{GeneralSolvers, Mode, Program};
use nqueens_registry::Registry;
use nqueens_text::settings::Settings;
use nqueens_text::value::FromValue;
use nqueens_text::{Result, names, refuse};

use super::console::{Console, say};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Programs of your own")]
pub(super) struct ProgramFlags {
    /// Use a program of your own as an algorithm. It is started for each trial, and it prints a
    /// board. An example is mine='python3 queens.py {n} {seed}'
    #[arg(long, value_name = "NAME=COMMAND")]
    program: Vec<String>,
    /// Use a program that is started only once. For each trial, it reads one line of JSON and
    /// prints one line of JSON
    #[arg(long, value_name = "NAME=COMMAND")]
    resident: Vec<String>,
    /// Send this text to the standard input of each --program. Write \n to end a line [default:
    /// {n}\n]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
}

impl ProgramFlags {
    /// Checks the flags. Nothing is started until a trial runs.
    pub(super) fn read(&self) -> Result<Programs> {
        let commands = |flag, given: &[String]| {
            Commands::from_value(given.into()).map_err(|error| error.in_field(flag))
        };
        let one_shot = commands("program", &self.program)?;
        let resident = commands("resident", &self.resident)?;
        if self.input.is_some() && self.program.is_empty() {
            refuse!(
                "--input is the standard input of a --program, and there is none. Add a --program, \
                 or leave out --input"
            );
        }
        let input = self.input.as_ref().map(|text| text.replace(r"\n", "\n"));

        let mut all = Vec::new();
        for (flag, commands, mode) in [
            ("program", &one_shot, Mode::OneShot { input: input.as_deref() }),
            ("resident", &resident, Mode::Resident),
        ] {
            for (name, command) in &commands.0 {
                let program = Program::new(name, command, mode);
                all.push(program.map_err(|error| error.at(name).in_field(flag))?);
            }
        }
        Ok(Programs { all, general: GeneralSolvers::default(), one_shot, resident, input })
    }

    /// Makes a program from the one command for each match of `pattern`. The command needs no name.
    pub(super) fn read_for_each(&self, pattern: &Path) -> Result<Programs> {
        let mut flags = self.clone();
        let mut commands: Vec<_> = flags.program.iter_mut().chain(&mut flags.resident).collect();
        let [command] = commands.as_mut_slice() else {
            refuse!("--each runs one command for each match. Give only one --program");
        };
        if !begins_with_a_name(command) {
            command.insert_str(0, "submission=");
        }
        let mut programs = flags.read()?;
        programs.all = programs.all[0].for_each(pattern)?;
        Ok(programs)
    }
}

/// Whether `command` begins with `NAME=`. The `=` in `python3 -X a=b` follows no name.
fn begins_with_a_name(command: &str) -> bool {
    let Some((name, _)) = command.split_once('=') else { return false };
    names::require_plain(&names::normalise(name)).is_ok()
}

/// The programs of one command. Dropping this prints what is left to say about their trials.
pub(super) struct Programs {
    all: Vec<Program>,
    general: GeneralSolvers,
    one_shot: Commands,
    resident: Commands,
    input: Option<String>,
}

impl Programs {
    /// Adds the programs to the algorithms of `experiment`, and records their commands there.
    pub(super) fn join(&mut self, experiment: &mut Experiment) -> Result<()> {
        experiment.add_programs(&self.one_shot, &self.resident, self.input.as_deref())?;
        for config in experiment.algorithms.iter().flatten() {
            self.accept_keys_of(config);
        }
        for key in experiment.set_keys() {
            self.accept_key(key);
        }
        Ok(())
    }

    /// For a command that runs one algorithm: the one that was `given`, or else the only program.
    pub(super) fn choose(&mut self, given: Option<String>) -> Result<Option<String>> {
        match (given, self.all.as_slice()) {
            (given, []) => Ok(given),
            (Some(config), _) => {
                self.accept_keys_of(&config);
                Ok(Some(config))
            }
            (None, [program]) => Ok(Some(program.name().to_owned())),
            (None, _) => refuse!("this command runs one program at a time. Give only one"),
        }
    }

    /// The name of each program, and the student's submission that it runs, if any.
    pub(super) fn names(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let names = |program: &Program| {
            (program.name().to_owned(), program.submission().map(str::to_owned))
        };
        self.all.iter().map(names)
    }

    /// Gives the programs' parameters the defaults that a tuning starts from.
    pub(super) fn start_tuning_from(&mut self, set: &Settings) {
        for program in &mut self.all {
            program.start_tuning_from(set);
        }
    }

    /// Lets resident programs take the parameters of `set`.
    pub(super) fn accept_settings(&mut self, set: &Settings) {
        for (key, _) in set.iter() {
            self.accept_key(key);
        }
    }

    /// The algorithms of `registry`, the programs and the general solvers.
    pub(super) fn added_to(&self, registry: &Registry) -> Result<Registry> {
        let mut registry = registry.clone();
        for program in &self.all {
            registry = registry.with(program.algorithm())?;
        }
        self.general.added_to(registry)
    }

    /// Makes `console` show a crash or a long trial as soon as it happens.
    pub(super) fn report_to(&self, console: &Console<'_>) {
        for program in self.all.iter().chain(self.general.programs()) {
            program.report_to(console.warner());
        }
    }

    fn accept_keys_of(&mut self, config: &str) {
        for program in &mut self.all {
            program.accept_keys_of(config);
        }
    }

    fn accept_key(&mut self, key: &str) {
        for program in &mut self.all {
            program.accept_key(key, None);
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        for note in self.all.iter().chain(self.general.programs()).flat_map(Program::finish) {
            say("note", note);
        }
    }
}
