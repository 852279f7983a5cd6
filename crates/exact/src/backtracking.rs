//! The solver [`Backtracking`]. Its two searches are in [`search`](crate::search).

use nqueens_board::{Problem, Symmetry};
use nqueens_cpu::Cpu;
use nqueens_search::{Budget, Runner, Solver, SolverError};

use crate::accept::accept;
use crate::layout::Layout;
use crate::mask::with_mask_for;
use crate::runner::Backtracker;
use crate::search::{LeftToRight, MostConstrained};

/// Finds a solution, or proves that there is none.
///
/// It takes any problem of up to [`MAX_SIDE`](crate::MAX_SIDE) rows and columns. Under the classic
/// rules, the rows and columns of fixed queens do not count. So it can complete a board of any
/// size.
///
/// A step places one queen. An observer sees the partial boards, whose cost is 0, and their
/// [open squares](crate::Detail::Open). An unsolved trial reports the partial board that had the
/// most queens, and adds the missing ones. Its cost is above 0 unless the problem has only one
/// queen.
///
/// ```
/// use nqueens_exact::{Backtracking, Branching, Seed, Solver, Stop};
///
/// assert_eq!(Backtracking::new().solve(8, Seed::new(0))?.evaluations(), 876);
/// assert_eq!(Backtracking::new().solve(3, Seed::new(0))?.stop(), Stop::NoSolution);
/// let clever = Backtracking::new().order(Branching::MostConstrained);
/// assert!(clever.solve(64, Seed::new(0))?.is_solved());
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backtracking {
    order: Branching,
}

/// Where [`Backtracking`] places its next queen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Branching {
    /// It fills the columns from left to right, and tries the rows from the top. So it finds the
    /// solution that comes first in dictionary order. Each square that it tries is an evaluation.
    #[default]
    LeftToRight,
    /// It fills the row or column that has the fewest open squares. Each such choice costs one
    /// evaluation for each square whose row and column are both empty.
    MostConstrained,
}

impl Backtracking {
    /// The textbook's search, which goes from left to right.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where the next queen goes.
    #[must_use]
    pub fn order(self, order: Branching) -> Self {
        Self { order }
    }
}

impl Solver for Backtracking {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        let problem = accept(problem)?;
        let layout = Layout::of(&problem);
        Ok(with_mask_for!(layout.size, M => match self.order {
            Branching::LeftToRight => {
                Backtracker::boxed(LeftToRight::<M>::new(&layout), problem, layout)
            }
            Branching::MostConstrained => {
                let search = MostConstrained::<M>::new(&layout, Symmetry::Identity, Cpu::detect());
                Backtracker::boxed(search, problem, layout)
            }
        }))
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn default_budget(&self, _: &Problem) -> Budget {
        Budget::unlimited()
    }
}
