//! The values that a request gives to the parameters of algorithms.

use serde_json::Value;

use crate::value::{self, FromValue};
use crate::{Result, names, parse, refuse};

/// What `--set` was given: each parameter with its values, in the order in which they were given.
///
/// The values stay text, such as `10,20` or `0.1..2`, because only the algorithm knows their type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// Adds the `values` of the parameter `key`, which must not have any yet.
    pub fn add(&mut self, key: &str, values: &str) -> Result<()> {
        let key = names::normalise(key);
        if self.iter().any(|(earlier, _)| earlier == key) {
            refuse!("`{key}` is set twice; give all its values at once, as in {key}=A,B");
        }
        self.0.push((key, values.to_owned()));
        Ok(())
    }

    /// Each parameter, with its values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, values)| (key.as_str(), values.as_str()))
    }

    /// Whether no parameter is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add_value(&mut self, value: Value) -> Result<()> {
        match value {
            Value::Null => {}
            Value::Array(items) => {
                for item in items {
                    self.add_value(item)?;
                }
            }
            Value::Object(table) => {
                for (key, values) in table {
                    let values = joined(values).map_err(|error| error.at(&key))?;
                    self.add(&key, &values)?;
                }
            }
            single => {
                for line in value::text(single)?.split('\n') {
                    let (key, values) = parse::assignment(line)?;
                    self.add(&key, values)?;
                }
            }
        }
        Ok(())
    }
}

/// It takes a table, text with a `PARAMETER=VALUES` on each line, or a list of those.
impl FromValue for Settings {
    fn from_value(value: Value) -> Result<Self> {
        let mut settings = Self::default();
        settings.add_value(value)?;
        Ok(settings)
    }
}

fn joined(values: Value) -> Result<String> {
    let Value::Array(items) = values else { return value::text(values) };
    let items = items.into_iter().map(value::text).collect::<Result<Vec<_>>>()?;
    Ok(items.join(","))
}
