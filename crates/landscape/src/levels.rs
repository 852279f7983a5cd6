use std::ops::Range;

use rayon::prelude::*;

use crate::attacks::Patterns;
use crate::code::{Code, SIDE};

/// In place of a cost, for a code that is no board or that another board stands for.
const UNLISTED: u8 = u8::MAX;

/// The boards of one size, ranked by cost.
pub(crate) struct Levels {
    n: usize,
    /// Whether one board stands for its reflections too.
    is_folded: bool,
    pub(crate) patterns: Patterns,
    pub(crate) boards: Vec<Code>,
    /// The ranks at each cost.
    pub(crate) ranges: Vec<Range<usize>>,
    /// By code.
    ranks: Vec<u32>,
}

impl Levels {
    pub(crate) fn new(n: usize, is_folded: bool) -> Self {
        let patterns = Patterns::new(n);
        let costs = costs(n, is_folded, &patterns);
        let mut counts = [0; 1 << u8::BITS];
        costs.iter().for_each(|&cost| counts[usize::from(cost)] += 1);

        // Each range starts empty, and grows as its boards are filed.
        let (mut ranges, mut total) = (Vec::new(), 0);
        for count in &counts[..=n * (n - 1) / 2] {
            ranges.push(total..total);
            total += count;
        }
        let (mut boards, mut ranks) = (vec![Code::default(); total], vec![0; costs.len()]);
        for (index, &cost) in costs.iter().enumerate().filter(|&(_, &cost)| cost != UNLISTED) {
            let (board, range) = (Code::from_index(index), &mut ranges[usize::from(cost)]);
            let images: &[Code] = if is_folded { &board.images(n) } else { &[board] };
            images.iter().for_each(|image| ranks[image.index()] = range.end as u32);
            boards[range.end] = board;
            range.end += 1;
        }
        Self { n, is_folded, patterns, boards, ranges, ranks }
    }

    /// The rank of a board, or of the one that stands for it.
    #[inline]
    pub(crate) fn rank(&self, board: Code) -> usize {
        self.ranks[board.index()] as usize
    }

    /// The number of boards that a listed one stands for.
    #[inline]
    pub(crate) fn weight(&self, board: Code) -> u32 {
        if !self.is_folded {
            return 1;
        }
        let images = board.images(self.n);
        (images.len() / images.iter().filter(|&&image| image == board).count()) as u32
    }
}

/// The cost of each code's board.
fn costs(n: usize, is_folded: bool, patterns: &Patterns) -> Vec<u8> {
    let mut costs = vec![UNLISTED; Code::span(n)];
    // The boards of a chunk differ in the first column alone, so one table serves them all.
    costs.par_chunks_mut(SIDE).enumerate().for_each(|(chunk, costs)| {
        let first = Code::from_index(chunk * SIDE);
        if !first.fits(n) {
            return;
        }
        let attacks = patterns.attacks(first);
        for (row, cost) in costs[..n].iter_mut().enumerate() {
            let board = first.with_row(0, row);
            if !is_folded || board.images(n).iter().all(|&image| board <= image) {
                *cost = attacks.cost() - attacks.on(0, 0) + attacks.on(0, row);
            }
        }
    });
    costs
}
