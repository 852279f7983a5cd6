//! Sorts placements so that most of the pairs that clash are never tested.

use super::half::Held;
use super::lines::ones;
use super::slices::{Block, LANES, WORDS};

/// The held placements, sorted into buckets by the diagonals that they have in common.
/// A streamed placement with a queen on one of those never meets the bucket.
#[derive(Debug)]
pub(super) struct Bucket {
    /// The diagonals common to this bucket, beyond those of the buckets around it.
    pub(super) shared: u64,
    pub(super) contents: Contents,
}

#[derive(Debug)]
pub(super) enum Contents {
    Buckets(Vec<Bucket>),
    /// One block, with the group of each lane.
    Block(Box<Block>, Box<[u16; LANES]>),
}

#[derive(Clone, Copy)]
struct Entry {
    diagonals: u64,
    group: u16,
}

impl Bucket {
    /// Sorts `held` by the diagonals in `usable`: those that a streamed placement is tagged with.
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
            let mut block = Box::new(Block::EMPTY);
            let mut groups = Box::new([0; LANES]);
            for (i, entry) in entries.iter().enumerate() {
                // Neighbours tend to fit the same placements, and a word is quickest to read when
                // only one of its lanes does.
                let lane = i % WORDS * 16 + i / WORDS;
                block.insert(lane, entry.diagonals);
                groups[lane] = entry.group;
            }
            return Self { shared, contents: Contents::Block(block, groups) };
        }

        let mut buckets = Vec::new();
        while !entries.is_empty() {
            // Whole blocks only: what is left over loses nothing by joining a later bucket.
            let len = (gather(entries, usable & !shared) / LANES).max(1) * LANES;
            let (taken, rest) = entries.split_at_mut(len.min(entries.len()));
            buckets.push(Self::of(taken, usable & !shared));
            entries = rest;
        }
        Self { shared, contents: Contents::Buckets(buckets) }
    }
}

/// Moves the entries on the busiest `usable` diagonal to the front, and says how many they are.
fn gather(entries: &mut [Entry], usable: u64) -> usize {
    const SAMPLE: usize = 256;
    let mut queens = [0_u32; 64];
    for entry in entries.iter().step_by(entries.len().div_ceil(SAMPLE)) {
        ones(entry.diagonals & usable).for_each(|diagonal| queens[diagonal as usize] += 1);
    }
    let Some(busiest) = ones(usable).max_by_key(|&diagonal| queens[diagonal as usize]) else {
        return 0;
    };
    let mut gathered = 0;
    for i in 0..entries.len() {
        let on_it = entries[i].diagonals >> busiest & 1;
        entries.swap(i, gathered);
        gathered += on_it as usize;
    }
    gathered
}
