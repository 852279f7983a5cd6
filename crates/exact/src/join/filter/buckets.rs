//! Cuts the held placements into blocks that each have some diagonals in common.
//!
//! The more diagonals a block shares, the fewer streamed placements have to be tested against it.
//! The method is greedy. It adds the commonest diagonal to those that are shared, for as long as
//! enough placements are left to fill a block.

use std::cmp::Reverse;

use super::index::{LongDiagonals, long_diagonals};
use crate::join::half::Held;
use crate::join::lines::ones;
use crate::join::panels::{NIBBLE, NIBBLES};
use crate::join::slices::{Block, LANES};

/// A block of held placements that all have a queen on each of the `shared` diagonals.
#[derive(Debug)]
pub(in crate::join) struct Bucket {
    pub(super) shared: LongDiagonals,
    pub(in crate::join) block: Block,
    /// The group of each nibble.
    pub(in crate::join) groups: [u16; NIBBLES],
}

/// Stands for an empty lane that fills up a group's last nibble. It has every diagonal, so it can
/// go in any bucket.
const PADDING: u64 = u64::MAX;

/// How many of the longest diagonals decide the order of the placements in a group.
const VERY_LONG_DIAGONALS: u32 = 16;

/// A diagonal is chosen from a sample of the groups. The sample has about two blocks of placements,
/// and at least this many groups. A poor choice only costs time.
const SAMPLED_PLACEMENTS: usize = 2 * LANES;
const FEWEST_SAMPLED_GROUPS: usize = 16;

/// Some held placements, each as the set of its diagonals, group after group.
#[derive(Default)]
struct Pool {
    diagonals: Vec<u64>,
    groups: Vec<Group>,
}

/// Where a group is in [`Pool::diagonals`].
#[derive(Clone, Copy)]
struct Group {
    number: u16,
    start: usize,
    len: usize,
}

/// Each bucket in turn shares as many diagonals as the remaining placements allow.
pub(in crate::join) fn into_buckets(held: &Held) -> impl Iterator<Item = Bucket> {
    let mut remaining = Pool::of(held);
    // The placements that are on all the shared diagonals, and those that are on one more too.
    let mut chosen = Pool::default();
    let mut narrower = Pool::default();
    std::iter::from_fn(move || {
        if remaining.groups.is_empty() {
            return None;
        }
        let mut shared = 0;
        loop {
            let pool = if shared == 0 { &remaining } else { &chosen };
            let Some(diagonal) = pool.commonest_diagonal(!shared) else { break };
            narrower.select(pool, diagonal);
            if narrower.nibbles() < remaining.nibbles().min(NIBBLES) {
                break;
            }
            shared |= diagonal;
            std::mem::swap(&mut chosen, &mut narrower);
        }
        Some(remaining.take(shared))
    })
}

impl Pool {
    fn of(held: &Held) -> Self {
        let mut pool = Self::default();
        for (number, &columns) in (0..).zip(&held.columns) {
            let start = pool.diagonals.len();
            pool.diagonals.extend(held.group(columns));
            // A placement on many of the longest diagonals will still find a bucket late. So it
            // goes last, and the others get the first chance.
            pool.diagonals[start..].sort_by_cached_key(|&diagonals| {
                (diagonals >> (u64::BITS - VERY_LONG_DIAGONALS)).count_ones()
            });
            pool.diagonals.resize(pool.diagonals.len().next_multiple_of(NIBBLE), PADDING);
            pool.groups.push(Group { number, start, len: pool.diagonals.len() - start });
        }
        pool
    }

    fn members(&self, group: &Group) -> &[u64] {
        &self.diagonals[group.start..][..group.len]
    }

    fn nibbles(&self) -> usize {
        self.groups.iter().map(|group| group.len / NIBBLE).sum()
    }

    /// Of the `allowed` diagonals, the one on which a sample of the groups fills the most nibbles.
    fn commonest_diagonal(&self, allowed: LongDiagonals) -> Option<LongDiagonals> {
        let step = (self.nibbles() * NIBBLE).div_ceil(SAMPLED_PLACEMENTS);
        let step = step.min(self.groups.len() / FEWEST_SAMPLED_GROUPS).max(1);
        let mut nibbles = [0; LongDiagonals::BITS as usize];
        for group in self.groups.iter().step_by(step) {
            let mut queens = [0_u32; LongDiagonals::BITS as usize];
            for &diagonals in self.members(group) {
                for (diagonal, queens) in queens.iter_mut().enumerate() {
                    *queens += u32::from(long_diagonals(diagonals) & 1 << diagonal != 0);
                }
            }
            for (sum, queens) in nibbles.iter_mut().zip(queens) {
                *sum += queens / NIBBLE as u32;
            }
        }
        let commonest = ones(allowed.into()).max_by_key(|&diagonal| nibbles[diagonal as usize])?;
        Some(1 << commonest)
    }

    /// Becomes the part of `pool` that is on `diagonal`, less the groups that cannot fill a nibble.
    fn select(&mut self, pool: &Self, diagonal: LongDiagonals) {
        self.diagonals.resize(pool.diagonals.len(), 0);
        self.groups.clear();
        let mut start = 0;
        for group in &pool.groups {
            let mut len = 0;
            for &diagonals in pool.members(group) {
                self.diagonals[start + len] = diagonals;
                len += usize::from(long_diagonals(diagonals) & diagonal != 0);
            }
            if len >= NIBBLE {
                self.groups.push(Group { start, len, ..*group });
                start += len;
            }
        }
    }

    /// Removes a block's worth of the placements that are on all the `shared` diagonals.
    fn take(&mut self, shared: LongDiagonals) -> Bucket {
        let mut bucket = Bucket { shared, block: Block::EMPTY, groups: [0; NIBBLES] };
        let has_shared = |diagonals: u64| long_diagonals(diagonals) & shared == shared;
        let mut lane = 0;
        // The last nibbles of a group have the least in common. So the largest groups go first, and
        // none is left with many.
        self.groups.sort_unstable_by_key(|group| Reverse(group.len));
        for group in &mut self.groups {
            let members = &mut self.diagonals[group.start..][..group.len];
            let available = members.iter().filter(|&&diagonals| has_shared(diagonals)).count();
            let end = LANES.min(lane + available / NIBBLE * NIBBLE);
            if end == lane {
                continue;
            }
            // The members that are not taken move up, and become the whole group.
            group.len = 0;
            for index in 0..members.len() {
                let diagonals = members[index];
                if lane < end && has_shared(diagonals) {
                    bucket.groups[lane / NIBBLE] = group.number;
                    if diagonals != PADDING {
                        bucket.block.insert(lane, diagonals);
                    }
                    lane += 1;
                } else {
                    members[group.len] = diagonals;
                    group.len += 1;
                }
            }
        }
        self.groups.retain(|group| group.len > 0);
        bucket
    }
}
