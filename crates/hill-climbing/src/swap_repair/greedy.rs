//! Finds unused rows on free diagonals, 64 rows at a time.
//!
//! The rows are cut into bands, which take turns in a random order. A band serves column after
//! column until none of its rows fits, so that neighbouring queens share their cache lines, both
//! here and in the verifier.

use nqueens_search::{Observer, Rng, Stop, Trial};

use super::diagonals::Diagonals;

/// The rows that have no queen yet.
#[derive(Clone, Debug, Default)]
pub(super) struct UnusedRows {
    /// None of them is empty.
    bands: Vec<Band>,
    turn: usize,
}

#[derive(Clone, Copy, Debug)]
struct Band {
    first_row: u32,
    unused: u64,
}

impl UnusedRows {
    pub(super) fn reset(&mut self, rows: u32, rng: &mut Rng) {
        let band = |first_row| Band {
            first_row,
            unused: u64::MAX >> 64_u32.saturating_sub(rows - first_row),
        };
        self.bands.clear();
        self.bands.extend((0..rows).step_by(64).map(band));
        rng.shuffle(&mut self.bands);
        self.turn = 0;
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
        let origin = trial.rng().below(64);
        for _ in 0..self.bands.len() {
            let band = self.bands[self.turn];
            let unused = band.unused.rotate_right(origin);
            let open =
                unused & !diagonals.attacked_from(column, band.first_row).rotate_right(origin);
            let tried = unused & (open ^ open.wrapping_sub(1));
            trial.evaluate(tried.count_ones().into())?;
            if open != 0 {
                return Ok(Some(self.take((origin + open.trailing_zeros()) % 64)));
            }
            self.turn = if self.turn + 1 == self.bands.len() { 0 } else { self.turn + 1 };
        }
        Ok(None)
    }

    pub(super) fn take_any(&mut self, rng: &mut Rng) -> u32 {
        let origin = rng.below(64);
        self.take(
            (origin + self.bands[self.turn].unused.rotate_right(origin).trailing_zeros()) % 64,
        )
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
