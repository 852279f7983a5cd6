//! Queens that may stand on any square.

use nqueens_board::{BoardView, Size, Square};
use nqueens_search::{Change, Observer, Rng, Trial};

use super::search::Walk;
use super::snapshot::Snapshot;
use crate::draw::pair_below;

/// What [`FreeAnnealing`](crate::FreeAnnealing) lowers. Both are 0 for a solution alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Energy {
    /// The number of queens under attack.
    #[default]
    Attacked,
    /// The number of pairs that share a line, which is the cost.
    Pairs,
}

/// The number of moves from any board: each queen to each empty square.
pub(super) fn moves(size: Size, queens: u32) -> u64 {
    (size.area() - u64::from(queens)).saturating_mul(queens.into())
}

/// A row, a column or a diagonal.
#[derive(Clone, Copy, Default)]
struct Line {
    queens: u32,
    /// The exclusive or of its queens' indices. That names a lone queen, or one's only partner.
    indices: u32,
}

pub(super) struct Anywhere {
    size: Size,
    energy: Energy,
    queens: Vec<Square>,
    /// For each queen, how many of her four lines she shares.
    shared: Vec<u8>,
    lines: Vec<Line>,
    /// A bit for each square.
    occupied: Vec<u64>,
    cost: u64,
    remembered: Snapshot<Square>,
}

impl Anywhere {
    pub(super) fn new(size: Size, queens: u32, energy: Energy) -> Self {
        Self {
            size,
            energy,
            queens: Vec::new(),
            shared: vec![0; queens as usize],
            lines: vec![Line::default(); 3 * (size.rows() + size.columns()) as usize],
            occupied: vec![0; size.area().div_ceil(64) as usize],
            cost: 0,
            remembered: Snapshot::new(),
        }
    }

    #[inline]
    fn lines_through(&self, Square { row, column }: Square) -> [usize; 4] {
        let (rows, span) = (self.size.rows(), self.size.rows() + self.size.columns());
        let (rising, falling) = (row + column, row + self.size.columns() - column);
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
            let (row, column) = pair_below(rng, self.size.rows(), self.size.columns());
            let (word, bit) = self.bit(Square::new(row, column));
            if self.occupied[word] & bit == 0 {
                return Square::new(row, column);
            }
        }
    }

    fn clear(&mut self) {
        while let Some(square) = self.queens.pop() {
            self.lift(self.queens.len(), square);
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
                self.shared[line.indices as usize] += 1;
            }
            self.shared[queen] += u8::from(line.queens > 0);
            self.cost += u64::from(line.queens);
            *line = Line { queens: line.queens + 1, indices: line.indices ^ queen as u32 };
        }
    }

    fn lift(&mut self, queen: usize, square: Square) {
        let (word, bit) = self.bit(square);
        self.occupied[word] &= !bit;
        self.shared[queen] = 0;
        for line in self.lines_through(square) {
            let line = &mut self.lines[line];
            *line = Line { queens: line.queens - 1, indices: line.indices ^ queen as u32 };
            self.cost -= u64::from(line.queens);
            if line.queens == 1 {
                self.shared[line.indices as usize] -= 1;
            }
        }
    }

    #[inline]
    fn change_in_pairs(&self, queen: usize, to: Square) -> i64 {
        let (left, joined) = (self.lines_through(self.queens[queen]), self.lines_through(to));
        let on = |line: usize| i64::from(self.lines[line].queens);
        let along = |(left, joined)| on(joined) - on(left) + i64::from(left != joined);
        left.into_iter().zip(joined).map(along).sum()
    }

    #[inline]
    fn change_in_attacked(&self, queen: usize, to: Square) -> i64 {
        let (left, joined) = (self.lines_through(self.queens[queen]), self.lines_through(to));
        let (mut change, mut will_be_attacked) = (0, false);
        for (left, joined) in left.into_iter().zip(joined) {
            let (stays, left, joined) = (left == joined, self.lines[left], self.lines[joined]);
            will_be_attacked |= joined.queens > u32::from(stays);
            // Whether a line has just one queen is a coin toss, so this avoids a branch on it.
            let meets_one = (joined.queens == 1) & !stays;
            let met = joined.indices * u32::from(meets_one);
            change += i64::from(meets_one & (self.shared[met as usize] == 0));
            if left.queens == 2 {
                let partner = left.indices as usize ^ queen;
                change -= i64::from(self.shared[partner] == 1 && !self.queens[partner].attacks(to));
            }
        }
        change + i64::from(will_be_attacked) - i64::from(self.shared[queen] > 0)
    }
}

impl Walk for Anywhere {
    const USES_STRIP: bool = false;

    /// A queen's index, and her new square.
    type Move = (usize, Square);

    fn start(&mut self, trial: &mut Trial<'_, impl Observer>) {
        self.clear();
        for square in trial.given_start().into_iter().flat_map(BoardView::squares) {
            self.push(square);
        }
        while self.queens.len() < self.shared.len() {
            self.push(self.empty_square(trial.rng()));
        }
        self.remembered.reset(&self.queens);
    }

    #[inline]
    fn propose(&self, rng: &mut Rng) -> (Self::Move, i64) {
        let (queen, to) = (rng.below(self.queens.len() as u32) as usize, self.empty_square(rng));
        let change = match self.energy {
            Energy::Attacked => self.change_in_attacked(queen, to),
            Energy::Pairs => self.change_in_pairs(queen, to),
        };
        ((queen, to), change)
    }

    fn take(&mut self, (queen, to): Self::Move) -> Change {
        let from = std::mem::replace(&mut self.queens[queen], to);
        self.lift(queen, from);
        self.put(queen, to);
        self.remembered.note_move(queen as u32);
        Change::Move(from, to)
    }

    #[inline]
    fn board(&self) -> BoardView<'_> {
        BoardView::anywhere(self.size, &self.queens)
    }

    #[inline]
    fn cost(&self) -> u64 {
        self.cost
    }

    fn remember(&mut self) {
        self.remembered.update(&self.queens);
    }

    fn remembered(&self) -> BoardView<'_> {
        BoardView::anywhere(self.size, self.remembered.queens())
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::Rules;
    use nqueens_search::Seed;
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::testing::{assert_distribution, seeded};

    fn recount(walk: &Anywhere) -> i64 {
        let is_attacked = |queen: &&Square| walk.queens.iter().any(|other| queen.attacks(*other));
        match walk.energy {
            Energy::Attacked => walk.queens.iter().filter(is_attacked).count() as i64,
            Energy::Pairs => walk.board().cost(Rules::Classic) as i64,
        }
    }

    #[test]
    fn every_queen_goes_to_every_empty_square_equally_often() {
        let mut walk = Anywhere::new(Size::new(2, 3).unwrap(), 2, Energy::Attacked);
        walk.push(Square::new(0, 0));
        walk.push(Square::new(1, 1));
        let empty = [(0, 1), (0, 2), (1, 0), (1, 2)].map(|(row, column)| Square::new(row, column));
        let moves = empty.into_iter().flat_map(|to| [((0, to), 1.0), ((1, to), 1.0)]);
        assert_distribution(moves, |rng| walk.propose(rng).0);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn changes_match_a_recount(rows in 2..12_u32, columns in 2..12_u32, seed: u64, pairs: bool) {
            let (size, mut rng) = (Size::new(rows, columns).unwrap(), Rng::new(Seed::new(seed)));
            let queens = 2 + rng.below(size.shorter_side() - 1);
            let energy = if pairs { Energy::Pairs } else { Energy::Attacked };
            let mut walk = Anywhere::new(size, queens, energy);
            for _ in 0..2 {
                walk.clear();
                (0..queens).for_each(|_| walk.push(walk.empty_square(&mut rng)));
                for _ in 0..50 {
                    let (before, (proposed, change)) = (recount(&walk), walk.propose(&mut rng));
                    walk.take(proposed);
                    prop_assert_eq!(recount(&walk) - before, change);
                    prop_assert_eq!(walk.cost(), walk.board().cost(Rules::Classic));
                }
            }
        }
    }
}
