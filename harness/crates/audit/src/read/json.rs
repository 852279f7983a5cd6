//! Turns JSON or JSON Lines into a table.
//!
//! A trial is an object, and its members are the columns. The trials may be in lists at any depth.
//! What stands around a list, such as the name of an algorithm or a size, is added to each of its
//! trials.

use std::borrow::Cow;
use std::collections::HashMap;

use nqueens_text::{Error, Result, refuse};
use serde_json::{Map, Value};

use super::names::{self, Role};
use super::table::Table;

type Object = Map<String, Value>;

/// A member with one of these names holds the trials, whatever else is beside it.
const LISTS_OF_TRIALS: [&str; 5] = ["runs", "trials", "results", "experiments", "data"];
/// The columns for the keys that lead to a list of trials.
const SIZE_KEY: &str = "size (key)";
const ALGORITHM_KEY: &str = "algorithm (key)";
/// Every row has room for every column, so this keeps the table small if each trial has its own
/// members.
const MAX_COLUMNS: usize = 1_000;

fn begins_with_object(text: &str) -> bool {
    let inside =
        text.trim_start().trim_start_matches(|mark: char| mark == '[' || mark.is_whitespace());
    inside.strip_prefix('{').is_some_and(|members| members.trim_start().starts_with(['"', '}']))
}

/// `None` if the text is not JSON.
pub(super) fn table(text: &str) -> Result<Option<Table>> {
    if !begins_with_object(text) {
        return list_of_boards(text);
    }
    let mut builder = Builder { table: Table::new(Vec::new(), "trial"), columns: HashMap::new() };
    for value in serde_json::Deserializer::from_str(&without_nan(text)).into_iter() {
        let value = value
            .map_err(|cause| Error::input(format_args!("this JSON cannot be read: {cause}")))?;
        builder.visit(&value, &Surroundings::default())?;
    }
    Ok(Some(builder.table))
}

/// Python's `json` writes `NaN` and `Infinity`, which JSON does not have. They become `null`.
fn without_nan(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return Cow::Borrowed(text);
    }
    let mut mended = String::with_capacity(text.len());
    let mut is_in_string = false;
    for part in text.split_inclusive('"') {
        if is_in_string {
            mended += part;
        } else {
            mended += &part
                .replace("-Infinity", "null")
                .replace("Infinity", "null")
                .replace("NaN", "null");
        }
        let backslashes = part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 0 {
            is_in_string = !is_in_string;
        }
    }
    Cow::Owned(mended)
}

fn list_of_boards(text: &str) -> Result<Option<Table>> {
    let Ok(boards) = serde_json::from_str::<Vec<Option<Vec<Value>>>>(text) else { return Ok(None) };
    let mut table = Table::new(vec![Role::Board.name().to_owned()], "trial");
    for (place, board) in (1..).zip(boards) {
        table.push(place, [Value::from(board).to_string()])?;
    }
    Ok(Some(table))
}

/// What the objects around some trials say about them.
#[derive(Clone, Default)]
struct Surroundings {
    members: Vec<(String, String)>,
    size_key: Option<String>,
    other_keys: Vec<String>,
}

struct Builder {
    table: Table,
    columns: HashMap<String, usize>,
}

impl Builder {
    fn visit(&mut self, value: &Value, around: &Surroundings) -> Result<()> {
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.visit(item, around)),
            Value::Object(object) => {
                match rows_of_columns(object).or_else(|| rows_under_names(object)) {
                    Some(trials) => {
                        trials.iter().try_for_each(|trial| self.add_trial(trial, around))
                    }
                    None if is_trial(object) => self.add_trial(object, around),
                    None => self.visit_members(object, around),
                }
            }
            _ => Ok(()),
        }
    }

    fn visit_members(&mut self, object: &Object, around: &Surroundings) -> Result<()> {
        let mut around = around.clone();
        let others = object.iter().filter(|(_, value)| !holds_trials(value));
        let mut members = Vec::new();
        for (name, value) in others {
            flatten(name, value, &mut members);
        }
        members.retain(|(name, _)| {
            [Role::Algorithm, Role::Size].iter().any(|&role| names::is_name_of(role, name))
        });
        around.members.extend(members);

        let has_trials_by_name = object.iter().any(|(key, value)| is_list_of_trials(key, value));
        let has_only_trials =
            object.values().all(Value::is_object) && !object.values().any(holds_trials);
        for (key, value) in object {
            if is_list_of_trials(key, value) || has_only_trials {
                self.visit(value, &around)?;
            } else if holds_trials(value) && !has_trials_by_name {
                let mut inner = around.clone();
                match size_in(key) {
                    Some(size) => inner.size_key = Some(size.to_owned()),
                    None => inner.other_keys.push(key.clone()),
                }
                self.visit(value, &inner)?;
            }
        }
        Ok(())
    }

    fn add_trial(&mut self, trial: &Object, around: &Surroundings) -> Result<()> {
        let mut members = around.members.clone();
        members.extend(around.size_key.clone().map(|size| (SIZE_KEY.to_owned(), size)));
        if !around.other_keys.is_empty() {
            members.push((ALGORITHM_KEY.to_owned(), around.other_keys.join(" ")));
        }
        for (name, value) in trial {
            flatten(name, value, &mut members);
        }
        let mut values = Vec::new();
        for (name, value) in members {
            let column = *self.columns.entry(name).or_insert_with_key(|name| {
                self.table.names.push(name.clone());
                self.table.names.len() - 1
            });
            if column == MAX_COLUMNS {
                refuse!(
                    "the trials have too many different members. Give each trial the same ones"
                );
            }
            values.resize(values.len().max(column + 1), String::new());
            values[column] = value;
        }
        self.table.push(self.table.rows() as u64 + 1, values)
    }
}

/// Adds a member as a value, or the members of an object as values with names such as
/// `result.steps`.
fn flatten(name: &str, value: &Value, values: &mut Vec<(String, String)>) {
    match value {
        // A board may be an object from each column to its row.
        Value::Object(object) if !object.keys().all(|key| is_number(key)) => {
            for (key, inner) in object {
                flatten(&format!("{name}.{key}"), inner, values);
            }
        }
        Value::Object(object) => {
            values.push((name.to_owned(), Value::from_iter(object.values().cloned()).to_string()))
        }
        Value::Null => values.push((name.to_owned(), String::new())),
        Value::String(text) => values.push((name.to_owned(), text.trim().to_owned())),
        _ => values.push((name.to_owned(), value.to_string())),
    }
}

/// A trial may have a list of objects too, such as its history. It then says how it ended.
fn is_trial(object: &Object) -> bool {
    if object.iter().any(|(key, value)| is_list_of_trials(key, value)) {
        return false;
    }
    let is_claim = |(key, value): (&String, &Value)| {
        value.is_boolean() && names::is_name_of(Role::Solved, key)
    };
    let is_board =
        |(key, value): (&String, &Value)| value.is_array() && names::is_name_of(Role::Board, key);
    let has_numbered_trials = object
        .iter()
        .all(|(key, value)| value.is_object() && key.ends_with(|last: char| last.is_ascii_digit()));
    object.iter().any(|member| is_claim(member) || is_board(member))
        || !(has_numbered_trials || object.values().any(holds_trials))
}

fn is_list_of_trials(key: &str, value: &Value) -> bool {
    LISTS_OF_TRIALS.contains(&key.to_lowercase().as_str()) && holds_trials(value)
}

fn holds_trials(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.first().is_some_and(Value::is_object),
        Value::Object(object) => object.values().any(holds_trials) || columns_of(object).is_some(),
        _ => false,
    }
}

/// The values of each member, if the object is a table by columns, as pandas and R write one.
fn columns_of(object: &Object) -> Option<Vec<Vec<&Value>>> {
    let mut columns = Vec::new();
    for value in object.values() {
        columns.push(match value {
            Value::Array(items) => items.iter().collect::<Vec<_>>(),
            Value::Object(items) if items.keys().all(|key| is_number(key)) => {
                items.values().collect()
            }
            _ => return None,
        });
    }
    let rows = columns.first()?.len();
    let is_table = columns
        .iter()
        .all(|column| column.len() == rows && !column.iter().any(|value| value.is_object()));
    let says_how_trials_ended = object.keys().zip(&columns).any(|(key, column)| {
        let has_lists = column.iter().any(|value| value.is_array() || value.is_string());
        names::is_name_of(Role::Solved, key)
            || names::is_name_of(Role::Cost, key)
            || (has_lists && names::is_name_of(Role::Board, key))
    });
    (is_table && says_how_trials_ended).then_some(columns)
}

fn rows_of_columns(object: &Object) -> Option<Vec<Object>> {
    let columns = columns_of(object)?;
    let trial = |row: usize| {
        object.keys().cloned().zip(columns.iter().map(|column| column[row].clone())).collect()
    };
    Some((0..columns[0].len()).map(trial).collect())
}

/// The trials of a table that has its names in `columns` and its rows in `data`, as pandas splits
/// one.
fn rows_under_names(object: &Object) -> Option<Vec<Object>> {
    let name = |name: &Value| name.as_str().map_or_else(|| name.to_string(), str::to_owned);
    let names: Vec<String> = object.get("columns")?.as_array()?.iter().map(name).collect();
    let trial = |row: &Value| Some(names.iter().cloned().zip(row.as_array()?.clone()).collect());
    object.get("data")?.as_array()?.iter().map(trial).collect()
}

/// The number in a key such as `8`, `n=8` or `8_queens`.
fn size_in(key: &str) -> Option<&str> {
    let digits = key.trim_matches(|character: char| !character.is_ascii_digit());
    let rest = key.replacen(digits, "", 1);
    let is_size = !rest.contains(char::is_alphabetic) || names::is_name_of(Role::Size, &rest);
    (is_number(digits) && is_size).then_some(digits)
}

fn is_number(key: &str) -> bool {
    key.parse::<u64>().is_ok()
}
