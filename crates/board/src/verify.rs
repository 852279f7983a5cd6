//! The verifier. It reads only the board, and shares no state with any solver.

use crate::{BoardView, Problem, Rules};

impl Problem {
    /// Whether `board` is a solution: the right size and number of queens, every fixed queen, no
    /// blocked square, and nothing that the rules forbid.
    #[inline]
    pub fn is_solved_by(&self, board: BoardView<'_>) -> bool {
        board.size() == self.size()
            && board.squares().len() == self.queens() as usize
            && is_peaceful(board)
            && self.constraints_hold(board)
            && (self.rules() == Rules::Classic || board.count_triples() == 0)
    }

    #[inline]
    fn constraints_hold(&self, board: BoardView<'_>) -> bool {
        let count_among = |sorted: &[_]| match sorted {
            [] => 0,
            _ => board.squares().filter(|queen| sorted.binary_search(queen).is_ok()).count(),
        };
        count_among(self.fixed()) == self.fixed().len() && count_among(self.blocked()) == 0
    }
}

/// Whether every queen is on the board, and alone on her four lines.
fn is_peaceful(board: BoardView<'_>) -> bool {
    let size = board.size();
    if board.check_bounds().is_err() {
        return false;
    }
    let lines = size.rows() as usize + size.columns() as usize;
    if lines > u64::BITS as usize {
        let mut taken = vec![0_u64; lines.div_ceil(64)];
        return (0..4).all(|direction| is_peaceful_along(board, direction, &mut taken));
    }
    // Small boards are verified millions of times a second, so they stay in registers.
    let (mut taken, mut shared) = ([0_u64; 4], 0);
    for queen in board.squares() {
        for (taken, line) in taken.iter_mut().zip(size.lines_through(queen)) {
            shared |= *taken & 1 << line;
            *taken |= 1 << line;
        }
    }
    shared == 0
}

/// One direction at a time keeps the bit set small enough for the cache.
fn is_peaceful_along(board: BoardView<'_>, direction: usize, taken: &mut [u64]) -> bool {
    taken.fill(0);
    for queen in board.squares() {
        let line = board.size().lines_through(queen)[direction];
        taken[line as usize / 64] |= 1 << (line % 64);
    }
    taken.iter().map(|word| word.count_ones() as usize).sum::<usize>() == board.squares().len()
}
