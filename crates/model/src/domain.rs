//! Where the queens may stand, in a search that keeps one queen in each column.
//!
//! Fixed queens and blocked squares are handled here, once. A search that takes its boards and
//! moves from a [`Domain`] needs no code of its own for them.

mod blocks;
mod matching;

use std::sync::Arc;

use nqueens_board::{Conflicts, Problem, Square, Strip};
use nqueens_search::{
    LocalSearch, Observer, Restarting, Restarts, Rng, Runner, Seed, SolverError, Trial,
};

use crate::support::{is_broken_by_fixed_queens, require_size, require_valid_start};
use crate::{Moves, Position};
use blocks::Blocks;

/// The boards of a search that keeps one queen in each column. It knows which columns are *free*,
/// that is, have no fixed queen, and which rows each of them allows. It is cheap to clone.
///
/// Rows and columns are those of the problem's [`Strip`]. With k queens, the strip is the first k
/// columns of the board. On a board that is wider than it is tall, it is the first k rows, turned
/// on their side. The strip has a solution whenever the board has one, but it does not have them
/// all.
///
/// With fixed queens or blocked squares, a strip that is only part of the board may have no
/// solution although the board has. So such a problem is refused if it has fewer queens than the
/// board's shorter side. Free annealing and exact search use the whole board, and do take it.
///
/// A *permutation* is a list of the rows that have no fixed queen. It has a row for each free
/// column, from the left, and then the spare rows, which have no queen.
#[derive(Clone, Debug)]
pub struct Domain {
    problem: Arc<Problem>,
    strip: Strip,
    moves: Moves,
    /// The fixed queens, as squares of the strip.
    fixed: Arc<[Square]>,
    /// The free columns.
    columns: Arc<[u32]>,
    /// The rows with no fixed queen.
    rows: Arc<[u32]>,
    blocks: Blocks,
    is_ruled_out: bool,
}

impl Domain {
    /// Refuses a problem that such a search cannot take, and a start that is not in the domain.
    pub fn new(problem: &Problem, moves: Moves) -> Result<Self, SolverError> {
        require_size(problem, u32::MAX, Position::MAX_SIDE_NO_THREE_IN_LINE)?;
        require_every_column(problem)?;
        require_valid_start(problem)?;
        if moves == Moves::Swap {
            Self::require_distinct_rows(problem)?;
        }
        let strip = problem.strip();
        let on_strip = |squares: &[Square]| -> Vec<Square> {
            squares.iter().map(|square| strip.square(square.row, square.column)).collect()
        };
        let fixed = on_strip(problem.fixed());
        let mut domain = Self {
            problem: Arc::new(problem.clone()),
            strip,
            moves,
            columns: without(strip.columns(), fixed.iter().map(|queen| queen.column)),
            rows: without(strip.rows(), fixed.iter().map(|queen| queen.row)),
            fixed: fixed.into(),
            blocks: Blocks::new(strip.columns(), on_strip(problem.blocked())),
            is_ruled_out: false,
        };
        if problem.is_constrained() && domain.has_no_solution() {
            domain.is_ruled_out = true;
            // The blocked squares are ignored, so that there is still a board to report.
            domain.blocks = Blocks::default();
        }
        Ok(domain)
    }

    /// Refuses a start with two queens in one row, because no swap could separate them.
    #[doc(hidden)]
    pub fn require_distinct_rows(problem: &Problem) -> Result<(), SolverError> {
        // A start that does not fit the strip is refused later, with a message of its own.
        let start = problem.start().and_then(|start| problem.strip().queens_of(start.view()));
        let mut rows = start.unwrap_or_default();
        rows.sort_unstable();
        let Some(&[shared, _]) = rows.windows(2).find(|pair| pair[0] == pair[1]) else {
            return Ok(());
        };
        let line = if problem.size().columns() > problem.size().rows() { "column" } else { "row" };
        Err(SolverError::Unsupported(format!(
            "the start has two queens in {line} {shared}, and swaps can never separate them. \
             Give each queen its own {line}, or use an algorithm with moves=shift."
        )))
    }

    /// The quick test of [`is_ruled_out`](Self::is_ruled_out).
    fn has_no_solution(&self) -> bool {
        if is_broken_by_fixed_queens(&self.problem) {
            return true;
        }
        let mut attacks = Conflicts::new(self.strip.rows(), self.strip.columns());
        for &queen in self.fixed.iter() {
            attacks.add(queen);
        }
        for &column in self.columns.iter() {
            let is_safe = |&row: &u32| {
                attacks.through(Square::new(row, column)) == 0 && self.allows(column, row)
            };
            if !self.rows.iter().any(is_safe) {
                return true;
            }
        }
        // Whether a permutation exists does not depend on the seed.
        self.permutation(&mut Rng::new(Seed::new(0))).is_none()
    }

    /// Adds restarts to a `search` that stays within this domain.
    pub fn runner(
        &self,
        search: impl LocalSearch + 'static,
        restarts: Restarts,
    ) -> Result<Box<dyn Runner>, SolverError> {
        let Self { problem, is_ruled_out, .. } = self;
        Ok(Box::new(Restarting::keeping_constraints(search, problem, restarts, *is_ruled_out)?))
    }

    /// Whether a quick test shows that the fixed queens and blocked squares leave no solution.
    ///
    /// That is so if the fixed queens break the rules, if some column has no safe square, or if the
    /// queens cannot each have a row of their own. A trial then stops at once, as `no-solution`.
    /// Its board is any start, which may have queens on blocked squares.
    pub fn is_ruled_out(&self) -> bool {
        self.is_ruled_out
    }

    /// The problem that it was made for.
    #[inline]
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The strip, which turns the domain's rows and columns into squares of the board.
    #[inline]
    pub fn strip(&self) -> Strip {
        self.strip
    }

    /// The kind of move that its boards are made for.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The columns with no fixed queen, from the left.
    #[inline]
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// Whether a free queen may stand on a square.
    #[inline]
    pub fn allows(&self, column: u32, row: u32) -> bool {
        self.blocked(column).binary_search(&row).is_err()
    }

    /// The rows that a column does not allow, from the top.
    #[inline]
    pub(crate) fn blocked(&self, column: u32) -> &[u32] {
        self.blocks.rows_in(column)
    }

    #[inline]
    pub(crate) fn has_blocks(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub(crate) fn fixed(&self) -> &[Square] {
        &self.fixed
    }

    /// The rows with no fixed queen, from the top.
    pub(crate) fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// A random row among those that a free column allows. All are equally likely.
    #[inline(always)]
    pub fn draw_row(&self, column: u32, rng: &mut Rng) -> u32 {
        let blocked = if self.has_blocks() { self.blocked(column) } else { &[] };
        let mut row = rng.below(self.strip.rows() - blocked.len() as u32);
        for &skipped in blocked {
            row += u32::from(skipped <= row);
        }
        row
    }

    /// Fills in the row of each column's queen. The first attempt takes the problem's own start, if
    /// it has one. Otherwise the board comes from [`draw`](Self::draw).
    #[inline]
    pub fn start(&self, trial: &mut Trial<'_, impl Observer>, queens: &mut [u32]) {
        match trial.given_start() {
            Some(_) => trial.draw_start(queens),
            None => self.draw(trial.rng(), queens),
        }
    }

    /// Fills in a random board. All boards are equally likely, except that blocked squares can make
    /// some permutations more likely than others.
    #[inline]
    pub fn draw(&self, rng: &mut Rng, queens: &mut [u32]) {
        match self.moves {
            Moves::Shift if self.problem.is_constrained() => {
                let rows: Vec<_> =
                    self.columns.iter().map(|&column| self.draw_row(column, rng)).collect();
                self.arrange(&rows, queens);
            }
            Moves::Shift => rng.fill_below(self.strip().rows(), queens),
            Moves::Swap => {
                let rows = self.permutation(rng).expect("`new` checked that a permutation exists");
                self.arrange(&rows, queens);
            }
        }
    }

    /// A random permutation with no queen on a blocked square, if there is one.
    fn permutation(&self, rng: &mut Rng) -> Option<Vec<u32>> {
        let mut permutation = self.rows.to_vec();
        rng.shuffle(&mut permutation);
        self.try_unblock(&mut permutation).then_some(permutation)
    }

    /// Moves the queens of a permutation off any blocked squares, each by the shortest chain of
    /// swaps.
    #[doc(hidden)]
    #[inline]
    pub fn unblock(&self, permutation: &mut [u32]) {
        assert!(self.try_unblock(permutation), "`new` checked that a permutation exists");
    }

    #[inline]
    fn try_unblock(&self, permutation: &mut [u32]) -> bool {
        let allows = |queen: usize, row| self.allows(self.columns[queen], row);
        !self.has_blocks() || matching::assign_rows(permutation, self.columns.len(), allows)
    }

    /// Fills in every column's row, from the `rows` of the free ones.
    #[doc(hidden)]
    pub fn arrange(&self, rows: &[u32], queens: &mut [u32]) {
        // Genetic search calls this for every child, and usually every column is free.
        if self.fixed.is_empty() {
            queens.copy_from_slice(&rows[..queens.len()]);
            return;
        }
        for queen in self.fixed.iter() {
            queens[queen.column as usize] = queen.row;
        }
        for (&column, &row) in self.columns.iter().zip(rows) {
            queens[column as usize] = row;
        }
    }

    /// The reverse of [`arrange`](Self::arrange), for queens on different rows. Spare rows come in
    /// order.
    #[doc(hidden)]
    #[inline]
    pub fn permutation_of(&self, queens: &[u32], permutation: &mut Vec<u32>) {
        permutation.clear();
        if self.fixed.is_empty() {
            permutation.extend_from_slice(queens);
        } else {
            permutation.extend(self.columns.iter().map(|&column| queens[column as usize]));
        }
        if self.rows.len() > self.columns.len() {
            permutation.extend(&*without(self.strip().rows(), queens.iter().copied()));
        }
    }
}

/// Refuses fixed queens or blocked squares together with fewer queens than the shorter side. They
/// could leave no solution in the first columns, and the search cannot choose other ones.
fn require_every_column(problem: &Problem) -> Result<(), SolverError> {
    let side = problem.size().shorter_side();
    if !problem.is_constrained() || problem.queens() == side {
        return Ok(());
    }
    Err(SolverError::Unsupported(format!(
        "this algorithm cannot choose which rows or columns stay empty. With fixed queens or \
         blocked squares, it needs all {side} queens. Use {side} queens, or another algorithm."
    )))
}

/// The numbers below `count` that are not `taken`.
fn without(count: u32, taken: impl Iterator<Item = u32>) -> Arc<[u32]> {
    let mut is_taken = vec![false; count as usize];
    for line in taken {
        is_taken[line as usize] = true;
    }
    (0..count).filter(|&line| !is_taken[line as usize]).collect()
}
