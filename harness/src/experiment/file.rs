//! Experiments as TOML files and as command lines.

use std::collections::BTreeMap;
use std::path::Path;

use nqueens_board::{Rules, Size};
use toml::{Spanned, Value};

use super::Experiment;
use crate::error::{Error, Result, refuse};
use crate::store;
use crate::text::names;

const MAX_BYTES: u64 = 4 << 20;
/// Flags that say how to run a plan, and so are no part of it.
const RUN_FLAGS: [&str; 5] = ["out", "threads", "shard", "overwrite", "dry-run"];

impl Experiment {
    /// Reads a TOML file whose keys are the names of `harness sweep`'s flags.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = store::read_input(path, MAX_BYTES)?;
        let text = nqueens_board::decode(&bytes).map_err(Error::input);
        text.and_then(|text| Self::from_toml(&text)).map_err(|error| error.at(path.display()))
    }

    fn from_toml(text: &str) -> Result<Self> {
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text)
            .map_err(|error| Error::Input(error.to_string().trim_end().to_owned()))?;
        let mut seen = Vec::new();
        table.iter().try_fold(Self::new(), |experiment, (key, value)| {
            let line =
                1 + text.bytes().take(key.span().start).filter(|&byte| byte == b'\n').count();
            let key = names::normalise(key.get_ref());
            let assigned = if seen.contains(&key) {
                Err(Error::Input(format!("`{key}` is given twice; keep one")))
            } else {
                experiment.assign_toml(&key, value)
            };
            seen.push(key);
            assigned.map_err(|error| error.at(format_args!("line {line}")))
        })
    }

    fn assign_toml(self, key: &str, value: &Value) -> Result<Self> {
        match (key, value) {
            ("set", Value::Table(table)) => self.assign_table("", table),
            ("set", Value::Array(items)) => items
                .iter()
                .try_fold(self, |experiment, item| experiment.assign(key, &flag_text(item))),
            _ if RUN_FLAGS.contains(&key) => {
                refuse!("`{key}` is no part of an experiment; pass --{key} on the command line")
            }
            _ => self.assign(key, &flag_text(value)),
        }
    }

    /// `genetic.population = 50` arrives as a table within a table.
    fn assign_table(self, prefix: &str, table: &toml::Table) -> Result<Self> {
        table.iter().try_fold(self, |experiment, (key, value)| match value {
            Value::Table(inner) => experiment.assign_table(&format!("{prefix}{key}."), inner),
            _ => experiment.assign("set", &format!("{prefix}{key}={}", flag_text(value))),
        })
    }

    /// The file that [`read`](Self::read) turns back into this experiment.
    pub(crate) fn to_toml(&self) -> String {
        let array =
            |items: &[String]| Value::Array(items.iter().map(|item| toml_value(item)).collect());
        let lists = self.lists().map(|(key, items)| format!("{key} = {}\n", array(&items)));
        let values = self.values().map(|(key, value)| format!("{key} = {}\n", toml_value(&value)));
        let switches = self.switches().map(|key| format!("{key} = true\n"));
        let mut text: String = lists.chain(values).chain(switches).collect();
        if !self.set.is_empty() {
            text += "\n[set]\n";
            text.extend(self.set.iter().map(|(key, items)| format!("{key} = {}\n", array(items))));
        }
        text
    }

    /// The command line that runs this experiment.
    pub(crate) fn to_command(&self) -> String {
        let lists = self.lists().map(|(key, items)| format!(" --{key} {}", items.join(",")));
        let set = self.set.iter().map(|(key, items)| format!(" --set {key}={}", items.join(",")));
        let values = self.values().map(|(key, value)| format!(" --{key} {value}"));
        let switches = self.switches().map(|key| format!(" --{key}"));
        format!(
            "harness sweep{}",
            lists.chain(set).chain(values).chain(switches).collect::<String>()
        )
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        let size =
            |size: &Size| if size.is_square() { size.rows().to_string() } else { size.to_string() };
        let rules = if self.rules == [Rules::Classic] { &[] } else { self.rules.as_slice() };
        [
            ("algorithms", self.algorithms.clone()),
            ("sizes", self.sizes.iter().map(size).collect()),
            ("queens", self.queens.iter().map(ToString::to_string).collect()),
            ("rules", rules.iter().map(ToString::to_string).collect()),
        ]
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
    }

    fn values(&self) -> impl Iterator<Item = (&'static str, String)> {
        let always = [("trials", self.trials.to_string()), ("seed", self.seed.to_string())];
        always.into_iter().chain(self.limits.flags())
    }

    fn switches(&self) -> impl Iterator<Item = &'static str> {
        [("summary-only", self.summary_only), ("curves", self.curves), ("theory", self.theory)]
            .into_iter()
            .filter_map(|(key, is_on)| is_on.then_some(key))
    }
}

/// A TOML value as it would be typed after a flag.
fn flag_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) => items.iter().map(flag_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// The reverse of [`flag_text`]: a number where that gives the same text back, or else a string.
fn toml_value(text: &str) -> Value {
    let number = text.parse().map(Value::Integer).or_else(|_| text.parse().map(Value::Float));
    number.ok().filter(|number| flag_text(number) == text).unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_file_is_forgiving_and_round_trips() {
        let typed = "Algorithms = 'Random_Best, steepest:sideways=1_000'\nsizes = [8, '6x10', '11..12']\n\
                     trials = 1e6\nMAX_STEPS = 1_000\ntimeout = 1.5\ncurves = true\n\
                     [set]\nsideways = 10\ngenetic.mutation_rate = [0.1, '1e-3']";
        let experiment = Experiment::from_toml(typed).unwrap();
        assert_eq!(
            experiment.to_command(),
            "harness sweep --algorithms random-best,steepest:sideways=1_000 --sizes 8,6x10,11,12 \
             --set genetic.mutation-rate=0.1,1e-3 --set sideways=10 --trials 1000000 --seed 1 \
             --max-steps 1000 --timeout 1s500ms --curves"
        );
        assert_eq!(Experiment::from_toml(&experiment.to_toml()).unwrap(), experiment);
    }

    #[test]
    fn an_unknown_key_gets_its_line_and_the_nearest_match() {
        let error = Experiment::from_toml("sizes = 8\n\ntrails = 5").unwrap_err();
        assert_eq!(error.to_string(), "line 3: unknown key `trails`; did you mean `trials`?");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn any_text_is_read_or_refused_with_a_line(
            text in "((sizes|set|trials|timeout|é)(\\.a)? ?= ?[0-9e.,'\\[\\]{}=ax-]{0,8}\n){0,3}|\\PC{0,20}",
        ) {
            if let Err(error) = Experiment::from_toml(&text) {
                prop_assert!(error.to_string().contains("line"), "{error}");
            }
        }
    }
}
