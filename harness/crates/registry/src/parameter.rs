//! A parameter of an algorithm, and how its value is read from what the user typed.

use std::ops::RangeInclusive;

use nqueens_search::SolverError;
use nqueens_text::{Result, names, parse, refuse, show};

use crate::formula::Formula;
use crate::value::{AUTO, Value};

const UNLIMITED: &str = "unlimited";

/// The largest whole number that TOML and a signed column of a table can hold.
pub(crate) const MAX_WHOLE: u64 = i64::MAX as u64;

/// One parameter of an [`Algorithm`](crate::Algorithm): its name, range, default and help.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name, such as `tenure`.
    #[doc(hidden)]
    pub name: &'static str,
    /// What it means, in one to three sentences.
    #[doc(hidden)]
    pub help: &'static str,
    kind: Kind,
    /// As a user would type it.
    default: &'static str,
    pub(crate) dependent_default: Option<DependentDefault>,
    /// The parameter that a percentage is of.
    pub(crate) share_of: Option<&'static str>,
    /// The values that it takes, in words, if they are fewer than its kind says.
    narrower_range: Option<&'static str>,
}

/// The default that a parameter has while the parameter `key` is set to `word`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DependentDefault {
    pub(crate) key: &'static str,
    pub(crate) word: &'static str,
    pub(crate) default: &'static str,
}

#[derive(Clone, Debug)]
enum Kind {
    Whole(RangeInclusive<u64>),
    Real(RangeInclusive<f64>),
    Choice(Vec<&'static str>),
    /// A whole number, or `unlimited`.
    Limit,
    /// A number or a plain name.
    Any,
}

impl Parameter {
    fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            help,
            kind,
            default: AUTO,
            dependent_default: None,
            share_of: None,
            narrower_range: None,
        }
    }

    /// A whole number within `range`. Users may give it in terms of the queens, as `2n` or `n^3/3`;
    /// the solver is built with the number.
    pub fn whole(name: &'static str, range: RangeInclusive<u64>, help: &'static str) -> Self {
        Self::new(name, Kind::Whole(range), help)
    }

    /// A finite number within `range`.
    pub fn real(name: &'static str, range: RangeInclusive<f64>, help: &'static str) -> Self {
        Self::new(name, Kind::Real(range), help)
    }

    /// One of some named choices. Give the same table to [`Config::choice`](crate::Config::choice).
    pub fn choice<T>(
        name: &'static str,
        choices: &[(&'static str, T)],
        help: &'static str,
    ) -> Self {
        let kind = Kind::Choice(choices.iter().map(|(word, _)| *word).collect());
        Self::new(name, kind, help)
    }

    /// Any number or plain name, for a solver that checks its own values. It finds them in the
    /// text of its [`Config`](crate::Config). A name is kept as it was typed, so `T` is not `t`.
    pub fn any(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Kind::Any, help)
    }

    /// The `restarts` of a local search: a number, or `unlimited`.
    pub fn restarts() -> Self {
        let help = "The search may start again from a new board this many times. Each start begins \
                    a new attempt.";
        Self::new("restarts", Kind::Limit, help)
    }

    /// Gives it another `help`.
    pub(crate) fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Sets the default, as a user would type it. Without one it is `auto`: the solver decides,
    /// and the help should say how.
    #[must_use]
    pub fn with_default(self, value: &'static str) -> Self {
        Self { default: value, ..self }
    }

    /// Gives it another `default` while the parameter `key` is set to `word`.
    pub(crate) fn when(self, key: &'static str, word: &'static str, default: &'static str) -> Self {
        Self { dependent_default: Some(DependentDefault { key, word, default }), ..self }
    }

    /// Also takes a percentage of the whole-number parameter `whole`.
    pub(crate) fn or_share_of(self, whole: &'static str) -> Self {
        Self { share_of: Some(whole), ..self }
    }

    /// Says which values it takes, if the solver refuses an end of its range. That end can still be
    /// read, so that `tune` can search a range such as `0..2`.
    pub(crate) fn narrowed_to(self, values: &'static str) -> Self {
        Self { narrower_range: Some(values), ..self }
    }

    pub(crate) fn default_value(&self) -> Result<Value> {
        self.parse(self.default)
    }

    /// Reads a value as the user typed it.
    pub(crate) fn parse(&self, text: &str) -> Result<Value> {
        match self.formula(text) {
            Some(formula) => Ok(Value::Formula(formula.into())),
            None => self.constant(text).map_err(|error| error.at(format_args!("`{}`", self.name))),
        }
    }

    /// The formula that `text` is, if this parameter takes one of that kind.
    fn formula(&self, text: &str) -> Option<Formula> {
        let takes_formulas = match self.kind {
            Kind::Whole(_) | Kind::Limit => true,
            // If the default is a name, then `n` is one more name.
            Kind::Any => self.default == AUTO || !self.default.starts_with(char::is_alphabetic),
            Kind::Real(_) | Kind::Choice(_) => false,
        };
        if !takes_formulas {
            return None;
        }
        match Formula::parse(text)? {
            Formula::Percent(_) if self.share_of.is_none() => None,
            formula => Some(formula),
        }
    }

    /// The value of `formula`, where n or 100% is `base`.
    pub(crate) fn evaluate(&self, formula: Formula, base: u64) -> Result<Value, SolverError> {
        let mut number = formula.at(base);
        // A share above 0 means at least one board, even of a small population.
        if matches!(formula, Formula::Percent(share) if share > 0.into()) {
            number = number.max(1);
        }
        self.constant(&number.to_string()).map_err(|cause| {
            SolverError::setting(
                self.name,
                format_args!("is {formula}, but on this problem {cause}"),
            )
        })
    }

    /// Reads a value that is not a formula.
    fn constant(&self, text: &str) -> Result<Value> {
        let word = names::normalise(text);
        let is_name = word.starts_with(char::is_alphabetic);
        if matches!(self.kind, Kind::Whole(_) | Kind::Limit) {
            Formula::refuse_if_meant(text)?;
        }
        match &self.kind {
            Kind::Any if is_name => {
                names::require_plain(&word)?;
                Ok(Value::Word(text.trim().to_owned()))
            }
            _ if word == AUTO && self.default == AUTO => Ok(Value::Word(word)),
            Kind::Whole(range) => parse::whole(text, range.clone()).map(Value::Whole),
            Kind::Real(range) => parse::real(text, range.clone()).map(Value::Real),
            Kind::Choice(choices) => {
                let choices = choices.iter().map(|&choice| (choice, Value::Word(word.clone())));
                names::find("value", text, choices)
            }
            Kind::Limit if word == UNLIMITED => Ok(Value::Word(word)),
            Kind::Limit if is_name => refuse!(
                "unknown value `{}`; give a whole number or `{UNLIMITED}`",
                show::excerpt(&word)
            ),
            Kind::Limit => parse::whole(text, 0..=MAX_WHOLE).map(Value::Whole),
            Kind::Any => match parse::whole(text, 0..=MAX_WHOLE) {
                Ok(number) => Ok(Value::Whole(number)),
                Err(_) => parse::real(text, f64::MIN..=f64::MAX).map(Value::Real),
            },
        }
    }

    /// The words that it takes, if it is a choice.
    #[doc(hidden)]
    pub fn choices(&self) -> &[&'static str] {
        match &self.kind {
            Kind::Choice(words) => words,
            _ => &[],
        }
    }

    /// The values that it takes, in words.
    #[doc(hidden)]
    pub fn range(&self) -> String {
        if let Some(values) = self.narrower_range {
            return values.to_owned();
        }
        match &self.kind {
            Kind::Whole(range) if *range.end() >= u32::MAX.into() => {
                format!("{} or more", range.start())
            }
            Kind::Whole(range) => format!("{} to {}", range.start(), show::grouped(*range.end())),
            Kind::Real(range) if *range.end() >= f64::MAX => format!("{} or more", range.start()),
            Kind::Real(range) => format!("{} to {}", range.start(), range.end()),
            Kind::Choice(words) => words.join(", "),
            Kind::Limit => format!("0 or more, {UNLIMITED}"),
            Kind::Any => "any number or name".to_owned(),
        }
    }

    /// A number that the solver chose, as a value of this parameter's type.
    pub(crate) fn value_of(&self, number: f64) -> Value {
        match self.kind {
            Kind::Real(_) => Value::Real(number),
            _ if number.is_infinite() => Value::Word(UNLIMITED.to_owned()),
            _ => Value::Whole(number as u64),
        }
    }
}
