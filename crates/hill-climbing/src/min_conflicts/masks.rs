//! Min-conflicts on a plain board of up to 256 rows, without noise. It looks at 64 rows at once.
//!
//! Each other queen attacks at most three squares of a column. So the best row has at most two
//! attackers, and nearly always at most one. For each direction we keep two bit masks: the lines
//! with at least one queen, and those with at least two. A few bit operations on them give the rows
//! with no attacker, and those with one.
//!
//! At n = 8, most of the time goes to waiting: each step needs the result of the last, and the
//! processor cannot predict the random picks. That is why this code avoids branches.

use std::hint::select_unpredictable;

use nqueens_board::Strip;
use nqueens_cpu::Cpu;
use nqueens_search::{Change, Observer, Rng, Stop, Trial};

/// The most rows. Any row or column then fits in a byte.
pub(super) const MAX_ROWS: u32 = 256;

/// Room for the lines of one direction. Indices are taken modulo this power of two. That changes
/// none of them, and it removes the bounds checks.
const LINES: usize = 2 * MAX_ROWS as usize;

#[derive(Debug)]
pub(super) struct Masks {
    strip: Strip,
    cpu: Cpu,
    /// The rows, the rising diagonals and the falling ones.
    directions: [Direction; 3],
    /// The column and the row of each queen that may be attacked, as in a
    /// [`ColumnSet`](crate::column_set::ColumnSet). The row is here to save a load, which the whole
    /// step would wait for.
    suspects: [[u8; 2]; LINES],
    suspect_count: u32,
    is_suspect: [bool; MAX_ROWS as usize],
}

/// The lines of one direction.
#[derive(Clone, Debug)]
struct Direction {
    /// For each line, the low 16 bits count its queens. The high 16 bits are the sum of their
    /// columns, so they give the column of a queen that is alone on the line.
    lines: [u32; LINES],
    /// For each 64 lines, a mask of those with at least one queen, and a mask of those with at
    /// least two.
    taken: [[u64; 2]; LINES / 64 + 1],
}

impl Direction {
    const EMPTY: Self = Self { lines: [0; LINES], taken: [[0; 2]; LINES / 64 + 1] };

    /// Adds a queen if `sign` is 1, and removes it if it is −1.
    #[inline(always)]
    fn count(&mut self, line: usize, column: u32, sign: i32) {
        let before = self.lines[line];
        self.lines[line] = before.wrapping_add_signed(sign * ((column << 16) | 1) as i32);
        let others = (if sign > 0 { before } else { self.lines[line] }) as u16;
        // The first mask changes if there is no other queen, and the second if there is just one.
        for (level, taken) in (0..).zip(&mut self.taken[line / 64]) {
            *taken ^= u64::from(others == level) << (line % 64);
        }
    }

    /// Both masks for the 64 lines from `first` on.
    #[inline(always)]
    fn window(&self, first: usize) -> [u64; 2] {
        let low = self.taken[first % LINES / 64];
        let high = self.taken[first % LINES / 64 + 1];
        let join =
            |low: u64, high: u64| ((u128::from(high) << 64) | u128::from(low)) >> (first % 64);
        [join(low[0], high[0]) as u64, join(low[1], high[1]) as u64]
    }
}

impl Masks {
    pub(super) fn new(strip: Strip) -> Self {
        Self {
            strip,
            cpu: Cpu::detect(),
            directions: [Direction::EMPTY; 3],
            suspects: [[0; 2]; LINES],
            suspect_count: 0,
            is_suspect: [false; MAX_ROWS as usize],
        }
    }

    /// Repairs the `queens` that were loaded, and keeps their `cost` up to date. It never rises.
    /// The error is the reason why the search stopped without a solution.
    pub(super) fn repair(
        &mut self,
        queens: &mut [u32],
        cost: &mut u64,
        patience: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        self.cpu.run(
            #[inline(always)]
            || match self.strip.rows() {
                ..=64 => self.repair_in::<1>(queens, cost, patience, trial),
                65..=128 => self.repair_in::<2>(queens, cost, patience, trial),
                _ => self.repair_in::<4>(queens, cost, patience, trial),
            },
        )
    }

    /// A column's rows take `WORDS` words of 64 bits.
    #[inline(always)]
    fn repair_in<const WORDS: usize>(
        &mut self,
        queens: &mut [u32],
        cost: &mut u64,
        patience: u64,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        let strip = self.strip;
        let rows = self.strip.rows();
        let on_board: [u64; WORDS] = std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(rows.saturating_sub(64 * word as u32))
        });
        let mut idle_steps = 0;
        while *cost > 0 {
            if idle_steps == patience {
                return Err(Stop::LocalMinimum);
            }
            trial.step(rows.into())?;
            // A local copy of the generator stays in registers.
            let mut rng = trial.rng().clone();
            let (index, attackers) = self.pick(&mut rng);
            let [column, from] = self.suspects[index].map(u32::from);
            let to = self.best_row(column, from, attackers, on_board, &mut rng);
            *trial.rng() = rng;
            self.suspects[index][1] = to as u8;
            let gain = attackers - self.shift(queens, column, to);
            *cost -= u64::from(gain);
            idle_steps = select_unpredictable(gain > 0, 0, idle_steps + 1);
            let moved = Change::Move(strip.square(from, column), strip.square(to, column));
            trial.report(if to == from { Change::Stay } else { moved }, strip.view(queens), *cost);
        }
        Ok(())
    }

    /// Counts `queens`, and returns their cost.
    pub(super) fn load(&mut self, queens: &[u32]) -> u64 {
        let used = (self.strip.rows() + self.strip.columns()) as usize;
        for direction in &mut self.directions {
            direction.lines[..used].fill(0);
            direction.taken = Direction::EMPTY.taken;
        }
        for (column, &row) in (0..).zip(queens) {
            self.count(column, row, 1);
        }
        self.suspect_count = 0;
        let mut attacks = 0;
        for (column, &row) in (0..).zip(queens) {
            let attackers = self.through(column, row) as u16 - 3;
            let is_attacked = attackers > 0;
            attacks += u64::from(attackers);
            self.is_suspect[column as usize] = is_attacked;
            self.list_if(is_attacked, column, row);
        }
        attacks / 2
    }

    #[inline(always)]
    fn lines_through(&self, column: u32, row: u32) -> [usize; 3] {
        let falling = row + self.strip.columns() - column;
        [row as usize % LINES, (row + column) as usize % LINES, falling as usize % LINES]
    }

    /// The sum of the entries of a square's three lines. Its low 16 bits count their queens.
    #[inline(always)]
    fn through(&self, column: u32, row: u32) -> u32 {
        let [own_row, own_rising, own_falling] = self.lines_through(column, row);
        let [rows, rising, falling] = &self.directions;
        rows.lines[own_row]
            .wrapping_add(rising.lines[own_rising])
            .wrapping_add(falling.lines[own_falling])
    }

    #[inline(always)]
    fn count(&mut self, column: u32, row: u32, sign: i32) {
        let lines = self.lines_through(column, row);
        for (direction, line) in self.directions.iter_mut().zip(lines) {
            direction.count(line, column, sign);
        }
    }

    #[inline(always)]
    fn suspect(&mut self, column: u32, row: u32) {
        let is_known = std::mem::replace(&mut self.is_suspect[usize::from(column as u8)], true);
        self.list_if(!is_known, column, row);
    }

    /// Adds a suspect if `is_listed`. It writes the entry in either case, which is quicker than a
    /// branch that cannot be predicted.
    #[inline(always)]
    fn list_if(&mut self, is_listed: bool, column: u32, row: u32) {
        self.suspects[self.suspect_count as usize % LINES] = [column as u8, row as u8];
        self.suspect_count += u32::from(is_listed);
    }

    /// Picks a random attacked queen. Returns its place among the suspects, and its number of
    /// attackers.
    #[inline(always)]
    fn pick(&mut self, rng: &mut Rng) -> (usize, u32) {
        let mut count = self.suspect_count;
        loop {
            let index = rng.below(count) as usize % LINES;
            let [column, row] = self.suspects[index];
            let queens_met = self.through(column.into(), row.into()) as u16;
            if queens_met > 3 {
                self.suspect_count = count;
                return (index, u32::from(queens_met) - 3);
            }
            count -= 1;
            self.suspects[index] = self.suspects[count as usize % LINES];
            self.is_suspect[usize::from(column)] = false;
        }
    }

    /// One of the least attacked rows of a column, chosen at random. Its queen is now in `own_row`,
    /// and has these `attackers`.
    #[inline(always)]
    fn best_row<const WORDS: usize>(
        &self,
        column: u32,
        own_row: u32,
        attackers: u32,
        on_board: [u64; WORDS],
        rng: &mut Rng,
    ) -> u32 {
        let [_, first_rising, first_falling] = self.lines_through(column, 0);
        let mut safe = [0; WORDS];
        let mut at_most_one = [0; WORDS];
        for word in 0..WORDS {
            let [row, row_twice] = self.directions[0].taken[word];
            let [rising, rising_twice] = self.directions[1].window(first_rising + 64 * word);
            let [falling, falling_twice] = self.directions[2].window(first_falling + 64 * word);
            let twice_on_one_line = row_twice | rising_twice | falling_twice;
            let on_two_lines = (row & rising) | ((row | rising) & falling);
            // The masks count the queen itself, so its own row has to be added separately.
            let may_stay = attackers == 1 && own_row as usize / 64 == word;
            let own_bit = u64::from(may_stay) << (own_row % 64);
            safe[word] = on_board[word] & !(row | rising | falling);
            at_most_one[word] = (on_board[word] & !(twice_on_one_line | on_two_lines)) | own_bit;
        }
        let has_safe_row = safe.iter().fold(0, |any, word| any | word) != 0;
        let mut best = [0; WORDS];
        for word in 0..WORDS {
            best[word] = select_unpredictable(has_safe_row, safe[word], at_most_one[word]);
        }
        // Rarely, every row has two attackers or more.
        if best == [0; WORDS] {
            for row in 0..self.strip.rows() {
                let own_lines = if row == own_row { 3 } else { 0 };
                let is_best = self.through(column, row) as u16 == 2 + own_lines;
                best[row as usize / 64 % WORDS] |= u64::from(is_best) << (row % 64);
            }
        }

        // Find the word that has the chosen row, and then its bit.
        let mut rank = rng.below(best.iter().map(|word| word.count_ones()).sum());
        let mut first_row = 0;
        let mut ties = best[0];
        for (word, &next_ties) in (1..).zip(&best[1..]) {
            let count = ties.count_ones();
            let is_later = rank >= count;
            first_row = select_unpredictable(is_later, 64 * word, first_row);
            ties = select_unpredictable(is_later, next_ties, ties);
            rank = select_unpredictable(is_later, rank.wrapping_sub(count), rank);
        }
        first_row + self.cpu.nth_bit(ties, rank)
    }

    /// Moves a queen to the row `to`, which may be its own, and returns its attackers there. Those
    /// become suspects.
    #[inline(always)]
    fn shift(&mut self, queens: &mut [u32], column: u32, to: u32) -> u32 {
        let from = std::mem::replace(&mut queens[column as usize], to);
        self.count(column, from, -1);
        let met = self.through(column, to);
        self.count(column, to, 1);
        let attackers = met & 0xffff;
        if attackers > 1 {
            for (other, &row) in (0_u32..).zip(&*queens) {
                if row == to || row.abs_diff(to) == other.abs_diff(column) {
                    self.suspect(other, row);
                }
            }
        } else {
            // The sum of the columns names a single attacker. With none, this adds the moved queen,
            // which is a suspect already.
            let other = select_unpredictable(attackers == 1, met >> 16, column);
            self.suspect(other, queens[other as usize]);
        }
        attackers
    }
}
