//! Counters of the queens on each row and diagonal.
//!
//! Counting the cost of a board takes linear time. A local search looks at many moves in each step,
//! so it keeps these counters instead. Three of them give the effect of any move.

use crate::Square;

/// Counts the queens on each row and diagonal of a board with one queen per column, so that the
/// cost of any move is known in constant time.
///
/// ```
/// use nqueens_board::Conflicts;
///
/// let mut conflicts = Conflicts::new(4, 4);
/// conflicts.reset(&[3, 1, 0, 2]);
/// assert_eq!(conflicts.cost(), 1);
/// assert_eq!(conflicts.change(1, 1, 2), 1);
/// ```
///
/// # Panics
///
/// Its methods may panic when given a square that is off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflicts {
    rows: Vec<u32>,
    /// The diagonals that go up to the right, by row + column.
    rising: Vec<u32>,
    /// The diagonals that go down to the right, by row + columns - column. The first is never used.
    falling: Vec<u32>,
    columns: usize,
    cost: u64,
}

impl Conflicts {
    /// Counters for an empty board.
    pub fn new(rows: u32, columns: u32) -> Self {
        let rows = rows as usize;
        let columns = columns as usize;
        let diagonals = || vec![0; rows + columns];
        Self { rows: vec![0; rows], rising: diagonals(), falling: diagonals(), columns, cost: 0 }
    }

    /// Forgets every queen, then counts one in each of the first columns, on the given rows.
    pub fn reset(&mut self, queens: &[u32]) {
        self.rows.fill(0);
        self.rising.fill(0);
        self.falling.fill(0);
        self.cost = 0;
        for (column, &row) in (0..).zip(queens) {
            self.add(Square::new(row, column));
        }
    }

    /// The pairs of queens that share a row or a diagonal.
    #[inline]
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The queens on the row and diagonals through a square. A queen on it counts three times.
    #[inline]
    pub fn through(&self, square: Square) -> u32 {
        let Lines { row, rising, falling } = self.lines_through(square);
        self.rows[row] + self.rising[rising] + self.falling[falling]
    }

    /// The three counters of [`through`](Self::through) for a whole column, each indexed by row.
    #[inline]
    pub fn column(&self, column: u32) -> [&[u32]; 3] {
        let Lines { rising, falling, .. } = self.lines_through(Square::new(0, column));
        let height = self.rows.len();
        [&self.rows, &self.rising[rising..][..height], &self.falling[falling..][..height]]
    }

    /// The counters of the diagonals through a whole row: the rising ones from the first column on,
    /// and the falling ones from the last column back.
    #[inline]
    pub fn row(&self, row: u32) -> [&[u32]; 2] {
        let row = row as usize;
        [&self.rising[row..][..self.columns], &self.falling[row + 1..][..self.columns]]
    }

    /// The counters of all the diagonals: the rising ones from the top left corner on, and the
    /// falling ones from the top right corner on.
    #[inline]
    pub fn diagonals(&self) -> [&[u32]; 2] {
        [&self.rising[..self.rising.len() - 1], &self.falling[1..]]
    }

    /// How the cost would change if the queen on row `from` moved to another row, `to`.
    #[inline]
    pub fn change(&self, column: u32, from: u32, to: u32) -> i64 {
        // The queen itself is counted three times on its own square, and makes no pair there.
        i64::from(self.through(Square::new(to, column)))
            - i64::from(self.through(Square::new(from, column)))
            + 3
    }

    /// Counts a new queen.
    #[inline]
    pub fn add(&mut self, square: Square) {
        self.cost += u64::from(self.through(square));
        let Lines { row, rising, falling } = self.lines_through(square);
        self.rows[row] += 1;
        self.rising[rising] += 1;
        self.falling[falling] += 1;
    }

    /// Forgets a queen that was added.
    #[inline]
    pub fn remove(&mut self, square: Square) {
        let Lines { row, rising, falling } = self.lines_through(square);
        self.rows[row] -= 1;
        self.rising[rising] -= 1;
        self.falling[falling] -= 1;
        self.cost -= u64::from(self.through(square));
    }

    /// Moves a column's queen from row `from` to row `to`.
    #[inline]
    pub fn shift(&mut self, column: u32, from: u32, to: u32) {
        self.remove(Square::new(from, column));
        self.add(Square::new(to, column));
    }

    #[inline]
    fn lines_through(&self, square: Square) -> Lines {
        let row = square.row as usize;
        let column = square.column as usize;
        Lines { row, rising: row + column, falling: row + self.columns - column }
    }
}

/// Where the counters of one square are.
struct Lines {
    row: usize,
    rising: usize,
    falling: usize,
}
