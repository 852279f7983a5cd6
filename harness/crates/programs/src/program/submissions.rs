//! One command as many programs: one for each submission of a class.
//!
//! The command has `{path}` in it, and `--each` gives a pattern of files or folders. Each match
//! becomes a program of its own, so one broken submission does not affect the others.

use std::path::Path;
use std::sync::Arc;

use glob::MatchOptions;
use nqueens_registry::interned;
use nqueens_text::show::excerpt;
use nqueens_text::{Error, Result, refuse};

use super::Program;
use crate::template::Placeholder;

/// The placeholder for the file or the folder of a submission.
const PATH: &str = "path";

impl Program {
    /// This program for each file or folder that `pattern` matches, in the order of their names.
    pub fn for_each(&self, pattern: &Path) -> Result<Vec<Self>> {
        let placeholder = Placeholder::Parameter(PATH.to_owned());
        if !self.command.uses(&placeholder) {
            refuse!("with --each, the command needs `{{path}}`, as in `python3 {{path}}/main.py`");
        }
        let mut submissions = Vec::new();
        for path in matches(&pattern.to_string_lossy())? {
            let mut program = self.clone();
            // A program would take an argument that begins with a dash for an option.
            let argument = if path.starts_with('-') { format!("./{path}") } else { path.clone() };
            program.command = self.command.with(&placeholder, &argument);
            program.parameters.remove(PATH);
            program.name = interned(&name_of(&path, submissions.len() + 1));
            program.pool = self.pool.is_some().then(Arc::default);
            program.notes = Arc::default();
            program.submission = Some(path);
            submissions.push(program);
        }
        Ok(submissions)
    }

    /// The match of the pattern, if [`for_each`](Self::for_each) made this program.
    pub fn submission(&self) -> Option<&str> {
        self.submission.as_deref()
    }
}

fn matches(pattern: &str) -> Result<Vec<String>> {
    // As in a shell, `*` leaves out the hidden files that editors and macOS make.
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let refusal = |cause: &dyn std::fmt::Display| Error::input(cause).in_field("each");
    let mut paths = Vec::new();
    for path in glob::glob_with(pattern, options).map_err(|error| refusal(&error))? {
        paths.push(path.map_err(|error| refusal(&error))?.to_string_lossy().into_owned());
    }
    if paths.is_empty() {
        return Err(refusal(&format_args!(
            "no file or folder matches `{}`. Check the path",
            excerpt(pattern)
        )));
    }
    Ok(paths)
}

/// A name for the registry, such as `class-ann-3`. The `number` makes it unique.
fn name_of(path: &str, number: usize) -> String {
    let path = path.to_ascii_lowercase();
    let words = path
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let words = Vec::from_iter(words).join("-");
    let prefix = if words.starts_with(|first: char| first.is_ascii_lowercase()) {
        ""
    } else {
        "submission-"
    };
    format!("{prefix}{words}-{number}")
}
