//! Named values, and how they become a typed request.
//!
//! Flags, Python's keywords, the keys of an experiment file and the lab's form are all a set of
//! named values. Any request that derives `Deserialize` can be read from them. So a field is
//! declared once, in its request, and it takes the same values everywhere.

use std::collections::BTreeMap;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};
use serde_json::{Map, Value, json};

use crate::value::FromValue;
use crate::{Error, Result, names, refuse};

/// The field that holds values for the parameters of algorithms. A request declares it last,
/// because it also takes the parameters that no other field has claimed.
pub const SET: &str = "set";
/// This parameter is so common that it can always be given as a field of its own.
pub const SIDEWAYS: &str = "sideways";

/// Values that are waiting to be read into a request.
#[derive(Clone, Debug)]
pub struct Fields {
    /// What the user calls a field: a flag, a keyword or a key.
    noun: &'static str,
    /// How the user writes the name of a field.
    spell: fn(&str) -> String,
    values: Map<String, Value>,
    /// The file and line of each value that came from a file.
    origins: BTreeMap<String, String>,
    /// The parameters of algorithms that may be given as fields.
    parameters: Vec<String>,
    /// Every name that has been asked for, the latest last.
    asked: Vec<String>,
}

impl Fields {
    /// No values yet. `noun` is what the user calls a field, such as "keyword".
    pub fn new(noun: &'static str) -> Self {
        Self {
            noun,
            spell: str::to_owned,
            values: Map::new(),
            origins: BTreeMap::new(),
            parameters: vec![SIDEWAYS.to_owned()],
            asked: Vec::new(),
        }
    }

    /// The members of a struct or a map.
    pub fn of(noun: &'static str, members: &impl Serialize) -> Result<Self> {
        let Value::Object(members) = serde_json::to_value(members).map_err(Error::input)? else {
            refuse!("each value needs the name of its {noun}");
        };
        let mut fields = Self::new(noun);
        for (name, value) in members {
            fields.insert(&name, value);
        }
        Ok(fields)
    }

    /// Adds a value, or replaces one. A null value leaves the field as it is.
    pub fn insert(&mut self, name: &str, value: impl Into<Value>) {
        let name = names::normalise(name);
        let value = value.into();
        if value.is_null() {
            // The name is kept, so that a misspelt one is still refused.
            self.values.entry(name).or_insert(value);
        } else {
            self.origins.remove(&name);
            self.values.insert(name, value);
        }
    }

    /// Records that `name` was given at `origin`, a line of a file.
    pub fn set_origin(&mut self, name: &str, origin: String) {
        self.origins.insert(name.to_owned(), origin);
    }

    /// The file and line of each value that came from a file.
    pub fn origins(&self) -> &BTreeMap<String, String> {
        &self.origins
    }

    /// Lets these parameters of algorithms be given as fields, which is short for `set`.
    pub fn allow_parameters<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.parameters.extend(names.into_iter().map(str::to_owned));
    }

    /// Adds a name that the front end has read itself, so that an error can suggest it.
    pub fn note_taken(&mut self, name: &str) {
        self.asked.push(name.to_owned());
    }

    /// Says how the user writes the name of a field, for the error about an unknown one.
    pub fn spell_names_with(&mut self, spell: fn(&str) -> String) {
        self.spell = spell;
    }

    /// Takes `alias` as another spelling of `name`.
    pub fn allow_alias(&mut self, alias: &str, name: &str) -> Result<()> {
        let Some(value) = self.values.shift_remove(alias) else { return Ok(()) };
        if !value.is_null() && self.has(name) {
            refuse!("--{alias} and --{name} mean the same thing; keep one");
        }
        self.insert(name, value);
        Ok(())
    }

    /// Whether `name` has a value.
    pub fn has(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| !value.is_null())
    }

    /// These values, and those of `defaults` that they do not replace.
    pub fn or(mut self, defaults: Self) -> Self {
        let mut origins = defaults.origins;
        origins.retain(|name, _| !self.has(name));
        self.origins.extend(origins);
        for (name, value) in defaults.values {
            if !self.has(&name) {
                self.values.insert(name, value);
            }
        }
        self
    }

    /// Puts what `replace` makes of the value of `name` in its place, if it has one.
    pub fn replace(
        &mut self,
        name: &str,
        replace: impl FnOnce(Value) -> Result<Value>,
    ) -> Result<()> {
        let Some(value) = self.values.get_mut(name).filter(|value| !value.is_null()) else {
            return Ok(());
        };
        match replace(value.take()) {
            Ok(replacement) => *value = replacement,
            Err(error) => return Err(self.locate(name, error)),
        }
        Ok(())
    }

    /// Takes out one value that is not part of the request, such as the folder for its results.
    pub fn take<T: FromValue>(&mut self, name: &str) -> Result<T> {
        T::from_value(self.remove(name)).map_err(|error| self.locate(name, error))
    }

    /// Reads a request. A value that the request has no field for is refused.
    ///
    /// Each field of the request is read [`with`](crate::value) `value`. A field that is itself a
    /// struct is a group, whose own fields are found among these same values.
    pub fn read<T: DeserializeOwned>(mut self) -> Result<T> {
        let request = T::deserialize(Field { fields: &mut self, name: "" });
        let request = request.map_err(|cause| {
            self.locate(self.asked.last().map_or("", String::as_str), Error::input(cause))
        })?;
        match self.values.keys().next() {
            Some(unknown) => Err(self.refuse_unknown(unknown)),
            None => Ok(request),
        }
    }

    fn refuse_unknown(&self, name: &str) -> Error {
        let known: Vec<&str> = self.asked.iter().map(String::as_str).collect();
        let Some(origin) = self.origins.get(name) else {
            if names::meant(name, &known).is_none()
                && let Some(usual) = names::usual_name(name)
            {
                let Self { noun, spell, .. } = self;
                let [name, usual] = [name, usual].map(spell);
                return Error::input(format!(
                    "unknown {noun} `{name}`; our name for it is `{usual}`, but this command does \
                     not take that. Leave it out"
                ));
            }
            return names::unknown_as_spelt(self.noun, name, &known, self.spell);
        };
        let error = names::unknown("key", name, &known).given_at(origin);
        match names::meant(name, &known) {
            Some(_) => error,
            None => error.advising("; an algorithm's parameters go under [set]"),
        }
    }

    /// Adds to `error` the field `name`, and the line on which it was given, if that was in a file.
    fn locate(&self, name: &str, error: Error) -> Error {
        let error = error.in_field(name);
        match self.origins.get(name) {
            Some(origin) => error.given_at(origin),
            None => error,
        }
    }

    /// Takes out the value of `name`. That of [`SET`] includes the parameters given as fields.
    fn remove(&mut self, name: &str) -> Value {
        let mut assignments = Vec::new();
        if name == SET {
            for parameter in std::mem::take(&mut self.parameters) {
                match self.remove(&parameter) {
                    Value::Null => {}
                    values => assignments.push(json!({ parameter: values })),
                }
            }
        }
        self.asked.push(name.to_owned());
        let value = self.values.shift_remove(name).unwrap_or_default();
        if assignments.is_empty() {
            return value;
        }
        assignments.push(value);
        Value::Array(assignments)
    }
}

/// One field of a request, as serde sees it. A field that was not given is null.
struct Field<'a> {
    fields: &'a mut Fields,
    name: &'static str,
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = serde_json::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        self.fields.remove(self.name).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        visitor.visit_map(Group { fields: self.fields, names })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The fields of a struct that are still to be read.
struct Group<'a> {
    fields: &'a mut Fields,
    names: &'static [&'static str],
}

impl<'de> MapAccess<'de> for Group<'_> {
    type Error = serde_json::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> serde_json::Result<Option<K::Value>> {
        self.names.first().map(|name| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> serde_json::Result<V::Value> {
        let name = self.names.split_off_first().expect("serde asks for a key before its value");
        seed.deserialize(Field { fields: self.fields, name })
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::settings::Settings;
    use crate::value;

    #[derive(Debug, Deserialize)]
    struct Request {
        #[serde(with = "value")]
        sizes: Vec<u64>,
        budget: Budget,
        #[serde(with = "value")]
        set: Settings,
    }

    #[derive(Debug, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    struct Budget {
        #[serde(with = "value")]
        max_steps: Option<u64>,
    }

    fn read(keywords: Value) -> Result<Request> {
        let mut fields = Fields::of("keyword", &keywords)?;
        fields.allow_parameters(["width", "max-steps"]);
        fields.read()
    }

    #[test]
    fn a_field_wins_over_a_parameter_of_the_same_name() {
        let keywords = json!({"Max_Steps": 1e3, "sizes": [4, "6..8"], "width": [1, 2]});
        let request = read(keywords).unwrap();
        assert_eq!(request.budget.max_steps, Some(1000));
        assert_eq!(request.sizes, [4, 6, 7, 8]);
        assert_eq!(Vec::from_iter(request.set.iter()), [("width", "1,2")]);
    }

    #[test]
    fn an_error_has_the_field_that_is_at_fault() {
        let Err(Error::Input(refusal)) = read(json!({"max_steps": -1})) else { panic!() };
        assert_eq!(refusal.field.as_deref(), Some("max-steps"));
        let misspelt = read(json!({"widht": null})).unwrap_err();
        assert_eq!(misspelt.to_string(), "unknown keyword `widht`; did you mean `width`?");
    }
}
