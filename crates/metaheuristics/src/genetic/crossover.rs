//! Crossover, which makes two children out of parts of two parents.

use std::hint::select_unpredictable;
use std::ops::Range;

use nqueens_search::Rng;

use crate::draw::distinct_below;
use crate::population::Member;

/// How two parents are combined. Cuts lie between columns, so each parent gives at least one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Crossover {
    /// The parents exchange the columns after one cut. The cut is at a random place, or at a fixed
    /// [`split`](crate::Genetic::split).
    #[default]
    OnePoint,
    /// They exchange the columns between two different random cuts. A board of two columns has only
    /// one cut.
    TwoPoint,
    /// They exchange each column with chance ½.
    Uniform,
    /// Partially mapped crossover, for permutations. A child gets the other parent's rows between
    /// two cuts. Each of those rows is swapped into its place.
    Pmx,
    /// Order crossover, for permutations. A child keeps its own parent's rows between two cuts. It
    /// takes the other rows in the order that the other parent has them. Both the reading and the
    /// filling begin at the second cut, and go round from the last column to the first.
    Order,
    /// For permutations: a child keeps its parent's rows before one cut, and takes the rest in the
    /// other parent's order.
    CutAndCrossfill,
}

impl Crossover {
    pub(super) fn is_for_permutations(self) -> bool {
        match self {
            Self::OnePoint | Self::TwoPoint | Self::Uniform => false,
            Self::Pmx | Self::Order | Self::CutAndCrossfill => true,
        }
    }
}

/// Draws where a pair is crossed, and crosses both children there.
pub(super) struct Crosser {
    crossover: Crossover,
    split: Option<f64>,
    /// The columns after the one cut, or between the two.
    segment: Range<u32>,
    /// For uniform crossover, a bit for each column.
    mask: Vec<u64>,
    /// Each row's place in the child's own parent.
    places: Vec<usize>,
}

impl Crosser {
    pub(super) fn new(crossover: Crossover, split: Option<f64>, rows: u32) -> Self {
        Self { crossover, split, segment: 0..0, mask: Vec::new(), places: vec![0; rows as usize] }
    }

    /// Draws the cuts for a pair of parents, each of which has this many `genes`.
    #[inline(always)]
    pub(super) fn draw(&mut self, genes: u32, rng: &mut Rng) {
        let cuts = genes - 1;
        self.segment = match (self.crossover, self.split) {
            (Crossover::Uniform, _) => {
                self.mask.resize(genes.div_ceil(64) as usize, 0);
                for word in &mut self.mask {
                    *word = rng.bits();
                }
                0..genes
            }
            (Crossover::TwoPoint | Crossover::Pmx | Crossover::Order, _) if cuts >= 2 => {
                let (first, second) = distinct_below(rng, cuts);
                1 + first.min(second)..1 + first.max(second)
            }
            (Crossover::OnePoint | Crossover::CutAndCrossfill, Some(share)) => {
                let nearest = (share * f64::from(genes) + 0.5) as u32;
                nearest.min(cuts).max(1)..genes
            }
            _ => 1 + rng.below(cuts)..genes,
        };
    }

    /// Whether a one-point child has more columns from the donor than from its own parent. It is
    /// then quicker to begin with a copy of the donor, and [`cross_rows`](Self::cross_rows) expects
    /// that.
    #[inline(always)]
    pub(super) fn favours_donor(&self) -> bool {
        self.crossover == Crossover::OnePoint && 2 * self.segment.start < self.segment.end
    }

    /// A bit for each column that the parents exchange, on a board of up to 64 columns.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn exchanged_columns(&self) -> u64 {
        let Range { start, end } = self.segment;
        match self.mask.first() {
            Some(&uniform) => uniform,
            None => u64::MAX.unbounded_shl(start) & !u64::MAX.unbounded_shl(end),
        }
    }

    /// Gives `child` its share of the `donor`'s columns.
    #[inline(always)]
    pub(super) fn cross_rows(&self, child: &mut Member<'_>, donor: &[u32]) {
        // Among the 64 columns from `first` on, a bit for `column` and for each after it.
        let from = |column: u32, first: u32| u64::MAX.unbounded_shl(column.saturating_sub(first));
        let Range { start, end } =
            select_unpredictable(self.favours_donor(), 0..self.segment.start, self.segment.clone());
        child.copy_columns(donor, |first| match self.mask.get(first as usize / 64) {
            Some(&uniform) => uniform,
            None => from(start, first) & !from(end, first),
        });
    }

    /// Turns a copy of one parent into its `child` with the `donor`.
    pub(super) fn cross_permutations(&mut self, child: &mut [u32], donor: &[u32]) {
        let places = self.places.as_mut_slice();
        let start = self.segment.start as usize;
        let end = self.segment.end as usize;
        for (place, &row) in child.iter().enumerate() {
            places[row as usize] = place;
        }
        if self.crossover == Crossover::Pmx {
            for (place, &row) in (start..end).zip(&donor[start..]) {
                let other = places[row as usize];
                places[child[place] as usize] = other;
                child.swap(place, other);
            }
            return;
        }
        // The other two keep some places, and fill the rest in the donor's order.
        let is_order = self.crossover == Crossover::Order;
        let kept = if is_order { start..end } else { 0..start };
        let first_read = if is_order { end } else { 0 };
        let in_order = donor[first_read..].iter().chain(&donor[..first_read]);
        let missing = in_order.filter(|&&row| !kept.contains(&places[row as usize]));
        for (place, &row) in (kept.end..child.len()).chain(0..kept.start).zip(missing) {
            child[place] = row;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::population::Population;
    use crate::testing::assert_distribution;

    #[track_caller]
    fn assert_children(crossover: Crossover, split: Option<f64>, children: &[&[u32]]) {
        let columns = children[0].len();
        let parents = Population::of(4, &[&[0; 4][..columns], &[1; 4][..columns]]);
        let mut next = Population::of(4, &[&[3; 4][..columns]]);
        let mut crosser = Crosser::new(crossover, split, 4);
        assert_distribution(children.iter().map(|child| (child.to_vec(), 1.0)), |rng| {
            crosser.draw(columns as u32, rng);
            let copied = usize::from(crosser.favours_donor());
            crosser.cross_rows(&mut next.copy(0, &parents, copied), parents.queens(1 - copied));
            next.queens(0).to_vec()
        });
    }

    #[test]
    fn random_cuts_are_uniform_and_inside_the_board() {
        assert_children(Crossover::OnePoint, None, &[&[0, 1, 1, 1], &[0, 0, 1, 1], &[0, 0, 0, 1]]);
        assert_children(Crossover::TwoPoint, None, &[&[0, 1, 0, 0], &[0, 1, 1, 0], &[0, 0, 1, 0]]);
        assert_children(Crossover::TwoPoint, None, &[&[0, 1]]);
        assert_children(Crossover::Uniform, None, &[&[0, 0], &[0, 1], &[1, 0], &[1, 1]]);
    }

    #[test]
    fn a_split_fixes_the_cut() {
        for (split, child) in [(0.01, [0, 1, 1, 1]), (0.5, [0, 0, 1, 1]), (0.99, [0, 0, 0, 1])] {
            assert_children(Crossover::OnePoint, Some(split), &[&child]);
        }
    }

    #[test]
    fn permutations_are_crossed_as_defined() {
        let counting = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mixed = [9, 3, 7, 8, 2, 6, 5, 1, 4];
        for (crossover, mut child, donor, expected) in [
            (Crossover::Pmx, mixed, counting, [9, 3, 2, 4, 5, 6, 7, 1, 8]),
            (Crossover::Order, counting, mixed, [3, 8, 2, 4, 5, 6, 7, 1, 9]),
            (Crossover::CutAndCrossfill, counting, mixed, [1, 2, 3, 9, 7, 8, 6, 5, 4]),
        ] {
            let mut crosser = Crosser { segment: 3..7, ..Crosser::new(crossover, None, 10) };
            crosser.cross_permutations(&mut child, &donor);
            assert_eq!(child, expected, "{crossover:?}");
        }
    }
}
