//! The commands of an experiment's programs.
//!
//! Here a command is only text. An experiment records it, so that a reader can see what was run.
//! Only a front end starts a program, and only one that its user gave directly. So an experiment
//! file from somebody else can never start one.

use nqueens_registry::Registry;
use nqueens_text::value::{self, FromValue, ToValue};
use nqueens_text::{Result, names, refuse, show};
use serde_json::Value;

use super::write::quoted;

/// The name and the command of each program of an experiment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commands(pub Vec<(String, String)>);

impl Commands {
    /// The names of the programs.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Refuses a listed program that was only recorded. `flag` is the one that would give it.
    pub(super) fn require_given(
        &self,
        flag: &str,
        is_listed: impl Fn(&str) -> bool,
        registry: &Registry,
    ) -> Result<()> {
        for (name, command) in &self.0 {
            let is_given =
                registry.config(name).is_ok_and(|config| config.is_program() && config.is_custom());
            if is_listed(name) && !is_given {
                let argument: String =
                    show::printable(&quoted(&format!("{name}={command}"))).collect();
                refuse!(
                    "`{name}` is a program, and an experiment never starts a program by itself. If \
                     you trust its command, run `harness sweep` with `--{flag} {argument}`"
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &str, command: &str) -> Result<()> {
        let name = names::normalise(name);
        names::require_plain(&name).map_err(|error| error.advising(". Write NAME=COMMAND"))?;
        if self.names().any(|earlier| earlier == name) {
            refuse!("two programs are called `{name}`. Give each its own name");
        }
        self.0.push((name, command.trim().to_owned()));
        Ok(())
    }
}

/// It takes a table, `NAME=COMMAND`, or a list of those.
impl FromValue for Commands {
    fn from_value(value: Value) -> Result<Self> {
        let items = match value {
            Value::Null => Vec::new(),
            Value::Array(items) => items,
            single => vec![single],
        };
        let mut commands = Self::default();
        for item in items {
            if let Value::Object(table) = item {
                for (name, command) in table {
                    commands.add(&name, &value::text(command)?)?;
                }
                continue;
            }
            let text = value::text(item)?;
            let Some((name, command)) = text.split_once('=') else {
                refuse!(
                    "`{}` has no name. Write NAME=COMMAND, as in `mine='python3 queens.py'`",
                    show::excerpt(&text)
                );
            };
            commands.add(name, command)?;
        }
        Ok(commands)
    }
}

impl ToValue for Commands {
    fn to_value(&self) -> Value {
        super::write::table(self.0.iter().map(|(name, command)| (name, command.as_str().into())))
    }
}
