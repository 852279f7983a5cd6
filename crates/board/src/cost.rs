//! The cost of a board, counted from its queens alone.
//!
//! The solvers keep counters that they update as the queens move. Nothing here uses those, so this
//! count can check them.

use crate::{BoardView, Rules, Size, Square};

/// With more lines than this for each queen, sorting the queens takes less memory and time than a
/// counter for every line. The exact value matters little.
const MOST_LINES_PER_QUEEN: usize = 8;
/// With this many buckets for each queen, few different slopes share one.
const BUCKETS_PER_QUEEN: usize = 16;
/// 2⁶⁴ divided by the golden ratio, as in Fibonacci hashing. It spreads close numbers far apart.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl BoardView<'_> {
    /// The number of pairs of queens that share a row, a column or a diagonal. A pair counts even
    /// if another queen stands between them. Under [`Rules::NoThreeInLine`], each three queens on
    /// one straight line count too.
    ///
    /// The pairs take linear time, and the triples take quadratic time.
    pub fn cost(self, rules: Rules) -> u64 {
        match rules {
            Rules::Classic => self.count_pairs(),
            Rules::NoThreeInLine => self.count_pairs() + self.count_triples(),
        }
    }

    fn count_pairs(self) -> u64 {
        (0..Size::DIRECTIONS).map(|direction| self.count_pairs_along(direction)).sum()
    }

    fn count_pairs_along(self, direction: usize) -> u64 {
        let size = self.size();
        let queens = self.squares().filter(|&queen| size.contains(queen));
        let taken_lines = queens.map(|queen| size.lines_through(queen)[direction]);
        let lines = size.rows() as usize + size.columns() as usize;
        // A few queens on a huge board must not need a counter for every line.
        if lines > MOST_LINES_PER_QUEEN * self.squares().len() {
            return count_equal_pairs(&mut taken_lines.collect::<Vec<_>>());
        }
        let mut queens_on_line = vec![0_u32; lines];
        let mut pairs = 0;
        for line in taken_lines {
            pairs += u64::from(queens_on_line[line as usize]);
            queens_on_line[line as usize] += 1;
        }
        pairs
    }

    /// Counts each triple at its first queen, from which the other two lie at the same slope.
    ///
    /// An exact slope is slow to work out and to sort. So each slope is first hashed into a bucket.
    /// Most are alone there, and so can be in no triple.
    pub(crate) fn count_triples(self) -> u64 {
        let queens: Vec<Square> = self.squares().collect();
        let mut slopes_in_bucket =
            vec![0_u8; (BUCKETS_PER_QUEEN * queens.len()).next_power_of_two()];
        let last_bucket = slopes_in_bucket.len() - 1;
        let mut buckets = Vec::new();
        let mut slopes = Vec::new();
        let mut triples = 0;
        for (index, &first) in queens.iter().enumerate() {
            let later = &queens[index + 1..];
            buckets.clear();
            buckets.extend(later.iter().map(|&other| slope_hash(first, other) & last_bucket));
            slopes_in_bucket.fill(0);
            for &bucket in &buckets {
                slopes_in_bucket[bucket] = slopes_in_bucket[bucket].saturating_add(1);
            }
            slopes.clear();
            for (&other, &bucket) in later.iter().zip(&buckets) {
                if slopes_in_bucket[bucket] > 1 {
                    slopes.push(slope_key(first, other));
                }
            }
            triples += count_equal_pairs(&mut slopes);
        }
        triples
    }
}

/// A well-mixed number that is the same for equal slopes.
fn slope_hash(one: Square, other: Square) -> usize {
    let rows_apart = u64::from(one.row.abs_diff(other.row));
    let columns_apart = u64::from(one.column.abs_diff(other.column));
    let steepness = (rows_apart << 32).checked_div(columns_apart).unwrap_or(0);
    (steepness.wrapping_mul(HASH_MULTIPLIER) >> 32) as usize
}

/// A number that identifies the slope between two squares. It is the slope with 64 bits after the
/// point, and then a bit for its sign. That is exact enough, because different fractions with
/// denominators under 2³² differ by more than 2⁻⁶⁴.
pub(crate) fn slope_key(one: Square, other: Square) -> u128 {
    let left = one.min(other);
    let right = one.max(other);
    let rows_apart = u128::from(left.row.abs_diff(right.row));
    let columns_apart = u128::from(right.column - left.column);
    match (rows_apart << 64).checked_div(columns_apart) {
        Some(steepness) => steepness << 1 | u128::from(right.row < left.row),
        // The line is vertical.
        None => u128::MAX,
    }
}

fn count_equal_pairs<T: Ord>(values: &mut [T]) -> u64 {
    values.sort_unstable();
    let group_sizes = values.chunk_by(T::eq).map(|group| group.len() as u64);
    group_sizes.map(|size| size * (size - 1) / 2).sum()
}
