//! A board on which queens may stand on any square, as in free annealing.
//!
//! It counts the queens on every row, column and diagonal. So the effect of a move follows from
//! eight counters, whatever the size of the board.

use nqueens_board::{BoardView, Problem, Rules, Size, Square};
use nqueens_search::{Change, Observer, Rng, SolverError, Stop, Trial};

use crate::Walk;
use crate::snapshot::Snapshot;
use crate::support::{is_broken_by_fixed_queens, require_size, require_valid_start};
use crate::walk::begin;

/// The quantity that a search with queens [`Anywhere`] tries to lower.
///
/// With no three in line, each set of three queens in a line adds 1 to either kind. Both kinds are
/// 0 only for a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Energy {
    /// The number of queens under attack.
    #[default]
    Attacked,
    /// The number of pairs that share a line, which is the cost.
    Pairs,
}

/// A row, a column or a diagonal.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    queens: u32,
    /// The exclusive or of its queens' indices. With one queen, this is that queen's index. With
    /// two, it gives either index from the other.
    indices: u32,
}

/// Walks by moving any free queen to any square that is empty and not blocked.
#[derive(Debug)]
pub struct Anywhere {
    size: Size,
    energy: Energy,
    move_count: u64,
    is_ruled_out: bool,
    fixed: Vec<Square>,
    /// The square of each queen. The fixed queens come first.
    queens: Vec<Square>,
    /// For each queen, how many of its four lines have another queen.
    shared_lines: Vec<u8>,
    /// The rows, then the columns, then the rising diagonals, then the falling ones.
    lines: Vec<Line>,
    /// A bit for each square, set if it has a queen or is blocked.
    occupied: Vec<u64>,
    pairs: u64,
    /// The sets of three queens in a line, if the rules forbid them.
    triples: Option<u64>,
    /// A buffer for [`pairs_in_line`](Self::pairs_in_line).
    slopes: Vec<u32>,
    best: Snapshot<Square>,
}

impl Anywhere {
    /// The most rows or columns. The bits for the squares of such a board take 12.5 MB.
    const MAX_SIDE: u32 = 10_000;

    /// The most rows or columns with no three in line, where each proposal looks at every queen.
    const MAX_SIDE_NO_THREE_IN_LINE: u32 = 1000;

    /// Refuses a board that is too large, and a start that ignores the constraints.
    pub fn new(problem: &Problem, energy: Energy) -> Result<Self, SolverError> {
        require_size(problem, Self::MAX_SIDE, Self::MAX_SIDE_NO_THREE_IN_LINE)?;
        require_valid_start(problem)?;
        let size = problem.size();
        let has_room = problem.blocked().len() as u64 + u64::from(problem.queens()) <= size.area();
        let mut walk = Self {
            size,
            energy,
            move_count: Self::count(problem),
            is_ruled_out: !has_room || is_broken_by_fixed_queens(problem),
            fixed: problem.fixed().to_vec(),
            queens: Vec::new(),
            shared_lines: vec![0; problem.queens() as usize],
            lines: vec![Line::default(); 3 * (size.rows() + size.columns()) as usize],
            occupied: vec![0; size.area().div_ceil(64) as usize],
            pairs: 0,
            triples: problem.rules().forbids_three_in_line().then_some(0),
            slopes: Vec::new(),
            best: Snapshot::new(),
        };
        // If the queens do not fit, the blocked squares are ignored, so that there is still a board
        // to report.
        if has_room {
            for &square in problem.blocked() {
                let (word, bit) = walk.bit(square);
                walk.occupied[word] |= bit;
            }
        }
        Ok(walk)
    }

    /// The number of moves from any board of `problem`.
    pub fn count(problem: &Problem) -> u64 {
        let queens = u64::from(problem.queens());
        let empty = problem.size().area().saturating_sub(queens + problem.blocked().len() as u64);
        empty.saturating_mul(queens - problem.fixed().len() as u64)
    }

    /// Whether a quick test shows that the fixed queens and blocked squares leave no solution.
    pub fn is_ruled_out(&self) -> bool {
        self.is_ruled_out
    }

    /// The indices in `lines` of the four lines through a square.
    #[inline]
    fn lines_through(&self, Square { row, column }: Square) -> [usize; 4] {
        let rows = self.size.rows();
        let span = self.size.rows() + self.size.columns();
        let rising = row + column;
        let falling = row + self.size.columns() - column;
        [
            row as usize,
            (rows + column) as usize,
            (span + rising) as usize,
            (2 * span + falling) as usize,
        ]
    }

    /// A square's word and bit in `occupied`.
    #[inline]
    fn bit(&self, square: Square) -> (usize, u64) {
        let index = (square.row * self.size.columns() + square.column) as usize;
        (index / 64, 1 << (index % 64))
    }

    #[inline]
    fn empty_square(&self, rng: &mut Rng) -> Square {
        loop {
            let (row, column) = rng.pair_below(self.size.rows(), self.size.columns());
            let (word, bit) = self.bit(Square::new(row, column));
            if self.occupied[word] & bit == 0 {
                return Square::new(row, column);
            }
        }
    }

    fn clear(&mut self) {
        while let Some(square) = self.queens.pop() {
            self.remove(self.queens.len(), square);
        }
    }

    fn push(&mut self, square: Square) {
        self.put(self.queens.len(), square);
        self.queens.push(square);
    }

    fn put(&mut self, queen: usize, square: Square) {
        let (word, bit) = self.bit(square);
        self.occupied[word] |= bit;
        for line in self.lines_through(square) {
            let line = &mut self.lines[line];
            if line.queens == 1 {
                self.shared_lines[line.indices as usize] += 1;
            }
            self.shared_lines[queen] += u8::from(line.queens > 0);
            self.pairs += u64::from(line.queens);
            *line = Line { queens: line.queens + 1, indices: line.indices ^ queen as u32 };
        }
    }

    fn remove(&mut self, queen: usize, square: Square) {
        let (word, bit) = self.bit(square);
        self.occupied[word] &= !bit;
        self.shared_lines[queen] = 0;
        for line in self.lines_through(square) {
            let line = &mut self.lines[line];
            *line = Line { queens: line.queens - 1, indices: line.indices ^ queen as u32 };
            self.pairs -= u64::from(line.queens);
            if line.queens == 1 {
                self.shared_lines[line.indices as usize] -= 1;
            }
        }
    }

    /// How many more pairs would share a line if `queen` moved to the square `to`.
    #[inline]
    fn change_in_pairs(&self, queen: usize, to: Square) -> i64 {
        let old_lines = self.lines_through(self.queens[queen]);
        let new_lines = self.lines_through(to);
        let mut change = 0;
        for (old, new) in old_lines.into_iter().zip(new_lines) {
            change += i64::from(self.lines[new].queens) - i64::from(self.lines[old].queens);
            // The count of a line that it leaves includes the queen itself.
            change += i64::from(old != new);
        }
        change
    }

    /// How many more queens would be attacked if `queen` moved to the square `to`.
    #[inline]
    fn change_in_attacked(&self, queen: usize, to: Square) -> i64 {
        let old_lines = self.lines_through(self.queens[queen]);
        let new_lines = self.lines_through(to);
        let mut change = 0;
        let mut will_be_attacked = false;
        for (old, new) in old_lines.into_iter().zip(new_lines) {
            let stays_on_line = old == new;
            let old = self.lines[old];
            let new = self.lines[new];
            will_be_attacked |= new.queens > u32::from(stays_on_line);

            // A safe queen that is alone on the new line becomes attacked. The processor cannot
            // predict whether there is one, so this has no branch.
            let meets_one = (new.queens == 1) & !stays_on_line;
            let met = new.indices * u32::from(meets_one);
            change += i64::from(meets_one & (self.shared_lines[met as usize] == 0));

            // A queen that had no other attacker becomes safe, unless the new square attacks it
            // too.
            if old.queens == 2 {
                let other = old.indices as usize ^ queen;
                change -=
                    i64::from(self.shared_lines[other] == 1 && !self.queens[other].attacks(to));
            }
        }
        let was_attacked = self.shared_lines[queen] > 0;
        change + i64::from(will_be_attacked) - i64::from(was_attacked)
    }

    fn change_in_triples(&mut self, queen: usize, to: Square) -> i64 {
        self.pairs_in_line(queen, to) - self.pairs_in_line(queen, self.queens[queen])
    }

    /// The pairs of queens, other than `queen`, that are in line with `square`.
    ///
    /// Two queens are in line with it if they have the same slope from it. So the slopes are
    /// sorted, and equal ones are counted.
    fn pairs_in_line(&mut self, queen: usize, square: Square) -> i64 {
        // With at most 1,000 rows, two slopes round to the same float only if they are equal.
        let slope = |other: &Square| {
            let rise = other.row as f32 - square.row as f32;
            let run = other.column as f32 - square.column as f32;
            // Adding 0 turns −0 into 0, so that both have the same bits.
            if run == 0.0 { u32::MAX } else { (rise / run + 0.0).to_bits() }
        };
        self.slopes.clear();
        self.slopes.extend(self.queens.iter().map(slope));
        self.slopes.swap_remove(queen);
        self.slopes.sort_unstable();
        let lines = self.slopes.chunk_by(u32::eq);
        lines.map(|line| (line.len() * (line.len() - 1) / 2) as i64).sum()
    }
}

impl Walk for Anywhere {
    const USES_STRIP: bool = false;

    /// A queen's index, and its new square.
    type Move = (usize, Square);

    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        self.clear();
        for queen in 0..self.fixed.len() {
            self.push(self.fixed[queen]);
        }
        if let Some(start) = trial.given_start() {
            for square in start.squares() {
                if self.fixed.binary_search(&square).is_err() {
                    self.push(square);
                }
            }
        }
        while self.queens.len() < self.shared_lines.len() {
            self.push(self.empty_square(trial.rng()));
        }
        if self.triples.is_some() {
            self.triples = Some(self.board().cost(Rules::NoThreeInLine) - self.pairs);
        }
        self.best.reset(&self.queens, self.cost());
        begin(self, trial)
    }

    #[inline]
    fn moves(&self) -> u64 {
        self.move_count
    }

    #[inline]
    fn sample(&mut self, rng: &mut Rng) -> Option<(Self::Move, i64)> {
        let fixed = self.fixed.len();
        let queen = fixed + rng.below((self.queens.len() - fixed) as u32) as usize;
        let to = self.empty_square(rng);
        let change = match self.energy {
            Energy::Attacked => self.change_in_attacked(queen, to),
            Energy::Pairs => self.change_in_pairs(queen, to),
        };
        let triples = if self.triples.is_some() { self.change_in_triples(queen, to) } else { 0 };
        Some(((queen, to), change + triples))
    }

    #[inline]
    fn describe(&self, (queen, to): Self::Move) -> Change {
        Change::Move(self.queens[queen], to)
    }

    fn take(&mut self, (queen, to): Self::Move) {
        if let Some(triples) = self.triples {
            self.triples = triples.checked_add_signed(self.change_in_triples(queen, to));
        }
        let from = std::mem::replace(&mut self.queens[queen], to);
        self.remove(queen, from);
        self.put(queen, to);
        self.best.note_move(queen as u32);
    }

    #[inline]
    fn work_per_move(&self) -> u64 {
        // A move takes the slope of every queen from two squares, and sorts both lists.
        if self.triples.is_some() { 4 * self.queens.len() as u64 } else { 0 }
    }

    #[inline]
    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.size, &self.queens)
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.pairs + self.triples.unwrap_or(0)
    }

    fn remember(&mut self) {
        self.best.update(&self.queens, self.cost());
    }

    #[inline]
    fn best(&self) -> BoardView<'_> {
        BoardView::anywhere(self.size, self.best.queens())
    }

    #[inline]
    fn best_cost(&self) -> u64 {
        self.best.cost()
    }
}
