//! Lists solutions in dictionary order.
//!
//! The left-to-right search gives that order, but it can spend years in a dead end. So a
//! most-constrained search looks ahead of it, and it enters only the boards that have a solution.

use std::fmt::Debug;
use std::iter::FusedIterator;

use nqueens_board::{BoardView, Placement, Problem, ProblemError, Square, Symmetry};
use nqueens_cpu::Cpu;
use nqueens_search::{Cancel, SolverError};

use crate::accept::accept;
use crate::layout::Layout;
use crate::mask::{Mask, with_mask_for};
use crate::search::{LeftToRight, MostConstrained, Position, Search};
use crate::symmetry::{own_symmetries, sorted_image};

/// Lists the solutions of a [`Problem`], or of a plain `n`, in the order of [`Placement`].
///
/// Each solution is found when it is asked for, so the list takes almost no memory.
///
/// ```
/// use nqueens_exact::solutions;
///
/// let first = solutions(8)?.next().and_then(|queens| queens.to_board()).unwrap();
/// assert_eq!(first.queens(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(solutions(8)?.up_to_symmetry().count(), 12);
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
pub fn solutions<P>(problem: P) -> Result<Solutions, SolverError>
where
    P: TryInto<Problem, Error: Into<ProblemError>>,
{
    let problem = accept(problem)?;
    let layout = Layout::of(&problem);
    let lister = with_mask_for!(layout.size, M => WithLookAhead::<M>::boxed(&layout));
    Ok(Solutions {
        problem,
        layout,
        lister,
        queens: Vec::new(),
        symmetries: Vec::new(),
        cancel: Cancel::new(),
        found: 0,
    })
}

/// The iterator that [`solutions()`] returns.
#[derive(Debug)]
pub struct Solutions {
    problem: Problem,
    layout: Layout,
    lister: Box<dyn Lister>,
    queens: Vec<Square>,
    symmetries: Vec<Symmetry>,
    cancel: Cancel,
    found: u128,
}

impl Solutions {
    /// Keeps only the first of each class of solutions that the problem's own symmetries turn into
    /// each other.
    #[must_use]
    pub fn up_to_symmetry(self) -> Self {
        Self { symmetries: own_symmetries(&self.problem), ..self }
    }

    /// Ends the list early once `cancel` is raised, even in a long search for the next solution.
    #[must_use]
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// The solutions listed so far, each with the rest of its class if the list is up to symmetry.
    pub fn found(&self) -> u128 {
        self.found
    }
}

impl Iterator for Solutions {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let size = self.problem.size();
        let mut image = Vec::new();
        loop {
            self.layout.restore(self.lister.next_solution(&self.cancel)?, &mut self.queens);
            let board = BoardView::anywhere(size, &self.queens);
            assert!(self.problem.is_solved_by(board), "the search claimed a false solution");
            let solution = Placement::from(board);
            // The identity is not among the symmetries, and leaves every board unchanged.
            let mut unchanged_by = 1;
            let is_first = self.symmetries.iter().all(|&symmetry| {
                sorted_image(symmetry, size, solution.squares(), &mut image);
                unchanged_by += usize::from(solution.squares() == image);
                solution.squares() <= &image[..]
            });
            if is_first {
                self.found += ((self.symmetries.len() + 1) / unchanged_by) as u128;
                return Some(solution);
            }
        }
    }
}

impl FusedIterator for Solutions {}

/// Hides the width of the search's masks.
trait Lister: Debug + Send + Sync {
    fn next_solution(&mut self, cancel: &Cancel) -> Option<&[Square]>;
}

/// With at most this many queens missing, it is quicker to search a dead end than to look ahead.
const FEW_QUEENS: usize = 11;

#[derive(Debug)]
struct WithLookAhead<M> {
    fixed: usize,
    queens: usize,
    search: LeftToRight<M>,
    look_ahead: MostConstrained<M>,
    is_started: bool,
}

impl<M: Mask> WithLookAhead<M> {
    fn boxed(layout: &Layout) -> Box<dyn Lister> {
        Box::new(Self {
            fixed: layout.fixed.len(),
            queens: layout.queens as usize,
            search: LeftToRight::new(layout),
            look_ahead: MostConstrained::new(layout, Symmetry::Identity, Cpu::detect()),
            is_started: false,
        })
    }

    /// Whether queens further right can complete the board. It is false once `cancel` is raised.
    fn can_complete(&mut self, cancel: &Cancel) -> bool {
        let queens = self.search.queens()[self.fixed..].to_vec();
        let passed = u128::below(queens.last().map_or(0, |queen| queen.column));
        self.look_ahead.start_from(&Position { queens, lines: [!passed, u128::MAX] });
        while !self.look_ahead.is_solved() {
            if cancel.is_cancelled() || self.look_ahead.place_next().is_none() {
                return false;
            }
        }
        true
    }
}

impl<M: Mask> Lister for WithLookAhead<M> {
    fn next_solution(&mut self, cancel: &Cancel) -> Option<&[Square]> {
        while !cancel.is_cancelled() {
            // The fixed queens alone are the first board.
            if std::mem::replace(&mut self.is_started, true) {
                self.search.place_next()?;
            }
            if self.search.is_solved() {
                return Some(self.search.queens());
            }
            if self.queens - self.search.queens().len() > FEW_QUEENS && !self.can_complete(cancel) {
                self.search.prune();
            }
        }
        None
    }
}
