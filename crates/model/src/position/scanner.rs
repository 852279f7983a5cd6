//! The two long loops of a min-conflicts step: finding a column's best row, and finding a queen's
//! attackers.
//!
//! On a large board they take nearly all the time. Each goes through the board in blocks. A first
//! pass over a block has no branches, so the compiler turns it into vector code. Only a block that
//! matters gets a second look.

use std::ops::Range;

use nqueens_board::Square;
use nqueens_cpu::Cpu;
use nqueens_search::Rng;

/// The rows or columns in a block. It is long enough for vector code to pay, and short enough that
/// a second look at one block costs little.
const BLOCK: usize = 256;

/// Runs the passes on the widest vectors that the processor has.
#[derive(Debug)]
pub(super) struct Scanner {
    cpu: Cpu,
    /// The blocks that hold the lowest score.
    ties: Vec<Ties>,
}

/// The rows of one block that have the lowest score.
#[derive(Clone, Copy, Debug)]
struct Ties {
    first_row: usize,
    count: u32,
}

impl Scanner {
    pub(super) fn new() -> Self {
        Self { cpu: Cpu::detect(), ties: Vec::new() }
    }

    /// One of the rows with the lowest score, chosen at random. `scores` gives those of a range of
    /// rows.
    #[inline]
    pub(super) fn lowest<I: Iterator<Item = u32>>(
        &mut self,
        rows: usize,
        scores: impl Fn(Range<usize>) -> I,
        rng: &mut Rng,
    ) -> u32 {
        let block = |first_row: usize| scores(first_row..rows.min(first_row + BLOCK));
        let ties = &mut self.ties;
        let lowest = self.cpu.run(
            #[inline(always)]
            || {
                let mut lowest = u32::MAX;
                for first_row in (0..rows).step_by(BLOCK) {
                    let lowest_here = block(first_row).fold(u32::MAX, u32::min);
                    if lowest_here < lowest {
                        lowest = lowest_here;
                        ties.clear();
                    }
                    if lowest_here == lowest {
                        let count =
                            block(first_row).map(|score| u32::from(score == lowest_here)).sum();
                        ties.push(Ties { first_row, count });
                    }
                }
                lowest
            },
        );

        let mut rank = rng.below(ties.iter().map(|block| block.count).sum());
        let mut chosen = 0;
        while rank >= ties[chosen].count {
            rank -= ties[chosen].count;
            chosen += 1;
        }
        // To count the rows before the chosen one needs no branch. To stop at it would.
        let first_row = ties[chosen].first_row;
        let mut ties_seen = 0;
        let mut rows_before = 0;
        for score in block(first_row) {
            ties_seen += u32::from(score == lowest);
            rows_before += u32::from(ties_seen <= rank);
        }
        first_row as u32 + rows_before
    }

    /// Calls `visit` with each column whose queen shares a row or a diagonal with `square`.
    #[inline]
    pub(super) fn attackers(&self, queens: &[u32], square: Square, mut visit: impl FnMut(u32)) {
        let attacks = move |column: u32, row: u32| {
            let run = column.wrapping_sub(square.column);
            let rise = row.wrapping_sub(square.row);
            (rise == 0) | (rise == run) | (rise == run.wrapping_neg())
        };
        self.cpu.run(
            #[inline(always)]
            || {
                for (first, block) in (0..).step_by(BLOCK).zip(queens.chunks(BLOCK)) {
                    let queens = || (first..).zip(block);
                    let count: u32 =
                        queens().map(|(column, &row)| u32::from(attacks(column, row))).sum();
                    if count == 0 {
                        continue;
                    }
                    for (column, &row) in queens() {
                        if attacks(column, row) {
                            visit(column);
                        }
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use nqueens_search::Seed;

    use super::*;

    const LENGTHS: [usize; 9] = [1, 2, 8, 33, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK, 2001];

    fn scanners() -> [Scanner; 2] {
        [Scanner::new(), Scanner { cpu: Cpu::PORTABLE, ..Scanner::new() }]
    }

    fn random_values(length: usize, bound: u32, seed: u64) -> Vec<u32> {
        let mut values = vec![0; length];
        Rng::new(Seed::new(seed)).fill_below(bound, &mut values);
        values
    }

    fn plain_lowest(scores: &[u32], rng: &mut Rng) -> u32 {
        let lowest = scores.iter().min().unwrap();
        let ties: Vec<usize> = (0..scores.len()).filter(|&row| scores[row] == *lowest).collect();
        ties[rng.below(ties.len() as u32) as usize] as u32
    }

    #[test]
    fn every_scanner_picks_the_row_that_the_plain_scan_picks() {
        for mut scanner in scanners() {
            for (length, seed) in
                LENGTHS.into_iter().flat_map(|length| (0..60).map(move |seed| (length, seed)))
            {
                let scores = random_values(length, [1, 4, 500][seed as usize % 3], seed);
                let rng = || Rng::new(Seed::new(seed + 1000));
                let row = scanner.lowest(length, |rows| scores[rows].iter().copied(), &mut rng());
                assert_eq!(row, plain_lowest(&scores, &mut rng()), "{length} rows, seed {seed}");
            }
        }
    }

    #[test]
    fn every_scanner_finds_exactly_the_attackers() {
        for scanner in scanners() {
            for length in LENGTHS {
                let queens = random_values(length, length as u32, 1);
                let squares = || (0..).zip(&queens).map(|(column, &row)| Square::new(row, column));
                for queen in squares().step_by(7) {
                    let mut found = Vec::new();
                    scanner.attackers(&queens, queen, |column| found.push(column));
                    let plain = squares().filter(|&other| other == queen || other.attacks(queen));
                    assert_eq!(found, plain.map(|other| other.column).collect::<Vec<_>>());
                }
            }
        }
    }
}
