//! The lists of placements that all threads share.
//!
//! Every task streams lists of the quarters in the odd rows, so those are made on first use and
//! then kept. On an even board all four quarters have the same shape, and the same lists serve the
//! even rows too. When the budget is used up, each further list is made again whenever it is
//! needed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::lines::{LineSet, Parity};
use super::placements::Placements;
use super::quarter::Quarter;

#[derive(Debug)]
pub(super) struct Cache {
    /// The height of the quarters whose lists are kept.
    height: u32,
    /// A slot for each set of rows: first for a square quarter, then for one with an extra column.
    slots: [Vec<OnceLock<Arc<Placements>>>; 2],
    bytes_left: AtomicU64,
}

impl Cache {
    /// An empty cache that keeps at most `budget` bytes.
    pub(super) fn new(n: u32, budget: u64) -> Self {
        let height = Parity::Odd.lines(n);
        let empty = vec![OnceLock::new(); 1 << height];
        Self { height, slots: [empty.clone(), empty], bytes_left: AtomicU64::new(budget) }
    }

    /// The placements in these `rows` of `quarter`.
    pub(super) fn get(&self, quarter: Quarter, rows: LineSet) -> Arc<Placements> {
        if quarter.height() != self.height {
            return Arc::new(Placements::new(quarter, rows));
        }
        let extra_columns = quarter.width() - self.height;
        let slot = &self.slots[extra_columns as usize][rows.index()];
        if let Some(kept) = slot.get() {
            return Arc::clone(kept);
        }
        let list = Arc::new(Placements::new(quarter, rows));
        if self.reserve(list.bytes()) && slot.set(Arc::clone(&list)).is_err() {
            // Another thread has stored the same list in the meantime.
            self.bytes_left.fetch_add(list.bytes(), Relaxed);
        }
        list
    }

    /// Takes `bytes` from the budget, if it still has that many.
    fn reserve(&self, bytes: u64) -> bool {
        self.bytes_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }
}
