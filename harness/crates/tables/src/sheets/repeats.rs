//! Trials, with each distinct row decoded only once.
//!
//! A row of `trials.csv` costs 0.1 to 0.2 µs, which is more than the quickest trials take to run.
//! But quick trials end in few different ways. Apart from the number and the seed, most lines are
//! the same as one shortly before them. So the end of a line is formatted once, and is then copied.

use nqueens_sweep::row::{Row, ShortRow};

use crate::table::Table;

/// The trials that are handled together. Their columns stay in the cache.
const TRIALS_AT_ONCE: usize = 4096;

/// The size of the hash table of recent rows. Quick trials end in far fewer ways than this, so two
/// of those seldom share a slot.
const SLOTS: usize = 1 << 10;

/// Some rows of the table of trials.
#[derive(Debug)]
pub(crate) struct RepeatingTrials<'a> {
    /// The first columns, which differ for every trial.
    pub(crate) own: Table,
    /// The other columns, with a row for each way in which a trial ended.
    pub(crate) shared: Table,
    /// Each trial's row of `shared`.
    pub(crate) places: &'a [u32],
}

/// Takes rows off the front of a block, and lists each distinct one about once.
pub(super) struct DistinctRows {
    pub(super) rows: Vec<Row>,
    /// Each trial's place in `rows`.
    pub(super) places: Vec<u32>,
    slots: Vec<Option<(ShortRow, u32)>>,
}

impl DistinctRows {
    /// With a table that suits so many `trials`.
    pub(super) fn new(trials: u64) -> Self {
        let slots = (trials as usize).next_power_of_two().min(SLOTS);
        Self { rows: Vec::new(), places: Vec::new(), slots: vec![None; slots] }
    }

    /// Replaces its contents with the next rows of `block`, which must hold nothing but rows.
    pub(super) fn take(&mut self, block: &mut &[u8]) {
        self.rows.clear();
        self.places.clear();
        self.slots.fill(None);
        let mut rest = *block;
        while self.places.len() < TRIALS_AT_ONCE {
            let place = self.rows.len() as u32;
            if let Some((short, length)) = ShortRow::peek(rest) {
                let slot = short.hash() as usize & (self.slots.len() - 1);
                match self.slots[slot] {
                    Some((seen, place)) if seen == short => {
                        self.places.push(place);
                        rest = &rest[length..];
                        continue;
                    }
                    _ => self.slots[slot] = Some((short, place)),
                }
            }
            let Some(row) = Row::decode(&mut rest) else { break };
            self.rows.push(row);
            self.places.push(place);
        }
        *block = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_again_whatever_its_length() {
        let mut block = Vec::new();
        let mut expected = Vec::new();
        for trial in 0..10_000_u64 {
            let mut row = Row::default();
            row.steps = trial % 3;
            row.evaluations = 1 << (trial % 64);
            row.nanoseconds = 1 << (trial % 4 * 11);
            row.encode(&mut block);
            expected.push((row.steps, row.evaluations, row.nanoseconds));
        }

        let mut distinct = DistinctRows::new(10_000);
        let mut rest = block.as_slice();
        let mut found = Vec::new();
        let mut decoded = 0;
        while !rest.is_empty() {
            distinct.take(&mut rest);
            decoded += distinct.rows.len();
            let rows = distinct.places.iter().map(|&place| distinct.rows[place as usize]);
            found.extend(rows.map(|row| (row.steps, row.evaluations, row.nanoseconds)));
        }
        assert_eq!(found, expected);
        assert!(decoded < 5000, "{decoded}");
    }
}
