//! The rules that a solution must keep.
//!
//! Code in this crate matches on the rules, and never compares them. So a new kind of rule fails to
//! compile until every place has dealt with it.

use std::fmt;

/// What a solution must avoid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// No two queens on a row, a column or a diagonal.
    #[default]
    Classic,
    /// The classic rules, and no three queens on a straight line of any slope.
    NoThreeInLine,
}

impl Rules {
    /// Every set of rules.
    pub const ALL: &[Self] = &[Self::Classic, Self::NoThreeInLine];

    /// The name used on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::NoThreeInLine => "no-three-in-line",
        }
    }

    /// Whether three queens on a straight line of any slope are a fault.
    #[inline]
    pub fn forbids_three_in_line(self) -> bool {
        match self {
            Self::Classic => false,
            Self::NoThreeInLine => true,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
