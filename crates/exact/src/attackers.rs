//! How many queens attack a square, on a board of any size.

use nqueens_board::{Size, Square};

/// The number of queens on each column, row, rising diagonal and falling diagonal.
pub(crate) struct Attackers {
    size: Size,
    /// By the number of the line, and then by its direction.
    queens: Vec<[u32; 4]>,
}

impl Attackers {
    pub(crate) fn new(size: Size, queens: &[Square]) -> Self {
        let lines = size.rows() as usize + size.columns() as usize;
        let mut attackers = Self { size, queens: vec![[0; 4]; lines] };
        for &queen in queens {
            attackers.add(queen);
        }
        attackers
    }

    pub(crate) fn add(&mut self, queen: Square) {
        for (direction, line) in self.lines_through(queen).into_iter().enumerate() {
            self.queens[line][direction] += 1;
        }
    }

    /// The queens on the column, the row and the two diagonals of `square`.
    #[inline]
    pub(crate) fn by_line(&self, square: Square) -> [u32; 4] {
        let lines = self.lines_through(square);
        std::array::from_fn(|direction| self.queens[lines[direction]][direction])
    }

    /// The queens that attack an empty square.
    #[inline]
    pub(crate) fn of(&self, square: Square) -> u32 {
        self.by_line(square).iter().sum()
    }

    #[inline]
    fn lines_through(&self, Square { row, column }: Square) -> [usize; 4] {
        [column, row, row + column, row + self.size.columns() - column].map(|line| line as usize)
    }
}
