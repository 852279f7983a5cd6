//! The sparse method, for a half with so many queens that its two quarters seldom fit together.
//!
//! Adding up bit counts would mostly add zeros. So this method finds each pair that fits, and adds
//! that pair's entry in the other colour's matrix to the total. The held placements are in a
//! [tree of buckets](super::bucket_tree). Each streamed placement gets a tag with its diagonals,
//! and goes only into the buckets that it could fit.

use super::bucket_tree::{BucketTree, Contents};
use super::counts::Counts;
use super::half::{Held, Stream};
use super::kernel::Fit;
use super::lines::ones;
use super::placements::{Placement, pairs, unrolled};
use super::slices::{Block, LANES, Lookup, WORD_LANES, WORDS};
use super::tables::Diagonals;
use super::tester::Tester;

/// The held placements in buckets, and the buffers for passing streams through them.
#[derive(Debug)]
pub(super) struct Sparse {
    root: BucketTree,
    tags: Tags,
    buffers: Buffers,
}

/// How the spare bits of a streamed placement are used. Above its pairs comes the number of its
/// group, and above that as many of its diagonals as there is room for.
#[derive(Debug, Clone, Copy)]
struct Tags {
    group_shift: u32,
    /// The bits that hold diagonals.
    diagonals: u64,
}

impl Tags {
    fn new(queens: u32, groups: usize) -> Self {
        let group_shift = u8::BITS * pairs(queens) as u32;
        let group_bits = groups.next_power_of_two().ilog2();
        Self { group_shift, diagonals: u64::MAX << group_shift << group_bits }
    }

    fn group(self, placement: Placement) -> usize {
        (placement.tag(!self.diagonals) >> self.group_shift) as usize
    }
}

#[derive(Debug, Default)]
struct Buffers {
    /// Lists that are not in use. Each level of the tree borrows one.
    lists: Vec<Vec<Placement>>,
    fits: Vec<Fit>,
}

impl Sparse {
    /// Prepares for streams whose placements have so many `queens`, in the columns that
    /// `other_held` leaves.
    pub(super) fn new(held: &Held, other_held: &Held, queens: u32) -> Self {
        let tags = Tags::new(queens, other_held.columns.len());
        Self { root: BucketTree::new(held, tags.diagonals), tags, buffers: Buffers::default() }
    }

    /// The solutions that this half makes with the `other` one. Returns `None` if cancelled.
    pub(super) fn join(
        &mut self,
        stream: &Stream,
        other: &Counts,
        tester: &mut Tester,
    ) -> Option<u128> {
        let Self { root, tags, buffers } = self;
        let mut tagged = buffers.lists.pop().unwrap_or_default();
        let diagonals = Diagonals::new(stream.quarter, stream.rows);
        unrolled!(diagonals.pairs(), tag(stream, &diagonals, *tags, &mut tagged));
        let total = Pass { stream, other, tags: *tags, buffers, tester }.visit(root, &tagged);
        buffers.lists.push(tagged);
        total
    }
}

/// Replaces `tagged` with the whole stream, each placement with its tag.
fn tag<const PAIRS: usize>(
    stream: &Stream,
    diagonals: &Diagonals,
    tags: Tags,
    tagged: &mut Vec<Placement>,
) {
    tagged.clear();
    for (group, placements) in (0_u64..).zip(stream.groups()) {
        tagged.extend(placements.iter().map(|placement| {
            let occupied = diagonals.of_pairs(placement.pairs::<PAIRS>()) & tags.diagonals;
            placement.tagged(occupied | group << tags.group_shift)
        }));
    }
}

/// One stream on its way through the buckets.
struct Pass<'a, 'tester> {
    stream: &'a Stream<'a>,
    other: &'a Counts,
    tags: Tags,
    buffers: &'a mut Buffers,
    tester: &'a mut Tester<'tester>,
}

impl Pass<'_, '_> {
    /// The solutions from the placements in `bucket`. Returns `None` if cancelled.
    fn visit(&mut self, bucket: &BucketTree, streamed: &[Placement]) -> Option<u128> {
        let mut list = self.buffers.lists.pop().unwrap_or_default();
        let candidates = if bucket.shared == 0 {
            streamed
        } else {
            self.tester.kernel.keep_clear_of(streamed, bucket.shared, &mut list);
            &list
        };
        let total = match &bucket.contents {
            Contents::Buckets(children) => {
                children.iter().map(|child| self.visit(child, candidates)).sum()
            }
            Contents::Block { block, group_of_lane } => {
                self.test_block(block, group_of_lane, candidates).map(u128::from)
            }
        };
        self.buffers.lists.push(list);
        total
    }

    fn test_block(
        &mut self,
        block: &Block,
        group_of_lane: &[u16; LANES],
        candidates: &[Placement],
    ) -> Option<u64> {
        self.tester.load(block, self.stream)?;
        let lookup = &*self.tester.lookup;
        let fits = &mut self.buffers.fits;
        self.tester.kernel.find_fits(lookup, candidates, fits);
        Some(unrolled!(
            lookup.pairs(),
            solutions(lookup, fits, group_of_lane, self.tags, self.other)
        ))
    }
}

/// Each pair that fits fills this half, and makes a solution with each filling of the `other`.
fn solutions<const PAIRS: usize>(
    lookup: &Lookup,
    mut fits: &mut [Fit],
    group_of_lane: &[u16; LANES],
    tags: Tags,
    other: &Counts,
) -> u64 {
    let mut total = 0;
    // Each round reads one word of every fit. To finish one fit at a time would take a loop whose
    // end cannot be predicted. The two `%` change no value, but they remove the bounds checks.
    while !fits.is_empty() {
        let mut unfinished = 0;
        for index in 0..fits.len() {
            let Fit { ref placement, words } = fits[index];
            let word = words.trailing_zeros() as usize % WORDS;
            let mut lanes = u16::MAX;
            for slice in lookup.slices::<PAIRS>(placement.pairs()) {
                lanes &= slice.word(word);
            }
            for lane in ones(lanes.into()) {
                let held_group = group_of_lane[(WORD_LANES * word + lane as usize) % LANES];
                // Our held groups are the rows of the other colour's matrix.
                total += u64::from(other.get(held_group.into(), tags.group(*placement)));
            }
            let unread_words = words & (words - 1);
            fits[unfinished] = Fit { placement: *placement, words: unread_words };
            unfinished += usize::from(unread_words != 0);
        }
        fits = &mut fits[..unfinished];
    }
    total
}
