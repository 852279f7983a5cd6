//! The boards of one size, grouped by cost. The boards of one cost are a level.
//!
//! Eight queens have almost 17 million boards, so only one byte is kept for each: its cost. The
//! list of a level's boards is made when it is needed.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::space::{Space, UNLISTED};

/// The boards that one word of bits describes.
const WORD: usize = u64::BITS as usize;

pub(crate) struct Levels<S: Space> {
    pub(crate) space: S,
    highest_cost: u8,
    /// The cost of the board at each index.
    costs: Vec<u8>,
    /// A bit for each index, which is set if its board [represents](Space::is_representative) its
    /// reflections.
    representatives: Vec<u64>,
    /// How many representatives come before each word of `representatives`.
    representatives_before: Vec<u32>,
}

impl<S: Space> Levels<S> {
    fn new(n: usize) -> Self {
        let space = S::new(n);
        let costs = space.costs();
        let representatives_in = |(word, costs): (usize, &[u8])| {
            let mut bits = 0;
            for (bit, &cost) in costs.iter().enumerate() {
                let is_representative =
                    cost != UNLISTED && space.is_representative(space.board(word * WORD + bit));
                bits |= u64::from(is_representative) << bit;
            }
            bits
        };
        let representatives: Vec<u64> =
            costs.par_chunks(WORD).enumerate().map(representatives_in).collect();
        let mut representatives_before = vec![0];
        for (word, bits) in representatives.iter().enumerate() {
            representatives_before.push(representatives_before[word] + bits.count_ones());
        }
        let highest_cost = (n * (n - 1) / 2) as u8;
        Self { space, highest_cost, costs, representatives, representatives_before }
    }

    /// The cost when every pair of queens attack each other.
    pub(crate) fn highest_cost(&self) -> u8 {
        self.highest_cost
    }

    /// One more than the largest index of a board.
    pub(crate) fn index_count(&self) -> usize {
        self.costs.len()
    }

    pub(crate) fn representative_count(&self) -> usize {
        self.representatives_before[self.representatives.len()] as usize
    }

    /// Every board of this `cost`, in the order of their indices.
    pub(crate) fn boards(&self, cost: u8) -> Vec<S::Board> {
        self.select(cost, |_| u64::MAX)
    }

    /// The boards of this `cost` that represent their reflections, in the order of their indices.
    pub(crate) fn representatives(&self, cost: u8) -> Vec<S::Board> {
        self.select(cost, |word| self.representatives[word])
    }

    /// `wanted` gives a bit for each index of a word.
    fn select(&self, cost: u8, wanted: impl Fn(usize) -> u64) -> Vec<S::Board> {
        let mut boards = Vec::new();
        for (word, costs) in self.costs.chunks(WORD).enumerate() {
            let mut bits = wanted(word);
            if bits != 0 {
                bits &= positions_of(cost, costs);
            }
            while bits != 0 {
                boards.push(self.space.board(word * WORD + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        boards
    }

    /// The place, among all representatives, of the one that stands for `board`.
    #[inline]
    pub(crate) fn representative_number(&self, board: S::Board) -> usize {
        let [first, second, third, fourth] = self.space.images(board);
        let index = self.space.index(first.min(second).min(third.min(fourth)));
        let earlier_in_word = self.representatives[index / WORD] & ((1 << (index % WORD)) - 1);
        (self.representatives_before[index / WORD] + earlier_in_word.count_ones()) as usize
    }

    /// The number of boards that a `representative` stands for.
    #[inline]
    pub(crate) fn weight(&self, representative: S::Board) -> u32 {
        let images = self.space.images(representative);
        (images.len() / images.iter().filter(|&&image| image == representative).count()) as u32
    }
}

/// A bit for each of up to 64 `costs`, which is set where it equals `cost`.
#[inline]
fn positions_of(cost: u8, costs: &[u8]) -> u64 {
    // Comparing into bytes first lets the compiler use vector instructions.
    let mut matches = [0; WORD];
    for (is_match, &other) in matches.iter_mut().zip(costs) {
        *is_match = u8::from(other == cost);
    }
    let mut bits = 0;
    for (group, &bytes) in matches.as_chunks().0.iter().enumerate() {
        // The product gathers the lowest bit of each of the eight bytes in its highest byte.
        let gathered = u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits |= gathered << (8 * group);
    }
    bits
}

/// The levels of one size, which are worked out when they are first asked for.
pub(crate) struct LazyLevels<S: Space> {
    n: usize,
    levels: OnceLock<Levels<S>>,
}

impl<S: Space> LazyLevels<S> {
    pub(crate) fn new(n: usize) -> Self {
        Self { n, levels: OnceLock::new() }
    }

    pub(crate) fn get(&self) -> &Levels<S> {
        self.levels.get().unwrap_or_else(|| {
            // Built outside the lock: while it waits, a rayon thread may run a task that asks too.
            let levels = Levels::new(self.n);
            self.levels.get_or_init(|| levels)
        })
    }
}
