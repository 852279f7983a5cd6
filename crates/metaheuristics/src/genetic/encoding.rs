//! The two kinds of board that genetic search can breed, and the operators that suit each.

use nqueens_model::Moves;
use nqueens_search::SolverError;

use super::crossover::Crossover;
use super::mutation::Mutation;

/// The boards that a [`Genetic`](crate::Genetic) search breeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Each column's queen is on any row.
    #[default]
    Rows,
    /// Each queen has a row of its own. A repair then swaps a queen with its best partner. A child
    /// that has queens on blocked squares is moved off them by the shortest chains of swaps.
    Permutation,
}

impl Encoding {
    pub(super) fn moves(self) -> Moves {
        match self {
            Self::Rows => Moves::Shift,
            Self::Permutation => Moves::Swap,
        }
    }

    pub(super) fn default_crossover(self) -> Crossover {
        match self {
            Self::Rows => Crossover::OnePoint,
            Self::Permutation => Crossover::Pmx,
        }
    }

    pub(super) fn default_mutation(self) -> Mutation {
        match self {
            Self::Rows => Mutation::Reset,
            Self::Permutation => Mutation::SwapRandom,
        }
    }

    /// Refuses an operator that does not work with this encoding.
    pub(super) fn require_kept_by(
        self,
        crossover: Crossover,
        mutation: Mutation,
    ) -> Result<(), SolverError> {
        match self {
            Self::Rows if crossover.is_for_permutations() => Err(SolverError::setting(
                "crossover",
                "is of a kind that works only on permutations. \
                 Set encoding=permutation, or use one-point, two-point or uniform.",
            )),
            Self::Permutation if !crossover.is_for_permutations() => Err(SolverError::setting(
                "crossover",
                "is of a kind that can put two queens in one row, which a permutation does not \
                 allow. Use pmx, order or cut-and-crossfill.",
            )),
            Self::Permutation if mutation == Mutation::Reset => Err(SolverError::setting(
                "mutation",
                "is of a kind that can put two queens in one row, which a permutation does not \
                 allow. Use swap-random, swap-neighbour or inversion.",
            )),
            _ => Ok(()),
        }
    }
}
