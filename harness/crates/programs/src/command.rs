//! A user's command, split into words.
//!
//! The command is split once, before any placeholder is filled. So a value always stays one
//! argument, whatever it holds. No shell ever sees it.

use std::process::Command;

use nqueens_formulations::Language;
use nqueens_text::{Result, refuse};

use crate::template::{Placeholder, Template};

/// A command and its standard input, with their placeholders.
#[derive(Clone, Debug)]
pub(crate) struct CommandTemplate {
    /// There is at least one.
    words: Vec<Template>,
    input: Template,
}

/// A command that is ready to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invocation {
    pub(crate) words: Vec<String>,
    pub(crate) input: String,
}

impl CommandTemplate {
    pub(crate) fn parse(command: &str, input: &str) -> Result<Self> {
        let Some(words) = split(command) else {
            refuse!("the command has a quotation mark that is never closed");
        };
        if words.is_empty() {
            refuse!("the command is empty. Give one such as `python3 queens.py {{n}}`");
        }
        Ok(Self {
            words: words.iter().map(|word| Template::parse(word)).collect::<Result<_>>()?,
            input: Template::parse(input).map_err(|error| error.in_field("input"))?,
        })
    }

    pub(crate) fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.words.iter().chain([&self.input]).flat_map(Template::placeholders)
    }

    pub(crate) fn uses(&self, placeholder: &Placeholder) -> bool {
        self.placeholders().any(|used| used == placeholder)
    }

    /// The language of the model that it takes, if it takes one.
    pub(crate) fn language(&self) -> Result<Option<Language>> {
        let is_used = |&language: &Language| self.uses(&Placeholder::Model(language));
        match Language::ALL.into_iter().filter(is_used).collect::<Vec<_>>()[..] {
            [] if self.uses(&Placeholder::Answer) => refuse!(
                "`{{answer}}` is a file for the answer to a model. The command also needs \
                 `{{dimacs}}`, `{{minizinc}}` or `{{lp}}`"
            ),
            [] => Ok(None),
            [language] => Ok(Some(language)),
            [first, second, ..] => refuse!(
                "the command has both `{{{}}}` and `{{{}}}`, but a program takes only one model",
                first.name(),
                second.name()
            ),
        }
    }

    /// The same command, with `value` in place of one placeholder.
    pub(crate) fn with(&self, placeholder: &Placeholder, value: &str) -> Self {
        let words = self.words.iter().map(|word| word.with(placeholder, value)).collect();
        Self { words, input: self.input.with(placeholder, value) }
    }

    pub(crate) fn fill(&self, value_of: &dyn Fn(&Placeholder) -> String) -> Invocation {
        let words = self.words.iter().map(|word| word.fill(value_of)).collect();
        Invocation { words, input: self.input.fill(value_of) }
    }
}

impl Invocation {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// What a user can type in a POSIX shell to do the same.
    pub(crate) fn for_shell(&self) -> String {
        let command = quoted(self.words.iter().map(String::as_str));
        let line_count = self.input.lines().count();
        let input = quoted(self.input.lines());
        if line_count == 0 {
            command
        } else if line_count == 1 && !self.input.contains('\\') {
            format!("echo {input} | {command}")
        } else {
            // Shells disagree on what `echo` does with a backslash.
            format!("printf '%s\\n' {input} | {command}")
        }
    }
}

/// The `words` with spaces between them, each quoted for a POSIX shell if it needs that.
fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}

/// Splits as a POSIX shell does, except that on Windows a backslash is part of a path.
fn split(command: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(command);
    }
    // No argument can hold a null character, so one can stand in for each backslash.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}
