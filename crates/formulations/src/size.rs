//! How large a model is, and how large it may be.
//!
//! A model is measured by making it and writing nothing. That is exact for every kind of problem,
//! and it stops as soon as the limit is passed.

use nqueens_board::Problem;

use crate::formulation::{AtMostOne, Formulation, Variables};
use crate::{all_different, cnf, linear};

/// The most variables for squares or for queens.
const MAX_VARIABLES: u64 = 10_000_000;
/// The most places where a constraint names a variable. A file of that size has about a gigabyte.
const MAX_TERMS: u64 = 100_000_000;

/// A model would be too large to write.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// The board has too many squares, or too many queens.
    #[error(
        "the model is too large. It would have over {} million variables. Use a smaller board",
        MAX_VARIABLES / 1_000_000
    )]
    Variables,
    /// The constraints are too many, or too long.
    #[error(
        "the model is too large. Its constraints would have over {} million terms. Use a smaller \
         board{}",
        MAX_TERMS / 1_000_000,
        if *.has_smaller_encoding { ", or the encoding `commander`, which needs far fewer terms" } else { "" }
    )]
    Terms {
        /// Whether another encoding would make much of a difference.
        has_smaller_encoding: bool,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ModelSize {
    pub(crate) variables: u32,
    pub(crate) constraints: u64,
    pub(crate) terms: u64,
}

impl ModelSize {
    pub(crate) fn measure(problem: &Problem, formulation: Formulation) -> Result<Self, TooLarge> {
        let is_by_queen = formulation == Formulation::MiniZinc(Variables::AllDifferent);
        let variables = if is_by_queen { problem.queens().into() } else { problem.size().area() };
        if variables > MAX_VARIABLES {
            return Err(TooLarge::Variables);
        }
        let has_smaller_encoding = formulation == Formulation::Dimacs(AtMostOne::Pairwise)
            && !problem.rules().forbids_three_in_line();
        let too_large = || TooLarge::Terms { has_smaller_encoding };

        let mut size = Self { variables: variables as u32, ..Self::default() };
        let mut count = |terms: &[i32]| {
            size.constraints += 1;
            size.terms += terms.len() as u64;
            if size.terms > MAX_TERMS { Err(too_large()) } else { Ok(()) }
        };
        match formulation {
            Formulation::Dimacs(encoding) => {
                size.variables = cnf::for_each_clause(problem, encoding, count)?;
            }
            Formulation::MiniZinc(Variables::Boolean) | Formulation::Lp => {
                linear::for_each_sum(problem, |_, squares| count(squares))?;
            }
            Formulation::MiniZinc(Variables::AllDifferent) => {
                size = all_different::size(problem);
                if size.terms > MAX_TERMS {
                    return Err(too_large());
                }
            }
        }
        Ok(size)
    }
}
