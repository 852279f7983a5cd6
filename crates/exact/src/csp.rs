//! The textbook's backtracking search for a constraint satisfaction problem.
//!
//! There are two searches. The [first](search) keeps each domain in a bit mask, and takes the fixed
//! orders on up to 128 lines. The [general] one takes the rest. Both are much faster than
//! the textbook's, but they report the checks that it would make. A plain copy of the textbook's
//! algorithm, in the tests, pins the steps and the checks of both.

mod arcs;
mod domains;
mod general;
mod search;

use nqueens_board::Problem;
use nqueens_cpu::Cpu;
use nqueens_search::{Budget, Restarts, Runner, Solver, SolverError};

use self::general::GeneralRunner;
use self::search::CspSearch;
use crate::accept::{require_known_rules, require_no_start, require_room, require_room_in_masks};
use crate::layout::Layout;
use crate::mask::with_mask_for;
use crate::runner::Backtracker;

/// Why a search in a fixed order takes no cutoff and no restarts.
const NEEDS_RANDOM_ORDER: &str = "needs a random order, because every attempt would otherwise be the \
    same. Set `value=random` or `variable=random`";

/// Backtracking in which each column is a variable, and its rows are the domain. It offers a choice
/// of inference and of heuristics. On a wide board, the rows are the variables.
///
/// It takes the same problems as [`Backtracking`](crate::Backtracking), up to [`Csp::MAX_SIDE`]
/// rows and columns, if every variable gets a queen. It also reports in the same way. A step places
/// a queen, even if inference then takes it back.
///
/// With a random order, it also takes a [cutoff](nqueens_search::WithCutoff) and
/// [restarts](Self::restarts). A restart clears the board and counts one evaluation. The queens
/// that it clears away are not backtracks.
///
/// # How the checks are counted
///
/// An evaluation is a check of two squares against each other. The count is that of the textbook's
/// algorithm, although this code checks a whole column at once.
///
/// | With | It checks |
/// |---|---|
/// | [`Inference::None`] | Each row that it tries against the queens, oldest first, until one rules the row out |
/// | [`Inference::Forward`] | The new queen against each row that is left, column by column. It stops after the first column that has no row left |
/// | [`Inference::Mac`] | The same. Then, for each arc, it checks each row against the rows of the other column, from the top, until one supports it |
/// | [`VariableOrder::Mrv`] | Nothing more |
/// | [`ValueOrder::Lcv`] | Each row of the column against each row that is left in the other columns |
///
/// - AC-3's queue is first in, first out, and it holds an arc only once. It starts with the arcs to
///   each column that the queen changed, from the left. After the first queen, it starts with every
///   arc.
/// - Without inference, `Mrv` and `Lcv` first check every row of every empty column against the
///   queens. [`ValueOrder::Random`] first checks every row of its own column. A row that passes is
///   not checked again when it is tried.
/// - Blocked squares, and the squares that fixed queens rule out, leave the domains at the start.
///   That costs no checks.
/// - With no three in line, a check against a queen includes its lines through the earlier queens.
///   The arcs between empty columns know only of attacks.
///
/// ```
/// use nqueens_exact::{Csp, Inference, Seed, Solver, VariableOrder};
///
/// assert_eq!(Csp::new().solve(8, Seed::new(0))?.steps(), 88);
/// let clever = Csp::new().inference(Inference::Mac).variable(VariableOrder::Mrv);
/// assert_eq!(clever.solve(8, Seed::new(0))?.steps(), 20);
/// let informed = Csp::new().value(nqueens_exact::ValueOrder::MinConflicts);
/// assert!(informed.solve(1000, Seed::new(0))?.is_solved());
/// # Ok::<(), nqueens_exact::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Csp {
    inference: Inference,
    variable: VariableOrder,
    value: ValueOrder,
    restarts: Option<Restarts>,
}

/// What [`Csp`] works out after each queen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inference {
    /// No inference. Each row is checked against the queens that are already placed.
    None,
    /// Forward checking. It removes the rows that the new queen rules out. If some column then has
    /// no row left, it takes the queen back.
    #[default]
    Forward,
    /// Forward checking, and then AC-3 between every pair of empty columns.
    Mac,
}

/// Which column [`Csp`] fills next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableOrder {
    /// Left to right.
    #[default]
    First,
    /// Minimum remaining values: the column with the fewest rows left. Of equal ones, it takes the
    /// leftmost.
    Mrv,
    /// Any of the empty columns, drawn afresh for each queen.
    Random,
}

/// Which row [`Csp`] tries next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// Top down.
    #[default]
    First,
    /// Least constraining value: the row that rules out the fewest squares of other columns. Of
    /// equal ones, it takes the one nearest the top.
    Lcv,
    /// The rows that are left, in a random order.
    Random,
    /// The informed backtracking of Minton, Johnston, Philips and Laird (1992). It repairs a whole
    /// board, but it backtracks, so it can also prove that there is no solution.
    ///
    /// 1. It fills the columns from the left. Each queen takes a row with the fewest conflicts, and
    ///    ties are broken at random. No queen is *assigned* yet.
    /// 2. It takes an unassigned queen that is in conflict. The [`VariableOrder`] says which one.
    /// 3. It tries the rows that the assigned queens allow. The row with the fewest conflicts with
    ///    unassigned queens comes first, and ties are broken at random. Each row that it tries is a
    ///    step, and assigns the queen. Inference then works as usual.
    /// 4. At a dead end, it takes back the queen that was assigned last. That queen returns to its
    ///    first square.
    ///
    /// The search ends as soon as the whole board has no conflict. Each row whose conflicts it
    /// counts is one more evaluation, in step 1 too. An observer sees whole boards, and an unsolved
    /// trial reports the one with the lowest cost.
    MinConflicts,
}

impl Csp {
    /// The most rows, or columns, that it takes. Under the classic rules, those of fixed queens do
    /// not count.
    pub const MAX_SIDE: u32 = 1024;

    /// Forward checking, left to right and top down.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is worked out after each queen.
    #[must_use]
    pub fn inference(self, inference: Inference) -> Self {
        Self { inference, ..self }
    }

    /// Sets which column is filled next.
    #[must_use]
    pub fn variable(self, variable: VariableOrder) -> Self {
        Self { variable, ..self }
    }

    /// Sets which row is tried next.
    #[must_use]
    pub fn value(self, value: ValueOrder) -> Self {
        Self { value, ..self }
    }

    /// Sets how often a search with a random order starts again after a cutoff. By default it
    /// never does.
    #[must_use]
    pub fn restarts(self, restarts: impl Into<Restarts>) -> Self {
        Self { restarts: Some(restarts.into()), ..self }
    }

    fn is_random(self) -> bool {
        self.variable == VariableOrder::Random
            || matches!(self.value, ValueOrder::Random | ValueOrder::MinConflicts)
    }
}

impl Solver for Csp {
    fn prepare(&self, problem: &Problem) -> Result<Box<dyn Runner>, SolverError> {
        require_known_rules(problem)?;
        require_no_start(problem)?;
        require_room(problem, Self::MAX_SIDE, "this search")?;
        if self.restarts.is_some() && !self.is_random() {
            return Err(SolverError::setting("restarts", NEEDS_RANDOM_ORDER));
        }
        let size = problem.size();
        let queens = problem.queens();
        if queens < size.shorter_side() {
            return Err(SolverError::Unsupported(format!(
                "this algorithm gives every column a queen, or every row if the board is wide. \
                 So {size} needs {} queens, not {queens}. For fewer queens, use `backtracking`",
                size.shorter_side()
            )));
        }
        let problem = problem.clone();
        if self.is_random() || require_room_in_masks(&problem).is_err() {
            return Ok(Box::new(GeneralRunner::new(*self, problem)));
        }
        let layout = Layout::of(&problem);
        Ok(with_mask_for!(layout.size, M => {
            Backtracker::boxed(CspSearch::<M>::new(*self, &layout, Cpu::detect()), problem, layout)
        }))
    }

    fn is_deterministic(&self) -> bool {
        !self.is_random()
    }

    fn default_budget(&self, problem: &Problem) -> Budget {
        // One unlucky order, or restarts on a board without a solution, could go on for ever.
        if self.is_random() { Budget::standard(problem) } else { Budget::unlimited() }
    }
}
