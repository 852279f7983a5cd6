//! The values of a setting such as `random-best:sideways=100`: how they are set, read and spelt.
//!
//! One setting can be typed in many ways, but it has one canonical spelling. Folders store that
//! spelling, so that they can be continued and merged whatever the user typed.

mod solver;

use std::fmt;

use nqueens_search::Restarts;
use nqueens_text::{Result, names, refuse, show};

use crate::algorithm::{Algorithm, Assignment, Condition, Config, Name};
use crate::cutoff;
use crate::parameter::Parameter;
use crate::value::Value;

impl Config<'_> {
    /// The value of a [`Parameter::whole`].
    pub fn whole(&self, key: &str) -> Option<u64> {
        self.declared(key).whole()
    }

    /// The value of a [`Parameter::real`].
    pub fn real(&self, key: &str) -> Option<f64> {
        self.declared(key).number()
    }

    /// The value of a [`Parameter::choice`], from the table that it was made with.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let Value::Word(chosen) = self.declared(key) else { return None };
        choices.iter().find(|(word, _)| word == chosen).map(|&(_, choice)| choice)
    }

    /// The value of [`Parameter::restarts`].
    pub fn restarts(&self) -> Option<Restarts> {
        match self.declared(cutoff::RESTARTS) {
            value if value.is_auto() => None,
            Value::Whole(limit) => Some(Restarts::AtMost(*limit)),
            _ => Some(Restarts::Unlimited),
        }
    }

    fn declared(&self, key: &str) -> &Value {
        let value = self.declared_value(key);
        value.unwrap_or_else(|| panic!("{} has no parameter `{key}`", self.spelling))
    }
}

// What the other crates of the harness need.
#[doc(hidden)]
impl<'a> Config<'a> {
    /// The algorithm with the defaults that it has under `name`.
    pub(crate) fn new(
        algorithm: &'a Algorithm,
        name: &'a Name,
        spelling: &'static str,
    ) -> Result<Self> {
        let mut assignments = Vec::with_capacity(algorithm.parameters.len());
        for parameter in &algorithm.parameters {
            let value = match name.defaults.iter().find(|(key, _)| *key == parameter.name) {
                Some((_, text)) => parameter.parse(text)?,
                None => parameter.default_value()?,
            };
            let named_default = value.clone();
            assignments.push(Assignment { parameter, value, named_default, is_given: false });
        }
        assignments.sort_by_key(|assignment| assignment.parameter.name);
        Ok(Self { algorithm, name, spelling, assignments })
    }

    /// The name that was asked for.
    pub fn name(&self) -> &'a Name {
        self.name
    }

    /// The algorithm's parameters, in the order in which they are listed.
    pub fn parameters(&self) -> &'a [Parameter] {
        &self.algorithm.parameters
    }

    /// What [`Algorithm::version`] was given.
    pub fn version(&self) -> Option<&'a str> {
        self.algorithm.version.as_ref().map(|version| version.as_str())
    }

    /// Whether the algorithm is a user's own.
    pub fn is_custom(&self) -> bool {
        self.algorithm.is_custom
    }

    /// Whether the algorithm is another program.
    pub fn is_program(&self) -> bool {
        self.algorithm.is_program
    }

    /// Whether the algorithm is a program that is given no seed.
    pub fn is_unseeded(&self) -> bool {
        self.algorithm.is_unseeded
    }

    /// Whether the algorithm is a program that is given a shuffled model.
    pub fn is_shuffled(&self) -> bool {
        self.algorithm.is_shuffled
    }

    /// The name as the user listed it.
    pub fn listed_name(&self) -> &'static str {
        self.spelling
    }

    /// Whether `name` is a spelling of the name that was asked for.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.spellings().any(|spelling| spelling == name)
    }

    /// The names of its parameters, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.active_assignments().map(|assignment| assignment.parameter.name)
    }

    /// The value of `key`, if the algorithm has such a parameter in this setting.
    pub fn value(&self, key: &str) -> Option<&Value> {
        if self.unmet_condition(key).is_some() {
            return None;
        }
        self.declared_value(key)
    }

    /// The value of `key`, even if only another setting would have that parameter.
    pub fn declared_value(&self, key: &str) -> Option<&Value> {
        self.assignment(key).map(|assignment| &assignment.value)
    }

    /// Whether the parameter `key` exists only when the other values meet a condition.
    pub fn is_conditional(&self, key: &str) -> bool {
        self.condition(key).is_some()
    }

    /// What the other values lack, if that is why there is no parameter `key`.
    pub fn unmet_condition(&self, key: &str) -> Option<&'static str> {
        let condition = self.condition(key)?;
        if (condition.holds)(self) { None } else { Some(condition.needs) }
    }

    /// Whether the user gave `key` a value.
    pub fn fixes(&self, key: &str) -> bool {
        self.assignment(key).is_some_and(|assignment| assignment.is_given)
    }

    /// The parameters that `tune` varies by default, without those that the user gave a value.
    pub fn tuning_space(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.algorithm.tuning_space.iter().copied().filter(|(key, _)| !self.fixes(key))
    }

    /// Gives `key` the value that the user typed as `text`.
    pub fn fix(&mut self, key: &str, text: &str) -> Result<()> {
        let name = self.spelling;
        if let Some(missing) = self.algorithm.missing
            && missing.key == key
        {
            refuse!("{name} has no parameter `{key}`, because it {}", missing.reason);
        }
        let known = self.assignments.iter().map(|assignment| assignment.parameter.name);
        let wanted = names::normalise(key);
        let Some(index) = known.clone().position(|known| known == wanted) else {
            let advice = names::parameter_advice(key, &Vec::from_iter(known));
            refuse!("{name}: unknown parameter `{}`; {advice}", show::excerpt(key.trim()));
        };
        let assignment = &mut self.assignments[index];
        assignment.value = assignment.parameter.parse(text).map_err(|error| error.at(name))?;
        assignment.is_given = true;
        self.update_dependent_defaults();
        Ok(())
    }

    /// The shortest spelling for people: the listed name, and what differs from its defaults.
    pub fn label(&self) -> String {
        self.spell(self.spelling, |assignment| assignment.value != assignment.named_default)
    }

    fn assignment(&self, key: &str) -> Option<&Assignment<'a>> {
        self.assignments.iter().find(|assignment| assignment.parameter.name == key)
    }

    fn condition(&self, key: &str) -> Option<Condition> {
        match key {
            cutoff::RESTARTS | cutoff::STEPS | cutoff::SCHEDULE => self.algorithm.restart_condition,
            _ => None,
        }
    }

    /// The assignments, without those whose condition is not met.
    fn active_assignments(&self) -> impl Iterator<Item = &Assignment<'a>> {
        self.assignments
            .iter()
            .filter(|assignment| self.unmet_condition(assignment.parameter.name).is_none())
    }

    /// Changes the defaults that follow another parameter, as `crossover` follows `encoding`.
    fn update_dependent_defaults(&mut self) {
        for index in 0..self.assignments.len() {
            if let Some(default) = self.dependent_default(self.assignments[index].parameter) {
                let assignment = &mut self.assignments[index];
                if !assignment.is_given {
                    assignment.value = default.clone();
                }
                assignment.named_default = default;
            }
        }
    }

    /// The default that the value of another parameter gives to `parameter`, if any does.
    fn dependent_default(&self, parameter: &Parameter) -> Option<Value> {
        let dependent = parameter.dependent_default?;
        if self.value(dependent.key)?.to_string() != dependent.word {
            return None;
        }
        parameter.parse(dependent.default).ok()
    }

    /// Whether a value is not what it would be under the algorithm's own name.
    fn differs_from_own_default(&self, assignment: &Assignment<'_>) -> bool {
        let default = self
            .dependent_default(assignment.parameter)
            .or_else(|| assignment.parameter.default_value().ok());
        default.is_some_and(|default| default != assignment.value)
    }

    fn spell(&self, name: &str, is_shown: impl Fn(&Assignment<'_>) -> bool) -> String {
        let mut text = name.to_owned();
        for assignment in &self.assignments {
            if is_shown(assignment) {
                text += &format!(":{}={}", assignment.parameter.name, assignment.value);
            }
        }
        text
    }
}

impl fmt::Display for Config<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.algorithm.own_name();
        f.pad(&self.spell(name, |assignment| self.differs_from_own_default(assignment)))
    }
}
