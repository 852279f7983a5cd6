//! What a solver is asked to solve.
//!
//! Each method that changes a problem checks it again. So a solver can rely on what it gets: the
//! queens fit, and no two fixed queens attack each other.

use std::fmt;

use crate::{BoardError, BoardView, Placement, Rules, Size, SizeError, Square, Strip, chess};

/// What to solve: a size, a number of queens and the rules. A problem may also have fixed queens,
/// blocked squares and a board to start from.
///
/// ```
/// use nqueens_board::{Problem, Rules, Size};
///
/// let problem = Problem::new(Size::new(6, 10)?).with_queens(5)?.with_rules(Rules::NoThreeInLine);
/// assert_eq!(problem.to_string(), "5 queens on 6x10, no three in line");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    size: Size,
    queens: u32,
    rules: Rules,
    fixed: Vec<Square>,
    blocked: Vec<Square>,
    start: Option<Placement>,
}

/// Why something is not a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The board is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A fixed queen or a blocked square is off the board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// There are no queens, or more than can avoid each other.
    #[error("{0} queens do not fit on {1}. Use from 1 to {most} queens", most = .1.shorter_side())]
    Queens(u32, Size),
    /// More queens are fixed than there are.
    #[error("{0} queens are fixed, but the problem has only {1}")]
    TooManyFixed(usize, u32),
    /// Two fixed queens share a line.
    #[error(
        "the fixed queens at (row, column) = {0} and {1} attack each other. \
         In chess notation, these squares are {one} and {other}. Move one queen, or leave it out",
        one = chess::name(*.0, *.2),
        other = chess::name(*.1, *.2)
    )]
    FixedAttack(Square, Square, Size),
    /// A fixed queen stands on a blocked square.
    #[error(
        "the square (row, column) = {0} has a fixed queen, but it is also blocked. \
         In chess notation, this square is {name}. Leave it out of one of the two lists",
        name = chess::name(*.0, *.1)
    )]
    FixedOnBlocked(Square, Size),
    /// The start is of another size, or has another number of queens.
    #[error("the start has {0} queens on {1}, but the problem has {2} on {3}")]
    StartDiffers(usize, Size, u32, Size),
}

impl Problem {
    /// As many queens as the board's shorter side, under the classic rules.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            queens: size.shorter_side(),
            rules: Rules::Classic,
            fixed: Vec::new(),
            blocked: Vec::new(),
            start: None,
        }
    }

    /// The classic problem: `n` queens on an `n` × `n` board.
    pub fn square(n: u32) -> Result<Self, ProblemError> {
        Ok(Self::new(Size::square(n)?))
    }

    /// Sets the number of queens, from 1 to the board's shorter side.
    pub fn with_queens(self, queens: u32) -> Result<Self, ProblemError> {
        Self { queens, ..self }.validated()
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the squares on which a solution must have a queen.
    pub fn with_fixed(
        self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, ProblemError> {
        let fixed = self.distinct(squares)?;
        if let Some([one, other]) = first_attack(self.size, &fixed) {
            return Err(ProblemError::FixedAttack(one, other, self.size));
        }
        Self { fixed, ..self }.validated()
    }

    /// Sets the squares on which a solution cannot have a queen. They do not stop attacks.
    pub fn with_blocked(
        self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, ProblemError> {
        Self { blocked: self.distinct(squares)?, ..self }.validated()
    }

    /// Sets the board from which a local search makes its first attempt.
    pub fn with_start(self, start: impl Into<Placement>) -> Result<Self, ProblemError> {
        Self { start: Some(start.into()), ..self }.validated()
    }

    fn distinct(
        &self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Vec<Square>, BoardError> {
        let mut squares: Vec<Square> = squares.into_iter().collect();
        squares.sort_unstable();
        squares.dedup();
        BoardView::anywhere(self.size, &squares).check_bounds()?;
        Ok(squares)
    }

    fn validated(self) -> Result<Self, ProblemError> {
        if !(1..=self.size.shorter_side()).contains(&self.queens) {
            return Err(ProblemError::Queens(self.queens, self.size));
        }
        if self.fixed.len() > self.queens as usize {
            return Err(ProblemError::TooManyFixed(self.fixed.len(), self.queens));
        }
        let is_blocked = |square: &&Square| self.blocked.binary_search(square).is_ok();
        if let Some(&square) = self.fixed.iter().find(is_blocked) {
            return Err(ProblemError::FixedOnBlocked(square, self.size));
        }
        if let Some(start) = &self.start {
            let queens = start.squares().len();
            let size = start.size();
            if queens != self.queens as usize || size != self.size {
                return Err(ProblemError::StartDiffers(queens, size, self.queens, self.size));
            }
        }
        Ok(self)
    }

    /// The board's rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of queens, fixed ones included.
    #[inline]
    pub fn queens(&self) -> u32 {
        self.queens
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The fixed queens, sorted.
    #[inline]
    pub fn fixed(&self) -> &[Square] {
        &self.fixed
    }

    /// The blocked squares, sorted.
    #[inline]
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The board to start from, if one was given.
    #[inline]
    pub fn start(&self) -> Option<&Placement> {
        self.start.as_ref()
    }

    /// Whether any queen is fixed or any square blocked.
    pub fn is_constrained(&self) -> bool {
        !(self.fixed.is_empty() && self.blocked.is_empty())
    }

    /// Whether the rules are the classic ones, with no fixed queen or blocked square.
    pub fn is_plain(&self) -> bool {
        match self.rules {
            Rules::Classic => !self.is_constrained(),
            Rules::NoThreeInLine => false,
        }
    }

    /// Whether this is `n` queens on an `n` × `n` board.
    pub fn is_full_square(&self) -> bool {
        self.size.is_square() && self.queens == self.size.rows()
    }

    /// Whether it is `n` queens on `n` × `n`, for an `n` that is known to have no solution. Those
    /// are 2 and 3, and with no three in line also 5, 6 and 7 (OEIS A000170 and A365437). Other
    /// problems may have no solution too.
    pub fn is_known_unsolvable(&self) -> bool {
        self.is_full_square()
            && match self.rules {
                Rules::Classic => matches!(self.queens, 2 | 3),
                Rules::NoThreeInLine => matches!(self.queens, 2 | 3 | 5..=7),
            }
    }

    /// The part of the board on which a search with one queen in each column works.
    #[inline]
    pub fn strip(&self) -> Strip {
        Strip::new(self.size, self.queens)
    }
}

/// Two queens that share a line, found in O(n log n).
fn first_attack(size: Size, queens: &[Square]) -> Option<[Square; 2]> {
    let mut queens = queens.to_vec();
    for direction in 0..Size::DIRECTIONS {
        let line = |queen: Square| size.lines_through(queen)[direction];
        queens.sort_unstable_by_key(|&queen| (line(queen), queen));
        if let Some(pair) = queens.windows(2).find(|pair| line(pair[0]) == line(pair[1])) {
            return Some([pair[0], pair[1]]);
        }
    }
    None
}

impl TryFrom<u32> for Problem {
    type Error = ProblemError;

    fn try_from(n: u32) -> Result<Self, ProblemError> {
        Self::square(n)
    }
}

impl From<Size> for Problem {
    fn from(size: Size) -> Self {
        Self::new(size)
    }
}

impl From<&Problem> for Problem {
    fn from(problem: &Problem) -> Self {
        problem.clone()
    }
}

/// Lets `impl TryInto<Problem>` arguments accept what converts without fail.
impl From<std::convert::Infallible> for ProblemError {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.queens == 1 { "" } else { "s" };
        write!(f, "{} queen{plural} on {}", self.queens, self.size)?;
        match self.rules {
            Rules::Classic => {}
            Rules::NoThreeInLine => write!(f, ", no three in line")?,
        }
        for (squares, what) in [(&self.fixed, "fixed"), (&self.blocked, "blocked")] {
            if !squares.is_empty() {
                write!(f, ", {} {what}", squares.len())?;
            }
        }
        Ok(())
    }
}
