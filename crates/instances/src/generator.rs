//! Draws instances, and refuses a count that it could not reach.
//!
//! A draw that meets a dead end starts again. With a count that is almost never reached, that would
//! go on for ever. So a generator first makes some test draws, with a fixed seed and a fixed amount
//! of work. Its answer is then the same for every seed and on every machine.

use nqueens_board::{Problem, Square};
use nqueens_search::Seed;

use crate::source::Source;
use crate::{blocked, diagonals, fixed};

/// The most rows or columns, and the most squares that an instance may list.
const MAX_SIZE: u64 = 10_000_000;
/// The work that the test draws may take, in simple operations. There is more for each square
/// drawn.
const PROBE_WORK: u64 = 20_000_000;
const PROBE_WORK_PER_SQUARE: u64 = 20;
/// If the first test draw fails, this many must succeed. One success might only be luck.
const PROBE_SUCCESSES: usize = 3;

/// What is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Blocked squares. They are taken in a random order. A square is skipped if it would leave a
    /// row or a column with no open square.
    Blocked,
    /// Blocked diagonals. Each is drawn by taking a direction, with equal chance, and then an
    /// untried diagonal of it. A diagonal is skipped if it would leave a row or a column with fewer
    /// than 4 open squares.
    Diagonals,
    /// Fixed queens. Each goes on a square that no earlier queen attacks, and all such squares have
    /// the same chance.
    Fixed,
}

/// Why instances cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeneratorError {
    /// The problem has fixed queens, blocked squares or a start already.
    #[error(
        "a random instance is drawn on an empty board. Leave out the fixed queens, the blocked \
         squares and the start"
    )]
    NotEmpty,
    /// The board or the instance is past the limit.
    #[error(
        "the instance is too large. It can have at most {0} million rows or columns, and at most \
         {0} million random squares. Use a smaller board or a smaller number",
        MAX_SIZE / 1_000_000
    )]
    TooLarge,
    /// No instance has more than this many.
    #[error(
        "that number cannot be reached, because the board has room for {0} at most. Use a smaller number"
    )]
    Impossible(u64),
    /// Draws reach the count too seldom, or never.
    #[error(
        "that number cannot be reached, because random draws almost always meet a dead end before \
         it. Use a smaller number"
    )]
    Unreached,
}

/// Draws the instances of one [`Family`] with one count.
#[derive(Clone, Debug)]
pub struct Generator {
    board: Problem,
    family: Family,
    count: u64,
}

impl Generator {
    /// Prepares to draw on an empty `board`. It refuses a count that draws reach too seldom, or
    /// never.
    pub fn new(board: &Problem, family: Family, count: u64) -> Result<Self, GeneratorError> {
        if board.is_constrained() || board.start().is_some() {
            return Err(GeneratorError::NotEmpty);
        }
        let size = board.size();
        let (most, squares_each) = match family {
            Family::Blocked => (blocked::most(size), 1),
            Family::Diagonals => (diagonals::most(size), size.shorter_side()),
            Family::Fixed => (board.queens().into(), 1),
        };
        if count > most {
            return Err(GeneratorError::Impossible(most));
        }
        let squares_or_lines = (count * u64::from(squares_each)).max(size.longer_side().into());
        if squares_or_lines > MAX_SIZE {
            return Err(GeneratorError::TooLarge);
        }
        let generator = Self { board: board.clone(), family, count };
        let is_reached =
            generator.is_reached_within(PROBE_WORK + PROBE_WORK_PER_SQUARE * squares_or_lines);
        is_reached.then_some(generator).ok_or(GeneratorError::Unreached)
    }

    /// The instance of `seed`.
    pub fn draw(&self, seed: Seed) -> Problem {
        let mut attempts = self.attempts(Source::new(seed, self.count, u64::MAX));
        let squares = attempts.find_map(|squares| squares).expect("the attempts never end");
        let instance = match self.family {
            Family::Blocked | Family::Diagonals => self.board.clone().with_blocked(squares),
            Family::Fixed => self.board.clone().with_fixed(squares),
        };
        instance.expect("the squares are on the board, and no two queens attack")
    }

    fn is_reached_within(&self, work: u64) -> bool {
        let mut attempts = self.attempts(Source::new(Seed::default(), self.count, work));
        let first_succeeds = attempts.next().flatten().is_some();
        first_succeeds || attempts.flatten().nth(PROBE_SUCCESSES - 1).is_some()
    }

    /// The squares of one attempt after another, or `None` for a dead end.
    fn attempts(&self, mut source: Source) -> impl Iterator<Item = Option<Vec<Square>>> {
        let attempt = match self.family {
            Family::Blocked => blocked::attempt,
            Family::Diagonals => diagonals::attempt,
            Family::Fixed => fixed::attempt,
        };
        let size = self.board.size();
        std::iter::from_fn(move || {
            source.spend(u64::from(size.rows() + size.columns()))?;
            Some(attempt(size, self.count as usize, &mut source))
        })
    }
}
