//! Fixes queens one by one. Each goes on a random square that no earlier queen attacks.
//!
//! Every such square has the same chance. Most are found by guessing an empty row and an empty
//! column. Only when the guesses keep failing are the safe squares listed.

use nqueens_board::{Size, Square};

use crate::diagonals;
use crate::source::Source;

/// The lines that have no queen yet.
struct EmptyLines {
    size: Size,
    rows: Vec<u32>,
    columns: Vec<u32>,
    diagonals: [Vec<bool>; 2],
}

/// A square, by its places among the empty rows and columns.
type Crossing = (usize, usize);

/// Returns `None` at a dead end, or when the work is used up.
pub(crate) fn attempt(size: Size, count: usize, source: &mut Source) -> Option<Vec<Square>> {
    let mut empty = EmptyLines {
        size,
        rows: (0..size.rows()).collect(),
        columns: (0..size.columns()).collect(),
        diagonals: [(); 2].map(|()| vec![true; diagonals::per_direction(size) as usize]),
    };
    let mut queens = Vec::new();
    for _ in 0..count {
        let crossing = empty.pick(source)?;
        queens.push(empty.take(crossing));
    }
    Some(queens)
}

impl EmptyLines {
    /// Guesses for as long as listing the safe squares would take, and only then lists them.
    fn pick(&self, source: &mut Source) -> Option<Crossing> {
        let rows = self.rows.len();
        let columns = self.columns.len();
        for _ in 0..rows as u64 * columns as u64 {
            source.spend(1)?;
            let guess = (source.place_in(&self.rows), source.place_in(&self.columns));
            if self.is_safe(guess) {
                return Some(guess);
            }
        }
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let safe: Vec<_> = all.filter(|&crossing| self.is_safe(crossing)).collect();
        (!safe.is_empty()).then(|| safe[source.place_in(&safe)])
    }

    fn is_safe(&self, (row, column): Crossing) -> bool {
        let square = Square::new(self.rows[row], self.columns[column]);
        let [rising, falling] = diagonals::through(self.size, square);
        self.diagonals[0][rising] && self.diagonals[1][falling]
    }

    fn take(&mut self, (row, column): Crossing) -> Square {
        let queen = Square::new(self.rows.swap_remove(row), self.columns.swap_remove(column));
        let [rising, falling] = diagonals::through(self.size, queen);
        self.diagonals[0][rising] = false;
        self.diagonals[1][falling] = false;
        queen
    }
}
