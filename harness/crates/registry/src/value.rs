//! The value of a parameter, as a setting holds it and a folder stores it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::formula::Formula;

/// Stands for the default of a parameter that has no fixed one.
pub(crate) const AUTO: &str = "auto";

/// The value of a [`Parameter`](crate::Parameter).
#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// A whole number.
    Whole(u64),
    /// A finite number.
    Real(f64),
    /// One of the parameter's choices, or `auto` or `unlimited`.
    Word(String),
    /// A formula such as `2n`. It becomes a number on each problem, and only that is stored.
    #[serde(skip_deserializing)]
    Formula(Box<Formula>),
}

impl Value {
    /// Whether the choice is left to the solver.
    pub fn is_auto(&self) -> bool {
        matches!(self, Self::Word(word) if word == AUTO)
    }

    /// The number, if it is a whole one.
    pub fn whole(&self) -> Option<u64> {
        if let Self::Whole(value) = *self { Some(value) } else { None }
    }

    /// The number, of either kind.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(value) => Some(value as f64),
            Self::Real(value) => Some(value),
            Self::Word(_) | Self::Formula(_) => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Formula(formula) => formula.fmt(f),
        }
    }
}
