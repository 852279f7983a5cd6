//! What is wrong with a board: the pairs and the triples that make up its cost.
//!
//! A large board can have billions of them, and a caller usually shows only a few. So they are
//! found lazily, one at a time.

use crate::cost::slope_key;
use crate::{BoardView, Placement, Size, Square};

impl<'a> BoardView<'a> {
    /// The queens on each row, column and diagonal that has two or more, sorted. Every pair on such
    /// a line attacks.
    pub(crate) fn shared_lines(self) -> impl Iterator<Item = Vec<Square>> + 'a {
        let size = self.size();
        (0..Size::DIRECTIONS).flat_map(move |direction| {
            let queens = self.squares().filter(|&queen| size.contains(queen));
            groups(queens.map(|queen| (size.lines_through(queen)[direction], queen)).collect())
        })
    }

    /// Each pair of queens that share a line, found lazily.
    ///
    /// ```
    /// use nqueens_board::{Board, Square};
    ///
    /// let board = Board::new(vec![3, 1, 0, 2])?;
    /// let pairs: Vec<_> = board.view().attacking_pairs().collect();
    /// assert_eq!(pairs, [[Square::new(1, 1), Square::new(0, 2)]]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn attacking_pairs(self) -> impl Iterator<Item = [Square; 2]> + 'a {
        self.shared_lines().flat_map(pairs)
    }

    /// Each three queens on one straight line of any slope, found lazily. Finding them all, or that
    /// there are none, takes quadratic time.
    pub fn collinear_triples(self) -> impl Iterator<Item = [Square; 3]> + use<> {
        let placement = Placement::from(self);
        (0..placement.squares().len()).flat_map(move |index| {
            let first = placement.squares()[index];
            let later = &placement.squares()[index + 1..];
            let slopes = later.iter().map(|&other| (slope_key(first, other), other));
            groups(slopes.collect())
                .flat_map(pairs)
                .map(move |[second, third]| [first, second, third])
        })
    }
}

/// The groups of two or more queens that have the same key. Each is found only when it is needed.
fn groups<K: Ord + Copy>(mut keyed: Vec<(K, Square)>) -> impl Iterator<Item = Vec<Square>> {
    keyed.sort_unstable();
    let mut done = 0;
    std::iter::from_fn(move || {
        for group in keyed[done..].chunk_by(|(key, _), (next_key, _)| key == next_key) {
            done += group.len();
            if group.len() > 1 {
                return Some(group.iter().map(|&(_, queen)| queen).collect());
            }
        }
        None
    })
}

/// Every pair of these `queens`.
fn pairs(queens: Vec<Square>) -> impl Iterator<Item = [Square; 2]> {
    let count = queens.len();
    let places =
        (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)));
    places.map(move |(first, second)| [queens[first], queens[second]])
}
