//! `algorithms`: what can be run, with its parameters and their defaults.

mod words;

use nqueens_board::Problem;
use nqueens_registry::{Config, Introduction, Value};
use nqueens_text::{Error, Result, value};
use serde::{Deserialize, Serialize};

pub use self::words::{write_details, write_overview};
use crate::context::Context;

/// Only a solver knows whether it is deterministic. So one is made, for a board of this side, which
/// every algorithm accepts.
const SAMPLE_SIDE: u32 = 8;

/// Which algorithms to describe.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct AlgorithmsRequest {
    /// Their names. With none, all are described that need no other program.
    #[serde(with = "value")]
    pub names: Vec<String>,
}

/// One name of an algorithm.
#[derive(Debug, Serialize)]
pub struct Entry {
    /// The name.
    pub name: &'static str,
    /// Its other spellings.
    pub aliases: &'static [&'static str],
    /// What it does. It is the same text as `description`.
    pub summary: &'static str,
    /// What the name stands for. It differs from the name where that only sets some defaults.
    pub config: String,
    /// Whether it uses no random numbers, with the values that are listed here.
    pub deterministic: bool,
    /// Whether `theory` has its exact rates.
    pub exact_theory: bool,
    /// What can be set.
    pub parameters: Vec<ParameterEntry>,
    /// What the textbook calls it.
    pub title: &'static str,
    /// The heading that it is listed under.
    pub family: &'static str,
    /// What it does, in one sentence.
    pub description: &'static str,
    /// What it counts as a step.
    pub step_meaning: &'static str,
    /// The parameters that people usually set.
    pub usual_parameters: &'static [&'static str],
}

/// One parameter of an algorithm.
#[derive(Debug, Serialize)]
pub struct ParameterEntry {
    /// Its name, such as `tenure`.
    pub name: &'static str,
    /// Its value under this name of the algorithm.
    pub default: Option<Value>,
    /// The values that it takes, in words.
    pub values: String,
    /// The words among those values.
    pub choices: Vec<&'static str>,
    /// What it means.
    pub help: &'static str,
}

/// Describes the algorithms that are asked for.
pub fn algorithms(request: &AlgorithmsRequest, context: Context<'_>) -> Result<Vec<Entry>> {
    let mut names: Vec<&str> = request.names.iter().map(String::as_str).collect();
    if names.is_empty() {
        for (algorithm, name) in context.registry.names() {
            if !algorithm.is_built_in_program() {
                names.push(name.name);
            }
        }
    }
    let sample = Problem::square(SAMPLE_SIDE).map_err(Error::input)?;
    names.into_iter().map(|name| Ok(entry(&context.registry.config(name)?, &sample))).collect()
}

fn entry(config: &Config<'_>, sample: &Problem) -> Entry {
    let parameters = config.parameters().iter().map(|parameter| ParameterEntry {
        name: parameter.name,
        default: config.declared_value(parameter.name).cloned(),
        values: parameter.range(),
        choices: parameter.choices().to_vec(),
        help: parameter.help,
    });
    let name = config.name();
    let Introduction { title, family, description, step, usual } = name.introduction;
    Entry {
        name: name.name,
        aliases: name.aliases,
        summary: description,
        config: config.to_string(),
        deterministic: !config.is_program()
            && config.solver(sample).is_ok_and(|solver| solver.is_deterministic()),
        exact_theory: config.climber().is_some(),
        parameters: parameters.collect(),
        title,
        family,
        description,
        step_meaning: step,
        usual_parameters: usual,
    }
}
