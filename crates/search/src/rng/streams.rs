//! Many generators that draw together, one for each trial of a batch.
//!
//! The same word of every generator's state lies in one array. The compiler can then advance
//! several generators with each vector instruction.

use super::Rng;
use crate::Seed;

/// `N` generators side by side. The place of one generator is its *lane*.
///
/// This type is for the crates of this workspace, and may change.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[repr(align(32))]
pub struct Streams<const N: usize> {
    /// The states now and before the latest draw, each by word and then by lane. A draw reads one
    /// of the two and writes the other, so a lane can take its draw back at no cost.
    states: [[[u64; N]; 4]; 2],
    second_is_current: bool,
}

impl<const N: usize> Default for Streams<N> {
    fn default() -> Self {
        Self { states: [[[0; N]; 4]; 2], second_is_current: false }
    }
}

impl<const N: usize> Streams<N> {
    /// Starts the first generators from up to `N` `seeds`, as [`Rng::new`] would.
    ///
    /// One seed takes a long chain of multiplications, each of which waits for the last. This works
    /// on several seeds at once.
    #[inline(always)]
    pub fn seed(&mut self, seeds: &[Seed]) {
        let state = &mut self.states[usize::from(self.second_is_current)];
        for (index, words) in (0..).zip(state) {
            for (word, seed) in words.iter_mut().zip(seeds) {
                *word = seed.split_mix(index);
            }
        }
    }

    /// A copy of one generator. With `before_draw`, it is as it was before the latest draw.
    #[inline(always)]
    pub fn get(&self, lane: usize, before_draw: bool) -> Rng {
        Rng::gather(&self.states[usize::from(self.second_is_current ^ before_draw)], lane)
    }

    /// Replaces one generator.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, rng: Rng) {
        rng.scatter(&mut self.states[usize::from(self.second_is_current)], lane);
    }

    /// The top 16 bits of a draw from each generator.
    #[inline(always)]
    pub fn draw(&mut self) -> [u16; N] {
        let [first, second] = &mut self.states;
        let (from, to) = if self.second_is_current { (second, first) } else { (first, second) };
        self.second_is_current ^= true;
        let mut bits = [0; N];
        Self::advance(from, to, &mut bits);
        let mut tops = [0; N];
        for lane in 0..N {
            tops[lane] = (bits[lane] >> 48) as u16;
        }
        // Without `black_box`, the compiler merges this loop with the caller's code, and then
        // handles only a few lanes at a time.
        *std::hint::black_box(&tops)
    }

    /// What [`Rng::below`] would have made of each generator's latest draw.
    #[cold]
    pub fn latest_below(&self, bounds: [u16; N]) -> [u16; N] {
        std::array::from_fn(|lane| self.get(lane, true).below(bounds[lane].into()) as u16)
    }

    /// Draws once from each generator. The arrays are separate arguments, so the compiler knows
    /// that they do not overlap.
    #[inline(always)]
    fn advance(from: &[[u64; N]; 4], to: &mut [[u64; N]; 4], bits: &mut [u64; N]) {
        for (lane, bits) in bits.iter_mut().enumerate() {
            let mut rng = Rng::gather(from, lane);
            *bits = rng.bits();
            rng.scatter(to, lane);
        }
    }
}

impl Rng {
    #[inline(always)]
    fn gather<const N: usize>([a, b, c, d]: &[[u64; N]; 4], lane: usize) -> Self {
        Self([a[lane], b[lane], c[lane], d[lane]])
    }

    #[inline(always)]
    fn scatter<const N: usize>(self, [a, b, c, d]: &mut [[u64; N]; 4], lane: usize) {
        [a[lane], b[lane], c[lane], d[lane]] = self.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_are_seeded_as_their_generators_are() {
        let mut streams = Streams::<32>::default();
        for count in [32, 1, 31, 5] {
            let seeds: Vec<_> = (0..count).map(|lane| Seed::new(u64::MAX / count - lane)).collect();
            streams.seed(&seeds);
            for (lane, &seed) in seeds.iter().enumerate() {
                assert_eq!(streams.get(lane, false), Rng::new(seed));
            }
            streams.draw();
        }
    }

    #[test]
    fn streams_draw_as_their_generators_do() {
        let mut rngs: [Rng; 32] = std::array::from_fn(|lane| Rng::new(Seed::new(lane as u64)));
        let mut streams = Streams::<32>::default();
        (0..32).for_each(|lane| streams.set(lane, rngs[lane].clone()));
        for round in 0..50 {
            let bounds = std::array::from_fn(|lane| (round + 700 * lane) as u16);
            let tops = streams.draw();
            let values = streams.latest_below(bounds);
            for (lane, rng) in rngs.iter_mut().enumerate() {
                assert_eq!(streams.get(lane, true), *rng);
                assert_eq!(u64::from(tops[lane]), rng.clone().bits() >> 48);
                assert_eq!(u32::from(values[lane]), rng.below(bounds[lane].into()));
                assert_eq!(streams.get(lane, false), *rng);
            }
        }
    }
}
