//! The values in an experiment file, each with its line.
//!
//! Numbers keep the spelling that they have in the file. So they lose no digit, and `1e3` means
//! what it means after a flag.

use nqueens_text::boards::Text;
use nqueens_text::fields::{Fields, SET, SIDEWAYS};
use nqueens_text::settings::Settings;
use nqueens_text::value::FromValue;
use nqueens_text::{Error, Result, names, parse, refuse};
use serde_json::{Map, Value, json};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Flags that say how to run a plan, and so are not part of it.
const RUNNING_FLAGS: [&str; 5] = ["out", "threads", "shard", "overwrite", "dry-run"];
/// The keys under which a list in brackets is a board, and not a list of values.
const BOARDS: [&str; 3] = ["fixed", "blocked", "start"];

type Item<'a> = Spanned<DeValue<'a>>;

/// Reads the `text` of an experiment file, which errors call `name`. A value that names another
/// file is left as that name.
pub fn read_experiment_file(name: &str, text: &str) -> Result<Fields> {
    let table = DeTable::parse(text)
        .map_err(|error| Error::input(error.to_string().trim_end()).at(name))?
        .into_inner();
    if !has_values(&table) {
        refuse!("{name} has no keys; write one on each line, such as `sizes = [8, 16]`");
    }
    let mut file = File {
        name,
        text,
        line_starts: text.match_indices('\n').map(|(offset, _)| offset + 1).collect(),
        fields: Fields::new("key"),
        set: Map::new(),
    };
    for (key, item) in &table {
        file.add(&names::normalise(key.get_ref()), item)?;
    }
    let File { mut fields, set, .. } = file;
    fields.insert(SET, set);
    Ok(fields)
}

/// A heading such as `[set]` says nothing until a value stands under it.
fn has_values(table: &DeTable<'_>) -> bool {
    table.values().any(|item| match item.get_ref() {
        DeValue::Table(inner) => has_values(inner),
        _ => true,
    })
}

/// An experiment file that is being read.
struct File<'a> {
    name: &'a str,
    text: &'a str,
    /// Where each line after the first begins.
    line_starts: Vec<usize>,
    fields: Fields,
    /// The values of each parameter so far.
    set: Map<String, Value>,
}

impl File<'_> {
    fn add(&mut self, key: &str, item: &Item<'_>) -> Result<()> {
        let value = match item.get_ref() {
            _ if RUNNING_FLAGS.contains(&key) => refuse!(
                "{}: `{key}` is not part of an experiment; take it out of the file, and give \
                 --{key} instead",
                self.origin(item)
            ),
            _ if key == SET => return self.add_set(item),
            _ if key == SIDEWAYS => return self.add_parameter(key, item),
            DeValue::Table(table) if key == "instances" => self.instances(table),
            DeValue::Array(items) if BOARDS.contains(&key) => self.boards(items, item),
            _ => self.value(item),
        };
        self.require_new(key, item)?;
        self.fields.insert(key, value);
        self.fields.set_origin(key, self.origin(item));
        Ok(())
    }

    /// Takes the table `[set]`, or `PARAMETER=VALUES` as the flag has it.
    fn add_set(&mut self, item: &Item<'_>) -> Result<()> {
        if let DeValue::Table(table) = item.get_ref() {
            return table
                .iter()
                .try_for_each(|(key, item)| self.add_parameter(key.get_ref(), item));
        }
        self.insert_parameters(self.value(item), item)
    }

    fn add_parameter(&mut self, key: &str, item: &Item<'_>) -> Result<()> {
        let DeValue::Table(table) = item.get_ref() else {
            return self.insert_parameters(json!({ key: self.value(item) }), item);
        };
        // `genetic.population = 50` arrives as a table within a table.
        for (inner_key, item) in table {
            self.add_parameter(&format!("{key}.{}", inner_key.get_ref()), item)?;
        }
        Ok(())
    }

    fn insert_parameters(&mut self, value: Value, item: &Item<'_>) -> Result<()> {
        let origin = self.origin(item);
        let given = Settings::from_value(value).map_err(|error| error.at(&origin))?;
        for (key, values) in given.iter() {
            self.require_new(key, item)?;
            // Check the list now. Later all the parameters are one value, which has no line.
            parse::list(values).map_err(|error| error.at(key).at(&origin))?;
            self.set.insert(key.to_owned(), values.into());
            self.fields.set_origin(key, origin.clone());
        }
        Ok(())
    }

    fn require_new(&self, key: &str, item: &Item<'_>) -> Result<()> {
        if self.fields.origins().contains_key(key) {
            refuse!("{}: `{key}` is given twice; keep one", self.origin(item));
        }
        Ok(())
    }

    fn instances(&self, table: &DeTable<'_>) -> Value {
        let instance = |name: &str, item: &Item<'_>| {
            let text = item.get_ref().as_str().unwrap_or(self.source(item));
            let file = format!("{}: instances.{name}", self.origin(item));
            (name.to_owned(), Value::from(Text { file: Some(file), ..Text::new(text) }))
        };
        Value::Object(table.iter().map(|(name, item)| instance(name.get_ref(), item)).collect())
    }

    /// A list of strings has a board in each. Any other list keeps its brackets, for the reader.
    fn boards(&self, items: &[Item<'_>], list: &Item<'_>) -> Value {
        let lines: Option<Vec<&str>> = items.iter().map(|item| item.get_ref().as_str()).collect();
        match lines {
            Some(lines) => lines.join("\n").into(),
            None => self.source(list).into(),
        }
    }

    fn value(&self, item: &Item<'_>) -> Value {
        match item.get_ref() {
            DeValue::String(text) => text.to_string().into(),
            DeValue::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            DeValue::Table(table) => {
                let entries =
                    table.iter().map(|(key, item)| (key.get_ref().to_string(), self.value(item)));
                Value::Object(entries.collect())
            }
            _ => match self.source(item).parse::<u64>() {
                Ok(whole) if whole.to_string() == self.source(item) => whole.into(),
                _ => self.source(item).into(),
            },
        }
    }

    fn source(&self, item: &Item<'_>) -> &str {
        &self.text[item.span()]
    }

    fn origin(&self, item: &Item<'_>) -> String {
        let line = 1 + self.line_starts.partition_point(|&start| start <= item.span().start);
        format!("{}: line {line}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::experiment::Experiment;

    fn read(text: &str) -> Result<Experiment> {
        Experiment::from_fields(Fields::new("flag"), Some(read_experiment_file("a.toml", text)?))
    }

    #[test]
    fn a_file_is_forgiving_and_round_trips() {
        let typed = "Algorithms = 'Random_Best, steepest:sideways=1_000'\nsizes = [8, '6x10', \
                     '11..12']\ntrials = 1e6\nMAX_STEPS = 1_000\ntimeout = 1.5\ncurves = \
                     true\n[set]\nsideways = 10\ngenetic.mutation_rate = [0.1, '1e-3']";
        let experiment = read(typed).unwrap();
        assert_eq!(
            experiment.to_command(),
            "harness sweep --algorithms random-best,steepest:sideways=1_000 --sizes 8,6x10,11,12 \
             --set genetic.mutation-rate=0.1,1e-3 --set sideways=10 --trials 1000000 --seed 1 \
             --max-steps 1000 --timeout 1s500ms --curves"
        );
        assert_eq!(read(&experiment.to_toml()).unwrap().to_command(), experiment.to_command());
    }

    #[test]
    fn an_unknown_key_gets_its_line_and_the_nearest_match() {
        let error = read("sizes = 8\n\ntrails = 5").unwrap_err();
        assert_eq!(
            error.to_string(),
            "a.toml: line 3: unknown key `trails`; did you mean `trials`?"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn any_text_is_read_or_refused_with_a_line(
            text in "((sizes|set|trials|timeout|é)(\\.a)? ?= \
                     ?[0-9e.,'\\[\\]{}=ax-]{0,8}\n){0,3}|\\PC{0,20}",
        ) {
            if let Err(error) = read(&text) {
                prop_assert!(error.to_string().contains("line") || error.to_string().contains("has no keys"), "{error}");
            }
        }
    }
}
