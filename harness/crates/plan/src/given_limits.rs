//! Limits as the user gave them, which may grow with the board, as in `--max-steps 100n`.
//!
//! A plan keeps the formula, so that it can be extended to more sizes. Each combination gets the
//! numbers.

use std::fmt;

use nqueens_board::Problem;
use nqueens_registry::Formula;
use nqueens_text::value::{self, FromValue, ToValue};
use nqueens_text::{Error, Result, parse};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::limits::Limits;

/// The most steps or evaluations of a trial: a number, or a formula in the number of queens.
///
/// Make one from a number with `into`, or from a text such as `100n` with `parse`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Limit(#[serde(with = "value")] Amount);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Amount {
    Number(u64),
    Formula(Formula),
}

/// The budget flags of a request.
pub type GivenLimits = Limits<Limit>;

impl Limit {
    /// The limit for so many `queens`. No trial could reach one that overflows.
    fn at(self, queens: u32) -> u64 {
        match self.0 {
            Amount::Number(number) => number,
            Amount::Formula(formula) => formula.at(queens.into()).try_into().unwrap_or(u64::MAX),
        }
    }

    fn is_formula(self) -> bool {
        matches!(self.0, Amount::Formula(_))
    }
}

impl GivenLimits {
    /// The numbers that they give for `problem`.
    pub fn on(self, problem: &Problem) -> Limits {
        let number = |limit: Limit| limit.at(problem.queens());
        Limits {
            max_steps: self.max_steps.map(number),
            max_evaluations: self.max_evaluations.map(number),
            timeout: self.timeout,
        }
    }

    /// Refuses a budget with which no trial of `problem` could start.
    pub fn check(self, problem: &Problem) -> Result<()> {
        const FIELD: &str = "max-evaluations";
        let Some(limit) = self.max_evaluations else { return Ok(()) };
        let queens = problem.queens();
        if limit.is_formula() && limit.at(queens) == 0 {
            let cause = format!("{limit} is 0 for n = {queens}, and a trial needs at least 1");
            return Err(Error::input(cause).in_field(FIELD));
        }
        value::within(FIELD, limit.at(queens), 1..=u64::MAX)?;
        Ok(())
    }

    pub(crate) fn has_formula(self) -> bool {
        self.max_steps.into_iter().chain(self.max_evaluations).any(Limit::is_formula)
    }
}

impl From<u64> for Limit {
    fn from(number: u64) -> Self {
        Self(Amount::Number(number))
    }
}

impl std::str::FromStr for Limit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_value(text.into())
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Amount::Number(number) => number.fmt(f),
            Amount::Formula(formula) => formula.fmt(f),
        }
    }
}

impl FromValue for Limit {
    fn from_value(value: Value) -> Result<Self> {
        Amount::from_value(value).map(Self)
    }
}

impl ToValue for Limit {
    fn to_value(&self) -> Value {
        self.0.to_value()
    }
}

impl FromValue for Amount {
    fn from_value(value: Value) -> Result<Self> {
        let text = value::text(value)?;
        if let Some(formula @ Formula::Queens { .. }) = Formula::parse(&text) {
            return Ok(Self::Formula(formula));
        }
        Formula::refuse_if_meant(&text)?;
        parse::count(&text).map(Self::Number)
    }
}

impl ToValue for Amount {
    fn to_value(&self) -> Value {
        match *self {
            Self::Number(number) => number.into(),
            Self::Formula(formula) => formula.to_string().into(),
        }
    }
}
