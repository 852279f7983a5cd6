//! Sorts the held placements into nested buckets, for the [sparse](super::sparse) method.
//!
//! All the placements in a *bucket* have a queen on certain diagonals. A streamed placement with a
//! queen on one of those cannot fit with any of them, so it skips the whole bucket. A large bucket
//! is split into smaller ones that share further diagonals, until each is one block.

use super::half::Held;
use super::lines::ones;
use super::slices::{Block, LANES, WORD_LANES, WORDS};

/// The most placements that are looked at to choose a diagonal. A poor choice only costs time, so a
/// sample is enough.
const SAMPLE: usize = 256;

#[derive(Debug)]
pub(super) struct BucketTree {
    /// The diagonals that all its placements occupy, without those of the buckets around it.
    pub(super) shared: u64,
    pub(super) contents: Contents,
}

#[derive(Debug)]
pub(super) enum Contents {
    Buckets(Vec<BucketTree>),
    Block { block: Box<Block>, group_of_lane: Box<[u16; LANES]> },
}

/// A held placement.
#[derive(Clone, Copy)]
struct Entry {
    diagonals: u64,
    group: u16,
}

impl BucketTree {
    /// Sorts `held` by the `usable` diagonals, which are those in a streamed placement's tag.
    pub(super) fn new(held: &Held, usable: u64) -> Self {
        let mut entries = Vec::new();
        for (group, &columns) in (0..).zip(&held.columns) {
            entries.extend(held.group(columns).map(|diagonals| Entry { diagonals, group }));
        }
        Self::of(&mut entries, usable)
    }

    fn of(mut entries: &mut [Entry], usable: u64) -> Self {
        let shared = entries.iter().fold(usable, |shared, entry| shared & entry.diagonals);
        if entries.len() <= LANES {
            return Self { shared, contents: block_of(entries) };
        }

        let unshared = usable & !shared;
        let mut buckets = Vec::new();
        while !entries.is_empty() {
            let on_diagonal = move_commonest_diagonal_to_front(entries, unshared);
            // A bucket takes whole blocks only. What is left over can join a later bucket.
            let blocks = (on_diagonal / LANES).max(1);
            let (taken, rest) = entries.split_at_mut(entries.len().min(blocks * LANES));
            buckets.push(Self::of(taken, unshared));
            entries = rest;
        }
        Self { shared, contents: Contents::Buckets(buckets) }
    }
}

fn block_of(entries: &[Entry]) -> Contents {
    let mut block = Box::new(Block::EMPTY);
    let mut group_of_lane = Box::new([0; LANES]);
    for (index, entry) in entries.iter().enumerate() {
        // Neighbours often fit with the same streamed placement. They go to different words,
        // because a word is quickest to read when only one of its lanes fits.
        let lane = index % WORDS * WORD_LANES + index / WORDS;
        block.insert(lane, entry.diagonals);
        group_of_lane[lane] = entry.group;
    }
    Contents::Block { block, group_of_lane }
}

/// Finds the `usable` diagonal that the most entries occupy, and moves those entries to the front.
/// Returns how many they are.
fn move_commonest_diagonal_to_front(entries: &mut [Entry], usable: u64) -> usize {
    let mut queens_on = [0_u32; u64::BITS as usize];
    for entry in entries.iter().step_by(entries.len().div_ceil(SAMPLE)) {
        for diagonal in ones(entry.diagonals & usable) {
            queens_on[diagonal as usize] += 1;
        }
    }
    let Some(commonest) = ones(usable).max_by_key(|&diagonal| queens_on[diagonal as usize]) else {
        return 0;
    };
    // Every entry is swapped, so that the loop has no branch to mispredict.
    let mut moved = 0;
    for index in 0..entries.len() {
        let is_on_diagonal = entries[index].diagonals >> commonest & 1;
        entries.swap(index, moved);
        moved += is_on_diagonal as usize;
    }
    moved
}
