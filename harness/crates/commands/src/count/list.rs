//! The solutions themselves. There can be billions, so each is found only when it is wanted.

use std::cell::{Cell, RefCell};
use std::fmt;

use nqueens_board::{Placement, Problem};
use nqueens_count::Answer;
use nqueens_exact::Solutions;
use nqueens_search::Cancel;
use nqueens_text::boards::row_of_each_column;
use nqueens_text::{Error, Result, value};
use serde::{Deserialize, Serialize, Serializer};

use crate::context::Context;
use crate::problem::ProblemRequest;

/// Which solutions to list.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ListRequest {
    /// Whether to list only the first of each class of symmetric solutions.
    #[serde(with = "value")]
    pub unique: bool,
    /// The most solutions to list.
    #[serde(with = "value")]
    pub limit: Option<u64>,
    /// The problem.
    pub problem: ProblemRequest,
}

/// The solutions of a problem, in lexicographic order. Reading or serialising them uses them up.
pub struct Listing {
    problem: Problem,
    unique: bool,
    limit: Option<u64>,
    cancel: Cancel,
    solutions: RefCell<Solutions>,
    listed: Cell<u64>,
}

/// Gets ready to list the solutions.
pub fn list(request: &ListRequest, context: Context<'_>) -> Result<Listing> {
    let problem = request.problem.problem(None, context)?;
    let mut solutions = nqueens_exact::solutions(&problem).map_err(Error::input)?;
    if request.unique {
        solutions = solutions.up_to_symmetry();
    }
    Ok(Listing {
        problem,
        unique: request.unique,
        limit: request.limit,
        cancel: context.cancel.clone(),
        solutions: RefCell::new(solutions.cancelled_by(context.cancel)),
        listed: Cell::new(0),
    })
}

impl Listing {
    /// The solutions that have not been read yet.
    pub fn boards(&self) -> impl Iterator<Item = Placement> {
        std::iter::from_fn(|| {
            if self.is_at_limit() {
                return None;
            }
            let solution = self.solutions.borrow_mut().next()?;
            self.listed.update(|listed| listed + 1);
            Some(solution)
        })
    }

    /// The totals of the solutions that have been read.
    pub fn totals(&self) -> Answer {
        let early_end = if self.is_at_limit() {
            Some("stopped at --limit")
        } else {
            self.cancel.is_cancelled().then_some("interrupted")
        };
        let classes = self.unique.then_some(self.listed.get().into());
        Answer::of_list(&self.problem, self.solutions.borrow().found(), classes, early_end)
    }

    fn is_at_limit(&self) -> bool {
        self.limit == Some(self.listed.get())
    }
}

/// The totals follow the boards, so that nothing has to be held back.
impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Members<'a> {
            #[serde(serialize_with = "boards")]
            boards: &'a Listing,
            #[serde(flatten, serialize_with = "totals")]
            totals: &'a Listing,
        }

        fn boards<S: Serializer>(listing: &Listing, to: S) -> Result<S::Ok, S::Error> {
            let rows = |board: Placement| Vec::from_iter(row_of_each_column(board.view()));
            to.collect_seq(listing.boards().map(rows))
        }

        fn totals<S: Serializer>(listing: &Listing, to: S) -> Result<S::Ok, S::Error> {
            listing.totals().serialize(to)
        }

        Members { boards: self, totals: self }.serialize(to)
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").field("problem", &self.problem).finish_non_exhaustive()
    }
}
