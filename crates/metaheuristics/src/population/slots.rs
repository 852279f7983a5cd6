//! One buffer that holds a slice of the same length for each board.

/// The bytes in a cache line, on most processors.
const CACHE_LINE: usize = 64;

pub(super) struct Slots<T> {
    values: Vec<T>,
    /// The first slot starts on a cache line, which makes boards quicker to copy.
    start: usize,
    width: usize,
}

impl<T: Clone + Default> Slots<T> {
    pub(super) fn new(count: usize, width: usize) -> Self {
        let values = vec![T::default(); count * width + CACHE_LINE];
        Self { start: values.as_ptr().align_offset(CACHE_LINE), values, width }
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> &[T] {
        &self.values[self.start + slot * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, slot: usize) -> &mut [T] {
        &mut self.values[self.start + slot * self.width..][..self.width]
    }
}
