//! Thinning: keeping a few items of a sequence whose length is not known beforehand.
//!
//! The start and the end of a search are its most interesting parts, so both are kept whole. They
//! are called the head and the tail, and each gets a quarter of the room. The other half is for
//! evenly spaced items from the middle.
//!
//! The middle keeps every item at first. Whenever it is full, every second item is dropped. The
//! stride, which is the distance between kept items, then doubles. So the memory is bounded, and
//! the kept items are evenly spaced however long the sequence turns out to be.

use std::collections::VecDeque;

/// The most queens in all the boards of a player's page. They decide its size, and this many keep
/// it to a few hundred kilobytes.
const QUEENS_IN_PAGE: usize = 16_000;
/// With fewer states than this, a search is hard to follow.
const FEWEST_IN_PAGE: usize = 200;
/// Nobody steps through more states than this.
const MOST_IN_PAGE: usize = 1_000;

/// How many boards a page may hold, if each has this many `queens`.
pub(crate) fn boards_in_page(queens: u32) -> usize {
    (QUEENS_IN_PAGE / queens.max(1) as usize).clamp(FEWEST_IN_PAGE, MOST_IN_PAGE)
}

/// Keeps every item at each end of a sequence, and evenly spaced ones in between.
///
/// Its limits are sums of weights. An item weighs 1 unless [`Self::weighing`] says otherwise.
pub(crate) struct Thinner<T> {
    at_each_end: usize,
    in_between: usize,
    weight_of: fn(&T) -> usize,
    head_weight: usize,
    /// How many items have left the tail. One in every `stride` of them is in `middle`.
    passed: u64,
    stride: u64,
    middle: Vec<T>,
    middle_weight: usize,
    tail: VecDeque<T>,
    tail_weight: usize,
}

impl<T> Thinner<T> {
    /// Keeps this much `at_each_end`, and up to this much `in_between`.
    pub(crate) fn new(at_each_end: usize, in_between: usize) -> Self {
        Self {
            at_each_end,
            in_between,
            weight_of: |_| 1,
            head_weight: 0,
            passed: 0,
            stride: 1,
            middle: Vec::new(),
            middle_weight: 0,
            tail: VecDeque::new(),
            tail_weight: 0,
        }
    }

    /// Measures the limits in another unit than items, such as bytes.
    pub(crate) fn weighing(self, weight_of: fn(&T) -> usize) -> Self {
        Self { weight_of, ..self }
    }

    /// Keeps up to `limit` items, half of them at the ends.
    pub(crate) fn keeping(limit: usize) -> Self {
        Self::new(limit / 4, limit / 2)
    }

    /// Keeps as many states as the player's page may hold, if each has this many `queens`.
    pub(crate) fn for_player(queens: u32) -> Self {
        Self::keeping(boards_in_page(queens))
    }

    /// Adds the next item. An item of the head is given straight back, as it is sure to be kept.
    pub(crate) fn push(&mut self, item: T) -> Option<T> {
        let weight = (self.weight_of)(&item);
        if self.head_weight < self.at_each_end {
            self.head_weight += weight;
            return Some(item);
        }
        self.tail.push_back(item);
        self.tail_weight += weight;
        while self.tail_weight > self.at_each_end
            && let Some(leaving) = self.tail.pop_front()
        {
            self.tail_weight -= (self.weight_of)(&leaving);
            self.offer_to_middle(leaving);
        }
        None
    }

    fn offer_to_middle(&mut self, item: T) {
        self.passed += 1;
        if self.in_between > 0 && self.passed.is_multiple_of(self.stride) {
            self.middle_weight += (self.weight_of)(&item);
            self.middle.push(item);
        }
        while self.middle_weight > self.in_between {
            let mut is_kept = [false, true].into_iter().cycle();
            self.middle.retain(|_| is_kept.next() == Some(true));
            self.middle_weight = self.middle.iter().map(self.weight_of).sum();
            self.stride *= 2;
        }
    }

    /// How many items have been dropped.
    pub(crate) fn omitted(&self) -> u64 {
        self.passed - self.middle.len() as u64
    }

    /// The kept items of the middle and the tail, in order.
    pub(crate) fn into_rest(self) -> impl Iterator<Item = T> {
        self.middle.into_iter().chain(self.tail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_are_whole_and_the_middle_even() {
        let thin = |length| {
            let mut thinner = Thinner::keeping(8);
            let head: Vec<u32> = (0..length).filter_map(|item| thinner.push(item)).collect();
            (thinner.omitted(), head.into_iter().chain(thinner.into_rest()).collect::<Vec<_>>())
        };
        assert_eq!(thin(8), (0, (0..8).collect()));
        assert_eq!(thin(40), (32, vec![0, 1, 9, 17, 25, 33, 38, 39]));
    }

    #[test]
    fn heavy_items_take_the_room_of_several() {
        let mut thinner = Thinner::keeping(80).weighing(|&item| if item < 38 { 10 } else { 20 });
        let mut kept: Vec<u32> = (0..40).filter_map(|item| thinner.push(item)).collect();
        assert_eq!(thinner.omitted(), 33);
        kept.extend(thinner.into_rest());
        assert_eq!(kept, [0, 1, 9, 17, 25, 33, 39]);
    }
}
