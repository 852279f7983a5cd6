//! The two texts of `harness algorithms`: a short overview of all, and the details of one.
//!
//! Many algorithms have the same parameters. So the overview only names them, and their help is
//! printed when the user asks for one algorithm.

use std::io::{self, Write};

use nqueens_text::show::indented;

use super::{Entry, ParameterEntry};

const ENDING: &str = "\
The general solvers are other programs, which you must install.
To set a parameter, write it after the name, as in `tabu:tenure=5`.
`harness algorithms NAME` explains the parameters of one algorithm.";

const TERMS: &str = "\
The cost of a board is its number of attacking pairs. A trial is one search from its start to its
end. An attempt is the part of a trial from one start or restart to the next.";

/// Lists `entries` under the headings of their families.
pub fn write_overview(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    for family in entries.chunk_by(|first, second| first.family == second.family) {
        writeln!(out, "{}", family[0].family)?;
        for entry in family {
            writeln!(out, "  {}", entry.names())?;
            writeln!(out, "{}", indented(entry.description, 6))?;
            if entry.is_short_for_a_setting() {
                writeln!(out, "      It is short for {}.", entry.config)?;
            } else if !entry.parameters.is_empty() {
                writeln!(out, "{}", indented(&entry.defaults(), 6))?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{ENDING}")
}

/// Describes each of `entries`, with the help of its parameters.
pub fn write_details(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    for entry in entries {
        writeln!(out, "{}: {}", entry.names(), entry.title)?;
        for sentence in entry.sentences() {
            writeln!(out, "{}", indented(&sentence, 2))?;
        }
        writeln!(out)?;
        for parameter in &entry.parameters {
            let ParameterEntry { name, values, help, .. } = parameter;
            let default = parameter.default_text();
            let line = format!("{name}: default {default}; values {values}");
            writeln!(out, "{}\n{}", indented(&line, 2), indented(help, 6))?;
        }
        if !entry.parameters.is_empty() {
            writeln!(out)?;
        }
    }
    writeln!(out, "{TERMS}")
}

impl Entry {
    /// `annealing (also called simulated-annealing or sa)`.
    fn names(&self) -> String {
        if self.aliases.is_empty() {
            return self.name.to_owned();
        }
        format!("{} (also called {})", self.name, self.aliases.join(" or "))
    }

    /// Whether it is another algorithm with other defaults, as `sideways-move` is.
    fn is_short_for_a_setting(&self) -> bool {
        self.config != self.name
    }

    /// `moves=shift sideways=0`.
    fn defaults(&self) -> String {
        let mut defaults = Vec::new();
        for parameter in &self.parameters {
            defaults.push(format!("{}={}", parameter.name, parameter.default_text()));
        }
        defaults.join(" ")
    }

    /// What there is to say before the parameters.
    fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.description.to_owned()];
        if self.is_short_for_a_setting() {
            sentences.push(format!("This is the setting {}.", self.config));
        }
        sentences.push(format!("A step is {}.", self.step_meaning));
        if self.exact_theory {
            sentences.push("`harness theory` gives its exact results on small boards.".to_owned());
        }
        if self.deterministic {
            // A random order makes `csp` random, so this holds only for the values that are shown.
            sentences.push("With its defaults, it uses no random numbers.".to_owned());
        }
        sentences
    }
}

impl ParameterEntry {
    fn default_text(&self) -> String {
        self.default.as_ref().map(ToString::to_string).unwrap_or_default()
    }
}
