//! The memory that a count needs: an upper bound, and a likely value.
//!
//! This is the upper bound. [`Counter::memory`](crate::Counter::memory) adds 64 MiB to it, and 8
//! MiB for each thread.
//!
//! | n | Tasks | Shared, MiB | Each thread, MiB |
//! |---:|---:|---:|---:|
//! | 16 | 128 | 64 | 14 |
//! | 18 | 256 | 125 | 14 |
//! | 20 | 656 | 249 | 14 |
//! | 22 | 1,955 | 644 | 62 |
//! | 24 | 6,363 | 644 | 343 |
//! | 26 | 22,429 | 644 | 2,020 |

use super::lines::{LineSet, Parity};
use super::panels::PANEL;
use super::placements::Placement;

/// The most bytes that the [cache](super::cache) keeps. That is room for every list up to n = 22.
pub(super) const CACHE_BUDGET: u64 = 640 << 20;

/// The tasks, the empty cache and a worker's lookup tables each need less than this.
const FIXED_BYTES: u64 = 4 << 20;

const PLACEMENT_BYTES: u64 = size_of::<Placement>() as u64;

/// What a worker needs for each placement of the longest list.
///
/// It has four lists at 8 bytes for each placement, and it may be making a fifth at 32. It turns
/// two of them into bit slices at under 16, and sorts one at 16. The sparse method filters one
/// through levels that each have half the length of the last. That is under 160 in all, and a `Vec`
/// may have room for twice what it holds.
const WORKER_BYTES_PER_PLACEMENT: u64 = 320;

/// The most bytes that all workers share.
pub(super) fn shared(n: u32) -> u64 {
    let shapes_of_quarter = u64::from(1 + n % 2);
    let lists = shapes_of_quarter << Parity::Odd.lines(n);
    let group_starts = 8 << Parity::Even.lines(n);
    let list_bytes = PLACEMENT_BYTES * longest_list(n) + group_starts;
    FIXED_BYTES + CACHE_BUDGET.min(lists * list_bytes)
}

/// The most bytes that one worker needs for itself.
pub(super) fn per_worker(n: u32) -> u64 {
    FIXED_BYTES + 2 * two_matrices(n) + WORKER_BYTES_PER_PLACEMENT * longest_list(n)
}

/// What a worker is likely to use at its peak. This leaves out the spare room of each `Vec`.
pub(super) fn likely_per_worker(n: u32, bytes_of_largest_list: u64) -> u64 {
    two_matrices(n) + WORKER_BYTES_PER_PLACEMENT / 2 * bytes_of_largest_list / PLACEMENT_BYTES
}

fn two_matrices(n: u32) -> u64 {
    let side = Parity::Even.lines(n);
    // A list has the most groups when it uses half of the columns. A matrix is padded to whole
    // panels.
    let groups = (LineSet::choose(side / 2, side).count() + PANEL) as u64;
    2 * groups * groups * size_of::<u16>() as u64
}

/// No list of an `n` × `n` board has more placements than this.
///
/// The formula is not a theorem. It is a curve that lies above the true lengths, and the tests
/// below check that for the largest quarter of each size.
fn longest_list(n: u32) -> u64 {
    6_u64.pow(Parity::Even.lines(n).max(10)) / 2000
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::join::Join;
    use crate::join::placements::Placements;
    use crate::join::quarter::{Colour, Quarter};

    fn assert_no_list_is_longer(n: u32) {
        let quarter = Quarter::new(n, Colour::Dark, Parity::Even);
        for rows in LineSet::all(quarter.height()).filter(|&rows| rows <= rows.reversed()) {
            let list = Placements::new(quarter, rows);
            let len: usize =
                LineSet::all(quarter.width()).map(|lines| list.group(lines).len()).sum();
            assert!(len as u64 <= longest_list(n), "n = {n}, {rows:?}");
        }
    }

    #[test]
    fn no_list_is_longer_than_its_bound() {
        assert_no_list_is_longer(20);
    }

    #[test]
    #[ignore = "makes billions of placements"]
    fn no_list_is_longer_than_its_bound_on_the_largest_boards() {
        (22..=Join::MAX_N).step_by(2).for_each(assert_no_list_is_longer);
    }
}
