//! The two fields of an experiment that are tables: the values of `--set`, and the instances.

use std::collections::BTreeMap;

use nqueens_text::boards::Text;
use nqueens_text::settings::Settings;
use nqueens_text::value::{FromValue, ToValue};
use nqueens_text::{Result, names, parse, refuse};
use serde_json::Value;

use super::write;

/// The values of each `parameter` or `algorithm.parameter` that the algorithms are crossed with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Axes(pub(crate) BTreeMap<String, Vec<String>>);

impl Axes {
    pub(super) fn insert(&mut self, key: &str, values: impl IntoIterator<Item: ToString>) {
        let values = values.into_iter().map(|value| value.to_string().trim().to_owned());
        self.0.insert(names::normalise(key), values.collect());
    }
}

impl FromValue for Axes {
    fn from_value(value: Value) -> Result<Self> {
        let mut axes = Self::default();
        for (key, values) in Settings::from_value(value)?.iter() {
            axes.insert(key, parse::list(values).map_err(|error| error.at(key))?);
        }
        Ok(axes)
    }
}

impl ToValue for Axes {
    fn to_value(&self) -> Value {
        write::table(self.0.iter().map(|(key, values)| (key, values.to_value())))
    }
}

/// The name and the text of each CSPLib `.param` file of an experiment.
#[derive(Clone, Debug, Default)]
pub struct NamedInstances(pub Vec<(String, Text)>);

impl FromValue for NamedInstances {
    fn from_value(value: Value) -> Result<Self> {
        let table = match value {
            Value::Null => return Ok(Self::default()),
            Value::Object(table) => table,
            _ => refuse!("no file can be read here; give the name and the text of each instance"),
        };
        let mut instances = Vec::new();
        for (name, text) in table {
            instances.push((name, Text::from_value(text)?));
        }
        Ok(Self(instances))
    }
}

impl ToValue for NamedInstances {
    fn to_value(&self) -> Value {
        write::table(self.0.iter().map(|(name, text)| (name, text.to_value())))
    }
}
