//! The greedy start of swap repair: it finds an unused row on free diagonals, 64 rows at a time.
//!
//! The rows are cut into *bands* of 64, which take turns in a random order. One band gives rows to
//! column after column, until none of its rows fits. Neighbouring queens then use neighbouring
//! memory, both here and in the verifier. On a huge board, that saves a cache miss for most queens.

use nqueens_search::{Observer, Rng, Stop, Trial};

use super::diagonals::Diagonals;

/// The bands are shuffled in this many *regions* of neighbouring rows, and the bands of a region
/// take their turns together. That keeps the memory in the cache when each band has few rows left.
/// There are enough regions to spread the queens evenly over the board.
const REGIONS: u32 = 8192;

/// The rows that have no queen yet.
#[derive(Clone, Debug, Default)]
pub(super) struct UnusedRows {
    /// The bands that still have an unused row.
    bands: Vec<Band>,
    /// The first row of each region.
    regions: Vec<u32>,
    /// The index of the band whose turn it is.
    turn: usize,
    /// The rows in a band: 64, or fewer on a smaller board.
    width: u32,
}

#[derive(Clone, Copy, Debug)]
struct Band {
    first_row: u32,
    /// A bit for each of its rows that has no queen.
    unused: u64,
}

impl UnusedRows {
    pub(super) fn reset(&mut self, rows: u32, rng: &mut Rng) {
        let band = |first_row| Band {
            first_row,
            unused: u64::MAX >> 64_u32.saturating_sub(rows - first_row),
        };
        self.bands.clear();
        let region_rows = rows.div_ceil(REGIONS).next_multiple_of(64);
        self.regions.clear();
        self.regions.extend((0..rows).step_by(region_rows as usize));
        rng.shuffle(&mut self.regions);
        for &first_row in &self.regions {
            let earlier = self.bands.len();
            self.bands.extend((first_row..rows.min(first_row + region_rows)).step_by(64).map(band));
            rng.shuffle(&mut self.bands[earlier..]);
        }
        self.turn = 0;
        self.width = rows.min(64);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u32> {
        self.bands.iter().flat_map(|&Band { first_row, unused }| {
            (0..64).filter(move |bit| unused >> bit & 1 == 1).map(move |bit| first_row + bit)
        })
    }

    /// Takes the first row that is not attacked in `column`, if there is one. Within a band, rows
    /// are tried in a circle from a random one.
    #[inline]
    pub(super) fn take_unattacked(
        &mut self,
        column: u32,
        diagonals: &Diagonals,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<Option<u32>, Stop> {
        let origin = trial.rng().below(self.width);
        for _ in 0..self.bands.len() {
            let band = self.bands[self.turn];
            let unused = band.unused.rotate_right(origin);
            let open =
                unused & !diagonals.attacked_from(column, band.first_row).rotate_right(origin);
            // These are the unused rows up to the first open one, or all of them if none is open.
            let tried = unused & (open ^ open.wrapping_sub(1));
            trial.evaluate(tried.count_ones().into())?;
            if open != 0 {
                return Ok(Some(self.take((origin + open.trailing_zeros()) % 64)));
            }
            self.turn = if self.turn + 1 == self.bands.len() { 0 } else { self.turn + 1 };
        }
        Ok(None)
    }

    /// Takes a random row of the current band, whether it is attacked or not.
    pub(super) fn take_any(&mut self, rng: &mut Rng) -> u32 {
        let origin = rng.below(self.width);
        let unused = self.bands[self.turn].unused.rotate_right(origin);
        self.take((origin + unused.trailing_zeros()) % 64)
    }

    #[inline]
    fn take(&mut self, bit: u32) -> u32 {
        let band = &mut self.bands[self.turn];
        let row = band.first_row + bit;
        band.unused ^= 1 << bit;
        if band.unused == 0 {
            self.bands.swap_remove(self.turn);
            if self.turn == self.bands.len() {
                self.turn = 0;
            }
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Problem, Square};
    use nqueens_search::{Budget, Seed, Unobserved};

    use super::*;

    /// Tries the rows one by one, and returns the first that fits and the number tried.
    fn plain_take(unused: &UnusedRows, queens: &[Square], origin: u32) -> (Option<u32>, u64) {
        let (earlier, later) = unused.bands.split_at(unused.turn);
        let rows_of = |&Band { first_row, unused }| {
            let bits = (origin..64).chain(0..origin);
            bits.filter(move |bit| unused >> bit & 1 == 1).map(move |bit| first_row + bit)
        };
        let mut tries = 0;
        let found = later.iter().chain(earlier).flat_map(rows_of).find(|&row| {
            tries += 1;
            !queens.iter().any(|queen| queen.attacks(Square::new(row, queens.len() as u32)))
        });
        (found, tries)
    }

    #[test]
    fn whole_bands_give_the_rows_and_the_tries_of_the_plain_search() {
        for (n, seed) in [1, 8, 63, 64, 65, 128, 500].repeat(5).into_iter().zip(0..) {
            let problem = Problem::square(n).unwrap();
            let budget = Budget::unlimited();
            let mut trial = Trial::new(&problem, Seed::new(seed), &budget, Unobserved);
            let mut unused = UnusedRows::default();
            let mut diagonals = Diagonals::new(problem.strip());
            unused.reset(n, trial.rng());
            let mut queens = Vec::new();
            for column in 0..n {
                let plain = plain_take(&unused, &queens, trial.rng().clone().below(n.min(64)));
                let before = trial.evaluations();
                let found = unused.take_unattacked(column, &diagonals, &mut trial).unwrap();
                assert_eq!((found, trial.evaluations() - before), plain);
                let row = found.unwrap_or_else(|| unused.take_any(trial.rng()));
                diagonals.add(column, row);
                queens.push(Square::new(row, column));
            }
        }
    }

    #[test]
    fn regions_of_several_bands_hold_each_row_once() {
        let mut unused = UnusedRows::default();
        let count = 2 * 64 * REGIONS + 77;
        unused.reset(count, &mut Rng::new(Seed::new(1)));
        let mut rows: Vec<u32> = unused.iter().collect();
        rows.sort_unstable();
        assert!(rows.into_iter().eq(0..count));
    }
}
