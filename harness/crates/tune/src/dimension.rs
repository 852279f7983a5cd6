//! The values that one parameter may take, laid out from 0 to 1.

use nqueens_board::Problem;
use nqueens_registry::{Config, Value};
use nqueens_text::{Error, Result, parse, refuse};

use crate::scale::Scale;

/// The place of a value that has no better one.
pub(crate) const MIDDLE: f64 = 0.5;
/// A real value is rounded so that its range still has about this many steps. That keeps it short
/// to type.
const RESOLUTION: f64 = 200.0;
/// Enough decimals for the smallest `f64`.
const MAX_DECIMALS: f64 = 330.0;

/// The values of one parameter. Each has a *place*, which is a number from 0 to 1.
#[derive(Clone, Debug)]
pub(crate) enum Dimension {
    /// A list of values. If they are numbers, they are sorted.
    Listed(Vec<Choice>),
    Range {
        low: f64,
        high: f64,
        scale: Scale,
    },
}

/// One value of a list.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// As it was typed, such as `2n`.
    text: String,
    /// What that is on this problem.
    value: Value,
}

impl Dimension {
    /// Reads `LOW..HIGH`, or a list as a sweep takes it, for the parameter `key` of `config`.
    pub(crate) fn parse(
        config: &Config<'_>,
        key: &str,
        text: &str,
        problem: &Problem,
    ) -> Result<Self> {
        let reader = Reader { config, key, problem };
        match text.split_once("..") {
            // With a comma or a step, a range is part of a list.
            Some((first, last)) if !text.contains([',', ':']) => {
                reader.range(first, last.strip_prefix('=').unwrap_or(last))
            }
            _ => reader.list(text),
        }
    }

    /// Whether its values have an order, so that values at close places are similar.
    pub(crate) fn is_ordered(&self) -> bool {
        match self {
            Self::Listed(choices) => are_numbers(choices),
            Self::Range { .. } => true,
        }
    }

    /// The value at `place`, as it would be typed.
    pub(crate) fn at(&self, place: f64) -> String {
        match *self {
            Self::Listed(ref choices) => choices[index_at(place, choices)].text.clone(),
            Self::Range { low, high, scale } => {
                let [start, end] = scale.span(low, high);
                let value_at = |place: f64| scale.restore(start * (1.0 - place) + end * place);
                let step = value_at(place + 0.5 / RESOLUTION) - value_at(place - 0.5 / RESOLUTION);
                let decimals = match scale {
                    Scale::Whole => 0,
                    _ => (-libm::log10(step)).ceil().clamp(0.0, MAX_DECIMALS) as usize,
                };
                let rounded = format!("{:.decimals$}", value_at(place)).parse().unwrap_or(low);
                // Adding zero turns -0 into 0.
                (rounded.clamp(low, high) + 0.0).to_string()
            }
        }
    }

    /// The middle of the places that have the same value as `place`, where values are few.
    pub(crate) fn snap(&self, place: f64) -> f64 {
        match self {
            Self::Listed(choices) => place_of(index_at(place, choices), choices),
            Self::Range { scale: Scale::Whole, .. } => match self.at(place).parse() {
                Ok(number) => self.place_nearest(&Value::Whole(number)),
                Err(_) => place,
            },
            Self::Range { .. } => place,
        }
    }

    /// The place that is nearest to `value`.
    pub(crate) fn place_nearest(&self, value: &Value) -> f64 {
        match *self {
            Self::Listed(ref choices) => match choices.iter().position(|choice| choice.is(value)) {
                Some(index) => place_of(index, choices),
                None => self.snap(MIDDLE),
            },
            Self::Range { low, high, scale } => {
                let Some(number) = value.number() else { return MIDDLE };
                let [start, end] = scale.span(low, high);
                let offset = scale.apply(number.clamp(low, high)) - start;
                if end > start { offset / (end - start) } else { MIDDLE }
            }
        }
    }

    pub(crate) fn contains(&self, value: &Value) -> bool {
        match *self {
            Self::Listed(ref choices) => choices.iter().any(|choice| choice.is(value)),
            Self::Range { low, high, .. } => {
                value.number().is_some_and(|number| (low..=high).contains(&number))
            }
        }
    }
}

impl Choice {
    /// The whole number 2 is also the real number 2.0.
    fn is(&self, value: &Value) -> bool {
        self.value == *value || (value.number().is_some() && self.value.number() == value.number())
    }
}

fn are_numbers(choices: &[Choice]) -> bool {
    choices.iter().all(|choice| choice.value.number().is_some())
}

/// Each choice has an equal stretch of the places.
fn index_at(place: f64, choices: &[Choice]) -> usize {
    ((place * choices.len() as f64) as usize).min(choices.len() - 1)
}

/// The middle of a choice's stretch.
fn place_of(index: usize, choices: &[Choice]) -> f64 {
    (index as f64 + 0.5) / choices.len() as f64
}

/// Reads the values of one parameter.
struct Reader<'a> {
    config: &'a Config<'a>,
    key: &'a str,
    problem: &'a Problem,
}

impl Reader<'_> {
    fn value(&self, text: &str) -> Result<Value> {
        let key = self.key;
        let mut config = self.config.clone();
        config.fix(key, text)?;
        let sized = config.sized(self.problem).map_err(Error::input)?;
        // The other values may take this parameter away. That is checked for each candidate.
        sized
            .declared_value(key)
            .cloned()
            .ok_or_else(|| Error::input(format!("there is no `{key}`")))
    }

    fn list(&self, text: &str) -> Result<Dimension> {
        let mut choices = parse::list_of(text, |item| {
            Ok(Choice { text: item.to_owned(), value: self.value(item)? })
        })?;
        if are_numbers(&choices) {
            let number = |choice: &Choice| choice.value.number().unwrap_or_default();
            choices.sort_by(|one, other| number(one).total_cmp(&number(other)));
        }
        choices.dedup_by(|one, other| one.value == other.value);
        Ok(Dimension::Listed(choices))
    }

    fn range(&self, first: &str, last: &str) -> Result<Dimension> {
        let key = self.key;
        if first.trim().is_empty() || last.trim().is_empty() {
            refuse!("`{key}`: a range needs both its ends, as in 0..100");
        }
        let ends = [self.value(first)?, self.value(last)?];
        let [Some(low), Some(high)] = ends.each_ref().map(Value::number) else {
            refuse!(
                "`{key}`: only numbers make a range; list the values, as in {key}={first},{last}"
            );
        };
        if low > high {
            refuse!("`{key}`: the range {first}..{last} goes backward; write {last}..{first}");
        }
        // A program's parameter has no type. It is real if its default or an end is written so.
        let has_point = first.contains('.') || last.contains('.');
        let is_real = matches!(self.config.value(key), Some(Value::Real(_)))
            || ends.iter().any(|end| end.whole().is_none())
            || (has_point && self.value("0.5").is_ok());
        let scale = if !is_real {
            Scale::Whole
        } else if low <= 0.0 {
            Scale::Linear
        } else if high < 1.0 {
            Scale::Odds
        } else {
            Scale::Logarithmic
        };
        Ok(Dimension::Range { low, high, scale })
    }
}

#[cfg(test)]
mod tests {
    use nqueens_registry::Registry;

    use super::*;

    #[test]
    fn a_range_is_spread_on_the_scale_that_suits_it() {
        let registry = Registry::standard();
        let problem = Problem::square(10).unwrap();
        for (algorithm, key, text, expected) in [
            ("random-best", "sideways", "0..10n", "0 6 100"),
            ("random-best", "sideways", "100,0,n", "0 n 100"),
            ("annealing", "temperature", "0.01..100", "0.01 1 100"),
            ("annealing", "cooling", "0.9..0.99999", "0.9 0.99895 0.99999"),
            ("annealing", "accept", "0..1", "0 0.5 1"),
            ("annealing", "accept", "0.25..0.25", "0.25 0.25 0.25"),
        ] {
            let config = registry.config(algorithm).unwrap();
            let dimension = Dimension::parse(&config, key, text, &problem).unwrap();
            assert_eq!([0.0, 0.5, 1.0].map(|place| dimension.at(place)).join(" "), expected);
        }
    }
}
