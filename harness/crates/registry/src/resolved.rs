//! The values that a solver really ran with, once `auto` and formulas have become numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use crate::value::Value;

/// Every parameter's value, in order of name. It is a list because a huge sweep has one for each
/// combination, and a map would take three times the memory.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<String, Value>")]
pub struct Resolved(pub(crate) Box<[(Cow<'static, str>, Value)]>);

impl Resolved {
    /// The value of the parameter `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// Each parameter's name, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }
}

impl From<BTreeMap<String, Value>> for Resolved {
    fn from(map: BTreeMap<String, Value>) -> Self {
        Self(map.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl Serialize for Resolved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
