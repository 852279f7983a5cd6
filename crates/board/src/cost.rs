//! The cost of a board, counted afresh.

use crate::{BoardView, Rules, Square};

impl BoardView<'_> {
    /// The pairs of queens that share a line, whether or not another stands between them, plus the
    /// collinear triples under [`Rules::NoThreeInLine`].
    ///
    /// Pairs take linear time, and triples quadratic.
    pub fn cost(self, rules: Rules) -> u64 {
        match rules {
            Rules::Classic => self.count_pairs(),
            Rules::NoThreeInLine => self.count_pairs() + self.count_triples(),
        }
    }

    fn count_pairs(self) -> u64 {
        let size = self.size();
        let lines = size.rows() as usize + size.columns() as usize;
        let pairs_along = |direction: usize| -> u64 {
            let queens = self.squares().filter(|&queen| size.contains(queen));
            let taken = queens.map(|queen| size.lines_through(queen)[direction]);
            // A few queens on a huge board must not need a counter for every line.
            if lines > 8 * self.squares().len() {
                return equal_pairs(&mut taken.collect::<Vec<_>>());
            }
            let mut counts = vec![0_u32; lines];
            let join = |line: u32| {
                counts[line as usize] += 1;
                u64::from(counts[line as usize] - 1)
            };
            taken.map(join).sum()
        };
        (0..4).map(pairs_along).sum()
    }

    /// Counts each triple at its first queen, from which the other two lie at the same slope.
    pub(crate) fn count_triples(self) -> u64 {
        let queens: Vec<Square> = self.squares().collect();
        // Most slopes are alone in their bucket, and need be neither found exactly nor sorted.
        let mut buckets = vec![0_u8; (16 * queens.len()).next_power_of_two()];
        let (mut places, mut slopes) = (Vec::new(), Vec::new());
        let mut triples = 0;
        for (index, &first) in queens.iter().enumerate() {
            let others = &queens[index + 1..];
            places.clear();
            places.extend(others.iter().map(|&at| slope_hash(first, at) & (buckets.len() - 1)));
            buckets.fill(0);
            places.iter().for_each(|&place| buckets[place] = buckets[place].saturating_add(1));
            let crowded = others.iter().zip(&places).filter(|&(_, &place)| buckets[place] > 1);
            slopes.clear();
            slopes.extend(crowded.map(|(&other, _)| slope_key(first, other)));
            triples += equal_pairs(&mut slopes);
        }
        triples
    }
}

/// A well-mixed number that is the same for equal slopes.
fn slope_hash(a: Square, b: Square) -> usize {
    let (rise, run) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
    let steepness = (u64::from(rise) << 32).checked_div(run.into()).unwrap_or(0);
    (steepness.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
}

/// The slope between two squares in 64-bit fixed point, which identifies it: different fractions
/// with denominators under 2^32 differ by more than 2^-64.
pub(crate) fn slope_key(a: Square, b: Square) -> u128 {
    let (left, right) = (a.min(b), a.max(b));
    let rise = u128::from(left.row.abs_diff(right.row));
    match (rise << 64).checked_div(u128::from(right.column - left.column)) {
        Some(steepness) => steepness << 1 | u128::from(right.row < left.row),
        None => u128::MAX,
    }
}

fn equal_pairs<T: Ord>(values: &mut [T]) -> u64 {
    values.sort_unstable();
    values.chunk_by(T::eq).map(|run| run.len() as u64 * (run.len() as u64 - 1) / 2).sum()
}
