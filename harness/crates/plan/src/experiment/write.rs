//! An experiment as a TOML file and as a command line. Both are made from its serialised fields,
//! so a new field appears in them with nothing written here.

use nqueens_text::fields::SET;
use serde::Serialize;
use serde_json::{Map, Value};

/// A longer list of squares or boards would hide the rest of a command, so the file is named
/// instead.
const MAX_ARGUMENT: usize = 200;
const INSTANCES: &str = "instances";
/// The fields that are tables of commands.
const PROGRAMS: [&str; 2] = ["program", "resident"];
const INPUT: &str = "input";
/// The command for an experiment that flags cannot hold.
const FROM_FILE: &str = "harness sweep experiment.toml";

/// A table of named values, or null if there are none.
pub(super) fn table<'a>(entries: impl Iterator<Item = (&'a String, Value)>) -> Value {
    let table: Map<_, _> = entries.map(|(name, value)| (name.clone(), value)).collect();
    if table.is_empty() { Value::Null } else { table.into() }
}

pub(super) fn toml_file(experiment: &impl Serialize) -> String {
    let mut fields = given_fields(experiment);
    let set = fields.shift_remove(SET);
    let instances = fields.shift_remove(INSTANCES);
    let programs = PROGRAMS.map(|field| (field, fields.shift_remove(field)));

    let mut text = assignments(&fields);
    if let Some(Value::Object(parameters)) = set {
        text += &format!("\n[{SET}]\n{}", assignments(&parameters));
    }
    for (field, commands) in programs {
        if let Some(Value::Object(commands)) = commands {
            text += &format!("\n[{field}]\n{}", assignments(&commands));
        }
    }
    // The names of instances are those of files, which may need quotes.
    if let Some(toml::Value::Table(instances)) = instances.as_ref().map(toml_value) {
        text += &format!("\n[{INSTANCES}]\n{instances}");
    }
    text
}

pub(super) fn command_line(experiment: &impl Serialize) -> String {
    let mut fields = given_fields(experiment);
    let set = fields.shift_remove(SET);

    let programs = take_program_flags(&mut fields);

    let mut lists = String::new();
    let mut others = String::new();
    for (name, value) in &fields {
        let text = typed(value);
        let is_too_long = text.len() > MAX_ARGUMENT || text.contains(char::is_control);
        match value {
            Value::Array(_) => lists += &format!(" --{name} {}", quoted(&text)),
            Value::Bool(_) => others += &format!(" --{name}"),
            _ if is_too_long || value.is_object() => return format!("{FROM_FILE}{programs}"),
            _ => others += &format!(" --{name} {}", quoted(&text)),
        }
    }
    if let Some(Value::Object(parameters)) = set {
        for (key, values) in parameters {
            lists += &format!(" --{SET} {key}={}", quoted(&typed(&values)));
        }
    }
    format!("harness sweep{lists}{others}{programs}")
}

/// A file cannot stand in for these flags, because it never starts a program.
fn take_program_flags(fields: &mut Map<String, Value>) -> String {
    let mut flags = String::new();
    for field in PROGRAMS {
        let Some(Value::Object(commands)) = fields.shift_remove(field) else { continue };
        for (name, command) in commands {
            flags += &format!(" --{field} {name}={}", quoted(&typed(&command)));
        }
    }
    if let Some(input) = fields.shift_remove(INPUT) {
        flags += &format!(" --{INPUT}={}", quoted(&typed(&input).replace('\n', r"\n")));
    }
    flags
}

fn given_fields(experiment: &impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(experiment) else {
        unreachable!("an experiment is a struct of values")
    };
    fields.retain(|_, value| !value.is_null());
    fields
}

fn assignments(fields: &Map<String, Value>) -> String {
    fields.iter().map(|(key, value)| format!("{key} = {}\n", toml_value(value))).collect()
}

/// A value as it would be typed after a flag.
fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// One word of a shell's command.
pub(super) fn quoted(text: &str) -> String {
    let is_safe =
        |character: char| character.is_ascii_alphanumeric() || "+,-./:=_%".contains(character);
    if text.chars().all(is_safe) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn toml_value(value: &Value) -> toml::Value {
    match value {
        Value::Bool(is_on) => toml::Value::Boolean(*is_on),
        Value::Array(items) => toml::Value::Array(items.iter().map(toml_value).collect()),
        Value::Object(table) => {
            let entries = table.iter().map(|(key, value)| (key.clone(), toml_value(value)));
            toml::Value::Table(entries.collect())
        }
        single => number_or_string(typed(single)),
    }
}

/// A number, where TOML writes it with the same digits; or else a string.
fn number_or_string(text: String) -> toml::Value {
    let is_plain = text.chars().all(|character| character.is_ascii_digit() || character == '.');
    let whole = text.parse().map(toml::Value::Integer).ok();
    match whole.or_else(|| text.parse().map(toml::Value::Float).ok()) {
        Some(number) if is_plain && number.to_string() == text => number,
        _ => toml::Value::String(text),
    }
}
