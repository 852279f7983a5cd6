//! The climber that a student writes, with or without a usual mistake. It shares only its random
//! numbers with ours, and some of its mistakes are not among those that the audit simulates.

use nqueens_search::{Rng, Seed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    UncheckedDiagonal,
    UncheckedRows,
    /// `range(n - 1)` for the rows, and `range(1, n)`.
    LastRowSkipped,
    FirstRowSkipped,
    LastColumnSkipped,
    FirstOfTies,
    CountNeverReset,
    StayingPut,
    MostSteps(u64),
    /// It gives up at the first plateau, or when one attack is left.
    StopsOnPlateau,
    StopsAtCostOne,
    StartsWithPermutation,
    /// It starts on this many rows only.
    StartsOnRows(usize),
    SameStart,
    SameSeed,
    /// It seeds each trial from a clock that ticks once in this many.
    SeedFromClock(u64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain {
    pub(crate) n: usize,
    pub(crate) random_ties: bool,
    pub(crate) limit: u64,
    pub(crate) mistake: Option<Mistake>,
}

pub(crate) struct PlainTrial {
    pub(crate) solved: bool,
    pub(crate) steps: u64,
    pub(crate) board: Vec<usize>,
}

impl Plain {
    /// The trials of one file.
    pub(crate) fn trials(self, file: u64) -> impl Iterator<Item = PlainTrial> {
        let seed = 1_000_003 * (file + 7);
        let mut rng = Rng::new(Seed::new(seed));
        (0..).map(move |trial| {
            match self.mistake {
                Some(Mistake::SameSeed) => rng = Rng::new(Seed::new(seed)),
                Some(Mistake::SeedFromClock(period)) => {
                    rng = Rng::new(Seed::new(seed + trial / period))
                }
                _ => {}
            }
            let start = match self.mistake {
                Some(Mistake::SameStart) => self.start(&mut Rng::new(Seed::new(seed))),
                _ => self.start(&mut rng),
            };
            self.climb(start, &mut rng)
        })
    }

    fn has(self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn start(self, rng: &mut Rng) -> Vec<usize> {
        let mut board: Vec<usize> = (0..self.n).collect();
        match self.mistake {
            Some(Mistake::StartsWithPermutation) => rng.shuffle(&mut board),
            Some(Mistake::StartsOnRows(rows)) => {
                board.fill_with(|| rng.below(rows as u32) as usize)
            }
            _ => board.fill_with(|| rng.below(self.n as u32) as usize),
        }
        board
    }

    fn climb(self, mut board: Vec<usize>, rng: &mut Rng) -> PlainTrial {
        let mut steps = 0;
        let mut sideways = 0;
        loop {
            let (cost, change, best) = self.scan(&board);
            let gives_up = self.has(Mistake::MostSteps(steps))
                || (self.has(Mistake::StopsAtCostOne) && cost == 1)
                || (change == 0 && (sideways == self.limit || self.has(Mistake::StopsOnPlateau)));
            if cost == 0 || change > 0 || gives_up {
                return PlainTrial { solved: cost == 0, steps, board };
            }
            if change == 0 {
                sideways += 1;
            } else if !self.has(Mistake::CountNeverReset) {
                sideways = 0;
            }
            let is_random = self.random_ties && !self.has(Mistake::FirstOfTies);
            let (column, row) =
                best[if is_random { rng.below(best.len() as u32) as usize } else { 0 }];
            board[column] = row;
            steps += 1;
        }
    }

    /// The cost, the least change in it, and the moves that make that change.
    fn scan(self, board: &[usize]) -> (i32, i32, Vec<(usize, usize)>) {
        let n = self.n;
        let sees_rising = i32::from(!self.has(Mistake::UncheckedDiagonal));
        let sees_rows = i32::from(!self.has(Mistake::UncheckedRows));
        let tried_rows = usize::from(self.has(Mistake::FirstRowSkipped))
            ..n - usize::from(self.has(Mistake::LastRowSkipped));
        let tried_columns = n - usize::from(self.has(Mistake::LastColumnSkipped));
        let may_stay = self.has(Mistake::StayingPut);
        let mut rows = [0; 32];
        let mut falling = [0; 32];
        let mut rising = [0; 32];
        for (column, &row) in board.iter().enumerate() {
            rows[row] += sees_rows;
            falling[row + n - column] += 1;
            rising[row + column] += sees_rising;
        }
        let mut all_attacks = 0;
        let mut least = i32::MAX;
        let mut best = Vec::new();
        for (column, &from) in board.iter().enumerate() {
            let queens = |row: usize| rows[row] + falling[row + n - column] + rising[row + column];
            let attacks = queens(from) - 1 - sees_rows - sees_rising;
            all_attacks += attacks;
            for row in tried_rows.clone() {
                if (row == from && !may_stay) || column >= tried_columns {
                    continue;
                }
                let change = if row == from { 0 } else { queens(row) - attacks };
                if change < least {
                    least = change;
                    best.clear();
                }
                if change == least {
                    best.push((column, row));
                }
            }
        }
        (all_attacks / 2, least, best)
    }
}
