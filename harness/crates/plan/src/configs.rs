//! Makes the settings of an experiment from its algorithms and the values of `--set`.
//!
//! Each listed algorithm is crossed with those values, which means that it gets a setting for every
//! way to choose them. A key of `--set` names a parameter. It applies to every algorithm that has
//! that parameter and was not listed with a value for it. A key written as `algorithm.parameter`
//! applies to that algorithm alone. Some parameters exist only if other parameters have certain
//! values. Their keys skip the settings that do not have them.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use nqueens_registry::{Config, DEFAULT_SWEEP, Registry};
use nqueens_text::fields::SIDEWAYS;
use nqueens_text::{Result, names, refuse, show};

use crate::experiment::Experiment;

/// A key of `--set`, taken apart.
struct Key<'a> {
    algorithm: Option<&'a str>,
    parameter: &'a str,
}

impl<'a> Key<'a> {
    fn parse(text: &'a str) -> Self {
        match text.split_once('.') {
            Some((algorithm, parameter)) => Self { algorithm: Some(algorithm), parameter },
            None => Self { algorithm: None, parameter: text },
        }
    }

    fn covers(&self, config: &Config<'_>) -> bool {
        self.algorithm.is_none_or(|name| config.is_called(name))
    }
}

/// The values that one parameter takes, and the key of `--set` that gave them.
struct Axis<'a> {
    key: &'a str,
    values: &'a [String],
}

/// The algorithms as they were listed. Every key of `--set` is checked against them.
pub(crate) fn listed<'r>(
    experiment: &Experiment,
    registry: &'r Registry,
    notes: &mut Vec<String>,
) -> Result<Vec<Config<'r>>> {
    let names = experiment.listed_algorithms();
    let mut configs = Vec::new();
    for name in &names {
        configs.push(registry.config(name).map_err(|error| error.in_field("algorithms"))?);
    }
    if names == DEFAULT_SWEEP && experiment.set.0.contains_key(SIDEWAYS) {
        // Limits that were asked for replace those of the default list.
        configs.retain(|config| !config.fixes(SIDEWAYS));
    }
    for key in experiment.set.0.keys() {
        check_key(key, &configs, notes).map_err(|error| experiment.locate_parameter(key, error))?;
    }
    Ok(configs)
}

/// Refuses a key that no listed algorithm has. Adds a note if they all have their own value for it.
fn check_key(text: &str, listed: &[Config<'_>], notes: &mut Vec<String>) -> Result<()> {
    let key = Key::parse(text);
    let covered: Vec<_> = listed.iter().filter(|config| key.covers(config)).collect();
    if let Some(name) = key.algorithm
        && covered.is_empty()
    {
        let algorithms = listed.iter().map(|config| (config.listed_name(), ()));
        names::find("listed algorithm", name, algorithms)?;
    }
    let parameters = covered.iter().flat_map(|config| config.parameters());
    let mut known: Vec<_> = parameters.map(|parameter| parameter.name).collect();
    known.sort_unstable();
    if !known.contains(&names::normalise(key.parameter).as_str()) {
        let advice = names::parameter_advice(key.parameter, &known);
        refuse!("no listed algorithm has `{}`; {advice}", show::excerpt(text));
    }
    if !covered.iter().any(|config| is_open(config, key.parameter)) {
        notes.push(format!(
            "--set {text} changes nothing, because each algorithm with that parameter was listed \
             with its own value"
        ));
    }
    Ok(())
}

/// Whether the algorithm has this parameter, and leaves its value to `--set`.
fn is_open(config: &Config<'_>, parameter: &str) -> bool {
    config.declared_value(parameter).is_some() && !config.fixes(parameter)
}

/// The parameters that `config` is crossed on. A key that names the algorithm overrides one that
/// does not.
fn axes<'e>(experiment: &'e Experiment, config: &Config<'_>) -> BTreeMap<&'e str, Axis<'e>> {
    let mut axes = BTreeMap::new();
    for (text, values) in &experiment.set.0 {
        let key = Key::parse(text);
        let is_overridden = key.algorithm.is_none() && axes.contains_key(key.parameter);
        if key.covers(config) && !is_overridden && is_open(config, key.parameter) {
            axes.insert(key.parameter, Axis { key: text, values });
        }
    }
    axes
}

/// The most settings that [`cross`] can make. It is a float, so that no grid can overflow it.
pub(crate) fn count(experiment: &Experiment, listed: &[Config<'_>]) -> f64 {
    let mut total = 0.0;
    for config in listed {
        let axes = axes(experiment, config);
        total += axes.values().map(|axis| axis.values.len() as f64).product::<f64>();
    }
    total
}

/// Each listed algorithm, with every choice of the values that apply to it.
pub(crate) fn cross<'r>(experiment: &Experiment, listed: &[Config<'r>]) -> Result<Vec<Config<'r>>> {
    let mut all = Vec::new();
    for algorithm in listed {
        let mut settings = vec![algorithm.clone()];
        let mut axes = Vec::from_iter(axes(experiment, algorithm));
        // The other values decide whether a conditional parameter exists, so it comes last.
        axes.sort_by_key(|(parameter, _)| algorithm.is_conditional(parameter));
        for (parameter, axis) in axes {
            settings = with_each_value(&settings, parameter, axis.values)
                .map_err(|error| experiment.locate_parameter(axis.key, error))?;
        }
        all.extend(settings);
    }
    for key in experiment.set.0.keys() {
        check_condition(key, &all).map_err(|error| experiment.locate_parameter(key, error))?;
    }
    Ok(all)
}

/// Refuses a key whose parameter exists in none of the `crossed` settings.
fn check_condition(text: &str, crossed: &[Config<'_>]) -> Result<()> {
    let key = Key::parse(text);
    let mut covered = crossed.iter().filter(|config| key.covers(config));
    if covered.clone().all(|config| config.value(key.parameter).is_none())
        && let Some(needs) = covered.find_map(|config| config.unmet_condition(key.parameter))
    {
        refuse!("no listed algorithm has `{text}`, because it needs {needs}");
    }
    Ok(())
}

fn with_each_value<'r>(
    configs: &[Config<'r>],
    parameter: &str,
    values: &[String],
) -> Result<Vec<Config<'r>>> {
    let mut crossed = Vec::new();
    for config in configs {
        if config.unmet_condition(parameter).is_some() {
            crossed.push(config.clone());
            continue;
        }
        for value in values {
            let mut config = config.clone();
            config.fix(parameter, value)?;
            crossed.push(config);
        }
    }
    Ok(crossed)
}

/// Leaves out each setting that is an earlier one under another name, and notes that it did.
pub(crate) fn distinct<'r>(configs: Vec<Config<'r>>, notes: &mut Vec<String>) -> Vec<Config<'r>> {
    let mut first_labels = HashMap::new();
    let mut kept = Vec::new();
    let mut repeats = Vec::new();
    for config in configs {
        match first_labels.entry(config.to_string()) {
            Entry::Occupied(first) => {
                repeats.push(format!("{} is the same as {}", config.label(), first.get()));
            }
            Entry::Vacant(entry) => {
                entry.insert(config.label());
                kept.push(config);
            }
        }
    }
    if let Some((first, others)) = repeats.split_first() {
        let more = match others.len() {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        notes.push(format!("{first}{more}. Such a setting runs only once, under its first name"));
    }
    kept
}

/// The parameters that get a column: those of `--set`, and those on which two listings of one
/// algorithm differ. `sideways` always has a column, so it is not among them.
pub(crate) fn swept(experiment: &Experiment, configs: &[Config<'_>]) -> Vec<String> {
    let mut parameters: BTreeSet<&str> =
        experiment.set.0.keys().map(|key| Key::parse(key).parameter).collect();
    let mut first_listings = HashMap::new();
    for config in configs {
        let first = *first_listings.entry(config.listed_name()).or_insert(config);
        for parameter in config.parameters() {
            if config.declared_value(parameter.name) != first.declared_value(parameter.name) {
                parameters.insert(parameter.name);
            }
        }
    }
    parameters.remove(SIDEWAYS);
    parameters.into_iter().map(str::to_owned).collect()
}
