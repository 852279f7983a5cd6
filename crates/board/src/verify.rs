//! The verifier, which decides whether a board is a solution.
//!
//! It reads only the board, and shares no state with any solver. So a mistake in the counters of a
//! solver cannot make a wrong board pass.

use crate::{BoardView, Problem, Rules, Size};

impl Problem {
    /// Whether `board` is a solution: the right size and number of queens, every fixed queen, no
    /// blocked square, and nothing that the rules forbid.
    #[inline(always)]
    pub fn is_solved_by(&self, board: BoardView<'_>) -> bool {
        board.size() == self.size()
            && board.squares().len() == self.queens() as usize
            && has_no_attack(board)
            && self.constraints_hold(board)
            && match self.rules() {
                Rules::Classic => true,
                Rules::NoThreeInLine => board.count_triples() == 0,
            }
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

/// Whether every queen is on the board, and alone on its four lines.
#[inline(always)]
fn has_no_attack(board: BoardView<'_>) -> bool {
    let size = board.size();
    if size.rows() + size.columns() > u64::BITS {
        return has_no_attack_on_large_board(board);
    }
    // Small boards are verified millions of times a second. One word has a bit for each line of a
    // direction, so all the work stays in registers.
    let mut taken = [0_u64; Size::DIRECTIONS];
    for queen in board.squares() {
        if !size.contains(queen) {
            return false;
        }
        for (taken, line) in taken.iter_mut().zip(size.lines_through(queen)) {
            *taken |= 1 << line;
        }
    }
    // If two queens share a line, they set only one bit between them.
    let lines_taken: u32 = taken.map(u64::count_ones).iter().sum();
    lines_taken as usize == Size::DIRECTIONS * board.squares().len()
}

/// The same test with a longer set of bits for each direction. It takes one pass over the queens.
fn has_no_attack_on_large_board(board: BoardView<'_>) -> bool {
    let size = board.size();
    let diagonals = size.rows() + size.columns();
    let bit_set = |lines: u32| vec![0_u64; lines.div_ceil(64) as usize];
    let mut taken = [size.rows(), size.columns(), diagonals, diagonals].map(bit_set);
    let mut shared = 0;
    for queen in board.squares() {
        if !size.contains(queen) {
            return false;
        }
        for (taken, line) in taken.iter_mut().zip(size.lines_through(queen)) {
            let word = &mut taken[line as usize / 64];
            let bit = 1 << (line % 64);
            shared |= *word & bit;
            *word |= bit;
        }
    }
    shared == 0
}
